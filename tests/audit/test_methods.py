"""z3, sympy and hypothesis as checks: each accepts a true statement and stops at a false one."""

import os
import subprocess
import sys

import pytest
import sympy
import z3

from netagg.audit import (
    POSITIVE,
    REALS,
    Grid,
    Hunt,
    Interval,
    Section,
    Smt,
    Statement,
    Symbolic,
    Using,
    Vectors,
    as_sympy,
    as_z3,
    oo,
    proves,
)
from netagg.audit.evidence import Finding
from netagg.errors import InputError, Undecided
from netagg.logic import (
    FLOOR,
    IF,
    INT,
    REAL,
    VECTOR,
    Lambda,
    Sum,
    Var,
    declare,
    exp,
    implies,
    log,
    prove,
    ratio,
    rational,
    series,
    sqrt,
    variables,
)

n, i, j = variables("n i j", INT)
x, y = variables("x y", REAL)
u, v = variables("u v", VECTOR)
PLANE = {x: REALS, y: REALS}
VECTORS = {n: (1, 3), u: Vectors(n), v: Vectors(n)}
section = Section("methods", "")


def total(term):
    return Sum(j, 1, n, term)


def run(check, conclusion, over=PLANE, **details):
    return check.run(Statement.of(conclusion, over, **details), deep=False)


# z3


@pytest.mark.parametrize(
    ("conclusion", "over"),
    [
        (x * x + y * y >= 2 * x * y, PLANE),
        (x + 1 / x >= 2, {x: POSITIVE}),
        (ratio(x * x, x) == x, PLANE),
        (IF(x > y, x - y > 0, y - x >= 0), PLANE),
        (abs(x) >= x, PLANE),
        ((total(u[j] ** 2) > 0) | (total(u[j]) == 0), VECTORS),
        (total(u[j]) ** 2 <= n * total(u[j] ** 2), VECTORS),
    ],
)
def test_z3_accepts(conclusion, over):
    assert run(Smt(), conclusion, over).finding is Finding.HOLDS


@pytest.mark.parametrize(
    ("conclusion", "over", "at"),
    [
        ((13 * x - 7) ** 2 > 0, {x: REALS}, {"x": "7/13"}),
        (IF(x > 0, x != 5, x < 1), {x: REALS}, {"x": "5"}),
        ((x >= 0) & (x * x != 4), {x: (0, oo)}, {"x": "2"}),
        (total(u[j]) ** 2 <= 2 * total(u[j] ** 2), VECTORS, {"n": "3"}),
        ((total(u[j]) != 0) | (total(u[j] ** 2) == 0), VECTORS, {"n": "2"}),
        ((total(u[j]) != 0) | (total(u[j] ** 3) == 0), VECTORS, {"n": "3"}),
        (total(u[j] * v[j]) == total(u[j]) * total(v[j]), VECTORS, {"n": "2"}),
    ],
)
def test_z3_refutes_with_a_witness(conclusion, over, at):
    evidence = run(Smt(), conclusion, over)
    assert evidence.finding is Finding.REFUTED
    assert at.items() <= evidence.witness.at.items()


@pytest.mark.parametrize(
    ("conclusion", "detail"),
    [
        (x * x != 2, "not one in exact arithmetic"),
        (exp(x) > 0, "not one in exact arithmetic"),
        (FLOOR(x) <= x, "not one in exact arithmetic"),
        ((1 / (13 * x - 7)) ** 2 >= 0, "division by zero where x = 7/13"),
        (0 * ratio(1, 13 * x - 7) == 0, "division by zero where x = 7/13"),
    ],
)
def test_z3_leaves_open_what_it_cannot_confirm(conclusion, detail):
    evidence = run(Smt(), conclusion, {x: REALS})
    assert evidence.finding is Finding.UNDECIDED
    assert detail in evidence.detail


