"""Means of a function of one Gaussian: what symmetry, rotation and independence give."""

from netagg.logic import (
    Facts,
    Lambda,
    Lemma,
    Operand,
    Term,
    Theorem,
    algebra,
    all_of,
    as_term,
    implies,
    prove,
    show_equal,
    unfold,
)

from ..convex.assumptions import gaussian_covariance, gaussian_law, product, u_2, v_2
from ..convex.calculus import independence, mean_of_constant, tame_is_integrable
from ..convex.function_means import (
    LINEAR,
    PLAIN,
    QUADRATIC,
    across,
    along,
    average,
    has_means,
    r,
    tame,
    times_linear,
    times_square,
)
from ..convex.named_functions import ONE, SQUARE, h, one, square
from ..convex.theorem_2_2 import has_eigenvalues
from ..convex.vocabulary import of_pair, pair_integrable, pair_mean, z
from ..vocabulary import dot, e, k, n, norm2, s, u, v, y
from .convex_means import combination_dot, combination_norm, label_measures, multiple_dot
from .gaussian_tactics import opened, show_tame, take_means
from .sums import cauchy_schwarz
from .vectors import dot_linear, dot_symmetric, norm_scaled

TAME = (k >= 1) & tame(h)
G = dot(1, e(1), z)  # the standard Gaussian of `across` and `along`


def scaled(scale: Operand) -> Term:
    """scale * G, as those two words write it."""
    return dot(1, scale * e(1), z)


def scaling(*scales: Operand) -> Facts:
    return [multiple_dot(k=1, t=scale, v=e(1)) for scale in scales]


@Lemma
def dot_bounded() -> Theorem:
    return prove(
        dot(k, u, v) ** 2 <= norm2(k, u) * norm2(k, v),
        cauchy_schwarz(f=u, g=v, low=1, high=k),
        unfolding=[norm2, dot],
    )


# Constants and squares


@Lemma
def one_is_tame() -> Theorem:
    return show_tame(tame(one), unfolding=[ONE])


@Lemma
def square_is_tame() -> Theorem:
    return show_tame(tame(square), unfolding=[SQUARE])


@Lemma
def average_of_one() -> Theorem:
    _, statistic, facts = opened(average(one, k, u))
    return prove(
        implies(k >= 1, average(one, k, u) == 1),
        facts,
        show_equal(statistic, Lambda(z, as_term(1))),
        mean_of_constant(t=1),
        unfolding=[ONE],
    )


@Lemma
def average_of_square() -> Theorem:
    _, statistic, facts = opened(average(square, k, u))
    return prove(
        implies(k >= 1, average(square, k, u) == norm2(k, u)),
        facts,
        show_equal(statistic, of_pair(product, k, u, u)),
        gaussian_covariance(v=u),
        unfolding=[SQUARE, pair_mean, norm2],
    )


# Rotation: only covariances matter


@Lemma
def average_by_norm() -> Theorem:
    return prove(
        implies(TAME, n >= 1, norm2(n, u_2) == norm2(k, u), average(h, n, u_2) == average(h, k, u)),
        gaussian_law(f=PLAIN, v=u, v_2=u_2),
        tame_is_integrable,
        unfolding=[average, has_means, norm2],
    )


@Lemma
def same_law() -> Theorem:
    return prove(
        implies(
            TAME,
            n >= 1,
            norm2(n, u_2) == norm2(k, u),
            dot(n, u_2, v_2) == dot(k, u, v),
            norm2(n, v_2) == norm2(k, v),
            all_of(
                *(word(h, n, u_2, v_2) == word(h, k, u, v) for word in (times_linear, times_square))
            ),
        ),
        gaussian_law(f=LINEAR),
        gaussian_law(f=QUADRATIC),
        tame_is_integrable,
        unfolding=[times_linear, times_square, has_means, norm2],
    )


@Lemma
def scaled_unit() -> Theorem:
    return algebra(
        implies(norm2(k, v) == 1, (norm2(k, r * v) == r * r) & (dot(k, r * v, v) == r)),
        norm_scaled(t=r),
        multiple_dot(t=r, z=v),
        unfold(norm2(k, v)),
    )


@Lemma
def scaled_axis() -> Theorem:
    axis = e(1)
    return prove(
        (norm2(1, axis) == 1) & (norm2(1, r * axis) == r * r) & (dot(1, r * axis, axis) == r),
        label_measures(k=1),
        scaled_unit(k=1, v=axis),
    )


