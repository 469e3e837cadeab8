"""Sums of squares, and the errors and norms that they make up. Nothing here assumes anything."""

from netagg.logic import (
    Lambda,
    Lemma,
    Operand,
    Sum,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
)

from ..vocabulary import dot, e, j, k, mse, norm2, t, v
from .sums import high, low, middle, square_nonnegative, sum_last, sum_split, termwise
from .vectors import mse_expanded, norm_scaled


def squared(vector: Term) -> Term:
    """The vector of the squared entries."""
    return Lambda(j, vector[j] ** 2)


def squares(vector: Term, first: Operand, last: Operand) -> Term:
    return Sum(j, first, last, vector[j] ** 2)


@Lemma
def squares_nonnegative() -> Theorem:
    nonnegative = squares(v, low, high) >= 0
    return prove(nonnegative, termwise(nonnegative, lambda j: square_nonnegative(x=v[j])))


@Lemma
def squares_scaled() -> Theorem:
    scaled = squares(t * v, low, high) == t * t * squares(v, low, high)
    return algebra(scaled, termwise(scaled))


@Lemma
def squares_of_tail() -> Theorem:
    """Leaving out the first squares cannot raise the sum."""
    return prove(
        implies(between(low, middle, high + 1), squares(v, middle, high) <= squares(v, low, high)),
        sum_split(f=squared(v), middle=middle - 1),
        squares_nonnegative(high=middle - 1),
    )


@Lemma
def norm_as_squares() -> Theorem:
    return prove(norm2(k, v) == squares(v, 1, k), unfolding=[norm2, dot])


@Lemma
def mse_as_squares() -> Theorem:
    return algebra(
        implies(k >= 1, mse(k, v) == squares(v, 1, k - 1) + (v[k] - 1) ** 2),
        mse_expanded,
        norm_as_squares,
        sum_last(f=squared(v), low=1, high=k),
    )


@Lemma
def mse_scaled() -> Theorem:
    return algebra(
        implies(k >= 1, mse(k, t * v) == t**2 * norm2(k, v) - 2 * t * v[k] + 1),
        mse_expanded(v=t * v),
        norm_scaled,
    )


@Lemma
def residual_squares() -> Theorem:
    """The squares of the residual's entries, from `low` on."""
    residual = e(k) - v
    return algebra(
        implies(low <= k, squares(residual, low, k) == squares(v, low, k - 1) + (1 - v[k]) ** 2),
        sum_last(f=squared(residual), high=k),
        termwise(squares(residual, low, k - 1) == squares(v, low, k - 1)),
        unfolding=[e],
    )
