"""The phrases that every format shares."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..audit.evidence import Case, Evidence, Finding
from ..audit.outcome import (
    AssumptionOutcome,
    ClaimOutcome,
    Mutant,
    ResultOutcome,
    SectionOutcome,
    Verdict,
)

MEANINGS = {
    Verdict.PROVED: "true for every value of every variable, given the assumptions listed",
    Verdict.CHECKED: "true on the stated finite range, and not known beyond it",
    Verdict.REFUTED: "false, with a witness confirmed in exact or ball arithmetic",
    Verdict.UNDECIDED: "the audit could not settle it, which says nothing about its truth",
    Verdict.CITED: "another paper's result, not checked here",
}
PRINTED_PROOF = (
    "A proof as printed gets the worst verdict among its steps and the statements that it cites."
)
GROUNDS = {
    "model": "part of the model",
    "textbook": "a textbook fact",
    "computed": "finitely many cases, all computed",
}
_LONGEST_FRACTION = 24
_FINDINGS = {
    Finding.PROVED: "proved for",
    Finding.HOLDS: "holds on",
    Finding.CONSISTENT: "not refuted on",
    Finding.REFUTED: "refuted within",
    Finding.UNDECIDED: "undecided on",
}


class Fact(NamedTuple):
    """A labelled row of an entry's details: lines of text, or the ids of other entries."""

    label: str
    lines: Sequence[str] = ()
    ids: Sequence[str] = ()


def name(id: str) -> str:
    """`lemma-4.5` reads "Lemma 4.5". An id without such a number is its own name."""
    numbered = re.fullmatch(r"(lemma|theorem|note|corollary|proposition)-((?:\w\.)?[\d.]+)", id)
    return f"{numbered[1].capitalize()} {numbered[2]}" if numbered else id


def heading(section: SectionOutcome) -> str:
    numbered = name(section.id) != section.id
    return f"{name(section.id)}. {section.title}" if numbered else section.title or section.id


def place(where: str) -> str:
    """A bare section number gets its sign."""
    return f"§{where}" if re.fullmatch(r"[A-Z\d](\.\d+)*", where) else where


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listing(items: Sequence[str], most: int | None = None) -> str:
    if most and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def verdict_text(verdict: Verdict | None) -> str:
    if verdict is None:
        return "not transcribed"
    return f"{verdict.label} {verdict}" if verdict.passes else verdict.label


def assumption_text(assumption: AssumptionOutcome) -> str:
    return "tested" if assumption.survived else "NOT UPHELD"


def number_text(number: Mapping[str, str]) -> str:
    """A number as JSON has it, for people: a long fraction is shown by its first digits."""
    value, exact = number["value"], number.get("exact")
    if exact is not None and len(exact) <= _LONGEST_FRACTION:
        return exact
    return f"{value} ± {number['radius']}" if "radius" in number else f"≈ {value}"


def case_text(case: Case) -> str:
    at = ", ".join(f"{variable} = {value}" for variable, value in case.at.items())
    sides = f"left side {case.left}, right side {case.right}" if case.left is not None else ""
    return ": ".join(filter(None, [at, sides])) or "its one case"


def evidence_text(evidence: Evidence) -> str:
    found = _FINDINGS[evidence.finding]
    if evidence.scope in ("", "no variables"):
        found = found.rsplit(" ", 1)[0]
    else:
        found += f" {evidence.scope}"
    notes = [
        count(evidence.cases, "case") if evidence.cases else "",
        evidence.detail,
        f"rests on {', '.join(evidence.rests_on)}" if evidence.rests_on else "",
    ]
    noted = "; ".join(filter(None, notes))
    return f"{evidence.method}: {found}" + (f" ({noted})" if noted else "")


def strength(claim: ClaimOutcome) -> str:
    """The evidence that decides a claim's verdict, in a few words."""
    if claim.verdict is Verdict.PROVED:
        methods = [e.method for e in claim.evidence if e.finding is Finding.PROVED]
        return f"{', '.join(dict.fromkeys(methods))}: all values"
    if claim.verdict is Verdict.CHECKED:
        holding = [e for e in claim.evidence if e.finding is Finding.HOLDS]
        return "; ".join(dict.fromkeys(f"{e.method}: {_reach(e)}" for e in holding))
    if claim.verdict is Verdict.REFUTED and claim.witness:
        return f"false at {case_text(Case(claim.witness.at))}"
    return claim.reason


def _reach(evidence: Evidence) -> str:
    if evidence.narrowed or not evidence.reach:
        return evidence.scope
    return ", ".join(f"{variable} <= {cap}" for variable, cap in evidence.reach.items())


def mutant_text(mutant: Mutant) -> str:
    if mutant.witness is None:
        return f"{mutant.change}: not refuted on {mutant.scope}"
    sharp = ", so that end of the range is sharp" if mutant.widens else ""
    return f"{mutant.change}: refuted at {case_text(Case(mutant.witness.at))}{sharp}"


def refuted(mutants: Sequence[Mutant]) -> int:
    return sum(mutant.witness is not None for mutant in mutants)


def mutant_score(mutants: Sequence[Mutant]) -> str:
    return f"{refuted(mutants):,} of {len(mutants):,} refuted" if mutants else "none tried"


def why_unshaken(claim: ClaimOutcome) -> str:
    """Why a passing claim has no refuted mutant."""
    if not claim.mutants:
        return "it has no constant, index, relation or range whose change can be evaluated"
    return f"no point tried refutes its {count(len(claim.mutants), 'mutant')}, which may be true"


def claim_facts(claim: ClaimOutcome) -> list[Fact]:
    """All that is known of a claim, apart from its formula and its mutants."""
    tried = claim.verdict is not Verdict.CITED
    return _present(
        Fact("Reason" if tried else "Source", [claim.reason] if claim.reason else []),
        Fact("Witness", [case_text(claim.witness)] if claim.witness else []),
        Fact("Repair", ids=[claim.repair] if claim.repair else []),
        Fact("Evidence", [evidence_text(evidence) for evidence in claim.evidence]),
        Fact("Cases met", [f"{claim.cases:,}"] if tried else []),
        Fact("Tightest", [case_text(claim.tightest)] if claim.tightest else []),
        Fact("Proof uses", ids=claim.uses),
        Fact("Assumes", ids=claim.assumes),
    )


def result_facts(result: ResultOutcome) -> list[Fact]:
    return _present(
        Fact("Paper cites", ids=result.cites),
        Fact("Proof uses", ids=result.uses),
        Fact("Assumes", ids=result.assumes),
    )


def _present(*facts: Fact) -> list[Fact]:
    return [fact for fact in facts if fact.lines or fact.ids]
