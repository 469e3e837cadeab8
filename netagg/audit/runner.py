"""Run an audit: choose the claims, do their checks in workers, and collect what was found."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flint import ctx

from ..logic.kernel import SOLVERS
from ..model.numbers import number_json
from ..progress import Progress
from . import proving
from .assembly import Findings, assemble
from .catalogue import Catalogue, Entry, load, references, statement_claims
from .claims import Assumption, Claim, Curve, Plot, Quantities, Remark, Section
from .evidence import Evidence
from .mutants import try_mutants
from .outcome import Audit, Mutant
from .workers import Failure, Workers

SECONDS_PER_JOB, DEEP_SECONDS_PER_JOB = 90, 900


def audit(
    ids: Sequence[str] = (),
    *,
    claims: str | Path | Catalogue | None = None,
    deep: bool = False,
    workers: int | None = None,
    seconds_per_job: float | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Audit the paper or a folder of `claims`: all of it, or `ids` and what those rest on."""
    catalogue = claims if isinstance(claims, Catalogue) else load(claims)
    ids = [ids] if isinstance(ids, str) else ids
    wanted = [catalogue[id] for id in ids] if ids else list(catalogue.own)
    wanted += [claim for entry in wanted if isinstance(entry, Section) for claim in entry.claims]
    seconds = seconds_per_job or (DEEP_SECONDS_PER_JOB if deep else SECONDS_PER_JOB)
    with Workers(catalogue, workers, seconds) as pool:
        findings = Findings({seed: {} for seed in range(proving.DEEP_SEEDS if deep else 1)})
        run = _Run(catalogue, pool, deep, frozenset(entry.id for entry in wanted), findings)
        run.start(_with_supports(catalogue, wanted))
        for key, result in pool.results():
            run.receive(key, result)
            if progress:
                progress(pool.done, pool.started)
    return assemble(catalogue, run.findings, run.wanted, complete=not ids, deep=deep)


def _with_supports(catalogue: Catalogue, wanted: Iterable[Entry]) -> list[Entry]:
    """The entries, and every claim that their verdicts depend on."""
    entries = list({entry.id: entry for entry in wanted}.values())
    for entry in entries:
        for named in (catalogue[id] for id in _support_ids(entry)):
            entries += [claim for claim in statement_claims(named) if claim not in entries]
    return entries


def _support_ids(entry: Entry) -> Sequence[str]:
    return entry.supported_by if isinstance(entry, Remark) else references(entry)


@dataclass
class _Run:
    catalogue: Catalogue
    pool: Workers
    deep: bool
    wanted: frozenset[str]
    findings: Findings

    def start(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if isinstance(entry, Quantities | Plot):
                self.pool.start(("exhibit", entry.id), _compute, entry.id)
            elif isinstance(entry, Claim) and entry.id not in self.findings.evidence:
                self._start_claim(entry)

    def _start_claim(self, claim: Claim) -> None:
        self.findings.evidence[claim.id] = {}
        if claim.proof:
            self.pool.start(("derivation", claim.id), proving.derive, claim.id)
        for number in range(len(claim.checks)):
            self.pool.start(("check", claim.id, number), _check, claim.id, number, self.deep)
        if claim.id in self.wanted and not claim.repair and not isinstance(claim, Assumption):
            self.pool.start(("mutants", claim.id), _mutate, claim.id)

    def receive(self, key: tuple[Any, ...], result: Any) -> None:
        match key:
            case "check", id, number:
                self.findings.evidence[id][number] = result
            case "mutants", id:
                self.findings.mutants[id] = result
            case "exhibit", id:
                self.findings.exhibits[id] = result
            case "query", digest, seed:
                if isinstance(result, Failure):
                    lost = f"nothing, as the job that asks both solvers failed ({result.reason})"
                    result = dict.fromkeys(SOLVERS, lost)
                self.findings.answers[seed][digest] = result
            case "derivation", id:
                self.findings.derivations[id] = result
                if not isinstance(result, Failure):
                    self._start_obligations(result)

    def _start_obligations(self, derivation: proving.Derivation) -> None:
        for digest, text in derivation.new_queries.items():
            if digest not in self.findings.queries:
                self.findings.queries[digest] = text
                for seed in self.findings.answers:
                    self.pool.start(("query", digest, seed), proving.solve, text, seed)
        assumptions = [a for a in self.catalogue.all(Assumption) if a.id in derivation.axioms]
        self.start(_with_supports(self.catalogue, assumptions))


def _check(catalogue: Catalogue, id: str, number: int, deep: bool) -> Evidence:
    claim = catalogue.claim(id)
    return claim.checks[number].run(claim.statement, deep)


def _mutate(catalogue: Catalogue, id: str) -> list[Mutant]:
    claim = catalogue.claim(id)
    return try_mutants(claim.statement, claim.grid)


def _compute(catalogue: Catalogue, id: str) -> Sequence[Curve] | Mapping[str, Mapping[str, str]]:
    exhibit = catalogue[id]
    if isinstance(exhibit, Plot):
        return exhibit.compute()
    assert isinstance(exhibit, Quantities)
    with ctx.workprec(128):
        return {label: number_json(x, exhibit.digits) for label, x in exhibit.compute().items()}