@Lemma
def average_is_radial() -> Theorem:
    return prove(
        implies(TAME, norm2(k, u) == r * r, average(h, k, u) == across(h, r)),
        average_by_norm(n=1, u_2=r * e(1)),
        scaled_axis,
        unfolding=[across],
    )


# Reflection: if s u is the part of v along u, then 2 s u - v is its mirror image in u

PROJECTS = s * norm2(k, u) == dot(k, u, v)


def mirror(scale: Term, axis: Term, vector: Term) -> Term:
    return 2 * scale * axis + -1 * vector


@Lemma
def mirror_measures() -> Theorem:
    image = mirror(s, u, v)
    return algebra(
        implies(PROJECTS, (norm2(k, image) == norm2(k, v)) & (dot(k, u, image) == dot(k, u, v))),
        combination_norm(s=2 * s, t=-1),
        dot_linear(z=u, s=2 * s, t=-1),
        unfold(norm2(k, u)),
    )


@Lemma
def only_projection_counts() -> Theorem:
    """The part of v that is uncorrelated with u adds nothing to the mean of h(u.Z) v.Z."""
    image = mirror(s, u, v)
    together = take_means(
        implies(
            TAME,
            times_linear(h, k, u, v) + times_linear(h, k, u, image)
            == 2 * (s * times_linear(h, k, u, u)),
        ),
        combination_dot(s=2 * s, t=-1),
    )
    return prove(
        implies(TAME, PROJECTS, times_linear(h, k, u, v) == s * times_linear(h, k, u, u)),
        together,
        mirror_measures,
        same_law(n=k, u_2=u, v_2=image),
    )


def mean_vector(function: Term, vector: Term) -> Term:
    """The mean of function(vector.Z) Z."""
    return times_linear(function, k, vector, vector) / norm2(k, vector) * vector


@Lemma
def times_linear_is_dot() -> Theorem:
    size = norm2(k, u)
    return algebra(
        implies(TAME, times_linear(h, k, u, v) == dot(k, mean_vector(h, u), v)),
        only_projection_counts(s=dot(k, u, v) / size),
        only_projection_counts(s=0),
        dot_bounded,
        multiple_dot(t=times_linear(h, k, u, u) / size, v=u, z=v),
    )


@Lemma
def independent_square() -> Theorem:
    return prove(
        implies(
            TAME, dot(k, u, v) == 0, times_square(h, k, u, v) == average(h, k, u) * norm2(k, v)
        ),
        independence(g=Lambda(y, y**2)),
        gaussian_covariance(u=v),
        tame_is_integrable,
        unfolding=[times_square, average, has_means, pair_mean, pair_integrable, norm2],
    )


@Lemma
def eigenvalues() -> Theorem:
    unit, centre, share = norm2(k, v) == 1, r * v, dot(k, v, u)
    image, rest = mirror(share, v, u), 1 * u + -share * v

    def form(vector: Term) -> Term:
        return times_square(h, k, centre, vector)

    # Write u = share v + rest. The cross terms of u and of its mirror image cancel.
    split = take_means(
        implies(TAME, form(u) + form(image) == 2 * share**2 * form(v) + 2 * form(rest)),
        combination_dot(s=2 * share, u=v, t=-1, v=u),
        combination_dot(s=1, t=-share),
    )
    measures = algebra(
        implies(
            unit,
            all_of(
                norm2(k, image) == norm2(k, u),
                dot(k, centre, image) == dot(k, centre, u),
                norm2(k, rest) == norm2(k, u) - share**2,
                dot(k, centre, rest) == 0,
            ),
        ),
        mirror_measures(s=share, u=v, v=u),
        [multiple_dot(t=r, z=each) for each in (image, u, rest)],
        combination_norm(s=1, t=-share),
        dot_linear(z=v, s=1, t=-share),
        dot_symmetric,
        unfold(norm2(k, v)),
    )

    # The image has the law of u, the part on v rotates onto an axis, and the rest is independent.
    each_part = prove(
        implies(
            TAME,
            unit,
            all_of(
                form(image) == form(u),
                form(v) == along(h, r),
                form(rest) == across(h, r) * (norm2(k, u) - share**2),
            ),
        ),
        measures,
        same_law(n=k, u=centre, v=u, u_2=centre, v_2=image),
        same_law(n=1, u=centre, u_2=r * e(1), v_2=e(1)),
        scaled_unit,
        scaled_axis,
        independent_square(u=centre, v=rest),
        average_is_radial(u=centre),
        unfolding=[along],
    )
    return algebra(implies(TAME, unit, has_eigenvalues(h)), split, each_part)
