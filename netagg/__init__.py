"""A machine audit of "Optimal Lower Bounds for Networked Information Aggregation".

The names below are the Python API; docs/python-api.md describes them. Each is imported on first
use. None is also the name of a submodule, which would replace it once imported.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError, Undecided

if TYPE_CHECKING:
    from .audit.runner import audit as run_audit
    from .audit.what_if import check
    from .model.loss_file import load_loss
    from .model.network import Learner, Network
    from .model.network_file import load_network
    from .model.simulation import simulate, simulate_family

_SOURCES = {
    "run_audit": "audit.runner.audit",
    "check": "audit.what_if.check",
    "simulate": "model.simulation.simulate",
    "simulate_family": "model.simulation.simulate_family",
    "load_network": "model.network_file.load_network",
    "load_loss": "model.loss_file.load_loss",
    "Network": "model.network.Network",
    "Learner": "model.network.Learner",
}
__all__ = ["InputError", "Undecided", *_SOURCES]


def __getattr__(name: str) -> Any:
    if name not in _SOURCES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, _, attribute = _SOURCES[name].rpartition(".")
    return getattr(import_module(f".{module}", __name__), attribute)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
