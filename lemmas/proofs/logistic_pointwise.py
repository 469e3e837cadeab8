"""The sigmoid and softplus at a point: their derivatives, from inequalities for exp alone."""

from netagg.audit import proves
from netagg.logic import (
    MIN,
    REAL,
    Lambda,
    Lemma,
    Operand,
    Term,
    Theorem,
    algebra,
    between,
    exp,
    implies,
    log,
    prove,
    variables,
)

from ..assumptions import exp_above_tangent, exp_of_sum
from ..convex import logistic as section
from ..convex.calculus import hoeffding, logarithm
from ..convex.function_means import is_derivative, tame, tangent_gap
from ..convex.named_functions import SIGMA, SIGMA_SLOPE, SOFTPLUS, sigma, sigma_slope, softplus
from ..convex.named_losses import logistic, sigmoid
from ..convex.regularity import convex
from ..vocabulary import s, t, x, y
from .convex_means import fix
from .elementary import exp_monotone, exp_positive, exp_reciprocal, exp_zero, times_monotone
from .gaussian_losses import above_tangents, convex_from_tangents, loss_value
from .gaussian_peaked import peaked, peaked_is_tame
from .gaussian_tactics import establish, everywhere, show_tame

low, high = variables("low high", REAL)

# The pairs of points at which `tame` compares a function.
NEIGHBOURS: list[tuple[Operand, Operand]] = [(0, x), (x, y), (y, x), (x, 0)]


@Lemma
def exp_splits() -> Theorem:
    return prove(implies(x + y == s, exp(s) == exp(x) * exp(y)), exp_of_sum)


@Lemma
def exp_of_equal() -> Theorem:
    return prove(implies(x == y, exp(x) == exp(y)))


@Lemma
def exp_reflects_order() -> Theorem:
    return prove(implies(exp(x) <= exp(y), x <= y), exp_monotone(x=y, y=x))


# The sigmoid


@Lemma
def odds() -> Theorem:
    return algebra(
        (sigma[x] > 0) & (sigma[x] < 1) & (sigma[x] == (1 - sigma[x]) * exp(x)),
        exp_reciprocal,
        exp_positive(x=-x),
        unfolding=[SIGMA, sigmoid],
    )


@Lemma
def bounds() -> Theorem:
    return prove((sigma[x] > 0) & (sigma[x] < 1), odds)


@Lemma
def slope_value() -> Theorem:
    return algebra(
        (sigma_slope[x] == sigma[x] * (1 - sigma[x]))
        & (sigma_slope[x] > 0)
        & (sigma_slope[x] <= 1),
        odds,
        unfolding=[SIGMA_SLOPE, SIGMA],
    )


@Lemma
def sigma_reflects() -> Theorem:
    return algebra(sigma[-x] == 1 - sigma[x], odds, odds(x=-x), exp_reciprocal)


@Lemma
def sigma_rises() -> Theorem:
    """The odds at y are those at x times exp(y - x), which is at least 1 + y - x."""
    weight = sigma[x] * (1 - sigma[y])
    ratio_of_odds = algebra(
        sigma[y] - sigma[x] == weight * (exp(y - x) - 1),
        odds,
        odds(x=y),
        exp_splits(y=y - x, s=y),
    )
    positive = algebra(between(0, weight, 1), bounds, bounds(x=y))
    return prove(
        (sigma[y] - sigma[x] >= weight * (y - x))
        & implies(x <= y, sigma[x] <= sigma[y])
        & implies(y <= x, sigma[x] - sigma[y] <= x - y),
        ratio_of_odds,
        positive,
        exp_above_tangent(x=y - x),
        times_monotone(x=y - x, y=exp(y - x) - 1, z=weight),
        algebra(implies(between(0, s, 1), s * t >= MIN(t, 0)))(s=weight, t=y - x),
    )


@proves(section.second_derivative)
def second_derivative(goal: Term) -> Theorem:
    # The rise lies between low (1 - high) t and high (1 - low) t, for the values low and high.
    rise = high - low
    remainder = algebra(
        implies(
            between(0, low, 1),
            between(low * (1 - high) * t, rise, high * (1 - low) * t),
            between(0, rise, t) | between(t, rise, 0),
            abs(rise - low * (1 - low) * t) <= t**2,
        )
    )
    return algebra(
        goal,
        remainder(low=sigma[x], high=sigma[y], t=y - x),
        sigma_rises,
        sigma_rises(x=y, y=x),
        bounds,
        slope_value,
    )


@Lemma
def sigma_has_derivative() -> Theorem:
    goal = is_derivative(sigma, sigma_slope)
    return prove(goal, establish(goal, section.second_derivative.theorem, x, y))


@Lemma
def slope_falls() -> Theorem:
    # s(x) lies between s(y) and 1 - s(y), where q (1 - q) is larger than at the ends.
    inside = prove(
        implies(
            abs(x) <= abs(y),
            between(sigma[y], sigma[x], 1 - sigma[y]) | between(1 - sigma[y], sigma[x], sigma[y]),
        ),
        [[sigma_rises(y=end), sigma_rises(x=end, y=x)] for end in (y, -y)],
        sigma_reflects(x=y),
    )
    return algebra(
        implies(abs(x) <= abs(y), sigma_slope[x] >= sigma_slope[y]),
        inside,
        slope_value,
        slope_value(x=y),
    )


