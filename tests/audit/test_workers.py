"""Jobs that go wrong in every way give a Failure, and never stop the others."""

import multiprocessing
import os
import signal
import sys
import threading
import time

import pytest

from netagg.audit import workers
from netagg.audit.workers import Failure, Workers


class WillNotLoad:
    def __reduce__(self):
        return int, ("no number",)


def deaf_hang():
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)
    sum(range(10**15))  # one call, which never returns to the interpreter


MISHAPS = {
    "crash": (lambda: 1 // 0, "ZeroDivisionError"),
    "exit": (lambda: sys.exit(0), "SystemExit"),
    "hard exit": (lambda: os._exit(0), "exited with code 0"),
    "kill": (lambda: signal.raise_signal(signal.SIGKILL), "killed by signal 9"),
    "hang": (deaf_hang, "stopped after 2 s"),
    "unpicklable": (lambda: lambda: None, "pickle"),
    "unloadable": (WillNotLoad, "ValueError"),
}


def call(function):
    return function()


def add(context, number):
    return context + number


def maybe_fail(mishap, fails):
    return mishap() if fails else "fine"


def pid(context):
    return os.getpid()


@pytest.fixture(autouse=True)
def no_process_is_left():
    yield
    assert not multiprocessing.active_children()


def test_jobs_get_the_context_and_may_start_meanwhile():
    found = {}
    with Workers(100, 3, 60) as pool:
        pool.start(0, add, 0)
        for key, result in pool.results():
            found[key] = result
            if key < 5:
                pool.start(key + 1, add, key + 1)
    assert found == {n: 100 + n for n in range(6)}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_one_job_fails_alone(mishap):
    function, reason = MISHAPS[mishap]
    with Workers(function, 1, 2) as pool:
        for n in range(3):
            pool.start(n, maybe_fail, n == 1)
        found = dict(pool.results())
    assert found[0] == found[2] == "fine"
    assert reason in found[1].reason


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
def test_memory_is_limited():
    with Workers(lambda: len(bytes(2 * workers.MEMORY_BYTES)), 1, 60) as pool:
        pool.start("job", call)
        assert dict(pool.results()) == {"job": Failure("its worker ran out of memory")}


def test_time_spent_waiting_is_not_counted():
    with Workers(None, 1, 1) as pool:
        pool.start("first", pid)
        ((_, first),) = pool.results()
        time.sleep(1.2)
        pool.start("second", pid)
        assert dict(pool.results()) == {"second": first}


def test_a_worker_killed_while_idle_costs_no_job():
    with Workers(1, 1, 60) as pool:
        pool.start("pid", pid)
        ((_, worker),) = pool.results()
        os.kill(worker, signal.SIGKILL)
        os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
        pool.start("sum", add, 1)
        assert dict(pool.results()) == {"sum": 2}


def killed_in_mid_sentence(context):
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGKILL]).start()
    return "x" * 10**7


def test_a_worker_killed_while_it_answers_stops_nobody():
    with Workers(1, 2, 60) as pool:
        pool.start("first", add, 1)
        pool.start("cut short", killed_in_mid_sentence)
        pool.start("last", add, 2)
        pool._hand_out()
        time.sleep(1)  # nobody reads, so the long answer is stuck in its pipe
        found = dict(pool.results())
    assert (found["first"], found["last"]) == (2, 3)
    assert found["cut short"] == Failure("its worker was killed by signal 9")


def test_leaving_early_kills_the_busy_workers():
    with pytest.raises(KeyboardInterrupt), Workers(deaf_hang, 2, 600) as pool:
        pool.start("hangs", maybe_fail, True)
        pool.start("returns", maybe_fail, False)
        next(pool.results())
        raise KeyboardInterrupt
