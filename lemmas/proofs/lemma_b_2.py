"""Lemma B.2, as printed: Stein's identity, and the sigmoid's slope falls away from 0."""

from netagg.audit import proves
from netagg.logic import Term, Theorem, algebra, implies, prove, sqrt, unfold

from ..assumptions import square_root
from ..convex import lemma_b_1
from ..convex import lemma_b_2 as lemma
from ..convex.calculus import stein
from ..convex.function_means import across, average
from ..convex.logistic import gradient, logistic_ray_slope, logistic_slope
from ..convex.named_functions import sigma, sigma_slope
from ..convex.vocabulary import gamma, gamma_0, ray, ray_loss
from ..vocabulary import e, norm2, t
from .convex_learner import ray_measures
from .convex_means import label_measures, multiple_dot
from .elementary import sqrt_at_most
from .gaussian_means import average_is_radial
from .gaussian_peaked import means_fall
from .logistic_mean import slope_is_homogeneous
from .logistic_pointwise import sigma_has_derivative, slope_falls, slope_is_peaked, slope_is_tame
from .vectors import norm_scaled, same_vector

ON_RAY = lemma.moments.hypothesis
direction = ray(gamma_0)


@proves(lemma.moments)
def moments(goal: Term) -> Theorem:
    return prove(goal, ray_measures, label_measures(k=2, v=direction))


@proves(lemma.is_slope)
def is_slope(goal: Term) -> Theorem:
    point, step = gamma * direction, t * direction
    short = algebra(
        implies(ON_RAY, norm2(2, step) <= t**2), norm_scaled(k=2, v=direction), lemma.moments
    )
    return prove(
        goal,
        gradient(k=2, v=point, u=step),
        same_vector((gamma + t) * direction, point + step),
        slope_is_homogeneous(k=2, v=point, u=direction),
        short,
        unfolding=[ray_loss, logistic_ray_slope],
    )


@proves(lemma.by_stein)
def by_stein(goal: Term) -> Theorem:
    point = gamma * direction
    return algebra(
        goal,
        [stein(h=sigma, dh=sigma_slope, k=2, u=each, v=direction) for each in (point, e(2))],
        sigma_has_derivative,
        multiple_dot(k=2, t=gamma, v=direction, z=direction),
        lemma.moments,
        average_is_radial(h=sigma_slope, k=2, u=e(2), r=1),
        slope_is_tame,
        label_measures(k=2),
        unfold(norm2(2, direction)),
        unfolding=[logistic_ray_slope, logistic_slope],
    )


@proves(lemma.end_slopes)
def end_slopes(goal: Term) -> Theorem:
    same_law = prove(
        implies(
            ON_RAY, average(sigma_slope, 2, 1 * direction) == across(sigma_slope, sqrt(gamma_0))
        ),
        average_is_radial(h=sigma_slope, k=2, u=1 * direction, r=sqrt(gamma_0)),
        slope_is_tame,
        norm_scaled(k=2, t=1, v=direction),
        lemma.moments,
        square_root(x=gamma_0),
    )
    return algebra(goal, lemma.by_stein(gamma=0), lemma.by_stein(gamma=1), same_law)


@proves(lemma.slope_is_peaked)
def peaked_slope(goal: Term) -> Theorem:
    return slope_falls.theorem


@proves(lemma.slope_signs)
def slope_signs(goal: Term) -> Theorem:
    positive = prove(across(sigma_slope, 1) > 0, lemma_b_1.lower_bound(r=1))
    narrower = prove(
        implies(ON_RAY, across(sigma_slope, sqrt(gamma_0)) >= across(sigma_slope, 1)),
        means_fall(h=sigma_slope, r=sqrt(gamma_0), s=1),
        slope_is_peaked,
        square_root(x=gamma_0),
        sqrt_at_most(x=gamma_0, y=1),
    )
    return algebra(goal, lemma.end_slopes, positive, narrower)


@proves(lemma.flat_at_label)
def flat_at_label(goal: Term) -> Theorem:
    return prove(goal, lemma.end_slopes(gamma_0=1), algebra(sqrt(1) == 1, square_root(x=1)))
