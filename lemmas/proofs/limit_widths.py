"""The room between the learners' width and the model's pays for any error above the product."""

from netagg.audit import proves
from netagg.logic import (
    REAL,
    Induction,
    Lemma,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    sqrt,
    unfold,
    variables,
)

from .. import lemma_4_2, lemma_4_4
from ..assumptions import square_root
from ..beyond import limit, sharp_lower, sharp_upper
from ..beyond.limit import (
    QUARTER,
    J,
    M,
    P,
    excess,
    model_mass,
    width,
)
from ..beyond.sharp_lower import E, R, model_scale
from ..lemma_4_4 import eta
from ..vocabulary import HALF, Err, error, i, k, n, predictor, s, t, x, y
from .limit_comparison import mass_against_squares
from .profile import last_coefficient
from .sharp_lower_model import product_recurrence
from .sharp_lower_tails import ANY_PASS, LATER_PASS

z, r = variables("z r", REAL)

LATE_PASS = limit.excess_widens.hypothesis


@Lemma
def error_falls() -> Theorem:
    within_pass = prove(
        implies(LATER_PASS, between(0, i, k), error(k, n + 1, i) <= Err(k, n)),
        lemma_4_2.error_never_rises(p=n + 1),
        unfold(Err(k, n), error(k, n, k), error(k, n + 1, i), predictor(k, n + 1, i)),
        induction=Induction([i], [{i: i - 1}]),
    )
    return prove(implies(LATER_PASS, E <= Err(k, n)), within_pass(i=k), unfold(E))


@Lemma
def error_against_product() -> Theorem:
    """The upper bound 1 / (2 sqrt p) is at most 3/2 times the product."""
    squared = algebra(
        implies(ANY_PASS, 4 * (n + 1) * E**2 <= 1),
        sharp_upper.upper_bound(p=n + 1),
        square_root(x=n + 1),
        last_coefficient(p=n + 1),
    )
    return algebra(
        implies(
            LATER_PASS,
            (R(n) > 0) & between(R(n), E, 3 * R(n) / 2) & implies(n >= 3, E <= QUARTER),
        ),
        squared,
        sharp_lower.product_size,
        sharp_lower.product_bound(p=n + 1),
    )


@Lemma
def excess_range() -> Theorem:
    return algebra(
        implies(LATER_PASS, between(0, excess(k, n), HALF) & (E == (1 + excess(k, n)) * R(n))),
        error_against_product,
        unfolding=[excess],
    )


def stretch(at_pass: Term) -> Term:
    """The factor that gives the learners' tails the model's sum of squares."""
    return sqrt(J(at_pass) / P(k, at_pass))


@Lemma
def stretch_facts() -> Theorem:
    positive = algebra(
        implies(ANY_PASS, (P(k, n) > 0) & (P(k, n) <= J(n))),
        limit.squares_bounds,
        last_coefficient(p=n + 1),
    )
    return algebra(
        implies(
            ANY_PASS,
            (P(k, n) > 0) & (J(n) > 0) & (stretch(n) >= 1) & (stretch(n) ** 2 * P(k, n) == J(n)),
        ),
        positive,
        square_root(x=J(n) / P(k, n)),
    )


@Lemma
def width_is_mass() -> Theorem:
    return algebra(
        implies(LATER_PASS, (model_mass > 0) & (model_mass * width(k, n) == M(k, n) * stretch(n))),
        sharp_lower.product_size,
        unfolding=[width],
    )


@proves(limit.narrower)
def narrower(goal: Term) -> Theorem:
    mass, learned, model = variables("mass learned model", REAL)
    compared = algebra(
        implies(
            (mass >= 0) & (y > 0) & (learned > 0) & (s >= 1) & (s**2 * learned == model),
            mass**2 * model <= y**2 * learned,
            y * x == mass * s,
            between(0, x, 1),
        )
    )
    return prove(
        goal,
        compared(
            x=width(k, n), y=model_mass, s=stretch(n), mass=M(k, n), learned=P(k, n), model=J(n)
        ),
        stretch_facts,
        width_is_mass,
        mass_against_squares,
    )


loss = 18 * R(n) ** 3


