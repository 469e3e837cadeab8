"""Independent noise strictly raises the population loss, even outside the ball.

Otherwise the loss would be affine in the prediction almost everywhere, so L would be flat at 0.
"""

from netagg.logic import (
    REAL,
    Lambda,
    Lemma,
    Theorem,
    Var,
    algebra,
    implies,
    prove,
    show_all,
    sqrt,
    substitute,
)

from ..assumptions import square_root
from ..convex.assumptions import gaussian_null_sets
from ..convex.regularity import convex, finite, first_condition
from ..convex.vocabulary import L, loss, mu, nonnegative, pair_integrable, pair_mean, radius, z
from ..vocabulary import HALF, agree, dot, e, k, norm2, t, u, v, x, y
from .convex_curvature import CURVED, FIRST, towards
from .convex_means import (
    CONVEX,
    FINITE,
    MEANS,
    apply,
    combination_dot,
    combination_norm,
    difference_norm,
    label_measures,
    loss_at_midpoint,
    loss_by_norm_and_last,
    loss_is_convex,
    loss_of,
    mean_equals,
    meaning,
    multiple_dot,
)
from .convex_rays import axis_is_better, axis_measures, zero
from .vectors import (
    dot_symmetric,
    dot_unit,
    norm_covers_entry,
    norm_scaled,
    same_vector,
    show_agree,
    zero_norm,
)

height = Var("height", REAL)

axis, sideways = height * e(k), e(1)
mirrored = 2 * axis + -1 * v

# How far the loss is from affine, around the prediction height * label.
bend = Lambda(x, Lambda(y, loss[x][y] + loss[2 * (height * y) - x][y] - 2 * loss[height * y][y]))


@Lemma
def mean_bend() -> Theorem:
    return prove(
        implies(
            FINITE,
            pair_integrable(bend, k, v, e(k))
            & (
                pair_mean(bend, k, v, e(k))
                == L(loss, k, v) + L(loss, k, mirrored) - 2 * L(loss, k, axis)
            ),
        ),
        mean_equals(
            loss_of(v, bend),
            [(1, loss_of(v)), (1, loss_of(mirrored)), (-2, loss_of(axis))],
            lambda at: [
                combination_dot(s=2, u=axis, t=-1, z=at),
                multiple_dot(t=height, v=e(k), z=at),
            ],
        ),
        [apply(finite(loss, k), each) for each in (v, mirrored, axis)],
        unfolding=MEANS,
    )


@Lemma
def sideways_measures() -> Theorem:
    return prove(
        implies(k >= 2, (norm2(k, sideways) == 1) & (sideways[k] == 0)),
        dot_unit(i=1, v=sideways),
        unfolding=[norm2, e],
    )


@Lemma
def sideways_is_worse_than_zero() -> Theorem:
    """By strong convexity between e_1 and -e_1, which have the same loss."""
    opposite = -1 * sideways
    return prove(
        implies(FIRST, L(loss, k, zero) < L(loss, k, sideways)),
        algebra(
            implies(
                k >= 2,
                radius >= 1,
                mu > 0,
                (1 <= radius**2) & (mu / 2 * HALF * (1 - HALF) * norm2(k, sideways - opposite) > 0),
            ),
            sideways_measures,
            difference_norm(u=sideways, v=opposite),
            dot_symmetric(u=sideways, v=opposite),
            multiple_dot(t=-1, v=sideways, z=sideways),
            norm_scaled(t=-1, v=sideways),
            unfolding=[norm2],
        ),
        sideways_measures,
        norm_scaled(t=-1, v=sideways),
        loss_by_norm_and_last(n=k, u=opposite, v=sideways),
        apply(CURVED, sideways, opposite, HALF),
        same_vector(zero, towards(opposite, sideways, HALF)),
        unfolding=[first_condition],
    )


@Lemma
def axis_is_strictly_better() -> Theorem:
    # At e_1 the mean bend is positive: it is at least that at 0, plus L(e_1) - L(0).
    doubled = (2 * height) * e(k)
    positive = prove(
        implies(FIRST, pair_mean(bend, k, sideways, e(k)) > 0),
        mean_bend(v=sideways),
        sideways_is_worse_than_zero,
        loss_at_midpoint(u=axis, v=zero),
        same_vector(2 * axis + -1 * zero, doubled),
        axis_is_better(x=2 * height, v=2 * axis + -1 * sideways),
        axis_measures(x=height),
        sideways_measures,
        unfolding=[first_condition],
    )

    # So it is positive at every v off the axis, where it is twice the difference in question.
    off_axis = height * height < norm2(k, v)
    spans = algebra(
        implies(
            k >= 1,
            v[k] == height,
            off_axis,
            dot(k, v, e(k)) ** 2 < dot(k, v, v) * dot(k, e(k), e(k)),
        ),
        label_measures,
        unfolding=[norm2],
    )
    never_negative = nonnegative(2, Lambda(z, bend[z[1]][z[2]]))
    return prove(
        implies(FIRST, v[k] == height, off_axis, L(loss, k, axis) < L(loss, k, v)),
        positive,
        gaussian_null_sets(f=bend, u=sideways, v=e(k), u_2=v, v_2=e(k)),
        show_all(
            meaning(never_negative),
            lambda at: apply(convex(loss), at[2], at[1], 2 * (height * at[2]) - at[1], HALF),
        ),
        spans,
        spans(v=sideways, height=0),
        sideways_measures,
        mean_bend,
        mean_bend(v=sideways),
        axis_is_better(x=height),
        unfolding=[first_condition, nonnegative],
    )


@Lemma
def noise_strictly_raises_loss() -> Theorem:
    """If v is u plus uncorrelated noise, and is as good as u, then there is no noise."""
    noisy = (v[k] == height) & (u[k] == height) & (dot(k, u, v) == norm2(k, u))
    spare_u, spare_v = (norm2(k, each) - height * height for each in (u, v))

    # Some point strictly between the axis and v has the norm of u, and so its loss.
    between = towards(axis, v, t)
    matches = (t >= 0) & (t < 1) & (t * t * spare_v == spare_u)
    same_measures = algebra(
        implies(k >= 1, noisy, matches, (norm2(k, between) == norm2(k, u)) & (between[k] == u[k])),
        combination_norm(s=t, u=v, t=1 - t, v=axis),
        dot_symmetric(u=axis),
        axis_measures(x=height),
    )
    better = algebra(
        implies(
            CONVEX, noisy, matches, L(loss, k, axis) < L(loss, k, v), L(loss, k, u) < L(loss, k, v)
        ),
        same_measures,
        loss_by_norm_and_last(n=k, u=between, v=u),
        loss_is_convex(u=v, v=axis),
    )
    root = sqrt(x / y)
    exists = algebra(
        implies(x >= 0, x < y, (root >= 0) & (root < 1) & (root * root * y == x)),
        square_root(x=x / y),
    )
    return prove(
        implies(FIRST, noisy, L(loss, k, v) <= L(loss, k, u), agree(v, u)),
        exists(x=spare_u, y=spare_v),
        better(t=substitute(root, {x: spare_u, y: spare_v})),
        axis_is_strictly_better,
        norm_covers_entry(v=u, i=k),
        difference_norm(u=v, v=u),
        dot_symmetric,
        show_agree(v, u, lambda j: zero_norm(v=v - u, i=j)),
        unfolding=[first_condition],
    )
