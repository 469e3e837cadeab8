"""`netagg simulate` as a user runs it."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner
from flint import arb, fmpq

from netagg.cli import main
from netagg.commands.simulate_plot import figure
from netagg.model.recurrence import exact_error

EXAMPLES = Path(__file__).parents[1] / "examples"
NETWORK, MY_LOSS = str(EXAMPLES / "network.toml"), str(EXAMPLES / "my_loss.py")
HALF_SQUARE = """
from netagg.model.losses import Loss

class Half(Loss):
    def value(self, prediction, label):
        return (prediction - label) ** 2 / 2

    def slope(self, prediction, label):
        return prediction - label
"""


def run(*arguments):
    return CliRunner().invoke(main, ["simulate", *map(str, arguments)], catch_exceptions=False)


def as_json(*arguments):
    result = run(*arguments, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def test_the_table_says_which_arithmetic_it_used():
    lines = run("--k", 4).stdout.splitlines()
    assert [line.split() for line in lines[:4]] == [
        ["pass", "error", "excess"],
        ["1", "1/2", "1/2"],
        ["2", "1/3", "1/3"],
        ["3", "13/51", "13/51"],
    ]
    assert lines[-2].startswith("arithmetic: exact")
    assert "arithmetic: ball" in run("--k", 40).stdout and "rests on" in run("--k", 40).stdout


def test_long_fractions_are_decimals_in_the_table_and_whole_in_json():
    assert max(map(len, run("--k", 16).stdout.splitlines())) < 80
    last = as_json("--k", 16)["passes"][-1]
    assert last["p"] == 15 and fmpq(last["error"]["exact"]) == exact_error(15)


@pytest.mark.parametrize(
    ("arithmetic", "keys"),
    [("exact", {"value", "exact"}), ("ball", {"value", "radius"}), ("float", {"value"})],
)
def test_each_arithmetic(arithmetic, keys):
    found = as_json("--k", 4, "--arithmetic", arithmetic)
    number = found["passes"][2]["excess"]
    assert found["arithmetic"] == arithmetic and number.keys() == keys
    assert abs(Fraction(number["value"]) - Fraction(13, 51)) <= Fraction(
        number.get("radius", 1e-15)
    )


def test_passes_may_exceed_k():
    assert [row["error"]["exact"] for row in as_json("--k", 2, "--passes", 3)["passes"]] == [
        "1/2",
        "0",
        "0",
    ]


def test_a_network_file_as_saved_on_windows(tmp_path):
    saved = tmp_path / "my network.toml"
    saved.write_text(Path(NETWORK).read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")
    found = as_json(saved)
    assert found == as_json(NETWORK)
    third = found["learners"][2]
    assert (third["name"], third["error"]["exact"], third["excess"]["exact"]) == (
        "c",
        "2/5",
        "64/785",
    )


@pytest.mark.parametrize(
    ("loss", "arithmetic", "excess"),
    [
        ("logistic", "ball", 0.0332618369012),
        ("huber:1e6", "ball", 1 / 6),  # half the squared loss, all but
        (f"{MY_LOSS}:Expectile", "float", 2 / 3),
    ],
)
def test_other_losses(loss, arithmetic, excess):
    found = as_json("--k", 3, "--loss", loss)
    assert found["arithmetic"] == arithmetic
    assert float(found["passes"][1]["excess"]["value"]) == pytest.approx(excess, abs=1e-9)


def test_the_only_loss_in_a_file_needs_no_name(tmp_path):
    for ending in ("", "HALF = Half()"):
        (tmp_path / "half.py").write_text(HALF_SQUARE + ending)
        third = as_json(NETWORK, "--loss", tmp_path / "half.py")["learners"][2]
        assert float(third["error"]["value"]) == pytest.approx(1 / 5)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1", "defines no Loss"),
        ("x = (", "SyntaxError"),
        ("x = 1\nraise SystemExit(0)", "line 2: SystemExit"),
        (HALF_SQUARE.replace("/ 2", "/ two"), "line 6: NameError"),
        (HALF_SQUARE.replace("def slope", "def slop"), "slope"),
        (HALF_SQUARE.replace("/ 2", "/ -2"), "not convex"),
    ],
    ids=range(6),
)
def test_a_faulty_loss_file_gets_one_line(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    result = run("--k", 3, "--loss", tmp_path / "mine.py")
    assert result.exit_code == 2 and message in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either"),
        ([NETWORK, "--k", 3], "either"),
        ([NETWORK, "--passes", 3], "--passes goes with --k"),
        (["missing.toml"], "missing.toml"),
        (["--k", 1], "at least 2"),
        (["--k", "three"], "not a valid integer"),
        (["--k", 3, "--passes", 0], "at least 1"),
        (["--k", 61, "--arithmetic", "exact"], "ball arithmetic reaches"),
        (["--k", 10**9], "300,000"),
        (["--k", 3, "--loss", "hinge"], "unknown loss"),
        (["--k", 3, "--loss", "huber"], "delta"),
        (["--k", 3, "--loss", "logistic", "--arithmetic", "exact"], "ball or float"),
        (["--k", 3, "--loss", "missing.py"], "no such file"),
        (["--k", 3, "--loss", MY_LOSS], "my_loss.py:COSH"),
        (["--k", 3, "--loss", f"{MY_LOSS}:Expectil"], "'Expectile'"),
        (["--k", 3, "--plot", "plot.txt"], ".svg"),
        (["--k", 3, "--plot", "missing/plot.svg"], "no folder"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2 and result.stdout == ""
    assert message in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("name", "start"), [("a.svg", b"<?xml"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")]
)
def test_a_plot_is_written_and_leaves_the_json_alone(tmp_path, name, start):
    assert as_json("--k", 5, "--plot", tmp_path / name) == as_json("--k", 5)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_plot_shows_the_excess_and_keeps_names_as_text():
    rows = [("$\\oops$", fmpq(1), fmpq(1, 4)), ("b", arb(1), arb(0))]
    picture = figure("$\\oops$", "learner", rows)
    picture.draw_without_rendering()
    (axes,) = picture.axes
    assert list(axes.lines[0].get_ydata()) == [0.25, 0]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["$\\oops$", "b"]
