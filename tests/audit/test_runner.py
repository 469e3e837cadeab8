"""Small catalogues through the real runner: what passes, what rests on what, and what is red."""

import multiprocessing
import os
import sys
import time
from itertools import count

import pytest

from netagg.audit import (
    REALS,
    Assumption,
    Cited,
    Grid,
    Ground,
    Quantities,
    Remark,
    Result,
    Section,
    Weight,
    proves,
    proving,
    runner,
    workers,
)
from netagg.audit.catalogue import Catalogue
from netagg.audit.evidence import Check, Evidence, Finding
from netagg.audit.outcome import Status
from netagg.errors import InputError
from netagg.logic import INT, REAL, Shortcut, Var, declare, define, prove, solvers

n, x = Var("n", INT), Var("x", REAL)
FEW = {n: (1, 5)}
TRUE, FALSE = n >= 1, n <= 4

_names = (f"runner_{number}" for number in count())  # the kernel gives a name out only once


def audit(*entries, ids=(), **options):
    found = runner.audit(ids, claims=Catalogue.of(entries), workers=2, **options)
    assert not multiprocessing.active_children()
    return found, {outcome.id: outcome for outcome in (*found.claims, *found.results)}


def add(section, id, verdict, role="claim", **details):
    """Add a claim that will get this verdict."""
    formula, over = {"refuted": (FALSE, FEW), "undecided": (x * x >= 0, {x: REALS})}.get(
        verdict, (TRUE, FEW)
    )
    claim = getattr(section, role)(id, formula, over=over, **details)
    return proves(claim)(prove) if verdict == "proved" else claim


def add_fast(section, id, *rests_on):
    """Add a true claim whose only evidence takes a shortcut."""
    symbol = define(next(_names), [n], INT, n, shortcut=Shortcut(lambda n: n, rests_on))
    return section.claim(id, symbol(n) >= 1, over=FEW, grid=Grid(shortcuts=True))


def add_proved_from(section, id, bound, ground=Ground.TEXTBOOK, over=FEW):
    """Add a true claim, proved from the assumption that the identity is at least `bound`."""
    same = declare(next(_names), [n], INT, value=lambda n: n)
    assumption = Assumption(next(_names), same(n) >= bound, ground, over=over)
    proves(section.claim(id, same(n) >= 1, over=FEW))(lambda goal: prove(goal, assumption))
    return assumption


@pytest.fixture
def section():
    return Section("section", "A section")


@pytest.mark.parametrize(
    ("verdict", "status"), [("proved", 0), ("checked", 0), ("refuted", 1), ("undecided", 3)]
)
def test_each_verdict_and_its_status(section, verdict, status):
    add(section, "claim", verdict)
    found, by_id = audit(section)
    assert (by_id["claim"].verdict, found.status) == (verdict, status)


def test_an_unknown_id_gets_the_nearest(section):
    add(section, "tail-bound", "checked")
    with pytest.raises(InputError, match="unknown id 'tail-bond'; the nearest are tail-bound"):
        audit(section, ids=["tail-bond"])


def test_a_partial_run_takes_what_its_ids_rest_on_and_no_more(section):
    add_fast(section, "wanted", "support")
    add(section, "support", "proved")
    add(section, "other", "refuted")
    found, by_id = audit(section, ids=["wanted"])
    assert set(by_id) == {"wanted", "support"}
    assert (found.status, found.complete) == (Status.AS_EXPECTED, False)


# What evidence rests on


@pytest.mark.parametrize("ring", [["a"], ["a", "b"], ["a", "b", "c"]])
def test_circular_evidence_is_refused(section, ring):
    for id, support in zip(ring, [*ring[1:], ring[0]], strict=True):
        add_fast(section, id, support)
    add_fast(section, "outside", "a")
    _, by_id = audit(section)
    assert all(outcome.verdict == "undecided" for outcome in by_id.values())
    assert all("circular" in by_id[id].reason for id in ring)


def test_an_assumption_cannot_be_tested_by_what_is_proved_from_it(section):
    same = declare(next(_names), [n], INT, value=int, shortcut=Shortcut(int, ("claim",)))
    grid = Grid(shortcuts=True)
    assumption = Assumption(next(_names), same(n) >= 1, Ground.COMPUTED, over=FEW, grid=grid)
    proves(section.claim("claim", same(n) >= 0, over=FEW))(lambda goal: prove(goal, assumption))
    found, by_id = audit(section, assumption)
    assert "circular" in by_id["claim"].reason and not found.assumptions[0].survived


