"""From findings to verdicts. The findings are made up here, so no solver or worker runs."""

from dataclasses import replace
from itertools import permutations

import pytest

from netagg.audit import (
    REALS,
    Assumption,
    Cited,
    Ground,
    Quantities,
    Remark,
    Result,
    Section,
    Vectors,
    Weight,
)
from netagg.audit.assembly import Findings, assemble
from netagg.audit.catalogue import Catalogue
from netagg.audit.evidence import Case, Check, Evidence, Finding
from netagg.audit.outcome import Mutant, Status, Verdict
from netagg.audit.proving import Derivation
from netagg.audit.verdicts import judge, survives, worst
from netagg.audit.workers import Failure
from netagg.logic import INT, REAL, VECTOR, Var, define, exp

n = Var("n", INT)
TRIVIAL = {"conclusion": exp(n) > 0, "over": {n: (0, 3)}}


def found(finding, **fields):
    return Evidence(fields.pop("method", "exact"), finding, "some scope", **fields)


def refuted_at(value):
    return found(Finding.REFUTED, witness=Case({"n": str(value)}), cases=1)


PROVED = found(Finding.PROVED, method="kernel")
HOLDS = found(Finding.HOLDS, cases=3)
CAPPED = replace(HOLDS, reach={"n": 12})
NARROWED = replace(HOLDS, narrowed=True)
BY_SOLVER = found(Finding.HOLDS, method="smt")
SAMPLED = found(Finding.CONSISTENT, cases=3)
STUCK = found(Finding.UNDECIDED, detail="a ball is too wide", cases=3)
REFUTED = refuted_at(2)


@pytest.mark.parametrize(
    ("evidence", "verdict", "reason"),
    [
        ([PROVED, HOLDS], "proved", ""),
        ([PROVED, SAMPLED], "proved", ""),
        ([HOLDS], "checked", ""),
        ([BY_SOLVER, SAMPLED], "checked", ""),
        ([REFUTED], "refuted", ""),
        ([REFUTED, STUCK, SAMPLED], "refuted", ""),
        ([refuted_at(13), CAPPED], "refuted", ""),
        ([refuted_at(-13), CAPPED], "refuted", ""),
        ([REFUTED, NARROWED], "refuted", ""),
        ([], "undecided", "vacuous"),
        ([PROVED], "undecided", "vacuous"),
        ([BY_SOLVER, found(Finding.CONSISTENT)], "undecided", "vacuous"),
        ([SAMPLED, SAMPLED], "undecided", "never pass"),
        ([PROVED, HOLDS, STUCK], "undecided", "too wide"),
        ([found(Finding.REFUTED)], "undecided", "no witness"),
        ([REFUTED, PROVED], "undecided", "disagree"),
        ([REFUTED, CAPPED], "undecided", "disagree"),
        ([refuted_at(12), CAPPED, NARROWED], "undecided", "disagree"),
        ([refuted_at(13), refuted_at(-12), CAPPED], "undecided", "disagree"),
    ],
)
def test_a_verdict_says_as_much_as_its_evidence(evidence, verdict, reason):
    for ordered in permutations(evidence):
        judged, why = judge(ordered)
        assert judged == verdict
        assert reason in why and bool(reason) == bool(why)


@pytest.mark.parametrize(
    ("evidence", "tested", "exhausted"),
    [
        ([HOLDS], True, True),
        ([CAPPED, HOLDS], True, True),
        ([SAMPLED], True, False),
        ([CAPPED], True, False),
        ([NARROWED], True, False),
        ([BY_SOLVER, SAMPLED], True, False),
        ([replace(PROVED, cases=1)], True, False),
        ([BY_SOLVER], False, False),
        ([], False, False),
        ([HOLDS, STUCK], False, False),
        ([HOLDS, REFUTED], False, False),
    ],
)
def test_an_assumption_survives_only_a_real_test(evidence, tested, exhausted):
    assert survives(evidence, exhaustive=False) is tested
    assert survives(evidence, exhaustive=True) is exhausted


def test_the_worst_verdict_decides():
    ladder = [Verdict.REFUTED, Verdict.UNDECIDED, Verdict.CHECKED, Verdict.PROVED]
    for rung, verdict in enumerate(ladder):
        assert worst([Verdict.CITED, *reversed(ladder[rung:])]) is verdict
    assert worst([Verdict.CITED]) is None


