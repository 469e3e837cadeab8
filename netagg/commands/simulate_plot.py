"""The picture that `netagg simulate --plot` draws. It is in floats and is never evidence."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from flint import arb
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..errors import InputError
from .simulate import Row

_MOST_MARKED = 40


def draw(path: Path, title: str, unit: str, rows: Sequence[Row]) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a name may hold letters that the font lacks
        try:
            figure(title, unit, rows).savefig(path, dpi=150)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None


def figure(title: str, unit: str, rows: Sequence[Row]) -> Figure:
    """The excess by pass, as a line, or by learner in the order of the file, as dots."""
    places, few = range(1, len(rows) + 1), len(rows) <= _MOST_MARKED
    excesses = [float(arb(excess)) for _, _, excess in rows]
    picture = Figure((7, 4), layout="constrained")
    axes = picture.add_subplot(xlabel=unit, ylabel="excess")
    axes.set_title(title, parse_math=False)
    axes.grid(color="#eceff2")
    if unit == "pass":
        axes.plot(places, excesses, "o-" if few else "-")
    else:
        axes.plot(places, excesses, "o" if few else ".")
    if unit != "pass" and few:
        names = [str(row[0]) for row in rows]
        axes.set_xticks(places, names, rotation=45, ha="right", parse_math=False)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    # A long run's errors underflow to 0; there the line just ends.
    drawn = [x for x in excesses if x > 0] if unit == "pass" else excesses
    if drawn and 0 < 10 * min(drawn) < max(drawn):
        axes.set_yscale("log", nonpositive="mask")
    else:
        axes.set_ylim(bottom=-max(excesses) / 30 or None)
    return picture
