"""Finding claims: none is passed over in silence, and a mistake gets one line with its place."""

import pytest

from netagg.audit import Claim, Remark, Result, Section, Weight
from netagg.audit.catalogue import Catalogue, load
from netagg.errors import InputError
from netagg.logic import INT, Var

n = Var("n", INT)

MODULE = """\
from netagg.audit import Result
from netagg.lemmas.vocabulary import n

result = Result("{0}", "A result")
result.states("{0}-claim", n >= 1, over={{n: (1, 3)}})
"""


def folder_of(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(text.encode())
    return root


def stated(id, where="", **options):
    result = Result(id, "A result", where, **options)
    result.states(f"{id}-claim", n >= 1, over={n: (1, 3)})
    return result


def test_an_unknown_id_gets_the_nearest():
    with pytest.raises(InputError, match=r"unknown id 'lema-4\.3'; the nearest are lemma-4\.3,"):
        load()["lema-4.3"]


def test_entries_come_in_the_papers_order_however_they_were_found():
    results = [stated("c", "2"), stated("b", "4.9"), stated("a", "4.10")]
    for found in (results, results[::-1], results * 2):
        assert Catalogue.of([*found, "anything else"]).all(Result) == results


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([stated("a"), stated("a")], "more than one entry has the id a, a-claim"),
        ([Result("a", "Empty")], "a states nothing"),
        ([stated("a", cites=["b-clam"]), stated("b")], "a refers to unknown id 'b-clam'.*b-claim"),
        ([Remark("r", "", "", Weight.NOTE, "", supported_by=["x"])], "r refers to unknown id 'x'"),
    ],
)
def test_a_catalogue_that_does_not_hang_together_is_refused(entries, message):
    with pytest.raises(InputError, match=message):
        Catalogue.of(entries)


def test_an_erratum_must_name_a_repair_that_exists():
    section = Section("s", "A section")
    section.claim("wrong", n >= 2, over={n: (1, 3)}, repair="missing")
    with pytest.raises(InputError, match="wrong refers to unknown id 'missing'"):
        Catalogue.of([section])


def test_every_module_of_a_folder_is_read_and_the_paper_is_only_borrowed(tmp_path):
    files = {
        "__init__.py": MODULE.format("init"),
        "my claims-1.py": MODULE.format("spaced") + "from netagg.lemmas.lemma_4_3 import lemma\n",
        "windows.py": "\ufeff" + MODULE.format("windows").replace("\n", "\r\n"),
        "inner/__init__.py": "",
        "inner/deep.py": MODULE.format("deep") + "from ..windows import result as again\n",
        "._windows.py": "\0 what macOS leaves beside a file",
        "notes/todo.txt": "not Python",
    }
    catalogue = load(folder_of(tmp_path, files))
    own = {entry.id for entry in catalogue.own if isinstance(entry, Claim)}
    assert own == {f"{id}-claim" for id in ("init", "spaced", "windows", "deep")}
    assert catalogue.claim("eq-8") is load().claim("eq-8")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("bad.py", "x = (", r"SyntaxError.*bad\.py, line 1"),
        ("bad.py", "\nimport no_such_thing", r"bad\.py, line 2: ModuleNotFoundError"),
        ("bad.py", "import sys\nsys.exit(0)", r"bad\.py, line 2: SystemExit"),
        ("bad.py", MODULE.format("b").replace("n >= 1", "2 >= 1"), "line 5.*must be a formula"),
        ("bad.py", MODULE.format("b").replace("over", "ovre"), "line 5.*unknown option: ovre"),
        ("bad.py", MODULE.format("lemma-4.3"), r"more than one entry has the id lemma-4\.3"),
        ("lemma_4.3.py", MODULE.format("b"), r"lemma_4\.3\.py cannot be imported"),
        ("more/claims.py", MODULE.format("b"), r"more holds Python files: give it an __init__"),
    ],
)
def test_one_bad_module_refuses_the_folder(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        load(folder_of(tmp_path, {"good.py": MODULE.format("good"), name: text}))


def test_a_folder_must_exist_and_hold_a_claim(tmp_path):
    with pytest.raises(InputError, match="is not a folder"):
        load(tmp_path / "missing")
    with pytest.raises(InputError, match="holds no claims"):
        load(folder_of(tmp_path, {"empty.py": ""}))


def test_a_result_that_no_name_holds_is_found(tmp_path):
    module = MODULE.format("first") + MODULE.format("second")
    found = load(folder_of(tmp_path, {"rebound.py": module}))
    assert [entry.id for entry in found.own if isinstance(entry, Result)] == ["first", "second"]
