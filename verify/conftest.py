"""Run one audit for all the selected items, then write the reports and print the table."""

from pathlib import Path

import pytest

from netagg.audit import Caveat, Result, Section
from netagg.audit.catalogue import load
from netagg.audit.outcome import Status
from netagg.audit.runner import audit
from netagg.commands import progress
from netagg.errors import InputError
from netagg.report import Overview, require_writable, write_reports
from netagg.report.terminal import print_audit

REPORTS = Path(__file__).parent.parent / "reports"
OVERVIEW, NOTE = pytest.StashKey[Overview](), pytest.StashKey[str]()


def pytest_addoption(parser):
    parser.addoption("--deep", action="store_true", help="try larger ranges and more solver seeds")


@pytest.fixture
def overview(request):
    return request.config.stash[OVERVIEW]


def pytest_runtestloop(session):
    config = session.config
    ids = [item.callspec.params["id"] for item in session.items if "overview" in item.fixturenames]
    if not ids or config.option.collectonly or session.testsfailed:
        return
    try:
        if full := _is_full(config, ids):
            require_writable(REPORTS)
        with progress("Auditing") as advance:
            result = audit(() if full else ids, deep=config.getoption("deep"), progress=advance)
    except InputError as error:
        pytest.exit(str(error), Status.BAD_INPUT)
    config.stash[OVERVIEW] = Overview(result)


def _is_full(config, ids):
    """Whether nothing was selected away. A caveat or a plain section has no item of its own."""
    left_out = (entry for entry in load().own if entry.id not in ids)
    whole = all(isinstance(x, Caveat | Section) and not isinstance(x, Result) for x in left_out)
    return whole and not config.option.keyword and not config.getoption("lf", False)


def pytest_sessionfinish(session, exitstatus):
    stash = session.config.stash
    if OVERVIEW not in stash or exitstatus not in (
        pytest.ExitCode.OK,
        pytest.ExitCode.TESTS_FAILED,
    ):
        return
    overview = stash[OVERVIEW]
    session.exitstatus = int(overview.audit.status) or exitstatus
    stash[NOTE] = "A partial run leaves reports/ alone"
    if overview.audit.complete:
        try:
            write_reports(overview, REPORTS)
            stash[NOTE] = "Reports written to reports/"
        except InputError as error:
            stash[NOTE], session.exitstatus = f"ERROR: {error}", int(Status.BAD_INPUT)
        except KeyboardInterrupt:
            stash[NOTE], session.exitstatus = "Interrupted", pytest.ExitCode.INTERRUPTED


def pytest_unconfigure(config):
    if NOTE in config.stash:
        print()
        print_audit(config.stash[OVERVIEW], [config.stash[NOTE]])
