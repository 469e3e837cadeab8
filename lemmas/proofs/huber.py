"""Section 5.3: Huber's loss is regular for every delta > 0."""

from netagg.audit import proves
from netagg.logic import (
    Lemma,
    Term,
    Theorem,
    algebra,
    as_term,
    implies,
    prove,
    sqrt,
    substitute,
    unfold,
)

from ..assumptions import square_root
from ..convex import huber as section
from ..convex import theorem_2_3
from ..convex.function_means import across, along, average, r, times_square
from ..convex.huber import huber_mu
from ..convex.named_functions import SQUARE, square, window
from ..convex.regularity import finite, first_condition, least_at_label, second_condition
from ..convex.squared import ray_variance
from ..convex.vocabulary import L, gamma, gamma_0, ray, ray_loss
from ..vocabulary import HALF, e, k, mse, s, t, u, v, x, y
from . import gaussian_means
from .convex_means import instance, multiple_dot
from .elementary import sqrt_monotone
from .gaussian_convexity import form_strongly_convex, has_form, length, length_facts
from .gaussian_losses import (
    average_near_tangent,
    near_tangent,
    of_residual,
    residual_mean,
    show_differentiable,
    show_second_condition,
)
from .gaussian_means import (
    G,
    average_is_radial,
    average_of_square,
    mean_vector,
    scaled,
    scaling,
    square_is_tame,
    times_linear_is_dot,
)
from .gaussian_peaked import along_is_smaller, farther_out, means_fall
from .gaussian_tactics import establish, everywhere, take_means
from .huber_pointwise import (
    FORMULAS,
    POSITIVE,
    all_tame,
    curvature,
    curvature_is_peaked,
    is_convex,
    loss,
    loss_of_residual,
    profile,
    profile_is_bent,
    profile_near_tangent,
    slope,
    window_has_mass,
)
from .squared import ON_RAY, label_has_no_error, variance_on_ray
from .vectors import norm_nonnegative, same_vector

residual = v - e(k)


@Lemma
def mean_loss() -> Theorem:
    return prove(
        implies(
            POSITIVE, k >= 1, finite(loss, k) & (L(loss, k, v) == average(profile, k, residual))
        ),
        residual_mean(loss=loss, rho=profile),
        everywhere(of_residual(loss, profile), loss_of_residual.theorem, x, y),
        all_tame,
    )


@proves(section.gradient)
def gradient(goal: Term) -> Theorem:
    return prove(
        goal,
        average_near_tangent(rho=profile, h=slope, c=HALF, v=residual),
        everywhere(near_tangent(profile, slope, HALF), profile_near_tangent.theorem, x, y),
        all_tame,
        [mean_loss(v=each) for each in (v, v + u)],
        same_vector(v + u - e(k), residual + u),
    )


@proves(section.eigenvalues)
def eigenvalues(goal: Term) -> Theorem:
    return prove(goal, gaussian_means.eigenvalues(h=curvature), all_tame)


@proves(section.identity_at_label)
def identity_at_label(goal: Term) -> Theorem:
    everything_inside = take_means(
        implies(POSITIVE, k >= 1, times_square(curvature, k, 0 * v, u) == average(square, k, u)),
        multiple_dot(t=0),
        integrable=[all_tame, square_is_tame],
        unfolding=[window, SQUARE],
    )
    return prove(goal, everything_inside, average_of_square)


@proves(section.least_eigenvalue)
def least_eigenvalue(goal: Term) -> Theorem:
    return prove(
        goal,
        [along_is_smaller(h=curvature, r=scale) for scale in (r, as_term(3))],
        means_fall(h=curvature, s=3),
        curvature_is_peaked,
        window_has_mass(r=3),
    )


@Lemma
def loss_by_distance() -> Theorem:
    return prove(
        implies(POSITIVE, k >= 1, L(loss, k, v) == across(profile, sqrt(mse(k, v)))),
        mean_loss,
        average_is_radial(h=profile, u=residual, r=length(residual)),
        length_facts(v=residual),
        all_tame,
        unfolding=[mse],
    )


