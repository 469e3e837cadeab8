import numpy as np
import pytest
from flint import arb, ctx, fmpq

from netagg.errors import InputError, Undecided
from netagg.model.integrals import Growth, gaussian_mean, root, square, stretched_mean
from netagg.model.sigmoid import _adaptive_means, sigmoid_means

ABS = [lambda x: -x, lambda x: x]


def agree(found, true, bits):
    return found.overlaps(true) and found.rel_accuracy_bits() >= bits


@pytest.mark.parametrize("precision", [53, 200])
def test_known_means_at_the_working_precision(precision):
    with ctx.workprec(precision):
        for found, true in [
            (gaussian_mean(lambda x: x**4, Growth(24, rate=1)), arb(3)),
            (gaussian_mean(ABS, Growth(1, rate=1), [0]), (2 / arb.pi()).sqrt()),
            (gaussian_mean(lambda x: np.exp(3 * x), Growth(1, rate=3)), arb(fmpq(9, 2)).exp()),
            (gaussian_mean(lambda x: (x**2 / 4).exp(), Growth(1, 0, fmpq(1, 4))), arb(2).sqrt()),
        ]:
            assert agree(found, true, precision - 16)


def test_mass_far_from_the_origin_is_found():
    found = gaussian_mean(lambda x: (100 * x).exp(), Growth(1, rate=100))
    assert agree(found, arb(5000).exp(), 25)


@pytest.mark.parametrize("half_power", [np.sqrt, lambda x: x ** fmpq(1, 2)])
def test_a_branch_cut_near_the_path_is_honoured(half_power):
    def cancel_density(x):
        return half_power(x) * (x * x / 2).exp() * (2 * arb.pi()).sqrt()

    with ctx.workprec(160):
        pieces = [lambda x: 0, cancel_density, lambda x: 0]
        assert agree(gaussian_mean(pieces, Growth(10**19), [1, 9]), arb(52) / 3, 60)


def test_the_tails_are_inside_the_ball():
    with ctx.workprec(30):
        cutoff, tails = Growth(1).tails()
    assert (cutoff / arb(2).sqrt()).erfc() < tails < 1e-9


@pytest.mark.parametrize("low, high", [(0, 0.25), (0.5, 0.6), (1, 1.001)])
def test_a_ball_parameter_moves_the_kinks(low, high):
    step = [lambda t: 0, lambda t: 1]
    found = stretched_mean(step, Growth(1), [1], arb(low).union(arb(high)))
    for r in (low or 1e-3, high):
        assert found.contains((1 / (r * arb(2).sqrt())).erfc() / 2)
    assert found.rad() < 2 * (high - low)


@pytest.mark.parametrize(
    "integrand, message",
    [
        (lambda x: x * 0.1, "not exact"),
        (lambda x: 1 if x == 0 else 0, "cannot branch"),
        (lambda x: x**2, "growth bound"),
        (lambda x: (0 * x - fmpq(1, 4)).sqrt(), "not real"),
    ],
)
def test_an_integrand_that_cannot_be_vouched_for_is_refused(integrand, message):
    with pytest.raises(InputError, match=message):
        gaussian_mean(integrand, Growth(1))


def test_what_cannot_be_enclosed_is_undecided():
    with pytest.raises(Undecided):
        gaussian_mean(lambda x: (x * x).exp(), Growth(1, quadratic=1))
    with pytest.raises(Undecided):
        gaussian_mean(lambda x: 1 / x, Growth(1))


def test_balls_around_zero_have_squares_and_roots():
    for found in (square(arb(0, 1)), root(arb(0, 1))):
        assert found.is_finite() and found.contains(0) and found.contains(1)


@pytest.mark.parametrize("r", [0, fmpq(1, 3), 1, 2, 7, 60])
def test_the_trapezoid_rule_agrees_with_adaptive_integration(r):
    with ctx.workprec(128):
        slow = _adaptive_means(arb(r))
    for precision in (32, 128):
        with ctx.workprec(precision):
            for fast, true in zip(sigmoid_means(arb(r)), slow, strict=True):
                assert fast.overlaps(true) and (fast - true).rad() < 2.0 ** (20 - precision)


@pytest.mark.parametrize("low", [0, 0.3, 0.6, 1, 3])
def test_sigmoid_means_hold_on_a_whole_interval(low):
    wide = sigmoid_means(arb(low).union(arb(low + 0.125)))
    for r in (low, low + 0.125):
        assert all(map(arb.contains, wide, sigmoid_means(arb(r))))
