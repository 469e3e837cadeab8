"""What a folder of claims is made of: claims, results, assumptions, remarks and exhibits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar, TypedDict, Unpack

from ..errors import InputError, Undecided
from ..logic import kernel
from ..logic.definedness import unguarded
from ..logic.kernel import KernelError, Theorem
from ..logic.printing import text
from ..logic.tactics import Lemma
from ..logic.terms import TRUE, Symbol, Term, Var
from .domains import Range
from .evidence import Check
from .grid import Grid
from .statement import Statement


class Role(StrEnum):
    STATEMENT = "statement"  # part of what its result asserts
    STEP = "step"  # a line of its result's printed proof
    ASIDE = "aside"  # neither: a definition, a consequence, a repair
    ASSUMPTION = "assumption"


class Details(TypedDict, total=False):
    says: str  # the claim in one sentence of words
    over: Mapping[Var, Range]  # each variable's range; a range may use the variables before it
    given: Term  # any further hypothesis
    where: str  # the place in the paper, if not that of the result
    grid: Grid  # the concrete points that every claim is tried on, if not the default ones
    also: Sequence[Check]  # the other methods that fit
    repair: str  # marks a known erratum, and names the claim that replaces it


class Claim(Lemma):
    """A statement with its place and its checks. In a proof, it stands for its theorem."""

    def __init__(self, id: str, conclusion: Term, role: Role, **details: Unpack[Details]) -> None:
        super().__init__(self._checked_proof)
        if unknown := sorted(details.keys() - Details.__annotations__.keys()):
            raise InputError(f"claim {id} has an unknown option: {', '.join(unknown)}")
        self.id, self.role = id, role
        try:
            self._statement = Statement.of(
                conclusion, details.get("over"), details.get("given", TRUE)
            )
        except InputError as error:
            raise InputError(f"claim {id}: {error}") from None
        self.says, self.where = details.get("says", ""), details.get("where", "")
        self.grid = details.get("grid", Grid())
        self.checks = (self.grid, *details.get("also", ()))
        self.repair = details.get("repair")
        self.proof: Callable[[Term], Theorem] | None = None
        self._derivation: Theorem | None = None

    @property
    def statement(self) -> Statement:
        return self._statement

    @property
    def hypothesis(self) -> Term:
        return self.statement.hypothesis

    @property
    def conclusion(self) -> Term:
        return self.statement.conclusion

    def derivation(self) -> Theorem:
        """The proof's own theorem, whose `uses` are the claims that it calls on."""
        if self.proof is None:
            raise KernelError(f"{self.id} has no proof")
        if self._derivation is None:
            self._derivation = self._accepted(self.proof(self.statement.formula))
        return self._derivation

    def _accepted(self, theorem: Theorem) -> Theorem:
        if type(theorem) is not Theorem:
            raise KernelError(f"the proof of {self.id} must return a theorem")
        if theorem.statement is not self.statement.formula:
            raise KernelError(f"the proof of {self.id} proves something else")
        if conditions := unguarded(theorem.statement):
            raise Undecided(f"{self.id} may be undefined: nothing ensures {text(conditions[0])}")
        return theorem

    def _checked_proof(self) -> Theorem:
        return kernel.publish(self.id, self.derivation())


def proves(claim: Claim) -> Callable[[Callable[[Term], Theorem]], Claim]:
    """Attach a proof: a function from the claim's formula to exactly that theorem."""

    def attach(proof: Callable[[Term], Theorem]) -> Claim:
        if claim.proof is not None:
            raise InputError(f"{claim.id} already has a proof")
        claim.proof = proof
        return claim

    return attach


class Ground(StrEnum):
    """Why an assumption may be made."""

    MODEL = "model"  # it says what the learners are
    TEXTBOOK = "textbook"  # a standard fact that the logic cannot reach
    COMPUTED = "computed"  # finitely many cases, every one of which the audit evaluates


