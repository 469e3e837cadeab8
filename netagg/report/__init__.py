"""Markdown, JSON and HTML reports, and terminal output, all made from one audit result."""

from pathlib import Path

from .files import replace_files, require_writable
from .overview import Overview


def render(overview: Overview) -> dict[str, str]:
    """The text of each report, by file name."""
    from . import as_html, as_json, as_markdown

    pictures = {}
    if overview.audit.plots:
        from .plots import svg  # loads matplotlib

        pictures = {outcome.plot.id: svg(outcome) for outcome in overview.audit.plots}
    files = {
        "report.json": as_json.render(overview),
        "report.md": as_markdown.render(overview),
        "report.html": as_html.render(overview, pictures),
    }
    if main := overview.main_plot:
        files[as_markdown.PLOT_FILE] = pictures[main.plot.id]
    return files


def write_reports(overview: Overview, folder: Path) -> None:
    """Render every report, then replace those in the folder together."""
    from .as_markdown import PLOT_FILE

    replace_files(folder, render(overview), obsolete=[PLOT_FILE])
