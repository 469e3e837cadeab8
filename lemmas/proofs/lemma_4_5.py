"""Lemma 4.5 without generating functions: the tails and their closed form obey one recurrence."""

from collections.abc import Callable

from netagg.audit import proves
from netagg.logic import (
    IF,
    SUM,
    Induction,
    Lemma,
    Operand,
    Term,
    Theorem,
    algebra,
    as_term,
    between,
    binomial,
    implies,
    prove,
    unfold,
)

from .. import lemma_4_5
from ..appendix_a6 import ratio
from ..appendix_a6.ratio import shrinking_product
from ..lemma_4_4 import impulse
from ..lemma_4_5 import ratio_product, tail
from ..vocabulary import HALF, N, k, n, p
from .binomials import absorption, binomial_support, pascal
from .elementary import (
    ON_EXPONENT,
    power_of_sum,
    power_positive,
    power_step,
    power_zero,
    times_one,
    times_positive,
)
from .one_pass_map import impulse_border, impulse_support, map_tail_recurrence, map_whole_tail
from .ratio import ON_FACTORS, UP_TO_P
from .sums import sum_first, termwise


def closed_form(p: Term, N: Operand) -> Term:
    return IF(p >= N, binomial(2 * p - N, p) * HALF ** (2 * p - N), 0)


@Lemma
def tail_vanishes() -> Theorem:
    return prove(
        implies(p >= 0, N > p, tail(k, p, N) == 0),
        termwise(SUM(impulse(k, p), N + 1, k - 1) == 0, lambda i: impulse_support(n=p, i=i)),
        unfolding=[tail],
    )


@Lemma
def first_tail() -> Theorem:
    return prove(
        implies(k >= 2, tail(k, 0, 0) == 1),
        sum_first(f=impulse(k, 0), low=1, high=k - 1),
        impulse_border(n=0, i=1),
        tail_vanishes(p=0, N=1),
        unfolding=[tail],
    )


def recurs(table: Callable[[Term, Operand], Term]) -> Term:
    """The recurrence in row p of a table of tails."""
    mean = (table(p - 1, N - 1) + table(p, N + 1)) / 2
    return (table(p, 0) == table(p, 1)) & implies(between(1, N, p), table(p, N) == mean)


@Lemma
def tail_recurrence() -> Theorem:
    before = impulse(k, p - 1)
    return prove(
        implies(between(1, p, k - 2), recurs(lambda p, N: tail(k, p, N))),
        unfold(impulse(k, p)),
        map_whole_tail(v=before),
        map_tail_recurrence(v=before),
        impulse_support(n=p - 1, i=k - 1),
        unfolding=[tail],
    )


@Lemma
def closed_form_recurrence() -> Theorem:
    # The central binomial is twice the one above it, and the rest is Pascal's rule.
    central = algebra(
        implies(p >= 1, binomial(2 * p, p) == 2 * binomial(2 * p - 1, p)), absorption(n=2 * p, r=p)
    )
    return algebra(
        implies(p >= 1, recurs(closed_form)),
        central,
        power_step(x=HALF, n=2 * p - 1),
        pascal(n=2 * p - N, r=p),
        binomial_support(n=2 * p - N - 1, r=p),
        power_step(x=HALF, n=2 * p - N - 1),
    )


@proves(lemma_4_5.tail_formula)
def tail_formula(goal: Term) -> Theorem:
    corner = prove(
        implies(p == 0, closed_form(p, 0) == 1),
        unfold(binomial(2 * p, p)),
        power_zero(x=HALF, n=2 * p),
        times_one(x=binomial(2 * p, p), y=HALF ** (2 * p)),
    )
    return prove(
        goal,
        first_tail,
        corner,
        tail_vanishes,
        tail_recurrence,
        closed_form_recurrence,
        induction=Induction([p, k - N], [{p: p - 1, N: N - 1}, {N: N + 1}]),
    )


@Lemma
def whole_tail_positive() -> Theorem:
    return prove(
        implies(between(0, p, k - 2), tail(k, p, 0) > 0),
        lemma_4_5.tail_formula(N=0),
        binomial_support(n=2 * p, r=p),
        power_positive(x=HALF, n=2 * p),
        times_positive(x=binomial(2 * p, p), y=HALF ** (2 * p)),
    )


@proves(lemma_4_5.tail_ratio)
def tail_ratio(goal: Term) -> Theorem:
    # 2^-(2p - N) = 2^N 2^-2p.
    reciprocal = algebra(
        implies(n >= 0, 2**n * HALF**n == 1),
        [[power_zero(x=base), power_step(x=base, n=n - 1)] for base in (as_term(2), HALF)],
        induction=ON_EXPONENT,
    )
    powers = algebra(
        implies(UP_TO_P, HALF ** (2 * p - N) == 2**N * HALF ** (2 * p)),
        reciprocal(n=N),
        power_of_sum(x=HALF, m=2 * p - N, n=N),
    )

    # So the ratio of the tails is that of the binomials, times 2^N.
    of_binomials = algebra(
        implies(
            lemma_4_5.tail_ratio.hypothesis,
            tail(k, p, N) / tail(k, p, 0) == 2**N * binomial(2 * p - N, p) / binomial(2 * p, p),
        ),
        lemma_4_5.tail_formula,
        lemma_4_5.tail_formula(N=0),
        whole_tail_positive,
        powers,
    )

    # 2(p - j)/(2p - j) = 1 - j/(2p - j).
    same_factors = algebra(
        implies(UP_TO_P, ratio_product == shrinking_product),
        unfold(ratio_product, shrinking_product),
        induction=ON_FACTORS,
    )
    return prove(goal, of_binomials, ratio.binomial_ratio, same_factors, ratio.product_bound)
