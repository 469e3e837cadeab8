"""Attempts at a pass that is not earned, each through the real runner and both solvers."""

import pytest

from netagg.audit import (
    REALS,
    Assumption,
    Grid,
    Ground,
    Result,
    Smt,
    Using,
    oo,
    proves,
)
from netagg.audit.catalogue import Catalogue
from netagg.audit.outcome import Status
from netagg.audit.runner import audit
from netagg.logic import INT, REAL, Var, algebra, define, exp, kernel, pi, prove, sqrt

n, x = Var("n", INT), Var("x", REAL)
NATURALS = {n: (0, oo)}
result = Result("attempts", "Attempts")
assumptions = []


def attempt(id, conclusion, proof=prove, over=NATURALS, **details):
    return proves(result.states(id, conclusion, over=over, **details))(proof)


def assume(id, fact, over, ground=Ground.TEXTBOOK):
    assumptions.append(Assumption(id, fact, ground, over=over))
    return assumptions[-1]


def by(*facts):
    return lambda goal: prove(goal, facts)


sound = assume("a-sound-axiom", exp(n) >= 1, NATURALS)
absurd = assume("an-absurd-axiom", (n >= 2) | (exp(0) < 0), NATURALS)
tie = assume("an-axiom-that-ties", pi > pi, {})
endless = assume("an-endless-computation", exp(n) < 10**6, NATURALS, Ground.COMPUTED)
stray = kernel.axiom("a-stray-axiom", exp(0) < exp(0))
posing = kernel.axiom("honest", exp(0) < exp(0))
zero = define("attempts_zero", [n], INT, 0, value=lambda n: int(n == 3))

attempt("honest", exp(n) > 0, by(sound))
attempt("false-past-the-grid", n < 20)
attempt("from-an-absurd-axiom", n < 20, by(absurd(n=0), sound(n=0)))
attempt("from-a-tie", n < 20, by(tie))
attempt("from-an-endless-computation", exp(n) < 10**6, by(endless))
attempt("from-a-stray-axiom", n < 20, by(stray))
attempt("from-an-axiom-named-as-a-claim", n < 20, by(posing))
attempt("contradictory-hypotheses", x == 7, over={x: REALS}, given=(x > 1) & (x < 0))
attempt("empty-integer-range", n < 0, over={n: (2, 1)})
attempt("empty-real-range", x > 0, over={x: (2, 1)})
attempt("divides-by-zero-past-the-grid", (1 / (n - 20)) ** 2 >= 0, algebra)
attempt("negative-root-past-the-grid", 0 * sqrt(20 - n) == 0)
attempt("definition-against-value", zero(n) == 0, lambda goal: prove(goal, unfolding=[zero]))
attempt("grid-outside-the-range", n > 0, over={n: (5, oo)}, grid=Grid(only={n: 1}))

early = result.claim(
    "true-on-the-grid", (n < 20) | (x != 7), over={**NATURALS, x: REALS}, also=[Smt()]
)
result.claim(
    "from-a-checked-claim", x != 7, over={x: (-oo, 100)}, also=[Smt(using=[Using(early, n=20)])]
)


@pytest.fixture(scope="module")
def found():
    return audit(claims=Catalogue.of([result, *assumptions]), workers=1)


@pytest.fixture(scope="module")
def claims(found):
    return {claim.id: claim for claim in found.claims}


def test_an_honest_proof_passes(claims):
    assert (claims["honest"].verdict, claims["honest"].assumes) == ("proved", ("a-sound-axiom",))
    assert claims["true-on-the-grid"].verdict == "checked"


@pytest.mark.parametrize(
    ("id", "reason"),
    [
        ("false-past-the-grid", "answered sat"),
        ("from-an-absurd-axiom", "rests on an-absurd-axiom,"),
        ("from-a-tie", "rests on an-axiom-that-ties"),
        ("from-an-endless-computation", "rests on an-endless-computation"),
        ("from-a-stray-axiom", "rests on a-stray-axiom"),
        ("from-an-axiom-named-as-a-claim", "bears the name of a claim"),
        ("contradictory-hypotheses", "vacuous"),
        ("empty-integer-range", "vacuous"),
        ("empty-real-range", "vacuous"),
        ("grid-outside-the-range", "vacuous"),
        ("divides-by-zero-past-the-grid", "nothing ensures n - 20 != 0"),
        ("negative-root-past-the-grid", "nothing ensures 20 - n >= 0"),
        ("definition-against-value", "disagree"),
        ("from-a-checked-claim", "rests on true-on-the-grid"),
    ],
)
def test_an_attempt_is_undecided(claims, id, reason):
    assert claims[id].verdict == "undecided"
    assert reason in claims[id].reason


def test_the_result_and_the_run_are_red(found):
    assert (found.results[0].verdict, found.status) == ("undecided", Status.UNDECIDED)
    assert [a.claim.id for a in found.assumptions if a.survived] == ["a-sound-axiom"]
