"""A set of reports is replaced whole or not at all."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import sleep

import pytest

from netagg.errors import InputError
from netagg.report import replace_files, require_writable

OLD, NEW = (dict.fromkeys("abc", text) for text in ("old", "new"))


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.fixture
def folder(tmp_path):
    replace_files(tmp_path / "reports", OLD)
    return tmp_path / "reports"


def fail_second_call(monkeypatch, method, error):
    real, calls = getattr(Path, method), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise error
        return real(*arguments)

    monkeypatch.setattr(Path, method, failing)


def test_only_obsolete_files_are_deleted(folder):
    replace_files(folder, {"a": "new"}, obsolete=["a", "b", "absent"])
    assert contents(folder) == {"a": "new", "c": "old"}


def test_a_full_disk_leaves_the_old_set(folder, monkeypatch):
    fail_second_call(monkeypatch, "write_bytes", OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(InputError, match=r"cannot write to .*: No space left on device"):
        replace_files(folder, NEW)
    assert contents(folder) == OLD


@pytest.mark.parametrize(("during", "left"), [("write_bytes", OLD), ("replace", NEW)])
def test_ctrl_c_leaves_one_whole_set(folder, monkeypatch, during, left):
    fail_second_call(monkeypatch, during, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        replace_files(folder, NEW)
    assert contents(folder) == left


def test_a_folder_in_a_reports_place_stops_all_of_them(folder):
    (folder / "d").mkdir()
    with pytest.raises(InputError, match="d is a folder"):
        replace_files(folder, {**NEW, "d": "new"})
    (folder / "d").rmdir()
    assert contents(folder) == OLD


def test_two_writers_take_turns(folder, monkeypatch):
    real, order = Path.replace, []

    def slowly(path, target):
        order.append(path.read_text())
        sleep(0.01)
        real(path, target)

    monkeypatch.setattr(Path, "replace", slowly)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda files: replace_files(folder, files), [OLD, NEW]))
    assert order[:3] == [order[0]] * 3 and contents(folder) in (OLD, NEW)


def test_the_probe_makes_nothing(tmp_path):
    require_writable(tmp_path / "not" / "yet")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
def test_a_read_only_folder_is_refused(tmp_path):
    tmp_path.chmod(0o555)
    with pytest.raises(InputError, match="Permission denied"):
        require_writable(tmp_path / "reports")
