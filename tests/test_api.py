"""The names that `import netagg` offers."""

import pkgutil
import subprocess
import sys

import pytest

import netagg


def test_every_name_resolves_and_no_submodule_can_replace_it():
    assert all(callable(getattr(netagg, name)) for name in netagg.__all__)
    submodules = {"lemmas", *(found.name for found in pkgutil.iter_modules(netagg.__path__))}
    assert "audit" in submodules and submodules.isdisjoint(netagg.__all__)
    assert {*netagg.__all__} <= {*dir(netagg)}
    with pytest.raises(AttributeError):
        netagg.simulation  # noqa: B018


def test_importing_the_package_loads_nothing_else():
    script = "import netagg, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if name.startswith(("netagg.", "flint"))] == ["netagg.errors"]
