"""Formulas as immutable, well-sorted trees that are never simplified.

Equal trees are one object, so `is` compares terms and `==` builds an equation. The integers are
a subset of the reals: an integer term fits wherever a real one does, and `/` is always real.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias


class SortError(TypeError):
    """A term that means nothing."""


@dataclass(frozen=True, eq=False)
class Sort:
    """A non-empty set of values; with a domain and a codomain, the functions between them."""

    name: str
    domain: Sort | None = None
    codomain: Sort | None = None

    def fits(self, expected: Sort) -> bool:
        return self is expected or (self is INT and expected is REAL)

    @property
    def numeric(self) -> bool:
        return self.fits(REAL)


@cache
def arrow(domain: Sort, codomain: Sort) -> Sort:
    return Sort(f"{domain.name}_to_{codomain.name}", domain, codomain)


BOOL, INT, REAL, SERIES = Sort("Bool"), Sort("Int"), Sort("Real"), Sort("Series")
VECTOR = arrow(INT, REAL)
FUNCTION = arrow(REAL, REAL)


@dataclass(frozen=True)
class Shortcut:
    """A faster way to a symbol's values, sound only if the claims that it rests on are true."""

    value: Callable[..., Any]
    rests_on: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Symbol:
    """A function or constant. Only the first three fields matter to the kernel."""

    name: str
    parameters: tuple[Sort, ...]
    sort: Sort
    latex: str | None = None  # a template in which #1, #2, ... stand for the arguments
    value: Callable[..., Any] | None = None  # on concrete arguments, apart from any definition
    inexact: bool = False  # its value may be a ball even where its arguments are exact
    shortcut: Shortcut | None = None
    symbolic: Callable[..., Any] | None = None  # (the sympy module, *arguments) -> expression

    def __call__(self, *arguments: Operand) -> Term:
        return Apply(self, tuple(map(as_term, arguments)))

    def sort_of(self, arguments: tuple[Term, ...]) -> Sort | None:
        """The sort of an application, or None if the arguments do not fit."""
        fits = len(arguments) == len(self.parameters) and all(
            argument.sort.fits(sort)
            for argument, sort in zip(arguments, self.parameters, strict=True)
        )
        return self.sort if fits else None


@dataclass(frozen=True, eq=False)
class Operator(Symbol):
    """A symbol whose meaning is built into the logic."""

    def sort_of(self, arguments: tuple[Term, ...]) -> Sort | None:
        return _operator_sort(self.name, arguments)


def _operator(name: str) -> Operator:
    return Operator(name, (), BOOL)


ADD, SUBTRACT, MULTIPLY, DIVIDE, NEGATE = map(_operator, ["+", "-", "*", "/", "negate"])
LITERAL_POWER, ABS, MIN, MAX, FLOOR, CEIL = map(
    _operator, ["^", "abs", "min", "max", "floor", "ceil"]
)
EQ, NE, LT, LE, GT, GE = map(_operator, ["=", "!=", "<", "<=", ">", ">="])
AND, OR, NOT, IMPLIES, IF = map(_operator, ["and", "or", "not", "implies", "if"])
AT, FORALL, COUNTEREXAMPLE = map(_operator, ["at", "forall", "counterexample"])
INEQUALITIES = (LT, LE, GT, GE)

# Powers with a variable exponent are ordinary symbols; `standard` says what they mean.
INTEGER_POWER = Symbol("integer_power", (REAL, INT), REAL)
REAL_POWER = Symbol("real_power", (REAL, REAL), REAL, inexact=True)
SERIES_POWER = Symbol("series_power", (SERIES, INT), SERIES)


def _common_sort(sorts: list[Sort]) -> Sort | None:
    if all(sort is sorts[0] for sort in sorts):
        return sorts[0]
    if all(sort.numeric for sort in sorts):
        return REAL
    return None


def _arithmetic_sort(name: str, sorts: list[Sort]) -> Sort | None:
    if all(sort.numeric for sort in sorts):
        return REAL if name == "/" else _common_sort(sorts)
    if all(sort.numeric or sort is SERIES for sort in sorts):
        return SERIES
    if name == "*":
        return VECTOR if sorts[0].numeric and sorts[1] is VECTOR else None
    return VECTOR if name != "/" and all(sort is VECTOR for sort in sorts) else None


