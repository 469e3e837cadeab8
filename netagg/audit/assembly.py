"""Turn what the workers found into verdicts on claims, results and remarks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from typing import Any

from ..logic.kernel import definition_of
from ..logic.printing import latex, text
from ..logic.terms import INT, REAL, TRUE, Symbol, Term, Var, as_term, symbols_in
from .catalogue import Catalogue, statement_claims
from .claims import (
    Assumption,
    Caveat,
    Cited,
    Claim,
    Ground,
    Plot,
    Quantities,
    Remark,
    Result,
    Role,
    Section,
    Weight,
)
from .domains import Domain, Vectors, describe
from .evidence import Evidence, Finding
from .outcome import (
    AssumptionOutcome,
    Audit,
    ClaimOutcome,
    Mutant,
    PlotOutcome,
    QuantitiesOutcome,
    RemarkOutcome,
    Rendering,
    ResultOutcome,
    SectionOutcome,
    Status,
    Verdict,
)
from .proving import Derivation, kernel_evidence
from .verdicts import judge, survives, worst
from .workers import Failure

LIBRARIES = ("netagg", "cvc5", "hypothesis", "numpy", "python-flint", "scipy", "sympy", "z3-solver")


@dataclass
class Findings:
    """The workers' raw results, by id."""

    answers: dict[int, dict[str, Mapping[str, str]]]  # by seed, then by query digest
    evidence: dict[str, dict[int, Evidence | Failure]] = field(default_factory=dict)
    derivations: dict[str, Derivation | Failure] = field(default_factory=dict)
    mutants: dict[str, Sequence[Mutant] | Failure] = field(default_factory=dict)
    exhibits: dict[str, Any] = field(default_factory=dict)
    queries: dict[str, str] = field(default_factory=dict)


def assemble(
    catalogue: Catalogue, findings: Findings, wanted: frozenset[str], complete: bool, deep: bool
) -> Audit:
    court = _Court(catalogue, findings)
    run = [claim for claim in catalogue.all(Claim) if claim.id in findings.evidence]
    sections = [s for s in catalogue.all(Section) if any(claim in run for claim in s.claims)]
    remarks = [remark for remark in catalogue.all(Remark) if remark.id in wanted]
    computed = {id: x for id, x in findings.exhibits.items() if not isinstance(x, Failure)}
    return Audit(
        complete=complete,
        deep=deep,
        versions={library: version(library) for library in LIBRARIES},
        results=[court.result(s) for s in sections if isinstance(s, Result) and s.id in wanted],
        sections=[SectionOutcome(s.id, s.title, s.where, s.ours) for s in sections],
        claims=[
            *(court.claim(claim.id) for claim in run if not isinstance(claim, Assumption)),
            *(_cited(cited) for cited in catalogue.all(Cited) if cited.id in wanted),
        ],
        assumptions=[court.assumption(claim) for claim in run if isinstance(claim, Assumption)],
        remarks=[
            court.remark(remark)
            for remark in sorted(remarks, key=lambda remark: list(Weight).index(remark.weight))
        ],
        quantities=[
            QuantitiesOutcome(q.id, q.title, computed[q.id])
            for q in catalogue.all(Quantities)
            if q.id in computed
        ],
        plots=[PlotOutcome(p, computed[p.id]) for p in catalogue.all(Plot) if p.id in computed],
        caveats=[caveat for caveat in catalogue.all(Caveat) if caveat.id in wanted],
        definitions=_definitions(run),
        problems=sorted(
            f"{id}: {x.reason}" for id, x in findings.exhibits.items() if isinstance(x, Failure)
        ),
        queries=_query_files(findings),
        alarms=court.alarms,
    )


