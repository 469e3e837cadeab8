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


def test_one_id_need_not_be_in_a_list():
    assert [claim.id for claim in netagg.run_audit("vertex-count").claims] == ["vertex-count"]


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda: netagg.simulate("network.toml"), "load_network"),
        (lambda: netagg.simulate_family(3.5), "whole numbers"),
        (lambda: netagg.check("p > 0", ["p=1..3"]), "one string"),
    ],
)
def test_an_argument_of_the_wrong_kind_gets_a_hint(call, hint):
    with pytest.raises(netagg.InputError, match=hint):
        call()
