"""Formal series: exact coefficients, and no equation that finitely many of them could pass."""

from math import comb

import pytest
from flint import fmpq

from netagg.errors import Undecided
from netagg.logic import INT, Lambda, Var
from netagg.logic.arithmetic import Truth, Undefined
from netagg.logic.evaluation import evaluator
from netagg.logic.series import (
    at_y,
    coefficient,
    column,
    constant,
    derivative,
    root,
    square_series,
    triangular_series,
    x,
    y,
)

i, j = Var("i", INT), Var("j", INT)
TABLE = Lambda(i, Lambda(j, 10 * i + j))


def value(term):
    return evaluator()(term, {})


@pytest.mark.parametrize(
    ("series", "expected"),
    [
        (1 / (1 - x - x * y), lambda a, b: comb(a, b) if a >= 0 else 0),
        ((1 + x * y) ** 5 / x, lambda a, b: comb(5, b) * (a + 1 == b)),
        (x**-2 - 3, lambda a, b: (b == 0) * {-2: 1, 0: -3}.get(a, 0)),
        (1 / root(1 - 4 * x), lambda a, b: comb(2 * a, a) if a >= 0 == b else 0),
        (derivative(1 / x + x**3 * y), lambda a, b: {(-2, 0): -1, (2, 1): 3}.get((a, b), 0)),
        (at_y(1 / (1 - x * y), 2 * x), lambda a, b: 2 ** (a // 2) * (a >= 0 == b == a % 2)),
        (column(1 / (1 - x - x * y), 2), lambda a, b: comb(a, 2) if a >= 0 == b else 0),
        (square_series(TABLE, 2), lambda a, b: (10 * a + b) * (1 <= a <= 2 and 1 <= b <= 2)),
        (triangular_series(TABLE), lambda a, b: (10 * a + b) * (1 <= b <= a)),
    ],
)
def test_coefficients(series, expected):
    for a in range(-3, 7):
        for b in range(4):
            assert value(coefficient(series, a, b)) == (expected(a, b) or 0)
    assert value(coefficient(series, 2, -1)) == 0


def test_a_root_has_fractions_for_coefficients():
    assert value(coefficient(root(1 - x), 3, 0)) == fmpq(-1, 16)


def test_coefficients_can_refute_an_equation_and_never_show_one():
    assert value((1 - x) * (1 + x) == 1 + x**2) is Truth.FALSE
    assert value((1 - x) * (1 + x) == 1 - x**2) is Truth.CLOSE
    assert value(x**100 == constant(0)) is Truth.CLOSE


@pytest.mark.parametrize("series", [root(x), root(4 + x), 1 / (1 - y), at_y(y, 1 / x)])
def test_what_is_no_series_is_refused(series):
    with pytest.raises(Undefined):
        value(coefficient(series, 0, 0))


def test_a_divisor_that_may_be_zero_is_undecided():
    with pytest.raises(Undecided):
        value(coefficient(x / (x - x), 0, 0))
