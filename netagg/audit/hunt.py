"""A seeded search for counterexamples by hypothesis. It can refute a claim, and never pass one."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from flint import fmpq

from ..logic.arithmetic import Truth
from ..logic.evaluation import Point, Vector, evaluator
from ..logic.printing import text
from ..logic.terms import INT, Var
from .domains import Examples, Interval, Vectors
from .evidence import Check, Evidence, Finding, confirmed_witness
from .grid import Grid, GridPoint
from .statement import Statement, decide

_STEPS = 10**4  # of a bounded real range


@dataclass(frozen=True, eq=False)
class Hunt(Check):
    """Integers are drawn up to the caps `upto`, as on a grid."""

    upto: Mapping[Var, int] = field(default_factory=dict)
    tries: int = 40

    def method(self, statement: Statement) -> str:
        return "property"

    def run(self, statement: Statement, deep: bool) -> Evidence:
        import hypothesis
        from hypothesis import strategies

        grid, tries = Grid(self.upto), self.tries * (25 if deep else 1)
        scope = f"up to {tries} random points of {grid.scope(statement, deep)}"

        @strategies.composite
        def points(draw: Any) -> GridPoint:
            point: dict[Var, Any] = {}
            names = {}
            for x, domain in grid.domains(statement, deep).items():
                if isinstance(domain, Examples):
                    example = domain.terms[draw(strategies.integers(0, len(domain.terms) - 1))]
                    point[x], names[x.name] = evaluator()(example, point), text(example)
                else:
                    point[x] = draw(_values(x, domain, point))
            return GridPoint(point, names)

        def fails(point: GridPoint) -> bool:
            return decide(statement.formula, point.values) is Truth.FALSE

        settings = hypothesis.settings(max_examples=tries, derandomize=True, database=None)
        with _isolated():
            try:
                found = hypothesis.find(points(), fails, settings=settings)
            except hypothesis.errors.NoSuchExample:
                return Evidence("property", Finding.CONSISTENT, scope)
        witness = confirmed_witness(statement, found.values, names=found.names)
        return Evidence("property", Finding.REFUTED, scope, witness=witness)


@contextmanager
def _isolated() -> Iterator[None]:
    """Keep hypothesis out of the user's folder, and from drawing constants out of loaded source.

    It has no setting for the second, which would tie the points to a worker's earlier jobs.
    """
    from unittest.mock import patch

    from hypothesis.configuration import set_hypothesis_home_dir

    is_source = "hypothesis.internal.conjecture.providers.is_local_module_file"
    with tempfile.TemporaryDirectory() as scratch, patch(is_source, lambda _: False, create=True):
        set_hypothesis_home_dir(scratch)
        yield


def _values(variable: Var, domain: Interval | Vectors, point: Point) -> Any:
    from hypothesis import strategies

    rationals = strategies.builds(fmpq, strategies.integers(-999, 999), strategies.integers(1, 99))
    if isinstance(domain, Vectors):
        length = domain.length_at(point)
        entries = strategies.lists(strategies.integers(-99, 99), min_size=length, max_size=length)
        return entries.map(lambda drawn: Vector(tuple(drawn)))
    if variable.sort is INT:
        integers = domain.integers(point)
        return strategies.sampled_from(integers) if integers else strategies.nothing()
    low, high = domain.ends_at(point)
    if low is not None and high is not None:
        return strategies.integers(0, _STEPS).map(lambda n: low + (high - low) * fmpq(n, _STEPS))
    if low is not None:
        return rationals.map(lambda step: low + abs(step))
    return rationals if high is None else rationals.map(lambda step: high - abs(step))
