"""From one learner to the whole path: Lemma 5.1 and the bounds, for a ball of any radius."""

from netagg.logic import (
    Facts,
    Induction,
    Lemma,
    Term,
    Theorem,
    algebra,
    all_of,
    between,
    implies,
    prove,
    substitute,
    unfold,
)

from .. import lemma_4_2
from ..convex import theorem_5_2
from ..convex.lemma_5_1 import (
    FROM_VERTEX_K,
    best_gamma,
    factor,
    fit,
    output,
    parent,
    parent_fit,
    positive_multiple,
)
from ..convex.regularity import first_condition
from ..convex.theorem_5_2 import learnt
from ..convex.vocabulary import (
    label_error,
    loss,
    loss_error,
    loss_learn,
    loss_predictor,
    mu,
    radius,
)
from ..vocabulary import Err, a, agree, e, i, k, learn, mse, norm2, p, predictor, u, v, x
from .convex_curvature import FIRST, quadratic_growth
from .convex_learner import INFORMED, output_is_interior_best_multiple
from .convex_means import entries_of_equal
from .convex_rescaling import (
    REGULAR,
    best_when_informed,
    rescales_when_informed,
    rescales_when_uninformed,
)
from .elementary import times_zero
from .learner import learn_of_multiple
from .vectors import agree_at, measures_of_agreeing, show_agree

PASS = (k >= 2) & between(1, p, k - 1)
VERTEX = PASS & between(1, i, k)
AT_VERTEX = {"u": fit, "v": parent}  # what the facts about one learner are applied to


@Lemma
def same_least_squares() -> Theorem:
    """A parent that is a positive multiple of least squares' leaves that fit unchanged."""
    refit, scale = learn(k, i, parent), factor(k, parent, parent_fit)
    return prove(
        implies(
            VERTEX,
            positive_multiple(parent, parent_fit),
            agree(refit, fit) & (output == loss_learn(loss, k, i, parent)),
        ),
        learn_of_multiple(u=parent, v=parent_fit, t=scale),
        show_agree(refit, fit, lambda j: agree_at(learn(k, i, parent_fit), refit, j)),
        unfold(fit, output),
    )


@Lemma
def fit_is_zero_or_informed() -> Theorem:
    """Before vertex k the fit is 0; from there on its last entry is in [1/2, 1)."""
    return prove(
        implies(VERTEX, (fit[k] == 0) | substitute(INFORMED, {u: fit})),
        lemma_4_2.first_pass_zero,
        agree_at(predictor(k, 1, i), 0 * e(k), k),
        lemma_4_2.last_range,
    )


@Lemma
def entries_of_zero() -> Theorem:
    return entries_of_equal(v=0 * e(k))


def rescaled_along_path(hypothesis: Term, informed_learner: Facts) -> Theorem:
    """Lemma 5.1 from position 0 on, given that it passes through each learner from vertex k on."""
    # The path starts from 0 under either loss.
    start = prove(
        implies(u == 0 * e(k), v == 0 * e(k), positive_multiple(v, u)),
        entries_of_zero(j=k),
        show_agree(
            v,
            factor(k, v, u) * u,
            lambda j: [
                entries_of_zero(j=j),
                entries_of_zero(u=v, j=j),
                times_zero(x=factor(k, v, u), y=u[j]),
            ],
        ),
        unfolding=[factor],
    )
    before, before_fit = loss_predictor(loss, k, p - 1, k), predictor(k, p - 1, k)
    return prove(
        implies(hypothesis, PASS, between(0, i, k), positive_multiple(output, fit)),
        start(u=fit, v=output),
        unfold(output, fit, before, before_fit),
        same_least_squares,
        fit_is_zero_or_informed,
        rescales_when_uninformed(**AT_VERTEX),
        informed_learner,
        induction=Induction([p, i], [{i: i - 1}, {p: p - 1, i: k}]),
    )


@Lemma
def rescaled() -> Theorem:
    return rescaled_along_path(REGULAR, rescales_when_informed(**AT_VERTEX))


@Lemma
def learner_in_place() -> Theorem:
    """What the facts about one learner need to know of a vertex."""
    return prove(
        implies(
            REGULAR,
            VERTEX,
            all_of(
                positive_multiple(parent, parent_fit),
                agree(learn(k, i, parent), fit),
                output == loss_learn(loss, k, i, parent),
            ),
        ),
        rescaled(i=i - 1),
        same_least_squares,
    )


best = best_gamma(loss, radius, fit[k])


@Lemma
def best_multiple_is_output() -> Theorem:
    return prove(
        implies(
            REGULAR,
            VERTEX,
            FROM_VERTEX_K,
            all_of(
                best > 0,
                best <= radius,
                norm2(k, best * fit) < radius**2,
                agree(output, best * fit),
            ),
        ),
        learner_in_place,
        lemma_4_2.last_range,
        lemma_4_2.norm_is_last,
        best_when_informed(u=fit),
        output_is_interior_best_multiple(gamma=best, **AT_VERTEX),
    )


@Lemma
def multiple_has_larger_error() -> Theorem:
    last_fit = predictor(k, p, k)
    scale = factor(k, learnt, last_fit)
    return prove(
        implies(PASS, positive_multiple(learnt, last_fit), mse(k, learnt) >= Err(k, p)),
        measures_of_agreeing(u=learnt, v=scale * last_fit),
        theorem_5_2.rescaled_error(gamma=scale),
        unfolding=[a],
    )


pass_excess = loss_error(loss, k, p) - label_error(loss, k)


@Lemma
def excess_in_ball() -> Theorem:
    """Inside the ball, any lower bound x on the squared error gives one on the excess."""
    inside = FIRST & (norm2(k, learnt) <= radius**2) & (mse(k, learnt) >= x)
    return algebra(
        implies(inside, pass_excess >= mu / 2 * x),
        quadratic_growth(v=learnt),
        unfolding=[first_condition, loss_error, label_error],
    )


@Lemma
def excess_from_least_squares() -> Theorem:
    """Any lower bound x on Err_p gives one on the excess."""
    last_fit = predictor(k, p, k)
    return prove(
        implies(REGULAR, PASS, Err(k, p) >= x, pass_excess >= mu / 2 * x),
        rescaled(i=k),
        multiple_has_larger_error,
        best_multiple_is_output(i=k),
        measures_of_agreeing(u=learnt, v=best_gamma(loss, radius, last_fit[k]) * last_fit),
        excess_in_ball,
    )
