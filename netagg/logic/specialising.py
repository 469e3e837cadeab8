"""A formula with its integers fixed: sums written out, definitions unfolded, reals left open.

This is the evaluator run on symbolic numbers. A subclass says what those are: polynomials for
z3, expressions for sympy.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from flint import fmpq

from . import arithmetic
from . import terms as t
from .arithmetic import Truth
from .evaluation import RELATIONS, Compiled, Evaluator, Point
from .standard import PRODUCT, SUM
from .terms import BOOL, Apply, Sort, Symbol, Term


@dataclass(frozen=True, eq=False)
class Comparison:
    relation: Symbol
    left: Any
    right: Any


@dataclass(frozen=True, eq=False)
class Junction:
    connective: Symbol  # AND or OR
    members: tuple["Formula", ...]


Formula: TypeAlias = Truth | Comparison | Junction

_OPPOSITE = {t.EQ: t.NE, t.LT: t.GE, t.GT: t.LE, t.AND: t.OR}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}


def negation(formula: Formula) -> Formula:
    if isinstance(formula, Truth):
        return formula.negated()
    if isinstance(formula, Comparison):
        return Comparison(_OPPOSITE[formula.relation], formula.left, formula.right)  # type: ignore[index]
    return Junction(_OPPOSITE[formula.connective], tuple(map(negation, formula.members)))  # type: ignore[index]


def join(connective: Symbol, formulas: Iterable[Formula]) -> Formula:
    """Flat and free of constants. It stops at a deciding member, which so guards the rest."""
    neutral = arithmetic.truth(connective is t.AND)
    members: list[Formula] = []
    for formula in formulas:
        if isinstance(formula, Junction) and formula.connective is connective:
            members += formula.members
        elif formula is neutral.negated():
            return formula
        elif formula is not neutral:
            members.append(formula)
    if len(members) > 1:
        return Junction(connective, tuple(members))
    return members[0] if members else neutral


def members(formula: Formula) -> tuple[Formula, ...]:
    """The formula's conjuncts."""
    if isinstance(formula, Junction) and formula.connective is t.AND:
        return formula.members
    return () if formula is Truth.TRUE else (formula,)


def is_concrete(value: Any) -> bool:
    return isinstance(value, int | fmpq)


class Specialiser(Evaluator):
    def __init__(self) -> None:
        super().__init__(bits=96, shortcuts=False)
        self._kept: list[Any] = []

    # What a subclass supplies.

    def unknown(self, name: str) -> Any:
        """A new real number about which nothing is known."""
        raise NotImplementedError

    def quotient(self, numerator: Any, denominator: Any, sort: Sort) -> Any:
        raise NotImplementedError

    def choice(self, condition: Formula, then: Any, otherwise: Any) -> Any:
        raise NotImplementedError

    def call(self, symbol: Symbol, *arguments: Any) -> Any:
        """A symbol with no definition, on arguments where it has no exact value."""
        return self.opaque(symbol.name, t.REAL if symbol in (t.FLOOR, t.CEIL) else symbol.sort)

    # The evaluator's steps that change.

    def opaque(self, name: str, sort: Sort) -> Any:
        """Any value of the sort; a function gives equal results on the same arguments."""
        if sort is BOOL:
            return Comparison(t.GT, self.unknown(name), 0)
        if (codomain := sort.codomain) is None:
            return self.unknown(name)
        return self._remembering(
            lambda x: self.opaque(f"{name}_{x}" if is_concrete(x) else name, codomain)
        )

    def _remembering(self, function: Callable[..., Any]) -> Callable[..., Any]:
        results: dict[Hashable, Any] = {}

        def call(*arguments: Any) -> Any:
            key = tuple(
                x if type(x) is int else str(x) if type(x) is fmpq else (id(x),) for x in arguments
            )
            if key not in results:
                self._kept.append(arguments)  # so that no other object gets their ids
                results[key] = function(*arguments)
            return results[key]

        return call

    def _compile(self, term: Term) -> Compiled:
        compiled = super()._compile(term)
        if term.sort.domain is None or isinstance(term, t.Var):
            return compiled
        # A vector written twice must be one object, so that a function of it is one unknown.
        free = list(term.free)
        once = self._remembering(lambda *values: compiled(dict(zip(free, values, strict=True))))
        return lambda point: once(*(point[variable] for variable in free))

    def _all(self, formulas: Iterable[Any]) -> Any:
        return join(t.AND, formulas)

    def _any(self, formulas: Iterable[Any]) -> Any:
        return join(t.OR, formulas)

    def _not(self, formula: Any) -> Any:
        return negation(formula)

    def _either(self, condition: Any, then: Compiled, otherwise: Compiled, point: Point) -> Any:
        first, second = then(point), otherwise(point)
        if isinstance(first, Truth | Comparison | Junction):
            cases = [condition, first], [negation(condition), second]
            return join(t.OR, [join(t.AND, case) for case in cases])
        return self.choice(condition, first, second)

    def _unbounded(self, term: Term) -> Compiled:
        return lambda _: self.opaque("quantified", term.sort)

    def _operation(self, term: Apply) -> Callable[..., Any]:
        symbol = term.symbol
        if symbol in RELATIONS:
            return partial(self._comparison, symbol, term.arguments[0].sort)
        if symbol is t.DIVIDE:
            return partial(self._divide, term.sort)
        if symbol in (t.LITERAL_POWER, t.INTEGER_POWER, t.SERIES_POWER):
            return partial(self._power, term.sort)
        if symbol in (t.ABS, t.MIN, t.MAX):
            return partial(self._extreme, symbol, super()._operation(term))
        if symbol in (t.FLOOR, t.CEIL):
            exactly = super()._operation(term)
            return lambda x: exactly(x) if is_concrete(x) else self.call(symbol, x)
        if symbol is t.REAL_POWER:
            return partial(self.call, symbol)
        return super()._operation(term)

    def _comparison(self, relation: Symbol, sort: Sort, left: Any, right: Any) -> Formula:
        if is_concrete(left) and is_concrete(right):
            return arithmetic.compare(left, right, RELATIONS[relation])
        if sort.numeric or sort is t.SERIES:
            return Comparison(relation, left, right)
        return self.opaque("equal", BOOL)

    def _divide(self, sort: Sort, numerator: Any, denominator: Any) -> Any:
        if is_concrete(denominator):
            return numerator * arithmetic.divide(1, denominator)
        return self.quotient(numerator, denominator, sort)

    def _power(self, sort: Sort, base: Any, exponent: Any) -> Any:
        if not is_concrete(exponent):
            return self.call(t.INTEGER_POWER, base, exponent)
        if is_concrete(base):
            return arithmetic.integer_power(base, exponent)
        return base**exponent if exponent >= 0 else self.quotient(1, base**-exponent, sort)

    def _extreme(self, symbol: Symbol, exactly: Callable[..., Any], *values: Any) -> Any:
        if all(map(is_concrete, values)):
            return exactly(*values)
        first, second = values if len(values) == 2 else (values[0], -values[0])
        return self.choice(
            Comparison(t.LE if symbol is t.MIN else t.GE, first, second), first, second
        )

    def _meaning(self, symbol: Symbol) -> Callable[..., Any]:
        if symbol in (SUM, PRODUCT) and symbol.value:
            return symbol.value
        exactly = super()._meaning(symbol)
        openly = self._by_definition(symbol) or partial(self.call, symbol)
        if not symbol.value or symbol.inexact or symbol.sort not in (t.INT, t.REAL, t.VECTOR):
            return openly
        return lambda *values: (exactly if all(map(is_concrete, values)) else openly)(*values)
