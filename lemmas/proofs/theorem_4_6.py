"""Theorem 4.6: the argument of Theorem 2.1 with the tail length ceil(t sqrt(p - 1) + 1)."""

from netagg.audit import proves
from netagg.logic import MAX, Lemma, Term, Theorem, algebra, exp, implies, prove, sqrt

from .. import instance, lemma_4_3, theorem_2_1, theorem_4_6
from ..assumptions import square_root
from ..theorem_2_1 import decay
from ..theorem_4_6 import chosen
from ..vocabulary import N, c, k, p, t, x
from .elementary import exp_monotone, exp_zero
from .sums import square_nonnegative
from .theorem_2_1 import ceiling, spread, squared_gap_monotone

width = t * sqrt(p - 1)


@Lemma
def decay_at_most_one() -> Theorem:
    return prove(implies(x >= 0, exp(-x) <= 1), exp_monotone(x=-x, y=0), exp_zero)


@proves(theorem_4_6.any_tail)
def any_tail(goal: Term) -> Theorem:
    return prove(
        goal,
        lemma_4_3.tail_bound,
        theorem_2_1.tail_decay,
        algebra(implies(p >= 2, N >= 1, spread(N, p - 1) >= 0)),
        decay_at_most_one(x=spread(N, p - 1)),
        squared_gap_monotone(x=c(k, p, k - N), s=decay, y=N + 1, t=N + 1),
    )


@Lemma
def width_squared() -> Theorem:
    return algebra(
        implies(p >= 2, t > 0, (width >= 0) & (width**2 == t**2 * (p - 1))), square_root(x=p - 1)
    )


@proves(theorem_4_6.choice)
def choice(goal: Term) -> Theorem:
    long_enough = algebra(implies(x >= 0, N >= x + 1, N * (N - 1) >= x**2))
    return prove(goal, ceiling(x=width + 1), width_squared, long_enough(N=chosen, x=width))


@proves(theorem_4_6.lower_bound)
def lower_bound(goal: Term) -> Theorem:
    # N(N - 1) >= t^2 (p - 1) puts the exponent of (29) below -t^2/4.
    exponent, target = spread(chosen, p - 1), t**2 / 4
    long_enough = algebra(implies(p >= 2, N * (N - 1) >= x * (p - 1), spread(N, p - 1) >= x / 4))
    return prove(
        goal,
        ceiling(x=width + 1),
        width_squared,
        theorem_4_6.any_tail(N=chosen),
        theorem_4_6.choice,
        long_enough(N=chosen, x=t**2),
        exp_monotone(x=-exponent, y=-target),
        square_nonnegative(x=t),
        decay_at_most_one(x=target),
        squared_gap_monotone(x=exp(-exponent), s=exp(-target), y=chosen + 1, t=width + 3),
    )


@proves(theorem_4_6.unconditional)
def unconditional(goal: Term) -> Theorem:
    larger = MAX(k, chosen + 1)
    return prove(goal, theorem_4_6.lower_bound(k=larger), instance.same_for_every_k(n=larger))
