"""Learners on any path: orthogonality, and what it says of the error and the excess."""

from netagg.audit import proves
from netagg.logic import (
    Facts,
    Induction,
    Lambda,
    Lemma,
    Sum,
    Term,
    Theorem,
    algebra,
    between,
    every,
    implies,
    prove,
    show_all,
    unfold,
    use_at,
)
from netagg.logic.terms import conjuncts

from ..beyond import coverage
from ..beyond.coverage import IS_IDEAL, excess, ideal, residual, w
from ..beyond.coverage_paths import (
    P,
    choice,
    combination,
    d,
    feature,
    label,
    m,
    output,
    own_weights,
    parent_weight,
    path_error,
    sees,
    visible,
)
from ..vocabulary import agree, dot, e, i, j, n, norm2, r, s, t, u, v, x, y
from .elementary import times_zero
from .sums import sum_of_one_term, termwise
from .vectors import norm_nonnegative, z

ON_N = Induction([n], [{n: n - 1}])

parent = output(P, n - 1)
alpha, beta = own_weights(P, n), parent_weight(P, n)


def inner(left: Term, right: Term) -> Term:
    """The sum that dot(d, left, right) unfolds to."""
    return Sum(j, 1, d, left[j] * right[j])


def square(vector: Term) -> Term:
    return inner(vector, vector)


def weighted_correlations(weights: Term, vector: Term) -> Term:
    return Sum(i, 1, m, weights[i] * dot(d, vector, feature(P, i)))


@Lemma
def output_unfolded() -> Theorem:
    return prove(
        implies(n <= 0, output(P, n) == 0 * label(P))
        & implies(n >= 1, output(P, n) == choice(P, n, alpha, beta, parent)),
        unfold(output(P, n)),
    )


@proves(coverage.definitions)
def definitions(goal: Term) -> Theorem:
    equal_agree = prove(implies(u == v, agree(u, v, d)), show_all(agree(u, v, d)))
    return prove(
        goal,
        output_unfolded,
        output_unfolded(n=0),
        equal_agree(u=output(P, 0), v=0 * label(P)),
        equal_agree(u=output(P, n), v=choice(P, n, alpha, beta, parent)),
        unfolding=[path_error],
    )


# Linearity


@Lemma
def dot_combination() -> Theorem:
    """The inner product with a combination of the features, feature by feature."""

    def entry(count: Term, j: Term) -> Term:
        return Sum(i, 1, count, u[i] * feature(P, i)[j])

    def by_entries(count: Term) -> Term:
        return Sum(j, 1, d, z[j] * entry(count, j))

    # The two sums can be exchanged, by induction on the number of features.
    by_features = Sum(i, 1, n, u[i] * dot(d, z, feature(P, i)))
    one_more = by_entries(n) == by_entries(n - 1) + u[n] * inner(z, feature(P, n))
    exchanged = algebra(
        by_entries(n) == by_features,
        termwise(by_entries(n) == 0, lambda j: unfold(entry(n, j))),
        termwise(one_more, lambda j: unfold(entry(n, j))),
        unfold(by_features, dot(d, z, feature(P, n))),
        induction=ON_N,
    )
    return prove(
        dot(d, z, combination(P, u)) == weighted_correlations(u, z),
        exchanged(n=m),
        termwise(inner(z, combination(P, u)) == by_entries(m)),
        unfolding=[dot, combination],
    )


@Lemma
def dot_choice() -> Theorem:
    chosen, seen = choice(P, n, u, t, v), visible(P, n, u)
    return algebra(
        dot(d, z, chosen) == weighted_correlations(seen, z) + t * dot(d, z, v),
        termwise(inner(z, chosen) == inner(z, combination(P, seen)) + t * inner(z, v)),
        dot_combination(u=seen),
        unfolding=[dot, choice],
    )


@Lemma
def pythagoras() -> Theorem:
    """The error of u against that of v, with the cross terms kept."""
    before, after, move = label(P) - u, label(P) - v, v - u
    return algebra(
        norm2(d, before) - norm2(d, after)
        == norm2(d, move) + 2 * dot(d, after, v) - 2 * dot(d, after, u),
        termwise(
            square(before) - square(after)
            == square(move) + 2 * inner(after, v) - 2 * inner(after, u)
        ),
        unfolding=[norm2, dot],
    )


# One learner


