"""A plot as SVG, with the same bytes on every run."""

import io
import warnings
from collections.abc import Sequence

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter

from ..audit.outcome import PlotOutcome
from ..errors import InputError

_DIGITS = 5  # so that machines whose floats differ in the last bits draw the same picture
_COLOURS = ("#1f2933", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7b5ea7")
_SETTINGS = {
    "svg.hashsalt": "netagg",
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10.5,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#7b8794",
    "axes.grid": True,
    "grid.color": "#eceff2",
    "legend.frameon": False,
}
# In inches. The layout is fixed, since a solved one would vary in its last digits.
_WIDTH, _AXES_HEIGHT, _LEFT, _EDGE, _BELOW_AXES, _LEGEND_ROW = 7.6, 3.2, 0.85, 0.28, 0.6, 0.23


def svg(outcome: PlotOutcome) -> str:
    drawing = io.StringIO()
    with style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # the reader's fonts draw the text, not ours
        try:
            metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
            _figure(outcome).savefig(drawing, format="svg", metadata=metadata)
        except (TypeError, ValueError) as error:
            raise InputError(f"the plot {outcome.plot.id} cannot be drawn: {error}") from error
    return drawing.getvalue()


def _figure(outcome: PlotOutcome) -> Figure:
    below = _BELOW_AXES + _LEGEND_ROW * -(-len(outcome.curves) // 2) + 0.15
    height = below + _AXES_HEIGHT + _EDGE
    figure = Figure((_WIDTH, height))
    width = _WIDTH - _LEFT - _EDGE
    axes = figure.add_axes((_LEFT / _WIDTH, below / height, width / _WIDTH, _AXES_HEIGHT / height))
    _frame(axes, outcome)
    lines = [
        axes.plot(
            _rounded(curve.x),
            _rounded(curve.y),
            color=_COLOURS[number % len(_COLOURS)],
            linestyle="--" if curve.dashed else "-",
            zorder=3 - number / len(outcome.curves),  # the first curve lies on top
            linewidth=1.4 if curve.dashed else 1.9,
        )[0]
        for number, curve in enumerate(outcome.curves)
    ]
    figure.legend(lines, [curve.label for curve in outcome.curves], loc="lower center", ncols=2)
    return figure


def _frame(axes: Axes, outcome: PlotOutcome) -> None:
    plot = outcome.plot
    axes.set(xlabel=plot.x_label, ylabel=plot.y_label)
    axes.set(xscale="log" if plot.log_x else "linear", yscale="log" if plot.log_y else "linear")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axis.set_minor_locator(NullLocator())
    for label, x in zip(plot.marks, _rounded(list(plot.marks.values())), strict=True):
        axes.axvline(x, color="#7b8794", linewidth=0.9, linestyle=":")
        axes.text(x, 1.015, label, transform=axes.get_xaxis_transform(), ha="center", va="bottom")


def _rounded(numbers: Sequence[float]) -> list[float]:
    return [float(f"{float(number):.{_DIGITS}g}") for number in numbers]
