"""What the shape of a loss says of its population loss."""

from netagg.logic import (
    FUNCTION,
    Facts,
    Lambda,
    Lemma,
    Term,
    Theorem,
    algebra,
    as_term,
    between,
    implies,
    prove,
    show_all,
    show_equal,
    sqrt,
    substitute,
    unfold,
    use_at,
    variables,
)
from netagg.logic.terms import parts

from ..assumptions import square_root
from ..convex.assumptions import gaussian_covariance, gaussian_law, product
from ..convex.closing_remarks import curved, residual_form
from ..convex.regularity import (
    best_on_ray,
    convex,
    finite,
    least_at_label,
    second_condition,
    strongly_convex,
    well_below_chord,
)
from ..convex.vocabulary import L, gamma, gamma_0, loss, mu, of_pair, radius
from ..vocabulary import dot, e, k, mse, norm2, s, t, u, v, x, y
from .convex_curvature import step_length, towards
from .convex_learner import BALANCED, best_multiple, multiples_have_ray_loss
from .convex_means import (
    CONVEX,
    FINITE,
    MEANS,
    apply,
    combination_dot,
    combination_norm,
    exhibit,
    fix,
    instance,
    label_measures,
    loss_at_midpoint,
    loss_is_convex,
    loss_of,
    mean_not_negative,
    meaning,
)
from .convex_strict_jensen import sideways, sideways_measures
from .vectors import dot_difference, mse_expanded, norm_nonnegative, norm_scaled

first, second = variables("first second", FUNCTION)

profile = Lambda(x, Lambda(y, loss[x][0]))


@Lemma
def values_of_equal() -> Theorem:
    return prove(implies(first == second, first[y] == second[y]))


def formula_of(named: Term, prediction: Term, label: Term | int) -> Facts:
    """Facts that give named[prediction][label] by the loss's definition."""
    row = named[prediction]
    return [unfold(row), values_of_equal(first=row, second=meaning(row), y=label)]


# The ray of the second condition, as a vector of length k

embedded = sqrt(gamma_0 * (1 - gamma_0)) * sideways + gamma_0 * e(k)


@Lemma
def embedded_measures() -> Theorem:
    return algebra(
        implies(
            k >= 2,
            between(0, gamma_0, 1),
            (embedded[k] == gamma_0) & (norm2(k, embedded) == gamma_0),
        ),
        combination_norm(s=sqrt(gamma_0 * (1 - gamma_0)), u=sideways, t=gamma_0, v=e(k)),
        sideways_measures,
        label_measures(v=sideways),
        square_root(x=gamma_0 * (1 - gamma_0)),
    )


@Lemma
def best_multiple_is_best_on_ray() -> Theorem:
    (other,), generalise = fix(meaning(best_on_ray(loss, gamma_0, gamma)), 1)
    return prove(
        implies(
            FINITE,
            BALANCED,
            u[k] == gamma_0,
            best_multiple(gamma),
            best_on_ray(loss, gamma_0, gamma),
        ),
        generalise,
        use_at(best_multiple(gamma), other),
        multiples_have_ray_loss,
        multiples_have_ray_loss(gamma=other),
        unfolding=[best_on_ray],
    )


def meets_second_condition(fact: Lemma, scale: Term, cap: Term | int) -> Facts:
    """Facts that give the second condition, from one that `scale` is a best multiple of u."""
    condition = second_condition(loss, cap)
    (fixed,), generalise = fix(meaning(condition), 1)
    vector = substitute(embedded, {gamma_0: fixed})
    chosen = substitute(scale, {u: vector})
    return [
        unfold(condition),
        generalise,
        embedded_measures(gamma_0=fixed),
        fact(u=vector),
        best_multiple_is_best_on_ray(u=vector, gamma_0=fixed, gamma=chosen),
        exhibit(parts(instance(meaning(condition), fixed))[1], chosen),
    ]


# Losses that are strongly convex in the prediction


@Lemma
def curved_is_convex() -> Theorem:
    (label, one, other, share), generalise = fix(meaning(convex(loss)), 4)
    margin = algebra(implies(mu > 0, between(0, t, 1), mu / 2 * t * (1 - t) * (x - s) ** 2 >= 0))
    return prove(
        implies(mu > 0, curved(loss, mu), convex(loss)),
        generalise,
        apply(curved(loss, mu), label, one, other, share),
        margin(x=one, s=other, t=share),
        unfolding=[convex],
    )


