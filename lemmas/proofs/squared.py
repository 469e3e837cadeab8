"""Section 5.1: the squared loss is regular."""

from netagg.audit import proves
from netagg.logic import (
    Lambda,
    Lemma,
    Term,
    Theorem,
    algebra,
    as_term,
    implies,
    prove,
    sqrt,
    unfold,
)

from ..convex import lemma_b_2, theorem_2_3
from ..convex import squared as section
from ..convex.named_functions import SQUARE, square
from ..convex.named_losses import squared
from ..convex.regularity import (
    convex,
    finite,
    first_condition,
    least_at_label,
    second_condition,
    strongly_convex,
)
from ..convex.vocabulary import L, gamma, gamma_0, label_error, ray, ray_loss
from ..vocabulary import e, k, mse, p, s, t, u, v, x, y
from .convex_learner import ray_measures
from .convex_means import (
    combination_norm,
    difference_norm,
    instance,
    label_measures,
    meaning,
    multiple_dot,
)
from .elementary import sqrt_positive
from .gaussian_losses import (
    above_tangents,
    convex_from_tangents,
    loss_value,
    of_residual,
    residual_mean,
    show_differentiable,
    show_second_condition,
)
from .gaussian_means import average_of_square, square_is_tame
from .gaussian_tactics import establish, everywhere
from .vectors import (
    mse_after_step,
    mse_expanded,
    norm_nonnegative,
    norm_scaled,
    same_vector,
)

ON_RAY = lemma_b_2.moments.hypothesis


@Lemma
def mean_loss() -> Theorem:
    at_point = prove(squared[x][y] == square[x - y], loss_value(squared), unfolding=[SQUARE])
    return prove(
        implies(k >= 1, finite(squared, k) & (L(squared, k, v) == mse(k, v))),
        residual_mean(loss=squared, rho=square),
        everywhere(of_residual(squared, square), at_point, x, y),
        square_is_tame,
        average_of_square(u=v - e(k)),
        unfolding=[mse],
    )


@proves(section.mean_is_distance)
def mean_is_distance(goal: Term) -> Theorem:
    return prove(goal, mean_loss)


@Lemma
def variance_on_ray() -> Theorem:
    point = gamma * ray(gamma_0)
    return algebra(
        implies(ON_RAY, mse(2, point) == section.ray_variance),
        mse_expanded(k=2, v=point),
        norm_scaled(k=2, t=gamma, v=ray(gamma_0)),
        ray_measures,
    )


@proves(section.on_ray)
def on_ray(goal: Term) -> Theorem:
    return prove(
        goal, variance_on_ray, mean_loss(k=2, v=gamma * ray(gamma_0)), unfolding=[ray_loss]
    )


@Lemma
def label_has_no_error() -> Theorem:
    return prove(implies(k >= 1, mse(k, e(k)) == 0), mse_expanded(v=e(k)), label_measures)


@Lemma
def is_convex() -> Theorem:
    slope = Lambda(x, Lambda(y, 2 * (x - y)))
    tangents, value = above_tangents(squared, slope), loss_value(squared)
    at_points = algebra(instance(tangents, x, y, s), value, value(x=s))
    return prove(
        convex(squared),
        convex_from_tangents(loss=squared, f=slope),
        everywhere(tangents, at_points, x, y, s),
    )


@proves(section.is_regular)
def is_regular(goal: Term) -> Theorem:
    # The gradient is 2 (v - e_k), and the remainder is |u|^2.
    has_gradient = show_differentiable(
        k >= 1,
        squared,
        -2 * (e(k) - v),
        mse_after_step(u=v, t=1, v=u),
        same_vector(v + 1 * u, v + u),
        multiple_dot(t=-2, v=e(k) - v, z=u),
        [mean_loss(v=each) for each in (v, v + u)],
    )

    # With mu = 2, strong convexity is an identity.
    curved, mixed = strongly_convex(squared, k, 2, 2), t * u + (1 - t) * v
    chord = algebra(
        implies(k >= 1, instance(meaning(curved), u, v, t)),
        [[mean_loss(v=each), mse_expanded(v=each)] for each in (u, v, mixed)],
        combination_norm(s=t, t=1 - t),
        difference_norm,
    )
    least = prove(
        implies(k >= 1, L(squared, k, e(k)) <= L(squared, k, v)),
        [mean_loss(v=each) for each in (v, e(k))],
        label_has_no_error,
        norm_nonnegative(v=v - e(k)),
        unfold(mse(k, v)),
    )
    one_is_best = algebra(
        implies(ON_RAY, ray_loss(squared, gamma_0, 1) <= ray_loss(squared, gamma_0, t)),
        [section.on_ray(gamma=each) for each in (as_term(1), t)],
    )
    return prove(
        goal,
        is_convex,
        mean_loss,
        has_gradient,
        establish(curved, chord, u, v, t),
        establish(least_at_label(squared, k), least, v),
        show_second_condition(implies(k >= 2, second_condition(squared, 2)), 1, one_is_best),
        unfolding=[first_condition],
    )


@proves(section.lower_bound)
def lower_bound(goal: Term) -> Theorem:
    same = algebra(implies(y > 0, 2 / (72 * y) == 1 / (36 * y)))
    return prove(
        goal,
        theorem_2_3.lower_bound(loss=squared, mu=2),
        section.is_regular,
        mean_loss(v=e(k)),
        label_has_no_error,
        same(y=sqrt(p)),
        sqrt_positive(x=p),
        unfolding=[label_error],
    )
