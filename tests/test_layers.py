"""Imports run one way."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# What each part of the package may import, besides itself, `errors` and `progress`.
MAY_IMPORT = {
    "errors": [],
    "progress": [],
    "model": [],
    "logic": [],
    "audit": ["model", "logic"],
    "report": ["audit.outcome", "audit.evidence", "audit.claims"],  # the result and its parts
    "lemmas": ["model", "logic", "audit"],
    "commands": ["model", "logic", "audit", "report"],
    "cli": ["commands"],
}


def imports(path):
    """The full name of everything that a file imports, in a function or not."""
    package = ".".join(["netagg", *path.relative_to(ROOT).parent.parts]).replace(".netagg", "")
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def files_of(part):
    folder = ROOT / "lemmas" if part == "lemmas" else ROOT / "netagg" / part
    return sorted(folder.rglob("*.py")) or [folder.with_suffix(".py")]


def imported_by(paths, *prefixes):
    """Each file's imports of the modules with these names, or of what is in them."""
    starts = tuple(f"{prefix}." for prefix in prefixes)
    found = {(path.name, name) for path in paths for name in imports(path)}
    return {(file, name) for file, name in found if f"{name}.".startswith(starts)}


def test_every_part_has_its_rule():
    parts = {path.stem for path in (ROOT / "netagg").glob("[!_.]*") if path.name != "py.typed"}
    assert parts | {"lemmas"} == set(MAY_IMPORT)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_a_part_imports_only_what_is_below_it(part):
    allowed = [f"netagg.{name}" for name in (part, "errors", "progress", *MAY_IMPORT[part])]
    paths = files_of(part)
    assert imported_by(paths, "netagg", "lemmas") == imported_by(paths, *allowed)


def test_the_general_simulators_do_not_reach_the_recurrence():
    """The recurrence rests on the paper's lemmas, which the simulators are there to test."""
    reached = ["least_squares", "ball_run", "gaussian", "cyclic_loss"]
    for module in reached:
        found = imported_by(files_of(f"model/{module}"), "netagg.model")
        reached += {name.split(".")[2] for _, name in found} - set(reached)
    assert "solver" in reached and not {"recurrence", "fixed_point"} & set(reached)
