"""Real arithmetic, exp, square roots, integer powers and finite products."""

from netagg.logic import (
    INT,
    PRODUCT,
    REAL,
    VECTOR,
    Induction,
    Lemma,
    Theorem,
    Var,
    algebra,
    every,
    exp,
    implies,
    prove,
    sqrt,
    unfold,
    use_at,
    variables,
)

from ..assumptions import exp_above_tangent, exp_of_sum, square_root
from .sums import ON_LENGTH, high, low

x, y, z = variables("x y z", REAL)
j, m, n = variables("j m n", INT)
f = Var("f", VECTOR)

ON_EXPONENT = Induction([n], [{n: n - 1}])


# Signs and order, for `prove`, which knows nothing of products.


@Lemma
def times_positive() -> Theorem:
    return algebra(implies(x > 0, y > 0, x * y > 0))


@Lemma
def times_nonnegative() -> Theorem:
    return algebra(implies(x >= 0, y >= 0, x * y >= 0))


@Lemma
def times_zero() -> Theorem:
    return algebra(implies((x == 0) | (y == 0), x * y == 0))


@Lemma
def times_one() -> Theorem:
    return algebra(implies(x == 1, (x * y == y) & (y * x == y)))


@Lemma
def times_monotone() -> Theorem:
    return algebra(implies(x <= y, z >= 0, (z * x <= z * y) & (x * z <= y * z)))


@Lemma
def compare_squares() -> Theorem:
    return algebra(implies(y >= 0, x * x <= y * y, x <= y))


# The exponential


@Lemma
def exp_zero() -> Theorem:
    return algebra(exp(0) == 1, exp_of_sum(x=0, y=0), exp_above_tangent(x=0))


@Lemma
def exp_reciprocal() -> Theorem:
    return prove(exp(x) * exp(-x) == 1, exp_of_sum(y=-x), exp_zero)


@Lemma
def exp_positive() -> Theorem:
    # One of exp(x) and exp(-x) is at least 1, and their product is 1.
    return algebra(exp(x) > 0, exp_reciprocal, exp_above_tangent, exp_above_tangent(x=-x))


@Lemma
def exp_monotone() -> Theorem:
    # exp(y) = exp(x) exp(y - x), and the last factor is at least 1 + y - x.
    factored = prove(exp(y) == exp(x) * exp(y - x), exp_of_sum(y=y - x))
    grows = algebra(
        implies(x < y, exp(x) < exp(y)), factored, exp_positive, exp_above_tangent(x=y - x)
    )
    return prove(implies(x <= y, exp(x) <= exp(y)) & grows.statement, grows)


# Square roots


@Lemma
def sqrt_positive() -> Theorem:
    return algebra(implies(x > 0, sqrt(x) > 0), square_root)


@Lemma
def sqrt_at_least() -> Theorem:
    return algebra(implies(y * y <= x, y <= sqrt(x)), square_root)


@Lemma
def sqrt_at_most() -> Theorem:
    return algebra(implies(x >= 0, y >= 0, x <= y * y, sqrt(x) <= y), square_root)


@Lemma
def sqrt_monotone() -> Theorem:
    return algebra(implies(x >= 0, x <= y, sqrt(x) <= sqrt(y)), square_root, square_root(x=y))


# Integer powers


@Lemma
def power_zero() -> Theorem:
    return prove(implies(n == 0, x**n == 1), unfold(x**n))


@Lemma
def power_step() -> Theorem:
    return prove(implies(n >= 0, x ** (n + 1) == x**n * x), unfold(x ** (n + 1)))


@Lemma
def power_positive() -> Theorem:
    return algebra(
        implies(x > 0, n >= 0, x**n > 0), power_zero, power_step(n=n - 1), induction=ON_EXPONENT
    )


@Lemma
def power_of_sum() -> Theorem:
    base = prove(implies(n == 0, x ** (m + n) == x**m))
    return algebra(
        implies(m >= 0, n >= 0, x ** (m + n) == x**m * x**n),
        base,
        power_zero,
        power_step(n=n - 1),
        power_step(n=m + n - 1),
        induction=ON_EXPONENT,
    )


# Finite products


@Lemma
def product_empty() -> Theorem:
    return prove(implies(high < low, PRODUCT(f, low, high) == 1), unfolding=[PRODUCT])


@Lemma
def product_last() -> Theorem:
    return prove(
        implies(low <= high, PRODUCT(f, low, high) == PRODUCT(f, low, high - 1) * f[high]),
        unfold(PRODUCT(f, low, high)),
    )


@Lemma
def product_first() -> Theorem:
    whole, rest = PRODUCT(f, low, high), PRODUCT(f, low + 1, high)
    single = prove(implies(low == high, f[high] == f[low]))
    return algebra(
        implies(low <= high, whole == f[low] * rest),
        unfold(whole, rest),
        product_empty(high=high - 1),
        single,
        induction=ON_LENGTH,
    )


@Lemma
def product_positive() -> Theorem:
    all_positive = every(j, low, high, f[j] > 0)
    up_to_m = algebra(
        implies(all_positive, m <= high, PRODUCT(f, low, m) > 0),
        unfold(PRODUCT(f, low, m)),
        use_at(all_positive, m),
        induction=Induction([m - low + 1], [{m: m - 1}]),
    )
    return prove(implies(all_positive, PRODUCT(f, low, high) > 0), up_to_m(m=high))
