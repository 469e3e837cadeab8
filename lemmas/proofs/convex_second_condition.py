"""The theorems without the second condition, and the losses that separate the two conditions."""

from netagg.audit import proves
from netagg.logic import (
    IF,
    MAX,
    Lemma,
    Term,
    Theorem,
    algebra,
    between,
    for_all,
    implies,
    prove,
    show_all,
    substitute,
    use_at,
)

from .. import theorem_2_1
from ..convex import second_condition as claims
from ..convex.closing_remarks import residual_form
from ..convex.example_losses import FINE, LARGE, lopsided
from ..convex.lemma_5_1 import positive_multiple
from ..convex.regularity import below_chord, best_on_ray, convex, finite, first_condition
from ..convex.second_condition import quartic, ray_minimiser
from ..convex.theorem_5_2 import learnt
from ..convex.vocabulary import (
    L,
    gamma,
    gamma_0,
    label_error,
    loss,
    loss_alpha,
    loss_beta,
    loss_error,
    loss_learn,
    mu,
)
from ..vocabulary import X, dot, e, i, k, mse, p, s, t, u, v, x, y
from . import convex_learner as learner
from . import convex_path as path
from . import convex_rays as rays
from . import convex_shapes as shapes
from .convex_curvature import quadratic_growth, step_length, towards
from .convex_descent import best_multiple_is_positive, first_step, other_direction_loses
from .convex_learner import FITS, INFORMED, best_multiple, output
from .convex_means import (
    MEANS,
    apply,
    combination_dot,
    entries_of_equal,
    fix,
    loss_of,
    mean_equals,
    meaning,
)
from .convex_rays import WIDE, some_best
from .convex_rescaling import factor_of_multiple
from .convex_shapes import embedded, formula_of
from .convex_strict_jensen import noise_strictly_raises_loss
from .convex_theorems import halved
from .elementary import sqrt_at_least, times_monotone
from .sums import square_nonnegative
from .vectors import agree_at, mse_expanded, same_vector, show_agree


@proves(claims.positivity)
def positivity(goal: Term) -> Theorem:
    found, descent = (substitute(each, {u: embedded}) for each in (some_best, first_step))
    least = ray_minimiser(loss, gamma_0)
    none_best = for_all(gamma, ~best_on_ray(loss, gamma_0, gamma))
    return prove(
        goal,
        shapes.embedded_measures,
        # Some gamma is best, so the chosen one is.
        rays.some_multiple_is_best(u=embedded, radius=2),
        shapes.best_multiple_is_best_on_ray(u=embedded, gamma=found),
        use_at(none_best, found),
        show_all(none_best),
        [apply(best_on_ray(loss, gamma_0, least), each) for each in (gamma, descent)],
        # A small positive gamma beats all that are not positive.
        [other_direction_loses(u=embedded, radius=2, gamma=each) for each in (gamma, least)],
        [
            learner.multiples_have_ray_loss(u=embedded, gamma=each)
            for each in (gamma, least, descent)
        ],
        unfolding=[first_condition, ray_minimiser],
    )


@Lemma
def rescales_when_informed() -> Theorem:
    """The output is as good as its projection on u, so it is that projection, and a best one."""
    weights = {"s": loss_alpha(loss, k, i, v), "t": loss_beta(loss, k, i, v)}
    chosen = weights["s"] * X(i) + weights["t"] * v
    scale = learner.coefficient(chosen)
    return prove(
        implies(WIDE, FITS, INFORMED, positive_multiple(output, u)),
        learner.fit_measures(**weights),
        rays.some_multiple_is_best,
        learner.output_is_as_good(gamma=some_best),
        learner.projection_is_better(**weights),
        use_at(best_multiple(some_best), scale),
        learner.projection_measures(v=chosen),
        noise_strictly_raises_loss(u=scale * u, v=chosen, height=chosen[k]),
        show_all(best_multiple(scale), lambda at: use_at(best_multiple(some_best), at)),
        best_multiple_is_positive(gamma=scale),
        show_agree(
            output,
            scale * u,
            lambda j: [agree_at(chosen, scale * u, j), entries_of_equal(u=output, v=chosen, j=j)],
        ),
        factor_of_multiple(gamma=scale, v=output),
        unfolding=[first_condition, loss_learn],
    )


@proves(claims.rescales)
def rescales(goal: Term) -> Theorem:
    along_path = path.rescaled_along_path(WIDE, rescales_when_informed(**path.AT_VERTEX))
    return prove(goal, along_path(radius=2))


@proves(claims.lower_bound)
def lower_bound(goal: Term) -> Theorem:
    bound = theorem_2_1.bound
    below_half = algebra(implies(p >= 1, mu > 0, mu / 2 * bound <= mu / 2), sqrt_at_least(x=p, y=1))
    return prove(
        goal,
        claims.rescales(i=k),
        path.multiple_has_larger_error,
        theorem_2_1.lower_bound,
        halved(36),
        # Within 1 of the label the paper's argument applies; beyond, the excess is mu/2 or more.
        rays.near_label_is_in_ball(v=learnt, radius=2),
        path.excess_in_ball(radius=2, x=bound),
        rays.linear_growth(v=learnt, y=1, radius=2),
        below_half,
        unfolding=[first_condition, loss_error, label_error],
    )


@Lemma
def chord_margin() -> Theorem:
    return algebra(implies(between(0, t, 1), t * (1 - t) * (x - s) ** 2 >= 0))