@Lemma
def stretch_barely_falls() -> Theorem:
    """Up to scale, a pass changes each sum of squares by at most the fraction `loss`."""
    learned, model = variables("learned model", REAL)
    small_changes = algebra(
        implies(
            (r > 0) & between(r, x, 3 * r / 2) & (x <= QUARTER),
            (1 - x <= 4 * x * learned) & (learned <= (1 - x) ** 2 * model),
            (x**2 <= 18 * r**3 * learned) & (3 * r**2 <= 18 * r**3 * model),
        )
    )

    # With t the fraction, (1 - t)^2 (1 + t) <= 1 - t.
    old_learned, old_model, scale = variables("old_learned old_model scale", REAL)
    squared = algebra(
        implies(
            between(0, t, 1) & (learned > 0) & (y**2 * learned == model),
            (x**2 * old_learned == old_model) & (s**2 * old_model <= model + t * model),
            scale**2 * old_learned >= learned - t * learned,
            (s * x) ** 2 * (1 - t) <= (scale * y) ** 2 * (1 + t),
        )
    )
    roots = algebra(
        implies(between(0, t, 1), y >= 0, x**2 * (1 - t) <= y**2 * (1 + t), (1 - t) * x <= y)
    )
    before, after = model_scale * stretch(n - 1), eta(k, n) * stretch(n)
    signs = algebra(
        implies(LATE_PASS, between(0, loss, 1) & (after >= 0)),
        sharp_lower.product_size,
        lemma_4_4.recurrence(p=n),
        stretch_facts,
    )
    return prove(
        implies(LATE_PASS, (loss <= 1) & ((1 - loss) * before <= after)),
        small_changes(r=R(n), x=E, learned=P(k, n), model=J(n)),
        squared(
            t=loss,
            x=stretch(n - 1),
            y=stretch(n),
            s=model_scale,
            scale=eta(k, n),
            learned=P(k, n),
            model=J(n),
            old_learned=P(k, n - 1),
            old_model=J(n - 1),
        ),
        roots(t=loss, x=before, y=after),
        signs,
        error_against_product,
        limit.squares_bounds,
        limit.learned_sums,
        limit.model_keeps_squares,
        stretch_facts,
        stretch_facts(n=n - 1),
    )


@proves(limit.excess_widens)
def excess_widens(goal: Term) -> Theorem:
    # The stretched mass keeps all but the fraction `loss` of itself, and gains at least E.
    old_mass, scale = variables("old_mass scale", REAL)
    gains = algebra(
        implies(
            (old_mass >= 0) & (y >= 1) & (z >= 0) & (t * (s * x) <= scale * y),
            t * (s * (old_mass * x)) + z <= (scale * old_mass + z) * y,
        )
    )
    now, before = width(k, n), width(k, n - 1)
    rescaled = algebra(
        implies(LATE_PASS, model_scale * (M(k, n - 1) * stretch(n - 1)) == 4 * n * R(n) * before),
        width_is_mass(n=n - 1),
        product_recurrence,
    )
    masses = prove(
        implies(
            LATE_PASS,
            (1 - loss) * (4 * n * R(n) * before) + (1 + excess(k, n)) * R(n) <= model_mass * now,
        ),
        gains(
            t=1 - loss,
            s=model_scale,
            x=stretch(n - 1),
            y=stretch(n),
            z=E,
            scale=eta(k, n),
            old_mass=M(k, n - 1),
        ),
        rescaled,
        stretch_barely_falls,
        stretch_facts,
        stretch_facts(n=n - 1),
        mass_against_squares(n=n - 1),
        limit.learned_sums,
        width_is_mass,
        excess_range,
        error_against_product,
    )

    # Divide by R. What is lost is at most 4n * 18 R^3 <= 9 R.
    divided = algebra(
        implies(
            (z >= 4) & (r > 0) & ((4 * z + 1) * r**2 <= HALF) & (x <= 1),
            (1 - 18 * r**3) * (4 * z * r * x) + (1 + t) * r <= (4 * z + 1) * r * y,
            (4 * z + 1) * (1 - y) + t <= 4 * z * (1 - x) + 9 * r,
        )
    )
    return prove(
        goal,
        masses,
        divided(z=n, r=R(n), x=before, y=now, t=excess(k, n)),
        sharp_lower.product_size,
        limit.narrower(n=n - 1),
    )
