"""The subcommands. Each module exposes `command`, and imports heavy libraries only inside it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

SECONDS_PER_FRAME = 0.1


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """Give a function of (done, total) that draws a bar on a terminal and nothing in a pipe."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    # Workers are forked, so no thread may refresh the bar, and their streams must stay plain.
    bar = Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),  # not the time left, since the total may still grow
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task, drawn = bar.add_task(description, total=None), monotonic()

    def advance(done: int, total: int) -> None:
        nonlocal drawn
        if monotonic() - drawn >= SECONDS_PER_FRAME:
            bar.update(task, completed=done, total=total, refresh=True)
            drawn = monotonic()

    with bar:
        yield advance
