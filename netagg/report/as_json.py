"""report.json."""

import json
from typing import Any

from ..audit.evidence import Case, Evidence
from ..audit.outcome import AssumptionOutcome, ClaimOutcome, Mutant, RemarkOutcome, ResultOutcome
from .overview import Overview
from .wording import refuted

FORMAT = 1

Json = dict[str, Any]


def render(overview: Overview) -> str:
    audit = overview.audit
    report = {
        "format": FORMAT,
        "title": overview.title,
        "complete": audit.complete,
        "deep": audit.deep,
        "status": int(audit.status),
        "summary": overview.verdict,
        "results": [_result(result) for result in audit.results if not result.ours],
        "our_results": [_result(result) for result in audit.results if result.ours],
        "remarks": [_remark(remark) for remark in audit.remarks],
        "claims": [_claim(claim) for claim in audit.claims],
        "assumptions": [_assumption(assumption) for assumption in audit.assumptions],
        "mutants": {
            "tried": len(overview.mutants),
            "refuted": refuted(overview.mutants),
            "claims_with_none_refuted": [claim.id for claim in overview.unshaken],
        },
        "quantities": [
            {"id": q.id, "title": q.title, "values": q.values} for q in audit.quantities
        ],
        "definitions": {word: meaning.text for word, meaning in audit.definitions.items()},
        "caveats": [_fields(caveat, "id says") for caveat in audit.caveats],
        "problems": audit.problems,
        "versions": overview.versions,
    }
    return json.dumps(report, indent=1, ensure_ascii=False) + "\n"


def _fields(source: object, names: str) -> Json:
    return {name: getattr(source, name) for name in names.split()}


def _result(result: ResultOutcome) -> Json:
    return _fields(result, "id title where verdict printed_proof assumes cites uses")


def _remark(outcome: RemarkOutcome) -> Json:
    fields = _fields(outcome.remark, "id title where weight reading repair touches supported_by")
    return {**fields, "supported": outcome.supported}


def _claim(claim: ClaimOutcome) -> Json:
    return {
        **_fields(claim, "id verdict section role ours"),
        **_tested_statement(claim),
        **_fields(claim, "repair assumes uses"),
        "mutants": {"tried": len(claim.mutants), "refuted": refuted(claim.mutants)},
        "mutations": [_mutant(mutant) for mutant in claim.mutants],
    }


def _assumption(assumption: AssumptionOutcome) -> Json:
    tested = _tested_statement(assumption.claim)
    return {"id": assumption.claim.id, **_fields(assumption, "ground survived"), **tested}


def _tested_statement(claim: ClaimOutcome) -> Json:
    return {
        **_fields(claim, "where says"),
        "statement": claim.statement and claim.statement.text,
        "ranges": [each.text for each in claim.ranges],
        "given": claim.given and claim.given.text,
        **_fields(claim, "reason cases"),
        **_case("witness", claim.witness),
        **_case("tightest", claim.tightest),
        "evidence": [_evidence(evidence) for evidence in claim.evidence],
    }


def _evidence(evidence: Evidence) -> Json:
    return _fields(evidence, "method finding scope detail cases rests_on")


def _mutant(mutant: Mutant) -> Json:
    return {
        **_fields(mutant, "change widens scope"),
        "witness": mutant.witness and mutant.witness.at,
    }


def _case(key: str, case: Case | None) -> Json:
    compared = case is not None and case.left is not None
    sides = _fields(case, "left right") if compared else None
    return {key: case and case.at, f"{key}_sides": sides}
