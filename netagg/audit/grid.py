"""Evaluate a statement at every integer point up to a cap, in exact or ball arithmetic."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from flint import arb

from ..errors import InputError, Undecided
from ..logic.arithmetic import Truth
from ..logic.evaluation import (
    Point,
    conjunction,
    evaluator,
    needs_balls,
    shortcut_claims,
)
from ..logic.printing import text
from ..logic.terms import (
    INEQUALITIES,
    INT,
    MIN,
    Apply,
    Operand,
    Term,
    Var,
    bounded_quantifier,
    conjuncts,
)
from .domains import Domain, Examples, Interval, Range, Vectors, as_domain, describe
from .evidence import Case, Check, Evidence, Finding, case_at, confirmed_witness
from .statement import AUDIT_EFFORT, Effort, Statement, decide, decide_comparison

DEFAULT_CAP = 12


class GridPoint(NamedTuple):
    values: Point
    names: Mapping[str, str]  # of the examples chosen

    def __str__(self) -> str:
        at = case_at(self.values, None, names=self.names).at
        return ", ".join(f"{name} = {value}" for name, value in at.items()) or "its one point"


@dataclass(frozen=True, eq=False)
class Grid(Check):
    """Integer variables take every value; the others are sampled, which can refute but not pass.

    `upto` caps integer variables (an unbounded one stops at 12), and `deep` raises the caps in a
    deep run. `only` narrows a variable to one term or to a smaller range. With `shortcuts`, a
    symbol takes its fast path, and the evidence rests on the claims behind that path.
    """

    upto: Mapping[Var, int] = field(default_factory=dict)
    deep: Mapping[Var, int] = field(default_factory=dict)
    only: Mapping[Var, Range | Operand] = field(default_factory=dict)
    shortcuts: bool = False
    draws: int = 6

    def method(self, statement: Statement) -> str:
        balls = needs_balls(statement.formula) or self.rests_on(statement)
        return "enclosure" if balls else "exact"

    def rests_on(self, statement: Statement) -> tuple[str, ...]:
        return shortcut_claims(statement.formula) if self.shortcuts else ()

    def caps(self, statement: Statement, deep: bool) -> dict[Var, int]:
        unbounded = {
            x: DEFAULT_CAP
            for x, domain in self._narrowed(statement).items()
            if x.sort is INT and isinstance(domain, Interval) and _is_unbounded(domain)
        }
        caps = {**unbounded, **self.upto, **(self.deep if deep else {})}
        return {x: cap for x, cap in caps.items() if x in statement.over}

    def domains(self, statement: Statement, deep: bool) -> dict[Var, Domain]:
        """The ranges that are really tried."""
        caps = self.caps(statement, deep)
        return {x: _capped(x, d, caps.get(x)) for x, d in self._narrowed(statement).items()}

    def _narrowed(self, statement: Statement) -> dict[Var, Domain]:
        domains = dict(statement.over)
        for x, given in self.only.items():
            if x in domains:
                is_range = isinstance(given, tuple | Interval | Vectors | Examples)
                domains[x] = as_domain(x, given if is_range else (given, given))  # type: ignore[arg-type]
        return domains

    def scope(self, statement: Statement, deep: bool) -> str:
        ranges = [
            describe(x, domain) + (" (sampled)" if _is_sampled(x, domain) else "")
            for x, domain in self.domains(statement, deep).items()
        ]
        return ", ".join(ranges) or "no variables"

    def points(self, statement: Statement, deep: bool) -> Iterator[GridPoint]:
        """In range order. Sampled variables are drawn together, `draws` times per integer point."""
        domains = list(self.domains(statement, deep).items())
        draws = self.draws * (1 if any(x.sort is INT for x, _ in domains) else 4)
        random = Random(0)

        def extend(point: GridPoint, depth: int, draw: int | None) -> Iterator[GridPoint]:
            if depth == len(domains):
                yield point
                return
            x, domain = domains[depth]
            values, names = point
            if isinstance(domain, Examples):
                for example in domain.terms:
                    chosen = {**values, x: evaluator()(example, values)}
                    named = GridPoint(chosen, {**names, x.name: text(example)})
                    yield from extend(named, depth + 1, draw)
            elif isinstance(domain, Interval) and x.sort is INT:
                for value in domain.integers(values):
                    yield from extend(GridPoint({**values, x: value}, names), depth + 1, draw)
            elif isinstance(domain, Interval) and domain.is_point:
                only = {**values, x: domain.ends_at(values)[0]}
                yield from extend(GridPoint(only, names), depth + 1, draw)
            else:
                for number in range(draws) if draw is None else [draw]:
                    sampled = {**values, x: domain.sample(values, number, random)}
                    yield from extend(GridPoint(sampled, names), depth + 1, number)

        return extend(GridPoint({}, {}), 0, None)

    def run(self, statement: Statement, deep: bool) -> Evidence:
        survey = Survey(statement, self)
        found = Evidence(
            self.method(statement),
            Finding.UNDECIDED,
            self.scope(statement, deep),
            reach={x.name: cap for x, cap in self.caps(statement, deep).items()},
            narrowed=bool(self.only),
            rests_on=self.rests_on(statement),
        )
        for point in self.points(statement, deep):
            try:
                witness = survey.visit(point)
            except (InputError, Undecided) as error:
                return replace(found, detail=f"at {point}: {error}", cases=survey.cases)
            if witness:
                return replace(found, finding=Finding.REFUTED, witness=witness, cases=survey.cases)
        if not survey.cases:
            return replace(found, detail=f"vacuous: no point of {found.scope} met the hypotheses")
        sampled = any(_is_sampled(x, d) for x, d in self.domains(statement, deep).items())
        return replace(
            found,
            finding=Finding.CONSISTENT if sampled or survey.close else Finding.HOLDS,
            detail=f"the sides only agree as far as computed at {survey.close} of the points"
            if survey.close
            else "",
            cases=survey.cases,
            tightest=survey.tightest(),
        )


def _is_unbounded(interval: Interval) -> bool:
    return any(end is None for end in interval.ends)


def _capped(variable: Var, domain: Domain, cap: int | None) -> Domain:
    if not isinstance(domain, Interval) or variable.sort is not INT:
        return domain
    low, high = domain.ends
    if cap is not None:
        domain = replace(domain, high=cap if high is None else MIN(high, cap))
    return replace(domain, low=-(cap or DEFAULT_CAP)) if low is None else domain


def _is_sampled(variable: Var, domain: Domain) -> bool:
    return not (isinstance(domain, Interval) and (variable.sort is INT or domain.is_point))


class Survey:
    """Counts the points visited and remembers where an inequality came closest to failing."""

    def __init__(self, statement: Statement, grid: Grid, effort: Effort = AUDIT_EFFORT) -> None:
        self.statement, self.shortcuts, self.effort = statement, grid.shortcuts, effort
        self.condition = statement.hypothesis if grid.only else statement.given
        self.has_reals = any(_is_sampled(x, domain) for x, domain in statement.over.items())
        self.cases = self.close = 0
        self.closest: tuple[tuple[bool, float, float], GridPoint, Term] | None = None

    def visit(self, point: GridPoint) -> Case | None:
        """A witness if the statement fails here; Undecided if the balls cannot tell."""
        if self.has_reals and decide(self.statement.ranges, point.values) is Truth.FALSE:
            return None  # a sample of an empty interval
        applies = decide(self.condition, point.values, self.shortcuts, self.effort)
        if applies is Truth.FALSE:
            return None
        if applies is not Truth.TRUE:
            raise Undecided("the balls cannot tell whether the hypotheses hold")
        self.cases += 1
        holds = conjunction(self._truth(c, point) for c in conjuncts(self.statement.conclusion))
        self.close += holds is Truth.CLOSE
        if holds in (Truth.TRUE, Truth.CLOSE):
            return None
        witness = confirmed_witness(
            self.statement, point.values, self.shortcuts, point.names, self.effort
        )
        if witness is None:
            raise Undecided("a ball is too wide")
        return witness

    def _truth(self, conjunct: Term, point: GridPoint) -> Truth:
        if bounded := bounded_quantifier(conjunct):
            index, low, high, body = bounded
            indices = Interval(low, high).integers(point.values)
            inner = (GridPoint({**point.values, index: each}, point.names) for each in indices)
            return conjunction(self._truth(part, at) for at in inner for part in conjuncts(body))
        if not (isinstance(conjunct, Apply) and conjunct.symbol in INEQUALITIES):
            return decide(conjunct, point.values, self.shortcuts, self.effort)
        truth, left, right = decide_comparison(conjunct, point.values, self.shortcuts, self.effort)
        gap, size = abs(arb(left - right).mid()), abs(arb(left).mid()).max(abs(arb(right).mid()))
        slack = (not conjunct.free, float(gap / size) if size > 0 else 0.0, float(gap))
        if self.closest is None or slack < self.closest[0]:
            self.closest = (slack, point, conjunct)
        return truth

    def tightest(self) -> Case | None:
        if self.closest is None:
            return None
        _, point, conjunct = self.closest
        return case_at(point.values, conjunct, self.shortcuts, point.names, self.effort)