def test_only_proved_and_checked_read_pass():
    assert [(verdict.passes, verdict.label) for verdict in Verdict] == [
        (False, "FAIL"),
        (False, "UNDECIDED"),
        (True, "PASS"),
        (True, "PASS"),
        (False, "n/a"),
    ]


def test_the_exit_statuses():
    statuses = Status.AS_EXPECTED, Status.SURPRISE, Status.BAD_INPUT, Status.UNDECIDED
    assert statuses == (0, 1, 2, 3)


class RestsOn(Check):
    def __init__(self, *ids):
        self.ids = ids

    def method(self, statement):
        return "smt"

    def rests_on(self, statement):
        return self.ids


class Trial:
    """A catalogue with what the workers are supposed to have found."""

    def __init__(self):
        self.section = Section("section", "A section")
        self.entries = [self.section]
        self.findings = Findings({0: {"query": {"z3": "unsat", "cvc5": "unsat"}}})

    def claim(self, id, *evidence, make=None, rests_on=(), axioms=None, uses=(), **details):
        also = [RestsOn(*rests_on)] if rests_on or len(evidence) > 1 else []
        claim = (make or self.section.claim)(id, also=also, **TRIVIAL, **details)
        evidence = [*evidence, HOLDS, HOLDS][: len(claim.checks)]
        self.findings.evidence[id] = dict(enumerate(evidence))
        if axioms is not None:
            claim.proof = lambda goal: None
            self.findings.derivations[id] = Derivation({"query": "step"}, uses, axioms, {})
        return claim

    def assume(self, id, *evidence, ground=Ground.TEXTBOOK, **details):
        def make(id, conclusion, **details):
            return Assumption(id, conclusion, ground, **details)

        self.entries.append(self.claim(id, *evidence, make=make, **details))

    def result(self, id, cites=()):
        self.entries.append(Result(id, "A result", cites=cites))
        return self.entries[-1]

    def audit(self):
        catalogue = Catalogue.of(self.entries)
        return assemble(catalogue, self.findings, frozenset(catalogue.by_id), True, False)

    def __getitem__(self, id):
        audit = self.audit()
        return next(outcome for outcome in (*audit.claims, *audit.results) if outcome.id == id)


@pytest.fixture
def trial():
    return Trial()


def test_a_proof_counts_with_its_assumptions_listed(trial):
    trial.assume("a-fact", SAMPLED)
    trial.claim("claim", axioms=("a-fact",), uses=("other",))
    outcome = trial["claim"]
    assert (outcome.verdict, outcome.assumes, outcome.uses) == ("proved", ("a-fact",), ("other",))
    assert outcome.cases == 3
    assert trial.audit().status is Status.AS_EXPECTED
    assert [claim.id for claim in trial.audit().claims] == ["claim"]
    assert [(a.survived, a.claim.reason) for a in trial.audit().assumptions] == [(True, "")]


@pytest.mark.parametrize(
    ("evidence", "ground", "survived"),
    [
        (REFUTED, Ground.TEXTBOOK, False),
        (STUCK, Ground.MODEL, False),
        (Failure("killed"), Ground.MODEL, False),
        (CAPPED, Ground.COMPUTED, False),
        (SAMPLED, Ground.COMPUTED, False),
        (HOLDS, Ground.COMPUTED, True),
        (SAMPLED, Ground.MODEL, True),
    ],
)
def test_a_proof_falls_with_its_assumption(trial, evidence, ground, survived):
    trial.assume("a-sound-fact", HOLDS)
    trial.assume("a-fact", evidence, ground=ground)
    assert trial.audit().status is (Status.AS_EXPECTED if survived else Status.UNDECIDED)
    trial.claim("claim", axioms=("a-sound-fact", "a-fact"))
    assert trial["claim"].verdict == ("proved" if survived else "undecided")


def test_an_axiom_that_was_never_tested_upholds_nothing(trial):
    trial.claim("claim", axioms=("not-in-the-catalogue",))
    assert "not proved or upheld" in trial["claim"].reason


@pytest.mark.parametrize("answer", [{}, {"query": {"z3": "unsat", "cvc5": "unknown"}}])
def test_a_proof_needs_both_solvers_on_every_seed(trial, answer):
    trial.claim("claim", axioms=())
    trial.findings.answers[1] = answer
    assert trial["claim"].verdict == "undecided"


