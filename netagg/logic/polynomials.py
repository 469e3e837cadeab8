"""Formulas over sparse polynomials as z3 queries that stay small however long the vectors are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

from flint import fmpq

from . import terms as t
from .arithmetic import Truth
from .smtlib import interpreted, numeral
from .specialising import Comparison, Formula, Junction, Specialiser, join, negation
from .terms import Sort

Monomial: TypeAlias = tuple[int, ...]  # the numbers of its variables, sorted, with repeats
Coefficients: TypeAlias = Mapping[Monomial, int | fmpq]


class Polynomial:
    """Sparse in its variables too: a query has many, and each monomial few."""

    def __init__(self, terms: Coefficients) -> None:
        self.terms = terms

    @staticmethod
    def of(value: Polynomial | int | fmpq) -> Polynomial:
        if isinstance(value, Polynomial):
            return value
        if not isinstance(value, int | fmpq):
            raise TypeError(f"a {type(value).__name__} is not an exact coefficient")
        return Polynomial({(): value} if value != 0 else {})

    def _plus(self, terms: Iterable[tuple[Monomial, int | fmpq]]) -> Polynomial:
        total = dict(self.terms)
        for monomial, coefficient in terms:
            total[monomial] = total.get(monomial, 0) + coefficient
            if total[monomial] == 0:
                del total[monomial]
        return Polynomial(total)

    def __add__(self, other: Any) -> Polynomial:
        return self._plus(Polynomial.of(other).terms.items())

    def __mul__(self, other: Any) -> Polynomial:
        return Polynomial({})._plus(
            (tuple(sorted(m + n)), c * d)
            for m, c in self.terms.items()
            for n, d in Polynomial.of(other).terms.items()
        )

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Polynomial:
        return self * -1

    def __sub__(self, other: Any) -> Polynomial:
        return self + -other

    def __rsub__(self, other: Any) -> Polynomial:
        return -self + other

    def __pow__(self, exponent: int) -> Polynomial:
        return self * self ** (exponent - 1) if exponent else Polynomial.of(1)


class PolynomialSpecialiser(Specialiser):
    """A quotient or a case distinction becomes a new variable, tied down in `side_conditions`."""

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self.side_conditions: list[Formula] = []

    def unknown(self, name: str) -> Polynomial:
        self.names.append(name)
        return Polynomial({(len(self.names) - 1,): 1})

    def quotient(self, numerator: Any, denominator: Any, sort: Sort) -> Polynomial:
        q = self.unknown("quotient")
        cases = [Comparison(t.EQ, denominator, 0), Comparison(t.EQ, q * denominator, numerator)]
        self.side_conditions.append(join(t.OR, cases))
        return q

    def choice(self, condition: Formula, then: Any, otherwise: Any) -> Polynomial:
        chosen = self.unknown("choice")
        self.side_conditions += [
            join(t.OR, [negation(condition), Comparison(t.EQ, chosen, then)]),
            join(t.OR, [condition, Comparison(t.EQ, chosen, otherwise)]),
        ]
        return chosen


def _comparisons(formula: Formula) -> Iterator[Comparison]:
    if isinstance(formula, Comparison):
        yield formula
    elif isinstance(formula, Junction):
        for member in formula.members:
            yield from _comparisons(member)


def _groups(polynomials: Sequence[Coefficients]) -> list[list[int]]:
    """Sets of variables that occur only through their sum and the sum of their squares."""
    roles: dict[int, list[tuple[int, int, Monomial, str]]] = defaultdict(list)
    for position, polynomial in enumerate(polynomials):
        for monomial, coefficient in polynomial.items():
            for variable in set(monomial):
                others = tuple(other for other in monomial if other != variable)
                roles[variable].append(
                    (position, monomial.count(variable), others, str(coefficient))
                )
    alike: dict[frozenset[Any], list[int]] = defaultdict(list)
    for variable, role in sorted(roles.items()):
        if all(degree <= 2 for _, degree, _, _ in role):
            alike[frozenset(role)].append(variable)
    return [group for group in alike.values() if len(group) > 1]


class Queries:
    """Writes formulas as SMT-LIB scripts."""

    def __init__(self) -> None:
        self._gap = cache(lambda c: (Polynomial.of(c.left) - c.right).terms)

    def is_linear(self, formula: Formula) -> bool:
        return all(len(m) <= 1 for c in _comparisons(formula) for m in self._gap(c))

    def plain(self, formulas: Sequence[Formula], names: Mapping[int, str] | None = None) -> str:
        """Every variable as it is: the script is satisfiable exactly if the formulas are."""
        return _Script(names=names).of(formulas, self._gap)

    def merged(self, formulas: Sequence[Formula]) -> str:
        """Each group of like variables is replaced by its sum L and its sum of squares S.

        All that is kept of the group is S >= 0, and L = 0 if S = 0. So the script is unsatisfiable
        only if the formulas are.
        """
        gaps = [self._gap(c) for formula in formulas for c in _comparisons(formula)]
        return _Script(_groups(gaps)).of(formulas, self._gap)

    def differs_from_squares(self, value: Any, roots: Iterable[Any]) -> str:
        """Unsatisfiable only if `value` is the sum of the squares of `roots`."""
        script = _Script(logic="QF_NRA")
        written = [script.polynomial(Polynomial.of(root).terms) for root in roots]
        squares = " ".join(f"(* {root} {root})" for root in written)
        total = script.polynomial(Polynomial.of(value).terms)
        return script.text([f"(not (= {total} (+ 0.0 0.0 {squares})))"])


class _Script:
    """Variables are named in order of appearance, so that like queries have one text."""

    def __init__(
        self,
        groups: Sequence[Sequence[int]] = (),
        names: Mapping[int, str] | None = None,
        logic: str = "QF_LRA",
    ) -> None:
        self._leaders = [group[0] for group in groups]
        self._dropped = {variable for group in groups for variable in group[1:]}
        self._given = names or {}
        self._logic = logic
        self._names: dict[tuple[int, bool], str] = {}

    def _name(self, variable: int, squares: bool = False) -> str:
        fresh = self._given.get(variable) or f"x.{len(self._names)}"
        return self._names.setdefault((variable, squares), fresh)

    def polynomial(self, polynomial: Coefficients) -> str:
        summands = []
        for monomial, coefficient in polynomial.items():
            if self._dropped.isdisjoint(monomial):
                factors = [self._name(x) for x in monomial if x not in self._leaders]
                factors += [
                    self._name(x, squares=monomial.count(x) == 2)
                    for x in self._leaders
                    if x in monomial
                ]
                if len(factors) > 1:
                    self._logic = "QF_NRA"
                number = numeral(Fraction(str(coefficient)), t.REAL)
                summands.append(f"(* {number} {' '.join(factors)})" if factors else number)
        return f"(+ 0.0 {' '.join(summands)})" if summands else "0.0"

    def _formula(self, formula: Formula, gap: Any) -> str:
        if isinstance(formula, Truth):
            return {Truth.TRUE: "true", Truth.FALSE: "false"}[formula]
        if isinstance(formula, Comparison):
            return interpreted(formula.relation, [self.polynomial(gap(formula)), "0.0"])
        return interpreted(formula.connective, [self._formula(m, gap) for m in formula.members])

    def of(self, formulas: Sequence[Formula], gap: Any) -> str:
        assertions = [self._formula(formula, gap) for formula in formulas]
        for leader in self._leaders:
            if (leader, True) in self._names:
                total, squares = self._name(leader), self._name(leader, squares=True)
                assertions.append(f"(or (> {squares} 0.0) (and (= {squares} 0.0) (= {total} 0.0)))")
        return self.text(assertions)

    def text(self, assertions: Iterable[str]) -> str:
        declarations = [f"(declare-const {name} Real)" for name in self._names.values()]
        asserted = [f"(assert {assertion})" for assertion in assertions]
        return (
            "\n".join([f"(set-logic {self._logic})", *declarations, *asserted, "(check-sat)"])
            + "\n"
        )
