"""What is measured. To add a benchmark, add a Row to ROWS."""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from flint import arb, fmpq, fmpz

from benchmarks.baselines import plain_ball_errors, reduced_rational_errors
from netagg.model.least_squares import CyclicPath
from netagg.model.random_networks import random_network
from netagg.model.recurrence import certified_errors
from netagg.model.simulation import simulate, simulate_family

Numbers = list[Any]


@dataclass(frozen=True)
class Row:
    """`ours` and `baseline` each give a list of numbers, and must agree as far as both go.

    A `reference` is a baseline that only checks the numbers, since it does less or other work.
    """

    name: str
    ours: Callable[[], Numbers]
    baseline: Callable[[], Numbers] | None = None
    reference: Callable[[], Numbers] | None = None
    least_ratio: float | None = None
    most_seconds: float | None = None


def general_exact_errors(k: int) -> Numbers:
    path = CyclicPath(k)
    return [path.predictor(p * k).error() for p in range(1, k)]


def command_line_errors(*arguments: str) -> Numbers:
    command = [str(Path(sys.executable).with_name("netagg")), "simulate", *arguments, "--json"]
    passes = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["passes"]
    # Reducing these fractions again would take as long as computing them did.
    parts = (each["error"]["exact"].split("/") for each in passes)
    return [arb(fmpz(top)) / arb(fmpz(bottom)) for top, bottom in parts]


def family_errors(k: int, passes: int, arithmetic: str) -> Numbers:
    return [each.error for each in simulate_family(k, passes, arithmetic=arithmetic).passes]


def dag_errors(features: int, learners: int, arithmetic: str) -> list[fmpq | arb | float]:
    network = random_network(0, features, learners, max_features=2, max_parents=2)
    return [each.error for each in simulate(network, arithmetic=arithmetic).learners]


def dag_row(features: int, learners: int, arithmetic: str, against: str) -> Row:
    return Row(
        f"random DAG, {features} features, {learners} learners, {arithmetic}",
        partial(dag_errors, features, learners, arithmetic),
        reference=partial(dag_errors, features, learners, against),
    )


ROWS = [
    *(
        Row(
            f"exact general simulator, k = {k}",
            partial(general_exact_errors, k),
            baseline=partial(reduced_rational_errors, k),
            least_ratio=50,
        )
        for k in (16, 18)
    ),
    Row(
        "exact Err_p to p = 24, command line",
        partial(command_line_errors, "--k", "25", "--arithmetic", "exact"),
        reference=partial(plain_ball_errors, 24),
        most_seconds=30,
    ),
    Row(
        "certified Err_p to p = 10,000",
        partial(certified_errors, 10_000),
        baseline=partial(plain_ball_errors, 10_000),
        least_ratio=10,
    ),
    Row(
        "certified Err_p to p = 100,000",
        partial(certified_errors, 100_000),
        reference=partial(plain_ball_errors, 2_000),
        most_seconds=60,
    ),
    *(
        Row(
            f"cycle continued, k = 20, {passes} passes, ball",
            partial(family_errors, 20, passes, "ball"),
            reference=partial(plain_ball_errors, 19),
        )
        for passes in (300, 3000)
    ),
    *(dag_row(10, learners, "exact", against="ball") for learners in (30, 300)),
    *(dag_row(10, 300, arithmetic, against="exact") for arithmetic in ("ball", "float")),
    dag_row(100, 3000, "ball", against="float"),
    dag_row(100, 3000, "float", against="ball"),
]
