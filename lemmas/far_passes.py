"""Err_p and the coefficients beyond the reach of exact arithmetic, for 1 <= p <= k - 1."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

from flint import arb, ctx, fmpq

from netagg.logic.arithmetic import Scalar, Undefined
from netagg.model.least_squares import CyclicRun
from netagg.model.recurrence import (
    MAX_CERTIFIED_PASSES,
    MAX_PROFILE_PASSES,
    BallProfiles,
    ErrorTable,
    exact_error,
)

# The one-pass recurrence is sound only if these are true, so it is never evidence for them.
FAR_CLAIMS = (
    *("first-vertex-map", "middle-vertex-map", "last-vertex-map"),  # Lemma 4.1
    *("eq-2", "eq-3", "eq-4", "eq-6"),  # Lemma 4.2
    "eq-12",  # Lemma 4.4
)
# It gives the profile w up to scale. (11) fixes the scale, and turns w into the coefficients.
PROFILE_CLAIMS = (*FAR_CLAIMS, "eq-11")

EXACT_PASSES = 12  # where an inequality may be an equality
BITS = 128

_table = ErrorTable()
_balls = cache(BallProfiles)
_exact_error = cache(exact_error)


def far_error(k: int, p: int, exact_passes: int = EXACT_PASSES, bits: int = BITS) -> fmpq | arb:
    """Err_p. More `bits` narrow the ball as far as the whole profile can be computed."""
    _require_pass(k, p, MAX_CERTIFIED_PASSES)
    if p <= exact_passes:
        return _exact_error(p)
    return _balls(bits).error(p) if bits > BITS and p <= MAX_PROFILE_PASSES else _table.error(p)


def far_coefficient(
    k: int, p: int, j: int, exact_passes: int = EXACT_PASSES, bits: int = BITS
) -> Scalar:
    """a^(p)_j, which is -w_(k-j) before the last."""
    if j == k:
        return far_tail(k, p, k, exact_passes, bits)
    _require_entry(k, p, j)
    return -_profile(p, p <= exact_passes, bits)[k - j - 1] if k - j <= p else 0


def far_tail(k: int, p: int, i: int, exact_passes: int = EXACT_PASSES, bits: int = BITS) -> Scalar:
    """c^(p)_i, which is the sum of the entries of w after the first k - i."""
    _require_entry(k, p, i)
    return _tails(p, p <= exact_passes, bits)[k - i] if k - i < p else 0


@lru_cache(BallProfiles.KEEP_EVERY)
def _profile(p: int, exact: bool, bits: int) -> Sequence[fmpq | arb]:
    """w_1, ..., w_p. The recurrence does not mention k, so the least k > p will do."""
    if exact:
        return [-entry for entry in CyclicRun(p + 1).coefficients(p * (p + 1))[-2::-1]]
    return _balls(bits).profile(p)


@lru_cache(BallProfiles.KEEP_EVERY)
def _tails(p: int, exact: bool, bits: int) -> Sequence[fmpq | arb]:
    with ctx.workprec(bits):
        return list(accumulate(reversed(_profile(p, exact, bits))))[::-1]


def _require_pass(k: int, p: int, most: int) -> None:
    if not 1 <= p <= min(k - 1, most):
        raise Undefined(f"the recurrence needs 1 <= p <= k - 1 and p <= {most:,}")


def _require_entry(k: int, p: int, position: int) -> None:
    _require_pass(k, p, MAX_PROFILE_PASSES)
    if not 1 <= position <= k:
        raise Undefined("a coefficient's position must be in 1..k")