@Lemma
def grows_with_variance() -> Theorem:
    # From r G out to s G the function gains at least the parabola's share inside the window.
    outwards = algebra(
        implies(
            POSITIVE, abs(x) <= abs(y), profile[y] - profile[x] >= curvature[y] * (y**2 - x**2) / 2
        ),
        unfolding=FORMULAS,
    )
    given, gain = POSITIVE & (r >= 0) & (r < s), (s**2 - r**2) / 2
    start, end = scaled(r), scaled(s)
    at_z = prove(
        implies(given, profile[end] - profile[start] >= curvature[end] * (end**2 - start**2) / 2),
        outwards(x=start, y=end),
        farther_out(s=r, t=s, x=G),
        scaling(r, s),
    )
    averaged = take_means(
        implies(given, across(profile, s) - across(profile, r) >= gain * along(curvature, s)),
        at_z,
        scaling(r, s),
        integrable=all_tame,
    )
    by_scale = algebra(
        implies(given, across(profile, r) < across(profile, s)), averaged, window_has_mass(r=s)
    )
    return prove(
        implies(POSITIVE, x >= 0, x < y, across(profile, sqrt(x)) < across(profile, sqrt(y))),
        by_scale(r=sqrt(x), s=sqrt(y)),
        sqrt_monotone,
        square_root,
        square_root(x=y),
    )


@proves(section.on_ray)
def on_ray(goal: Term) -> Theorem:
    return prove(
        goal, loss_by_distance(k=2, v=gamma * ray(gamma_0)), variance_on_ray, unfolding=[ray_loss]
    )


@proves(section.only_minimiser)
def only_minimiser(goal: Term) -> Theorem:
    least = substitute(ray_variance, {gamma: 1})
    return prove(
        goal,
        section.on_ray,
        section.on_ray(gamma=1),
        algebra(implies(ON_RAY, gamma != 1, (least >= 0) & (least < ray_variance))),
        grows_with_variance(x=least, y=ray_variance),
    )


@proves(section.is_regular)
def is_regular(goal: Term) -> Theorem:
    given, form = section.is_regular.hypothesis, has_form(loss, profile, 1, 0)
    in_form = prove(
        implies(given, instance(form, v)), mean_loss, same_vector(v - 1 * e(k), residual)
    )
    has_gradient = show_differentiable(
        given,
        loss,
        mean_vector(slope, residual),
        section.gradient,
        times_linear_is_dot(h=slope, u=residual, v=u),
        all_tame,
    )
    least = prove(
        implies(given, L(loss, k, e(k)) <= L(loss, k, v)),
        [loss_by_distance(v=each) for each in (v, e(k))],
        label_has_no_error,
        norm_nonnegative(v=residual),
        unfold(mse(k, v)),
        grows_with_variance(x=0, y=mse(k, v)),
    )
    one_is_best = prove(
        implies(POSITIVE, ON_RAY, ray_loss(loss, gamma_0, 1) <= ray_loss(loss, gamma_0, t)),
        section.only_minimiser(gamma=t),
    )
    return prove(
        goal,
        is_convex,
        mean_loss,
        has_gradient,
        section.least_eigenvalue(r=3),
        form_strongly_convex(
            loss=loss,
            rho=profile,
            h=slope,
            dh=curvature,
            mu=huber_mu,
            radius=2,
            shift=1,
            pull=0,
            reach=3,
        ),
        everywhere(form, in_form, v),
        profile_is_bent,
        all_tame,
        establish(least_at_label(loss, k), least, v),
        show_second_condition(implies(POSITIVE, second_condition(loss, 2)), 1, one_is_best),
        unfolding=[first_condition],
    )


@proves(section.lower_bound)
def lower_bound(goal: Term) -> Theorem:
    return prove(
        goal,
        theorem_2_3.lower_bound(loss=loss, mu=huber_mu),
        section.is_regular,
        unfolding=[first_condition],
    )
