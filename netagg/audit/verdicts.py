"""From evidence to a verdict. A verdict says exactly as much as its evidence shows."""

from collections.abc import Iterable, Sequence

from .evidence import Case, Evidence, Finding
from .outcome import Verdict


def judge(evidence: Sequence[Evidence]) -> tuple[Verdict, str]:
    """A claim's verdict, and the reason if it is undecided."""
    passing = [e for e in evidence if e.finding in (Finding.PROVED, Finding.HOLDS)]
    refutations = [e for e in evidence if e.finding is Finding.REFUTED]
    for refutation in refutations:
        if refutation.witness is None:
            return Verdict.UNDECIDED, f"{refutation.method} gave no witness"
        for other in passing:
            if _covers(other, refutation.witness):
                clash = f"{refutation.method} refutes what {other.method} passes"
                return Verdict.UNDECIDED, f"the methods disagree: {clash}"
    if refutations:
        return Verdict.REFUTED, ""
    for failure in evidence:
        if failure.finding is Finding.UNDECIDED:
            return Verdict.UNDECIDED, f"{failure.method}: {failure.detail}"
    if not any(e.cases for e in evidence):
        return Verdict.UNDECIDED, "vacuous: no concrete case met the hypotheses"
    if not passing:
        return Verdict.UNDECIDED, "samples and overlapping balls alone never pass a claim"
    proved = any(e.finding is Finding.PROVED for e in passing)
    return (Verdict.PROVED if proved else Verdict.CHECKED), ""


def _covers(evidence: Evidence, witness: Case) -> bool:
    within = all(abs(int(witness.at[name])) <= cap for name, cap in evidence.reach.items())
    return within and not evidence.narrowed


def survives(evidence: Sequence[Evidence], exhaustive: bool) -> bool:
    """Whether an assumption was really tested and never failed; if `exhaustive`, in every case."""
    if any(e.finding in (Finding.REFUTED, Finding.UNDECIDED) for e in evidence):
        return False
    if exhaustive:
        whole = [e for e in evidence if not e.reach and not e.narrowed]
        return any(e.finding is Finding.HOLDS and e.cases for e in whole)
    return any(e.cases for e in evidence)


def worst(verdicts: Iterable[Verdict]) -> Verdict | None:
    """The worst judgement, or None if there is none; a cited result is not judged."""
    judged = [verdict for verdict in verdicts if verdict is not Verdict.CITED]
    return min(judged, key=list(Verdict).index, default=None)
