"""`netagg audit` and `netagg show`, on small folders of claims."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from netagg.audit import catalogue, runner
from netagg.cli import main
from netagg.errors import Undecided

SAMPLE = Path(__file__).parent / "report" / "claims"
ONE_CLAIM = """
from netagg.audit import Section
from netagg.logic import INT, Var

n = Var("n", INT)
section = Section("mine", "Mine")
section.claim("my-claim", {}, over={{n: (1, 5)}}, says="[bold]Mine[/bold] :smile:")
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def small_paper(monkeypatch):
    sample = catalogue.Catalogue(catalogue.load(SAMPLE).own)
    monkeypatch.setattr(catalogue, "paper", lambda: sample)


def netagg(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def one_claim(formula):
    Path("mine").mkdir()
    Path("mine", "claims.py").write_text(ONE_CLAIM.format(formula))
    return "--claims", "mine"


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_a_full_run_writes_the_reports_and_ends_with_the_table(small_paper):
    run = netagg("audit")
    assert (run.exit_code, run.stderr) == (0, "")
    assert contents("reports").keys() == {"report.md", "report.json", "report.html", "report.svg"}
    last_row = " ".join(run.stdout.splitlines()[-1].split())
    assert last_row == "Theorem 9.2 PASS checked FAIL exact: n <= 12"


def test_other_runs_write_nothing_unless_told_where(small_paper):
    assert netagg("audit", "triangular").exit_code == 0
    assert netagg("audit", *one_claim("n > 0")).exit_code == 0
    assert not Path("reports").exists()


def test_a_partial_report_says_so(small_paper):
    assert "Partial audit" in netagg("audit", "triangular", "--out", "part").stdout
    written = contents("part")
    assert json.loads(written["report.json"])["complete"] is False
    assert len(written) == 3 and all(b"Partial audit" in text for text in written.values())


@pytest.mark.parametrize(
    ("formula", "status", "told"),
    [("n > 0", 0, "PASS checked"), ("n < 4", 1, "n = 4"), ("1 / (n - 2) != 0", 3, "UNDECIDED")],
)
def test_exit_status(formula, status, told):
    folder = one_claim(formula)
    for run in (netagg("audit", *folder, "--out", "out"), netagg("show", "my-claim", *folder)):
        assert run.exit_code == status and told in run.stdout


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["audit", "triangle"], "the nearest are triangular"),
        (["show", "triangle"], "the nearest are triangular"),
        (["audit", "--claims", "absent"], "is not a folder"),
        (["audit", "--workers", "0"], "--workers"),
        (["show"], "ID"),
        (["audi"], "audi"),
    ],
)
def test_bad_input_is_one_line(small_paper, arguments, told):
    run = netagg(*arguments)
    assert (run.exit_code, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert told in run.stderr and not Path("reports").exists()


@pytest.mark.parametrize("option", ["--out", "--export-smt"])
def test_an_unwritable_folder_is_found_before_the_run(option, monkeypatch):
    monkeypatch.setattr(runner, "audit", lambda *_, **__: pytest.fail("the audit ran"))
    Path("file").touch()
    run = netagg("audit", option, "file/out")
    assert run.exit_code == 2 and "cannot write to file/out: Not a directory" in run.stderr


@pytest.mark.parametrize(
    ("error", "status", "line"),
    [(KeyboardInterrupt(), 130, "interrupted"), (Undecided("too wide"), 3, "undecided: too wide")],
)
def test_a_stopped_run_writes_nothing(error, status, line, monkeypatch):
    def stopped(*_, **__):
        raise error

    monkeypatch.setattr(runner, "audit", stopped)
    run = netagg("audit")
    assert (run.exit_code, run.stderr) == (status, f"netagg: {line}\n")
    assert not Path("reports").exists()


def test_exported_queries_stand_alone(small_paper):
    import z3

    assert netagg("audit", "lemma-9.1", "--export-smt", "smt").exit_code == 0
    assert contents("smt")
    for query in contents("smt").values():
        solver = z3.Solver()
        solver.from_string(query.decode())
        assert solver.check() == z3.unsat


@pytest.mark.parametrize(
    ("id", "told"),
    [
        ("square-is-larger", ["FAIL (known)", "n^2 > n", "n = 1: left side 1", "-from-2"]),
        ("exp-plus-one", ["PASS proved", "z3 and cvc5", "sample-axiom", "Mutants", "refuted at"]),
        ("theorem-9.2", ["Proof as printed  FAIL", "sum(j, j, 1, n)", "square-is-larger at n = 1"]),
        ("off-by-one", ["(minor)", "Start at 2.", "square-is-larger at n = 1"]),
        ("sample-axiom", ["an assumption, tested", "a textbook fact"]),
        ("known-bound", ["n/a", "Another paper"]),
        ("sample-numbers", ["1/3", "3.141592653589793 ±"]),
        ("picture", ["A line."]),
        ("on-trust", ["typed in"]),
    ],
)
def test_show(small_paper, id, told):
    run = netagg("show", id)
    assert run.exit_code == 0
    assert [text for text in told if text not in run.stdout] == []


def test_a_users_text_is_not_markup_on_the_terminal():
    assert "[bold]Mine[/bold] :smile:" in netagg("show", "my-claim", *one_claim("n > 0")).stdout


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    subprocess.run(command, env=os.environ | environment, check=True, timeout=120)


def test_the_same_bytes_under_any_hash_seed_and_worker_count():
    for n in "12":
        arguments = ["audit", "--claims", SAMPLE, "--out", n, "--workers", n]
        python("from netagg.cli import main; main()", *arguments, PYTHONHASHSEED=n)
    assert contents("1") == contents("2")


def test_help_loads_no_heavy_library():
    python(
        "import sys; from netagg.cli import main; main(['--help'], standalone_mode=False); "
        "assert not {'flint', 'numpy', 'rich', 'sympy', 'z3', 'lark'} & sys.modules.keys()"
    )
