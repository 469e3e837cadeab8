"""The product R against Gamma."""

from netagg.audit import proves
from netagg.logic import (
    Lemma,
    Term,
    Theorem,
    algebra,
    gamma,
    implies,
    prove,
)

from ..beyond import limit
from ..beyond.limit import (
    QUARTER,
    THREE_QUARTERS,
    constant,
)
from ..beyond.sharp_lower import R
from ..vocabulary import HALF, n, x, y
from .sharp_lower_model import ON_PASSES, product_recurrence


@Lemma
def gamma_half_step() -> Theorem:
    """Log-convexity between x and x + 1."""
    convex = prove(
        implies(x > 0, gamma(x + HALF) ** 2 <= gamma(x) * (x * gamma(x))),
        limit.gamma_log_convex(y=x + 1),
        limit.gamma_recurrence,
    )
    return prove(
        implies(x > 0, y == x + HALF, gamma(y) ** 2 <= x * gamma(x) ** 2),
        convex,
        algebra(y * (x * y) == x * y**2)(y=gamma(x)),
    )


@Lemma
def product_as_gammas() -> Theorem:
    top, bottom = gamma(n + QUARTER), gamma(n + THREE_QUARTERS)

    def shifted(start: Term) -> Theorem:
        return prove(
            implies(n == 0, gamma(n + start) == gamma(start))
            & implies(n >= 1, gamma(n + start) == (n - 1 + start) * gamma(n - 1 + start)),
            limit.gamma_recurrence(x=n - 1 + start),
        )

    return algebra(
        implies(n >= 0, R(n) * bottom == constant * top),
        shifted(QUARTER),
        shifted(THREE_QUARTERS),
        product_recurrence,
        limit.gamma_positive(x=QUARTER),
        induction=ON_PASSES,
    )


@proves(limit.product_near_constant)
def product_near_constant(goal: Term) -> Theorem:
    before, top, bottom = (gamma(n + shift) for shift in (-QUARTER, QUARTER, THREE_QUARTERS))
    recurrence = prove(
        implies(n >= 1, bottom == (n + -QUARTER) * before), limit.gamma_recurrence(x=n + -QUARTER)
    )
    half_steps = algebra(
        implies(
            n >= 1, ((n - QUARTER) * top**2 <= bottom**2) & (bottom**2 <= (n + QUARTER) * top**2)
        ),
        gamma_half_step(x=n + -QUARTER, y=n + QUARTER),
        gamma_half_step(x=n + QUARTER, y=n + THREE_QUARTERS),
        recurrence,
    )
    return algebra(goal, half_steps, product_as_gammas, limit.gamma_positive(x=n + QUARTER))
