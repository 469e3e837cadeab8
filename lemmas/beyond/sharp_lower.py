"""Ours: the error after p passes is at least 1 / (3 sqrt p), twelve times the bound of Theorem 2.1.

The proof compares the tails C of the learners' coefficients with an explicit solution F of the
same recurrence. Both are indexed by n = p - 1. docs/sharp-lower-bound.md writes the proof out.
"""

import math

from flint import arb, fmpq

from netagg.audit import Grid, Ranges, Result, oo
from netagg.logic import (
    IF,
    MIN,
    REAL,
    Operand,
    Product,
    Shortcut,
    Sum,
    Term,
    define,
    implies,
    rational,
    sqrt,
)

from ..lemma_4_4 import eta
from ..vocabulary import FAR, HALF, INSTANCES, PASSES, Err, N, c, i, j, k, n, p, w

theorem = Result("sharp-lower-bound", "Lower bound with a sharper constant", ours=True)

_EXACT_FACTORS = 12  # where a bound by the product may be an equality


def _far_product(n: int) -> fmpq | int | arb:
    if n <= _EXACT_FACTORS:
        return math.prod(fmpq(4 * i - 3, 4 * i - 1) for i in range(1, n + 1))
    return arb(fmpq(1, 4)).rising(n) / arb(fmpq(3, 4)).rising(n)


R = define(
    "quarter_product",
    [n],
    REAL,
    Product(i, 1, n, (4 * i - 3) / (4 * i - 1)),
    latex="R_{#1}",
    shortcut=Shortcut(_far_product, rests_on=()),
)

lower_bound = theorem.states(
    "one-third-lower-bound",
    Err(k, p) >= 1 / (3 * sqrt(p)),
    says="On every instance, the error after pass p is at least 1 / (3 sqrt p).",
    over=PASSES,
    also=[FAR],
)
product_bound = theorem.states(
    "product-lower-bound",
    Err(k, p) >= R(p - 1),
    says="From pass 2 on, the error is at least R_(p-1), the product of (4i - 3) / (4i - 1) "
    "over 1 <= i < p.",
    over={**INSTANCES, p: (2, k - 1)},
    also=[FAR],
)
product_size = theorem.claim(
    "quarter-product-size",
    (R(n) > 0)
    & (n * R(n) ** 2 >= rational(1, 9))
    & implies(n >= 3, (4 * n + 1) * R(n) ** 2 <= HALF),
    says="The product R_n is of order 1 / sqrt n.",
    over={n: (1, oo)},
)

# The model: tails F that start at 1, their drops f, and the energy K of the drops past N.

model_scale = 4 * n / (4 * n - 1)

F = define(
    "model_tail",
    [n, N],
    REAL,
    lambda F: IF(N > n, 0, IF(N <= 0, 1, (model_scale * F(n - 1, N - 1) + F(n, N + 1)) / 2)),
    measure=[n, n + 1 - N],
    latex=r"F_{#1}\left(#2\right)",
)
f = define("model_drop", [n, j], REAL, F(n, j - 1) - F(n, j), latex=r"f_{#1}\left(#2\right)")
K = define(
    "model_energy", [n, N], REAL, Sum(j, N + 1, n + 1, f(n, j) ** 2), latex=r"K_{#1}\left(#2\right)"
)

MODEL_TAILS: Ranges = {n: (1, oo), N: (1, n + 1)}

