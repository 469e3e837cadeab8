"""A statement is well formed and stays as written; a claim takes only a proof of that statement."""

from types import SimpleNamespace

import pytest

from netagg.audit import REALS, Interval, Section, Statement, Vectors, oo, proves
from netagg.audit.evidence import confirmed_witness
from netagg.audit.statement import decide
from netagg.errors import InputError
from netagg.logic import INT, REAL, Var, exp, implies, pi, prove, rational, variables
from netagg.logic.arithmetic import Truth
from netagg.logic.kernel import KernelError
from netagg.logic.terms import GE, GT, LE

k, n = variables("k n", INT)
x = Var("x", REAL)


def claim():
    return Section("statements", "").claim("above-one", n > 1, over={n: (2, oo)})


def test_the_formula_is_ranges_and_hypotheses_then_conclusion():
    over = {k: (2, oo), n: (1, k), x: Interval(0, 1, open_high=True)}
    expected = implies(k >= 2, LE(1, n), n <= k, LE(0, x), x < 1, n != 3, x < n)
    assert Statement.of(x < n, over, given=n != 3).formula is expected


@pytest.mark.parametrize(
    ("conclusion", "over", "message"),
    [
        (n > k, {n: (0, 1)}, "uses k"),
        (n > k, {n: (0, k), k: (0, 1)}, "range of n uses k"),
        (n + 1, {n: (0, 1)}, "must be a formula"),
        (True, {}, "must be a formula"),
        (x > 0, {x: (0.1, 1)}, "not exact"),
        (x > 0, {x: Vectors(2)}, "which its range is not"),
        (n > 0, {n: (1, 2), Var("n", REAL): REALS}, "two variables are named n"),
    ],
)
def test_a_malformed_statement_is_refused(conclusion, over, message):
    with pytest.raises(InputError, match=message):
        Statement.of(conclusion, over)


def test_a_statement_cannot_be_swapped_or_widened():
    with pytest.raises(AttributeError):
        claim().statement = Statement.of(n > 1, {n: (0, oo)})
    with pytest.raises(TypeError):
        claim().statement.over[n] = REALS


def test_a_claim_takes_one_proof_and_stands_for_its_theorem():
    proved = proves(claim())(prove)
    assert proved(n=5).statement is implies(GE(5, 2), GT(5, 1))
    assert proved.theorem.uses == {"above-one"}
    with pytest.raises(InputError, match="already has a proof"):
        proves(proved)(prove)


@pytest.mark.parametrize(
    "proof",
    [
        None,
        lambda goal: goal,
        lambda goal: prove(implies(n >= 3, n > 1)),
        lambda goal: SimpleNamespace(statement=goal, queries=(), uses=(), axioms=frozenset()),
    ],
    ids=["none", "the bare goal", "of another statement", "a look-alike"],
)
def test_a_claim_refuses_anything_but_its_own_theorem(proof):
    unproved = claim()
    if proof:
        proves(unproved)(proof)
    for _ in range(2):
        with pytest.raises(KernelError):
            unproved.derivation()


def test_precision_rises_until_the_balls_tell():
    assert decide(exp(rational(1, 10**60)) > 1, {}) is Truth.TRUE
    assert decide(exp(rational(1, 10**60)) < 1, {}) is Truth.FALSE


def test_a_tie_supports_only_what_equality_would():
    assert {decide(f, {}) for f in (pi == pi, pi <= pi, pi >= pi)} == {Truth.CLOSE}
    assert {decide(f, {}) for f in (pi != pi, pi < pi, pi > pi, ~(pi == pi))} == {Truth.UNKNOWN}


def test_a_witness_is_in_range_and_surely_false():
    statement = Statement.of((n < 9) & (2 * n < 7) & (pi == pi), {n: (0, 5)}, given=n != 5)
    witness = confirmed_witness(statement, {n: 4})
    assert (witness.at, witness.left, witness.right) == ({"n": "4"}, "8", "7")
    assert [confirmed_witness(statement, {n: value}) for value in (3, 5, 6)] == [None] * 3
