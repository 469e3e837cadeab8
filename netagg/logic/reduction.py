"""Rewriting that keeps a term's value, done before translation so that equal things look alike."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache

from .terms import (
    ADD,
    AT,
    BOOL,
    DIVIDE,
    IF,
    LITERAL_POWER,
    MULTIPLY,
    NEGATE,
    SUBTRACT,
    Apply,
    Lambda,
    Number,
    Symbol,
    Term,
    is_application,
    parts,
    with_parts,
)

_FOLDS: dict[Symbol, Callable[..., Fraction]] = {
    ADD: operator.add,
    SUBTRACT: operator.sub,
    MULTIPLY: operator.mul,
    DIVIDE: operator.truediv,
    NEGATE: operator.neg,
}


@cache
def reduced(term: Term) -> Term:
    """Apply lambdas, take entries of vector arithmetic, multiply out x^3 and fold numerals."""
    term = with_parts(term, map(reduced, parts(term)))
    if isinstance(term, Lambda):
        return _without_idle_lambda(term)
    if not isinstance(term, Apply):
        return term
    if term.symbol is AT:
        return _entry(*term.arguments)
    if term.symbol is LITERAL_POWER and term.sort.numeric:
        return _repeated_product(*term.arguments)
    numerals = [part.value for part in term.arguments if isinstance(part, Number)]
    foldable = term.symbol in _FOLDS and len(numerals) == len(term.arguments)
    if foldable and not (term.symbol is DIVIDE and numerals[1] == 0):
        return Number(_FOLDS[term.symbol](*numerals))
    return term


def _without_idle_lambda(term: Lambda) -> Term:
    """The function that sends j to f[j] is f."""
    if is_application(term.body, AT):
        function, argument = parts(term.body)
        idle = argument is term.variable and term.variable not in function.free
        if idle and function.sort is term.sort and function.sort.codomain is not BOOL:
            return function
    return term


def _entry(function: Term, argument: Term) -> Term:
    if isinstance(function, Lambda):
        return reduced(function.at(argument))
    if is_application(function, ADD, SUBTRACT, NEGATE):
        return reduced(with_parts(function, (part[argument] for part in parts(function))))
    if is_application(function, MULTIPLY, IF):
        first, *rest = parts(function)
        return reduced(with_parts(function, [first, *(part[argument] for part in rest)]))
    return function[argument]


def _repeated_product(base: Term, exponent: Term) -> Term:
    assert isinstance(exponent, Number)
    product = base if exponent.value else Number(Fraction(1))
    for _ in range(int(exponent.value) - 1):
        product = product * base
    return reduced(product)
