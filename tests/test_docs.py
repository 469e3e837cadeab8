"""Run the examples in the README and in docs/.

A fenced block that starts with `>>>` is a doctest; those of one page share their names. In a
`console` block each `$ netagg ...` is run, and must print the lines below it or, if there are
none, succeed. `...` stands for any text, and the amount of white space does not matter.
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NETAGG = Path(sys.executable).with_name("netagg")


def blocks(page, wanted):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [text for language, text in found if wanted(language, text)]


def python_sessions():
    for page in PAGES:
        if found := blocks(page, lambda language, text: language == "pycon" or text[:3] == ">>>"):
            yield pytest.param("\n".join(found), id=page.name)


def console_sessions():
    for page in PAGES:
        for number, text in enumerate(blocks(page, lambda language, _: language == "console"), 1):
            yield pytest.param(text, id=f"{page.name}-{number}")


@pytest.fixture(autouse=True)
def scratch_checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def matches(shown, printed):
    shown, printed = ("".join(text.split()) for text in (shown, printed))
    return doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)


@pytest.mark.parametrize("session", list(python_sessions()))
def test_python_examples(session):
    examples = doctest.DocTestParser().get_doctest(session, {}, "page", None, None)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    result = runner.run(examples)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("session", list(console_sessions()))
def test_console_examples(session):
    assert session.startswith("$ "), "a console block starts with a command"
    status = None
    for example in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        if command == "echo $?":
            assert status == int(shown)
            continue
        program, *arguments = shlex.split(command, comments=True)
        assert program.endswith("netagg") and arguments != ["audit"], "use an sh block for this"
        run = subprocess.run([NETAGG, *arguments], capture_output=True, text=True, timeout=120)
        status, printed = run.returncode, run.stdout + run.stderr
        assert matches(shown, printed) if shown.strip() else status == 0, f"{command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\(([\w./-]+[./][\w./-]*)(?:#[\w-]*)?\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_readme_shows_the_real_table():
    report = (ROOT / "reports" / "report.md").read_text("utf-8")
    table = re.search(r"(^\|.*\n)+", report, re.MULTILINE)[0]
    assert "Theorem 2.1" in table
    assert table in (ROOT / "README.md").read_text("utf-8")
