"""Lemma 5.1 and the steps of its printed proof, where the radius is 2."""

from netagg.audit import proves
from netagg.logic import (
    Term,
    Theorem,
    algebra,
    implies,
    prove,
    ratio,
    show_all,
    unfold,
)
from netagg.logic.terms import conjuncts

from .. import lemma_4_2
from ..convex import lemma_5_1
from ..convex.lemma_5_1 import (
    candidate,
    factor,
    fit,
    noise,
    output,
    parent,
    parent_fit,
    projection,
    residual,
)
from ..convex.regularity import first_condition
from ..convex.vocabulary import gamma, loss, loss_error, loss_predictor
from ..vocabulary import X, alpha, beta, dot, e, error, i, j, k, learn, mse, norm2, p, predictor
from . import convex_learner as learner
from . import convex_path as path
from .convex_means import difference_norm, label_measures, multiple_dot
from .convex_path import AT_VERTEX
from .convex_rescaling import output_beats_candidates
from .elementary import times_zero
from .vectors import (
    agree_at,
    dot_difference,
    dot_of_agreeing,
    dot_symmetric,
    norm_scaled,
    show_agree,
)


@proves(lemma_5_1.rescales)
def rescales(goal: Term) -> Theorem:
    return prove(goal, path.rescaled(radius=2))


@proves(lemma_5_1.path_minimises)
def path_minimises(goal: Term) -> Theorem:
    # The output is as good as the best multiple, which no candidate beats.
    return prove(
        goal,
        path.learner_in_place(radius=2),
        path.fit_is_zero_or_informed,
        output_beats_candidates(radius=2, **AT_VERTEX),
    )


@proves(lemma_5_1.path_definition)
def path_definition(goal: Term) -> Theorem:
    start = loss_predictor(loss, k, 0, k)
    return prove(
        goal,
        [show_all(each) for each in conjuncts(lemma_5_1.path_definition.conclusion)[:2]],
        show_agree(start, 0 * e(k), lambda j: path.entries_of_zero(u=start, j=j)),
        unfold(output, loss_predictor(loss, k, p, 0), start, loss_error(loss, k, p)),
    )


@proves(lemma_5_1.residual_independent)
def residual_independent(goal: Term) -> Theorem:
    # The parent's predictor is a multiple of the least-squares parent's.
    scale = factor(k, parent, parent_fit)
    return algebra(
        goal,
        lemma_4_2.error_positive,
        difference_norm(u=e(k), v=fit),
        difference_norm(u=fit, v=e(k)),
        dot_symmetric(u=e(k), v=fit),
        lemma_4_2.residual_orthogonal,
        lemma_4_2.residual_orthogonal_to_inputs,
        path.learner_in_place(radius=2),
        dot_of_agreeing(u=parent, v=scale * parent_fit, z=residual),
        dot_symmetric(u=residual, v=scale * parent_fit),
        multiple_dot(t=scale, v=parent_fit, z=residual),
        dot_symmetric(u=residual, v=parent_fit),
        unfolding=[error, mse],
    )


@proves(lemma_5_1.conditional_mean)
def conditional_mean(goal: Term) -> Theorem:
    # What the projection drops is orthogonal to the fit and has last entry 0.
    rest = candidate - projection
    return prove(
        goal,
        path.learner_in_place(radius=2),
        learner.fit_measures(**AT_VERTEX),
        learner.projection_measures(u=fit, v=candidate),
        dot_difference(u=candidate, v=projection, z=fit),
        multiple_dot(t=ratio(dot(k, candidate, fit), norm2(k, fit)), v=fit, z=fit),
        dot_difference(u=e(k), v=fit, z=rest),
        [dot_symmetric(u=rest, v=each) for each in (fit, residual)],
        label_measures(v=rest),
        unfolding=[norm2],
    )


@proves(lemma_5_1.conditioning_helps)
def conditioning_helps(goal: Term) -> Theorem:
    return prove(
        goal,
        path.learner_in_place(radius=2),
        learner.projection_is_better(**AT_VERTEX),
        unfolding=[first_condition],
    )


@proves(lemma_5_1.multiples_feasible)
def multiples_feasible(goal: Term) -> Theorem:
    scale, refit = factor(k, parent, parent_fit), learn(k, i, parent_fit)
    weighted = (
        gamma * alpha(k, i, parent_fit) * X(i) + gamma * beta(k, i, parent_fit) / scale * parent
    )
    entry = algebra(
        implies(scale > 0, parent[j] == scale * parent_fit[j], gamma * refit[j] == weighted[j]),
        unfolding=[learn],
    )
    return prove(
        goal,
        path.learner_in_place(radius=2),
        show_agree(
            gamma * fit, weighted, lambda j: [entry(j=j), agree_at(parent, scale * parent_fit, j)]
        ),
        unfold(fit),
    )


@proves(lemma_5_1.label_plus_noise)
def label_plus_noise(goal: Term) -> Theorem:
    signal = fit[k] * e(k)
    return algebra(
        goal,
        lemma_4_2.last_range,
        lemma_4_2.norm_is_last,
        [label_measures(v=each) for each in (fit, noise)],
        difference_norm(u=fit, v=signal),
        dot_symmetric(u=fit, v=signal),
        multiple_dot(t=fit[k], v=e(k), z=fit),
        norm_scaled(t=fit[k], v=e(k)),
    )


@proves(lemma_5_1.multiples_on_ray)
def multiples_on_ray(goal: Term) -> Theorem:
    return prove(
        goal,
        lemma_4_2.norm_is_last,
        learner.multiples_have_ray_loss(u=fit),
        unfolding=[first_condition],
    )


@proves(lemma_5_1.unique_minimiser)
def unique_minimiser(goal: Term) -> Theorem:
    return prove(goal, path.best_multiple_is_output(radius=2))


@proves(lemma_5_1.first_pass_zero)
def first_pass_zero(goal: Term) -> Theorem:
    first, first_fit = loss_predictor(loss, k, 1, i), predictor(k, 1, i)
    scale = factor(k, first, first_fit)
    return prove(
        goal,
        lemma_5_1.rescales(p=1),
        lemma_4_2.first_pass_zero,
        show_agree(
            first,
            0 * e(k),
            lambda j: [
                agree_at(first, scale * first_fit, j),
                agree_at(first_fit, 0 * e(k), j),
                times_zero(x=scale, y=first_fit[j]),
            ],
        ),
    )
