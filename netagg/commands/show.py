"""`netagg show`: check one entry now and print all that is known of it."""

import click

from . import progress
from .audit import claims_option, deep_option


@click.command("show")
@click.argument("id")
@deep_option
@claims_option
def command(id: str, deep: bool, claims: str | None) -> None:
    """Check one claim, result, remark or assumption, and show it in full."""
    from ..audit.runner import audit
    from ..report import Overview
    from ..report.terminal import print_entry

    with progress("Checking") as advance:
        result = audit([id], claims=claims, deep=deep, progress=advance)
    print_entry(Overview(result, claims), id)
    raise SystemExit(int(result.status))
