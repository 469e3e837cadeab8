from pathlib import Path

import pytest
from flint import fmpq

from netagg.errors import InputError
from netagg.model.network import Learner
from netagg.model.network_file import load_network

EXAMPLE = Path(__file__).parents[2] / "examples" / "network.toml"
TEXT = EXAMPLE.read_text()


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "network.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_network(path)

    return load


def test_the_example():
    network = load_network(EXAMPLE)
    assert network.second_moments[2] == (fmpq(1, 2), fmpq(1, 3), 1, 0)
    assert network.learners[2] == Learner("c", (), ("a", "b"))


@pytest.mark.parametrize("typed", ["0.1", "1e-1", "+0.1_0", '"0.1"', '" 1 / 10 "', '".1"'])
def test_numbers_are_read_exactly(load, typed):
    assert load(TEXT.replace("0.5", typed)).second_moments[0][2] == fmpq(1, 10)


def test_a_file_saved_on_windows_reads_like_a_clean_one(load):
    assert load(TEXT.replace("\n", "\r\n").encode("utf-8-sig")) == load(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("parents", "parent", "learner 3 has the unknown key 'parent'; the nearest is 'parents'"),
        ("[[learner]]", "[[learners]]", "unknown key 'learners'; the nearest is 'learner'"),
        ('label = "y"', "", "lacks the key 'label'"),
        ('label = "y"', "label = y", "not valid TOML.*line 5"),
        ('label = "y"', 'label =\u00a0"y"', r"line 5, column 8\), at '\\xa0"),
        ('name = "a"', "name = 1", "name of learner 1 must be a name in quotes"),
        ('["x1"]', '"x1"', "features of learner 1 must be a list"),
        ("[1, 1, 0, 1]", "1", "list of rows"),
        ('"1/3"', "1/3", "a fraction needs quotes"),
        ('"1/3"', '"1/0"', "row 2 of second_moments has '1/0'"),
        ("0.5", '"0,5"', "row 1 of second_moments has '0,5'"),
        ("0.5", "true", "has True"),
        ("0.5", "nan", "has nan"),
        ("0.5", "1e999999999", "exponent below 1000"),
        ("0.5", "0." + "3" * 300, "over 200 characters"),
        ("0.5", "5", "not positive semidefinite"),
        ("0.5", "[" * 5000, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(load, old, new, message):
    with pytest.raises(InputError, match=f"network.toml: .*{message}") as refusal:
        load(TEXT.replace(old, new))
    assert "\n" not in str(refusal.value)


def test_a_file_that_cannot_be_read(load, tmp_path):
    with pytest.raises(InputError, match="save it as UTF-8"):
        load(TEXT.encode("utf-16"))
    with pytest.raises(InputError, match="No such file"):
        load_network(tmp_path / "absent.toml")
