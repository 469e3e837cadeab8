"""Settle a typed comparison at every point of its ranges."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module

from flint import ctx

from ..errors import InputError, Undecided
from ..logic.arithmetic import Scalar, Truth
from ..logic.terms import Apply, Term, conjuncts
from ..progress import Progress
from .evidence import case_at
from .formula import Formula, read
from .grid import Grid, GridPoint, Survey
from .outcome import Verdict
from .statement import Effort, decide, decide_comparison
from .words import Lexicon, Word
from .workload import empty_range, estimated_points, naming

# Overlapping balls settle nothing, so they too call for the next precision.
EFFORT = Effort((96, 384, 1536, 6144), (Truth.UNKNOWN, Truth.CLOSE))


@dataclass(frozen=True)
class Sides:
    """One comparison at one point."""

    at: Mapping[str, str]
    comparison: str
    left: Scalar
    right: Scalar
    difference: Scalar


@dataclass(frozen=True, kw_only=True)
class Answer:
    verdict: Verdict  # checked, refuted or undecided
    points: int  # visited; a counterexample ends the check
    counterexample: Sides | None = None
    tightest: Sides | None = None  # of an inequality that holds: the least relative gap
    undecided_points: int = 0
    undecided_at: Mapping[str, str] | None = None  # the first of them
    reason: str = ""  # why that one is undecided
    rests_on: tuple[str, ...] = ()  # the claims behind the fast paths that it took

    @property
    def witness(self) -> Mapping[str, str] | None:
        return self.counterexample.at if self.counterexample else None

    def __bool__(self) -> bool:
        raise TypeError("an answer has three verdicts: compare its .verdict with 'checked'")


def check(
    formula: str,
    ranges: str = "",
    *,
    progress: Progress | None = None,
    words: Sequence[Word] | None = None,
) -> Answer:
    """Check a comparison, such as "Err(p) >= 1/(p+1)", on ranges such as "p=1..100".

    `words` replace the paper's. Bad input, or a term outside its domain, raises InputError.
    """
    if not isinstance(formula, str) or not isinstance(ranges, str):
        raise InputError('the formula and its ranges are each one string, as in "k=2..9, p=1..k-1"')
    words = import_module("netagg.lemmas.what_if").WORDS if words is None else words
    lexicon = Lexicon(words, EFFORT.precisions[0])
    typed = read(formula, ranges, lexicon)
    total = estimated_points(typed.statement, lexicon)
    report = progress or (lambda done, total: None)
    answer = _survey(typed, lambda done: report(done, max(done, total)))
    return replace(answer, rests_on=tuple(sorted(lexicon.rests_on)))


def _survey(typed: Formula, progress: Callable[[int], None]) -> Answer:
    survey = Survey(typed.statement, Grid(), EFFORT)
    answer, visited = Answer(verdict=Verdict.CHECKED, points=0), 0
    for visited, point in enumerate(_points(typed), 1):
        try:
            if _fails(survey, point):
                sides = _sides(typed, point, _false_comparison(typed, point))
                return replace(
                    answer, verdict=Verdict.REFUTED, points=visited, counterexample=sides
                )
        except InputError as error:
            raise InputError(naming(point.values, error)) from None
        except Undecided as error:
            if not answer.undecided_points:
                at = case_at(point.values, None).at
                answer = replace(
                    answer, verdict=Verdict.UNDECIDED, undecided_at=at, reason=f"{error}"
                )
            answer = replace(answer, undecided_points=answer.undecided_points + 1)
        progress(visited)
    if not visited:
        raise empty_range(typed.statement)
    if answer.verdict is Verdict.CHECKED and survey.closest:
        answer = replace(answer, tightest=_sides(typed, *survey.closest[1:]))
    return replace(answer, points=visited)


def _points(typed: Formula) -> Iterator[GridPoint]:
    point = GridPoint({}, {})
    try:
        for point in Grid().points(typed.statement, deep=False):
            yield point
    except (InputError, Undecided) as error:
        raise InputError(f"in the ranges, after {point}: {error}") from None


def _fails(survey: Survey, point: GridPoint) -> bool:
    overlaps = survey.close
    witness = survey.visit(point)
    if survey.close > overlaps:
        raise Undecided("the sides overlap at every precision, and no exact value is in reach")
    return witness is not None


def _false_comparison(typed: Formula, point: GridPoint) -> Term:
    comparisons = conjuncts(typed.statement.conclusion)
    return next(c for c in comparisons if decide(c, point.values, effort=EFFORT) is Truth.FALSE)


def _sides(typed: Formula, point: GridPoint, comparison: Term) -> Sides:
    assert isinstance(comparison, Apply)
    _, left, right = decide_comparison(comparison, point.values, effort=EFFORT)
    with ctx.workprec(EFFORT.precisions[-1]):
        difference = left - right
    return Sides(case_at(point.values, None).at, typed.texts[comparison], left, right, difference)
