"""A formula with the ranges of its variables: the one object that is proved, run and typeset."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from flint import ctx

from ..errors import InputError, Undecided
from ..logic.arithmetic import Scalar, Truth, compare
from ..logic.evaluation import RELATIONS, Evaluator, Point, evaluator
from ..logic.terms import (
    BOOL,
    GT,
    IMPLIES,
    LT,
    NE,
    NOT,
    TRUE,
    Apply,
    Term,
    Var,
    all_of,
    as_term,
    implies,
    is_application,
)
from .domains import Domain, Examples, Interval, Range, Vectors, as_domain


class Effort(NamedTuple):
    """The precisions to try in turn, and the answers that call for the next one."""

    precisions: tuple[int, ...]
    unsettled: tuple[Truth, ...]


AUDIT_EFFORT = Effort((96, 384), (Truth.UNKNOWN,))


@dataclass(frozen=True, eq=False)
class Statement:
    """For all values in `over` that meet `given`, `conclusion` holds."""

    conclusion: Term
    over: Mapping[Var, Domain]
    given: Term = TRUE

    def __post_init__(self) -> None:
        if not all(isinstance(f, Term) and f.sort is BOOL for f in (self.conclusion, self.given)):
            raise InputError("a statement must be a formula, such as a comparison of terms")
        object.__setattr__(self, "over", MappingProxyType(dict(self.over)))
        earlier: set[Var] = set()
        for variable, domain in self.over.items():
            if any(variable.name == other.name for other in earlier):
                raise InputError(f"two variables are named {variable.name}")
            _require_ranges(_terms_of(domain), earlier, f"the range of {variable.name}")
            earlier.add(variable)
        _require_ranges([self.conclusion, self.given], earlier, "the statement")

    @classmethod
    def of(
        cls, conclusion: Term, over: Mapping[Var, Range] | None = None, given: Term = TRUE
    ) -> "Statement":
        # A premise is a hypothesis: a point that fails it must not count as a case.
        while isinstance(conclusion, Apply) and conclusion.symbol is IMPLIES:
            premise, conclusion = conclusion.arguments
            given = all_of(given, premise)
        return cls(conclusion, {x: as_domain(x, r) for x, r in (over or {}).items()}, given)

    @cached_property
    def ranges(self) -> Term:
        return all_of(*(domain.constraint(variable) for variable, domain in self.over.items()))

    @cached_property
    def hypothesis(self) -> Term:
        return all_of(self.ranges, self.given)

    @cached_property
    def formula(self) -> Term:
        """What the kernel must prove, its variables implicitly universal."""
        return implies(self.hypothesis, self.conclusion)


def _terms_of(domain: Domain) -> Iterable[Term]:
    if isinstance(domain, Interval):
        return [end for end in domain.ends if end is not None]
    if isinstance(domain, Vectors):
        return [as_term(domain.length)]
    assert isinstance(domain, Examples)
    return domain.terms


def _require_ranges(terms: Iterable[Term], ranged: set[Var], place: str) -> None:
    loose = sorted({x.name for term in terms for x in term.free - ranged})
    if loose:
        raise InputError(f"{place} uses {', '.join(loose)}, which has no range before it")


def decide(
    formula: Term, point: Point, shortcuts: bool = False, effort: Effort = AUDIT_EFFORT
) -> Truth:
    """The formula's truth at a point, with more precision while a ball is too wide."""
    return _rising(formula, lambda evaluate: evaluate(formula, point), shortcuts, effort)


def decide_comparison(
    comparison: Apply, point: Point, shortcuts: bool = False, effort: Effort = AUDIT_EFFORT
) -> tuple[Truth, Scalar, Scalar]:
    """The same for a comparison of numbers, with the two sides that gave the answer."""
    sides: list[Scalar] = []

    def attempt(evaluate: Evaluator) -> Truth:
        with ctx.workprec(evaluate.bits):
            sides[:] = [evaluate.compiled(side)(point) for side in comparison.arguments]
            return compare(sides[0], sides[1], RELATIONS[comparison.symbol])

    return _rising(comparison, attempt, shortcuts, effort), sides[0], sides[1]


def _rising(
    formula: Term, attempt: Callable[[Evaluator], Truth], shortcuts: bool, effort: Effort
) -> Truth:
    def answer(bits: int) -> Truth:
        """That two sides seem equal is no support for saying that they differ."""
        truth = attempt(evaluator(bits, shortcuts))
        against = truth is Truth.CLOSE and is_application(formula, LT, GT, NE, NOT)
        return Truth.UNKNOWN if against else truth

    *lower, highest = effort.precisions
    for bits in lower:
        try:
            if (truth := answer(bits)) not in effort.unsettled:
                return truth
        except Undecided:
            continue
    return answer(highest)
