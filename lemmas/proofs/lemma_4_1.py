"""Lemma 4.1. Explicit weights are shown to be best with no axiom; uniqueness does the rest."""

from netagg.audit import proves
from netagg.logic import (
    IF,
    Facts,
    Lemma,
    Operand,
    Term,
    Theorem,
    algebra,
    all_of,
    as_term,
    between,
    implies,
    prove,
    ratio,
    show_all,
    substitute,
    unfold,
    use_at,
)
from netagg.logic.terms import conjuncts, parts

from .. import lemma_4_1
from ..lemma_4_1 import (
    A,
    built_alpha,
    built_beta,
    first_alpha,
    first_denominator,
    first_scale,
    last_alpha,
    last_denominator,
    last_pair,
    last_quadratic,
    last_scale,
    least_at,
    middle_alpha,
    middle_scale,
    objective,
    offset,
)
from ..vocabulary import X, agree, alpha, beta, e, i, j, k, norm2, s, t, v, x, y
from .elementary import times_nonnegative
from .learner import IS_LEARNER, candidate, excess_is_distance, learn_is_combination, output
from .squares import (
    mse_as_squares,
    mse_scaled,
    squared,
    squares,
    squares_nonnegative,
    squares_scaled,
)
from .sums import square_nonnegative, sum_first, sum_last, sum_split, termwise
from .vectors import agree_at, measures_of_agreeing, norm_nonnegative, show_agree, zero_norm

# The error of the weights (s, t), entry by entry: the feature touches entries i - 1 and i only.


@Lemma
def candidate_entry() -> Theorem:
    touched = IF(j == i, s, IF((j == i - 1) & (j >= 1), -s, 0))
    return algebra(candidate[j] == touched + t * v[j], unfolding=[X])


def untouched(position: Operand, first: Operand, last: Operand) -> Facts:
    """Facts that give a candidate's squares as those of t v, on a range that its feature misses."""
    return termwise(
        squares(s * X(position) + t * v, first, last) == squares(t * v, first, last),
        lambda j: candidate_entry(i=position, j=j),
    )


@proves(lemma_4_1.first_objective)
def first_objective(goal: Term) -> Theorem:
    first = s * X(1) + t * v
    return prove(
        goal,
        mse_as_squares(v=first),
        sum_first(f=squared(first), low=1, high=k - 1),
        untouched(1, 2, k - 1),
        [candidate_entry(i=1, j=j) for j in (1, k)],
    )


@proves(lemma_4_1.middle_objective)
def middle_objective(goal: Term) -> Theorem:
    return prove(
        goal,
        mse_as_squares(v=candidate),
        sum_split(f=squared(candidate), low=1, middle=i, high=k - 1),
        [sum_last(f=squared(candidate), low=1, high=j) for j in (i, i - 1)],
        untouched(i, 1, i - 2),
        untouched(i, i + 1, k - 1),
        [candidate_entry(j=j) for j in (i - 1, i, k)],
    )


@proves(lemma_4_1.last_objective)
def last_objective(goal: Term) -> Theorem:
    last = s * X(k) + t * v
    return prove(
        goal,
        mse_as_squares(v=last),
        sum_last(f=squared(last), low=1, high=k - 1),
        untouched(k, 1, k - 2),
        [candidate_entry(i=k, j=j) for j in (k - 1, k)],
    )


# The best s for a given t. Any other s adds a square to the error.


def at_best_alpha(learner: Term, position: Term, weight: Term, result: Term) -> Theorem:
    """With that weight on the feature, the candidate is `result`."""
    best, entries = weight * X(position) + t * v, [X, A, offset, e]
    touched = all_of(
        *(implies(near >= 1, best[near] == result[near]) for near in (position - 1, position))
    )
    return prove(
        implies(learner, agree(best, result)),
        algebra(implies(learner, touched), unfolding=entries),
        show_agree(best, result, lambda j: candidate_entry(i=position, s=weight, j=j)),
        unfolding=entries,
    )


@proves(lemma_4_1.first_best_alpha)
def first_best_alpha(goal: Term) -> Theorem:
    return algebra(
        goal,
        first_objective,
        first_objective(s=first_alpha),
        squares_scaled(low=2, high=k - 1),
        sum_last(f=squared(v), low=2, high=k),
        at_best_alpha(k >= 2, as_term(1), first_alpha, t * A(1, v)),
    )


@proves(lemma_4_1.middle_best_alpha)
def middle_best_alpha(goal: Term) -> Theorem:
    middle = lemma_4_1.middle_best_alpha.hypothesis
    least = algebra(
        implies(middle, objective(i, s) >= objective(i, middle_alpha)),
        middle_objective,
        middle_objective(s=middle_alpha),
    )

    # The best candidate is t A_i v, whose last entry is t v_k.
    return prove(
        goal,
        least,
        at_best_alpha(middle, i, middle_alpha, t * A(i, v)),
        measures_of_agreeing(u=middle_alpha * X(i) + t * v, v=t * A(i, v)),
        mse_scaled(v=A(i, v)),
        unfold(A(i, v)[k]),
    )


