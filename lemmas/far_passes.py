"""Err_p beyond the reach of exact arithmetic."""

from functools import cache

from flint import arb, fmpq

from netagg.logic.arithmetic import Undefined
from netagg.model.recurrence import certified_errors, exact_error

# The one-pass recurrence is sound only if these are true, so it is never evidence for them.
FAR_CLAIMS = ("first-vertex-map", "middle-vertex-map", "last-vertex-map", "eq-12")

_EXACT_PASSES = 12  # where an inequality may be an equality
_TABLE_SIZES = (200, 2_000, 10_000, 100_000)

_table = cache(certified_errors)


def far_error(k: int, p: int) -> fmpq | arb:
    if not 1 <= p <= min(k - 1, _TABLE_SIZES[-1]):
        raise Undefined(f"the recurrence needs 1 <= p <= k - 1 and p <= {_TABLE_SIZES[-1]:,}")
    if p <= _EXACT_PASSES:
        return exact_error(p)
    return _table(min(size for size in _TABLE_SIZES if size >= p))[p - 1]
