"""`pytest verify/`, run on a copy in which a small folder of claims stands for the paper."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
STAND_IN = """
import runpy
from netagg.audit import catalogue, runner

paper = catalogue.Catalogue.of(runpy.run_path("claims.py").values())
catalogue.paper = lambda: paper
real_audit = runner.audit


def recorded(ids, deep, progress):
    with open("calls", "a") as calls:
        print(len(ids), deep, file=calls)
    return real_audit(ids, progress=progress)


runner.audit = recorded
"""
INTERRUPT = """
def pytest_runtest_call(item):
    raise KeyboardInterrupt
"""


@pytest.fixture
def project(tmp_path):
    shutil.copytree(TESTS.parent / "verify", tmp_path / "verify")
    shutil.copy(TESTS / "report" / "claims" / "sample.py", tmp_path / "claims.py")
    (tmp_path / "conftest.py").write_text(STAND_IN)
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --import-mode=importlib")
    (tmp_path / "reports").mkdir()
    (tmp_path / "reports" / "report.md").write_text("old")
    return tmp_path


def verify(project, *arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, cwd=project, capture_output=True, text=True, timeout=120)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def rewritten(project):
    return (project / "reports" / "report.md").read_text() != "old"


def test_a_full_run_is_one_audit_that_rewrites_the_reports(project):
    run = verify(project, "verify/", "--deep")
    assert run.returncode == 0 and "11 passed, 1 skipped, 1 xfailed" in run.stdout
    assert (project / "calls").read_text() == "0 True\n"
    assert rewritten(project) and run.stdout.splitlines()[-1].startswith("Theorem 9.2")


@pytest.mark.parametrize(
    "selection",
    [
        ["verify/", "-k", "lemma"],
        ["verify/test_paper.py::test_claim[doubled]"],
        ["verify/", "--lf"],
    ],
)
def test_a_partial_run_leaves_the_reports_alone(project, selection):
    run = verify(project, *selection)
    assert run.returncode == 0 and "Partial audit" in run.stdout and not rewritten(project)


def test_an_interrupted_run_leaves_the_reports_alone(project):
    (project / "conftest.py").write_text(STAND_IN + INTERRUPT)
    assert verify(project, "verify/").returncode == pytest.ExitCode.INTERRUPTED
    assert not rewritten(project)


@pytest.mark.parametrize(
    ("old", "new", "id", "status"),
    [
        ("(n + 1) / 2", "(n - 1) / 2", "triangular", 1),
        ("n**2 > n", "n**2 >= n", "square-is-larger", 1),  # an erratum that passes
        ("n**2 > n", "n / (n - 1) > n", "square-is-larger", 3),  # an undecided erratum
        ("exp(x) > 0", "exp(x) > 1", "sample-axiom", 3),
        ("fmpq(1, 3)", "fmpq(1, 0)", "sample-numbers", 3),
    ],
)
def test_a_fault_turns_its_item_red(project, old, new, id, status):
    edit(project / "claims.py", old, new)
    run = verify(project, "verify/", "-k", id)
    failed = [line for line in run.stdout.splitlines() if line.startswith("FAILED")]
    assert run.returncode == status and any(f"[{id}]" in line for line in failed)


def test_an_unwritable_folder_stops_it_before_the_audit(project):
    shutil.rmtree(project / "reports")
    (project / "reports").touch()
    run = verify(project, "verify/")
    assert run.returncode == 2 and "cannot write to" in run.stdout
    assert not (project / "calls").exists()
