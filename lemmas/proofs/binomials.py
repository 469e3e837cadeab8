"""Binomial coefficients, from Pascal's rule."""

from netagg.logic import (
    Induction,
    Lemma,
    Theorem,
    algebra,
    between,
    binomial,
    implies,
    prove,
    unfold,
)

from ..vocabulary import n, r, s
from .elementary import times_zero, x, y, z

ON_ROW = Induction([n], [{n: n - 1}, {n: n - 1, r: r - 1}])


@Lemma
def binomial_support() -> Theorem:
    inside = between(0, r, n)
    return prove(
        implies(inside, binomial(n, r) > 0) & implies(~inside, binomial(n, r) == 0),
        unfold(binomial(n, r)),
        induction=ON_ROW,
    )


@Lemma
def pascal() -> Theorem:
    return prove(
        implies(n >= 1, binomial(n, r) == binomial(n - 1, r - 1) + binomial(n - 1, r)),
        unfolding=[binomial],
    )


@Lemma
def absorption() -> Theorem:
    # Pascal's rule on both sides reduces it to two instances in the row above.
    distributes = algebra(implies((x == y + z) | (s == 0), s * x == s * y + s * z))
    one_more = algebra((s + 1) * x == s * x + x)
    left, right = binomial(n - 1, r - 1), binomial(n - 1, r)
    return prove(
        implies(n >= 0, (n - r) * binomial(n, r) == n * right),
        pascal,
        pascal(n=n - 1),
        distributes(s=n - r, x=binomial(n, r), y=left, z=right),
        distributes(s=n - 1, x=right, y=binomial(n - 2, r - 1), z=binomial(n - 2, r)),
        one_more(s=n - r - 1, x=right),
        one_more(s=n - 1, x=right),
        binomial_support,
        times_zero(x=n - r, y=binomial(n, r)),
        times_zero(x=n, y=right),
        induction=ON_ROW,
    )