@Lemma
def slope_is_peaked() -> Theorem:
    (first, second), generalised = fix(peaked(sigma_slope), 2)
    return prove(
        peaked(sigma_slope),
        generalised,
        slope_falls(x=first, y=second),
        [slope_value(x=each) for each in (first, second)],
    )


@Lemma
def slope_is_tame() -> Theorem:
    return prove(tame(sigma_slope), peaked_is_tame(h=sigma_slope), slope_is_peaked)


@Lemma
def sigma_is_tame() -> Theorem:
    monotone = prove(implies(x <= y, sigma[x] <= sigma[y]), sigma_rises)
    return show_tame(tame(sigma), bounds, [monotone(x=a, y=b) for a, b in NEIGHBOURS])


# Softplus


@Lemma
def softplus_exponentials() -> Theorem:
    """exp(-softplus(x)) is 1 - s(x), and exp(x - softplus(x)) is s(x)."""
    value = softplus[x]
    undone = prove(
        exp(value) == 1 + exp(x), logarithm(x=1 + exp(x)), exp_positive, unfolding=[SOFTPLUS]
    )
    return algebra(
        (exp(-value) == 1 - sigma[x]) & (exp(x - value) == sigma[x]),
        undone,
        odds,
        exp_reciprocal(x=value),
        exp_splits(y=-value, s=x - value),
    )


@Lemma
def softplus_near_tangent() -> Theorem:
    chance, step, rise = sigma[x], y - x, softplus[y] - softplus[x]

    # exp(rise) is the mean of exp(V), for a V that is `step` with that chance and otherwise 0.
    shares = prove(
        (1 - sigma[y] == (1 - chance) * exp(-rise)) & (sigma[y] == chance * exp(step - rise)),
        softplus_exponentials,
        softplus_exponentials(x=y),
        exp_splits(x=-softplus[x], y=-rise, s=-softplus[y]),
        exp_splits(x=x - softplus[x], y=step - rise, s=y - softplus[y]),
    )
    moment = algebra(
        exp(rise) == chance * exp(step) + (1 - chance) * exp(0),
        shares,
        exp_zero,
        exp_reciprocal(x=rise),
        exp_splits(x=step - rise, y=rise, s=step),
    )

    # Jensen's inequality bounds it from below, and Hoeffding's lemma from above.
    below = algebra(
        rise >= chance * step,
        shares,
        bounds,
        exp_above_tangent(x=-rise),
        exp_above_tangent(x=step - rise),
    )
    exponent = chance * step + (1 - chance) * 0 + (step - 0) ** 2 / 8
    return prove(
        between(0, tangent_gap(softplus, sigma), step**2 / 8),
        below,
        moment,
        bounds,
        hoeffding(t=chance, x=step, y=0),
        exp_reflects_order(x=rise, y=exponent),
    )


@Lemma
def softplus_bounds() -> Theorem:
    """Since exp(u) >= 1 + u, softplus(x) is at least s(x), and at least x + 1 - s(x)."""
    return prove(
        (softplus[x] >= sigma[x]) & (softplus[x] - x >= 1 - sigma[x]),
        softplus_exponentials,
        exp_above_tangent(x=-softplus[x]),
        exp_above_tangent(x=x - softplus[x]),
    )


@Lemma
def softplus_is_tame() -> Theorem:
    at_zero = prove(
        softplus[0] <= 1,
        logarithm(x=1 + exp(0)),
        exp_zero,
        exp_above_tangent(x=softplus[0]),
        unfolding=[SOFTPLUS],
    )
    growth = algebra(softplus[x] <= 2 + x**2, at_zero, bounds(x=0), softplus_near_tangent(x=0, y=x))
    monotone = algebra(implies(x <= y, softplus[x] <= softplus[y]), softplus_near_tangent, bounds)
    return show_tame(
        tame(softplus), growth, softplus_bounds, bounds, [monotone(x=a, y=b) for a, b in NEIGHBOURS]
    )


# The loss


@proves(section.binary_label)
def binary_label(goal: Term) -> Theorem:
    return algebra(goal, loss_value(logistic))


@proves(section.as_softplus)
def as_softplus(goal: Term) -> Theorem:
    log_of = prove(
        implies(exp(x) == y, log(y) == x),
        logarithm(x=y),
        exp_positive,
        exp_reflects_order(y=log(y)),
        exp_reflects_order(x=log(y), y=x),
    )
    return algebra(
        goal,
        loss_value(logistic),
        softplus_exponentials,
        log_of(x=x - softplus[x], y=sigmoid(x)),
        log_of(x=-softplus[x], y=1 - sigmoid(x)),
        unfolding=[SIGMA],
    )


@proves(section.first_derivative)
def first_derivative(goal: Term) -> Theorem:
    return algebra(goal, section.as_softplus, section.as_softplus(x=s), softplus_near_tangent(y=s))


@Lemma
def logistic_is_convex() -> Theorem:
    slope = Lambda(x, Lambda(y, sigma[x] - sigma[y]))
    return prove(
        convex(logistic),
        convex_from_tangents(loss=logistic, f=slope),
        everywhere(above_tangents(logistic, slope), section.first_derivative.theorem, x, y, s),
    )
