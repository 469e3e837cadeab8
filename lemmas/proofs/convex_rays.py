"""Under the first condition alone, L grows away from the label, so some multiple of u is best."""

from netagg.logic import (
    Lambda,
    Lemma,
    Theorem,
    algebra,
    all_of,
    between,
    implies,
    prove,
    show_all,
    sqrt,
    substitute,
)

from ..assumptions import square_root
from ..convex.assumptions import convex_minimum
from ..convex.regularity import first_condition, least_at_label
from ..convex.vocabulary import L, convex_on_line, gamma, loss, minimiser, mu, radius
from ..vocabulary import HALF, dot, e, k, mse, norm2, s, t, u, v, x, y
from .convex_curvature import FIRST, excess, quadratic_growth, step_length, towards
from .convex_learner import BALANCED, best_multiple
from .convex_means import (
    CONVEX,
    apply,
    fix,
    label_measures,
    loss_is_convex,
    meaning,
    multiple_dot,
    noise_raises_loss,
)
from .vectors import mse_expanded, norm_covers_entry, norm_scaled, same_vector

zero, axis = 0 * e(k), x * e(k)
WIDE = FIRST & (radius >= 2)


@Lemma
def axis_measures() -> Theorem:
    return algebra(
        implies(
            k >= 1,
            all_of(axis[k] == x, norm2(k, axis) == x * x, dot(k, axis, v) == x * v[k]),
        ),
        label_measures,
        norm_scaled(t=x, v=e(k)),
        multiple_dot(t=x, v=e(k), z=v),
    )


@Lemma
def axis_is_better() -> Theorem:
    """Dropping all entries but the last does no harm, and changing their signs does nothing."""
    mirrored = 2 * axis + -1 * v
    return prove(
        implies(
            CONVEX,
            v[k] == x,
            (L(loss, k, axis) <= L(loss, k, v)) & (L(loss, k, mirrored) == L(loss, k, v)),
        ),
        axis_measures,
        noise_raises_loss(u=axis),
    )


# Far from the label


@Lemma
def near_label_is_in_ball() -> Theorem:
    return algebra(
        implies(k >= 1, radius >= 2, mse(k, v) <= 1, norm2(k, v) <= radius**2),
        mse_expanded,
        norm_covers_entry(i=k),
    )


@Lemma
def linear_growth() -> Theorem:
    """At a distance of at least y >= 1 from the label, the excess is at least mu y / 2."""
    # The segment from the label to v is still in the ball at distance 1.
    near = towards(e(k), v, t)
    unit_step = (t > 0) & (t <= 1) & (t * t * mse(k, v) == 1)
    at_one = prove(
        implies(WIDE, unit_step, (mu > 0) & (mse(k, near) == 1) & (norm2(k, near) <= radius**2)),
        step_length(u=e(k)),
        near_label_is_in_ball(v=near),
        unfolding=[mse, first_condition],
    )
    chord = algebra(
        implies(WIDE, unit_step, (mu > 0) & (t * excess(v) >= mu / 2)),
        at_one,
        quadratic_growth(v=near),
        loss_is_convex(u=v, v=e(k)),
        unfolding=[first_condition],
    )
    fraction = 1 / sqrt(mse(k, v))
    far = (y >= 1) & (y * y <= mse(k, v))
    chosen = algebra(
        implies(far, substitute(unit_step, {t: fraction}) & (fraction * y <= 1)),
        square_root(x=mse(k, v)),
    )
    rescale = algebra(implies(mu > 0, t > 0, y >= 1, t * y <= 1, t * x >= mu / 2, x >= mu / 2 * y))
    return prove(
        implies(WIDE, far, excess(v) >= mu / 2 * y),
        chosen,
        chord(t=fraction),
        rescale(t=fraction, x=excess(v)),
    )


along_ray = Lambda(gamma, L(loss, k, gamma * u))
some_best = minimiser(along_ray)


@Lemma
def ray_is_convex() -> Theorem:
    return prove(
        implies(
            CONVEX,
            between(0, t, 1),
            along_ray[t * x + (1 - t) * y] <= t * along_ray[x] + (1 - t) * along_ray[y],
        ),
        loss_is_convex(u=x * u, v=y * u),
        same_vector((t * x + (1 - t) * y) * u, t * (x * u) + (1 - t) * (y * u)),
    )


@Lemma
def some_multiple_is_best() -> Theorem:
    (first, second, fraction), generalise = fix(meaning(convex_on_line(along_ray)), 3)

    # The multiples 1 - 2y and 1 + 2y are at least y from the label.
    distant = algebra(
        implies(
            k >= 1,
            BALANCED,
            between(HALF, u[k], 1),
            (gamma == 1 - 2 * y) | (gamma == 1 + 2 * y),
            y * y <= mse(k, gamma * u),
        ),
        mse_expanded(v=gamma * u),
        norm_scaled(t=gamma, v=u),
    )

    # For this y, neither is better than the multiple s = 1.
    here = excess(s * u)
    reach = 1 + 2 * here / mu
    enough = algebra(implies(mu > 0, here >= 0, (reach >= 1) & (mu / 2 * reach >= here)))
    ends = (1 - 2 * reach, 1 + 2 * reach)
    bracketed = prove(
        implies(WIDE, BALANCED, between(HALF, u[k], 1), s == 1, best_multiple(some_best)),
        generalise,
        ray_is_convex(x=first, y=second, t=fraction),
        apply(least_at_label(loss, k), s * u),
        enough,
        [[distant(gamma=end, y=reach), linear_growth(v=end * u, y=reach)] for end in ends],
        show_all(
            best_multiple(some_best),
            lambda at: convex_minimum(g=along_ray, x=ends[0], y=s, t=ends[1], s=at),
        ),
        unfolding=[first_condition, convex_on_line],
    )
    return bracketed(s=1)
