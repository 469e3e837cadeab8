"""A formula with the ranges of its variables: the one object that is proved, run and typeset."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError, Undecided
from ..logic.arithmetic import Truth
from ..logic.evaluation import Point, evaluator
from ..logic.terms import BOOL, TRUE, Term, Var, all_of, as_term, implies
from .domains import Domain, Examples, Interval, Range, Vectors, as_domain

AUDIT_PRECISIONS = (96, 384)


@dataclass(frozen=True, eq=False)
class Statement:
    """For all values in `over` that meet `given`, `conclusion` holds."""

    conclusion: Term
    over: Mapping[Var, Domain]
    given: Term = TRUE

    def __post_init__(self) -> None:
        if not all(isinstance(f, Term) and f.sort is BOOL for f in (self.conclusion, self.given)):
            raise InputError("a statement must be a formula, such as a comparison of terms")
        earlier: set[Var] = set()
        for variable, domain in self.over.items():
            _require_ranges(_terms_of(domain), earlier, f"the range of {variable.name}")
            earlier.add(variable)
        _require_ranges([self.conclusion, self.given], earlier, "the statement")

    @classmethod
    def of(
        cls, conclusion: Term, over: Mapping[Var, Range] | None = None, given: Term = TRUE
    ) -> "Statement":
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
    formula: Term,
    point: Point,
    shortcuts: bool = False,
    precisions: Iterable[int] = AUDIT_PRECISIONS,
) -> Truth:
    """The formula's truth at a point, with more precision while a ball is too wide."""
    *lower, highest = precisions
    for bits in lower:
        try:
            if (truth := evaluator(bits, shortcuts)(formula, point)) is not Truth.UNKNOWN:
                return truth
        except Undecided:
            continue
    return evaluator(highest, shortcuts)(formula, point)
