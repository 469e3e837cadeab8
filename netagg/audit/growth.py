"""Operations whose exact results can grow without bound, for formulas that users type.

Each is exact while its result is short for the working precision, and a ball otherwise. So a
higher precision also brings longer exact numbers, which is how an equality gets settled.
"""

from collections.abc import Callable

from flint import arb, ctx, fmpq

from ..errors import InputError, Undecided
from ..logic import arithmetic
from ..logic.arithmetic import Scalar, Undefined
from .evidence import shown

MAX_MAGNITUDE = 10**9  # of the decimal exponent of a power, exponential, gamma or binomial
MAX_EXPONENT = 10**18


def exact_bits() -> int:
    """The length at which exact numbers give way to balls: 4,608 bits at a precision of 96."""
    return int(ctx.prec) ** 2 // 2


def _length(x: Scalar) -> int:
    return 0 if isinstance(x, arb) else int(fmpq(x).height_bits())


def _require_size(logarithm: arb, what: str) -> None:
    if abs(logarithm) > MAX_MAGNITUDE * arb.const_log10():
        raise InputError(
            f"{what} must lie between 10^-(10^9) and 10^(10^9); comparing logarithms would work"
        )


def whole(x: Scalar) -> int:
    if isinstance(x, arb):
        if x.is_exact() and x.is_integer():
            return arithmetic.floor(x)
        if x.contains_integer():
            raise Undecided("a ball cannot show that a number is whole; floor or ceil may help")
    elif fmpq(x).q == 1:
        return int(fmpq(x).p)
    raise Undefined(f"{shown(x)} stands where a whole number is needed; floor or ceil would work")


def power(base: Scalar, exponent: Scalar) -> Scalar:
    size = abs(arb(exponent))
    if size > MAX_EXPONENT:
        raise InputError(
            "an exponent may be at most 10^18 in size; comparing logarithms would work"
        )
    if not arb(base).contains(0):
        _require_size(exponent * abs(arb(base)).log(), "a power")
    if not isinstance(base, arb):
        too_long = (_length(base) - 1) * size > exact_bits()
        base = arb(base) if too_long and size > 1 else fmpq(base)
    return arithmetic.real_power(base, exponent)


def exp(x: Scalar) -> Scalar:
    _require_size(arb(x), "an exponential")
    return arithmetic.exp(x)


def gamma(x: Scalar) -> Scalar:
    size = abs(arb(x))
    if size > 1:
        _require_size(size.lgamma(), "a value of gamma")
    too_long = x > 1 and size * size.log() > exact_bits()
    value = arb(x).gamma() if too_long else arithmetic.gamma(x)
    if not arb(value).is_finite():
        raise Undecided("a ball is too wide to rule out gamma at a pole")
    return value


def binomial(top: int, bottom: int) -> Scalar:
    if top < 0:
        raise Undefined("binomial(n, r) needs n >= 0, since conventions differ below that")
    if min(top, min(bottom, top - bottom) * top.bit_length()) <= exact_bits():
        return fmpq(arithmetic.binomial(top, bottom))
    with ctx.workprec(ctx.prec + top.bit_length()):
        logarithm = (
            arb(top + 1).lgamma() - arb(bottom + 1).lgamma() - arb(top - bottom + 1).lgamma()
        )
    _require_size(logarithm, "a binomial")
    return logarithm.exp()


class RunningSum:
    """One sum in a formula. If only its upper end has grown, it goes on from where it stopped.

    `context` holds the values of the other variables in the summand.
    """

    def __init__(self, index_name: str, count_terms: Callable[[int], None]) -> None:
        self._index_name, self._count_terms = index_name, count_terms
        self._latest: dict[int, tuple[tuple[Scalar, ...], int, Scalar]] = {}  # by precision

    def __call__(
        self, summand: Callable[[int], Scalar], low: int, high: int, *context: Scalar
    ) -> Scalar:
        start, reached, total = self._latest.get(ctx.prec, ((), 0, 0))
        if start != (low, *context) or reached > high:
            reached, total = low - 1, 0
        self._count_terms(max(0, high - reached))
        longest = exact_bits()
        for index in range(reached + 1, high + 1):
            try:
                total += summand(index)
            except InputError as error:
                raise type(error)(f"in a sum, at {self._index_name} = {index}: {error}") from None
            if type(total) is fmpq and total.height_bits() > longest:
                total = arb(total)
        self._latest[ctx.prec] = (low, *context), max(high, reached), total
        return total