@Lemma
def curved_is_strongly_convex() -> Theorem:
    """The margin below the chord has mean mu/2 t (1 - t) |u - v|^2."""
    mixed, apart, weight = towards(v, u, t), u - v, mu / 2 * t * (1 - t)
    opposite = algebra(-x * y == -(x * y))
    below = prove(
        implies(FINITE, curved(loss, mu), well_below_chord),
        mean_not_negative(
            [
                (t, loss_of(u)),
                (1 - t, loss_of(v)),
                (-1, loss_of(mixed)),
                (-weight, of_pair(product, k, apart, apart)),
            ],
            lambda at: [
                apply(curved(loss, mu), dot(k, e(k), at), dot(k, u, at), dot(k, v, at), t),
                combination_dot(s=t, t=1 - t, z=at),
                dot_difference(z=at),
                opposite(x=weight, y=dot(k, apart, at) ** 2),
            ],
        ),
        [apply(finite(loss, k), each) for each in (u, v, mixed)],
        gaussian_covariance(u=apart, v=apart),
        opposite(x=weight, y=norm2(k, apart)),
        unfolding=[*MEANS, norm2],
    )
    conclusion = strongly_convex(loss, k, mu, radius)
    (one, other, share), generalise = fix(meaning(conclusion), 3)
    return prove(
        implies(FINITE, curved(loss, mu), conclusion),
        generalise,
        below(u=one, v=other, t=share),
        unfolding=[strongly_convex],
    )


# Losses of the residual

RESIDUAL = CONVEX & residual_form(loss)


@Lemma
def residual_loss_by_error() -> Theorem:
    """L is the mean of the profile at a Gaussian whose variance is the squared error."""
    miss, other_miss = v - e(k), u - e(k)
    by_profile = prove(
        implies(residual_form(loss), loss_of(v) == of_pair(profile, k, miss, miss)),
        show_equal(
            loss_of(v),
            of_pair(profile, k, miss, miss),
            lambda at: [
                apply(residual_form(loss), dot(k, v, at), dot(k, e(k), at)),
                dot_difference(u=v, v=e(k), z=at),
            ],
        ),
    )
    return prove(
        implies(RESIDUAL, mse(k, u) == mse(k, v), L(loss, k, u) == L(loss, k, v)),
        by_profile,
        by_profile(v=u),
        apply(finite(loss, k), v),
        gaussian_law(f=profile, u=miss, v=miss, n=k, u_2=other_miss, v_2=other_miss),
        unfolding=[*MEANS, mse, norm2],
    )


@Lemma
def residual_loss_least_at_label() -> Theorem:
    """The label is halfway between any vector and its mirror image, which has the same error."""
    mirrored = 2 * e(k) + -1 * v
    no_better = prove(
        implies(RESIDUAL, L(loss, k, e(k)) <= L(loss, k, v)),
        combination_norm(s=2, u=e(k), t=-1),
        label_measures,
        mse_expanded,
        mse_expanded(v=mirrored),
        residual_loss_by_error(u=mirrored),
        loss_at_midpoint(u=e(k)),
    )
    return prove(
        implies(RESIDUAL, least_at_label(loss, k)),
        show_all(meaning(least_at_label(loss, k)), lambda at: no_better(v=at)),
        unfolding=[least_at_label],
    )


@Lemma
def residual_loss_rises_with_error() -> Theorem:
    """Some point between the label and v has the error of u."""
    root = sqrt(x / y)
    exists = algebra(
        implies(x >= 0, x < y, between(0, root, 1) & (root * root * y == x)), square_root(x=x / y)
    )
    share = substitute(root, {x: mse(k, u), y: mse(k, v)})
    below = algebra(implies(between(0, t, 1), x <= y, t * y + (1 - t) * x <= y))
    return prove(
        implies(RESIDUAL, mse(k, u) <= mse(k, v), L(loss, k, u) <= L(loss, k, v)),
        residual_loss_by_error,
        norm_nonnegative(v=u - e(k)),
        exists(x=mse(k, u), y=mse(k, v)),
        step_length(u=e(k), t=share),
        residual_loss_by_error(v=towards(e(k), v, share)),
        loss_is_convex(u=v, v=e(k), t=share),
        residual_loss_least_at_label,
        apply(least_at_label(loss, k), v),
        below(t=share, x=L(loss, k, e(k)), y=L(loss, k, v)),
        unfolding=[mse],
    )


@Lemma
def residual_loss_keeps_scale() -> Theorem:
    """The multiple 1 has the least squared error, so the least loss."""
    least = algebra(
        implies(k >= 1, BALANCED, u[k] >= 0, mse(k, 1 * u) <= mse(k, x * u)),
        [[mse_expanded(v=each * u), norm_scaled(t=each, v=u)] for each in (1, x)],
    )
    return prove(
        implies(RESIDUAL, BALANCED, u[k] >= 0, best_multiple(1)),
        show_all(
            best_multiple(1),
            lambda at: [least(x=at), residual_loss_rises_with_error(u=1 * u, v=at * u)],
        ),
    )


@Lemma
def residual_loss_meets_second_condition() -> Theorem:
    return prove(
        implies(RESIDUAL, k >= 2, second_condition(loss, 2)),
        meets_second_condition(residual_loss_keeps_scale, as_term(1), 2),
    )