@pytest.mark.parametrize("verdict", ["refuted", "undecided"])
def test_evidence_falls_with_the_claim_that_it_rests_on(section, verdict):
    add(section, "support", verdict)
    add_fast(section, "near", "support")
    add_fast(section, "far", "near")
    _, by_id = audit(section, ids=["far"])
    assert by_id["near"].verdict == by_id["far"].verdict == "undecided"
    assert "rests on support" in by_id["near"].reason


def test_a_proof_lists_its_assumption(section):
    assumption = add_proved_from(section, "claim", bound=1)
    found, by_id = audit(section, assumption, ids=["claim"])
    assert (by_id["claim"].verdict, by_id["claim"].assumes) == ("proved", (assumption.id,))
    assert found.assumptions[0].survived


@pytest.mark.parametrize(
    "assumed",
    [{"bound": 2}, {"bound": 1, "ground": Ground.COMPUTED, "over": {n: (1, float("inf"))}}],
    ids=["false", "not computed in every case"],
)
def test_a_proof_falls_with_its_assumption(section, assumed):
    assumption = add_proved_from(section, "claim", **assumed)
    found, by_id = audit(section, assumption, ids=["claim"])
    assert by_id["claim"].verdict == "undecided" and assumption.id in by_id["claim"].reason
    assert found.status == Status.UNDECIDED


def test_an_assumption_that_the_catalogue_lacks_supports_nothing(section):
    add_proved_from(section, "claim", bound=1)
    assert audit(section)[1]["claim"].verdict == "undecided"


def test_a_proof_falls_with_a_bad_step_in_a_claim_that_it_uses(section):
    used = proves(section.claim("used", n <= 100, over={n: (1, 200)}, grid=Grid({n: 9})))(prove)
    user = section.claim("user", n <= 101, over={n: (1, 200)}, grid=Grid({n: 9}))
    proves(user)(lambda goal: prove(goal, used))
    outcome = audit(section, ids=["user"])[1]["user"]
    assert outcome.verdict == "undecided" and "answered sat" in outcome.reason


# Results, errata and remarks


@pytest.mark.parametrize(
    ("steps", "printed"),
    [
        ([], None),
        (["proved", "proved"], "proved"),
        (["proved", "checked"], "checked"),
        (["undecided", "checked"], "undecided"),
        (["undecided", "refuted", "proved"], "refuted"),
    ],
)
def test_a_printed_proof_is_as_good_as_its_worst_step(steps, printed):
    result = Result("result", "A result")
    add(result, "statement", "proved", "states")
    add(result, "aside", "refuted")
    for number, verdict in enumerate(steps):
        add(result, f"step-{number}", verdict, "step")
    outcome = audit(result)[1]["result"]
    assert (outcome.verdict, outcome.printed_proof) == ("proved", printed)


@pytest.mark.parametrize("stated", ["checked", "refuted"])
def test_a_cited_result_counts_with_its_statement_and_not_its_proof(stated):
    lemma = Result("lemma", "A lemma")
    add(lemma, "lemma-statement", stated, "states")
    add(lemma, "lemma-step", "undecided", "step")
    theorem = Result("theorem", "A theorem", cites=["lemma", "elsewhere"])
    add(theorem, "theorem-statement", "proved", "states")
    add(theorem, "theorem-step", "proved", "step")
    elsewhere = Cited("elsewhere", "Another paper's result.", "another paper", "1")
    outcome = audit(lemma, theorem, elsewhere, ids=["theorem"])[1]["theorem"]
    assert (outcome.verdict, outcome.printed_proof) == ("proved", stated)


def test_a_result_is_as_good_as_its_worst_statement():
    result = Result("result", "A result")
    add(result, "first", "proved", "states")
    add(result, "second", "checked", "states")
    assert audit(result)[1]["result"].verdict == "checked"


@pytest.mark.parametrize(
    ("erratum", "repair", "status"),
    [
        ("refuted", "checked", Status.AS_EXPECTED),
        ("checked", "checked", Status.SURPRISE),
        ("undecided", "checked", Status.UNDECIDED),
        ("refuted", "refuted", Status.SURPRISE),
    ],
)
def test_an_erratum_must_fail_and_its_repair_must_pass(section, erratum, repair, status):
    add(section, "erratum", erratum, repair="repair")
    add(section, "repair", repair)
    assert audit(section, ids=["erratum"])[0].status == status


@pytest.mark.parametrize("verdict", ["checked", "refuted", "undecided"])
def test_a_remark_needs_its_claims(section, verdict):
    add(section, "claim", verdict)
    remark = Remark("remark", "A remark", "1", Weight.NOTE, "", supported_by=["claim"])
    found, _ = audit(section, remark, ids=["remark"])
    assert found.remarks[0].supported == (verdict == "checked") == (found.status == 0)


