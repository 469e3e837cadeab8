"""Refuse a check that is past a limit before it starts, from a sample of its points.

The sample holds the ends of every range and sum, where limits are most often met. It decides no
verdict: the check itself meets any limit or domain that the sample misses.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ..errors import InputError, Undecided
from ..logic.arithmetic import Undefined
from ..logic.evaluation import Point, evaluator
from ..logic.terms import INT, Apply, Lambda, Term, Var, parts, symbols_in
from .domains import Interval
from .evidence import shown
from .grid import GridPoint
from .statement import Statement
from .words import BINOMIAL, EXP, GAMMA, POWER, Lexicon, require_few_terms

MAX_POINTS = 1_000_000
_SAMPLED_POINTS, _MOST_SAMPLES_OF_A_RANGE = 300, 32


class _Work(NamedTuple):
    points: int = 0
    terms: int = 0
    resumed: int = 0  # terms of sums that go on from one value of the innermost loop to the next


def naming(point: Point, error: Exception) -> str:
    return f"at {GridPoint(point, {})}: {error}" if point else str(error)


def estimated_points(statement: Statement, lexicon: Lexicon) -> int:
    """About how many points the ranges hold. Past any limit, InputError."""
    return _Estimator(statement, lexicon).ranges(0, {}).points


class _Estimator:
    def __init__(self, statement: Statement, lexicon: Lexicon) -> None:
        self.conclusion, self.lexicon = statement.conclusion, lexicon
        self.over = [(x, d) for x, d in statement.over.items() if isinstance(d, Interval)]
        self._limited = cache(lambda term: list(self._limited_in(term)))
        self._is_quick = cache(lambda term: {*symbols_in(term)}.isdisjoint(self._slow))
        self._slow = {*lexicon.words, *lexicon.sums}
        loops = max(1, len(self.over) + self._sum_depth(statement.formula))
        self._samples = max(2, min(_MOST_SAMPLES_OF_A_RANGE, int(_SAMPLED_POINTS ** (1 / loops))))

    def _sum_depth(self, term: Term) -> int:
        return isinstance(term, Lambda) + max(map(self._sum_depth, parts(term)), default=0)

    def ranges(self, depth: int, point: Point) -> _Work:
        """The work of the ranges from this one inwards."""
        if depth == len(self.over):
            innermost = next((x for x, d in reversed(self.over) if not d.is_point), None)
            return self._term(self.conclusion, point, innermost)._replace(points=1)
        x, interval = self.over[depth]
        ends = self._term(interval.constraint(x), point, None)
        try:
            values = interval.integers(point) if x.sort is INT else interval.ends_at(point)[:1]
        except (InputError, Undecided) as error:
            raise InputError(f"in the range of {x.name}, {naming(point, error)}") from None
        if isinstance(values, list) or interval.is_point:
            return self.ranges(depth + 1, {**point, x: values[0]}) if values else _Work(1)
        _require_few_points(values.stop - values.start)
        work = self._loop(values, lambda value: self.ranges(depth + 1, {**point, x: value}))
        return _Work(max(1, work.points), work.terms + ends.terms)

    def _loop(self, values: range, body: Callable[[int], _Work]) -> _Work:
        if not values:
            return _Work()
        count = min(len(values), self._samples)
        places = [n * (len(values) - 1) // max(1, count - 1) for n in range(count)]
        found = [body(values[place]) for place in (0, *reversed(places[1:]))]
        points = len(values) * sum(work.points for work in found) // count
        terms = len(values) * sum(work.terms for work in found) // count
        terms += max(work.resumed for work in found)
        _require_few_points(points)
        require_few_terms(terms)
        return _Work(points, terms)

    def _limited_in(self, term: Term) -> Iterator[Apply]:
        """The applications that have a limit, inner ones first, outside any summand."""
        if isinstance(term, Apply):
            for argument in term.arguments:
                yield from self._limited_in(argument)
            if term.symbol in (POWER, EXP, GAMMA, BINOMIAL, *self._slow):
                yield term

    def _term(self, term: Term, point: Point, innermost: Var | None) -> _Work:
        terms = resumed = 0
        for call in self._limited(term):
            with suppress(Undefined, Undecided):  # the check names the first such point
                if call.symbol not in self.lexicon.sums:
                    self._try(call, point)
                elif innermost is not None and not any(
                    innermost in x.free for x in call.arguments[:2]
                ):
                    resumed += self._sum(call, point)
                else:
                    terms += self._sum(call, point)
        require_few_terms(terms + resumed)
        return _Work(0, terms, resumed)

    def _sum(self, call: Apply, point: Point) -> int:
        summand, *ends = call.arguments[:3]
        assert isinstance(summand, Lambda)
        low, high = (evaluator()(end, point) for end in ends)
        require_few_terms(high - low + 1)
        index, values = summand.variable, range(low, high + 1)
        inner = self._loop(values, lambda j: self._term(summand.body, {**point, index: j}, index))
        return len(values) + inner.terms

    def _try(self, call: Apply, point: Point) -> None:
        if not all(map(self._is_quick, call.arguments)):
            return
        try:
            if word := self.lexicon.words.get(call.symbol):
                word.route_at(*(evaluator()(argument, point) for argument in call.arguments))
            else:
                evaluator()(call, point)
        except Undefined:
            raise
        except InputError as error:
            raise InputError(naming(point, error)) from None


def _require_few_points(points: int) -> None:
    if points > MAX_POINTS:
        raise InputError(
            f"the ranges may hold at most {MAX_POINTS:,} points; checking them in parts would work"
        )


def empty_range(statement: Statement) -> InputError:
    """The error for ranges that hold no point, which names the first place where one is empty."""
    point: dict[Var, object] = {}
    for x, interval in statement.over.items():
        assert isinstance(interval, Interval)
        values = interval.integers(point) if x.sort is INT else interval.ends_at(point)
        if not values:
            low, high = map(shown, interval.ends_at(point))
            at = f" at {GridPoint(point, {})}" if point else ""
            return InputError(
                f"the range of {x.name} is empty{at}, with no whole number between {low} and "
                f"{high}, and there is no point to check"
            )
        point[x] = values[0]
    raise AssertionError("the ranges hold a point")
