"""Theorems 5.2 and 2.3, and our sharper form of the latter."""

from netagg.audit import proves
from netagg.logic import Term, Theorem, algebra, implies, prove, sqrt

from .. import lemma_4_2, theorem_2_1
from ..beyond import regular_losses, sharp_lower
from ..convex import lemma_5_1, theorem_2_3, theorem_5_2
from ..convex.lemma_5_1 import best_gamma
from ..convex.theorem_5_2 import fit, learnt
from ..convex.vocabulary import gamma, label_error, loss, mu
from ..vocabulary import Err, a, k, norm2, p, predictor, x, y
from . import convex_curvature as curvature
from . import convex_path as path
from .elementary import sqrt_positive
from .vectors import measures_of_agreeing, mse_expanded, norm_nonnegative, norm_scaled


def halved(constant: int) -> Theorem:
    """Half of mu times 1 / (constant sqrt p)."""
    return algebra(
        implies(p >= 1, mu / 2 * (1 / (constant * sqrt(p))) == mu / (2 * constant * sqrt(p))),
        sqrt_positive(x=p),
    )


@proves(theorem_5_2.rescaled_error)
def rescaled_error(goal: Term) -> Theorem:
    # By (2) and (4) the fit's squared norm and its last entry are both 1 - Err_p.
    invariants = prove(
        implies(path.PASS, (norm2(k, fit) == fit[k]) & (fit[k] == 1 - Err(k, p))),
        lemma_4_2.last_is_fit(i=k),
        lemma_4_2.norm_is_last(i=k),
        unfolding=[a, Err],
    )
    return algebra(
        goal,
        invariants,
        mse_expanded(v=gamma * fit),
        norm_scaled(t=gamma, v=fit),
        norm_nonnegative(v=fit),
    )


@proves(theorem_5_2.lower_bound)
def squared_error_bound(goal: Term) -> Theorem:
    return prove(
        goal, lemma_5_1.rescales(i=k), path.multiple_has_larger_error, theorem_2_1.lower_bound
    )


@proves(theorem_2_3.stays_in_ball)
def stays_in_ball(goal: Term) -> Theorem:
    last_fit = predictor(k, p, k)
    scale = best_gamma(loss, 2, last_fit[k])
    near = algebra(implies(x > 0, x <= 2, y >= 0, (1 - x) ** 2 * y + (1 - y) <= 1))
    return prove(
        goal,
        lemma_5_1.unique_minimiser(i=k),
        lemma_4_2.last_range(i=k),
        measures_of_agreeing(u=learnt, v=scale * last_fit),
        theorem_5_2.rescaled_error(gamma=scale),
        near(x=scale, y=fit[k]),
        unfolding=[a],
    )


@proves(theorem_2_3.quadratic_growth)
def quadratic_growth(goal: Term) -> Theorem:
    return prove(goal, curvature.quadratic_growth(radius=2), unfolding=[label_error])


@proves(theorem_2_3.lower_bound)
def excess_bound(goal: Term) -> Theorem:
    return prove(
        goal,
        theorem_5_2.lower_bound,
        theorem_2_3.stays_in_ball,
        path.excess_in_ball(radius=2, x=theorem_2_1.bound),
        halved(36),
    )


@proves(regular_losses.lower_bound)
def sharp_excess_bound(goal: Term) -> Theorem:
    return prove(
        goal,
        sharp_lower.lower_bound,
        path.excess_from_least_squares(radius=2, x=1 / (3 * sqrt(p))),
        halved(3),
    )
