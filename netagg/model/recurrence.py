"""Err_p for any k > p by the one-pass recurrence: fast, but it rests on Lemmas 4.1, 4.2 and 4.4.

So its values are never evidence for those lemmas. Let u be a multiple of the paper's w^(p),
starting from u = e_1, and let T be the operator of (13). One pass is

    v = Tu,   S = sum of v,   Q = sum of v^2,   u' = v + (Q/S) e_1,   Err_(p+1) = Q / (2Q + S^2).
"""

from collections.abc import Callable, Iterator
from itertools import islice

from flint import arb, ctx, fmpq, fmpz

from netagg.errors import InputError, Undecided
from netagg.model.numbers import DIGITS, is_accurate

MAX_EXACT_PASSES = 26
MAX_CERTIFIED_PASSES = 300_000


def exact_errors(passes: int) -> Iterator[fmpq]:
    """Err_1, ..., Err_passes as fractions, whose length doubles with each pass."""
    _check_exact(passes)
    return (_error(*sums) for sums in islice(_exact_sums(), passes))


def exact_error(p: int) -> fmpq:
    """Err_p as a fraction."""
    _check_exact(p)
    return _error(*next(islice(_exact_sums(), p - 1, None)))


def certified_errors(passes: int, progress: Callable[[int, int], None] | None = None) -> list[arb]:
    """Balls around Err_1, ..., Err_passes, each good to at least 12 digits."""
    if not 1 <= passes <= MAX_CERTIFIED_PASSES:
        raise InputError(f"passes must be from 1 to {MAX_CERTIFIED_PASSES:,}, not {passes}")
    from netagg.model.fixed_point import enclosed_sums  # loads numpy

    errors = [arb(fmpq(1, 2))]
    with ctx.workprec(128):
        for total, squares in islice(enclosed_sums(), passes - 1):
            errors.append(1 / (2 + total * total / squares))
            if not is_accurate(errors[-1]):
                raise Undecided(f"Err_{len(errors)} could not be enclosed to {DIGITS} digits")
            if progress:
                progress(len(errors), passes)
    return errors


def _check_exact(passes: int) -> None:
    if passes < 1:
        raise InputError(f"passes must be at least 1, not {passes}")
    if passes > MAX_EXACT_PASSES:
        raise InputError(
            f"exact arithmetic ends at pass {MAX_EXACT_PASSES}, since Err_p has about 2^p bits; "
            f"ball arithmetic reaches pass {MAX_CERTIFIED_PASSES:,}"
        )


def _error(total: fmpz, squares: fmpz) -> fmpq:
    return fmpq(squares, 2 * squares + total * total)


def _exact_sums() -> Iterator[tuple[fmpz, fmpz]]:
    """S and Q for each pass, with u scaled to integers."""
    yield fmpz(0), fmpz(1)  # Err_1 = 1/2
    u = [fmpz(1)]
    while True:
        v, following = [], fmpz()
        for entry in reversed(u):
            following = ((entry << len(u)) + following) >> 1  # scaled so that halving is exact
            v.append(following)
        total, squares = sum(v, fmpz()), sum((entry * entry for entry in v), fmpz())
        yield total, squares
        first = fmpq(squares, total)
        u = [first.p, *(first.q * entry for entry in reversed(v))]
