"""Ours: sqrt(p) Err_p tends to Gamma(3/4) / Gamma(1/4). See docs/sharp-lower-bound.md.

The logic has no limits, so the statement is a bound on the gap that visibly tends to 0.
"""

from collections.abc import Mapping

from netagg.audit import (
    POSITIVE,
    Assumption,
    Caveat,
    Grid,
    Ground,
    Quantities,
    Ranges,
    Result,
    Section,
    oo,
)
from netagg.logic import REAL, Sum, Term, define, gamma, rational, sqrt, substitute
from netagg.logic.arithmetic import Scalar
from netagg.logic.evaluation import evaluator

from ..lemma_4_4 import eta
from ..vocabulary import FAR, INSTANCES, PASSES, Err, N, k, n, p, x, y
from .sharp_lower import ANY_PASS, LATER_PASS, MODEL_TAILS, SMALL, C, E, F, K, R, f, model_scale

theorem = Result("sharp-limit", "The limit of sqrt(p) Err_p", ours=True)

QUARTER, THREE_QUARTERS = rational(1, 4), rational(3, 4)

constant = gamma(THREE_QUARTERS) / gamma(QUARTER)
eighth_root = sqrt(sqrt(sqrt(p)))
gap = sqrt(p) * Err(k, p) - constant

gap_positive = theorem.states(
    "error-above-limit",
    gap > 0,
    says="On every instance, sqrt(p) Err_p exceeds Gamma(3/4) / Gamma(1/4).",
    over=PASSES,
    also=[FAR],
)
gap_vanishes = theorem.states(
    "gap-to-limit-vanishes",
    gap <= 3 / eighth_root,
    says="It exceeds that constant by at most 3 / p^(1/8), so it tends to it.",
    over=PASSES,
    also=[FAR],
)

# All that is assumed of Gamma.

gamma_positive = Assumption(
    "gamma-positive",
    gamma(x) > 0,
    Ground.TEXTBOOK,
    says="Gamma is positive at positive numbers.",
    over={x: POSITIVE},
)
gamma_recurrence = Assumption(
    "gamma-recurrence",
    gamma(x + 1) == x * gamma(x),
    Ground.TEXTBOOK,
    says="Gamma obeys the recurrence of the factorial.",
    over={x: POSITIVE},
)
gamma_log_convex = Assumption(
    "gamma-log-convex",
    gamma((x + y) / 2) ** 2 <= gamma(x) * gamma(y),
    Ground.TEXTBOOK,
    says="The logarithm of Gamma is convex; only midpoints are used.",
    over={x: POSITIVE, y: POSITIVE},
)

product_near_constant = theorem.claim(
    "quarter-product-against-limit",
    ((n - QUARTER) * R(n) ** 2 <= constant**2) & (constant**2 <= (n + QUARTER) * R(n) ** 2),
    says="So sqrt(n) R_n tends to Gamma(3/4) / Gamma(1/4).",
    over={n: (1, oo)},
)

# The error against the product. M and P sum the learners' tails and their squares, and J sums the
# squares of the model's. The width M / sqrt(P) does not depend on the scale of the tails.

M = define("learned_mass", [k, n], REAL, Sum(N, 0, n, C(k, n, N)), latex="M_{#2}")
P = define("learned_squares", [k, n], REAL, Sum(N, 0, n, C(k, n, N) ** 2), latex="P_{#2}")
J = define("model_squares", [n], REAL, Sum(N, 0, n, F(n, N) ** 2), latex="J_{#1}")
model_mass = (4 * n + 1) * R(n)

width = define(
    "relative_width", [k, n], REAL, M(k, n) * sqrt(J(n) / P(k, n)) / model_mass, latex="W_{#2}"
)
excess = define("excess_over_product", [k, n], REAL, E / R(n) - 1, latex=r"\varepsilon_{#2}")
potential = define(
    "limit_potential",
    [k, n],
    REAL,
    1 - width(k, n) + excess(k, n) ** 2 / 8 + 9 * R(n),
    latex=r"\Phi_{#2}",
)


def upper_energy_form(position: Term) -> Term:
    """Its differences are at least 16n - 7 times the model's squared drops."""
    tail, drop = F(n, position), f(n, position)
    return 4 * (n + 1 - position) * drop * (4 * tail + 3 * drop) - (4 * position - 5) * tail**2


LATE_PASS: Ranges = {**INSTANCES, n: (4, k - 2)}

