"""The sharp lower bound: the learners' tails fall faster than the model's, pass after pass."""

from netagg.audit import proves
from netagg.logic import (
    MIN,
    REAL,
    Lemma,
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
    variables,
)

from .. import lemma_4_3, lemma_4_4
from ..assumptions import square_root
from ..beyond import sharp_lower
from ..beyond.sharp_lower import C, E, F, K, Q, R, f, model_scale, rho, usable_energy
from ..lemma_4_4 import eta
from ..vocabulary import Err, N, j, k, n, p, x, y
from .elementary import times_monotone, times_zero
from .profile import last_coefficient
from .sharp_lower_model import (
    DOWNWARD,
    ON_PASSES,
    first_products,
    model_ends,
    model_nonnegative,
    model_recurrence,
    model_step,
)
from .sharp_lower_tails import ANY_PASS, LATER_PASS, learned_ends, learned_step


def falls_from(first: int, at_pass: Term = n) -> Term:
    return every(j, first, at_pass, rho(k, at_pass, j + 1) <= rho(k, at_pass, j))


@Lemma
def tail_from_ratio() -> Theorem:
    return algebra(
        implies(ANY_PASS, between(0, N, n + 1), C(k, n, N) == rho(k, n, N) * F(n, N))
        & implies(N > n, rho(k, n, N) == 0),
        sharp_lower.model_falls,
        learned_ends,
        unfolding=[rho],
    )


@Lemma
def ratio_is_inherited() -> Theorem:
    """If the ratio fell in the pass before, it falls now from N = 1 on."""
    now, following = rho(k, n, N), rho(k, n, N + 1)
    factor = eta(k, n) / model_scale
    earlier = factor * rho(k, n - 1, N - 1)
    in_range = LATER_PASS & between(1, N, n)

    # The two recurrences make the ratio a weighted mean of the earlier one and the following one.
    weight, other = model_scale * F(n - 1, N - 1), F(n, N + 1)
    scales = algebra(
        implies(LATER_PASS, (factor > 0) & (eta(k, n) == factor * model_scale) & (model_scale > 0)),
        lemma_4_4.recurrence(p=n),
    )
    is_mean = algebra(
        implies(in_range, now * (weight + other) == earlier * weight + following * other),
        scales,
        sharp_lower.learned_recurrence,
        model_recurrence,
        tail_from_ratio,
        tail_from_ratio(N=N + 1),
        tail_from_ratio(n=n - 1, N=N - 1),
    )
    low, mean, high = variables("least mean most", REAL)
    lies_between = algebra(
        implies(
            (x > 0) & (y >= 0),
            mean * (x + y) == high * x + low * y,
            low <= high,
            between(low, mean, high),
        )
    )
    weight_positive = algebra(
        implies(in_range, weight > 0), sharp_lower.model_falls(n=n - 1, N=N - 1)
    )

    # Downward in N, the following ratio is at most the earlier one.
    return prove(
        implies(in_range, falls_from(0, n - 1), between(following, now, earlier)),
        is_mean,
        lies_between(x=weight, y=other, least=following, mean=now, most=earlier),
        weight_positive,
        model_nonnegative(N=N + 1),
        scales,
        use_at(falls_from(0, n - 1), N - 1),
        times_monotone(x=rho(k, n - 1, N), y=rho(k, n - 1, N - 1), z=factor),
        unfold(following, rho(k, n - 1, N)),
        times_zero(x=factor, y=rho(k, n - 1, N)),
        induction=DOWNWARD,
    )


