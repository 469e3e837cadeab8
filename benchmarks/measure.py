"""Time one piece of work in a fresh process, and compare two results."""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq

from benchmarks.rows import Numbers


class Measurement(NamedTuple):
    numbers: list[fmpq | str]  # balls travel between processes as text
    wall: float
    cpu: float
    mebibytes: float


def usage() -> tuple[float, float]:
    """CPU seconds and peak MiB of this process and the commands that it ran."""
    both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return sum(u.ru_utime + u.ru_stime for u in both), max(u.ru_maxrss for u in both) / unit


def portable(x: Any) -> fmpq | str:
    if isinstance(x, float):
        x = arb(x, x * 1e-12)
    return x.str(40) if isinstance(x, arb) else x


def timed(work: Callable[[], Numbers]) -> Measurement:
    wall, cpu = time.perf_counter(), usage()[0]
    numbers = work()
    wall, (cpu_after, mebibytes) = time.perf_counter() - wall, usage()
    return Measurement([portable(x) for x in numbers], wall, cpu_after - cpu, mebibytes)


def measure(work: Callable[[], Numbers]) -> Measurement:
    with ProcessPoolExecutor(1, mp_context=get_context("forkserver")) as pool:
        return pool.submit(timed, work).result()


def agree(ours: Measurement, theirs: Measurement) -> bool:
    """Fractions are equal; balls overlap, and are narrow enough for that to mean something."""

    def same(x: fmpq | str, y: fmpq | str) -> bool:
        if isinstance(x, fmpq) and isinstance(y, fmpq):
            return x == y
        gap = arb(x) - arb(y)
        return gap.contains(0) and gap.rad() <= abs(arb(x)) * 1e-11

    pairs = list(zip(ours.numbers, theirs.numbers, strict=False))
    with ctx.workprec(160):
        return bool(pairs) and all(same(x, y) for x, y in pairs)
