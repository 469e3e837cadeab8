"""The value of a term at a point, in exact or ball arithmetic.

A symbol takes its `value` if it has one, else its definition. A vector or function is a Python
callable. Connectives read from left to right, so a hypothesis guards what follows it.
"""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq, fmpz

from ..errors import Undecided
from . import arithmetic
from . import terms as t
from .arithmetic import Scalar, Truth
from .tactics import defining_equation
from .terms import BOOL, INT, SERIES, VECTOR, Apply, Lambda, Number, Symbol, Term, Var

Point: TypeAlias = Mapping[Var, Any]
Compiled: TypeAlias = Callable[[Point], Any]

_REMEMBERED_CALLS = 1 << 15

RELATIONS: dict[Symbol, Callable[[Any, Any], bool]] = {
    t.EQ: operator.eq,
    t.NE: operator.ne,
    t.LT: operator.lt,
    t.LE: operator.le,
    t.GT: operator.gt,
    t.GE: operator.ge,
}
_ON_NUMBERS: dict[Symbol, Callable[..., Any]] = {
    t.ADD: operator.add,
    t.SUBTRACT: operator.sub,
    t.MULTIPLY: operator.mul,
    t.DIVIDE: arithmetic.divide,
    t.NEGATE: operator.neg,
    t.LITERAL_POWER: arithmetic.integer_power,
    t.INTEGER_POWER: arithmetic.integer_power,
    t.REAL_POWER: arithmetic.real_power,
    t.ABS: abs,
    t.MIN: arithmetic.minimum,
    t.MAX: arithmetic.maximum,
    t.FLOOR: arithmetic.floor,
    t.CEIL: arithmetic.ceil,
    t.AT: operator.call,
}
_ON_SERIES = _ON_NUMBERS | {
    t.DIVIDE: operator.truediv,
    t.LITERAL_POWER: operator.pow,
    t.SERIES_POWER: operator.pow,
}
_ON_VECTORS: dict[Symbol, Callable[..., Any]] = {
    t.ADD: lambda u, v: lambda j: u(j) + v(j),
    t.SUBTRACT: lambda u, v: lambda j: u(j) - v(j),
    t.MULTIPLY: lambda s, v: lambda j: s * v(j),
    t.NEGATE: lambda v: lambda j: -v(j),
    t.AT: operator.call,
}


@dataclass(frozen=True, eq=False)
class Vector:
    """Entries 1..n, and 0 elsewhere."""

    entries: tuple[Scalar, ...]

    def __call__(self, index: int) -> Scalar:
        return self.entries[index - 1] if 1 <= index <= len(self.entries) else 0


def exact(value: Fraction) -> int | fmpq:
    return int(value) if value.denominator == 1 else fmpq(value.numerator, value.denominator)


def conjunction(truths: Iterable[Truth]) -> Truth:
    result = Truth.TRUE
    for truth in truths:
        if truth is Truth.FALSE:
            return truth
        result = min(result, truth)
    return result


