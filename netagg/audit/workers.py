"""Run jobs in processes that are killed when they hang. A failed job never stops the others.

Each worker has a pipe of its own. The workers of a library's pool share one behind a lock, and
one that is killed while it holds the lock stops them all for good.
"""

import ctypes
import errno
import faulthandler
import gc
import multiprocessing
import os
import resource
import signal
import sys
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, Self

MEMORY_BYTES = 4 << 30  # that a worker may take, beyond what it inherits

_PR_SET_PDEATHSIG = 1
_fork = multiprocessing.get_context("fork")


@dataclass(frozen=True)
class Failure:
    """A job that crashed, was killed, or ran out of time or memory."""

    reason: str


class Workers:
    """Each job gets `context` as its first argument; workers inherit it, so it is not pickled."""

    def __init__(self, context: Any, count: int | None, seconds: float) -> None:
        self._context, self._seconds = context, seconds
        self._count = count or min(os.cpu_count() or 1, 8)
        self._waiting: deque[tuple[Hashable, Callable[..., Any], tuple[Any, ...]]] = deque()
        self._processes: dict[Connection, BaseProcess] = {}
        self._running: dict[Connection, Hashable] = {}
        self.started = self.done = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for pipe in list(self._processes):
            self._end(pipe)

    def start(self, key: Hashable, job: Callable[..., Any], *arguments: Any) -> None:
        self.started += 1
        self._waiting.append((key, job, arguments))

    def results(self) -> Iterator[tuple[Any, Any]]:
        """Each job's key and result or Failure, until none is left; jobs may start meanwhile."""
        while self.done < self.started:
            self._hand_out()
            for pipe in [pipe for pipe in wait(self._running) if isinstance(pipe, Connection)]:
                self.done += 1
                yield self._running.pop(pipe), self._result(pipe)

    def _hand_out(self) -> None:
        while self._waiting and len(self._running) < self._count:
            key, job, arguments = self._waiting.popleft()
            pipe = self._idle_worker()
            self._running[pipe] = key
            with suppress(ConnectionError):  # it has just died, as `_result` will find
                pipe.send((job, arguments))

    def _idle_worker(self) -> Connection:
        for pipe in self._processes.keys() - self._running.keys():
            if self._processes[pipe].is_alive():
                return pipe
            self._end(pipe)
        ours, theirs = _fork.Pipe()
        inherited = [ours, *self._processes]
        process = _fork.Process(
            target=_serve, args=(theirs, inherited, self._context, self._seconds)
        )
        # The worker keeps Ctrl-C blocked, so that only this process answers it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            process.start()
            self._processes[ours] = process
        finally:
            theirs.close()
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return ours

    def _result(self, pipe: Connection) -> Any:
        try:
            return pipe.recv()
        except (EOFError, OSError):
            self._processes[pipe].join(timeout=1)
            return Failure(self._cause_of_death(self._end(pipe)))
        except Exception as error:  # it could be pickled, but not unpickled
            return _failure(error)

    def _end(self, pipe: Connection) -> int:
        """Make sure that a worker is gone, and give its exit code."""
        process = self._processes[pipe]
        process.kill()
        process.join()
        del self._processes[pipe]
        pipe.close()
        return process.exitcode or 0

    def _cause_of_death(self, code: int) -> str:
        if code == -signal.SIGALRM:
            return f"stopped after {self._seconds:g} s"
        if code == errno.ENOMEM:
            return "its worker ran out of memory"
        if code == -signal.SIGABRT:
            return "its worker aborted, as cvc5 and FLINT do when they run out of memory"
        if code < 0:
            return f"its worker was killed by signal {-code}"
        return f"its worker exited with code {code}"


def _failure(error: BaseException) -> Failure:
    return Failure(f"{type(error).__name__}: {error}")


def _serve(pipe: Connection, inherited: list[Connection], context: Any, seconds: float) -> None:
    """A worker's life. An unhandled alarm ends it on time, even inside a solver's own code."""
    for parents_end in inherited:
        parents_end.close()
    faulthandler.disable()  # the parent reports a death, in one line
    gc.freeze()  # jobs make many small objects and few cycles, so collect seldom, and only theirs
    gc.set_threshold(50_000)
    for ending in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(ending, signal.SIG_DFL)
    if sys.platform == "linux":
        _confine()
    with suppress(EOFError, OSError):  # the parent is gone
        while True:
            job, arguments = pipe.recv()
            signal.setitimer(signal.ITIMER_REAL, seconds)
            try:
                pipe.send(job(context, *arguments))
            except MemoryError:
                os._exit(errno.ENOMEM)
            except BaseException as error:  # a claim's code may even call sys.exit
                pipe.send(_failure(error))
            signal.setitimer(signal.ITIMER_REAL, 0)


def _confine() -> None:
    """Die with the parent, and fail to allocate long before the machine does."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread's buffer would count against the limit
    inherited = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY or soft > inherited + MEMORY_BYTES:
        resource.setrlimit(resource.RLIMIT_DATA, (inherited + MEMORY_BYTES, hard))
