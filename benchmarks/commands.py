"""Work as a user starts it, start-up included. Any exit status but 0 fails the benchmark."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from flint import arb, fmpz

ROOT = Path(__file__).parents[1]


def _output(*arguments: str) -> bytes:
    program = Path(sys.executable).with_name("netagg")
    return subprocess.run([program, *arguments], capture_output=True, check=True).stdout


def netagg(*arguments: str) -> list[arb]:
    """A command that gives no numbers to compare."""
    _output(*arguments)
    return []


def exact_errors(*arguments: str) -> list[arb]:
    passes = json.loads(_output("simulate", *arguments, "--json"))["passes"]
    # Reducing these fractions again would take as long as computing them did.
    parts = (each["error"]["exact"].split("/") for each in passes)
    return [arb(fmpz(top)) / arb(fmpz(bottom)) for top, bottom in parts]


def pytest_verify() -> list[arb]:
    """In a copy of verify/, so that the reports are written beside the copy."""
    with TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "verify", Path(scratch, "verify"))
        shutil.copy(ROOT / "pyproject.toml", scratch)
        command = [sys.executable, "-m", "pytest", "verify/"]
        subprocess.run(command, cwd=scratch, capture_output=True, check=True)
        if not Path(scratch, "reports", "report.html").exists():
            raise RuntimeError("pytest verify/ wrote no reports")
    return []
