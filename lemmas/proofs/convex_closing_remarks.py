"""The closing remarks: losses of the residual, tilted losses, and any radius."""

from netagg.audit import proves
from netagg.logic import (
    MIN,
    Lemma,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    show_all,
    sqrt,
    use_at,
)

from .. import theorem_2_1
from ..assumptions import exp_above_tangent, exp_of_sum, square_root
from ..convex import closing_remarks
from ..convex.assumptions import gaussian_covariance, gaussian_law, product
from ..convex.closing_remarks import NORMALISED, profile_slope, slope_times_label, tilted_form
from ..convex.lemma_5_1 import fit
from ..convex.regularity import finite, first_condition, least_at_label, second_condition
from ..convex.vocabulary import L, g, gamma, loss, of_pair, pair_integrable, pair_mean
from ..lemma_4_2 import last_range, norm_is_last
from ..vocabulary import HALF, dot, e, k, norm2, s, t, u, v, x, y
from . import convex_path as path
from . import convex_shapes as shapes
from .convex_descent import best_multiple_is_positive
from .convex_learner import BALANCED, best_multiple
from .convex_means import (
    CONVEX,
    FINITE,
    MEANS,
    apply,
    label_measures,
    loss_of,
    mean_equals,
    mean_not_negative,
    meaning,
    multiple_dot,
)
from .convex_rays import (
    WIDE,
    axis,
    axis_is_better,
    some_best,
    some_multiple_is_best,
)
from .convex_shapes import profile
from .convex_theorems import halved
from .vectors import norm_scaled


@proves(closing_remarks.residual_losses)
def residual_losses(goal: Term) -> Theorem:
    return prove(
        goal,
        shapes.curved_is_convex,
        shapes.curved_is_strongly_convex(radius=2),
        shapes.residual_loss_least_at_label,
        shapes.residual_loss_meets_second_condition,
        unfolding=[first_condition],
    )


@proves(closing_remarks.infinite_mean)
def infinite_mean(goal: Term) -> Theorem:
    return algebra(goal, exp_of_sum(x=x**2, y=-(x**2) / 2), exp_above_tangent(x=x**2 + -(x**2) / 2))


TILTED = FINITE & tilted_form(loss)


@Lemma
def tilted_loss_least_at_label() -> Theorem:
    """On the axis the loss lies above its tangent at the label, whose slope has mean 0."""
    tangent = algebra(
        implies(
            tilted_form(loss),
            profile_slope(loss, g),
            s == x * y,
            loss[s][y] - loss[y][y] + (1 - x) * (g[y] * y) + (x - 1) * (y * y) >= 0,
        ),
        apply(tilted_form(loss), s, y),
        apply(tilted_form(loss), y, y),
        apply(profile_slope(loss, g), s, y),
    )
    normalised = TILTED & profile_slope(loss, g) & NORMALISED
    on_axis = prove(
        implies(normalised, L(loss, k, e(k)) <= L(loss, k, axis)),
        mean_not_negative(
            [
                (1, loss_of(axis)),
                (-1, loss_of(e(k))),
                (1 - x, loss_of(e(k), slope_times_label)),
                (x - 1, loss_of(e(k), product)),
            ],
            lambda at: [
                tangent(s=dot(k, axis, at), y=dot(k, e(k), at)),
                multiple_dot(t=x, v=e(k), z=at),
            ],
        ),
        [apply(finite(loss, k), each) for each in (axis, e(k))],
        gaussian_covariance(u=e(k), v=e(k)),
        label_measures(v=e(k)),
        algebra((1 - x) * y + (x - 1) * y == 0)(y=dot(k, e(k), e(k))),
        unfolding=MEANS,
    )
    return prove(
        implies(normalised, CONVEX, least_at_label(loss, k)),
        show_all(
            meaning(least_at_label(loss, k)),
            lambda at: [on_axis(x=at[k]), axis_is_better(v=at, x=at[k])],
        ),
        unfolding=[least_at_label],
    )


