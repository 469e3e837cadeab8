"""The limit: a falling potential bounds the error's excess over the product."""

from netagg.audit import proves
from netagg.logic import (
    Lemma,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    rational,
    sqrt,
)

from .. import lemma_4_2
from ..assumptions import square_root
from ..beyond import limit, sharp_lower, sharp_upper
from ..beyond.limit import (
    QUARTER,
    THREE_QUARTERS,
    constant,
    eighth_root,
    excess,
    potential,
    width,
)
from ..beyond.sharp_lower import R
from ..vocabulary import HALF, Err, k, n, p, t, x, y
from .elementary import sqrt_positive
from .limit_widths import LATE_PASS, error_against_product, error_falls, excess_range, z
from .profile import IN_A_PASS, last_coefficient
from .sharp_lower_model import ON_PASSES, first_products, product_recurrence
from .sharp_lower_tails import LATER_PASS

# The potential


@proves(limit.potential_falls)
def potential_falls(goal: Term) -> Theorem:
    # The error never rises, so the excess rises slowly: by at most 3 / (4n - 3).
    now, before = excess(k, n), excess(k, n - 1)
    slowly = algebra(
        implies(LATE_PASS, (4 * n - 3) * (now - before) <= 3),
        error_falls,
        excess_range,
        excess_range(n=n - 1),
        product_recurrence,
        error_against_product(n=n - 1),
    )
    squares = algebra(
        implies(
            (z >= 4) & between(0, x, HALF) & between(0, y, HALF) & ((4 * z - 3) * (y - x) <= 3),
            (4 * z + 1) * y**2 <= 4 * z * x**2 + 8 * y,
        )
    )

    # The product falls fast enough to pay for the loss.
    pays = algebra(
        implies(n >= 1, (4 * n + 1) * R(n) + R(n) <= 4 * n * R(n - 1)),
        product_recurrence,
        sharp_lower.product_size,
    )

    def regrouped(factor: Term, at_pass: Term) -> Theorem:
        room, squared = 1 - width(k, at_pass), excess(k, at_pass) ** 2
        parts = factor * room + factor * squared / 8 + 9 * (factor * R(at_pass))
        return algebra(factor * potential(k, at_pass) == parts, unfolding=[potential])

    return prove(
        goal,
        limit.excess_widens,
        squares(z=n, x=before, y=now),
        slowly,
        excess_range,
        excess_range(n=n - 1),
        pays,
        regrouped(4 * n + 1, n),
        regrouped(4 * n, n - 1),
    )


@Lemma
def potential_small() -> Theorem:
    now, before = potential(k, n), potential(k, n - 1)
    covers = algebra(
        implies(
            LATER_PASS,
            (now >= 0) & (excess(k, n) ** 2 <= 8 * now) & implies(n == 3, now <= rational(14, 5)),
        ),
        limit.narrower,
        excess_range,
        sharp_lower.product_size,
        first_products,
        unfolding=[potential],
    )

    # (1 + 1/(4n))^4 >= 1 + 1/n.
    fourth_power = algebra(
        implies(z >= 1, y >= 0, (4 * z + 1) * y <= 4 * z * x, (z + 1) * y**4 <= z * x**4)
    )
    start = algebra(implies(n == 3, between(0, y, rational(14, 5)), (n + 1) * y**4 <= 256))
    return prove(
        implies(LATER_PASS, n >= 3, (excess(k, n) ** 2 <= 8 * now) & ((n + 1) * now**4 <= 256)),
        covers,
        start(y=now),
        fourth_power(z=n, x=before, y=now),
        limit.potential_falls,
        induction=ON_PASSES,
    )


# The statements


@Lemma
def eighth_root_facts() -> Theorem:
    return algebra(
        implies(p >= 1, between(1, eighth_root, p) & (eighth_root**8 == p)),
        [square_root(x=radicand) for radicand in (p, sqrt(p), sqrt(sqrt(p)))],
    )


