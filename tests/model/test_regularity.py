from types import SimpleNamespace

import mpmath
import numpy as np
import pytest
from flint import arb, ctx, fmpq

from netagg.errors import InputError
from netagg.model import gaussian
from netagg.model.integrals import Growth
from netagg.model.losses import Huber, Kink, Logistic, Piece, Profile, ResidualLoss, TiltedLoss
from netagg.model.network import cyclic_family
from netagg.model.population import error_at_label
from netagg.model.regularity import Failure, regularity, strong_convexity

HALF = fmpq(1, 2)
QUARTIC = ResidualLoss(
    Profile([Piece(lambda t: t**4, lambda t: 4 * t**3, lambda t: 12 * t**2)], Growth(24, rate=1))
)


def in_floats(value, slope, kinks=()):
    return SimpleNamespace(name="test", value=value, slope=slope, kinks=kinks)


def uncertified(loss):
    return in_floats(loss.value, loss.slope, loss.kinks)


def parabola(width):
    piece = Piece(lambda t: t * t / (2 * width), lambda t: t / width, lambda t: t**0 / width)
    return TiltedLoss(Profile([piece], Growth(1, rate=1)))


def test_the_constants_to_twenty_digits_against_another_library():
    def mean(f, edges=(-20, -5, 0, 5, 20)):
        return arb(str(mpmath.quad(lambda x: f(x) * mpmath.npdf(x), edges)))

    with ctx.workprec(96), mpmath.workdps(26):
        logistic, huber = strong_convexity(Logistic()), strong_convexity(Huber(1))
        third = mpmath.mpf(1) / 3
        entropy = mean(lambda x: mpmath.log(1 + mpmath.exp(x)) - x / (1 + mpmath.exp(-x)))
        assert abs(logistic.mu - mean(lambda x: (x / mpmath.cosh(x) / 2) ** 2)) < 1e-23
        assert abs(huber.mu - mean(lambda x: x * x, [-third, third])) < 1e-23
        assert abs(error_at_label(Logistic()) - entropy) < 1e-23
    assert (logistic.distance, huber.distance) == (2, 3)


def test_a_least_curvature_inside_the_ball_is_enclosed():
    # rho'' = (t^2 - 1)^2 gives E G^2 rho''(rG) = 15 r^4 - 6 r^2 + 1, least at r^2 = 1/5.
    piece = Piece(
        lambda t: t**6 / 30 - t**4 / 6 + t**2 / 2,
        lambda t: t**5 / 5 - 2 * t**3 / 3 + t,
        lambda t: (t * t - 1) ** 2,
    )
    found = strong_convexity(TiltedLoss(Profile([piece], Growth(30, rate=1))), radius=1)
    assert found.mu.contains(arb(2) / 5) and found.mu.rad() < 1e-7
    assert found.distance.contains(arb(5).rsqrt())


@pytest.mark.parametrize("loss", [Logistic(), Huber(1)])
@pytest.mark.parametrize("radius", [2, fmpq(3, 2)])
def test_floats_agree_with_balls_on_regular_losses(loss, radius):
    balls, floats = regularity(loss, radius), regularity(uncertified(loss), radius)
    assert balls.regular and balls.certified and floats.regular and not floats.certified
    assert floats.mu == pytest.approx(float(balls.mu), rel=1e-5)
    for gamma_0, gamma in balls.best_gamma.items():
        assert floats.best_gamma[gamma_0] == pytest.approx(float(gamma), abs=1e-8)


def test_the_first_condition_does_not_imply_the_second():
    def shortfall(prediction, label):
        return (label >= 2) * np.maximum(label - prediction, 0)

    loss = in_floats(
        lambda p, y: (p - y) ** 2 + 1000 * shortfall(p, y) ** 2,
        lambda p, y: 2 * (p - y) - 2000 * shortfall(p, y),
        [Kink(0, 1, 2), Kink(1, -1, 0)],
    )
    found = regularity(loss)
    assert found.failures == (Failure.GAMMA_OUT_OF_RANGE,)
    assert found.best_gamma[HALF] == pytest.approx(3.10897, abs=1e-5)


@pytest.mark.parametrize("loss", [QUARTIC, uncertified(QUARTIC)])
def test_the_second_condition_does_not_imply_the_first(loss):
    assert regularity(loss).failures == (Failure.NOT_STRONGLY_CONVEX,)
    excess = gaussian.run(cyclic_family(4), loss)[-1].excess
    assert float(excess) == pytest.approx(3 * (13 / 51) ** 2, rel=1e-9)


def test_a_tilted_loss_must_be_normalised():
    for loss in (parabola(3), uncertified(parabola(3))):
        assert regularity(loss).failures == (Failure.NOT_LEAST_AT_LABEL, Failure.GAMMA_OUT_OF_RANGE)
    assert regularity(parabola(3), radius=4).failures == (Failure.NOT_LEAST_AT_LABEL,)
    normalised = regularity(parabola(1))
    assert normalised.regular and not normalised.certified


def test_a_kink_of_the_population_loss_is_found():
    loss = in_floats(
        lambda p, y: (p - y) ** 2 + abs(p - y),
        lambda p, y: 2 * (p - y) + np.sign(p - y),
        [Kink(1, -1, 0)],
    )
    assert regularity(loss).failures == (Failure.NOT_DIFFERENTIABLE,)


EXPLOSIVE = Piece(
    lambda t: np.exp(t * t),
    lambda t: 2 * t * np.exp(t * t),
    lambda t: (2 + 4 * t * t) * np.exp(t * t),
)
HYPERBOLA = Piece(
    lambda t: np.sqrt(1 + t * t) / 2,
    lambda t: t / np.sqrt(1 + t * t) / 2,
    lambda t: 1 / np.sqrt(1 + t * t) ** 3 / 2,
)


@pytest.mark.parametrize("examine", [regularity, lambda l: gaussian.run(cyclic_family(2), l)])
@pytest.mark.parametrize(
    "loss, message",
    [
        (ResidualLoss(Profile([EXPLOSIVE], Growth(4, quadratic=2))), "infinite mean"),
        (in_floats(lambda p, y: -np.cos(p - y), lambda p, y: np.sin(p - y)), "not convex"),
        (in_floats(lambda p, y: (p - y) ** 2, lambda p, y: p - y), "not its derivative"),
        (in_floats(lambda p, y: -p * y, lambda p, y: -y), "no minimiser"),
        (
            in_floats(
                lambda p, y: np.hypot(1, p) - 2 * p * y, lambda p, y: p / np.hypot(1, p) - 2 * y
            ),
            "no minimiser",
        ),
        (
            in_floats(
                lambda p, y: np.logaddexp(0, -p * np.sign(y)),
                lambda p, y: (np.tanh(p / 2) - np.sign(y)) / 2,
                [Kink(0, 1, 0)],
            ),
            "no minimiser",
        ),
        (TiltedLoss(Profile([HYPERBOLA], Growth(1, rate=1))), "no minimiser"),
    ],
)
def test_a_loss_outside_the_model_is_told_why(examine, loss, message):
    with pytest.raises(InputError, match=message):
        examine(loss)
