"""The general simulator in balls, at whatever precision its numbers turn out to need."""

from collections.abc import Callable
from typing import TypeVar

from flint import arb, ctx

from netagg.errors import Undecided
from netagg.model.least_squares import CyclicPath
from netagg.model.moments import Number
from netagg.model.numbers import DIGITS, is_accurate

FIRST_PRECISION, LAST_PRECISION = 256, 1 << 16
# No precision gives digits of a zero, nor of errors that are squared at each pass, as for k = 3.
NEGLIGIBLE = arb("1e-1000").lower()

T = TypeVar("T")


def with_rising_precision(attempt: Callable[[int], T], bits: int = FIRST_PRECISION) -> T:
    """Call `attempt(bits)` at that working precision, doubling it while that raises Undecided."""
    while True:
        try:
            with ctx.workprec(bits):
                return attempt(bits)
        except Undecided as error:
            if bits >= LAST_PRECISION:
                raise Undecided(f"{error}, even at {bits:,} bits") from None
            bits *= 2


def accurate_ball(x: Number) -> arb:
    """A number as a ball, if that fixes DIGITS digits or lies within NEGLIGIBLE of zero."""
    ball = arb(x)
    if is_accurate(ball) or abs(ball) < NEGLIGIBLE:
        return ball
    raise Undecided(f"a ball is too wide to give {DIGITS} digits")


class BallCyclicRun:
    """The cyclic family on k features in balls, lazily, at any vertex v >= 0.

    Like CyclicRun it uses none of the paper's lemmas. `bits` is the least working precision.
    """

    def __init__(self, k: int, bits: int = FIRST_PRECISION) -> None:
        self.k, self._bits = k, bits
        self._path = self._new_path()

    def _new_path(self) -> CyclicPath:
        """Longer balls are kept at fewer vertices, so that memory does not grow with precision."""
        passes = max(1, self._bits // FIRST_PRECISION)
        return CyclicPath(self.k, exact_bits=self._bits, stride=self.k * passes)

    def error(self, v: int) -> arb:
        """The mean squared error, to 12 digits unless it is below 1e-1000."""
        return self._read(lambda path: accurate_ball(path.predictor(v).error()))

    def coefficients(self, v: int) -> tuple[arb, ...]:
        """The predictor in the basis Z_1..Z_k, each entry to 12 digits of the error.

        An entry that is zero only by cancellation is a small ball around zero.
        """

        def read(path: CyclicPath) -> tuple[arb, ...]:
            balls = tuple(map(arb, path.coefficients(v)))
            error = accurate_ball(path.predictor(v).error())
            accurate_ball(error + sum(ball - ball for ball in balls))  # widened by all radii
            return balls

        return self._read(read)

    def _read(self, read: Callable[[CyclicPath], T]) -> T:
        def attempt(bits: int) -> T:
            if bits != self._bits:
                self._bits = bits
                self._path = self._new_path()
            return read(self._path)

        return with_rising_precision(attempt, self._bits)