@pytest.mark.parametrize("job", ["derivation", "grid", "second check", "mutants"])
def test_a_failed_job_is_never_a_pass(trial, job):
    trial.claim("claim", HOLDS, HOLDS, axioms=())
    where, key = {
        "derivation": (trial.findings.derivations, "claim"),
        "grid": (trial.findings.evidence["claim"], 0),
        "second check": (trial.findings.evidence["claim"], 1),
        "mutants": (trial.findings.mutants, "claim"),
    }[job]
    where[key] = Failure("killed")
    assert (trial["claim"].verdict, trial["claim"].mutants) == ("undecided", ())
    assert "killed" in trial["claim"].reason
    assert trial.audit().status is Status.UNDECIDED


def test_a_refutation_keeps_its_first_witness_whatever_else_fails(trial):
    trial.claim("claim", refuted_at(1), refuted_at(2))
    trial.findings.mutants["claim"] = Failure("killed")
    assert (trial["claim"].verdict, trial["claim"].witness) == ("refuted", Case({"n": "1"}))


@pytest.mark.parametrize(
    ("support", "verdict"),
    [(HOLDS, "checked"), (REFUTED, "undecided"), (STUCK, "undecided")],
)
def test_evidence_falls_with_what_it_rests_on(trial, support, verdict):
    trial.claim("support", support, axioms=())
    trial.claim("middle", rests_on=["support"], axioms=())
    trial.claim("claim", rests_on=["middle"])
    assert trial["claim"].verdict == verdict


def test_evidence_cannot_rest_on_a_claim_that_is_only_checked(trial):
    trial.claim("support", HOLDS)
    trial.claim("claim", rests_on=["support"])
    assert (trial["support"].verdict, trial["claim"].verdict) == ("checked", "undecided")


def test_evidence_cannot_rest_on_a_claim_that_was_not_run(trial):
    trial.claim("support")
    trial.claim("claim", rests_on=["support"])
    del trial.findings.evidence["support"]
    assert trial["claim"].verdict == "undecided"


@pytest.mark.parametrize("length", [1, 2, 3])
def test_circular_evidence_is_refused(trial, length):
    for place in range(length):
        trial.claim(f"link-{place}", rests_on=[f"link-{(place + 1) % length}"])
    trial.claim("outside", rests_on=["link-0"])
    assert "circular" in trial["link-0"].reason
    assert {claim.verdict for claim in trial.audit().claims} == {"undecided"}


def test_an_assumption_cannot_be_tested_by_what_it_proves(trial):
    trial.assume("a-fact", rests_on=["claim"])
    trial.claim("claim", axioms=("a-fact",))
    assert "circular" in trial["claim"].reason
    assert not trial.audit().assumptions[0].survived


@pytest.mark.parametrize(
    ("evidence", "repair", "status"),
    [
        (HOLDS, None, Status.AS_EXPECTED),
        (REFUTED, None, Status.SURPRISE),
        (STUCK, None, Status.UNDECIDED),
        (HOLDS, "other", Status.SURPRISE),
        (REFUTED, "other", Status.AS_EXPECTED),
        (STUCK, "other", Status.UNDECIDED),
    ],
)
def test_only_what_was_expected_is_green(trial, evidence, repair, status):
    trial.claim("other", axioms=())
    trial.claim("claim", evidence, **({"repair": repair} if repair else {}))
    trial.entries.append(Remark("remark", "", "", Weight.NOTE, "", ["other", "claim"]))
    audit = trial.audit()
    assert (trial["claim"].status, audit.status) == (status, status)
    assert audit.remarks[0].supported == (status is Status.AS_EXPECTED)


def test_a_remark_may_rest_on_a_whole_section(trial):
    trial.claim("claim", STUCK)
    trial.entries.append(Remark("remark", "", "", Weight.NOTE, "", ["section"]))
    assert not trial.audit().remarks[0].supported


def test_a_surprise_outranks_a_failure(trial):
    trial.claim("stuck", STUCK)
    trial.claim("false", REFUTED)
    assert trial.audit().status is Status.SURPRISE


def test_a_failed_exhibit_turns_the_run_red(trial):
    trial.claim("claim")
    trial.entries.append(Quantities("numbers", "Numbers", dict))
    trial.findings.exhibits["numbers"] = Failure("killed")
    audit = trial.audit()
    assert (audit.status, audit.problems) == (Status.UNDECIDED, ["numbers: killed"])
    assert not audit.quantities