@proves(lemma_4_1.last_best_alpha)
def last_best_alpha(goal: Term) -> Theorem:
    return algebra(
        goal,
        last_objective,
        last_objective(s=last_alpha),
        squares_scaled(low=1, high=k - 2),
        at_best_alpha(k >= 2, k, last_alpha, t * A(k, v) + offset(k)),
    )


# The best t: a quadratic y t^2 - 2 x t with y >= 0 is least at x / y.


@proves(lemma_4_1.scales_defined)
def scales_defined(goal: Term) -> Theorem:
    # Each denominator is a sum of squares, among which is the numerator's.
    return algebra(
        goal,
        sum_last(f=squared(v), low=2, high=k),
        squares_nonnegative(low=2, high=k - 1),
        zero_norm(v=A(i, v), i=k),
        unfold(A(i, v)[k]),
        squares_nonnegative(low=1, high=k - 2),
    )


@Lemma
def quadratic_least() -> Theorem:
    best = ratio(x, y)
    solves = algebra(implies(implies(y == 0, x == 0), best * y == x), unfolding=[ratio])

    # At s = x / y, the excess of the quadratic is y (t - s)^2.
    quadratic = t**2 * y - 2 * t * x
    excess = algebra(
        implies(s * y == x, quadratic - substitute(quadratic, {t: s}) == y * (t - s) ** 2)
    )
    return prove(
        implies(y >= 0, implies(y == 0, x == 0), least_at(quadratic, best)),
        solves,
        excess(s=best),
        square_nonnegative(x=t - best),
        times_nonnegative(x=y, y=(t - best) ** 2),
    )


@proves(lemma_4_1.first_best_beta)
def first_best_beta(goal: Term) -> Theorem:
    return prove(
        goal,
        quadratic_least(x=v[k], y=first_denominator),
        squares_nonnegative(low=2, high=k),
        scales_defined(i=k),
        unfolding=[first_scale],
    )


@proves(lemma_4_1.middle_best_beta)
def middle_best_beta(goal: Term) -> Theorem:
    return prove(
        goal,
        quadratic_least(x=v[k], y=norm2(k, A(i, v))),
        norm_nonnegative(v=A(i, v)),
        scales_defined,
        unfolding=[middle_scale],
    )


@proves(lemma_4_1.last_best_beta)
def last_best_beta(goal: Term) -> Theorem:
    doubled = algebra(2 * last_quadratic == t**2 * last_denominator - 2 * t * last_pair + 1)
    return prove(
        goal,
        doubled,
        doubled(t=last_scale(k, v)),
        quadratic_least(x=last_pair, y=last_denominator),
        squares_nonnegative(low=1, high=k - 2),
        square_nonnegative(x=last_pair),
        scales_defined(i=k),
        unfolding=[last_scale],
    )


@proves(lemma_4_1.satisfiable)
def satisfiable(goal: Term) -> Theorem:
    # error(s, t) >= quadratic(t) >= quadratic(scale) = error(built weights)
    return prove(
        goal,
        [
            [best_alpha, best_beta, best_alpha(t=built_beta(k, i, v))]
            for best_alpha, best_beta in (
                (first_best_alpha, first_best_beta),
                (middle_best_alpha, middle_best_beta),
                (last_best_alpha, last_best_beta),
            )
        ],
        unfolding=[built_alpha, built_beta],
    )


# From here on the learners are assumed to minimise.


@proves(lemma_4_1.unique)
def unique(goal: Term) -> Theorem:
    # A candidate with no excess error is at distance 0 from the output.
    return prove(
        goal,
        excess_is_distance,
        show_agree(candidate, output, lambda j: zero_norm(v=candidate - output, i=j)),
    )


built = built_alpha(k, i, v) * X(i) + built_beta(k, i, v) * v


@Lemma
def output_is_built() -> Theorem:
    return prove(
        implies(IS_LEARNER, between(1, j, k), output[j] == built[j]),
        satisfiable(s=alpha(k, i, v), t=beta(k, i, v)),
        learn_is_combination,
        unique(s=built_alpha(k, i, v), t=built_beta(k, i, v)),
        agree_at(built, output, j),
    )


def vertex_map(goal: Term, position: Operand, best_alpha: Lemma, scale: Term) -> Theorem:
    """The output is the built candidate, whose entries `best_alpha` gives at t = scale."""
    at_scale = best_alpha(s=0, t=scale)
    claimed, known = parts(goal)[1], conjuncts(parts(at_scale.statement)[1])[-1]
    return prove(
        goal,
        at_scale,
        show_all(claimed, lambda j: [output_is_built(i=position, j=j), use_at(known, j)]),
        unfolding=[built_alpha, built_beta],
    )


@proves(lemma_4_1.first_map)
def first_map(goal: Term) -> Theorem:
    return vertex_map(goal, 1, first_best_alpha, first_scale(k, v))


@proves(lemma_4_1.middle_map)
def middle_map(goal: Term) -> Theorem:
    return vertex_map(goal, i, middle_best_alpha, middle_scale(k, i, v))


@proves(lemma_4_1.last_map)
def last_map(goal: Term) -> Theorem:
    return vertex_map(goal, k, last_best_alpha, last_scale(k, v))
