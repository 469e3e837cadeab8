"""How long work tells its caller how far it is."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Progress = Callable[[int, int], None]  # called with the work done and the total

_Item = TypeVar("_Item")


def reporting(items: Iterable[_Item], total: int, progress: Progress | None) -> Iterator[_Item]:
    for done, item in enumerate(items, 1):
        yield item
        if progress:
            progress(done, total)
