"""The paper's words as `netagg check` offers them, with the cycle continued past pass k - 1.

A value is exact for as many passes as the working precision pays for, and a ball after that. It
comes from the general simulator, which rests on no claim, unless only the recurrence is quick.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import accumulate

from flint import arb, ctx, fmpq

from netagg.audit.growth import exact_bits
from netagg.audit.words import Route, Word
from netagg.errors import InputError
from netagg.logic.arithmetic import Scalar, Undefined
from netagg.model.ball_run import BallCyclicRun
from netagg.model.least_squares import CyclicRun
from netagg.model.recurrence import MAX_CERTIFIED_PASSES, MAX_PROFILE_PASSES
from netagg.model.simulation import MAX_CONTINUED_EXACT_PASSES, require_within_reach

from .far_passes import BITS, FAR_CLAIMS, PROFILE_CLAIMS, far_coefficient, far_error, far_tail

# Its learners only rescale the least-squares predictors, since the logistic loss is regular.
LOGISTIC_CLAIMS = ("lemma-5.1", "lemma-B.1", "lemma-B.2")

MAX_GENERAL_K = 32  # past this, passes up to k - 1 go by the recurrence
_FINE_PASSES, _COARSE_BITS = 500, 384  # past these passes, more bits than these take too long

_exact_run = lru_cache(64)(CyclicRun)
_ball_run = lru_cache(64)(BallCyclicRun)


def _effort(p: int) -> tuple[int, int]:
    """The passes to do exactly, since Err_p has about 2^p bits; and the precision of a ball."""
    exact_passes = min(exact_bits().bit_length() - 1, MAX_CONTINUED_EXACT_PASSES)
    return exact_passes, max(BITS, ctx.prec if p <= _FINE_PASSES else min(ctx.prec, _COARSE_BITS))


def _run(k: int, p: int, exact_passes: int, bits: int) -> CyclicRun | BallCyclicRun:
    if p <= exact_passes:
        return _exact_run(k)
    return _ball_run(k, 1 << (bits + 3 * p).bit_length())  # balls lose about two bits a pass


def _general_error(k: int, p: int, *effort: int) -> Scalar:
    return _run(k, p, *effort).error(p * k)


@lru_cache(256)
def _coefficients(k: int, p: int, exact_passes: int, bits: int) -> Sequence[fmpq | arb]:
    return _run(k, p, exact_passes, bits).coefficients(p * k)


@lru_cache(256)
def _tails(k: int, p: int, exact_passes: int, bits: int) -> Sequence[fmpq | arb]:
    with ctx.workprec(bits):
        return list(accumulate(reversed(_coefficients(k, p, exact_passes, bits))))[::-1]


def _is_far(k: int, p: int, most_passes: int) -> bool:
    """Whether to take the recurrence, once the domain and the limits allow this pass at all."""
    if k < 2 or p < 1:
        raise Undefined("the family needs k >= 2 features and a pass p >= 1")
    if p >= k:
        require_within_reach(k, p)
    elif p > most_passes:
        raise InputError(f"p may be at most {most_passes:,}")
    return MAX_GENERAL_K < k and p < k


def _error(k: int, p: int) -> Route:
    if _is_far(k, p, MAX_CERTIFIED_PASSES):
        return Route(lambda: far_error(k, p, *_effort(p)), FAR_CLAIMS)
    return Route(lambda: _general_error(k, p, *_effort(p)))


def _error_for_any_k(p: int) -> Route:
    if p < 1:
        raise Undefined("the first pass is p = 1")
    return _error(max(p, MAX_GENERAL_K) + 1, p)


def _entry(tail: bool, k: int, p: int, position: int) -> Route:
    far, general = (far_tail, _tails) if tail else (far_coefficient, _coefficients)
    is_far = _is_far(k, p, MAX_PROFILE_PASSES)
    if not 1 <= position <= k:
        raise Undefined("the last argument must be in 1..k")
    if is_far:
        return Route(lambda: far(k, p, position, *_effort(p)), PROFILE_CLAIMS)
    return Route(lambda: general(k, p, *_effort(p))[position - 1])


@lru_cache(1 << 15)
def _logistic_value(p: int) -> arb:
    from netagg.model.population import logistic_excess  # loads numpy

    return logistic_excess(far_error(p + 1, p))


def _logistic_excess(p: int) -> Route:
    return Route(partial(_logistic_value, p), (*_error_for_any_k(p).rests_on, *LOGISTIC_CLAIMS))


WORDS = (
    Word("Err", ("p",), _error_for_any_k),
    Word("Err", ("k", "p"), _error),
    Word("a", ("k", "p", "j"), partial(_entry, False)),
    Word("c", ("k", "p", "i"), partial(_entry, True)),
    Word("LogisticExcess", ("p",), _logistic_excess),
)
