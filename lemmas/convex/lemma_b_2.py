"""Lemma B.2: along the ray, the logistic loss falls at 0 and has stopped falling by 1."""

from netagg.audit import REALS, Cover, Examples, Grid, Interval, Ranges, Result
from netagg.logic import Operand, Term, between, rational, sqrt

from ..vocabulary import HALF, dot, e, norm2, t, x, y
from .function_means import across, average
from .logistic import logistic_ray_slope
from .named_functions import sigma_slope
from .named_losses import logistic
from .vocabulary import gamma, gamma_0, ray, ray_loss

lemma = Result("lemma-B.2", "Slopes of the logistic loss along a ray", "B.2", proof_where="B.2")

RAYS: Ranges = {gamma_0: (HALF, 1)}
FEW_RAYS = Grid(
    only={
        gamma_0: Examples(HALF, rational(9, 10), 1),
        gamma: Examples(0, 1),
        t: Examples(rational(1, 100), -1),
    }
)


def F(at: Operand) -> Term:
    return ray_loss(logistic, gamma_0, at)


def slope(at: Operand) -> Term:
    return logistic_ray_slope(gamma_0, at)


slope_signs = lemma.states(
    "logistic-ray-slope-signs",
    (slope(0) < 0) & (slope(1) >= 0),
    says="For every gamma_0 in [1/2, 1], F'(0) < 0 and F'(1) >= 0.",
    over=RAYS,
    grid=FEW_RAYS,
    also=[Cover(Interval(HALF, rational(99, 100)))],  # no ball settles the equality at 1
)
is_slope = lemma.states(
    "logistic-ray-derivative",
    between(0, F(gamma + t) - F(gamma) - slope(gamma) * t, t**2 / 8),
    says="Here F'(gamma), the mean of (s(gamma X) - s(Z)) X, is the derivative of F: the tangent "
    "with that slope misses by at most t^2 / 8 after a step t.",
    over={**RAYS, gamma: REALS, t: REALS},
    grid=FEW_RAYS,
)

moments = lemma.step(
    "ray-variance-and-covariance",
    (norm2(2, ray(gamma_0)) == gamma_0) & (dot(2, e(2), ray(gamma_0)) == gamma_0),
    says="X = W + gamma_0 Z has variance gamma_0, and covariance gamma_0 with Z.",
    over=RAYS,
    grid=FEW_RAYS,
)
by_stein = lemma.step(
    "ray-slope-by-stein",
    slope(gamma)
    == gamma_0 * (gamma * average(sigma_slope, 2, gamma * ray(gamma_0)) - across(sigma_slope, 1)),
    says="Stein's identity, once for each of the two terms of F'.",
    over={**RAYS, gamma: REALS},
    grid=FEW_RAYS,
)
end_slopes = lemma.step(
    "ray-slope-at-ends",
    (slope(0) == -gamma_0 * across(sigma_slope, 1))
    & (slope(1) == gamma_0 * (across(sigma_slope, sqrt(gamma_0)) - across(sigma_slope, 1))),
    says="Its values at 0 and at 1, where X has the law of sqrt(gamma_0) G.",
    over=RAYS,
    grid=FEW_RAYS,
)
slope_is_peaked = lemma.step(
    "sigmoid-slope-is-peaked",
    sigma_slope[x] >= sigma_slope[y],
    says="The sigmoid's slope is even, and falls away from 0.",
    over={x: REALS, y: REALS},
    given=abs(x) <= abs(y),
)

flat_at_label = lemma.claim(
    "ray-slope-vanishes-at-label",
    logistic_ray_slope(1, 1) == 0,
    says="For gamma_0 = 1 the ray passes through the label, and F'(1) is exactly 0.",
)
