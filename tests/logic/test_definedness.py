"""The search for a point of a formula's range at which one of its terms has no value."""

import pytest

from netagg.logic import (
    IF,
    INT,
    REAL,
    VECTOR,
    Lambda,
    Sum,
    Var,
    declare,
    define,
    every,
    exp,
    for_all,
    gamma,
    implies,
    log,
    ratio,
    rational,
    sqrt,
    variables,
)
from netagg.logic.definedness import doubtful, unguarded

n, j = variables("n j", INT)
x = Var("x", REAL)
v = Var("v", VECTOR)

shifted = define("definedness_shifted", [n], INT, n - 20)
harmonic = define("definedness_harmonic", [n], VECTOR, 1 / (n + j), entry=j)
mystery = declare("definedness_mystery", [n], REAL)


@pytest.mark.parametrize(
    ("term", "too_weak", "enough"),
    [
        (1 / (n - 20), n >= 0, n > 20),
        (1 / (2 * n - x), n >= 0, x == 1),
        (1 / shifted(n), n >= 0, n > 20),
        (1 / v[n], v[1] > 0, v[n] > 0),
        (1 / sqrt(n), n >= 0, n >= 1),
        (1 / (exp(x) * x), x >= 0, x > 0),
        (1 / log(x), x >= 1, x > 1),
        (ratio(x, n), x >= 0, x == n),
        (x**n, x >= 0, n >= 0),
        (x ** rational(1, 2), x >= -1, x >= 0),
        (sqrt(20 - n), n <= 21, n <= 20),
        (log(x), x >= 0, x > 0),
        (gamma(n), n >= 0, n >= 1),
        (IF(n > 5, 1 / x, 0), n <= 6, n <= 5),
        (IF(n > 5, 0, 1 / x), n >= 5, n >= 6),
        (Sum(n, 1, n, 1 / (n - 20)), n <= 20, n <= 19),
        (Sum(j, 0, n, (2 * harmonic(n) - v)[j]), n >= 0, n >= 1),
        (Lambda(j, 1 / j)[n], n >= 0, n >= 1),
    ],
)
def test_a_hypothesis_must_keep_each_term_in_its_domain(term, too_weak, enough):
    assert unguarded(implies(too_weak, term == term))
    assert not doubtful(implies(enough, term == term))


def test_a_guard_counts_only_before_what_it_guards():
    assert not unguarded((x == 0) | (1 / x != 0))
    assert not unguarded((x != 0) & (1 / x != 0))
    assert unguarded((1 / x != 0) | (x == 0))
    assert unguarded(implies(1 / x > 0, x > 0))


def test_a_bound_variable_is_not_the_free_one_of_that_name():
    assert unguarded(implies(j > 0, for_all(j, 1 / j != 0)))
    assert not unguarded(every(j, 1, n, 1 / j != 0))


def test_a_condition_on_another_symbol_stays_in_doubt():
    formula = 1 / mystery(n) > 0
    assert doubtful(formula) and not unguarded(formula)
    assert unguarded(1 / (n * mystery(n)) > 0)