@Lemma
def falling_ratio_gives_energy() -> Theorem:
    now, following = rho(k, n, N), rho(k, n, N + 1)
    drop, tail = f(n, N + 1), F(n, N + 1)
    kept = MIN(K(n, N + 1), drop * tail)

    # The energy that is usable at N + 1 is at least what is kept of it at N.
    keeps = prove(
        implies(between(1, N, n), between(0, kept, usable_energy(N + 1))),
        sharp_lower.past_the_peak(N=N + 1),
        times_monotone(x=drop, y=f(n, N + 2), z=tail),
        algebra(
            implies(between(1, N, n), drop * tail >= 0),
            sharp_lower.model_falls,
            model_nonnegative(N=N + 1),
        ),
        model_nonnegative(N=N + 1),
    )

    # The learners' drop exceeds the scaled model's by enough to pay for the lower ratio.
    high, low, d, t, m = variables("high_ratio low_ratio d t m", REAL)
    gain = algebra(
        implies(
            between(0, low, high),
            between(0, m, d * t),
            (high * (d + t) - low * t) ** 2 + low**2 * m >= high**2 * (d**2 + m),
        )
    )
    step = prove(
        implies(
            LATER_PASS,
            between(1, N, n),
            between(0, following, now),
            Q(k, n, N + 1) >= following**2 * usable_energy(N + 1),
            Q(k, n, N) >= now**2 * usable_energy(N),
        ),
        keeps,
        gain(high_ratio=now, low_ratio=following, d=drop, t=tail, m=kept),
        algebra(implies(N <= n, usable_energy(N) == drop**2 + kept), model_step),
        algebra(implies(x <= y, low**2 * x <= low**2 * y))(
            low_ratio=following, x=kept, y=usable_energy(N + 1)
        ),
        model_step,
        learned_step,
        tail_from_ratio,
        tail_from_ratio(N=N + 1),
    )
    claim = sharp_lower.energy_comparison
    return prove(
        implies(claim.hypothesis, falls_from(1), (now >= 0) & claim.conclusion),
        step,
        use_at(falls_from(1), N),
        learned_ends,
        tail_from_ratio,
        times_zero(x=now, y=now),
        times_zero(x=now**2, y=usable_energy(N)),
        induction=DOWNWARD,
    )


@Lemma
def falling_ratio_gives_bound() -> Theorem:
    # From n = 3 on, E (1 - 2E) >= (1 - 2E)^2 R / (1 - 2R).
    ratio, tail, energy = variables("ratio tail energy", REAL)
    compared = algebra(
        implies(
            (y > 0) & (2 * y < 1) & (2 * x <= 1),
            1 - 2 * x == ratio * tail,
            x * (1 - 2 * x) >= ratio**2 * energy,
            energy >= tail**2 * y / (1 - 2 * y),
            x >= y,
        )
    )
    # Before that, the older bound (9) is enough.
    early = algebra(
        implies(LATER_PASS, n <= 2, E >= R(n)), first_products, lemma_4_3.older_bound(p=n + 1)
    )
    return prove(
        implies(LATER_PASS, falls_from(1), E >= R(n)),
        early,
        compared(x=E, y=R(n), ratio=rho(k, n, 1), tail=F(n, 1), energy=usable_energy(1)),
        algebra(implies(n >= 3, (R(n) > 0) & (2 * R(n) < 1)), sharp_lower.product_size),
        last_coefficient(p=n + 1),
        sharp_lower.learned_boundary,
        tail_from_ratio(N=1),
        falling_ratio_gives_energy(N=1),
        sharp_lower.boundary_energy,
    )


@Lemma
def bound_gives_first_fall() -> Theorem:
    """(1 - 2E) / (1 - R) <= 1 - E, since E >= R."""
    return algebra(
        implies(ANY_PASS, (n == 0) | (E >= R(n)), rho(k, n, 1) <= rho(k, n, 0)),
        sharp_lower.learned_boundary,
        sharp_lower.boundary_values,
        model_ends(N=0),
        last_coefficient(p=n + 1),
        unfolding=[rho],
    )


@Lemma
def main_induction() -> Theorem:
    return prove(
        implies(ANY_PASS, falls_from(0) & implies(n >= 1, falls_from(1) & (E >= R(n)))),
        show_all(falls_from(1), lambda index: ratio_is_inherited(N=index)),
        falling_ratio_gives_bound,
        bound_gives_first_fall,
        show_all(falls_from(0), lambda index: use_at(falls_from(1), index)),
        induction=ON_PASSES,
    )


@proves(sharp_lower.ratio_falls)
def ratio_falls(goal: Term) -> Theorem:
    return prove(goal, main_induction, use_at(falls_from(0), N))


@proves(sharp_lower.energy_comparison)
def energy_comparison(goal: Term) -> Theorem:
    return prove(goal, main_induction, falling_ratio_gives_energy)


@proves(sharp_lower.product_bound)
def product_bound(goal: Term) -> Theorem:
    return prove(goal, main_induction(n=p - 1))


@proves(sharp_lower.lower_bound)
def lower_bound(goal: Term) -> Theorem:
    # The first pass has error 1/2, and later p Err^2 >= (p - 1) R^2 >= 1/9.
    squared = algebra(
        implies(
            sharp_lower.lower_bound.hypothesis, (Err(k, p) > 0) & (9 * p * Err(k, p) ** 2 >= 1)
        ),
        lemma_4_3.older_bound,
        sharp_lower.product_bound,
        sharp_lower.product_size(n=p - 1),
    )
    return algebra(goal, squared, square_root(x=p))
