"""The mean logistic loss: its derivatives, and the first regularity condition."""

from netagg.audit import proves
from netagg.logic import Lemma, Term, Theorem, algebra, between, implies, prove, rational, sqrt

from ..convex import lemma_b_1
from ..convex import logistic as section
from ..convex import theorem_2_2 as theorem
from ..convex.function_means import (
    along,
    average,
    r,
    tangent_gap,
    times_linear,
    times_square,
)
from ..convex.logistic import logistic_slope
from ..convex.named_functions import SQUARE, sigma, sigma_slope, softplus, square
from ..convex.named_losses import logistic
from ..convex.regularity import finite, first_condition, least_at_label
from ..convex.vocabulary import L, label_error, mu, radius, z
from ..vocabulary import dot, e, k, mse, norm2, t, u, v, x, y
from . import gaussian_means
from .convex_curvature import quadratic_growth
from .convex_means import (
    MEANS,
    instance,
    label_measures,
    loss_of,
    mean_equals,
    meaning,
    multiple_dot,
)
from .elementary import sqrt_positive, times_positive
from .gaussian_convexity import form_strongly_convex, has_form
from .gaussian_losses import average_near_tangent, near_tangent, show_differentiable, sum_dot
from .gaussian_means import (
    average_is_radial,
    average_of_square,
    mean_vector,
    only_projection_counts,
    square_is_tame,
    times_linear_is_dot,
)
from .gaussian_peaked import along_is_smaller, means_fall
from .gaussian_tactics import establish, everywhere, opened, take_means
from .logistic_curvature import softplus_is_bent
from .logistic_pointwise import (
    bounds,
    logistic_is_convex,
    sigma_is_tame,
    slope_is_peaked,
    slope_is_tame,
    slope_value,
    softplus_bounds,
    softplus_is_tame,
    softplus_near_tangent,
)
from .sums import square_nonnegative
from .vectors import dot_difference, dot_symmetric, norm_nonnegative, same_vector

TAMENESS = [softplus_is_tame, sigma_is_tame, slope_is_tame]
label = e(k)
pull = times_linear(sigma, k, label, label)  # the mean of s(Z_k) Z_k


@Lemma
def mean_loss() -> Theorem:
    convex_part, linear_part = average(softplus, k, v), times_linear(sigma, k, label, v)
    (_, first, first_facts), (_, second, second_facts) = opened(convex_part), opened(linear_part)
    value = L(logistic, k, v) == convex_part - linear_part
    at_v = prove(
        implies(k >= 1, instance(meaning(finite(logistic, k)), v) & value),
        mean_equals(
            loss_of(v, logistic),
            [(1, first), (-1, second)],
            lambda at: section.as_softplus(x=dot(k, v, at), y=dot(k, label, at)),
        ),
        first_facts,
        second_facts,
        TAMENESS,
        unfolding=MEANS,
    )
    return prove(
        implies(k >= 1, finite(logistic, k) & value), at_v, establish(finite(logistic, k), at_v, v)
    )


@Lemma
def linear_part() -> Theorem:
    return algebra(
        implies(k >= 1, times_linear(sigma, k, label, v) == pull * v[k]),
        only_projection_counts(h=sigma, u=label, s=v[k]),
        sigma_is_tame,
        label_measures,
    )


@proves(section.gradient)
def gradient(goal: Term) -> Theorem:
    tangents = near_tangent(softplus, sigma, rational(1, 8))
    return algebra(
        goal,
        average_near_tangent(rho=softplus, h=sigma, c=rational(1, 8)),
        everywhere(tangents, softplus_near_tangent.theorem, x, y),
        TAMENESS,
        [mean_loss(v=each) for each in (v, v + u)],
        [linear_part(v=each) for each in (v, u, v + u)],
        unfolding=[logistic_slope],
    )


gradient_at_v = mean_vector(sigma, v) - mean_vector(sigma, label)


@Lemma
def slope_is_dot() -> Theorem:
    return prove(
        implies(k >= 1, logistic_slope(k, v, u) == dot(k, gradient_at_v, u)),
        [times_linear_is_dot(h=sigma, u=each, v=u) for each in (v, label)],
        dot_difference(u=mean_vector(sigma, v), v=mean_vector(sigma, label), z=u),
        sigma_is_tame,
        unfolding=[logistic_slope],
    )


@Lemma
def slope_is_homogeneous() -> Theorem:
    return algebra(
        implies(k >= 1, logistic_slope(k, v, t * u) == logistic_slope(k, v, u) * t),
        slope_is_dot,
        slope_is_dot(u=t * u),
        multiple_dot(v=u, z=gradient_at_v),
        [dot_symmetric(u=gradient_at_v, v=each) for each in (u, t * u)],
    )


@Lemma
def excess_near_label() -> Theorem:
    """The gradient vanishes at the label."""
    return prove(
        implies(k >= 2, between(0, L(logistic, k, v) - L(logistic, k, label), mse(k, v) / 8)),
        section.gradient(v=label, u=v - label),
        same_vector(v, label + (v - label)),
        unfolding=[logistic_slope, mse],
    )


@Lemma
def least_at_the_label() -> Theorem:
    least = least_at_label(logistic, k)
    return prove(implies(k >= 2, least), establish(least, excess_near_label.theorem, v))