class _Court:
    """Judges each claim once, after the claims and assumptions that its evidence rests on."""

    def __init__(self, catalogue: Catalogue, findings: Findings) -> None:
        self.catalogue, self.findings = catalogue, findings
        self.section_of = {c.id: s for s in catalogue.all(Section) for c in s.claims}
        self._judged = cache(self._judge)
        guards = [id for id, s in self.section_of.items() if s.guard and id in findings.evidence]
        self.alarms = [id for id in guards if self._judged(id).witness]

    def claim(self, id: str) -> ClaimOutcome:
        """A claim's outcome. Machinery that a guard has shown to be faulty passes nothing."""
        outcome = self._judged(id)
        if self.alarms and outcome.verdict.passes:
            reason = f"the audit's own machinery failed {self.alarms[0]}"
            return replace(outcome, verdict=Verdict.UNDECIDED, reason=reason, mutants=())
        return outcome

    def _judge(self, id: str) -> ClaimOutcome:
        claim, section = self.catalogue.claim(id), self.section_of.get(id)
        statement, evidence = claim.statement, self._evidence(claim)
        verdict, reason = judge(evidence)
        mutants = self.findings.mutants.get(id, ())
        if isinstance(mutants, Failure) and verdict.passes:
            verdict, reason = Verdict.UNDECIDED, f"mutants: {mutants.reason}"
        derivation = self._derivation(id)
        witnesses = [e.witness for e in evidence if e.witness]
        tightest = [e.tightest for e in evidence if e.tightest]
        return ClaimOutcome(
            id=id,
            section=section.id if section else "",
            role=claim.role,
            where=claim.where,
            says=claim.says,
            verdict=verdict,
            reason=reason,
            statement=_rendering(statement.conclusion),
            given=None if statement.given is TRUE else _rendering(statement.given),
            ranges=[_range(variable, domain) for variable, domain in statement.over.items()],
            evidence=evidence,
            witness=witnesses[0] if witnesses else None,
            tightest=tightest[0] if tightest else None,
            cases=sum(e.cases for e in evidence),
            uses=derivation.uses if derivation else (),
            assumes=derivation.axioms if derivation else (),
            mutants=mutants if verdict.passes and not isinstance(mutants, Failure) else (),
            repair=claim.repair,
            ours=bool(section and section.ours),
        )

    def _derivation(self, id: str) -> Derivation | None:
        derivation = self.findings.derivations.get(id)
        return derivation if isinstance(derivation, Derivation) else None

    def _evidence(self, claim: Claim) -> list[Evidence]:
        evidence = []
        if claim.proof:
            proof = kernel_evidence(self.findings.derivations[claim.id], self.findings.answers)
            derivation = self._derivation(claim.id)
            axioms = derivation.axioms if derivation else ()
            if posing := [id for id in axioms if id in self.section_of]:
                flaw = f"the axiom {posing[0]} bears the name of a claim"
                proof = Evidence(proof.method, Finding.UNDECIDED, proof.scope, flaw)
            evidence.append(self._resting(claim, proof, axioms))
        for number, check in enumerate(claim.checks):
            found = self.findings.evidence[claim.id][number]
            if isinstance(found, Failure):
                found = Evidence(check.method(claim.statement), Finding.UNDECIDED, "", found.reason)
            evidence.append(self._resting(claim, found, check.rests_on(claim.statement)))
        return evidence

    def _resting(self, claim: Claim, evidence: Evidence, supports: Sequence[str]) -> Evidence:
        """Evidence counts only if all that it rests on stands, and stands without this claim."""
        if claim.id in self._reachable(supports):
            flaw = f"circular: it rests on {claim.id} itself"
        elif fallen := [id for id in supports if not self._stands(id)]:
            flaw = f"it rests on {', '.join(fallen)}, which is not proved or upheld"
        else:
            return evidence
        return Evidence(evidence.method, Finding.UNDECIDED, evidence.scope, flaw)

    def _reachable(self, ids: Iterable[str]) -> list[str]:
        """The ids, and whatever any evidence for them rests on, however indirectly."""
        reached = list(ids)
        for id in reached:
            if isinstance(claim := self.catalogue.by_id.get(id), Claim):
                direct = [i for check in claim.checks for i in check.rests_on(claim.statement)]
                derivation = self._derivation(id)
                direct += derivation.axioms if derivation else ()
                reached += [i for i in dict.fromkeys(direct) if i not in reached]
        return reached

    def _stands(self, id: str) -> bool:
        """A support is used far outside any range that it was checked on, so it must be proved."""
        if id not in self.findings.evidence:
            return False
        claim = self.catalogue.claim(id)
        if isinstance(claim, Assumption):
            return self.assumption(claim).survived
        return self._judged(id).verdict is Verdict.PROVED

    def assumption(self, assumption: Assumption) -> AssumptionOutcome:
        tested = self._judged(assumption.id)
        survived = survives(tested.evidence, exhaustive=assumption.ground is Ground.COMPUTED)
        shown = replace(tested, reason="") if survived else tested
        return AssumptionOutcome(shown, assumption.ground, survived)

    def _statement_of(self, id: str) -> list[ClaimOutcome]:
        """The claims that decide whether a cited result or claim is true."""
        return [self.claim(claim.id) for claim in statement_claims(self.catalogue[id])]

    def result(self, result: Result) -> ResultOutcome:
        stated = self._statement_of(result.id)
        steps = [self.claim(claim.id) for claim in result.claims if claim.role is Role.STEP]
        steps += [claim for id in result.cites for claim in self._statement_of(id)]
        return ResultOutcome(
            result.id,
            result.title,
            result.where,
            result.ours,
            verdict=worst(claim.verdict for claim in stated) or Verdict.UNDECIDED,
            printed_proof=worst(claim.verdict for claim in steps),
            cites=tuple(result.cites),
            uses=self._results_used(result),
            assumes=sorted({id for claim in stated for id in claim.assumes}),
        )

    def _results_used(self, result: Result) -> list[str]:
        """Follow the statement's proofs through the result's own claims to other sections."""
        own = [claim.id for claim in statement_claims(result)]
        others = set()
        for id in own:
            derivation = self._derivation(id)
            for used in derivation.uses if derivation else ():
                section = self.section_of.get(used)
                if section is result and used not in own:
                    own.append(used)
                elif section and section is not result:
                    others.add(section.id)
        return sorted(others)

    def remark(self, remark: Remark) -> RemarkOutcome:
        claims = [claim for id in remark.supported_by for claim in self._statement_of(id)]
        return RemarkOutcome(remark, all(c.status is Status.AS_EXPECTED for c in claims))