class Evaluator:
    """Evaluates terms with balls of a given precision, remembering each symbol's values."""

    def __init__(self, bits: int, shortcuts: bool) -> None:
        self.bits, self.shortcuts = bits, shortcuts
        self._compiled: dict[Term, Compiled] = {}
        self._functions: dict[Symbol, Callable[..., Any]] = {}

    def __call__(self, term: Term, point: Point) -> Any:
        with ctx.workprec(self.bits):
            return self.compiled(term)(point)

    def compiled(self, term: Term) -> Compiled:
        """The term as a function of the point; call it at this evaluator's precision."""
        if term not in self._compiled:
            self._compiled[term] = self._compile(term)
        return self._compiled[term]

    def _compile(self, term: Term) -> Compiled:
        if isinstance(term, Var):
            return operator.itemgetter(term)
        if isinstance(term, Number):
            constant = exact(term.value)
            return lambda _: constant
        if isinstance(term, Lambda):
            body, variable = self.compiled(term.body), term.variable
            return lambda point: lambda argument: body({**point, variable: argument})
        assert isinstance(term, Apply)
        if term.symbol in (t.FORALL, t.COUNTEREXAMPLE):
            return self._quantifier(term)
        arguments = [self.compiled(argument) for argument in term.arguments]
        if term.symbol in (t.AND, t.OR, t.NOT, t.IMPLIES, t.IF):
            return self._connective(term.symbol, arguments)
        function = self._operation(term)
        match arguments:
            case [only]:
                return lambda point: function(only(point))
            case [left, right]:
                return lambda point: function(left(point), right(point))
        return lambda point: function(*[argument(point) for argument in arguments])

    def _quantifier(self, term: Term) -> Compiled:
        bounded = t.bounded_quantifier(term)
        if bounded is None:
            return self._unbounded(term)
        index = bounded[0]
        low, high, body = map(self.compiled, bounded[1:])

        def cases(point: Point) -> Iterator[Truth]:
            for value in range(arithmetic.ceil(low(point)), arithmetic.floor(high(point)) + 1):
                yield body({**point, index: value})

        return lambda point: self._all(cases(point))

    def _connective(self, symbol: Symbol, arguments: list[Compiled]) -> Compiled:
        if symbol is t.AND:
            return lambda point: self._all(argument(point) for argument in arguments)
        if symbol is t.OR:
            return lambda point: self._any(argument(point) for argument in arguments)
        condition, *branches = arguments
        if symbol is t.NOT:
            return lambda point: self._not(condition(point))
        if symbol is t.IMPLIES:
            return self._connective(t.OR, [self._connective(t.NOT, [condition]), *branches])
        then, otherwise = branches

        def choose(point: Point) -> Any:
            holds = condition(point)
            if holds is Truth.TRUE:
                return then(point)
            if holds is Truth.FALSE:
                return otherwise(point)
            return self._either(holds, then, otherwise, point)

        return choose

    def _operation(self, term: Apply) -> Callable[..., Any]:
        if term.symbol in RELATIONS:
            return _comparison(term)
        built_in = {VECTOR: _ON_VECTORS, SERIES: _ON_SERIES}.get(term.sort, _ON_NUMBERS)
        if term.symbol in built_in:
            return built_in[term.symbol]
        if term.symbol not in self._functions:
            self._functions[term.symbol] = self._remembering(self._meaning(term.symbol))
        return self._functions[term.symbol]

    def _meaning(self, symbol: Symbol) -> Callable[..., Any]:
        value = symbol.shortcut.value if self.shortcuts and symbol.shortcut else symbol.value
        if value:
            return lambda *arguments: _rigorous(symbol, value(*arguments))
        return self._by_definition(symbol) or partial(_cannot_evaluate, symbol.name)

    def _by_definition(self, symbol: Symbol) -> Callable[..., Any] | None:
        equation = defining_equation(symbol)
        if equation is None:
            return None
        inputs, body = equation

        def by_definition(*arguments: Any) -> Any:
            return self.compiled(body)(dict(zip(inputs, arguments, strict=True)))

        if len(inputs) > len(symbol.parameters):
            return lambda *arguments: self._remembering(partial(by_definition, *arguments))
        return by_definition

    # The steps that differ when the numbers are symbolic; see `specialising`.

    def _all(self, truths: Iterable[Any]) -> Any:
        return conjunction(truths)

    def _any(self, truths: Iterable[Any]) -> Any:
        return conjunction(truth.negated() for truth in truths).negated()

    def _not(self, truth: Any) -> Any:
        return truth.negated()

    def _either(self, condition: Any, then: Compiled, otherwise: Compiled, point: Point) -> Any:
        raise Undecided("a ball is too wide to choose between two cases")

    def _unbounded(self, term: Term) -> Compiled:
        return partial(_cannot_evaluate, "a quantifier with no finite range")

    def _remembering(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Cache calls on integers and vectors; rationals hash slowly and balls not at all."""
        remembered = lru_cache(_REMEMBERED_CALLS)(function)

        def call(*arguments: Hashable) -> Any:
            for argument in arguments:
                if type(argument) is arb or type(argument) is fmpq:
                    return function(*arguments)
            return remembered(*arguments)

        return call


@cache
def evaluator(bits: int = 96, shortcuts: bool = False) -> Evaluator:
    """The shared evaluator, so that one claim's values serve the next."""
    return Evaluator(bits, shortcuts)


def _symbols_evaluated(term: Term) -> list[Symbol]:
    """The term's symbols, and those in the definitions that evaluating it goes through."""
    symbols = t.symbols_in(term)
    for symbol in symbols:
        if not symbol.value and (equation := defining_equation(symbol)):
            symbols += [inner for inner in t.symbols_in(equation[1]) if inner not in symbols]
    return symbols


def shortcut_claims(term: Term) -> tuple[str, ...]:
    """The claims that the term's value rests on when shortcuts are taken."""
    shortcuts = [symbol.shortcut for symbol in _symbols_evaluated(term) if symbol.shortcut]
    return tuple(sorted({claim for shortcut in shortcuts for claim in shortcut.rests_on}))


def needs_balls(term: Term) -> bool:
    return any(symbol.inexact for symbol in _symbols_evaluated(term))


def _rigorous(symbol: Symbol, value: Any) -> Any:
    """Let in only values that are exact or enclosed."""
    if symbol.sort is BOOL and type(value) in (bool, Truth):
        return value if type(value) is Truth else arithmetic.truth(value)
    if type(value) is fmpz:
        return int(value)
    allowed = (int,) if symbol.sort is INT else (int, fmpq, arb)
    if (symbol.sort.numeric and type(value) not in allowed) or symbol.sort is BOOL:
        raise TypeError(f"{symbol.name} gave a {type(value).__name__}, which is not rigorous")
    return value


def _cannot_evaluate(what: str, *_: Any) -> Any:
    raise Undecided(f"{what} has no computable value")


def _comparison(term: Apply) -> Callable[[Any, Any], Truth]:
    sort, relation = term.arguments[0].sort, RELATIONS[term.symbol]
    if sort.numeric:
        return lambda left, right: arithmetic.compare(left, right, relation)
    if sort is SERIES and term.symbol is t.EQ:
        return lambda left, right: (left - right).is_zero()
    if sort is not BOOL:
        return partial(_cannot_evaluate, f"an equation in {sort.name}")

    def on_truths(left: Truth, right: Truth) -> Truth:
        open_ones = [side for side in (left, right) if side in (Truth.UNKNOWN, Truth.CLOSE)]
        return min(open_ones) if open_ones else arithmetic.truth(relation(left, right))

    return on_truths