@Lemma
def meets_first_condition_for_any_radius() -> Theorem:
    form = has_form(logistic, softplus, 0, pull)
    at_v = prove(
        implies(k >= 1, instance(form, v)), mean_loss, linear_part, same_vector(v - 0 * label, v)
    )
    return prove(
        implies(
            k >= 2,
            radius >= 0,
            mu > 0,
            mu <= along(sigma_slope, radius),
            first_condition(logistic, k, mu, radius),
        ),
        mean_loss,
        show_differentiable(k >= 2, logistic, gradient_at_v, section.gradient, slope_is_dot),
        form_strongly_convex(
            loss=logistic, rho=softplus, h=sigma, dh=sigma_slope, shift=0, pull=pull, reach=radius
        ),
        everywhere(form, at_v, v),
        softplus_is_bent,
        TAMENESS,
        least_at_the_label,
        unfolding=[first_condition],
    )


@proves(theorem.on_any_ball)
def on_any_ball(goal: Term) -> Theorem:
    variance = 1 + radius**2 / 2
    return prove(
        goal,
        meets_first_condition_for_any_radius(mu=along(sigma_slope, radius)),
        lemma_b_1.means_above_bell(r=radius),
        algebra(implies(y > 0, 1 / y**3 > 0))(y=sqrt(variance)),
        sqrt_positive(x=variance),
        square_nonnegative(x=radius),
    )


@proves(theorem.only_minimiser)
def only_minimiser(goal: Term) -> Theorem:
    # L grows quadratically on a ball that holds v, and lies above its tangent at v.
    size, back = 1 + norm2(k, v), -1 * (v - label)
    curvature = along(sigma_slope, size)
    return prove(
        goal,
        theorem.on_any_ball(radius=size),
        logistic_is_convex,
        quadratic_growth(loss=logistic, mu=curvature, radius=size),
        algebra(implies(x >= 0, x <= (1 + x) ** 2))(x=norm2(k, v)),
        norm_nonnegative,
        times_positive(x=curvature / 2, y=mse(k, v)),
        section.gradient(u=back),
        same_vector(v + back, label),
        slope_is_homogeneous(t=-1, u=v - label),
        unfolding=[first_condition, label_error],
    )


@proves(theorem.hessian)
def hessian(goal: Term) -> Theorem:
    moved, start, direction = v + t * u, dot(k, v, z), dot(k, u, z)
    gap = (
        times_linear(sigma, k, moved, u)
        - times_linear(sigma, k, v, u)
        - t * times_square(sigma_slope, k, v, u)
    )
    bound = t**2 / 2 * (average(square, k, u) + times_square(square, k, u, u))

    # A remainder r of at most (t x)^2, times x, is at most t^2 (x^2 + x^4) / 2.
    product = algebra(implies(abs(r) <= y * x**2, y >= 0, abs(r * x) <= y * (x**2 + x**4) / 2))
    at_z = [
        product(r=tangent_gap(sigma, sigma_slope, start, dot(k, moved, z)), x=direction, y=t**2),
        section.second_derivative(x=start, y=dot(k, moved, z)),
        sum_dot(u=v, v=t * u),
        multiple_dot(v=u),
    ]
    both_ways = [
        take_means(
            implies(k >= 1, side),
            at_z,
            integrable=[TAMENESS, square_is_tame],
            unfolding=[SQUARE],
        )
        for side in (gap <= bound, gap + bound >= 0)
    ]
    return algebra(goal, both_ways, average_of_square, unfolding=[logistic_slope])


@proves(theorem.eigenvalues)
def eigenvalues(goal: Term) -> Theorem:
    return prove(goal, gaussian_means.eigenvalues(h=sigma_slope), slope_is_tame)


@proves(theorem.least_eigenvalue)
def least_eigenvalue(goal: Term) -> Theorem:
    return prove(
        goal,
        along_is_smaller(h=sigma_slope),
        means_fall(h=sigma_slope, s=2),
        slope_is_peaked,
        lemma_b_1.lower_bound(r=2),
    )


@proves(theorem.meets_first_condition)
def meets_first_condition(goal: Term) -> Theorem:
    return prove(
        goal,
        logistic_is_convex,
        meets_first_condition_for_any_radius(mu=lemma_b_1.LOGISTIC_MU, radius=2),
        theorem.least_eigenvalue(r=2),
    )


@proves(section.label_is_best)
def label_is_best(goal: Term) -> Theorem:
    # The entropy of a chance q is at least q (1 - q), whose mean Lemma B.1 bounds below.
    entropy = algebra(
        softplus[x] - sigma[x] * x >= sigma_slope[x], softplus_bounds, bounds, slope_value
    )
    averaged = take_means(
        implies(k >= 1, average(softplus, k, label) - pull >= average(sigma_slope, k, label)),
        entropy(x=dot(k, label, z)),
        integrable=TAMENESS,
    )
    return prove(
        goal,
        least_at_the_label,
        mean_loss(v=label),
        averaged,
        average_is_radial(h=sigma_slope, u=label, r=1),
        slope_is_tame,
        label_measures,
        lemma_b_1.lower_bound(r=1),
        unfolding=[label_error],
    )
