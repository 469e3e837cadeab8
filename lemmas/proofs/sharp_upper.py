"""The sharp upper bound: plain averaging dissipates the error at a rate that Nash bounds below."""

from netagg.audit import proves
from netagg.logic import (
    REAL,
    Facts,
    Induction,
    Lemma,
    Term,
    Theorem,
    algebra,
    implies,
    prove,
    rational,
    sqrt,
    variables,
)

from .. import instance, lemma_4_2
from ..assumptions import square_root
from ..beyond import sharp_upper
from ..vocabulary import (
    HALF,
    p,
    t,
    x,
    y,
)
from .elementary import sqrt_positive
from .sharp_upper_averaging import energy, rough, sigma


@Lemma
def energy_falls_enough() -> Theorem:
    """If the error is at most T (1 + 1/(2p)), averaging takes it to T, unless T is too small."""
    target, after, drop, h = variables("target after drop h", REAL)

    # Here h = 1/p. If the energy stayed above T, then G < T h / 4 and z > T (1 - h / 24).
    floor = target * (1 - h / 24)
    cubes = algebra(implies(x <= y, x**3 <= y**3))
    bernoulli = algebra(implies(target > 0, h <= 1, floor**3 >= target**3 * (1 - h / 8)))

    # So Nash's inequality would give G >= T h / 4.
    enough = 128 * target**2 * (8 - h) >= 243 * h
    contradiction = algebra(
        implies(
            target > 0, enough, rational(256, 243) * (target**3 * (1 - h / 8)) >= target * h / 4
        )
    )
    linear = algebra(floor == target - target * h / 24)
    return prove(
        implies(
            target > 0,
            h <= 1,
            enough,
            after + 2 * drop <= target + target * h / 2,
            drop >= rational(256, 243) * (after - drop / 6) ** 3,
            after <= target,
        ),
        linear,
        cubes(x=floor, y=after - drop / 6),
        bernoulli,
        contradiction,
    )


@proves(sharp_upper.induction_step)
def induction_step(goal: Term) -> Theorem:
    target, h = t / sqrt(p + 1), 1 / p
    roots = [square_root(x=p), square_root(x=p + 1), sqrt_positive(x=p), sqrt_positive(x=p + 1)]

    # sqrt(p + 1) <= sqrt(p) (1 + 1/(2p)), so the old bound is at most T (1 + 1/(2p)).
    tangent = algebra(implies(p >= 1, sqrt(p + 1) <= sqrt(p) * (1 + h / 2)), roots)
    ratio = algebra(
        implies(t > 0, x > 0, y > 0, y <= x * (1 + h / 2), t / x <= t / y + t / y * h / 2)
    )

    # The condition on t, in terms of T and 1/p.
    large_enough = algebra(
        implies(
            p >= 1,
            t > 0,
            128 * t**2 * (8 * p - 1) >= 243 * (p + 1),
            (target > 0) & (h <= 1) & (128 * target**2 * (8 - h) >= 243 * h),
        ),
        square_root(x=p + 1),
    )
    return prove(
        goal,
        roots,
        tangent,
        ratio(x=sqrt(p), y=sqrt(p + 1)),
        large_enough,
        sharp_upper.averaging_is_no_better,
        sharp_upper.dissipation,
        sharp_upper.smoothed_is_distribution,
        sharp_upper.nash(v=sigma),
        energy_falls_enough(target=target, h=h, after=energy, drop=rough),
    )


def by_induction(goal: Term, top: int, bottom: int, *base_cases: Facts) -> Theorem:
    """Err_p <= top / (bottom sqrt p), from the passes that the induction step does not reach."""
    constant = rational(top, bottom)
    same_bound = algebra(
        implies(p >= 1, constant / sqrt(p) == top / (bottom * sqrt(p))), sqrt_positive(x=p)
    )
    return prove(
        goal,
        base_cases,
        sharp_upper.induction_step(p=p - 1, t=constant),
        same_bound,
        same_bound(p=p - 1),
        induction=Induction([p], [{p: p - 1}]),
    )


@proves(sharp_upper.without_base_cases)
def without_base_cases(goal: Term) -> Theorem:
    first_bound = algebra(implies(p == 1, HALF <= 3 / (4 * sqrt(p))), square_root(x=p))
    return by_induction(goal, 3, 4, lemma_4_2.first_pass, first_bound)


@proves(sharp_upper.upper_bound)
def upper_bound(goal: Term) -> Theorem:
    return by_induction(goal, 1, 2, sharp_upper.base_cases, instance.same_for_every_k(n=p + 1))
