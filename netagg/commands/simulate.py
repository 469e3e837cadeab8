"""`netagg simulate`: run the paper's family or a network file, and print each error."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import InputError
from . import progress

if TYPE_CHECKING:
    from ..model.losses import Loss
    from ..model.simulation import FamilySimulation, NetworkSimulation, Value

PLOT_FORMATS = (".svg", ".png", ".pdf")
_PLOT_FILE = click.Path(path_type=Path, dir_okay=False, readable=False)
_GUARANTEES = {
    "exact": "exact (long fractions are rounded here, and whole with --json)",
    "ball": "ball (certified; 12 digits, unless a radius is shown)",
    "float": "float (not certified)",
}
_METHODS = {
    "general": "each learner solved its own problem",
    "recurrence": "the one-pass recurrence, which rests on Lemmas 4.1, 4.2 and 4.4",
}

Row = tuple["int | str", "Value", "Value"]  # the pass or the learner, its error and its excess


@click.command("simulate")
@click.argument("file", metavar="[NETWORK.toml]", required=False)
@click.option("--k", type=int, metavar="K", help="Run the paper's family on K features.")
@click.option("--passes", type=int, metavar="P", help="K - 1 by default; it may be more.")
@click.option(
    "--loss",
    default="mse",
    metavar="LOSS",
    help="mse (the default), logistic, huber:DELTA, or your own as FILE.py[:NAME], which is run.",
)
@click.option(
    "--arithmetic",
    type=click.Choice(list(_GUARANTEES), case_sensitive=False),
    help="By default exact while that is quick, else ball, else float.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with whole fractions.")
@click.option("--plot", type=_PLOT_FILE, metavar="FILE", help="Draw the excess: SVG, PNG or PDF.")
def command(
    file: str | None,
    k: int | None,
    passes: int | None,
    loss: str,
    arithmetic: str | None,
    as_json: bool,
    plot: Path | None,
) -> None:
    """Run the paper's family, or a network file, under a loss.

    The excess is the error less that of the best linear predictor on all features.
    """
    from ..model.network_file import load_network
    from ..model.simulation import simulate, simulate_family

    if (file is None) == (k is None):
        raise InputError("give either a network file or --k K")
    if file is not None and passes is not None:
        raise InputError("--passes goes with --k; a network file lists its own learners")
    if plot and plot.suffix.lower() not in PLOT_FORMATS:
        raise InputError(f"{plot}: a plot's name must end in one of {', '.join(PLOT_FORMATS)}")
    if plot and not plot.parent.is_dir():
        raise InputError(f"{plot}: there is no folder {plot.parent}")

    run: FamilySimulation | NetworkSimulation
    with _chosen(loss) as chosen, progress("Simulating") as advance:
        if k is None:
            run = simulate(load_network(str(file)), chosen, arithmetic, advance)
            rows: list[Row] = [(each.name, each.error, each.excess) for each in run.learners]
        else:
            run = simulate_family(k, passes, chosen, arithmetic, advance)
            rows = [(each.p, each.error, each.excess) for each in run.passes]
    name = chosen if isinstance(chosen, str) else chosen.name
    about = {"loss": name, "arithmetic": run.arithmetic, "method": run.method}
    unit = "learner" if k is None else "pass"
    click.echo(_json(about, unit, rows) if as_json else "\n".join(_table(about, unit, rows)))
    if plot:
        from .simulate_plot import draw

        draw(plot, f"{file or f'k = {k}'}, loss {name}", unit, rows)


@contextmanager
def _chosen(loss: str) -> Iterator["str | Loss"]:
    """A built-in loss by name, or the user's own, whose crashes are then reported as theirs."""
    if own := re.fullmatch(r"(.*\.py)(?::(\w+))?", loss):
        from ..model.loss_file import blaming, load_loss

        with blaming(own[1]):
            yield load_loss(own[1], own[2])
    else:
        yield loss


def _json(about: dict[str, str], unit: str, rows: list[Row]) -> str:
    from ..model.numbers import number_json

    plural, key = ("passes", "p") if unit == "pass" else ("learners", "name")

    def entry(label: int | str, error: "Value", excess: "Value") -> dict[str, Any]:
        written = number_json(error)  # only once, since a fraction can have millions of digits
        excess_written = written if excess is error else number_json(excess)
        return {key: label, "error": written, "excess": excess_written}

    return json.dumps({**about, plural: [entry(*row) for row in rows]}, indent=2)


def _table(about: dict[str, str], unit: str, rows: list[Row]) -> Iterator[str]:
    from ..model.numbers import readable

    cells = [(unit, "error", "excess")]
    cells += [(str(label), readable(error), readable(excess)) for label, error, excess in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    yield ""
    yield f"loss: {about['loss']}"
    yield f"arithmetic: {_GUARANTEES[about['arithmetic']]}"
    yield f"method: {_METHODS[about['method']]}"
