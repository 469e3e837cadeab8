"""What the checks share that fix a statement's integers and leave its real variables open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..logic.arithmetic import Truth
from ..logic.evaluation import Point, Vector
from ..logic.specialising import Specialiser
from ..logic.terms import INT, TRUE, Operand, Var
from .domains import Range, Vectors, describe
from .evidence import Check, Evidence, Finding
from .grid import Grid, GridPoint
from .statement import Statement, decide


@dataclass(frozen=True, eq=False)
class FixedSize(Check):
    """Integers run as on a grid with the caps `upto`. A deep run adds the sizes in `deep`."""

    upto: Mapping[Var, int] = field(default_factory=dict)
    deep: Mapping[Var, Range | Operand] = field(default_factory=dict)

    def settle(self, statement: Statement, integers: Point) -> Evidence | None:
        """None if it holds at these integers for all real values; else what went wrong."""
        raise NotImplementedError

    def run(self, statement: Statement, deep: bool) -> Evidence:
        integers = Statement(TRUE, {x: d for x, d in statement.over.items() if x.sort is INT})
        grids = [Grid(self.upto), *([Grid(only=self.deep)] if deep and self.deep else [])]
        fixed = ["; ".join(grid.scope(integers, deep) for grid in grids)] if integers.over else []
        reals = [f"all {describe(x, d)}" for x, d in statement.over.items() if x.sort is not INT]
        found = Evidence(
            self.method(statement),
            Finding.HOLDS,
            ", ".join(fixed + reals) or "no variables",
            reach={x.name: cap for x, cap in grids[0].caps(integers, deep).items()},
            rests_on=self.rests_on(statement),
        )
        for point in (point for grid in grids for point in grid.points(integers, deep)):
            if failure := self.settle(statement, point.values):
                detail = failure.detail and f"at {point}: {failure.detail}"
                return replace(
                    found, finding=failure.finding, witness=failure.witness, detail=detail
                )
        if not self._has_a_case(statement, grids[0].points(integers, deep)):
            vacuous = "vacuous: no point was found at these sizes that meets the hypotheses"
            return replace(found, finding=Finding.UNDECIDED, detail=vacuous)
        return found

    def _has_a_case(self, statement: Statement, sizes: Iterable[GridPoint]) -> bool:
        """By sampling, or else as a confirmed counterexample to 'the hypotheses never hold'."""
        samples = Grid(self.upto).points(statement, deep=False)
        if any(decide(statement.hypothesis, point.values) is Truth.TRUE for point in samples):
            return True
        never = replace(statement, conclusion=~TRUE)
        return any(found.witness for size in sizes if (found := self.settle(never, size.values)))


def open_point(statement: Statement, integers: Point, numbers: Specialiser) -> dict[Var, Any]:
    """The integers as given, and an unknown for every other variable or vector entry."""
    point = dict(integers)
    for x, domain in statement.over.items():
        if x.sort is INT:
            if x not in point:
                raise InputError(f"give a value for the integer {x.name}")
        elif isinstance(domain, Vectors):
            entries = range(1, domain.length_at(point) + 1)
            point[x] = Vector(tuple(numbers.unknown(f"{x.name}_{j}") for j in entries))
        else:
            point[x] = numbers.opaque(x.name, x.sort)
    return point


def integers_named(statement: Statement, values: Mapping[str, int]) -> dict[Var, int]:
    integers = {x.name: x for x in statement.over if x.sort is INT}
    if unknown := sorted(values.keys() - integers.keys()):
        raise InputError(f"the statement has no integer variable {', '.join(unknown)}")
    return {integers[name]: value for name, value in values.items()}


def failure(detail: str) -> Evidence:
    return Evidence("", Finding.UNDECIDED, "", detail)