@Lemma
def residual_orthogonal_to_choices() -> Theorem:
    direction = choice(P, n, u, t, parent)
    slope, curvature = dot(d, residual, direction), norm2(d, direction)

    # A step of s from the output along a choice is another choice.
    stepped = choice(P, n, alpha + s * u, beta + s * t, parent)
    moved, own, added = (
        Sum(i, 1, m, visible(P, n, weights)[i] * feature(P, i)[j])
        for weights in (alpha + s * u, alpha, u)
    )
    entries = algebra(
        stepped[j] == choice(P, n, alpha, beta, parent)[j] + s * direction[j],
        termwise(moved == own + s * added),
        unfolding=[choice, combination, visible],
    )
    is_step = prove(
        implies(n >= 1, stepped[j] == output(P, n)[j] + s * direction[j]), entries, output_unfolded
    )

    # So that step gains nothing.
    no_gain = algebra(
        implies(n >= 1, 2 * s * slope <= s * s * curvature),
        coverage.path_learners_minimise(u=alpha + s * u, t=beta + s * t),
        termwise(
            square(label(P) - stepped)
            == square(residual) - 2 * s * inner(residual, direction) + s * s * square(direction),
            lambda j: is_step(j=j),
        ),
        unfolding=[path_error, norm2, dot],
    )

    # The step slope / (curvature + 1) would gain, unless the slope is 0.
    step = x / (y + 1)
    flat = algebra(implies(y >= 0, 2 * step * x <= step * step * y, x == 0))
    return prove(
        implies(n >= 1, slope == 0),
        no_gain(s=slope / (curvature + 1)),
        flat(x=slope, y=curvature),
        norm_nonnegative(k=d, v=direction),
    )


@proves(coverage.orthogonal)
def orthogonal(goal: Term) -> Theorem:
    # Feature r alone is a choice if the learner sees it; e_0 puts no weight on any feature.
    term = visible(P, n, e(r))[i] * dot(d, residual, feature(P, i))
    each_term = algebra(
        implies(i != r, term == 0)
        & implies(i == r, sees(P, n, i), term == dot(d, residual, feature(P, i))),
        unfolding=[visible, e],
    )
    to_feature = prove(
        implies(n >= 1, between(1, r, m), sees(P, n, r), dot(d, residual, feature(P, r)) == 0),
        residual_orthogonal_to_choices(u=e(r), t=0),
        dot_choice(z=residual, u=e(r), t=0, v=parent),
        sum_of_one_term(f=Lambda(i, term), low=1, high=m, m=r),
        show_all(every(i, 1, m, implies(i != r, term == 0)), lambda i: each_term(i=i)),
        each_term(i=r),
    )
    to_parent = prove(
        implies(n >= 1, dot(d, residual, parent) == 0),
        residual_orthogonal_to_choices(u=e(0), t=1),
        dot_choice(z=residual, u=e(0), t=1, v=parent),
        termwise(
            weighted_correlations(visible(P, n, e(0)), residual) == 0,
            lambda i: each_term(i=i, r=0),
        ),
    )
    return prove(
        goal,
        residual_orthogonal_to_choices(u=alpha, t=beta),
        output_unfolded,
        to_parent,
        show_all(conjuncts(coverage.orthogonal.conclusion)[-1], lambda i: to_feature(r=i)),
    )


@proves(coverage.move_is_drop)
def move_is_drop(goal: Term) -> Theorem:
    return prove(
        goal, coverage.orthogonal, pythagoras(u=parent, v=output(P, n)), unfolding=[path_error]
    )


# The ideal predictor


@proves(coverage.excess_forms)
def excess_forms(goal: Term) -> Theorem:
    unexplained = label(P) - ideal

    def orthogonal_to_combination(weights: Term) -> Facts:
        return termwise(
            weighted_correlations(weights, unexplained) == 0,
            lambda i: [
                use_at(IS_IDEAL, i),
                times_zero(x=weights[i], y=dot(d, unexplained, feature(P, i))),
            ],
        )

    # The path starts from 0, which is orthogonal to everything.
    start = algebra(
        dot(d, z, 0 * label(P)) == 0, termwise(inner(z, 0 * label(P)) == 0), unfolding=[dot]
    )

    # What the ideal predictor leaves is orthogonal to the features, so to every predictor.
    to_outputs = prove(
        implies(IS_IDEAL, dot(d, unexplained, output(P, n)) == 0),
        output_unfolded,
        start(z=unexplained),
        dot_choice(z=unexplained, u=alpha, t=beta, v=parent),
        orthogonal_to_combination(visible(P, n, alpha)),
        times_zero(x=beta, y=dot(d, unexplained, parent)),
        induction=ON_N,
    )

    # |a|^2 - |b|^2 = <a + b, a - b>, for the two residuals.
    left_over = [inner(miss, ideal) - inner(miss, output(P, n)) for miss in (residual, unexplained)]
    difference = algebra(
        excess(P, w, n)
        == dot(d, residual, ideal)
        - dot(d, residual, output(P, n))
        + dot(d, unexplained, ideal)
        - dot(d, unexplained, output(P, n)),
        termwise(square(residual) - square(unexplained) == left_over[0] + left_over[1]),
        unfolding=[excess, path_error, norm2, dot],
    )
    return prove(
        goal,
        to_outputs,
        dot_combination(z=unexplained, u=w),
        orthogonal_to_combination(w),
        pythagoras(u=output(P, n), v=ideal),
        difference,
        coverage.orthogonal,
        output_unfolded,
        start(z=residual),
        unfolding=[excess, path_error],
    )
