"""What a variable of a statement ranges over."""

import math
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TypeAlias

from flint import fmpq

from ..errors import InputError
from ..logic.arithmetic import Scalar, ceil, floor
from ..logic.evaluation import Point, Vector, evaluator
from ..logic.printing import text
from ..logic.terms import (
    GE,
    GT,
    INT,
    LE,
    LT,
    REAL,
    TRUE,
    VECTOR,
    Operand,
    Term,
    Var,
    all_of,
    as_term,
)

oo = math.inf
Bound: TypeAlias = Operand | float


@dataclass(frozen=True, eq=False)
class Interval:
    """The integers or the reals between two bounds, by the variable's sort; `oo` is no bound."""

    low: Bound = -oo
    high: Bound = oo
    open_low: bool = False
    open_high: bool = False

    @cached_property
    def ends(self) -> tuple[Term | None, Term | None]:
        return _finite(self.low, -oo), _finite(self.high, oo)

    @property
    def is_point(self) -> bool:
        low, high = self.ends
        return low is not None and low is high and not (self.open_low or self.open_high)

    def constraint(self, variable: Var) -> Term:
        low, high = self.ends
        if high is None:
            return TRUE if low is None else (GT if self.open_low else GE)(variable, low)
        below = (LT if self.open_high else LE)(variable, high)
        return below if low is None else all_of((LT if self.open_low else LE)(low, variable), below)

    def ends_at(self, point: Point) -> list[Scalar | None]:
        return [None if end is None else evaluator()(end, point) for end in self.ends]

    def integers(self, point: Point) -> range:
        low, high = self.ends_at(point)
        assert low is not None and high is not None
        first = floor(low) + 1 if self.open_low else ceil(low)
        return range(first, ceil(high) if self.open_high else floor(high) + 1)

    def sample(self, point: Point, draw: int, random: Random) -> Scalar:
        """The closed ends first, then rationals inside."""
        low, high = self.ends_at(point)
        closed = [(low, self.open_low), (high, self.open_high)]
        ends = [end for end, is_open in closed if end is not None and not is_open]
        if draw < len(ends):
            return ends[draw]
        if low is not None and high is not None:
            return low + (high - low) * fmpq(random.randint(1, 23), 24)
        step = fmpq(random.randint(1, 12), random.randint(1, 4))
        if low is not None:
            return low + step
        if high is not None:
            return high - step
        return 0 if draw == 0 else step * random.choice([-1, 1])


def _finite(bound: Bound, infinity: float) -> Term | None:
    if isinstance(bound, float):
        if bound != infinity:
            raise InputError(f"the bound {bound} is not exact: write it as rational(1, 2)")
        return None
    return as_term(bound)


@dataclass(frozen=True, eq=False)
class Vectors:
    """All real vectors. Checks vary entries 1..`length` and leave the others 0."""

    length: Operand

    def constraint(self, variable: Var) -> Term:
        return TRUE

    def length_at(self, point: Point) -> int:
        return int(evaluator()(as_term(self.length), point))

    def sample(self, point: Point, draw: int, random: Random) -> Vector:
        """The degenerate vectors 0, e_1 and e_n - e_(n-1) first, then small rationals."""
        n = self.length_at(point)
        degenerate: list[dict[int, int]] = [{}, {1: 1}, {n - 1: -1, n: 1}]
        if draw < len(degenerate):
            return Vector(tuple(degenerate[draw].get(j, 0) for j in range(1, n + 1)))
        return Vector(tuple(fmpq(random.randint(-6, 6), random.randint(1, 3)) for _ in range(n)))


class Examples:
    """Every value of the variable's sort. Checks try the given terms, such as some losses."""

    def __init__(self, *terms: Operand) -> None:
        self.terms = tuple(map(as_term, terms))

    def constraint(self, variable: Var) -> Term:
        return TRUE


Domain: TypeAlias = Interval | Vectors | Examples
Range: TypeAlias = Domain | tuple[Bound, Bound]
Ranges: TypeAlias = dict[Var, Range]

REALS = Interval()
POSITIVE = Interval(0, oo, open_low=True)


def as_domain(variable: Var, given: Range) -> Domain:
    domain = Interval(*given) if isinstance(given, tuple) else given
    if isinstance(domain, Examples):
        fits = all(example.sort.fits(variable.sort) for example in domain.terms)
    else:
        fits = variable.sort in ((VECTOR,) if isinstance(domain, Vectors) else (INT, REAL))
    if not fits:
        raise InputError(f"{variable.name} is {variable.sort.name}, which its range is not")
    return domain


def describe(variable: Var, domain: Domain) -> str:
    if isinstance(domain, Vectors):
        return f"{variable.name} in R^{text(as_term(domain.length))}"
    if isinstance(domain, Examples):
        return f"{variable.name} in {{{', '.join(map(text, domain.terms))}}}"
    low, high = domain.ends
    if low is None and high is None:
        return f"{variable.name} in {'Z' if variable.sort is INT else 'R'}"
    if low is not None and domain.is_point:
        return text(variable == low)
    return text(domain.constraint(variable))
