"""What is measured. To add a benchmark, add a Row to ROWS."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

from flint import arb, fmpq

from benchmarks import commands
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
    `given` is not timed, and its result is the argument of `ours`.
    """

    name: str
    ours: Callable[..., Numbers]
    baseline: Callable[[], Numbers] | None = None
    reference: Callable[[], Numbers] | None = None
    least_ratio: float | None = None
    most_seconds: float | None = None
    given: Callable[[], Any] | None = None


def general_exact_errors(k: int) -> Numbers:
    path = CyclicPath(k)
    return [path.predictor(p * k).error() for p in range(1, k)]


def family_errors(k: int, passes: int, arithmetic: str, loss: str = "mse") -> Numbers:
    return [each.error for each in simulate_family(k, passes, loss, arithmetic).passes]


def dag_errors(features: int, learners: int, arithmetic: str) -> list[fmpq | arb | float]:
    network = random_network(0, features, learners, max_features=2, max_parents=2)
    return [each.error for each in simulate(network, arithmetic=arithmetic).learners]


def dag_row(features: int, learners: int, arithmetic: str, against: str) -> Row:
    return Row(
        f"random DAG, {features} features, {learners} learners, {arithmetic}",
        partial(dag_errors, features, learners, arithmetic),
        reference=partial(dag_errors, features, learners, against),
    )


def loss_row(loss: str, k: int) -> Row:
    return Row(
        f"{loss}, k = {k}, {k * (k - 1)} learners, ball",
        partial(family_errors, k, k - 1, "ball", loss),
        reference=partial(family_errors, k, 3, "float", loss),
    )


def command_row(*arguments: str, most_seconds: float | None = None) -> Row:
    name = f"`netagg {shlex.join(arguments)}`"
    return Row(name, partial(commands.netagg, *arguments), most_seconds=most_seconds)


def check_rows(formula: str, ranges: str, usual: int, tenfold: int) -> list[Row]:
    return [command_row("check", formula, "--for", ranges.format(n)) for n in (usual, tenfold)]


# The audit's libraries are loaded only in its own rows, where they count towards memory.


def whole_audit() -> Any:
    return import_module("benchmarks.reports").whole_audit()


def rendered(times: int, audit: Any) -> Numbers:
    return import_module("benchmarks.reports").rendered(times, audit)


def by_z3(encoding: str, id: str, size: int) -> Numbers:
    return getattr(import_module("benchmarks.fixed_size"), f"{encoding}_encoding")(id, size)


def z3_row(id: str, size: int, side_by_side: bool = False) -> Row:
    baseline = partial(by_z3, "obvious", id, size) if side_by_side else None
    name = f"z3, `{id}`, size {size}"
    return Row(name, partial(by_z3, "merged", id, size), baseline, most_seconds=10)


FIXED_SIZE_CLAIMS = (
    *(f"{kind}-vertex-map" for kind in ("first", "middle", "last")),
    "scale-invariance",
    "step-gives-fit",
    "step-keeps-zero-sum",
    "averages-extend-signs",
    "cauchy-schwarz",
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
        partial(commands.exact_errors, "--k", "25", "--arithmetic", "exact"),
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
    z3_row("middle-vertex-map", 24, side_by_side=True),
    *(z3_row(id, 64) for id in FIXED_SIZE_CLAIMS),
    *(dag_row(10, learners, "exact", against="ball") for learners in (30, 300)),
    *(dag_row(10, 300, arithmetic, against="exact") for arithmetic in ("ball", "float")),
    dag_row(100, 3000, "ball", against="float"),
    dag_row(100, 3000, "float", against="ball"),
    *(loss_row(loss, k) for loss in ("logistic", "huber:1") for k in (5, 15)),
    *check_rows("Err(p) >= 1/(3*sqrt(p))", "p=1..{}", 2_000, 20_000),
    *check_rows("LogisticExcess(p) >= 1/(125*sqrt(p))", "p=1..{}", 2_000, 20_000),
    *check_rows("sum(Err(j), j, 1, p) <= sqrt(p)", "p=1..{}", 2_000, 20_000),
    *check_rows("sum(Err(j)*Err(p+1-j), j, 1, p) < 1", "p=1..{}", 300, 1_000),
    *check_rows("c(k,p,k-N) <= exp(-N*(N-1)/(4*p))", "k=2..{}, p=1..k-1, N=0..k-1", 25, 54),
    command_row("--help", most_seconds=0.2),
    command_row("check", "Err(p) >= 1/(p+1)", "--for", "p=1..100", most_seconds=1),
    command_row("simulate", "--k", "12", most_seconds=1),
    command_row("simulate", "--k", "4", "--loss", "logistic", most_seconds=1),
    *(command_row("audit", f"lemma-{n}", most_seconds=5) for n in ("4.1", "4.3", "4.5", "5.1")),
    command_row("audit", "theorem-4.6"),
    Row("`pytest verify/`, the whole audit", commands.pytest_verify, most_seconds=60),
    Row("HTML and other reports", partial(rendered, 1), given=whole_audit),
    Row("HTML and other reports, ten times the claims", partial(rendered, 10), given=whole_audit),
]