@Lemma
def square_is_convex() -> Theorem:
    """The square of a number between 0 and a mixture is at most the mixture of the squares."""
    mixed = t * x + (1 - t) * s
    return algebra(
        implies(between(0, t, 1), between(0, y, mixed), y**2 <= t * x**2 + (1 - t) * s**2),
        chord_margin,
        times_monotone(x=y, y=mixed, z=y + mixed),
    )


@proves(claims.lopsided_shape)
def lopsided_shape(goal: Term) -> Theorem:
    mixed = t * x + (1 - t) * s
    short_x, short_s, short_mixed = (MAX(y - each, 0) for each in (x, s, mixed))
    shortfall = algebra(implies(between(0, t, 1), short_mixed <= t * short_x + (1 - t) * short_s))
    fine = prove(
        implies(between(0, t, 1), short_mixed**2 <= t * short_x**2 + (1 - t) * short_s**2),
        shortfall,
        square_is_convex(x=short_x, s=short_s, y=short_mixed),
    )
    # The squared error lies exactly t (1 - t) (x - s)^2 below its chord.
    squares = algebra(
        (mixed - y) ** 2 == t * (x - y) ** 2 + (1 - t) * (s - y) ** 2 - t * (1 - t) * (x - s) ** 2
    )
    splits = algebra(
        t * lopsided[x][y] == t * (x - y) ** 2 + IF(y >= LARGE, FINE * (t * short_x**2), 0),
        formula_of(lopsided, x, y),
    )
    least = algebra(
        lopsided[y][y] <= lopsided[x][y], formula_of(lopsided, x, y), formula_of(lopsided, y, y)
    )
    return prove(
        goal, squares, fine, splits, splits(t=1 - t, x=s), formula_of(lopsided, mixed, y), least
    )


@Lemma
def quartic_formula() -> Theorem:
    return algebra(quartic[x][y] == ((x - y) ** 2) ** 2, formula_of(quartic, x, y))


@proves(claims.quartic_meets_rest)
def quartic_meets_rest(goal: Term) -> Theorem:
    # The square of a non-negative convex function is convex.
    mixed = t * x + (1 - t) * s
    square_x, square_s, square_mixed = ((each - y) ** 2 for each in (x, s, mixed))
    squares = algebra(
        implies(between(0, t, 1), between(0, square_mixed, t * square_x + (1 - t) * square_s)),
        square_nonnegative(x=mixed - y),
        chord_margin,
    )
    below = prove(
        substitute(below_chord, {loss: quartic}),
        squares,
        square_is_convex(x=square_x, s=square_s, y=square_mixed),
        [quartic_formula(x=each) for each in (x, s, mixed)],
    )
    (label, one, other, share), is_convex = fix(meaning(convex(quartic)), 4)
    (prediction, target), is_residual = fix(meaning(residual_form(quartic)), 2)
    return prove(
        goal,
        is_convex,
        below(y=label, x=one, s=other, t=share),
        is_residual,
        quartic_formula(x=prediction, y=target),
        quartic_formula(x=prediction - target, y=0),
        shapes.residual_loss_least_at_label(loss=quartic),
        shapes.residual_loss_meets_second_condition(loss=quartic),
        unfolding=[convex, residual_form],
    )


@proves(claims.quartic_is_flat)
def quartic_is_flat(goal: Term) -> Theorem:
    # At the fraction t of the way from the label to 0, the loss is t^4 times that at 0.
    near, fourth = towards(e(k), rays.zero, t), (t * t) * (t * t)
    at_zero = L(quartic, k, rays.zero)
    scaled = algebra(
        implies(x == t * s + (1 - t) * y, quartic[x][y] == fourth * quartic[s][y]),
        quartic_formula,
        quartic_formula(x=s),
    )
    homogeneous = prove(
        implies(k >= 1, finite(quartic, k), L(quartic, k, near) == fourth * at_zero),
        mean_equals(
            loss_of(near, quartic),
            [(fourth, loss_of(rays.zero, quartic)), (0, loss_of(rays.zero, quartic))],
            lambda at: [
                scaled(x=dot(k, near, at), s=dot(k, rays.zero, at), y=dot(k, e(k), at)),
                combination_dot(s=t, u=rays.zero, t=1 - t, v=e(k), z=at),
            ],
        ),
        apply(finite(quartic, k), rays.zero),
        unfolding=MEANS,
    )
    distance = algebra(
        implies(k >= 1, between(0, t, 1), (mse(k, near) == t * t) & (mse(k, near) <= 1)),
        step_length(u=e(k), v=rays.zero),
        mse_expanded(v=rays.zero),
        rays.axis_measures(x=0, v=rays.zero),
        unfolding=[mse],
    )

    # For a small t that is less than mu/2 t^2.
    small = mu / (mu + 2 * abs(at_zero) + 1)
    short = algebra(implies(mu > 0, (small > 0) & (small <= 1) & (small * at_zero < mu / 2)))
    slower = algebra(implies(mu > 0, t > 0, t <= 1, t * x < mu / 2, fourth * x < mu / 2 * (t * t)))
    return prove(
        goal,
        claims.quartic_meets_rest,
        short,
        slower(t=small, x=at_zero),
        homogeneous(t=small),
        distance(t=small),
        rays.near_label_is_in_ball(v=substitute(near, {t: small}), radius=2),
        quadratic_growth(loss=quartic, v=substitute(near, {t: small}), radius=2),
        homogeneous(t=0),
        same_vector(towards(e(k), rays.zero, 0), e(k)),
        unfolding=[first_condition],
    )