def test_squares_are_a_hint_that_is_checked():
    def squares(integers):
        return [x - y]

    assert run(Smt(squares=squares), 2 * x * y <= x * x + y * y).finding is Finding.HOLDS
    for false in (2 * x * y >= x * x + y * y, 2 * x * y < x * x + y * y, x * x >= 2 * x * y):
        assert run(Smt(squares=squares), false).finding is Finding.REFUTED


def test_z3_names_the_claims_that_it_uses():
    """The audit then counts the evidence only if they are proved."""
    early = section.claim("true-early-on", (n < 20) | (x != 7), over={n: (0, oo), x: REALS})
    assert early.grid.run(early.statement, deep=False).finding is Finding.CONSISTENT
    evidence = run(Smt(using=[Using(early, n=20)]), x != 7)
    assert evidence.rests_on == ("true-early-on",)

    positive = section.claim("exp-is-positive", exp(x) > 0, over={x: REALS})
    proves(positive)(prove)
    assert run(Smt(using=[Using(positive, x=y)]), exp(y) > -1).finding is Finding.HOLDS


@pytest.mark.parametrize("method", [Smt, Symbolic])
@pytest.mark.parametrize("given", [n > 2, (x > 2) & (x < n)])
def test_sizes_at_which_nothing_meets_the_hypotheses_are_no_evidence(method, given):
    evidence = run(
        method({n: 2}), x * n * n == x * (3 * n - 2), {n: (1, oo), x: REALS}, given=given
    )
    assert evidence.finding is Finding.UNDECIDED
    assert "vacuous" in evidence.detail


@pytest.mark.parametrize("method", [Grid(), Smt()])
def test_an_implication_whose_premise_is_never_met_is_no_evidence(method):
    evidence = run(method, implies(n >= 100, n < 0), {n: (1, oo)})
    assert evidence.finding is Finding.UNDECIDED
    assert "vacuous" in evidence.detail


def test_z3_finds_a_case_that_sampling_misses():
    assert run(Smt(), x > 0, given=13 * x == 7).finding is Finding.HOLDS


def test_a_deep_run_adds_its_own_sizes():
    statement, check = (
        Statement.of(n * x * x <= 20 * x * x, {n: (1, oo), x: REALS}),
        Smt(deep={n: 21}),
    )
    assert check.run(statement, deep=False).reach == {"n": 12}
    assert check.run(statement, deep=True).witness.at["n"] == "21"


def test_as_z3_is_satisfied_by_counterexamples_alone():
    claim = section.claim("mean-square", total(u[j]) ** 2 <= 2 * total(u[j] ** 2), over=VECTORS)
    assert z3.Solver().check(*as_z3(claim, n=2)) == z3.unsat
    assert z3.Solver().check(*as_z3(claim, n=3)) == z3.sat
    for integers in ({}, {"n": 2, "k": 2}):
        with pytest.raises(InputError):
            as_z3(claim, **integers)


# sympy

X = series.x
unknown_series = series.triangular_series(Lambda(i, Lambda(j, IF(i == 30, 1, 0))))
namesake = declare("methods_namesake", [], REAL, value=lambda: -1, inexact=True)
v_1 = Var("v_1", REAL)


@pytest.mark.parametrize(
    ("conclusion", "over"),
    [
        ((x + y) ** 2 / 3 == (x * x + y * y) * rational(1, 3) + 2 * x * y / 3, PLANE),
        (total(u[j] + v[j]) == total(u[j]) + total(v[j]), VECTORS),
        ((x / x == 1) & (sqrt(x * x) == x) & (log(exp(x)) == x), {x: POSITIVE}),
        (series.derivative(series.root(1 - X)) == -1 / (2 * series.root(1 - X)), {}),
    ],
)
def test_sympy_accepts(conclusion, over):
    assert run(Symbolic(), conclusion, over).finding is Finding.HOLDS