def _operator_sort(name: str, arguments: tuple[Term, ...]) -> Sort | None:
    sorts = [argument.sort for argument in arguments]
    numeric = all(sort.numeric for sort in sorts)
    match name, len(sorts):
        case ("+" | "-" | "*" | "/", 2) | ("negate", 1):
            return _arithmetic_sort(name, sorts)
        case "^", 2 if sorts[0].numeric or sorts[0] is SERIES:
            exponent = arguments[1]
            literal = isinstance(exponent, Number) and exponent.sort is INT and exponent.value >= 0
            return sorts[0] if literal else None
        case ("abs", 1) | ("min" | "max", 2) if numeric:
            return _common_sort(sorts)
        case "floor" | "ceil", 1 if numeric:
            return INT
        case "<" | "<=" | ">" | ">=", 2 if numeric:
            return BOOL
        case "=" | "!=", 2 if _common_sort(sorts):
            return BOOL
        case ("and" | "or", _) | ("not", 1) | ("implies", 2):
            return BOOL if all(sort is BOOL for sort in sorts) else None
        case "if", 3 if sorts[0] is BOOL:
            return _common_sort(sorts[1:])
        case "at", 2 if sorts[0].domain and sorts[1].fits(sorts[0].domain):
            return sorts[0].codomain
        case "forall" | "counterexample", 1:
            if isinstance(arguments[0], Lambda) and sorts[0].codomain is BOOL:
                return BOOL if name == "forall" else sorts[0].domain
    return None


class _Interned(type):
    __call__ = cache(type.__call__)


def _binary(operator: Operator, reflected: bool = False) -> Callable[[Term, Operand], Term]:
    if reflected:
        return lambda self, other: operator(other, self)
    return lambda self, other: operator(self, other)


@dataclass(frozen=True, eq=False, repr=False)
class Term(metaclass=_Interned):
    sort: Sort = field(init=False)
    free: frozenset[Var] = field(init=False)

    def _describe(self, sort: Sort, free: Iterable[Var]) -> None:
        object.__setattr__(self, "sort", sort)
        object.__setattr__(self, "free", frozenset(free))

    __add__, __radd__ = _binary(ADD), _binary(ADD, reflected=True)
    __sub__, __rsub__ = _binary(SUBTRACT), _binary(SUBTRACT, reflected=True)
    __mul__, __rmul__ = _binary(MULTIPLY), _binary(MULTIPLY, reflected=True)
    __truediv__, __rtruediv__ = _binary(DIVIDE), _binary(DIVIDE, reflected=True)
    __lt__, __le__, __gt__, __ge__ = map(_binary, INEQUALITIES)
    __getitem__ = _binary(AT)
    __iter__ = None
    __hash__ = object.__hash__

    def __eq__(self, other: Operand) -> Term:  # type: ignore[override]
        return EQ(self, other)

    def __ne__(self, other: Operand) -> Term:  # type: ignore[override]
        return NE(self, other)

    def __neg__(self) -> Term:
        return NEGATE(self)

    def __abs__(self) -> Term:
        return ABS(self)

    def __pow__(self, exponent: Operand) -> Term:
        exponent = as_term(exponent)
        if LITERAL_POWER.sort_of((self, exponent)):
            return LITERAL_POWER(self, exponent)
        if self.sort is SERIES:
            return SERIES_POWER(self, exponent)
        return (INTEGER_POWER if exponent.sort is INT else REAL_POWER)(self, exponent)

    def __rpow__(self, base: Operand) -> Term:
        return as_term(base) ** self

    def __and__(self, other: Term) -> Term:
        return all_of(self, other)

    def __or__(self, other: Term) -> Term:
        return OR(self, other)

    def __invert__(self) -> Term:
        return NOT(self)

    def __bool__(self) -> bool:
        raise SortError(
            "a formula has no Python truth value: write (a < b) & (b < c), |, ~ or implies(...)"
        )


Operand: TypeAlias = Term | int | Fraction


@dataclass(frozen=True, eq=False)
class Var(Term):
    name: str
    declared_sort: Sort

    def __post_init__(self) -> None:
        self._describe(self.declared_sort, [self])


@dataclass(frozen=True, eq=False)
class Number(Term):
    value: Fraction

    def __post_init__(self) -> None:
        if not isinstance(self.value, Fraction):
            raise SortError(f"{self.value!r} is not a Fraction")
        self._describe(INT if self.value.denominator == 1 else REAL, [])


@dataclass(frozen=True, eq=False)
class Apply(Term):
    symbol: Symbol
    arguments: tuple[Term, ...]

    def __post_init__(self) -> None:
        sort = self.symbol.sort_of(self.arguments)
        if sort is None:
            given = ", ".join(argument.sort.name for argument in self.arguments)
            raise SortError(f"{self.symbol.name} does not take ({given})")
        self._describe(sort, frozenset().union(*(argument.free for argument in self.arguments)))