learned_sums = theorem.claim(
    "learned-sums-recurrence",
    (M(k, n) == eta(k, n) * M(k, n - 1) + E) & (P(k, n) == eta(k, n) ** 2 * P(k, n - 1) + E**2),
    says="Up to scale, a pass adds the error to the sum of the tails, and its square to the sum "
    "of their squares.",
    over=LATER_PASS,
    grid=SMALL,
)
energy_from_above = theorem.claim(
    "model-energy-from-above",
    (16 * n - 7) * K(n, N) <= upper_energy_form(N),
    says="The model's energy is at most a quadratic form in one tail and one drop.",
    over=MODEL_TAILS,
)
model_keeps_squares = theorem.claim(
    "model-nearly-keeps-its-squares",
    model_scale**2 * J(n - 1) <= J(n) + 3 * R(n) ** 2,
    says="So, up to scale, a pass takes little from the sum of the model's squared tails.",
    over={n: (4, oo)},
)
squares_bounds = theorem.claim(
    "learned-squares-bounds",
    (1 - E <= 4 * E * P(k, n)) & (P(k, n) <= (1 - E) ** 2 * J(n)),
    says="A small error spreads the learners' tails out, but no further than the model's.",
    over=ANY_PASS,
    grid=SMALL,
)
narrower = theorem.claim(
    "learners-narrower-than-model",
    (width(k, n) >= 0) & (width(k, n) <= 1),
    says="The learners' width is at most the model's.",
    over=LATER_PASS,
    grid=SMALL,
)
excess_widens = theorem.claim(
    "excess-widens-the-tails",
    (4 * n + 1) * (1 - width(k, n)) + excess(k, n) <= 4 * n * (1 - width(k, n - 1)) + 9 * R(n),
    says="An error above the product uses up the room between the two widths.",
    over=LATE_PASS,
    grid=SMALL,
)
potential_falls = theorem.claim(
    "limit-potential-falls",
    (4 * n + 1) * potential(k, n) <= 4 * n * potential(k, n - 1),
    says="A potential that covers the squared excess falls like n^(-1/4).",
    over=LATE_PASS,
    grid=SMALL,
)
product_is_sharp = theorem.claim(
    "error-near-product",
    Err(k, p) <= (1 + 6 / eighth_root) * R(p - 1),
    says="So the ratio of the error to its lower bound R_(p-1) tends to 1.",
    over=PASSES,
    also=[FAR],
)

# The gap itself, as far as the default audit simulates. Err_p is the same for every k > p.

enclosed = Section("limit-enclosed", "The gap to the limit, enclosed", ours=True)

LAST_ENCLOSED = 10_000
FIRST_PASSES, ALL_ENCLOSED = Grid(upto={p: 10}), Grid(shortcuts=True)


def gap_after(passes: Term) -> Term:
    return substitute(gap, {k: passes + 1, p: passes})


enclosed.claim(
    "gap-to-limit-enclosed",
    (1 / (10 * sqrt(p)) <= gap_after(p)) & (gap_after(p) <= 1 / (5 * sqrt(p))),
    says=f"Up to pass {LAST_ENCLOSED:,}, the gap lies between 1 / (10 sqrt p) and 1 / (5 sqrt p).",
    over={p: (1, LAST_ENCLOSED)},
    grid=FIRST_PASSES,
    also=[ALL_ENCLOSED],
)
enclosed.claim(
    "gap-to-limit-shrinks",
    gap_after(p) < gap_after(p - 1),
    says=f"Up to pass {LAST_ENCLOSED:,}, every pass shrinks the gap.",
    over={p: (2, LAST_ENCLOSED)},
    grid=FIRST_PASSES,
    also=[ALL_ENCLOSED],
)


def _gaps() -> Mapping[str, Scalar]:
    value = evaluator(128, shortcuts=True)
    return {"Gamma(3/4) / Gamma(1/4)": value(constant, {})} | {
        f"gap at p = {passes:,}": value(gap_after(p), {p: passes})
        for passes in (1, 10, 100, 1_000, LAST_ENCLOSED)
    }


gaps = Quantities("limit-gaps", "The limit of sqrt(p) Err_p, and the gap to it", _gaps, digits=9)

rate_is_not_sharp = Caveat(
    "limit-rate-is-not-sharp",
    "The proved rate 3 / p^(1/8) of our limit is far from sharp: below p = 10^10 it says less than "
    "Err_p <= 1 / (2 sqrt p), so there the simulation tests only the claims that lead to it. "
    "That the gap is of order 1 / sqrt p, and shrinks at every pass, is checked up to "
    f"p = {LAST_ENCLOSED:,} and is not proved, not even on paper.",
)
