"""The verdict in three sentences: on the results, on the single claims, and on the rest."""

from collections.abc import Iterator, Sequence

from ..audit.claims import Weight
from ..audit.outcome import Audit, ClaimOutcome, ResultOutcome, Status, Verdict
from .wording import count, listing, name

_NAMED = 3  # more ids than these are only counted

Judged = Sequence[ClaimOutcome | ResultOutcome]


def sentences(audit: Audit, of_paper: bool) -> list[str]:
    whose = "of the paper" if of_paper and audit.complete else "in this run"
    clauses = ([_on_results(audit, whose)], _on_claims(audit), _on_the_rest(audit))
    return [f"{text[0].upper()}{text[1:]}." for text in map("; ".join, clauses)]


def _named(names: Sequence[str]) -> str:
    return f" ({listing(names, _NAMED)})"


def _having(entries: Judged, verdict: Verdict) -> list[str]:
    return [name(entry.id) for entry in entries if entry.verdict is verdict]


def _are(number: int) -> str:
    return f"{number:,} {'is' if number == 1 else 'are'}"


def _tally(entries: Judged, proved: str = "proved") -> str:
    """How many have each verdict, the worst first. Those that do not pass are named."""
    phrases = {
        Verdict.REFUTED: "false as stated",
        Verdict.UNDECIDED: "undecided",
        Verdict.PROVED: proved,
        Verdict.CHECKED: "checked on a finite range only",
    }
    return listing(
        [
            f"{'all are' if 1 < len(names) == len(entries) else _are(len(names))} {phrase}"
            + _named(names) * (not verdict.passes)
            for verdict, phrase in phrases.items()
            if (names := _having(entries, verdict))
        ]
    )


def _on_results(audit: Audit, whose: str) -> str:
    if audit.alarms:
        failed = f"{count(len(audit.alarms), 'check')} of its own machinery{_named(audit.alarms)}"
        return f"this audit failed {failed}, so it passes nothing, and its refutations are in doubt"
    results = [result for result in audit.results if not result.ours]
    if not results:
        return "this run judges no whole lemma or theorem" + " of the paper" * bool(audit.results)
    assumed = {id for r in results if r.verdict is Verdict.PROVED for id in r.assumes}
    given = f" under {count(len(assumed), 'listed assumption')}" if assumed else ""
    tally = _tally(results, f"proved for all parameters{given}")
    if len(results) > 1 and all(result.verdict.passes for result in results):
        passing = f"all {len(results)} results {whose} pass as stated: {tally}"
        if audit.status is Status.AS_EXPECTED:
            return passing
        return f"this audit failed, for the reasons below, although {passing}"
    return f"of the {count(len(results), 'result')} {whose}, {tally}"


def _on_claims(audit: Audit) -> Iterator[str]:
    if flawed := [name(r.id) for r in audit.results if r.printed_proof is Verdict.REFUTED]:
        yield f"the proof as printed fails for {listing(flawed, _NAMED)}"
    claims = [claim for claim in audit.claims if claim.verdict is not Verdict.CITED]
    if not claims:
        yield "no formal claim is judged"
        return
    ours = sum(claim.ours for claim in claims)
    including = f" ({ours:,} of them our own)" if ours else ""
    yield f"of the {count(len(claims), 'formal claim')}{including}, {_tally(claims)}"
    if false := [claim for claim in claims if claim.verdict is Verdict.REFUTED]:
        passing = {claim.id for claim in claims if claim.verdict.passes}
        if broken := sum(claim.repair not in passing for claim in false):
            yield f"{_are(broken)} false with no repair that passes"
        else:
            yield "each false one has a repair that passes"


def _on_the_rest(audit: Audit) -> Iterator[str]:
    yield from _failures(audit)
    yield _on_remarks(audit)
    if ours := [result for result in audit.results if result.ours]:
        yield f"of our own {count(len(ours), 'result')}, {_tally(ours)}"


def _failures(audit: Audit) -> Iterator[str]:
    """Whatever else turns the run red."""
    if fallen := [a.claim.id for a in audit.assumptions if not a.survived]:
        yield f"the audit could not uphold {count(len(fallen), 'assumption')}{_named(fallen)}"
    if passed := [c.id for c in audit.claims if c.verdict.passes and c.status is Status.SURPRISE]:
        yield f"the checks do not confirm {count(len(passed), 'supposed error')}{_named(passed)}"
    if audit.problems:
        yield f"{count(len(audit.problems), 'exhibit')} could not be computed"


def _on_remarks(audit: Audit) -> str:
    if not audit.remarks:
        return "this run includes no remark on the text"
    clause = f"the audit adds {count(len(audit.remarks), 'remark')} on the text"
    major = sum(r.supported and r.remark.weight is Weight.MAJOR for r in audit.remarks)
    unsupported = sum(not remark.supported for remark in audit.remarks)
    kinds = [
        f"{_are(n)} {kind}" for kind, n in [("major", major), ("unsupported", unsupported)] if n
    ]
    return f"{clause}, of which {listing(kinds)}" if kinds else clause