@pytest.mark.parametrize(
    ("evidence", "verdict"), [(HOLDS, "checked"), (STUCK, "undecided"), (REFUTED, "refuted")]
)
@pytest.mark.parametrize("part", ["states", "step", "claim"])
def test_a_result_has_one_verdict_for_its_statement_and_one_for_its_proof(
    trial, part, evidence, verdict
):
    lemma, theorem = trial.result("lemma"), trial.result("theorem", cites=["lemma"])
    for result in (lemma, theorem):
        trial.claim(f"{result.id}-statement", make=result.states, axioms=())
        trial.claim(f"{result.id}-step", make=result.step, axioms=())
    trial.claim("weakest", evidence, make=getattr(lemma, part))
    assert trial["lemma"].verdict == (verdict if part == "states" else "proved")
    assert trial["lemma"].printed_proof == (verdict if part == "step" else "proved")
    assert trial["theorem"].verdict == "proved"
    assert trial["theorem"].printed_proof == (verdict if part == "states" else "proved")


def test_a_proof_may_cite_a_single_claim_or_another_paper(trial):
    trial.claim("cited-step", REFUTED)
    trial.entries.append(Cited("elsewhere", "Something.", "Another paper", "1"))
    for id, cites in [("flawed", ["cited-step", "elsewhere"]), ("bare", ["elsewhere"])]:
        trial.claim(f"{id}-statement", make=trial.result(id, cites).states)
    assert (trial["flawed"].printed_proof, trial["bare"].printed_proof) == ("refuted", None)
    assert trial["elsewhere"].verdict == "cited"


def test_a_result_lists_what_its_proofs_use_and_assume(trial):
    lemma, theorem = trial.result("lemma"), trial.result("theorem")
    trial.assume("a-fact")
    trial.claim("lemma-statement", make=lemma.states)
    trial.claim("own-step", make=theorem.step, axioms=(), uses=("lemma-statement", "headline"))
    trial.claim("headline", make=theorem.states, axioms=("a-fact",), uses=("own-step", "private"))
    assert (trial["theorem"].uses, trial["theorem"].assumes) == (["lemma"], ["a-fact"])
    assert (trial["lemma"].uses, trial["lemma"].assumes) == ([], [])


def test_the_report_shows_every_hypothesis(trial):
    trial.claim("plain")
    trial.claim("conditional", given=n > 1)
    assert (trial["plain"].given, trial["conditional"].given.text) == (None, "n > 1")
    assert [shown.text for shown in trial["plain"].ranges] == ["0 <= n <= 3"]


def test_the_report_shows_every_definition_and_space(trial):
    v = Var("v", VECTOR)
    first = define("verdicts_first", [v], REAL, v[1])
    twice = define("verdicts_twice", [v], REAL, 2 * first(v))
    trial.section.claim("defined", twice(v) >= n, over={n: REALS, v: Vectors(2)})
    trial.findings.evidence["defined"] = {0: HOLDS}
    assert list(trial.audit().definitions) == [first.name, twice.name]
    assert [shown.text for shown in trial["defined"].ranges] == ["integer n", "v in R^2"]


def test_only_a_passing_claim_shows_its_mutants(trial):
    mutants = [Mutant("a change", None, "some scope")]
    for id, evidence in (("passing", HOLDS), ("stuck", STUCK)):
        trial.claim(id, evidence)
        trial.findings.mutants[id] = mutants
    assert (trial["passing"].mutants, trial["stuck"].mutants) == (mutants, ())


@pytest.mark.parametrize(
    ("evidence", "alarms", "verdict"),
    [(HOLDS, [], "proved"), (Failure("killed"), [], "proved"), (REFUTED, ["canary"], "undecided")],
)
def test_a_refuted_guard_withholds_every_pass(trial, evidence, alarms, verdict):
    guards = Section("guards", "Guards", guard=True)
    trial.entries.append(guards)
    trial.claim("statement", make=trial.result("lemma").states, axioms=())
    trial.claim("false", REFUTED)
    trial.claim("canary", evidence, make=guards.claim, rests_on=["statement"])
    assert trial.audit().alarms == alarms
    assert trial["statement"].verdict == trial["lemma"].verdict == verdict
    assert ("canary" in trial["statement"].reason) is bool(alarms)
    assert trial["false"].verdict == "refuted"
