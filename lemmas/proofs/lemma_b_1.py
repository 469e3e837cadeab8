"""Lemma B.1, as printed: under the sigmoid's slope lies a Gaussian bell of known means."""

from netagg.audit import proves
from netagg.logic import (
    REAL,
    Facts,
    Lemma,
    Term,
    Theorem,
    Var,
    algebra,
    between,
    exp,
    implies,
    prove,
    sqrt,
)

from ..assumptions import square_root
from ..convex import lemma_b_1 as lemma
from ..convex.calculus import change_of_variables, hoeffding, shrink
from ..convex.function_means import across, along, r
from ..convex.named_functions import ONE, SQUARE, b, damped, one, sigma, sigma_slope, square
from ..vocabulary import HALF, e, s, x, y
from .elementary import (
    exp_positive,
    exp_reciprocal,
    sqrt_at_least,
    sqrt_monotone,
    sqrt_positive,
    times_one,
)
from .gaussian_means import (
    G,
    average_of_one,
    average_of_square,
    one_is_tame,
    scaled,
    scaled_axis,
    scaling,
    square_is_tame,
)
from .gaussian_tactics import take_means
from .logistic_pointwise import exp_of_equal, exp_splits, odds, slope_is_tame, slope_value
from .sums import square_nonnegative


@proves(lemma.cosh_bound)
def cosh_bound(goal: Term) -> Theorem:
    exponent = algebra(HALF * x + (1 - HALF) * -x + (x - -x) ** 2 / 8 == x**2 / 2)
    return prove(goal, hoeffding(t=HALF, y=-x), exponent)


@proves(lemma.slope_as_cosh)
def slope_as_cosh(goal: Term) -> Theorem:
    half = x / 2
    total = exp(half) + exp(-half)
    squared = algebra(
        total**2 * exp(x) == (1 + exp(x)) ** 2,
        exp_splits(x=half, y=half, s=x),
        exp_reciprocal(x=half),
    )
    chance = Var("chance", REAL)
    cancelled = algebra(
        implies(
            y > 0, chance == (1 - chance) * y, s * y == (1 + y) ** 2, chance * (1 - chance) == 1 / s
        )
    )
    return prove(
        goal,
        cancelled(chance=sigma[x], y=exp(x), s=total**2),
        squared,
        odds,
        exp_positive,
        slope_value,
    )


@Lemma
def slope_above_bell_at() -> Theorem:
    half, bell = x / 2, exp(-(x**2 / 4))
    total, bound = exp(half) + exp(-half), exp(half**2 / 2)
    inverse = algebra(
        bell * (bound * bound) == 1,
        exp_splits(x=half**2 / 2, y=half**2 / 2, s=x**2 / 4),
        exp_reciprocal(x=x**2 / 4),
    )
    reciprocals = algebra(implies(s > 0, s / 2 <= y, r * (y * y) == 1, 1 / s**2 >= r / 4))
    return prove(
        sigma_slope[x] >= bell / 4,
        reciprocals(s=total, y=bound, r=bell),
        inverse,
        lemma.slope_as_cosh,
        lemma.cosh_bound(x=half),
        [exp_positive(x=each) for each in (half, -half)],
    )


@proves(lemma.slope_above_bell)
def slope_above_bell(goal: Term) -> Theorem:
    return prove(goal, slope_above_bell_at(x=r * x), algebra((r * x) ** 2 == r**2 * x**2))


@proves(lemma.bell_means)
def bell_means(goal: Term) -> Theorem:
    rescaled = prove(
        (across(one, shrink) == 1) & (across(square, shrink) == shrink * shrink),
        average_of_one(k=1, u=shrink * e(1)),
        average_of_square(k=1, u=shrink * e(1)),
        scaled_axis(r=shrink),
        unfolding=[across],
    )
    cubed = algebra(implies(y > 0, 1 / y * (1 / y * (1 / y)) == 1 / y**3))
    return prove(
        goal,
        [change_of_variables(h=each) for each in (one, square)],
        one_is_tame,
        square_is_tame,
        rescaled,
        cubed(y=lemma.root),
        sqrt_positive(x=1 + 2 * b),
        times_one(x=across(one, shrink), y=shrink),
    )


@Lemma
def damped_values() -> Theorem:
    """The two damped functions at G, however their exponent is written."""
    bell, at = exp(y), scaled(1)
    return algebra(
        implies(
            y == -(b * G**2), (damped(one, b)[at] == bell) & (damped(square, b)[at] == G**2 * bell)
        ),
        exp_of_equal(x=-(b * at**2)),
        scaling(1),
        unfolding=[damped, ONE, SQUARE],
    )


def damped_means_exist(rate: Term) -> Facts:
    return [
        one_is_tame,
        square_is_tame,
        [change_of_variables(h=each, b=rate) for each in (one, square)],
    ]


@proves(lemma.means_above_bell)
def means_above_bell(goal: Term) -> Theorem:
    rate, exponent = r**2 / 4, -(r**2 * G**2 / 4)
    at_z = prove(
        implies(r >= 0, sigma_slope[scaled(r)] >= exp(exponent) / 4),
        lemma.slope_above_bell(x=G),
        scaling(r),
    )
    averaged = [
        take_means(
            implies(r >= 0, rate >= 0, word(sigma_slope, r) >= across(damped(weight, rate), 1) / 4),
            at_z,
            damped_values(b=rate, y=exponent),
            integrable=[slope_is_tame, damped_means_exist(rate)],
        )
        for word, weight in ((across, one), (along, square))
    ]
    return prove(goal, averaged, lemma.bell_means(b=rate), square_nonnegative(x=r))


@proves(lemma.worst_scale)
def worst_scale(goal: Term) -> Theorem:
    variance = 1 + r**2 / 2
    falling = algebra(
        implies(between(1, x, y), y * y == 3, (1 / x >= 1 / x**3) & (1 / x**3 / 4 >= 1 / (12 * y)))
    )
    return prove(
        goal,
        falling(x=lemma.spread, y=sqrt(3)),
        algebra(implies(between(0, r, 2), between(1, variance, 3))),
        sqrt_at_least(x=variance, y=1),
        sqrt_monotone(x=variance, y=3),
        square_root(x=3),
    )


@proves(lemma.lower_bound)
def lower_bound(goal: Term) -> Theorem:
    above_mu = algebra(lemma.LEAST_MEAN > lemma.LOGISTIC_MU, square_root(x=3))
    return prove(goal, lemma.means_above_bell, lemma.worst_scale, above_mu)
