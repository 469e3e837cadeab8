"""The recurrence's coefficients against the general simulator."""

import pytest
from flint import arb, ctx
from netagg.lemmas.far_passes import far_coefficient, far_error, far_tail

from netagg.logic.arithmetic import Undefined
from netagg.model.ball_run import BallCyclicRun
from netagg.model.least_squares import CyclicRun
from netagg.model.recurrence import BallProfiles, ErrorTable, certified_errors


@pytest.mark.parametrize("k", [2, 3, 7, 11])
def test_early_passes_are_exactly_the_simulators(k):
    run = CyclicRun(k)
    for p in range(1, k):
        expected = run.coefficients(p * k)
        for j in range(1, k + 1):
            assert far_coefficient(k, p, j) == expected[j - 1]
            assert far_tail(k, p, j) == sum(expected[j - 1 :])


@pytest.mark.parametrize("p", [13, 25, 39])
def test_later_passes_agree_to_twenty_digits(p):
    k = 40
    expected = BallCyclicRun(k, bits=512).coefficients(p * k)
    with ctx.workprec(256):
        for j in range(1, k + 1):
            assert abs(far_coefficient(k, p, j) - expected[j - 1]) < 1e-20
            assert abs(far_tail(k, p, j) - sum(expected[j - 1 :])) < 1e-20


def test_the_order_of_questions_does_not_matter():
    expected, profiles, table = certified_errors(300), BallProfiles(128), ErrorTable()
    for p in (200, 130, 300, 1, 256, 131, 200, 129):
        assert abs(profiles.error(p) - expected[p - 1]) < 1e-15
        assert table.error(p).mid() == expected[p - 1].mid()


def test_more_bits_narrow_the_ball():
    narrow = far_error(51, 50, bits=512)
    assert narrow.rad() < arb("1e-130") and far_error(51, 50).contains(narrow)


@pytest.mark.parametrize("at", [(5, 5, 1), (5, 0, 1), (5, 2, 0), (5, 2, 6), (10**6, 10_001, 1)])
def test_outside_the_domain(at):
    for value in (far_coefficient, far_tail):
        with pytest.raises(Undefined):
            value(*at)
