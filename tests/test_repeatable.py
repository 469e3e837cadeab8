"""The reports have the same bytes under any hash seed, worker count and order of claims.

A worker remembers values and balls from one job to the next, so the order could leak into them.
"""

import os
import subprocess
import sys

from netagg.audit import Plot, Quantities
from netagg.audit.catalogue import load

# Every method, an erratum, assumptions, a remark, and claims that share balls.
CLAIMS = [
    "lemma-4.3",
    "scale-invariance",
    "eq-23",
    "eq-31",
    "F4",
    "fast-tail",
    "continued-error-definition",
    "convex-loss-lower-bound",
    "loss-path-definition",
]


def start(folder, ids, seed, workers):
    arguments = ["audit", *ids, "--out", folder, "--workers", str(workers)]
    command = [sys.executable, "-c", "from netagg.cli import main; main()", *arguments]
    environment = os.environ | {"PYTHONHASHSEED": str(seed)}
    return subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_reports_have_the_same_bytes(tmp_path):
    exhibits = [*load().all(Quantities), *(plot for plot in load().all(Plot) if plot.main)]
    ids = [*CLAIMS, *(exhibit.id for exhibit in exhibits)]
    with (
        start(tmp_path / "forwards", ids, seed=1, workers=1) as forwards,
        start(tmp_path / "backwards", ids[::-1], seed=2, workers=3) as backwards,
    ):
        assert (forwards.wait(), backwards.wait()) == (0, 0)
    first, second = contents(tmp_path / "forwards"), contents(tmp_path / "backwards")
    assert first.keys() == second.keys() >= {"report.json", "report.md", "report.html"}
    assert [name for name in first if first[name] != second[name]] == []
