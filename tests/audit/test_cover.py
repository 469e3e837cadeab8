"""A cover passes only what holds on the whole interval."""

import pytest

from netagg.audit import Cover, Interval, Statement
from netagg.errors import InputError
from netagg.logic import REAL, Var, exp, rational

x = Var("x", REAL)


def run(conclusion, low=0, high=1, cover=None):
    return (cover or Cover()).run(Statement.of(conclusion, {x: (low, high)}), deep=False)


def test_a_strict_inequality_is_covered():
    assert run(exp(x) > x + rational(99, 100)).finding == "holds"


def test_a_narrow_failure_is_found():
    evidence = run((x - rational(1, 3)) ** 2 > rational(1, 10**8))
    assert evidence.finding == "refuted" and evidence.witness


@pytest.mark.parametrize(
    "conclusion", [x != rational(1, 3), x > 0, x < 1, exp(x) >= 1 + x, 1 / x > 0]
)
def test_a_single_bad_or_tight_point_is_never_passed(conclusion):
    assert run(conclusion).finding == "undecided"


def test_an_empty_range_is_not_covered():
    assert run(x > 0, low=2, high=1).finding == "undecided"


def test_a_narrowed_cover_says_so():
    evidence = run(exp(x) >= 1 + x, cover=Cover(Interval(rational(1, 2), 1)))
    assert (evidence.finding, evidence.narrowed) == ("holds", True)
    assert evidence.scope == "all of 1/2 <= x <= 1"


def test_a_cover_cannot_leave_the_range():
    with pytest.raises(InputError, match="inside"):
        run(x > 1, cover=Cover(Interval(2, 3)))
