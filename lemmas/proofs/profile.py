"""The profile w: (11), its support and its squares."""

from netagg.audit import proves
from netagg.logic import (
    SUM,
    Lambda,
    Lemma,
    Sum,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    show_all,
    unfold,
    use_at,
)
from netagg.logic.terms import conjuncts

from .. import lemma_4_2, lemma_4_3, profile
from ..vocabulary import Err, N, a, c, i, j, k, p, total, w, x
from .sums import sum_reverse, sum_single, sum_split, termwise

IN_A_PASS = profile.profile_facts.hypothesis


@Lemma
def profile_signs() -> Theorem:
    """The first p entries of w are positive and the others are 0."""
    zeros, negatives = conjuncts(lemma_4_2.has_signs(a(k, p)))
    return prove(
        implies(
            IN_A_PASS,
            between(1, i, k - 1),
            implies(i <= p, w(k, p)[i] > 0) & implies(i > p, w(k, p)[i] == 0),
        ),
        lemma_4_2.signs,
        use_at(zeros, k - i),
        use_at(negatives, k - i),
        unfolding=[w],
    )


@Lemma
def last_coefficient() -> Theorem:
    return prove(
        implies(IN_A_PASS, (a(k, p)[k] == 1 - Err(k, p)) & (Err(k, p) > 0) & (2 * Err(k, p) <= 1)),
        lemma_4_2.last_is_fit(i=k),
        lemma_4_2.last_range(i=k),
        unfolding=[a, Err],
    )


@Lemma
def profile_tail() -> Theorem:
    """The entries of w past N sum to the last N + 1 coefficients, since all of them sum to 0."""
    tail, reflected = SUM(w(k, p), N + 1, k - 1), Sum(j, N + 1, k - 1, a(k, p)[k - j])
    return prove(
        implies(IN_A_PASS, between(0, N, k - 1), tail == c(k, p, k - N)),
        termwise(tail == -reflected, lambda j: unfold(w(k, p)[j])),
        sum_reverse(f=a(k, p), low=N + 1, high=k - 1, m=k),
        sum_split(f=a(k, p), low=1, middle=k - N - 1, high=k),
        lemma_4_2.zero_sum(i=k),
        unfolding=[c, total, a],
    )


@proves(profile.profile_facts)
def profile_facts(goal: Term) -> Theorem:
    nonnegative, *_, tails = conjuncts(profile.profile_facts.conclusion)
    return prove(
        goal,
        show_all(nonnegative, lambda index: profile_signs(i=index)),
        show_all(tails, lambda length: profile_tail(N=length)),
        profile_tail(N=0),
        sum_single(f=a(k, p), low=k),
        last_coefficient,
        lemma_4_2.second_last,
        unfold(w(k, p)[1], c(k, p, k)),
    )


@Lemma
def profile_squares() -> Theorem:
    """The error is the sum of the squares of w and of 1 - a_k, which is the error again."""
    squares = Sum(j, 1, k - 1, w(k, p)[j] ** 2)
    reflected = Sum(j, 1, k - 1, a(k, p)[k - j] ** 2)
    sign_free = algebra((-x) ** 2 == x**2)
    return prove(
        implies(IN_A_PASS, squares + Err(k, p) ** 2 == Err(k, p)),
        termwise(squares == reflected, lambda j: [unfold(w(k, p)[j]), sign_free(x=a(k, p)[k - j])]),
        sum_reverse(f=Lambda(j, a(k, p)[j] ** 2), low=1, high=k - 1, m=k),
        lemma_4_3.error_as_squares,
        last_coefficient,
        sign_free(x=Err(k, p)),
    )


@proves(profile.ratio_suffices)
def ratio_suffices(goal: Term) -> Theorem:
    return algebra(goal, profile.profile_facts, last_coefficient)