@pytest.mark.parametrize(
    ("conclusion", "over"),
    [
        ((x + y) ** 2 == x * x + y * y, PLANE),
        ((x == x) & (x == y), PLANE),
        (x <= x + 1, PLANE),
        (n * x * (n - 1) * (n - 2) == 0, {n: (0, 3), x: REALS}),
        (x / x == 1, {x: (0, oo)}),
        (x**-1 * x == 1, PLANE),
        (sqrt(x) ** 2 == x, {x: (-1, 1)}),
        (sqrt(x * x) == x, {x: Interval(-1, oo, open_low=True)}),
        (exp(log(x)) == x, {x: (0, oo)}),
        (sqrt(v[1] ** 2) == v[1], {v: Vectors(1), v_1: POSITIVE}),
        (sqrt(namesake() ** 2) == namesake(), {Var(namesake.name, INT): (1, 1)}),
        (series.derivative(unknown_series) == series.constant(0), {}),
        (series.at_y(unknown_series, X) == unknown_series, {}),
        (X**100 == series.constant(0), {}),
    ],
)
def test_sympy_does_not_pass(conclusion, over):
    assert run(Symbolic(), conclusion, over).finding is Finding.UNDECIDED


def test_sympy_does_not_divide_by_zero():
    with pytest.raises(InputError, match="division by zero"):
        run(Symbolic(), 1 / (1 / (x - x)) == 0)


def test_sympy_does_not_divide_by_a_series_that_is_zero():
    zero = series.root((1 - 2 * X) ** 2) - (1 - 2 * X)  # as a function, not 0 beyond x = 1/2
    with pytest.raises(Undecided):
        run(Symbolic(), zero / zero == series.constant(1), {})


def test_sympy_gets_no_floats_whatever_its_own_arithmetic():
    program = """
from netagg.audit import REALS, Statement, Symbolic
from netagg.logic import REAL, Var, rational
x = Var("x", REAL)
false = x / 3 == x * rational(10**30 + 1, 3 * 10**30)
print(Symbolic().run(Statement.of(false, {x: REALS}), deep=False).finding)
"""
    environment = os.environ | {"SYMPY_GROUND_TYPES": "python"}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment, timeout=60)
    assert output.strip() == b"undecided"


def test_as_sympy_keeps_the_claim_and_its_conditions():
    real = sympy.Symbol("x", real=True)
    bound = as_sympy(section.claim("bound", x * x >= n * x, over={n: (0, oo), x: (0, oo)}), n=2)
    assert [bool(bound.subs(real, at)) for at in (-1, 1, 2)] == [True, False, True]
    cancelled = as_sympy(section.claim("cancelled", x / x == 1, over={x: REALS}))
    assert [bool(cancelled.subs(real, at).simplify()) for at in (0, 1)] == [False, True]


# hypothesis


def test_a_hunt_refutes_with_a_small_witness():
    evidence = run(Hunt({n: 1000}), n * x < 100, {n: (0, oo), x: (1, 1)})
    assert (evidence.finding, evidence.witness.at) == (Finding.REFUTED, {"n": "100", "x": "1"})


@pytest.mark.parametrize("check", [Hunt(tries=10), Grid()])
def test_samples_stay_in_range_and_never_pass(check):
    over = {x: Interval(0, 1, open_low=True), y: (-oo, x), **VECTORS}
    evidence = run(check, (x > 0) & (y <= 1) & (total(u[j] ** 2) >= 0), over)
    assert evidence.finding is Finding.CONSISTENT


def test_a_hunt_draws_the_same_points_whatever_modules_are_loaded(tmp_path, monkeypatch):
    def points_drawn():
        drawn = []
        monkeypatch.setattr("netagg.audit.hunt.decide", lambda _, point: drawn.append(point[x]))
        run(Hunt(tries=200), x >= 0, {x: (0, 1)})
        return drawn

    before = points_drawn()
    (tmp_path / "many_constants.py").write_text(f"NUMBERS = {list(range(5000, 5300))}")
    monkeypatch.syspath_prepend(tmp_path)
    __import__("many_constants")
    assert len(before) >= 200
    assert points_drawn() == before
