"""Under a regular loss, one learner outputs a positive multiple of its least-squares fit u."""

from netagg.logic import (
    Lemma,
    Theorem,
    algebra,
    all_of,
    implies,
    prove,
    show_all,
)
from netagg.logic.terms import parts

from ..convex.lemma_5_1 import best_gamma, factor, positive_multiple
from ..convex.regularity import best_on_ray, first_condition, second_condition
from ..convex.vocabulary import (
    L,
    gamma,
    loss,
    radius,
)
from ..vocabulary import agree, k, norm2, u, v, x
from .convex_curvature import FIRST
from .convex_learner import (
    BALANCED,
    FITS,
    INFORMED,
    best_multiple,
    best_multiple_beats_candidates,
    fit_measures,
    multiples_have_ray_loss,
    output,
    output_is_as_good,
    output_is_interior_best_multiple,
)
from .convex_means import (
    apply,
    instance,
    loss_by_norm_and_last,
    meaning,
    witness,
)
from .learner import candidate
from .vectors import agree_at, norm_scaled

best = best_gamma(loss, radius, u[k])
REGULAR = FIRST & second_condition(loss, radius)


@Lemma
def best_when_informed() -> Theorem:
    """The second condition gives the best multiple, and it is inside the ball."""
    second = second_condition(loss, radius)
    _, has_property = witness(parts(instance(meaning(second), u[k]))[1])
    given = prove(
        implies(second, INFORMED, (best > 0) & (best <= radius) & best_on_ray(loss, u[k], best)),
        apply(second, u[k]),
        has_property,
        unfolding=[best_gamma],
    )
    inside = algebra(
        implies(second, INFORMED, BALANCED, norm2(k, best * u) < radius**2),
        given,
        norm_scaled(t=best, v=u),
    )
    return prove(
        implies(
            REGULAR,
            BALANCED,
            INFORMED,
            all_of(best > 0, best <= radius, norm2(k, best * u) < radius**2, best_multiple(best)),
        ),
        given,
        inside,
        multiples_have_ray_loss(gamma=best),
        show_all(
            best_multiple(best),
            lambda at: [
                apply(best_on_ray(loss, u[k], best), at),
                multiples_have_ray_loss(gamma=at),
            ],
        ),
        unfolding=[first_condition],
    )


@Lemma
def best_when_uninformed() -> Theorem:
    """If u is 0, every multiple of it is best, and is inside the ball."""
    vanishes = algebra(
        implies(
            BALANCED,
            u[k] == 0,
            radius >= 1,
            (norm2(k, x * u) == 0) & ((x * u)[k] == 0) & (radius**2 > 0),
        ),
        norm_scaled(t=x, v=u),
    )
    return prove(
        implies(
            FIRST, BALANCED, u[k] == 0, (norm2(k, gamma * u) < radius**2) & best_multiple(gamma)
        ),
        vanishes(x=gamma),
        show_all(
            best_multiple(gamma),
            lambda at: [vanishes(x=at), loss_by_norm_and_last(n=k, u=gamma * u, v=at * u)],
        ),
        unfolding=[first_condition],
    )


@Lemma
def factor_of_multiple() -> Theorem:
    """The factor from u to a positive multiple v is the one that it should be."""
    is_multiple = (k >= 1) & (gamma > 0) & agree(v, gamma * u) & (u[k] != 0)
    value = algebra(
        implies(is_multiple, factor(k, v, u) == gamma),
        agree_at(v, gamma * u, k),
        unfolding=[factor],
    )
    return prove(implies(is_multiple, positive_multiple(v, u)), value)


@Lemma
def rescales_when_uninformed() -> Theorem:
    scale = factor(k, output, u)
    return prove(
        implies(FIRST, FITS, u[k] == 0, positive_multiple(output, u)),
        fit_measures,
        best_when_uninformed(gamma=scale),
        output_is_interior_best_multiple(gamma=scale),
        unfolding=[factor],
    )


@Lemma
def rescales_when_informed() -> Theorem:
    return prove(
        implies(REGULAR, FITS, INFORMED, positive_multiple(output, u)),
        fit_measures,
        best_when_informed,
        output_is_interior_best_multiple(gamma=best),
        factor_of_multiple(gamma=best, v=output),
    )


@Lemma
def output_beats_candidates() -> Theorem:
    return prove(
        implies(REGULAR, FITS, (u[k] == 0) | INFORMED, L(loss, k, output) <= L(loss, k, candidate)),
        fit_measures,
        best_when_informed,
        best_when_uninformed(gamma=best),
        output_is_as_good(gamma=best),
        best_multiple_beats_candidates(gamma=best),
        unfolding=[first_condition],
    )
