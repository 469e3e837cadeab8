"""One item for each claim, assumption, result, remark and exhibit. `conftest.py` runs the audit."""

import pytest

from netagg.audit import Assumption, Cited, Claim, Plot, Quantities, Remark, Result
from netagg.audit.catalogue import load, statement_claims
from netagg.audit.outcome import Verdict
from netagg.report.wording import case_text, strength


class Refuted(AssertionError):
    """The only failure that a known erratum may have: an undecided one stays red."""


def each(*kinds):
    entries = [entry for entry in load().own if type(entry) in kinds]
    items = [pytest.param(entry.id, id=entry.id, marks=expectations(entry)) for entry in entries]
    return pytest.mark.parametrize("id", items)


def expectations(entry):
    claims = statement_claims(entry) if isinstance(entry, Result) else [entry]
    return [
        pytest.mark.xfail(raises=Refuted, strict=True, reason=f"an erratum; see {claim.repair}")
        for claim in claims
        if isinstance(claim, Claim) and claim.repair
    ]


def require(condition, message):
    if not condition:
        pytest.fail(message, pytrace=False)


@each(Claim, Cited)
def test_claim(id, overview):
    claim = overview.claims[id]
    if claim.verdict is Verdict.CITED:
        pytest.skip(f"cited from {claim.reason}, and not checked")
    if claim.verdict is Verdict.REFUTED:
        raise Refuted(f"{id} is false at {case_text(claim.witness)}")
    require(claim.verdict.passes, f"{id} is undecided: {claim.reason}")


@each(Assumption)
def test_assumption(id, overview):
    (assumption,) = (a for a in overview.audit.assumptions if a.claim.id == id)
    require(assumption.survived, f"{id} was not upheld: {strength(assumption.claim)}")


@each(Result)
def test_result(id, overview):
    """The statement. Each step of the printed proof is a claim, with an item of its own."""
    result = overview.results[id]
    if result.verdict is Verdict.REFUTED:
        raise Refuted(overview.evidence_for(result))
    require(result.verdict.passes, f"{id} is undecided: {overview.evidence_for(result)}")


@each(Remark)
def test_remark(id, overview):
    (remark,) = (r for r in overview.audit.remarks if r.remark.id == id)
    require(remark.supported, f"a claim behind {id} did not come out as expected")


@each(Quantities, Plot)
def test_exhibit(id, overview):
    problems = [problem for problem in overview.audit.problems if problem.startswith(f"{id}: ")]
    require(not problems, "\n".join(problems))
