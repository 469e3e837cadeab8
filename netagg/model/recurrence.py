"""Err_p for any k > p by the one-pass recurrence: fast, but it rests on Lemmas 4.1, 4.2 and 4.4.

So its values are never evidence for those lemmas. Let u be a multiple of the paper's w^(p),
starting from u = e_1, and let T be the operator of (13). One pass is

    v = Tu,   S = sum of v,   Q = sum of v^2,   u' = v + (Q/S) e_1,   Err_(p+1) = Q / (2Q + S^2).
"""

from collections.abc import Iterator
from itertools import count, islice

from flint import arb, ctx, fmpq, fmpz

from netagg.errors import InputError, Undecided
from netagg.model.numbers import DIGITS, is_accurate
from netagg.progress import Progress

MAX_EXACT_PASSES = 26
MAX_CERTIFIED_PASSES = 300_000
MAX_PROFILE_PASSES = 10_000


def exact_errors(passes: int) -> Iterator[fmpq]:
    """Err_1, ..., Err_passes as fractions, whose length doubles with each pass."""
    _check_exact(passes)
    return (_error(*sums) for sums in islice(_exact_sums(), passes))


def exact_error(p: int) -> fmpq:
    """Err_p as a fraction."""
    _check_exact(p)
    return _error(*next(islice(_exact_sums(), p - 1, None)))


def certified_errors(passes: int, progress: Progress | None = None) -> list[arb]:
    """Balls around Err_1, ..., Err_passes, each good to at least 12 digits."""
    if not 1 <= passes <= MAX_CERTIFIED_PASSES:
        raise InputError(f"passes must be from 1 to {MAX_CERTIFIED_PASSES:,}, not {passes}")
    errors = []
    for error in islice(_enclosed_errors(), passes):
        errors.append(error)
        if progress:
            progress(len(errors), passes)
    return errors


class ErrorTable:
    """The same balls, computed as far as they are asked for."""

    def __init__(self) -> None:
        self._errors: list[arb] = []
        self._later = _enclosed_errors()

    def error(self, p: int) -> arb:
        try:
            self._errors.extend(islice(self._later, max(0, p - len(self._errors))))
        except BaseException:  # such as Ctrl-C, which ends the generator
            self._errors, self._later = [], _enclosed_errors()
            raise
        return self._errors[p - 1]


class BallProfiles:
    """The whole of w^(p), every entry in a ball of the given precision. The time grows like p^2."""

    KEEP_EVERY = 128

    def __init__(self, bits: int) -> None:
        self._bits = bits
        self._kept = {1: ([arb(1)], arb(fmpq(1, 2)))}  # by pass: u, last entry first, and the error
        self._latest = 1

    def error(self, p: int) -> arb:
        return self._after(p)[1]

    def profile(self, p: int) -> list[arb]:
        """w_1, ..., w_p, scaled so that w_1 = Err_p; the later entries are 0."""
        u, error = self._after(p)
        with ctx.workprec(self._bits):
            scale = error / u[-1]
            return [scale * entry for entry in reversed(u)]

    def _after(self, p: int) -> tuple[list[arb], arb]:
        start = next(q for q in range(p, 0, -1) if q in self._kept)
        state = self._kept[start]
        with ctx.workprec(self._bits):
            for q in range(start + 1, p + 1):
                state = _ball_pass(state[0])
                if q < self.KEEP_EVERY or q % self.KEEP_EVERY == 0:
                    self._kept[q] = state
        if p not in self._kept:
            if self._latest > 1:
                self._kept.pop(self._latest, None)
            self._latest, self._kept[p] = p, state
        return state


def _ball_pass(u: list[arb]) -> tuple[list[arb], arb]:
    half = arb(0.5)
    v, entry, total, squares = [], arb(), arb(), arb()
    for old in u:
        entry = (old + entry) * half
        v.append(entry)
        total += entry
        squares += entry * entry
    return [*v, squares / total], 1 / (2 + total * total / squares)


def _enclosed_errors() -> Iterator[arb]:
    from netagg.model.fixed_point import enclosed_sums  # loads numpy

    yield arb(fmpq(1, 2))
    sums = enclosed_sums()
    for p in count(2):
        with ctx.workprec(128):
            total, squares = next(sums)
            error = 1 / (2 + total * total / squares)
        if not is_accurate(error):
            raise Undecided(f"Err_{p} could not be enclosed to {DIGITS} digits")
        yield error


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
