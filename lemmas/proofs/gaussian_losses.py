"""From a convex function rho to the convexity and the gradient of a loss built on it.

Every inequality is proved at each point and then averaged, so no derivative passes under a mean.
"""

from netagg.logic import (
    FUNCTION,
    REAL,
    Facts,
    Lemma,
    Operand,
    Term,
    Theorem,
    Var,
    algebra,
    between,
    for_all,
    implies,
    prove,
    show_equal,
    substitute,
    unfold,
    use_at,
)
from netagg.logic.terms import parts

from ..convex.function_means import average, tame, tangent_gap, times_linear
from ..convex.named_functions import SQUARE, h, square
from ..convex.regularity import (
    best_on_ray,
    convex,
    differentiable,
    epsilon,
    finite,
    has_gradient,
)
from ..convex.vocabulary import L, f, g, gamma_0, loss, z
from ..vocabulary import dot, e, k, norm2, s, t, u, v, x, y
from .convex_means import (
    MEANS,
    exhibit,
    fix,
    instance,
    loss_of,
    meaning,
    use_all,
)
from .gaussian_means import average_of_square, square_is_tame
from .gaussian_tactics import establish, everywhere, opened, take_means
from .sums import termwise
from .vectors import (
    dot_difference,
    norm_nonnegative,
    products,
)

rho, c = Var("rho", FUNCTION), Var("c", REAL)

TAME = (k >= 1) & tame(rho) & tame(h)


def near_tangent(function: Term, slope: Term, bound: Operand) -> Term:
    """The function is above each tangent, by at most `bound` times the squared step."""
    return for_all(x, for_all(y, between(0, tangent_gap(function, slope), bound * (y - x) ** 2)))


# Losses at a point


def loss_value(function: Term) -> Theorem:
    """A named loss at the prediction x and the label y is its formula."""
    (equation,) = unfold(function[x])
    formula = parts(equation.statement)[1]
    return prove(function[x][y] == formula[y], equation, _values_of_equal(g=function[x], h=formula))


@Lemma
def _values_of_equal() -> Theorem:
    return prove(implies(g == h, g[y] == h[y]))


def above_tangents(function: Term, slope: Term) -> Term:
    above = function[s][y] >= function[x][y] + slope[x][y] * (s - x)
    return for_all(x, for_all(y, for_all(s, above)))


@Lemma
def convex_from_tangents() -> Theorem:
    tangents, mixed = above_tangents(loss, f), t * x + (1 - t) * s
    chord = algebra(
        implies(tangents, instance(meaning(convex(loss)), y, x, s, t)),
        use_all(tangents, mixed, y, x),
        use_all(tangents, mixed, y, s),
    )
    return prove(implies(tangents, convex(loss)), establish(convex(loss), chord, y, x, s, t))


def of_residual(function: Term, profile: Term) -> Term:
    return for_all(x, for_all(y, function[x][y] == profile[x - y]))


@Lemma
def residual_mean() -> Theorem:
    given, mean_loss = (k >= 1) & tame(rho) & of_residual(loss, rho), average(rho, k, v - e(k))
    _, statistic, facts = opened(mean_loss)
    at_v = prove(
        implies(given, instance(meaning(finite(loss, k)), v) & (L(loss, k, v) == mean_loss)),
        facts,
        show_equal(
            loss_of(v),
            statistic,
            lambda at: [
                use_all(of_residual(loss, rho), dot(k, v, at), dot(k, e(k), at)),
                dot_difference(u=v, v=e(k), z=at),
            ],
        ),
        unfolding=MEANS,
    )
    return prove(
        implies(given, finite(loss, k) & (L(loss, k, v) == mean_loss)),
        at_v,
        establish(finite(loss, k), at_v, v),
    )


# Differentiability


@Lemma
def sum_dot() -> Theorem:
    return algebra(
        dot(k, u + v, z) == dot(k, u, z) + dot(k, v, z),
        termwise(products(u + v, z) == products(u, z) + products(v, z)),
        unfolding=[dot],
    )


@Lemma
def average_near_tangent() -> Theorem:
    tangents = near_tangent(rho, h, c)
    gap = average(rho, k, v + u) - average(rho, k, v) - times_linear(h, k, v, u)
    at_z = [use_all(tangents, dot(k, v, z), dot(k, v + u, z)), sum_dot(u=v, v=u)]
    above = take_means(implies(TAME, tangents, gap >= 0), at_z)
    below = take_means(
        implies(TAME, tangents, gap <= c * average(square, k, u)),
        at_z,
        integrable=square_is_tame,
        unfolding=[SQUARE],
    )
    return prove(
        implies(TAME, tangents, between(0, gap, c * norm2(k, u))), above, below, average_of_square
    )


def _small_remainder(function: Term, point: Term, gradient: Term) -> Term:
    remainder = L(function, k, point + u) - L(function, k, point) - dot(k, gradient, u)
    return for_all(u, between(0, remainder, norm2(k, u)))


@Lemma
def gradient_from_remainder() -> Theorem:
    """A remainder of at most |u|^2 makes z the gradient, with eta = epsilon."""
    small, goal = _small_remainder(loss, v, z), has_gradient(loss, k, v, z)
    some_eta = parts(instance(meaning(goal), epsilon))[1]
    within = parts(parts(instance(parts(some_eta)[0], epsilon))[0])[1]
    at_u = algebra(implies(small, instance(within, u)), use_at(small, u))
    at_epsilon = prove(
        implies(small, epsilon > 0, some_eta),
        exhibit(some_eta, epsilon),
        everywhere(within, at_u, u),
    )
    return prove(implies(small, goal), establish(goal, at_epsilon, epsilon))


def show_differentiable(given: Term, function: Term, gradient: Term, *facts: Facts) -> Theorem:
    """From the gradient at v, and linear facts that put its remainder at u in [0, |u|^2]."""
    goal, small = differentiable(function, k), _small_remainder(function, v, gradient)
    (at_v,), generalised = fix(meaning(goal), 1)
    at_u = prove(implies(given, instance(small, u)), facts, norm_nonnegative(v=u))(v=at_v)
    there = substitute(gradient, {v: at_v})
    return prove(
        implies(given, goal),
        unfold(goal),
        generalised,
        exhibit(instance(meaning(goal), at_v), there),
        gradient_from_remainder(loss=function, v=at_v, z=there),
        everywhere(substitute(small, {v: at_v}), at_u, u),
    )


# The second condition


def show_second_condition(goal: Term, best: Operand, is_best: Theorem) -> Theorem:
    """The condition under a hypothesis, from a theorem that `best` beats any t at gamma_0."""
    given, condition = parts(goal)
    at_ray = instance(meaning(condition), gamma_0)
    unbeaten = best_on_ray(parts(condition)[0], gamma_0, best)
    exhibited = prove(
        implies(given, at_ray), exhibit(parts(at_ray)[1], best), establish(unbeaten, is_best, t)
    )
    return prove(goal, establish(condition, exhibited, gamma_0))
