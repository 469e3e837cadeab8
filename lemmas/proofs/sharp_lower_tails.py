"""The learners' tails C and energy Q, from the paper's lemmas on the profile."""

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
    unfold,
)

from .. import lemma_4_3, profile
from ..beyond import sharp_lower
from ..beyond.sharp_lower import C, E, Q
from ..lemma_4_4 import T, eta
from ..vocabulary import N, i, k, n, w
from .elementary import times_zero
from .lemma_4_4 import next_profile, starts_with_zero
from .one_pass_map import map_tail_recurrence
from .profile import profile_signs, profile_squares, profile_tail
from .sums import sum_first, termwise

ANY_PASS = sharp_lower.learned_boundary.hypothesis
LATER_PASS = ANY_PASS & (n >= 1)


@Lemma
def learned_step() -> Theorem:
    """From N to N + 1 the tail loses one drop and the energy loses its square."""
    weights = w(k, n + 1)
    drop = C(k, n, N) - C(k, n, N + 1)
    return prove(
        implies(ANY_PASS, between(0, N, n), Q(k, n, N) == drop**2 + Q(k, n, N + 1)),
        [profile_tail(p=n + 1, N=position) for position in (N, N + 1)],
        sum_first(f=weights, low=N + 1, high=k - 1),
        sum_first(f=Lambda(i, weights[i] ** 2), low=N + 1, high=k - 1),
        unfolding=[C, Q],
    )


@Lemma
def learned_ends() -> Theorem:
    """Nothing is left at N = n + 1."""
    weights = w(k, n + 1)
    return prove(
        implies(ANY_PASS, N == n + 1, (C(k, n, N) == 0) & (Q(k, n, N) == 0)),
        lemma_4_3.whole_tail(p=n + 1),
        termwise(
            Sum(i, N + 1, k - 1, weights[i] ** 2) == 0,
            lambda i: [profile_signs(p=n + 1, i=i), times_zero(x=weights[i], y=weights[i])],
        ),
        unfolding=[C, Q],
    )


@proves(sharp_lower.learned_boundary)
def learned_boundary(goal: Term) -> Theorem:
    tails = prove(
        implies(ANY_PASS, (C(k, n, 0) == 1 - E) & (C(k, n, 1) == 1 - 2 * E)),
        profile.profile_facts(p=n + 1),
        profile_tail(p=n + 1, N=1),
        sum_first(f=w(k, n + 1), low=1, high=k - 1),
        unfolding=[C],
    )
    return algebra(goal, tails, learned_step(N=0), profile_squares(p=n + 1), unfold(Q(k, n, 0)))


@proves(sharp_lower.learned_recurrence)
def learned_recurrence(goal: Term) -> Theorem:
    # Past the first entry, a tail of the new profile is eta times that of T w.
    image, in_a_step = T(k, w(k, n)), LATER_PASS & between(1, N, n + 1)
    scaled = prove(
        implies(in_a_step, C(k, n, N) == eta(k, n) * SUM(image, N + 1, k - 1)),
        profile_tail(p=n + 1),
        termwise(
            SUM(w(k, n + 1), N + 1, k - 1) == eta(k, n) * SUM(image, N + 1, k - 1),
            lambda i: next_profile(p=n, i=i),
        ),
        unfolding=[C],
    )
    return algebra(
        goal,
        scaled,
        scaled(N=N + 1),
        map_tail_recurrence(v=w(k, n)),
        starts_with_zero(p=n),
        profile_tail(p=n, N=N - 1),
        unfold(C(k, n - 1, N - 1)),
    )
