"""What a reader should hear about: surprises, remarks and errata, the weightiest first."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..audit.claims import Weight
from ..audit.outcome import Audit, ClaimOutcome, RemarkOutcome, Status, Verdict
from .wording import name

SURPRISE, ERRATUM = "surprise", "erratum"
_ORDER = [SURPRISE, Weight.MAJOR, ERRATUM, Weight.MODERATE, Weight.MINOR, Weight.NOTE]


@dataclass(frozen=True)
class Finding:
    id: str  # of the remark, or of the claim that no remark speaks for
    weight: str
    title: str
    where: str
    reading: str
    repair: str
    touches: Sequence[str]
    claims: Sequence[ClaimOutcome]  # the formal claims behind it
    results: Sequence[str] = ()  # whole results or sections behind it
    supported: bool = True

    @property
    def refutations(self) -> list[ClaimOutcome]:
        return [claim for claim in self.claims if claim.verdict is Verdict.REFUTED]


def findings(audit: Audit) -> list[Finding]:
    claims = {claim.id: claim for claim in audit.claims}
    found = [_of_remark(remark, claims) for remark in audit.remarks]
    explained = {claim.id for finding in found for claim in finding.claims}
    found += [
        _of_claim(claim)
        for claim in audit.claims
        if claim.status is Status.SURPRISE
        or (claim.verdict is Verdict.REFUTED and claim.id not in explained)
    ]
    return sorted(found, key=lambda finding: _ORDER.index(finding.weight))


def _of_remark(outcome: RemarkOutcome, claims: dict[str, ClaimOutcome]) -> Finding:
    remark = outcome.remark
    return Finding(
        remark.id,
        remark.weight,
        remark.title,
        remark.where,
        remark.reading,
        remark.repair,
        remark.touches,
        claims=[claims[id] for id in remark.supported_by if id in claims],
        results=[id for id in remark.supported_by if id not in claims],
        supported=outcome.supported,
    )


def _of_claim(claim: ClaimOutcome) -> Finding:
    title = "is false" if claim.verdict is Verdict.REFUTED else "is marked as an erratum but passes"
    return Finding(
        claim.id,
        SURPRISE if claim.status is Status.SURPRISE else ERRATUM,
        f"{name(claim.id)} {title}",
        claim.where,
        f"The claim: {claim.says}" if claim.says else "",
        repair="",
        touches=[claim.section],
        claims=[claim],
    )