three_terms = theorem.claim(
    "model-three-term-relation",
    (4 * n - 2 * N + 1) * f(n, N + 1) == 4 * (n + 1 - N) * f(n, N) + F(n, N),
    says="For fixed n, the model's tails obey a recurrence in N alone.",
    over={n: (0, oo), N: (1, oo)},
)
boundary_values = theorem.claim(
    "model-boundary-values",
    (f(n, 1) == R(n)) & (F(n, 1) == 1 - R(n)) & (f(n, 2) == R(n) + 1 / (4 * n - 1)),
    says="The model's first drop is the product R_n.",
    over={n: (1, oo)},
)
model_falls = theorem.claim(
    "model-falls",
    (F(n, N) > 0) & (f(n, N + 1) > 0),
    says="The model's tails are positive and fall strictly, until they reach 0.",
    over={n: (0, oo), N: (0, n)},
)
past_the_peak = theorem.claim(
    "model-energy-past-the-peak",
    K(n, N) <= f(n, N + 1) * F(n, N),
    says="Once the drops stop growing they keep shrinking, which bounds their energy.",
    over=MODEL_TAILS,
    given=f(n, N + 1) <= f(n, N),
)


def energy_form(position: Operand) -> Term:
    """Its differences are 16n + 1 times the squared drops, less a square."""
    tail, drop = F(n, position), f(n, position)
    return (
        (16 * n - 16 * position + 20) * drop * tail
        - (4 * position - 5) * tail**2
        + (12 * n - 16 * position + 18) * drop**2
    )


def usable_energy(position: Operand) -> Term:
    """The part of the model's energy that the learners are sure to match."""
    return MIN(K(n, position), f(n, position + 1) * F(n, position))


energy_from_below = theorem.claim(
    "model-energy-from-below",
    (16 * n + 1) * K(n, N) >= energy_form(N),
    says="The model's energy is at least a quadratic form in one tail and one drop.",
    over=MODEL_TAILS,
)
boundary_energy = theorem.claim(
    "model-boundary-energy",
    usable_energy(1) >= F(n, 1) ** 2 * R(n) / (1 - 2 * R(n)),
    says="From n = 3 on, the model has at least the energy that goes with an error of R_n.",
    over={n: (3, oo)},
)

# The learners after pass n + 1: tails C, the energy Q past N, and the ratio to the model.

C = define("learned_tail", [k, n, N], REAL, c(k, n + 1, k - N), latex=r"C_{#2}\left(#3\right)")
Q = define(
    "learned_energy",
    [k, n, N],
    REAL,
    Sum(i, N + 1, k - 1, w(k, n + 1)[i] ** 2),
    latex=r"Q_{#2}\left(#3\right)",
)
rho = define(
    "tail_over_model",
    [k, n, N],
    REAL,
    IF(N > n, 0, C(k, n, N) / F(n, N)),
    latex=r"\rho_{#2}\left(#3\right)",
)

ANY_PASS: Ranges = {**INSTANCES, n: (0, k - 2)}
LATER_PASS: Ranges = {**INSTANCES, n: (1, k - 2)}
SMALL = Grid(upto={k: 10})

E = Err(k, n + 1)

learned_boundary = theorem.claim(
    "learned-boundary-values",
    (C(k, n, 0) == 1 - E) & (C(k, n, 1) == 1 - 2 * E) & (Q(k, n, 1) == E * (1 - 2 * E)),
    says="The error fixes the learners' first two tails and their energy.",
    over=ANY_PASS,
    grid=SMALL,
)
learned_recurrence = theorem.claim(
    "learned-tail-recurrence",
    2 * C(k, n, N) == eta(k, n) * C(k, n - 1, N - 1) + C(k, n, N + 1),
    says="The learners' tails obey the model's recurrence, with a scale of their own.",
    over={**LATER_PASS, N: (1, n)},
    grid=SMALL,
)
ratio_falls = theorem.claim(
    "tails-fall-faster-than-model",
    rho(k, n, N + 1) <= rho(k, n, N),
    says="The ratio of the learners' tail to the model's never rises with N.",
    over={**ANY_PASS, N: (0, n)},
    grid=SMALL,
)
energy_comparison = theorem.claim(
    "energy-comparison",
    Q(k, n, N) >= rho(k, n, N) ** 2 * usable_energy(N),
    says="So, for tails of the same size, the learners have at least the model's usable energy.",
    over={**LATER_PASS, N: (1, n + 1)},
    grid=SMALL,
)
