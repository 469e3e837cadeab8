"""Theorem 2.1: after p passes the error is at least 1 / (36 sqrt p)."""

from netagg.audit import Grid, Result, oo
from netagg.logic import CEIL, Sum, exp, rational, sqrt

from .lemma_4_4 import weight
from .lemma_4_5 import tail
from .vocabulary import FAR, HALF, INSTANCES, PASSES, Err, N, c, k, n, p

theorem = Result(
    "theorem-2.1",
    "Lower bound for the squared loss",
    "2.1",
    proof_where="4.4",
    cites=["lemma-4.3", "eq-9", "eq-11", "lemma-4.4", "lemma-4.5", "eq-27"],
)

bound = 1 / (36 * sqrt(p))

lower_bound = theorem.states(
    "squared-loss-lower-bound",
    Err(k, p) >= bound,
    says="On every instance, the error after pass p is at least 1 / (36 sqrt p).",
    over=PASSES,
    also=[FAR],
)

few_passes = theorem.step(
    "older-bound-covers-three-passes",
    1 / (p + 1) >= bound,
    says="For p <= 3 the earlier bound (9) is enough.",
    over={p: (1, 3)},
)

TAILS = {**INSTANCES, p: (2, k - 1), N: (1, k - 1)}
decay = exp(-(N * (N - 1) / (4 * (p - 1))))

weights_positive = theorem.step(
    "mixture-weights-positive",
    weight(k, n, p) > 0,
    says="Every earlier pass has a positive weight in the profile.",
    over={**PASSES, n: (1, p)},
)
tail_is_mixture = theorem.step(
    "tail-is-mixture",
    c(k, p, k - N) == Sum(n, 1, p, weight(k, n, p) * tail(k, p - n, N)),
    says="A tail of the coefficients is that mixture of the tails of T^n e_1.",
    over={**PASSES, N: (0, k - 1)},
)
each_tail_decays = theorem.step(
    "each-tail-decays",
    tail(k, p - n, N) <= decay * tail(k, p - n, 0),
    says="Each of those tails obeys (17) with p - 1 in the exponent, or is 0.",
    over={**TAILS, n: (1, p)},
)
relative_decay = theorem.step(
    "eq-18",
    c(k, p, k - N) <= decay * (1 - Err(k, p)),
    says="So the tail is at most that factor times the whole sum, which is 1 - Err_p.",
    over=TAILS,
)
tail_decay = theorem.step(
    "eq-19",
    c(k, p, k - N) <= decay,
    says="The tail falls like a Gaussian of width sqrt(p).",
    over=TAILS,
)

chosen = CEIL(2 * sqrt(p))
MANY_PASSES = {**INSTANCES, p: (4, k - 1)}

choice = theorem.step(
    "chosen-tail-length",
    (chosen - 1 >= sqrt(p)) & (chosen * (chosen - 1) >= 2 * p) & (chosen + 1 <= 4 * sqrt(p)),
    says="For p >= 4, N = ceil(2 sqrt p) is long enough and short enough.",
    over={p: (4, oo)},
    grid=Grid(upto={p: 200}),
)
admissible = theorem.step(
    "chosen-tail-fits",
    (1 <= chosen) & (chosen <= k - 1),
    says="That N is in the range of (8) and (19), which the paper does not check.",
    over=MANY_PASSES,
)
chosen_tail_small = theorem.step(
    "chosen-tail-is-small",
    (c(k, p, k - chosen) <= exp(-HALF)) & (exp(-HALF) < rational(2, 3)),
    says="Its tail is at most exp(-1/2), which is below 2/3.",
    over=MANY_PASSES,
)
conclusion = theorem.step(
    "chosen-tail-gives-bound",
    (1 - c(k, p, k - chosen)) ** 2 / (chosen + 1) >= rational(1, 3) ** 2 / (4 * sqrt(p)),
    says="So the right side of (8) is at least (1/3)^2 / (4 sqrt p), which is the bound.",
    over=MANY_PASSES,
)
