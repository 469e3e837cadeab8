"""The one-pass recurrence in 96-bit fixed point, with every rounding and dropped entry bounded.

Only integers are used; one unit is 2^-96. A vector x stands for the paper's vector, and
A x for T x without its leading zero: (A x)_j = sum over t >= 0 of x_(j+t) / 2^(t+1).
A has nonnegative entries, and its rows and columns each sum to at most 1. The invariant is

    true vector = value + e + f,   where |e_j| <= radius_j for each j, and sum |f_j| <= slack.

A carries e within A radius, and cannot enlarge the sum of |f_j|. Roundings and dropped entries
are added to `slack`, and the uncertainty of each new first entry to `radius`. No lemma is used.

No int64 overflows: the true entries are at most 1, since Q/S is at most the largest of them, and
`prepend` keeps each radius below 2^48, the slack below 2^72 and the length below 2^14. So each
limb is below 2^49 and each factor in a dot product at most 2^24 + 3, and no sum reaches 2^63.
"""

from collections.abc import Iterator

import numpy as np
from flint import arb
from numpy.typing import NDArray

from netagg.errors import Undecided

Integers = NDArray[np.int64]

PIECE = 24  # bits in a factor of a dot product
LIMB = 2 * PIECE  # value = high * 2^LIMB + low, with 0 <= low < 2^LIMB
AVERAGE_ERROR = 5
MAX_LENGTH = 1 << 14


def average(x: Integers) -> Integers:
    """A x, each entry within AVERAGE_ERROR, for entries below 2^61 in size.

    With z the shift by one place, 2A = (1 + z/2)(1 + (z/2)^2)...(1 + (z/2)^32), but for terms
    worth less than 1. A factor with shift s turns an error d into at most d (1 + 2^-s) + 1, so
    the six leave less than 7. Halving gives less than (7 + 1)/2 + 1/2.
    """
    x = x.copy()
    for shift in (1, 2, 4, 8, 16, 32):
        x[:-shift] += x[shift:] >> shift
    x >>= 1
    return x


class EnclosedVector:
    """A vector under the invariant above; e_1 at first."""

    def __init__(self) -> None:
        self.high: Integers = np.array([1 << LIMB], dtype=np.int64)
        self.low: Integers = np.zeros(1, dtype=np.int64)
        self.radius: Integers = np.zeros(1, dtype=np.int64)
        self.slack = 0

    def apply_average(self) -> None:
        """Replace the vector x by A x."""
        # As in long division: A high = quotient + A remainder, exactly, whatever the quotient.
        quotient = average(self.high)
        remainder = self.high - (quotient << 1)  # at most 3 * AVERAGE_ERROR once completed
        remainder[:-1] += quotient[1:]
        low = average(self.low + (remainder << LIMB))
        self.high = quotient + (low >> LIMB)
        self.low = low & ((1 << LIMB) - 1)
        self.radius = average(self.radius)
        self.slack += 2 * AVERAGE_ERROR * len(low)  # once for the value, once for the radius

    def sums(self) -> tuple[int, int, int, int]:
        """S in units, a bound on its error, Q in units squared, and a bound on its error."""
        mask = (1 << PIECE) - 1
        pieces = (self.low & mask, self.low >> PIECE, self.high & mask, self.high >> PIECE)
        total = (int(self.high.sum()) << LIMB) + int(self.low.sum())
        squares = 0
        for i, piece in enumerate(pieces):
            squares += int(piece.dot(piece)) << (2 * i * PIECE)
            for j in range(i):
                squares += int(piece.dot(pieces[j])) << ((i + j) * PIECE + 1)

        # With d = e + f:  |error of Q| <= 2 sum |value_j| |d_j| + (sum |d_j|)^2.
        total_error = int(self.radius.sum()) + self.slack
        size = np.abs(pieces[-1]) + 1  # at least |value| / 2^(3 PIECE)
        shift = max(0, int(self.radius.max()).bit_length() - PIECE)
        against_e = int(size.dot((self.radius + ((1 << shift) - 1)) >> shift)) << shift
        against_f = int(size.max()) * self.slack
        squares_error = ((against_e + against_f) << (3 * PIECE + 1)) + total_error**2
        return total, total_error, squares, squares_error

    def prepend(self, least: int, most: int) -> None:
        """Put an entry known to lie in [least, most] in front, and drop a tail that has died."""
        length = len(self.low)
        while length and (last := self._value(length - 1)) <= 0:
            length -= 1
            self.slack += int(self.radius[length]) - last
        middle = (least + most) // 2
        if (most - middle) >> LIMB or self.slack >> (3 * PIECE) or length + 1 >= MAX_LENGTH:
            raise Undecided("the recurrence has outgrown its fixed-point numbers")
        high, low = divmod(middle, 1 << LIMB)
        self.high = np.concatenate(((high,), self.high[:length]))
        self.low = np.concatenate(((low,), self.low[:length]))
        self.radius = np.concatenate(((most - middle,), self.radius[:length]))

    def _value(self, j: int) -> int:
        return (int(self.high[j]) << LIMB) + int(self.low[j])


def enclosed_sums() -> Iterator[tuple[arb, arb]]:
    """Balls around S in units and Q in units squared, for the second pass and each later one."""
    vector = EnclosedVector()
    while True:
        vector.apply_average()
        total, total_error, squares, squares_error = vector.sums()
        if total <= total_error or squares <= squares_error:
            raise Undecided("the recurrence has lost all its digits")
        yield arb(total, total_error), arb(squares, squares_error)
        vector.prepend(
            least=(squares - squares_error) // (total + total_error),
            most=(squares + squares_error) // (total - total_error) + 1,
        )