@dataclass(frozen=True, eq=False)
class Lambda(Term):
    """The one binder: a sum, a mean or a quantifier is a symbol applied to a Lambda."""

    variable: Var
    body: Term

    def __post_init__(self) -> None:
        if not isinstance(self.variable, Var):
            raise SortError("only a variable can be bound")
        codomain = REAL if self.body.sort is INT else self.body.sort
        self._describe(arrow(self.variable.sort, codomain), self.body.free - {self.variable})

    def at(self, argument: Operand) -> Term:
        return substitute(self.body, {self.variable: argument})


def as_term(operand: Operand) -> Term:
    if isinstance(operand, Term):
        return operand
    if type(operand) in (int, Fraction):
        return Number(Fraction(operand))
    raise SortError(f"{operand!r} is not exact: write a fraction as rational(1, 3)")


def rational(numerator: int, denominator: int) -> Term:
    return DIVIDE(numerator, denominator)


def variables(names: str, sort: Sort) -> list[Var]:
    return [Var(name, sort) for name in names.split()]


def is_application(term: Term, *symbols: Symbol) -> bool:
    return isinstance(term, Apply) and term.symbol in symbols


def parts(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Lambda):
        return (term.body,)
    return term.arguments if isinstance(term, Apply) else ()


def with_parts(term: Term, new: Iterable[Term]) -> Term:
    if isinstance(term, Lambda):
        return Lambda(term.variable, *new)
    return Apply(term.symbol, tuple(new)) if isinstance(term, Apply) else term


def subterms(term: Term) -> Iterator[Term]:
    yield term
    for part in parts(term):
        yield from subterms(part)


def symbols_in(term: Term) -> list[Symbol]:
    return list(dict.fromkeys(t.symbol for t in subterms(term) if isinstance(t, Apply)))


def conjuncts(formula: Term) -> tuple[Term, ...]:
    return parts(formula) if is_application(formula, AND) else (formula,)


def all_of(*formulas: Term) -> Term:
    flat = [conjunct for formula in formulas for conjunct in conjuncts(as_term(formula))]
    return flat[0] if len(flat) == 1 else AND(*flat)


TRUE = AND()


def implies(*formulas: Term) -> Term:
    """`implies(a, b, c)`: if a and b, then c."""
    hypothesis = all_of(*formulas[:-1])
    return formulas[-1] if hypothesis is TRUE else IMPLIES(hypothesis, formulas[-1])


def between(low: Operand, middle: Operand, high: Operand) -> Term:
    return LE(low, middle) & LE(middle, high)


def for_all(variable: Var, body: Term) -> Term:
    return FORALL(Lambda(variable, body))


def every(index: Var, low: Operand, high: Operand, body: Term) -> Term:
    """`body` holds for every `index` from `low` to `high`."""
    return for_all(index, IMPLIES(between(low, index, high), body))


def bounded_quantifier(term: Term) -> tuple[Var, Term, Term, Term] | None:
    """The arguments from which `every` would build this term, if there are any."""
    if is_application(term, FORALL) and isinstance(predicate := parts(term)[0], Lambda):
        index = predicate.variable
        match [[parts(bound) for bound in parts(side)] for side in parts(predicate.body)]:
            case [[(low, _), (_, high)], _] if low.sort.numeric and high.sort.numeric:
                body = parts(predicate.body)[1]
                independent = index.sort is INT and index not in low.free | high.free
                if independent and body.sort is BOOL and every(index, low, high, body) is term:
                    return index, low, high, body
    return None


def fresh(variable: Var, *avoided: Term) -> Var:
    """A variable like this one whose name is free in none of the terms."""
    taken = {other.name for term in avoided for other in term.free}
    name = variable.name
    while name in taken:
        name += "'"
    return Var(name, variable.sort)


def substitute(term: Term, replacements: Mapping[Var, Operand]) -> Term:
    """Replace free variables, all at once, renaming bound ones so that none is captured."""
    terms = {variable: as_term(new) for variable, new in replacements.items()}
    for variable, new in terms.items():
        if not isinstance(variable, Var):
            raise SortError("only a variable can be replaced; a symbol is rigid")
        if not new.sort.fits(variable.sort):
            raise SortError(f"{variable.name} is {variable.sort.name}, not {new.sort.name}")
    return _substitute(term, terms)


def _substitute(term: Term, replacements: dict[Var, Term]) -> Term:
    if term.free.isdisjoint(replacements):
        return term
    if isinstance(term, Var):
        return replacements[term]
    if isinstance(term, Lambda):
        inner = {old: new for old, new in replacements.items() if old in term.free}
        bound = fresh(term.variable, term, *inner.values())
        return Lambda(bound, _substitute(term.body, inner | {term.variable: bound}))
    return with_parts(term, (_substitute(part, replacements) for part in parts(term)))
