"""`netagg audit`: run the checks, write the reports and print the table."""

from pathlib import Path

import click

from . import progress

REPORTS = Path("reports")
_FOLDER = click.Path(path_type=Path, readable=False)

deep_option = click.option(
    "--deep", is_flag=True, help="Try larger ranges and more solver seeds; this takes much longer."
)
claims_option = click.option(
    "--claims", metavar="FOLDER", help="Use this folder of claims. Its Python files are run."
)


@click.command("audit")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--out", type=_FOLDER, metavar="DIR", help="Write the reports here.")
@deep_option
@claims_option
@click.option("--export-smt", type=_FOLDER, metavar="DIR", help="Write every proof's queries here.")
@click.option(
    "--workers", type=click.IntRange(1, 64), metavar="N", help="Processes; by default one per core."
)
def command(
    ids: tuple[str, ...],
    out: Path | None,
    deep: bool,
    claims: str | None,
    export_smt: Path | None,
    workers: int | None,
) -> None:
    """Check the paper's claims, or only the IDs and what they rest on.

    A full audit of the paper writes its reports to ./reports. Any other run writes reports only
    if --out says where.
    """
    from ..audit.runner import audit
    from ..report import Overview, replace_files, require_writable, write_reports
    from ..report.terminal import print_audit
    from ..report.wording import count

    if out is None and not ids and claims is None:
        out = REPORTS
    for folder in filter(None, (out, export_smt)):
        require_writable(folder)
    with progress("Auditing") as advance:
        result = audit(ids, claims=claims, deep=deep, workers=workers, progress=advance)
    overview, notes = Overview(result, claims), []
    try:
        if out:
            write_reports(overview, out)
        notes.append(f"Reports written to {out}" if out else "No reports written without --out")
        if export_smt:
            replace_files(export_smt, result.queries)
            notes.append(f"{count(len(result.queries), 'SMT-LIB file')} written to {export_smt}")
    finally:  # a full disk need not cost the table too
        print_audit(overview, notes)
    raise SystemExit(int(result.status))
