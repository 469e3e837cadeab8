"""Replace a set of files together: a failure, Ctrl-C or a second writer never leaves a mixture."""

import errno
import fcntl
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from ..errors import InputError


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None


def require_writable(folder: Path) -> None:
    """Find out before a long run, without making the folder."""
    with _writing_to(folder):
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        with TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"\n")


def replace_files(folder: Path, files: Mapping[str, str], obsolete: Iterable[str] = ()) -> None:
    """Write all of `files` or none, and delete those of `obsolete` that are not among them."""
    with _writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder), TemporaryDirectory(prefix=".netagg-", dir=folder) as staging:
            for name, text in files.items():
                if (folder / name).is_dir():
                    raise OSError(errno.EISDIR, f"{name} is a folder")
                Path(staging, name).write_bytes(text.encode(errors="replace"))
            stale = [folder / name for name in obsolete if name not in files]
            try:
                _swap(Path(staging), folder, stale)
            except KeyboardInterrupt:
                _swap(Path(staging), folder, stale)
                raise


def _swap(staging: Path, folder: Path, stale: Iterable[Path]) -> None:
    for path in list(staging.iterdir()):
        path.replace(folder / path.name)
    for path in stale:
        path.unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
