"""A user's own loss, from a Python file. The file is run."""

import inspect
import runpy
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from netagg.errors import InputError, Undecided
from netagg.model.losses import Loss
from netagg.model.network import require_known


def load_loss(path: str | PathLike[str], name: str | None = None) -> Loss:
    """The Loss, or subclass of Loss, of that name in the file. Its only one needs no name."""
    if not Path(path).is_file():
        raise InputError(f"{path}: no such file")
    with blaming(path):
        defined = runpy.run_path(str(path), run_name=__name__)
        losses = {key: x for key, x in defined.items() if isinstance(x, Loss)}
        used = {type(loss) for loss in losses.values()}
        classes = {key: x for key, x in defined.items() if _is_own_class(x)}
        offered = [*(key for key, x in classes.items() if x not in used), *losses]
        if not offered:
            raise InputError(f"{path} defines no Loss; examples/my_loss.py shows how")
        if name is None and len(offered) > 1:
            choices = ", ".join(f"{path}:{key}" for key in offered)
            raise InputError(f"{path} defines several losses; choose one of {choices}")
        name = name or offered[0]
        require_known(name, [*classes, *losses], f"{path} has no loss")
        loss: Loss = losses[name] if name in losses else classes[name]()
        return loss


def _is_own_class(found: object) -> bool:
    return inspect.isclass(found) and issubclass(found, Loss) and found.__module__ == __name__


@contextmanager
def blaming(path: str | PathLike[str]) -> Iterator[None]:
    """Turn a crash of the user's code into one line that says where in their file it was."""
    try:
        yield
    except (InputError, Undecided):
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        raise InputError(f"{path}{''.join(lines[-1:])}: {type(error).__name__}: {error}") from error
