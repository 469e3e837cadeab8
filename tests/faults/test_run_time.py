"""The real command meets signals, a killed worker, a full or read-only folder, and its twin."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds processes in /proc")

NETAGG = [sys.executable, "-c", "from netagg.cli import main; main()"]
OLD_REPORTS = dict.fromkeys(("report.html", "report.json", "report.md"), "the last run's")

# The check of `slow` leaves its process id in the folder `working`, then waits for the file `go`.
CLAIMS = """
import os, time
from pathlib import Path

from netagg.audit import Grid, Result
from netagg.lemmas.vocabulary import n


class Slow(Grid):
    def run(self, statement, deep):
        Path("working", str(os.getpid())).touch()
        if "STUCK" in os.environ:
            sum(range(10**15))  # like a solver, it never returns to the interpreter
        while not Path("go").exists():
            time.sleep(0.01)
        return super().run(statement, deep)


result = Result("result", "A result")
result.states("slow", n >= 1, over={n: (1, 3)}, grid=Slow())
result.claim("bystander", n <= 3, over={n: (1, 3)})
"""


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited a minute in vain"
        time.sleep(0.02)
    return found


def living(group):
    """The processes of a group that the test made. A zombie is dead, and init's to collect."""
    members = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, found = path.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        if int(found) == group and state != "Z":
            members.append(int(path.parent.name))
    return members


class Desk:
    """A folder with claims and old reports, and the audits started in it."""

    def __init__(self, folder):
        self.folder, self.out, self.started = folder, folder / "out", []
        for name in ("claims", "working", "out"):
            (folder / name).mkdir()
        (folder / "claims" / "slow.py").write_text(CLAIMS)
        for name, text in OLD_REPORTS.items():
            (self.out / name).write_text(text)

    def start(self, *arguments, stuck=False, **options):
        process = subprocess.Popen(
            [*NETAGG, "audit", "--claims", "claims", "--workers", "2", "--out", "out", *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | ({"STUCK": "1"} if stuck else {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **options,
        )
        self.started.append(process)
        return process

    def working(self, count=1):
        """Wait until this many workers are inside the slow check."""
        wait_for(lambda: len(os.listdir(self.folder / "working")) >= count)
        return [int(name) for name in os.listdir(self.folder / "working")]

    def go(self):
        (self.folder / "go").touch()

    def finish(self, process):
        output, errors = process.communicate(timeout=60)
        wait_for(lambda: not living(process.pid))
        return process.returncode, output, errors

    def reports(self):
        return {path.name: path.read_text() for path in self.out.iterdir()}


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    yield desk
    for process in desk.started:
        if living(process.pid):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def answer_ctrl_c():
    """A test run in the background inherits an ignored Ctrl-C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["from a terminal", "parent only"])
def test_ctrl_c(desk, send):
    audit = desk.start(stuck=True, preexec_fn=answer_ctrl_c)
    desk.working()
    send(audit.pid, signal.SIGINT)
    assert desk.finish(audit) == (130, "", "netagg: interrupted\n")
    assert desk.reports() == OLD_REPORTS


@pytest.mark.parametrize(
    ("number", "ending"),
    [(signal.SIGTERM, (130, "", "netagg: interrupted\n")), (signal.SIGKILL, (-9, "", ""))],
    ids=["SIGTERM", "SIGKILL"],
)
def test_a_stuck_worker_dies_with_its_parent(desk, number, ending):
    audit = desk.start(stuck=True)
    (worker,) = desk.working()
    assert worker in living(audit.pid)
    audit.send_signal(number)
    assert desk.finish(audit) == ending
    assert desk.reports() == OLD_REPORTS


def test_a_killed_worker_costs_its_claim_and_no_other(desk):
    audit = desk.start(stuck=True)
    (worker,) = desk.working()
    os.kill(worker, signal.SIGKILL)
    status, output, errors = desk.finish(audit)
    assert (status, errors) == (3, "") and "killed by signal 9" in " ".join(output.split())
    report = json.loads(desk.reports()["report.json"])
    verdicts = {each["id"]: each["verdict"] for each in report["results"] + report["claims"]}
    assert verdicts == {"result": "undecided", "slow": "undecided", "bystander": "checked"}


@pytest.mark.parametrize("room", [0, 4096], ids=["from the start", "in mid-report"])
def test_a_full_disk(desk, room):
    """A limit on the size of files fails a write as a full disk does, and binds root too."""
    desk.go()
    audit = desk.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    status, output, errors = desk.finish(audit)
    assert (status, errors) == (2, "netagg: error: cannot write to out: File too large\n")
    assert ("PASS" in output) == (room > 0)  # a finished audit still shows its table
    assert desk.reports() == OLD_REPORTS


def test_a_read_only_folder_is_refused_before_any_work(desk):
    """Root ignores permissions, but can make no file in the kernel's view of a process."""
    desk.out.chmod(0o555)
    folder = "/proc/self" if os.access(desk.out, os.W_OK) else "out"
    status, output, errors = desk.finish(desk.start("--out", folder))
    assert (status, output) == (2, "")
    assert errors.startswith(f"netagg: error: cannot write to {folder}: ")
    assert errors.count("\n") == 1 and not os.listdir(desk.folder / "working")


def test_two_audits_at_once_leave_the_whole_reports_of_one(desk):
    selections = [["slow"], ["slow", "bystander"]]
    audits = [desk.start(*ids) for ids in selections]
    desk.working(2)
    desk.go()
    assert [desk.finish(audit)[::2] for audit in audits] == [(0, ""), (0, "")]
    together = desk.reports()
    last = selections[len(json.loads(together["report.json"])["claims"]) - 1]
    desk.finish(desk.start(*last))
    assert together == desk.reports()
