"""Run jobs in processes that are killed when they hang. A failed job never stops the others."""

import multiprocessing
import os
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from queue import SimpleQueue
from types import TracebackType
from typing import Any, Self

from pebble import ProcessExpired, ProcessPool

_shared: Any = None


@dataclass(frozen=True)
class Failure:
    """A job that crashed, was killed or ran out of time."""

    reason: str


def _share(context: Any) -> None:
    global _shared
    _shared = context


def _attempt(job: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return job(_shared, *arguments)
    except BaseException as error:  # a claim's code may even call sys.exit
        return Failure(f"{type(error).__name__}: {error}")


class Workers:
    """Each job gets `context` as its first argument; workers inherit it, so it is not pickled."""

    def __init__(self, context: Any, count: int | None, seconds: float) -> None:
        self._pool = ProcessPool(
            max_workers=count or min(os.cpu_count() or 1, 8),
            initializer=_share,
            initargs=(context,),
            context=multiprocessing.get_context("fork"),
        )
        self._seconds = seconds
        self._finished: SimpleQueue[tuple[Hashable, Future[Any]]] = SimpleQueue()
        self.started = self.done = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._pool.stop()
        self._pool.join()

    def start(self, key: Hashable, job: Callable[..., Any], *arguments: Any) -> None:
        self.started += 1
        future = self._pool.schedule(_attempt, [job, *arguments], timeout=self._seconds)
        future.add_done_callback(lambda finished: self._finished.put((key, finished)))

    def results(self) -> Iterator[tuple[Any, Any]]:
        """Each job's key and result or Failure, until none is left; jobs may start meanwhile."""
        while self.done < self.started:
            key, future = self._finished.get()
            self.done += 1
            yield key, self._result(future)

    def _result(self, future: Future[Any]) -> Any:
        try:
            return future.result()
        except TimeoutError:
            return Failure(f"stopped after {self._seconds:g} s")
        except ProcessExpired as error:
            return Failure(f"its worker died with exit code {error.exitcode}")
        except Exception as error:
            return Failure(f"{type(error).__name__}: {error}")
