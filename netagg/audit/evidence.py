"""What one way of checking a statement found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from flint import arb, fmpq

from ..logic.arithmetic import Truth
from ..logic.evaluation import RELATIONS, Point, Vector
from ..logic.terms import Apply, Term, conjuncts
from ..model.numbers import readable
from .statement import AUDIT_EFFORT, Effort, Statement, decide, decide_comparison


class Finding(StrEnum):
    PROVED = "proved"  # for every value of every variable
    HOLDS = "holds"  # on the whole of the stated scope
    CONSISTENT = "consistent"  # samples or overlapping balls: could have failed, cannot pass
    REFUTED = "refuted"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Case:
    """A point, with the two sides of the comparison that matters there."""

    at: Mapping[str, str]
    left: str | None = None
    right: str | None = None


@dataclass(frozen=True)
class Evidence:
    method: str  # kernel, symbolic, smt, exact, enclosure or property
    finding: Finding
    scope: str
    detail: str = ""
    cases: int = 0  # the concrete points that met the hypotheses
    witness: Case | None = None
    tightest: Case | None = None
    reach: Mapping[str, int] = field(default_factory=dict)  # the caps on integer variables
    narrowed: bool = False  # it left out points even within those caps
    rests_on: tuple[str, ...] = ()


class Check:
    """One way to check a statement. It runs in a worker, which is killed if it hangs."""

    def method(self, statement: Statement) -> str:
        raise NotImplementedError

    def rests_on(self, statement: Statement) -> tuple[str, ...]:
        """The claims that must pass for this check's evidence to count."""
        return ()

    def run(self, statement: Statement, deep: bool) -> Evidence:
        raise NotImplementedError


def shown(value: Any) -> str:
    if isinstance(value, Vector):
        return f"({', '.join(map(shown, value.entries))})"
    if isinstance(value, int | fmpq | arb):
        return readable(value if isinstance(value, arb) else fmpq(value))
    return str(value)


def _coordinate(value: Any) -> str:
    """An integer of a point is never rounded, so that the point can be typed in again."""
    return str(fmpq(value)) if type(value) is int else shown(value)


def case_at(
    point: Point,
    comparison: Term | None,
    shortcuts: bool = False,
    names: Mapping[str, str] | None = None,
    effort: Effort = AUDIT_EFFORT,
) -> Case:
    """Describe a point; `names` stand for values that have no text of their own."""
    named = names or {}
    at = {x.name: named.get(x.name) or _coordinate(value) for x, value in point.items()}
    if not isinstance(comparison, Apply) or comparison.symbol not in RELATIONS:
        return Case(at)
    if not comparison.arguments[0].sort.numeric:
        return Case(at)
    _, left, right = decide_comparison(comparison, point, shortcuts, effort)
    return Case(at, shown(left), shown(right))


def confirmed_witness(
    statement: Statement,
    point: Point,
    shortcuts: bool = False,
    names: Mapping[str, str] | None = None,
    effort: Effort = AUDIT_EFFORT,
) -> Case | None:
    """The point as a witness, if exact or ball arithmetic shows the statement false there."""
    if decide(statement.hypothesis, point, shortcuts, effort) is not Truth.TRUE:
        return None
    for conjunct in conjuncts(statement.conclusion):
        if decide(conjunct, point, shortcuts, effort) is Truth.FALSE:
            return case_at(point, conjunct, shortcuts, names, effort)
    return None
