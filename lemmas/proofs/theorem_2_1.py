"""Theorem 2.1: the tails decay like a Gaussian, so one of length 2 sqrt(p) is small."""

from netagg.audit import proves
from netagg.logic import (
    CEIL,
    Lemma,
    Term,
    Theorem,
    algebra,
    between,
    exp,
    implies,
    prove,
    rational,
    sqrt,
)

from .. import lemma_4_3, lemma_4_5, profile, theorem_2_1
from ..assumptions import exp_above_tangent, exp_of_sum, square_root
from ..lemma_4_4 import weight
from ..lemma_4_5 import tail
from ..theorem_2_1 import bound, chosen, decay
from ..vocabulary import HALF, Err, N, c, k, n, p, s, t, x, y
from .elementary import (
    exp_monotone,
    exp_positive,
    exp_reciprocal,
    sqrt_at_least,
    times_nonnegative,
)
from .lemma_4_5 import tail_vanishes, whole_tail_positive
from .mixture import mixed_tails
from .profile import last_coefficient
from .sums import termwise


def spread(length: Term, passes: Term) -> Term:
    """The exponent of the Gaussian bounds (17) and (19), without its sign."""
    return length * (length - 1) / (4 * passes)


@Lemma
def ceiling() -> Theorem:
    return prove((x <= CEIL(x)) & (CEIL(x) < x + 1))


@Lemma
def squared_gap_monotone() -> Theorem:
    """The right side of (8) falls as the tail x grows to s and as its length y grows to t."""
    squares = algebra(implies(x <= s, s <= 1, between(0, (1 - s) ** 2, (1 - x) ** 2)))
    quotients = algebra(implies(between(0, s, x), y > 0, y <= t, x / y >= s / t))
    return prove(
        implies(x <= s, s <= 1, y > 0, y <= t, (1 - x) ** 2 / y >= (1 - s) ** 2 / t),
        squares,
        quotients(x=(1 - x) ** 2, s=(1 - s) ** 2),
    )


@proves(theorem_2_1.few_passes)
def few_passes(goal: Term) -> Theorem:
    return algebra(goal, sqrt_at_least(x=p, y=1))


# The tails decay


@proves(theorem_2_1.each_tail_decays)
def each_tail_decays(goal: Term) -> Theorem:
    age = p - n
    whole, own, common = tail(k, age, 0), spread(N, age), spread(N, p - 1)

    # (17) bounds the tail with its own age, at most p - 1, in the exponent.
    older_is_wider = algebra(implies(N >= 1, between(1, age, p - 1), own >= common))
    cleared = algebra(implies(y > 0, x / y <= s, x <= s * y))
    return prove(
        goal,
        whole_tail_positive(p=age),
        lemma_4_5.tail_ratio(p=age),
        older_is_wider,
        exp_monotone(x=-own, y=-common),
        cleared(x=tail(k, age, N), y=whole, s=decay),
        # A tail that starts past the support is 0.
        tail_vanishes(p=age),
        exp_positive(x=-common),
        times_nonnegative(x=decay, y=whole),
    )


@proves(theorem_2_1.relative_decay)
def relative_decay(goal: Term) -> Theorem:
    weighted = algebra(implies(s > 0, x <= t * y, s * x <= t * (s * y)))
    return prove(
        goal,
        theorem_2_1.tail_is_mixture,
        theorem_2_1.tail_is_mixture(N=0),
        termwise(
            mixed_tails(N) <= decay * mixed_tails(0),
            lambda n: [
                theorem_2_1.weights_positive(n=n),
                theorem_2_1.each_tail_decays(n=n),
                weighted(s=weight(k, n, p), t=decay, x=tail(k, p - n, N), y=tail(k, p - n, 0)),
            ],
        ),
        profile.profile_facts,
    )


@proves(theorem_2_1.tail_decay)
def tail_decay(goal: Term) -> Theorem:
    shrinks = algebra(implies(x > 0, y > 0, x * (1 - y) <= x))
    return prove(
        goal,
        theorem_2_1.relative_decay,
        last_coefficient,
        exp_positive(x=-spread(N, p - 1)),
        shrinks(x=decay, y=Err(k, p)),
    )


# The choice N = ceil(2 sqrt p)


@proves(theorem_2_1.choice)
def choice(goal: Term) -> Theorem:
    return algebra(goal, ceiling(x=2 * sqrt(p)), square_root(x=p), sqrt_at_least(x=p, y=2))


@proves(theorem_2_1.admissible)
def admissible(goal: Term) -> Theorem:
    fits = algebra(implies(p >= 4, between(1, 2 * sqrt(p), p)), square_root(x=p))
    return prove(goal, fits, ceiling(x=2 * sqrt(p)))


@proves(theorem_2_1.chosen_tail_small)
def chosen_tail_small(goal: Term) -> Theorem:
    # exp(1/2) = exp(1/4)^2 >= (5/4)^2 > 3/2.
    quarter = rational(1, 4)
    constant = algebra(
        exp(-HALF) < rational(2, 3),
        exp_above_tangent(x=quarter),
        exp_of_sum(x=quarter, y=quarter),
        exp_reciprocal(x=HALF),
    )

    # N(N - 1) >= 2p puts the exponent of (19) below -1/2.
    long_enough = algebra(implies(p >= 2, N * (N - 1) >= 2 * p, spread(N, p - 1) >= HALF))
    return prove(
        goal,
        constant,
        theorem_2_1.choice,
        theorem_2_1.admissible,
        theorem_2_1.tail_decay(N=chosen),
        long_enough(N=chosen),
        exp_monotone(x=-spread(chosen, p - 1), y=-HALF),
    )


@proves(theorem_2_1.conclusion)
def conclusion(goal: Term) -> Theorem:
    return prove(
        goal,
        theorem_2_1.choice,
        theorem_2_1.admissible,
        theorem_2_1.chosen_tail_small,
        squared_gap_monotone(x=c(k, p, k - chosen), s=rational(2, 3), y=chosen + 1, t=4 * sqrt(p)),
    )


@proves(theorem_2_1.lower_bound)
def lower_bound(goal: Term) -> Theorem:
    constant = algebra(
        implies(p >= 1, rational(1, 3) ** 2 / (4 * sqrt(p)) == bound), sqrt_at_least(x=p, y=1)
    )
    return prove(
        goal,
        lemma_4_3.older_bound,
        theorem_2_1.few_passes,
        theorem_2_1.admissible,
        lemma_4_3.tail_bound(N=chosen),
        theorem_2_1.conclusion,
        constant,
    )
