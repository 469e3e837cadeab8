"""Read a network from a TOML file. Every number is read exactly."""

import re
import tomllib
from collections.abc import Sequence
from fractions import Fraction
from os import PathLike
from typing import Any

from flint import fmpq

from netagg.errors import InputError
from netagg.model.network import Learner, Network, require_known

MAX_FILE_CHARACTERS = 10_000_000
MAX_NUMBER_CHARACTERS = 200
_NUMBER = re.compile(r"[+-]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?)")


def load_network(path: str | PathLike[str]) -> Network:
    """The network in a file; docs/networks.md gives the format."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_CHARACTERS + 1)
        if len(text) > MAX_FILE_CHARACTERS:
            raise InputError(f"a network file may have at most {MAX_FILE_CHARACTERS:,} characters")
        return _network(tomllib.loads(text, parse_float=_Decimal))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}{_culprit(text, str(error))}") from None
    except RecursionError:
        raise InputError(f"{path}: lists are nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _culprit(text: str, complaint: str) -> str:
    """The text at the place that tomllib complains of, with unseen characters spelled out."""
    place = re.search(r"at line (\d+), column (\d+)", complaint)
    if not place:
        return ""
    rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :]
    if rest.startswith("/"):
        return '; a fraction needs quotes, as in "1/3"'
    return f", at {rest[:20]!a}" if rest else ""


class _Decimal:
    """A TOML float, kept as it was typed."""

    def __init__(self, text: str) -> None:
        self._text = text.replace("_", "")

    def __repr__(self) -> str:
        return self._text


def _network(table: dict[str, Any]) -> Network:
    _check_keys(table, "the file", ("variables", "label", "second_moments", "learner"))
    rows, learners = table["second_moments"], table["learner"]
    if not _is_list_of(list, rows):
        raise InputError("second_moments must be a list of rows, as in [[1, 0], [0, 1]]")
    if not _is_list_of(dict, learners):
        raise InputError("each learner must be a table that starts with [[learner]]")
    return Network(
        variables=_names(table["variables"], "variables"),
        label=_name(table["label"], "label"),
        second_moments=tuple(
            tuple(_number(entry, f"row {i} of second_moments") for entry in row)
            for i, row in enumerate(rows, 1)
        ),
        learners=tuple(_learner(each, f"learner {i}") for i, each in enumerate(learners, 1)),
    )


def _learner(table: dict[str, Any], where: str) -> Learner:
    _check_keys(table, where, ("name", "features"), optional=("parents",))
    return Learner(
        name=_name(table["name"], f"the name of {where}"),
        features=_names(table["features"], f"the features of {where}"),
        parents=_names(table.get("parents", []), f"the parents of {where}"),
    )


def _check_keys(
    table: dict[str, Any], where: str, required: Sequence[str], optional: Sequence[str] = ()
) -> None:
    for key in table:
        require_known(key, [*required, *optional], f"{where} has the unknown key")
    for key in required:
        if key not in table:
            raise InputError(f"{where} lacks the key {key!r}")


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)


def _name(value: object, what: str) -> str:
    if not isinstance(value, str) or not value:
        raise InputError(f"{what} must be a name in quotes, not {value!r:.40}")
    return value


def _names(value: Any, what: str) -> tuple[str, ...]:
    if not _is_list_of(str, value) or "" in value:
        raise InputError(f'{what} must be a list of names, as in ["a", "b"], not {value!r:.40}')
    return tuple(value)


def _number(value: object, where: str) -> fmpq:
    text = re.sub(r"\s*/\s*", "/", str(value).strip())
    if len(text) > MAX_NUMBER_CHARACTERS:
        raise InputError(f"{where} has a number of over {MAX_NUMBER_CHARACTERS} characters")
    if not isinstance(value, int | str | _Decimal) or not _NUMBER.fullmatch(text):
        raise InputError(
            f"{where} has {value!r:.40}, which is not an integer, a decimal "
            '(its exponent below 1000) or a fraction such as "1/3"'
        )
    return fmpq(*Fraction(text).as_integer_ratio())
