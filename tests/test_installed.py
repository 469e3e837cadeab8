"""A wheel, installed far from the checkout, holds the whole package and nothing else."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(folder):
    paths = (path for path in folder.rglob("[!.]*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in paths if path.is_file()}


def built_wheel(folder):
    """From a copy, since building leaves files behind. A recent setuptools needs no download."""
    left_out = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build")
    source = shutil.copytree(ROOT, folder / "source", ignore=left_out)
    can_build = find_spec("setuptools") and find_spec("setuptools.command.bdist_wheel")
    offline = ["--no-build-isolation", "--no-index"] if can_build else []
    run(*PIP, "wheel", "--no-deps", *offline, source, cwd=folder)
    shutil.rmtree(source)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """An environment with only the wheel, which then borrows the dependencies installed here."""
    home = tmp_path_factory.mktemp("installed")
    venv.create(home, symlinks=True)
    install = ["install", "--no-deps", "--no-index", built_wheel(tmp_path_factory.mktemp("wheel"))]
    run(*PIP, "--python", home / "bin" / "python", *install, cwd=home)
    (site_packages(home) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return home


def site_packages(home):
    return next(home.glob("lib/python*/site-packages"))


def test_only_netagg_enters_site_packages(home):
    names = {path.name for path in site_packages(home).iterdir() if path.suffix != ".dist-info"}
    assert names == {"netagg", "borrowed.pth"}


def test_no_file_is_left_out(home):
    lemmas = {"lemmas" / path for path in files_in(ROOT / "lemmas")}
    assert files_in(site_packages(home) / "netagg") == files_in(ROOT / "netagg") | lemmas


def test_the_installed_command_audits_a_lemma(home, tmp_path):
    where = "import netagg.lemmas; print(netagg.lemmas.__file__)"
    assert Path(run(home / "bin" / "python", "-c", where, cwd=tmp_path)).is_relative_to(home)
    table = run(home / "bin" / "netagg", "audit", "lemma-4.3", "--out", "out", cwd=tmp_path)
    assert "Lemma 4.3 PASS proved" in " ".join(table.split())
    assert (tmp_path / "out" / "report.html").exists()