class Scripted(Check):
    def __init__(self, act):
        self.act = act

    def method(self, statement):
        return "scripted"

    def run(self, statement, deep):
        return self.act()


@pytest.mark.parametrize("repair", [{}, {"repair": "repair"}], ids=["plain", "erratum"])
def test_methods_that_disagree_are_red(section, repair):
    agreeable = Scripted(lambda: Evidence("scripted", Finding.HOLDS, "everywhere", cases=1))
    add(section, "claim", "refuted", also=[agreeable], **repair)
    add(section, "repair", "checked")
    found, by_id = audit(section)
    assert "the methods disagree" in by_id["claim"].reason and found.status == Status.UNDECIDED


# Faults at run time


def hang(*_):
    time.sleep(600)


def assert_fails_alone(section, reason, **options):
    add(section, "bystander", "checked")
    found, by_id = audit(section, **options)
    assert by_id["claim"].verdict == "undecided" and reason in by_id["claim"].reason
    assert (by_id["bystander"].verdict, found.status) == ("checked", Status.UNDECIDED)


@pytest.mark.parametrize("place", ["check", "proof"])
@pytest.mark.parametrize(
    ("mishap", "reason"),
    [
        (lambda *_: 1 // 0, "ZeroDivisionError"),
        (lambda *_: sys.exit(0), "SystemExit"),
        (lambda *_: os._exit(0), "exited with code 0"),
        (hang, "stopped after 2 s"),
    ],
    ids=["crashes", "exits", "vanishes", "hangs"],
)
def test_a_claim_that_goes_wrong_is_undecided(section, place, mishap, reason):
    if place == "check":
        add(section, "claim", "checked", also=[Scripted(mishap)])
    else:
        proves(add(section, "claim", "checked"))(mishap)
    assert_fails_alone(section, reason, seconds_per_job=2)


def pigeonhole(holes):
    """True, and far beyond either solver."""
    pigeons = [f"p{number}" for number in range(holes + 1)]
    lines = [f"(declare-const {p} Int)(assert (<= 1 {p} {holes}))" for p in pigeons]
    return f"(set-logic QF_LIA){''.join(lines)}(assert (distinct {' '.join(pigeons)}))(check-sat)"


@pytest.mark.parametrize("solver", ["ask_z3", "ask_cvc5"])
def test_a_solver_that_hangs_is_killed(section, solver, monkeypatch):
    ask = getattr(solvers, solver)
    monkeypatch.setattr(solvers, solver, lambda script, seed: ask(pigeonhole(40)))
    add(section, "claim", "proved")
    assert_fails_alone(section, "stopped after 2 s", seconds_per_job=2)


HUGE_CIRCUIT = """
(set-logic QF_BV) (declare-const a (_ BitVec 9000)) (declare-const b (_ BitVec 9000))
(assert (bvult (bvmul a b) (bvxor a b))) (check-sat) (get-info :reason-unknown)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
@pytest.mark.parametrize("solver", ["ask_z3", "ask_cvc5"])
def test_a_solver_that_runs_out_of_memory_is_undecided(section, solver, monkeypatch):
    ask = getattr(solvers, solver)
    monkeypatch.setattr(solvers, solver, lambda script, seed: ask(HUGE_CIRCUIT))
    monkeypatch.setattr(workers, "MEMORY_BYTES", 100 << 20)
    add(section, "claim", "proved")
    assert_fails_alone(section, "memory")


@pytest.mark.parametrize("answer", ["unknown", "sat", "", '(error "no")\nunsat'])
def test_one_solver_is_not_enough(section, answer, monkeypatch):
    monkeypatch.setattr(solvers, "ask_cvc5", lambda script, seed: answer)
    add(section, "claim", "proved")
    assert_fails_alone(section, "cvc5 answered")


def test_a_deep_run_needs_every_seed(section, monkeypatch):
    unlucky = proving.DEEP_SEEDS - 1
    monkeypatch.setattr(solvers, "ask_z3", lambda _, seed: "unsat" if seed < unlucky else "unknown")
    add(section, "claim", "proved")
    assert_fails_alone(section, f"on seed {unlucky}", deep=True)


def test_a_claim_does_not_pass_without_its_mutants(section, monkeypatch):
    monkeypatch.setattr(runner, "try_mutants", lambda *_: 1 // 0)
    add(section, "claim", "proved")
    assert audit(section)[1]["claim"].reason.startswith("mutants: ZeroDivisionError")


def test_a_failed_exhibit_is_red():
    found, _ = audit(Quantities("numbers", "Some numbers", lambda: 1 // 0))
    assert found.problems[0].startswith("numbers: ZeroDivisionError")
    assert found.status == Status.UNDECIDED
