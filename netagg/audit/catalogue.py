"""Find the claims in a folder of Python modules, and look them up by id."""

import difflib
import importlib
import importlib.machinery
import importlib.util
import pkgutil
import re
import sys
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import TypeAlias, TypeVar

from ..errors import InputError
from .claims import Assumption, Caveat, Cited, Claim, Plot, Quantities, Remark, Result, Section

Entry: TypeAlias = Section | Claim | Cited | Remark | Quantities | Plot | Caveat
_Kind = TypeVar("_Kind", bound=Entry)
_TOP_LEVEL = (Section, Assumption, Cited, Remark, Quantities, Plot, Caveat)


@dataclass(frozen=True, eq=False)
class Catalogue:
    """`own` entries are audited; `borrowed` ones only as far as those depend on them."""

    own: Sequence[Entry]
    borrowed: Sequence[Entry] = ()

    def __post_init__(self) -> None:
        ids = Counter(entry.id for entry in (*self.own, *self.borrowed))
        if repeated := sorted(id for id, count in ids.items() if count > 1):
            raise InputError(f"more than one entry has the id {', '.join(repeated)}")
        for entry in self.own:
            if isinstance(entry, Result) and not statement_claims(entry):
                raise InputError(f"{entry.id} states nothing: add a claim with .states(...)")
            for id in references(entry):
                if id not in ids:
                    raise InputError(f"{entry.id} refers to {self._unknown(id)}")

    @classmethod
    def of(cls, found: Iterable[object], borrowed: Sequence[Entry] = ()) -> "Catalogue":
        """The entries among some objects, in the order of their places in the paper."""
        known = set(map(id, borrowed))
        distinct = {id(x): x for x in found if isinstance(x, _TOP_LEVEL) and id(x) not in known}
        entries: list[Entry] = []
        for entry in sorted(distinct.values(), key=_place):
            entries += [entry, *entry.claims] if isinstance(entry, Section) else [entry]
        return cls(entries, borrowed)

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in (*self.own, *self.borrowed)}

    def __getitem__(self, id: str) -> Entry:
        if id not in self.by_id:
            raise InputError(self._unknown(id))
        return self.by_id[id]

    def claim(self, id: str) -> Claim:
        claim = self[id]
        if not isinstance(claim, Claim):
            raise InputError(f"{id} is not a claim")
        return claim

    def _unknown(self, id: str) -> str:
        nearest = difflib.get_close_matches(id, self.by_id, n=3, cutoff=0)
        return f"unknown id {id!r}; the nearest are {', '.join(nearest)}"

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        return [entry for entry in self.by_id.values() if isinstance(entry, kind)]


def statement_claims(entry: Entry) -> list[Claim]:
    """The claims that decide whether a result, a section or a claim is true."""
    if isinstance(entry, Result):
        return [claim for claim in entry.claims if claim.role == "statement"]
    if isinstance(entry, Section):
        return entry.claims
    return [entry] if isinstance(entry, Claim) else []


def references(entry: Entry) -> list[str]:
    """The ids that an entry names."""
    if isinstance(entry, Result):
        return list(entry.cites)
    if isinstance(entry, Remark):
        return [*entry.supported_by, *entry.touches]
    if isinstance(entry, Claim):
        supports = [id for check in entry.checks for id in check.rests_on(entry.statement)]
        return [*supports, *([entry.repair] if entry.repair else [])]
    return []


def _place(entry: Entry) -> list[list[str]]:
    def natural(label: str) -> list[str]:
        return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", label)]

    return [natural(entry.where if isinstance(entry, Section) else ""), natural(entry.id)]


def _contents(package: ModuleType) -> Iterator[object]:
    yield from vars(package).values()
    for found in pkgutil.iter_modules(getattr(package, "__path__", ()), f"{package.__name__}."):
        yield from _contents(importlib.import_module(found.name))


@cache
def paper() -> Catalogue:
    """The claims that ship with the package."""
    return Catalogue.of(list(_contents(importlib.import_module("netagg.lemmas"))))


def load(folder: str | Path | None = None) -> Catalogue:
    """A user's folder of claims, which may build on the paper's; with no folder, the paper's."""
    return paper() if folder is None else _load_folder(Path(folder).resolve())


@cache
def _load_folder(folder: Path) -> Catalogue:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    _refuse_unimportable(folder)
    borrowed, earlier = paper().own, len(Section.made)
    name, init = f"claims_{len(sys.modules)}", folder / "__init__.py"
    spec = importlib.machinery.ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    package = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        if init.exists():
            importlib.machinery.SourceFileLoader(name, str(init)).exec_module(package)
        catalogue = Catalogue.of([*_contents(package), *Section.made[earlier:]], borrowed)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if Path(frame.filename).is_relative_to(folder)]
        place = f"{theirs[-1].filename}, line {theirs[-1].lineno}" if theirs else folder
        raise InputError(f"{place}: {type(error).__name__}: {error}") from error
    if not any(isinstance(entry, Claim) for entry in catalogue.own):
        raise InputError(
            f"{folder} holds no claims: a module there must define a Result or Section"
        )
    return catalogue


def _refuse_unimportable(folder: Path) -> None:
    """Python would pass over these files in silence, and their claims would go unchecked."""
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix == ".py" and "." in path.stem:
            raise InputError(f"{path} cannot be imported: write _ for the dots in its name")
        if (path / "__init__.py").exists():
            _refuse_unimportable(path)
        elif any(path.glob("[!.]*.py")):
            raise InputError(f"{path} holds Python files: give it an __init__.py, or move it out")
