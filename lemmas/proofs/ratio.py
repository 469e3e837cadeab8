"""The last lines of A.6: a ratio of binomials as a product, and that product's Gaussian bound."""

from netagg.audit import proves
from netagg.logic import (
    REAL,
    Induction,
    Term,
    Theorem,
    algebra,
    between,
    binomial,
    exp,
    implies,
    prove,
    substitute,
    unfold,
    variables,
)

from ..appendix_a6 import ratio
from ..appendix_a6.ratio import exponent, shrinking_product
from ..assumptions import exp_above_tangent, exp_of_sum
from ..vocabulary import N, p
from .binomials import absorption, binomial_support
from .elementary import times_one

s, t, u, v, x, y = variables("s t u v x y", REAL)

ON_FACTORS = Induction([N], [{N: N - 1}])
UP_TO_P = (p >= 1) & between(0, N, p)

shorter_product = substitute(shrinking_product, {N: N - 1})
last_factor = 1 - (N - 1) / (2 * p - (N - 1))


@proves(ratio.binomial_ratio)
def binomial_ratio(goal: Term) -> Theorem:
    top, previous, central = binomial(2 * p - N, p), binomial(2 * p - N + 1, p), binomial(2 * p, p)

    # By absorption, one more step in N multiplies 2^N times the binomial by the last factor.
    one_step = algebra(
        implies(UP_TO_P, N >= 1, 2 * top == previous * last_factor),
        absorption(n=2 * p - N + 1, r=p),
    )

    # So the factors accumulate, by induction on N.
    multiplied = algebra(implies(2 * x == y * t, s * y == u * v, s * 2 * x == u * (v * t)))
    cleared = prove(
        implies(UP_TO_P, 2**N * top == central * shrinking_product),
        unfold(shrinking_product, 2**N),
        times_one(x=2**N, y=top),
        times_one(x=shrinking_product, y=central),
        one_step,
        multiplied(x=top, y=previous, t=last_factor, s=2 ** (N - 1), u=central, v=shorter_product),
        induction=ON_FACTORS,
    )
    return algebra(goal, cleared, binomial_support(n=2 * p, r=p))


@proves(ratio.product_bound)
def product_bound(goal: Term) -> Theorem:
    last_term = (N - 1) / (2 * p)
    shorter_exponent = substitute(exponent, {N: N - 1})

    # The exponents are an arithmetic series.
    series = algebra(
        implies(UP_TO_P, exponent == N * (N - 1) / (4 * p)), unfold(exponent), induction=ON_FACTORS
    )

    # 0 <= 1 - j/(2p - j) <= 1 - j/(2p) <= exp(-j/(2p)).
    factor_bound = algebra(
        implies(UP_TO_P, N >= 1, between(0, last_factor, exp(-last_term))),
        exp_above_tangent(x=-last_term),
    )

    # Bounds on non-negative factors multiply.
    multiply = algebra(implies(between(0, x, s), between(0, y, t), between(0, x * y, s * t)))
    bounded = prove(
        implies(UP_TO_P, between(0, shrinking_product, exp(-exponent))),
        unfold(shrinking_product, exponent),
        exp_above_tangent(x=-exponent),
        factor_bound,
        multiply(x=shorter_product, s=exp(-shorter_exponent), y=last_factor, t=exp(-last_term)),
        exp_of_sum(x=-shorter_exponent, y=-last_term),
        induction=ON_FACTORS,
    )
    return prove(goal, bounded, series)
