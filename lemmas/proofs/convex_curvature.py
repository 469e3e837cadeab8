"""What strong convexity on a ball gives: growth away from the label, and unique minimisers."""

from netagg.logic import (
    REAL,
    Lemma,
    Operand,
    Term,
    Theorem,
    algebra,
    between,
    for_all,
    implies,
    prove,
    use_at,
    variables,
)

from ..convex.regularity import convex, first_condition, least_at_label, strongly_convex
from ..convex.vocabulary import L, loss, mu, radius
from ..vocabulary import HALF, agree, e, k, mse, norm2, t, u, v, x, y
from .convex_means import apply, combination_norm, difference_norm, label_measures, loss_is_convex
from .vectors import norm_nonnegative, norm_scaled, same_vector, show_agree, zero_norm

gap, size = variables("gap size", REAL)

FIRST = (k >= 2) & (radius >= 1) & convex(loss) & first_condition(loss, k, mu, radius)
CURVED = strongly_convex(loss, k, mu, radius)


def towards(start: Term, end: Term, fraction: Operand) -> Term:
    return fraction * end + (1 - fraction) * start


def excess(vector: Term) -> Term:
    return L(loss, k, vector) - L(loss, k, e(k))


@Lemma
def label_in_ball() -> Theorem:
    return algebra(implies(k >= 1, radius >= 1, norm2(k, e(k)) <= radius**2), label_measures)


@Lemma
def quadratic_growth() -> Theorem:
    """On the ball, the excess is at least mu/2 times the squared distance from the label."""
    # The point a fraction t of the way from the label to v is no better than the label.
    on_chord = prove(
        implies(
            FIRST,
            norm2(k, v) <= radius**2,
            between(0, t, 1),
            L(loss, k, e(k))
            <= t * L(loss, k, v) + (1 - t) * L(loss, k, e(k)) - mu / 2 * t * (1 - t) * mse(k, v),
        ),
        apply(CURVED, v, e(k), t),
        apply(least_at_label(loss, k), towards(e(k), v, t)),
        label_in_ball,
        unfolding=[first_condition, mse],
    )
    bound = mu / 2 * mse(k, v)
    divided = algebra(
        implies(FIRST, norm2(k, v) <= radius**2, t > 0, t <= 1, excess(v) >= (1 - t) * bound),
        on_chord,
    )

    # If x fell short of y, it would also fall short of (1 - t) y at t = (y - x) / (2 y).
    small = (y - x) / (2 * y)
    limit = algebra(implies(x >= 0, x < y, (small > 0) & (small <= 1) & (x < (1 - small) * y)))(
        x=excess(v), y=bound
    )
    return prove(
        implies(FIRST, norm2(k, v) <= radius**2, excess(v) >= bound),
        divided(t=(bound - excess(v)) / (2 * bound)),
        divided(t=1),
        limit,
    )


@Lemma
def step_length() -> Theorem:
    return prove(
        norm2(k, towards(u, v, t) - u) == t * t * norm2(k, v - u),
        same_vector(towards(u, v, t) - u, t * (v - u)),
        norm_scaled(v=v - u),
    )


@Lemma
def norm_is_convex() -> Theorem:
    identity = algebra(
        norm2(k, towards(u, v, t))
        == t * norm2(k, v) + (1 - t) * norm2(k, u) - t * (1 - t) * norm2(k, v - u),
        combination_norm(s=t, u=v, t=1 - t, v=u),
        difference_norm(u=v, v=u),
    )
    return algebra(
        implies(between(0, t, 1), norm2(k, towards(u, v, t)) <= norm2(k, u) + t * norm2(k, v)),
        identity,
        norm_nonnegative(v=u),
        norm_nonnegative(v=v - u),
    )


def least_on_line(start: Term, end: Term) -> Term:
    """No point of the line through the two vectors is better than `start`."""
    return for_all(x, L(loss, k, start) <= L(loss, k, towards(start, end, x)))


@Lemma
def interior_minimiser_is_unique() -> Theorem:
    """If u is inside the ball and best on its line to v, and v is as good, then v is u."""
    near, halfway = towards(u, v, t), towards(u, v, t / 2)
    tied = FIRST & least_on_line(u, v) & (L(loss, k, v) <= L(loss, k, u))
    in_ball = (t > 0) & (t <= 1) & (norm2(k, u) <= radius**2) & (norm2(k, near) <= radius**2)

    # A point of the segment that is in the ball is as good as u, by convexity.
    as_good = algebra(
        implies(tied, in_ball, L(loss, k, near) <= L(loss, k, u)),
        loss_is_convex(u=v, v=u),
        unfolding=[first_condition],
    )

    # Halfway to it the loss would be smaller still, unless the segment has no length.
    no_dip = prove(
        implies(tied, in_ball, (mu > 0) & (mu / 2 * HALF * (1 - HALF) * norm2(k, near - u) <= 0)),
        as_good,
        apply(CURVED, near, u, HALF),
        same_vector(towards(u, near, HALF), halfway),
        use_at(least_on_line(u, v), t / 2),
        unfolding=[first_condition],
    )
    no_length = algebra(implies(tied, in_ball, norm2(k, v - u) <= 0), no_dip, step_length)

    # The fraction room / (room + |v|^2) of the segment stays in the ball.
    room = radius**2 - norm2(k, u)
    fraction, chosen = gap / (gap + size), room / (room + norm2(k, v))
    fits = algebra(
        implies(gap > 0, size >= 0, (fraction > 0) & (fraction <= 1) & (fraction * size <= gap))
    )
    return prove(
        implies(tied, norm2(k, u) < radius**2, agree(v, u)),
        fits(gap=room, size=norm2(k, v)),
        norm_nonnegative,
        norm_is_convex(t=chosen),
        no_length(t=chosen),
        show_agree(v, u, lambda j: zero_norm(v=v - u, i=j)),
    )
