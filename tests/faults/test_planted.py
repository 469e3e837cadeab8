"""Each fault of `planted.toml`, put alone into a copy of the package, turns a real audit red."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FAULTS = tomllib.loads(Path(__file__).with_name("planted.toml").read_text())

AUDIT = """
import json, sys
import netagg.lemmas
from netagg.audit.runner import audit

found = audit(sys.argv[1:], workers=1)
claims = [*found.claims, *(assumption.claim for assumption in found.assumptions)]
verdicts = {claim.id: [claim.verdict, claim.reason] for claim in claims}
print(json.dumps({"from": netagg.lemmas.__file__, "status": found.status, "verdicts": verdicts}))
"""


def audited(folder, *ids):
    """Audit with the package in this folder, which comes first on the path of `python -c`."""
    command = [sys.executable, "-c", AUDIT, *ids]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    found = json.loads(run.stdout)
    assert Path(found["from"]).is_relative_to(folder)
    return found


def audited_with(fault, sound, folder, *others):
    shutil.copytree(sound / "netagg", folder / "netagg", copy_function=os.link)
    path = folder / "netagg" / fault["file"]
    source = path.read_text()
    assert source.count(fault["old"]) == 1, f"{fault['old']!r} is not in {fault['file']} just once"
    path.unlink()
    path.write_text(source.replace(fault["old"], fault["new"]))
    for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
        compiled.unlink()
    return audited(folder, fault["noticed_by"], *others)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    shutil.copytree(ROOT / "netagg", folder / "netagg")
    shutil.copytree(ROOT / "lemmas", folder / "netagg" / "lemmas")
    compileall.compile_dir(folder, quiet=2)
    return folder


@pytest.fixture(scope="module")
def audits(request, sound, tmp_path_factory):
    """The audit of each selected fault, begun ahead of its test so that all cores work."""
    items = [item for item in request.session.items if item.module is request.module]
    names = [item.callspec.params["name"] for item in items if "name" in item.fixturenames]
    pool = ThreadPoolExecutor(min(os.cpu_count(), 8))
    yield {
        name: pool.submit(audited_with, FAULTS[name], sound, tmp_path_factory.mktemp("fault"))
        for name in names
    }
    pool.shutdown(cancel_futures=True)


@pytest.mark.parametrize("name", FAULTS)
def test_the_fault_turns_the_audit_red(name, audits):
    fault, found = FAULTS[name], audits[name].result()
    verdict, reason = found["verdicts"][fault["noticed_by"]]
    assert found["status"] in (1, 3)
    if "because" in fault:
        assert verdict == "undecided" and fault["because"] in reason, reason
    else:
        assert verdict == "refuted", reason


def test_the_same_claims_are_green_with_no_fault(sound):
    found = audited(sound, *sorted({fault["noticed_by"] for fault in FAULTS.values()}))
    assert found["status"] == 0, found["verdicts"]


def test_a_fault_that_a_canary_notices_costs_every_claim_its_pass(sound, tmp_path):
    found = audited_with(FAULTS["sat-is-read-as-unsat"], sound, tmp_path, "eq-4")
    assert "machinery failed kernel-refuses-fallacies" in found["verdicts"]["eq-4"][1]
    assert {verdict for verdict, _ in found["verdicts"].values()} == {"refuted", "undecided"}