def _cited(cited: Cited) -> ClaimOutcome:
    return ClaimOutcome(cited.id, "", "cited", cited.where, cited.says, Verdict.CITED, cited.source)


def _rendering(term: Term) -> Rendering:
    return Rendering(text(term), latex(term))


def _definitions(claims: Sequence[Claim]) -> dict[str, Rendering]:
    """The definition of every word in the claims, each after the words that it uses."""
    definitions: dict[str, Rendering] = {}
    seen: set[Symbol] = set()

    def collect(formula: Term) -> None:
        for symbol in symbols_in(formula):
            if symbol not in seen and (definition := definition_of(symbol)):
                seen.add(symbol)
                collect(definition.statement)
                definitions[symbol.name] = _rendering(definition.statement)

    for claim in claims:
        collect(claim.statement.formula)
    return definitions


def _range(variable: Var, domain: Domain) -> Rendering:
    """A range as it is claimed, which for examples is every value and not only those tried."""
    if isinstance(domain, Vectors):
        space = rf"\mathbb{{R}}^{{{latex(as_term(domain.length))}}}"
        return Rendering(describe(variable, domain), rf"{latex(variable)} \in {space}")
    constraint = domain.constraint(variable)
    kind = {INT: "integer", REAL: "real"}.get(variable.sort, "any")
    shown = _rendering(variable if constraint is TRUE else constraint)
    if kind == "integer" and constraint is not TRUE:  # the usual case needs no word
        return shown
    return Rendering(f"{kind} {shown.text}", rf"\text{{{kind} }}\; {shown.latex}")


def _query_files(findings: Findings) -> dict[str, str]:
    derivations = [d for d in findings.derivations.values() if isinstance(d, Derivation)]
    labels = sorted({pair for d in derivations for pair in d.obligations.items()}, reverse=True)
    return {
        f"{label.replace(':', '-').replace(' ', '-')}-{digest[:8]}.smt2": findings.queries[digest]
        for digest, label in sorted(dict(labels).items())
        if digest in findings.queries
    }
