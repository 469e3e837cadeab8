"""The result of an audit, as plain data. Reports are made from this alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from .claims import Caveat, Curve, Plot, Remark
from .evidence import Case, Evidence


class Verdict(StrEnum):
    """Worst first, apart from `cited`, which is no judgement."""

    REFUTED = "refuted"
    UNDECIDED = "undecided"
    CHECKED = "checked"
    PROVED = "proved"
    CITED = "cited"

    @property
    def passes(self) -> bool:
        return self in (Verdict.CHECKED, Verdict.PROVED)

    @property
    def label(self) -> str:
        others = {Verdict.REFUTED: "FAIL", Verdict.UNDECIDED: "UNDECIDED", Verdict.CITED: "n/a"}
        return others.get(self, "PASS")


class Status(IntEnum):
    """The exit status of a command."""

    AS_EXPECTED = 0
    SURPRISE = 1
    BAD_INPUT = 2
    UNDECIDED = 3


@dataclass(frozen=True)
class Mutant:
    change: str
    witness: Case | None  # None: not refuted on `scope`, though it may still be false
    scope: str
    widens: bool = False  # a range widened by one; refuted, it shows that the range is sharp


@dataclass(frozen=True)
class Rendering:
    text: str
    latex: str


@dataclass(frozen=True)
class ClaimOutcome:
    id: str
    section: str  # the id of its result or section; empty for an assumption or a cited result
    role: str  # statement, step, aside, assumption or cited
    where: str
    says: str
    verdict: Verdict
    reason: str = ""  # why it is undecided, or whose result it is
    statement: Rendering | None = None
    given: Rendering | None = None
    ranges: Sequence[Rendering] = ()
    evidence: Sequence[Evidence] = ()
    witness: Case | None = None
    tightest: Case | None = None
    cases: int = 0
    uses: Sequence[str] = ()  # the claims that its proof calls on directly
    assumes: Sequence[str] = ()  # every assumption that its proof rests on
    mutants: Sequence[Mutant] = ()
    repair: str | None = None  # set for a known erratum
    ours: bool = False

    @property
    def status(self) -> Status:
        if self.verdict is Verdict.UNDECIDED:
            return Status.UNDECIDED
        as_expected = (self.verdict is Verdict.REFUTED) == (self.repair is not None)
        return Status.AS_EXPECTED if as_expected else Status.SURPRISE


@dataclass(frozen=True)
class AssumptionOutcome:
    """An assumption never passes: it is only tested. `claim` holds its statement and evidence."""

    claim: ClaimOutcome
    ground: str  # model, textbook or computed
    survived: bool


@dataclass(frozen=True)
class SectionOutcome:
    id: str
    title: str
    where: str
    ours: bool


@dataclass(frozen=True)
class ResultOutcome(SectionOutcome):
    verdict: Verdict  # of the statement
    printed_proof: Verdict | None  # None where no printed proof is transcribed, as for our own
    cites: Sequence[str]
    uses: Sequence[str]  # the results whose claims the kernel proofs of its statement call on
    assumes: Sequence[str]


@dataclass(frozen=True)
class RemarkOutcome:
    remark: Remark
    supported: bool  # every claim behind it came out as expected


@dataclass(frozen=True)
class QuantitiesOutcome:
    id: str
    title: str
    values: Mapping[str, Mapping[str, str]]  # each a number as JSON has it


@dataclass(frozen=True)
class PlotOutcome:
    plot: Plot
    curves: Sequence[Curve]


@dataclass(frozen=True)
class Audit:
    complete: bool  # every claim of the catalogue was run
    deep: bool
    versions: Mapping[str, str]
    results: Sequence[ResultOutcome]
    sections: Sequence[SectionOutcome]  # results included, in the paper's order
    claims: Sequence[ClaimOutcome]
    assumptions: Sequence[AssumptionOutcome]
    remarks: Sequence[RemarkOutcome]
    quantities: Sequence[QuantitiesOutcome]
    plots: Sequence[PlotOutcome]
    caveats: Sequence[Caveat]
    definitions: Mapping[str, Rendering]  # of each word that the statements use, by name
    problems: Sequence[str]  # failures that belong to no claim
    queries: Mapping[str, str]  # the SMT-LIB text of every kernel query, by file name
    alarms: Sequence[str] = ()  # guards with a counterexample: with any, nothing passes

    @property
    def status(self) -> Status:
        statuses = {claim.status for claim in self.claims}
        if Status.SURPRISE in statuses:
            return Status.SURPRISE
        failed = self.problems or not all(a.survived for a in self.assumptions)
        return Status.UNDECIDED if failed or Status.UNDECIDED in statuses else Status.AS_EXPECTED