@proves(limit.product_is_sharp)
def product_is_sharp(goal: Term) -> Theorem:
    # p times the eighth power of the excess is at most 8^4 * 256, which is below 6^8.
    from_potential = algebra(implies(z >= 1, x >= 0, x**2 <= 8 * y, z**8 * y**4 <= 256, x * z <= 6))
    early = algebra(implies(between(0, x, HALF), z <= 3, x * z <= 6))
    small_excess = prove(
        implies(IN_A_PASS, p >= 2, excess(k, p - 1) * eighth_root <= 6),
        from_potential(x=excess(k, p - 1), y=potential(k, p - 1), z=eighth_root),
        early(x=excess(k, p - 1), z=eighth_root),
        potential_small(n=p - 1),
        excess_range(n=p - 1),
        eighth_root_facts,
    )
    return algebra(
        goal,
        small_excess,
        excess_range(n=p - 1),
        sharp_lower.product_size(n=p - 1),
        product_recurrence(n=p - 1),
        last_coefficient,
        prove(implies(p >= 1, eighth_root >= 1), eighth_root_facts),
    )


@Lemma
def constant_positive() -> Theorem:
    return algebra(constant > 0, [limit.gamma_positive(x=at) for at in (QUARTER, THREE_QUARTERS)])


@proves(limit.gap_positive)
def gap_positive(goal: Term) -> Theorem:
    # The constant's square is at most (p - 3/4) R_(p-1)^2, and at most (5/4) R_1^2 < 1/4.
    later = algebra(
        implies(IN_A_PASS, p >= 2, constant**2 < p * Err(k, p) ** 2),
        limit.product_near_constant(n=p - 1),
        sharp_lower.product_size(n=p - 1),
        sharp_lower.product_bound,
    )
    first = algebra(
        implies(IN_A_PASS, p == 1, constant**2 < p * Err(k, p) ** 2),
        prove(implies(IN_A_PASS, p == 1, Err(k, p) == HALF), lemma_4_2.first_pass),
        limit.product_near_constant(n=1),
        first_products(n=1),
    )
    return algebra(goal, first, later, last_coefficient, square_root(x=p))


@proves(limit.gap_vanishes)
def gap_vanishes(goal: Term) -> Theorem:
    scaled = sqrt(p) * R(p - 1)

    # From p = 4 on, sqrt(p) R_(p-1) is at most 2/5, and within 1 / (2p) of the constant.
    close = algebra(
        implies(
            (z >= 4) & (y > 0) & (t > 0) & (y**2 == z * x),
            ((4 * z - 3) * x <= HALF) & ((z - rational(5, 4)) * x <= t**2),
            (y <= rational(2, 5)) & (2 * z * (y - t) <= 1),
        )
    )
    squares = algebra(
        implies(p >= 4, (scaled > 0) & (scaled**2 == p * R(p - 1) ** 2)),
        square_root(x=p),
        sharp_lower.product_size(n=p - 1),
    )
    near = prove(
        implies(
            p >= 4, (scaled > 0) & (scaled <= rational(2, 5)) & (2 * p * (scaled - constant) <= 1)
        ),
        close(z=p, y=scaled, x=R(p - 1) ** 2, t=constant),
        squares,
        constant_positive,
        sharp_lower.product_size(n=p - 1),
        limit.product_near_constant(n=p - 1),
    )
    root_range = prove(implies(p >= 1, between(1, eighth_root, p)), eighth_root_facts)
    later = algebra(
        implies(p >= 4, goal), near, limit.product_is_sharp, root_range, sqrt_positive(x=p)
    )

    # Before that, sqrt(p) Err_p <= 1/2 is enough.
    early = algebra(
        implies(p <= 3, goal),
        sharp_upper.upper_bound,
        constant_positive,
        root_range,
        sqrt_positive(x=p),
    )
    return prove(goal, early, later)