@Lemma
def tilted_loss_by_norm() -> Theorem:
    """L(v) + v_k is the mean of the profile at a Gaussian whose variance is |v|^2."""
    by_profile = prove(
        implies(
            TILTED,
            pair_integrable(profile, k, v, v)
            & (pair_mean(profile, k, v, v) == L(loss, k, v) + v[k]),
        ),
        mean_equals(
            of_pair(profile, k, v, v),
            [(1, loss_of(v)), (1, loss_of(v, product))],
            lambda at: apply(tilted_form(loss), dot(k, v, at), dot(k, e(k), at)),
        ),
        apply(finite(loss, k), v),
        gaussian_covariance(u=v, v=e(k)),
        label_measures,
        unfolding=MEANS,
    )
    return prove(
        implies(TILTED, norm2(k, u) == norm2(k, v), L(loss, k, u) + u[k] == L(loss, k, v) + v[k]),
        by_profile,
        by_profile(v=u),
        gaussian_law(f=profile, u=v, n=k, u_2=u, v_2=u),
        unfolding=[norm2],
    )


unit_scale = 1 / sqrt(u[k])  # the multiple of u that has norm 1
capped = MIN(some_best, unit_scale)


@Lemma
def tilted_loss_stops_at_unit_norm() -> Theorem:
    """With t = |u|, going past the multiple s = 1/t costs at least (gamma t - 1)(1 - t)."""
    unit = BALANCED & (t > 0) & (t <= 1) & (t * t == u[k]) & (s * t == 1)
    stretched = (gamma * t) * e(k)
    measures = algebra(
        implies(
            k >= 1,
            unit,
            (norm2(k, gamma * u) == norm2(k, stretched))
            & (norm2(k, s * u) == norm2(k, e(k)))
            & implies(gamma >= s, stretched[k] - gamma * u[k] >= e(k)[k] - s * u[k]),
        ),
        norm_scaled(t=gamma, v=u),
        norm_scaled(t=s, v=u),
        norm_scaled(t=gamma * t, v=e(k)),
        label_measures(v=e(k)),
    )
    return prove(
        implies(
            TILTED,
            least_at_label(loss, k),
            unit,
            gamma >= s,
            L(loss, k, s * u) <= L(loss, k, gamma * u),
        ),
        measures,
        tilted_loss_by_norm(u=gamma * u, v=stretched),
        tilted_loss_by_norm(u=s * u, v=e(k)),
        apply(least_at_label(loss, k), stretched),
    )


@Lemma
def tilted_loss_has_small_best_multiple() -> Theorem:
    size = sqrt(u[k])
    sizes = algebra(
        implies(
            between(HALF, u[k], 1),
            (size > 0)
            & (size <= 1)
            & (size * size == u[k])
            & (unit_scale * size == 1)
            & (unit_scale > 0)
            & (unit_scale <= 2),
        ),
        square_root(x=u[k]),
    )
    return prove(
        implies(
            WIDE,
            tilted_form(loss),
            BALANCED,
            between(HALF, u[k], 1),
            (capped > 0) & (capped <= 2) & best_multiple(capped),
        ),
        sizes,
        some_multiple_is_best,
        best_multiple_is_positive(gamma=some_best),
        tilted_loss_stops_at_unit_norm(t=size, s=unit_scale, gamma=some_best),
        show_all(best_multiple(capped), lambda at: use_at(best_multiple(some_best), at)),
        unfolding=[first_condition],
    )


@proves(closing_remarks.tilted_losses)
def tilted_losses(goal: Term) -> Theorem:
    second = prove(
        implies(WIDE, tilted_form(loss), second_condition(loss, 2)),
        shapes.meets_second_condition(tilted_loss_has_small_best_multiple, capped, 2),
        unfolding=[first_condition],
    )
    return prove(
        goal,
        shapes.curved_is_convex,
        shapes.curved_is_strongly_convex(radius=2),
        tilted_loss_least_at_label,
        second(radius=2),
        unfolding=[first_condition],
    )


@proves(closing_remarks.stays_inside)
def stays_inside(goal: Term) -> Theorem:
    # |gamma m|^2 = gamma^2 m_k by (4), and m_k < 1.
    return algebra(goal, norm_scaled(t=gamma, v=fit), norm_is_last, last_range)


@proves(closing_remarks.rescales)
def rescales(goal: Term) -> Theorem:
    return prove(goal, path.rescaled)


@proves(closing_remarks.lower_bound)
def lower_bound(goal: Term) -> Theorem:
    return prove(
        goal,
        theorem_2_1.lower_bound,
        path.excess_from_least_squares(x=theorem_2_1.bound),
        halved(36),
    )
