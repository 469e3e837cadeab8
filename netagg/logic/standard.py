"""Everyday mathematics: sums, products, powers, binomials and the elementary functions."""

import math
from collections.abc import Callable

from flint import arb

from . import arithmetic, kernel
from .arithmetic import Scalar
from .tactics import declare, define
from .terms import (
    IF,
    INT,
    INTEGER_POWER,
    REAL,
    REAL_POWER,
    SERIES_POWER,
    VECTOR,
    Lambda,
    Operand,
    Symbol,
    Term,
    Var,
    as_term,
    variables,
)

_low, _high, _n, _r = variables("low high n r", INT)
_x, _y = variables("x y", REAL)
_f = Var("f", VECTOR)


def _sum(f: Callable[[int], Scalar], low: int, high: int) -> Scalar:
    return sum(map(f, range(low, high + 1)))


def _product(f: Callable[[int], Scalar], low: int, high: int) -> Scalar:
    return math.prod(map(f, range(low, high + 1)))


SUM = define(
    "sum",
    (_f, _low, _high),
    REAL,
    lambda total: IF(_high < _low, 0, total(_f, _low, _high - 1) + _f[_high]),
    measure=[_high - _low + 1],
    value=_sum,
)
PRODUCT = define(
    "product",
    (_f, _low, _high),
    REAL,
    lambda total: IF(_high < _low, 1, total(_f, _low, _high - 1) * _f[_high]),
    measure=[_high - _low + 1],
    value=_product,
)


def Sum(index: Var, low: Operand, high: Operand, term: Operand) -> Term:
    """The sum of `term` for `index` from `low` to `high`; 0 if there is none."""
    return SUM(Lambda(index, as_term(term)), low, high)


def Product(index: Var, low: Operand, high: Operand, factor: Operand) -> Term:
    """The product of `factor` for `index` from `low` to `high`; 1 if there is none."""
    return PRODUCT(Lambda(index, as_term(factor)), low, high)


kernel.define(
    _x**_n,
    IF(_n == 0, 1, IF(_n > 0, INTEGER_POWER(_x, _n - 1) * _x, INTEGER_POWER(_x, _n + 1) / _x)),
    measure=[abs(_n)],
)
kernel.declare(REAL_POWER)
kernel.declare(SERIES_POWER)

binomial = define(
    "binomial",
    (_n, _r),
    INT,
    lambda C: IF((_r < 0) | (_r > _n), 0, IF(_r == 0, 1, C(_n - 1, _r - 1) + C(_n - 1, _r))),
    measure=[_n],
    latex=r"\binom{#1}{#2}",
    value=arithmetic.binomial,
)

# Division with the convention 0/0 = 0. Any other division by zero stays undefined.
ratio = define(
    "ratio", (_x, _y), REAL, IF((_x == 0) & (_y == 0), 0, _x / _y), latex=r"\frac{#1}{#2}"
)


def _elementary(name: str, latex: str) -> Symbol:
    """A function that `arithmetic` and sympy both know by this name."""
    return declare(
        name,
        [_x],
        REAL,
        latex=latex,
        value=getattr(arithmetic, name),
        inexact=True,
        symbolic=lambda sympy, x: getattr(sympy, name)(x),
    )


exp = _elementary("exp", r"\exp\left(#1\right)")
log = _elementary("log", r"\log\left(#1\right)")
sqrt = _elementary("sqrt", r"\sqrt{#1}")
gamma = _elementary("gamma", r"\Gamma\left(#1\right)")
pi = declare(
    "pi", [], REAL, latex=r"\pi", value=arb.pi, inexact=True, symbolic=lambda sympy: sympy.pi
)()
