"""Huber's function at a point, and the mean of G^2 over a window around 0."""

from netagg.logic import Lambda, Lemma, Theorem, algebra, exp, implies, prove

from ..assumptions import exp_above_tangent, square_root
from ..convex import lemma_b_1
from ..convex.function_means import across, along, average, r, tame, tangent_gap
from ..convex.named_functions import SQUARE, b, clip, damped, huber_function, square, window
from ..convex.named_losses import delta, huber, huber_profile
from ..convex.regularity import convex
from ..vocabulary import HALF, e, s, t, x, y
from .convex_means import instance, label_measures
from .elementary import (
    exp_monotone,
    exp_positive,
    exp_reciprocal,
    exp_zero,
    sqrt_at_least,
    times_one,
)
from .gaussian_convexity import bent
from .gaussian_losses import above_tangents, convex_from_tangents, loss_value, near_tangent
from .gaussian_means import G, average_of_square, scaled, scaling
from .gaussian_peaked import peaked, peaked_is_tame
from .gaussian_tactics import everywhere, show_tame, take_means
from .lemma_b_1 import damped_means_exist, damped_values
from .logistic_pointwise import exp_splits
from .sums import square_nonnegative

POSITIVE = delta > 0
loss, profile, slope, curvature = huber(delta), huber_function(delta), clip(delta), window(delta)
FORMULAS = [huber_function, huber_profile, clip, window]


@Lemma
def curvature_is_peaked() -> Theorem:
    at_points = prove(instance(peaked(curvature), x, y), unfolding=FORMULAS)
    return prove(peaked(curvature), everywhere(peaked(curvature), at_points, x, y))


@Lemma
def all_tame() -> Theorem:
    return prove(
        implies(POSITIVE, tame(profile) & tame(slope) & tame(curvature)),
        [show_tame(implies(POSITIVE, tame(each)), unfolding=FORMULAS) for each in (profile, slope)],
        peaked_is_tame(h=curvature),
        curvature_is_peaked,
    )


@Lemma
def profile_near_tangent() -> Theorem:
    # The gap is (c' - c)(y - c') + (c' - c)^2 / 2, for the clipped values c of x and c' of y.
    by_slope = algebra(
        implies(POSITIVE, profile[x] == slope[x] * (x - slope[x] / 2)), unfolding=FORMULAS
    )
    nearest = algebra(
        implies(POSITIVE, (slope[y] - slope[x]) * (y - slope[y]) >= 0), unfolding=[clip]
    )
    return algebra(
        implies(POSITIVE, instance(near_tangent(profile, slope, HALF), x, y)),
        [by_slope, by_slope(x=y), nearest, nearest(x=y, y=x)],
        square_nonnegative(x=slope[y] - slope[x]),
        square_nonnegative(x=y - slope[y] - (x - slope[x])),
    )


@Lemma
def profile_is_bent() -> Theorem:
    """Within |t| of 0 it is either the parabola, or at least convex."""
    goal = bent(profile, slope, curvature)
    parabola = algebra(
        implies(abs(x) <= delta, abs(y) <= delta, tangent_gap(profile, slope) == (y - x) ** 2 / 2),
        unfolding=FORMULAS,
    )
    at_points = algebra(
        implies(POSITIVE, instance(goal, x, y, t)),
        parabola,
        profile_near_tangent,
        unfolding=[window],
    )
    return prove(implies(POSITIVE, goal), everywhere(goal, at_points, x, y, t))


@Lemma
def loss_of_residual() -> Theorem:
    return prove(loss[x][y] == profile[x - y], loss_value(loss), unfolding=[huber_function])


@Lemma
def is_convex() -> Theorem:
    loss_slope = Lambda(x, Lambda(y, slope[x - y]))
    tangents = above_tangents(loss, loss_slope)
    at_points = prove(
        implies(POSITIVE, instance(tangents, x, y, s)),
        profile_near_tangent(x=x - y, y=s - y),
        loss_of_residual,
        loss_of_residual(x=s),
    )
    return prove(
        implies(POSITIVE, convex(loss)),
        convex_from_tangents(loss=loss, f=loss_slope),
        everywhere(tangents, at_points, x, y, s),
    )


@Lemma
def bell_outweighs_its_edge() -> Theorem:
    """For b = 32 / t^2, the mean of G^2 exp(-b G^2) exceeds exp(-b t)."""
    given, quarter = (t > 0) & (b * t**2 == 32), b * t / 4
    variance, root = 1 + 2 * b, lemma_b_1.root

    # exp(b t / 2) >= (1 + b t / 4)^2 > 1 + 2 b.
    squared = algebra(implies(given, x >= 1 + quarter, (b > 0) & (x * x > variance)))
    large = prove(
        implies(given, (b > 0) & (exp(2 * quarter) > variance)),
        squared(x=exp(quarter)),
        exp_above_tangent(x=quarter),
        exp_splits(x=quarter, y=quarter, s=2 * quarter),
    )
    reciprocals = algebra(implies(s >= 1, x > s * s, x * x * y == 1, y < 1 / s**3))
    return prove(
        implies(given, (b > 0) & (exp(-(b * t)) < across(damped(square, b), 1))),
        large,
        reciprocals(s=root, x=exp(2 * quarter), y=exp(-(b * t))),
        exp_splits(x=2 * quarter, y=2 * quarter, s=b * t),
        exp_reciprocal(x=b * t),
        square_root(x=variance),
        sqrt_at_least(x=variance, y=1),
        lemma_b_1.bell_means,
    )


@Lemma
def window_has_mass() -> Theorem:
    given = POSITIVE & (r > 0) & (b > 0) & (t * r**2 == delta**2)
    bell, edge = exp(-(b * G**2)), exp(-(b * t))

    # The window is the set G^2 <= t, so it lies above the bell less its value at that edge.
    outside = algebra(implies(given, abs(r * x) > delta, b * t <= b * x**2))
    inside = algebra(implies(b > 0, b * x**2 >= 0))
    under_window = prove(
        implies(given, curvature[scaled(r)] >= bell - edge),
        outside(x=G),
        inside(x=G),
        scaling(r),
        exp_monotone(x=-(b * G**2), y=-(b * t)),
        exp_monotone(x=-(b * G**2), y=0),
        exp_zero,
        exp_positive(x=-(b * t)),
        unfolding=[window],
    )
    averaged = take_means(
        implies(
            given,
            along(curvature, r) >= across(damped(square, b), 1) - edge * average(square, 1, e(1)),
        ),
        under_window,
        damped_values(y=-(b * G**2)),
        integrable=[all_tame, damped_means_exist(b)],
        unfolding=[SQUARE],
    )
    positive = prove(
        implies(given, t > 0, b * t**2 == 32, along(curvature, r) > 0),
        averaged,
        bell_outweighs_its_edge,
        average_of_square(k=1, u=e(1)),
        label_measures(k=1),
        times_one(x=average(square, 1, e(1)), y=edge),
    )
    width = delta**2 / r**2
    rate = 32 / t**2
    return prove(
        implies(POSITIVE, r > 0, along(curvature, r) > 0),
        positive(b=rate)(t=width),
        algebra(implies(t > 0, (rate > 0) & (rate * t**2 == 32)))(t=width),
        algebra(implies(POSITIVE, r > 0, (width > 0) & (width * r**2 == delta**2))),
    )
