"""Mutants: every kind is made, a witness is real, and a survivor says no more than was tried."""

import pytest

from netagg.audit import Grid, Interval, Statement, mutants, oo
from netagg.logic import INT, REAL, Sum, exp, sqrt, variables

j, n = variables("j n", INT)
(x,) = variables("x", REAL)


def witnesses(conclusion, over, **given):
    """The point that refutes each mutant, or None, by its change."""
    tried = mutants.try_mutants(Statement.of(conclusion, over, **given), Grid())
    return {mutant.change: mutant.witness and dict(mutant.witness.at) for mutant in tried}


def test_every_kind_is_made_and_only_the_false_ones_are_refuted():
    assert witnesses(2 * n >= 4, {n: (2, 6)}) == {
        "2*n >= 4  ->  2*n > 4": {"n": "2"},
        "2*n >= 4  ->  2*n >= 3": None,
        "2*n  ->  1*n": {"n": "2"},
        "2*n  ->  2*(n - 1)": {"n": "2"},
        "2*n  ->  2*(n + 1)": None,
        "range widened to n = 1": {"n": "1"},
        "range widened to n = 7": None,
    }


def test_a_witness_is_the_first_in_range_order():
    assert witnesses(n**2 <= 5 * n, {n: (0, 5)})["n^2 <= 5*n  ->  n^2 < 5*n"] == {"n": "0"}


def test_an_identity_is_shaken():
    assert any(witnesses(Sum(j, 1, n, j) == n * (n + 1) / 2, {n: (0, oo)}).values())


def test_a_loose_bound_is_changed_until_it_breaks():
    found = witnesses(exp(-n) <= 100, {n: (1, oo)})
    (change,) = (change for change, witness in found.items() if witness)
    assert "1000" in change


def test_plain_negation_is_no_mutant():
    found = witnesses(x == x, {x: Interval(0, 0)}, given=x == 0)
    assert found and not any(found.values())


@pytest.mark.parametrize(
    ("domain", "widened"),
    [
        ((1, 3), {"n = 0": {"n": "0"}, "n = 4": None}),
        (Interval(0, oo, open_low=True), {"n = 0": {"n": "0"}}),
    ],
)
def test_each_finite_end_is_widened(domain, widened):
    tried = mutants.try_mutants(Statement.of(n >= 1, {n: domain}), Grid())
    found = {m.change: m.witness and m.witness.at for m in tried if m.widens}
    assert found == {f"range widened to {end}": at for end, at in widened.items()}


def test_an_undefined_or_excluded_point_refutes_nothing():
    assert "range widened to n = 0" not in witnesses(1 / n > 0, {n: (1, oo)})
    assert "range widened to n = 0" not in witnesses(n > 0, {n: (1, oo)}, given=n != 0)


def test_overlapping_balls_refute_nothing():
    found = witnesses(sqrt(n) * sqrt(n) >= n, {n: (2, 3)})
    assert not any(witness for change, witness in found.items() if " > " in change)


def test_a_survivor_names_the_points_that_were_tried():
    tried = mutants.try_mutants(Statement.of(n <= 1000, {n: (1, 1000)}), Grid())
    (strict,) = (mutant for mutant in tried if mutant.change.endswith("n < 1000"))
    assert strict.witness is None
    assert strict.scope == f"the first {mutants.POINTS} points of 1 <= n <= 1000"
