"""The mean value inequality, and from it Taylor's lower bound for softplus."""

from netagg.logic import (
    FLOOR,
    MAX,
    Facts,
    Induction,
    Lambda,
    Lemma,
    Term,
    Theorem,
    algebra,
    for_all,
    implies,
    prove,
)

from ..convex.function_means import r, tangent_gap
from ..convex.logistic import second_derivative
from ..convex.named_functions import sigma, sigma_slope, softplus
from ..convex.vocabulary import g
from ..vocabulary import n, s, t, x, y
from .convex_means import instance, use_all
from .elementary import times_nonnegative, times_zero
from .gaussian_convexity import bent
from .gaussian_tactics import everywhere
from .logistic_pointwise import slope_falls, slope_value, softplus_near_tangent


def barely_falls(function: Term, start: Term, end: Term) -> Term:
    """On the interval, the function falls by at most the square of any step."""
    step = implies(start <= r, r <= s, s <= end, function[s] >= function[r] - (s - r) ** 2)
    return for_all(r, for_all(s, step))


@Lemma
def mean_value_inequality() -> Theorem:
    """Such a function does not fall at all, since the steps can be as short as we like."""
    given, reached, width = barely_falls(g, x, y), x + n * t, y - x
    start = prove(implies(n == 0, g[reached] == g[x]), times_zero(x=n, y=t))
    after_steps = algebra(
        implies(given, n >= 0, t >= 0, reached <= y, g[reached] >= g[x] - n * t * t),
        start,
        use_all(given, x + (n - 1) * t, reached),
        induction=Induction([n], [{n: n - 1}]),
    )

    # A fall of s is ruled out by more than width^2 / s equal steps.
    step, fall = width / n, g[x] - g[y]
    short = algebra(
        implies(
            x <= y,
            s > 0,
            n >= 1,
            n > width**2 / s,
            (step >= 0) & (x + n * step == y) & (n * step * step < s),
        )
    )
    enough = MAX(1, FLOOR(width**2 / fall) + 1)
    return prove(
        implies(given, x <= y, g[x] <= g[y]), after_steps(t=step)(n=enough), short(s=fall, n=enough)
    )


def never_falls(given: Term, function: Term, start: Term, end: Term, *facts: Facts) -> Facts:
    """Facts that function[start] <= function[end], from the reasons why r to s barely falls."""
    steps = barely_falls(function, start, end)
    one_step = algebra(implies(given, instance(steps, r, s)), facts)
    return [mean_value_inequality(g=function, x=start, y=end), everywhere(steps, one_step, r, s)]


INSIDE = (abs(x) <= abs(t)) & (abs(y) <= abs(t))
least = sigma_slope[t]  # the least slope of the sigmoid within |t| of 0


@Lemma
def sigma_is_steep() -> Theorem:
    return algebra(
        implies(INSIDE, x <= y, sigma[y] - sigma[x] >= least * (y - x)),
        never_falls(
            INSIDE,
            Lambda(r, sigma[r] - least * r),
            x,
            y,
            second_derivative(x=r, y=s),
            slope_falls(x=r, y=t),
        ),
    )


@Lemma
def softplus_is_bent() -> Theorem:
    # What softplus has over the parabola never falls on the way from x to y, in either direction.
    surplus = tangent_gap(softplus, sigma, x, r) - least * (r - x) ** 2 / 2
    above = prove(tangent_gap(softplus, sigma) >= 0, softplus_near_tangent)
    small = algebra(least * (s - r) ** 2 <= 2 * (s - r) ** 2, prove(least <= 1, slope_value(x=t)))

    def steep(start: Term, end: Term) -> Theorem:
        lead = sigma[end] - sigma[start] - least * (end - start)
        return prove(
            implies(
                abs(start) <= abs(t), abs(end) <= abs(t), start <= end, r <= s, (s - r) * lead >= 0
            ),
            sigma_is_steep(x=start, y=end),
            times_nonnegative(x=s - r, y=lead),
        )

    rightwards = never_falls(INSIDE, Lambda(r, surplus), x, y, above(x=r, y=s), steep(x, r), small)
    leftwards = never_falls(INSIDE, Lambda(r, -surplus), y, x, above(x=s, y=r), steep(s, x), small)
    goal = bent(softplus, sigma, sigma_slope)
    at_points = algebra(instance(goal, x, y, t), rightwards, leftwards)
    return prove(goal, everywhere(goal, at_points, x, y, t))
