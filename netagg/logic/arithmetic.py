"""Arithmetic on concrete numbers: exact while the result is rational, else in a ball.

Every trap of mixed or partial arithmetic is closed here: there are no floats, `/` is real, a
function outside its domain is `Undefined`, and a comparison of balls may have no answer.
"""

import math
from collections.abc import Callable
from enum import IntEnum
from typing import TypeAlias

from flint import arb, fmpq, fmpz

from ..errors import InputError, Undecided

Scalar: TypeAlias = int | fmpq | arb

MAX_EXACT_BITS = 1 << 26
CLOSE_RADIUS = fmpq(1, 10**9)


class Undefined(InputError):
    """A term outside its domain."""


class Truth(IntEnum):
    """Ordered so that `min` is conjunction and `max` is disjunction."""

    FALSE = 0
    UNKNOWN = 1  # a ball is too wide to tell
    CLOSE = 2  # the sides agree to nine digits, which shows neither equality nor its failure
    TRUE = 3

    def __bool__(self) -> bool:
        raise TypeError("a Truth has four values: compare it with `is`")

    def negated(self) -> "Truth":
        return {Truth.TRUE: Truth.FALSE, Truth.FALSE: Truth.TRUE}.get(self, self)


def truth(holds: bool) -> Truth:
    return Truth.TRUE if holds else Truth.FALSE


def compare(left: Scalar, right: Scalar, relation: Callable[[Scalar, Scalar], bool]) -> Truth:
    """Whether `relation`, one of the six comparisons, holds between two numbers."""
    if not isinstance(left, arb) and not isinstance(right, arb):
        return truth(relation(left, right))
    gap = arb(left) - right
    if not gap.is_finite():
        return Truth.UNKNOWN
    if gap > 0 or gap < 0 or gap == 0:
        return truth(relation(gap.mid(), 0))
    size = abs(arb(left)).upper().max(1)
    return Truth.CLOSE if gap.rad() <= size * CLOSE_RADIUS else Truth.UNKNOWN


def _require(holds: bool, fails: bool, what: str) -> None:
    """Pass only if a domain condition surely holds; on a ball it may neither hold nor fail."""
    if fails:
        raise Undefined(what)
    if not holds:
        raise Undecided(f"a ball is too wide to rule out {what}")


def divide(numerator: Scalar, denominator: Scalar) -> Scalar:
    _require(denominator > 0 or denominator < 0, denominator == 0, "division by zero")
    if isinstance(numerator, int):
        return fmpq(numerator) / denominator
    return numerator / denominator


def integer_power(base: Scalar, exponent: int) -> Scalar:
    if exponent < 0:
        return divide(1, integer_power(base, -exponent))
    if isinstance(base, arb):
        return _ball_power(base, exponent)
    if (fmpq(base).height_bits() - 1) * exponent > MAX_EXACT_BITS:
        raise InputError(f"a power would need more than {MAX_EXACT_BITS:,} bits")
    if base in (1, -1, 0) and exponent > 2:
        exponent = 2 - exponent % 2
    return base**exponent


def _ball_power(base: arb, exponent: int) -> Scalar:
    """By squaring, since Arb's own power of a ball around 0 is NaN."""
    result: Scalar = 1
    for bit in f"{exponent:b}":
        result = result * result * (base if bit == "1" else 1)
    return result


def real_power(base: Scalar, exponent: Scalar) -> Scalar:
    if not isinstance(exponent, arb) and fmpq(exponent).q == 1:
        return integer_power(base, int(fmpq(exponent).p))
    if base == 0 and exponent > 0:
        return 0
    _require(base > 0, base <= 0, "a fractional power of a number that is not positive")
    if not isinstance(exponent, arb) and (root := _exact_root(base, int(fmpq(exponent).q))):
        return integer_power(root, int(fmpq(exponent).p))
    return arb(base) ** exponent


def _exact_root(value: Scalar, degree: int) -> fmpq | None:
    if isinstance(value, arb):
        return None
    value = fmpq(value)
    if degree > value.height_bits():
        return value if value in (0, 1) else None
    root = fmpq(value.p.root(degree), value.q.root(degree))
    return root if root**degree == value else None


def sqrt(value: Scalar) -> Scalar:
    _require(value >= 0, value < 0, "the square root of a negative number")
    root = _exact_root(value, 2)
    return arb(value).sqrt() if root is None else root


def exp(value: Scalar) -> Scalar:
    return 1 if value == 0 else arb(value).exp()


def log(value: Scalar) -> Scalar:
    _require(value > 0, value <= 0, "the logarithm of a number that is not positive")
    return 0 if value == 1 else arb(value).log()


def gamma(value: Scalar) -> Scalar:
    if not isinstance(value, arb) and fmpq(value).q == 1:
        _require(value > 0, value <= 0, "gamma at a pole")
        if value <= 100_000:
            return math.factorial(int(fmpq(value).p) - 1)
    return arb(value).gamma()


def binomial(top: int, bottom: int) -> int:
    """The number of ways to choose; 0 unless 0 <= bottom <= top."""
    if not 0 <= bottom <= top:
        return 0
    if top.bit_length() > 62 or min(bottom, top - bottom) * top.bit_length() > MAX_EXACT_BITS:
        raise InputError(f"a binomial would need more than {MAX_EXACT_BITS:,} bits")
    return int(fmpz.bin_uiui(top, bottom))


def floor(value: Scalar) -> int:
    if not isinstance(value, arb):
        return int(fmpq(value).floor())
    if abs(value) < arb(2) ** MAX_EXACT_BITS and (whole := value.floor().unique_fmpz()) is not None:
        return int(whole)
    raise Undecided("a ball is too wide to be rounded to an integer")


def ceil(value: Scalar) -> int:
    return -floor(-value)


def minimum(left: Scalar, right: Scalar) -> Scalar:
    if left <= right:
        return left
    return right if right <= left else arb(left).min(right)


def maximum(left: Scalar, right: Scalar) -> Scalar:
    return -minimum(-left, -right)
