"""`netagg check`: settle a comparison of the user's own."""

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from . import progress

if TYPE_CHECKING:
    from ..audit.what_if import Answer, Sides

STATUS = {"checked": 0, "refuted": 1, "undecided": 3}


# A formula may begin with a minus sign, so nothing with one dash is an option here.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="FORMULA", nargs=-1, required=True)
@click.option("--for", "ranges", metavar="RANGES", multiple=True, help='As in "k=2..9, p=1..k-1".')
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(words: tuple[str, ...], ranges: tuple[str, ...], as_json: bool) -> None:
    """Check a comparison of your own at every point of its ranges.

    \b
        netagg check "Err(p) >= 1/(3*sqrt(p))" --for "p=1..2000"

    \b
    Err(p)                the error after pass p, for any k > p
    Err(k,p)              the same on k features; p may exceed k - 1
    a(k,p,j), c(k,p,i)    coefficient j after that pass; the sum of those from i on
    LogisticExcess(p)     the excess under the logistic loss, for any k > p
    sum(EXPR, j, LO, HI)  sqrt exp log abs ceil floor binomial gamma pi
    + - * / ^             = != < <= > >=

    Exit status: 0 it holds, 1 refuted, 2 bad input, 3 undecided.
    """
    formula, *rest = words
    if rest:
        raise click.UsageError(f"unexpected {rest[0]!r}: put the formula and its ranges in quotes")
    if formula == "-h":
        click.echo(click.get_current_context().get_help())
        return
    from ..audit.what_if import check

    with progress("Checking") as advance:
        answer = check(formula, ", ".join(ranges), progress=advance)
    click.echo(json.dumps(_json(answer), indent=2) if as_json else "\n".join(_lines(answer)))
    raise click.exceptions.Exit(STATUS[answer.verdict])


def _json(answer: "Answer") -> dict[str, Any]:
    from ..model.numbers import number_json

    def sides(found: "Sides") -> dict[str, Any]:
        numbers = {"left": found.left, "right": found.right, "difference": found.difference}
        described = {"at": found.at, "comparison": found.comparison}
        return described | {name: number_json(x) for name, x in numbers.items()}

    undecided = {
        "at": answer.undecided_at,
        "reason": answer.reason,
        "points": answer.undecided_points,
    }
    return {
        "verdict": answer.verdict,
        "witness": answer.witness,
        "points": answer.points,
        "counterexample": answer.counterexample and sides(answer.counterexample),
        "tightest": answer.tightest and sides(answer.tightest),
        "undecided": undecided if answer.undecided_points else None,
        "rests_on": answer.rests_on,
    }


def _lines(answer: "Answer") -> Iterator[str]:
    if answer.counterexample:
        yield f"refuted{_at(answer.counterexample.at)}: {answer.counterexample.comparison} is false"
        yield from _side_lines(answer.counterexample)
    elif not answer.undecided_points:
        yield "checked: it holds" + (f" at all {answer.points:,} points" * (answer.points > 1))
    if answer.tightest:
        yield f"tightest{_at(answer.tightest.at)}: {answer.tightest.comparison}"
        yield from _side_lines(answer.tightest)
    if answer.undecided_at is not None:
        yield f"undecided{_at(answer.undecided_at)}: {answer.reason}"
        if answer.points > 1:
            yield f"{answer.undecided_points:,} of the {answer.points:,} points tried are undecided"
    yield f"values rest on: {', '.join(answer.rests_on) or 'no claim'}"


def _at(point: Mapping[str, str]) -> str:
    return " at " + ", ".join(f"{name} = {value}" for name, value in point.items()) if point else ""


def _side_lines(sides: "Sides") -> Iterator[str]:
    from ..audit.evidence import shown

    yield f"  left          {shown(sides.left)}"
    yield f"  right         {shown(sides.right)}"
    yield f"  left - right  {shown(sides.difference)}"