class Assumption(Claim):
    """An axiom. Whatever rests on it lists it, and fails unless it survives its own checks."""

    def __init__(self, id: str, fact: Term, ground: Ground, **details: Unpack[Details]) -> None:
        super().__init__(id, fact, Role.ASSUMPTION, **details)
        self.ground = ground
        self._axiom = kernel.axiom(id, self.statement.formula)

    def _checked_proof(self) -> Theorem:
        return self._axiom


@dataclass(frozen=True)
class Cited:
    """Another paper's result, which is not checked here."""

    id: str
    says: str
    source: str
    where: str


@dataclass(eq=False)
class Section:
    """Claims that belong together but make up no numbered result."""

    id: str
    title: str
    where: str = ""
    ours: bool = field(default=False, kw_only=True)  # not the paper's: it gets a table of its own
    guard: bool = field(default=False, kw_only=True)  # if a claim of it is false, nothing passes
    claims: list[Claim] = field(default_factory=list, init=False)
    made: ClassVar[list["Section"]] = []  # so that a folder's loader misses none, named or not

    def __post_init__(self) -> None:
        Section.made.append(self)

    def claim(self, id: str, conclusion: Term, **details: Unpack[Details]) -> Claim:
        return self._add(Claim(id, conclusion, Role.ASIDE, **details))

    def definition(self, id: str, symbol: Symbol, **details: Unpack[Details]) -> Claim:
        """Check that a symbol's definition in the logic agrees with its independent value."""
        definition = kernel.definition_of(symbol)
        if definition is None or symbol.value is None:
            raise InputError(f"{symbol.name} needs both a definition and a value to compare")
        return self.claim(id, definition.statement, **details)

    def _add(self, claim: Claim) -> Claim:
        claim.where = claim.where or self.where
        self.claims.append(claim)
        return claim


@dataclass(eq=False)
class Result(Section):
    """A lemma, note or theorem. `cites` names the results and claims its printed proof calls on."""

    cites: Sequence[str] = field(default=(), kw_only=True)
    proof_where: str = field(default="", kw_only=True)

    def states(self, id: str, conclusion: Term, **details: Unpack[Details]) -> Claim:
        return self._add(Claim(id, conclusion, Role.STATEMENT, **details))

    def step(self, id: str, conclusion: Term, **details: Unpack[Details]) -> Claim:
        details.setdefault("where", self.proof_where)
        return self._add(Claim(id, conclusion, Role.STEP, **details))


class Weight(StrEnum):
    """How much a remark matters, most first."""

    MAJOR = "major"  # it changes what a reader should take from the paper
    MODERATE = "moderate"  # the text needs correcting, and the results stand
    MINOR = "minor"  # loose wording, or a small gap
    NOTE = "note"  # nothing to correct


@dataclass(frozen=True)
class Remark:
    """A reading of the paper that has no PASS or FAIL, with the formal claims that support it."""

    id: str
    title: str
    where: str
    weight: Weight
    reading: str
    supported_by: Sequence[str] = ()
    repair: str = ""
    touches: Sequence[str] = ()  # the results that it concerns


@dataclass(frozen=True)
class Quantities:
    """Numbers for the report: `compute` gives exact or enclosed values by label."""

    id: str
    title: str
    compute: Callable[[], Mapping[str, Any]]
    digits: int = 16


@dataclass(frozen=True)
class Curve:
    label: str
    x: Sequence[float]
    y: Sequence[float]
    dashed: bool = False


@dataclass(frozen=True)
class Plot:
    """A picture for the report. It is drawn in floats and is never evidence."""

    id: str
    title: str
    caption: str
    x_label: str
    y_label: str
    compute: Callable[[], Sequence[Curve]]
    log_x: bool = False
    log_y: bool = False
    marks: Mapping[str, float] = field(default_factory=dict)  # labelled vertical lines
    main: bool = False  # the one plot that the short report shows


@dataclass(frozen=True)
class Caveat:
    """Something that was not checked, or that a reader must take on trust."""

    id: str
    says: str
