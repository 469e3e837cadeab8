"""The reports of a whole audit, timed apart from the audit itself."""

from dataclasses import replace
from functools import cache

from flint import arb

from netagg.audit.outcome import Audit
from netagg.audit.runner import audit
from netagg.report import Overview, render


@cache
def whole_audit() -> Audit:
    """Without the functions that computed its plots, which cannot travel between processes."""
    result = audit()
    plots = [replace(each, plot=replace(each.plot, compute=list)) for each in result.plots]
    return replace(result, plots=plots)


def rendered(times: int, result: Audit) -> list[arb]:
    """Every report, for an audit with each claim repeated."""
    copies = [replace(c, id=f"{c.id}-{n}") for n in range(1, times) for c in result.claims]
    render(Overview(replace(result, claims=[*result.claims, *copies])))
    return []
