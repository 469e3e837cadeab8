"""Small changes to a statement, to show that its checks can fail. Plain negation is not one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ..errors import InputError
from ..logic import terms as t
from ..logic.arithmetic import Truth
from ..logic.printing import text
from ..logic.terms import INT, Apply, Lambda, Number, Term, Var
from .domains import Interval
from .evidence import Case, confirmed_witness
from .grid import Grid
from .outcome import Mutant
from .statement import Statement, decide

PER_KIND = 2  # mutants of each kind that are always tried
FURTHER = 24  # more that are tried while none is refuted
POINTS = 300  # of the claim's own grid, from its start

_STRICT = {t.LE: t.LT, t.GE: t.GT}

# A rule gives the replacements for a subterm, knowing the term that it is a part of.
_Rule = Callable[[Term, Term | None], Iterator[Term]]


@dataclass(frozen=True)
class _Candidate:
    change: str
    statement: Statement
    widens: bool = False


def try_mutants(statement: Statement, grid: Grid) -> list[Mutant]:
    """Each range widened, a few mutants of every other kind, then more until one is refuted."""
    kinds = [_rewritten(statement, rule) for rule in (_strict, _constant, _shift)]
    first = [candidate for kind in kinds for candidate in _spread(kind)]
    further = [*_rewritten(statement, _factor), *(c for kind in kinds for c in kind)]
    tried = (_try(candidate, grid) for candidate in [*first, *_widened(statement, grid)])
    mutants = [mutant for mutant in tried if mutant]
    for candidate in islice((c for c in further if not any(c is f for f in first)), FURTHER):
        if any(mutant.witness for mutant in mutants):
            break
        if mutant := _try(candidate, grid):
            mutants.append(mutant)
    return mutants


def _spread(candidates: list[_Candidate]) -> list[_Candidate]:
    return candidates[:: -max(1, len(candidates) // PER_KIND)][:PER_KIND]


def _try(candidate: _Candidate, grid: Grid) -> Mutant | None:
    """None if the mutant means nothing: no point of its range meets its hypotheses."""
    statement = candidate.statement
    try:
        points = list(islice(grid.points(statement, deep=False), POINTS + 1))
    except InputError:  # a widened range took one of the grid's examples outside its domain
        return None
    scope = grid.scope(statement, deep=False)
    if len(points) > POINTS:
        scope = f"the first {POINTS} points of {scope}"
    meaningful = False
    witness: Case | None = None
    for values, names in points[:POINTS]:
        try:
            if decide(statement.hypothesis, values, grid.shortcuts) is not Truth.TRUE:
                continue
            if decide(statement.conclusion, values, grid.shortcuts) is Truth.FALSE:
                witness = confirmed_witness(statement, values, grid.shortcuts, names)
        except Exception:  # a mutant may take a symbol anywhere outside its domain
            continue
        meaningful = True
        if witness:
            break
    return Mutant(candidate.change, witness, scope, candidate.widens) if meaningful else None


def _widened(statement: Statement, grid: Grid) -> Iterator[_Candidate]:
    """Only the points that a wider range adds are tried."""
    for variable, domain in statement.over.items():
        if not isinstance(domain, Interval) or variable in grid.only:
            continue
        low, high = domain.ends
        for end, step, is_open in ((low, -1, domain.open_low), (high, 1, domain.open_high)):
            if end is None:
                continue
            beyond = end if is_open else _plus(end, step)
            added = Interval(beyond, beyond)
            change = f"range widened to {text(variable == beyond)}"
            yield _Candidate(
                change, replace(statement, over={**statement.over, variable: added}), True
            )


def _plus(term: Term, step: int) -> Term:
    """The term moved by a step, written as a person would: k - 1 moved up is k."""
    if isinstance(term, Number):
        return Number(term.value + step)
    if t.is_application(term, t.ADD, t.SUBTRACT) and isinstance(last := t.parts(term)[1], Number):
        offset = (last.value if t.is_application(term, t.ADD) else -last.value) + step
        term, step = t.parts(term)[0], int(offset)
        if offset != step:
            return term + offset
    return term + step if step > 0 else term - -step if step else term


def _rewritten(statement: Statement, rule: _Rule) -> list[_Candidate]:
    candidates: dict[Term, _Candidate] = {}
    for mutated, old, new in _rewrites(statement.conclusion, None, rule):
        change = f"{text(old)}  ->  {text(new)}"
        candidates.setdefault(mutated, _Candidate(change, replace(statement, conclusion=mutated)))
    return list(candidates.values())


def _rewrites(term: Term, parent: Term | None, rule: _Rule) -> Iterator[tuple[Term, Term, Term]]:
    """Each one-place rewrite of the term, with the phrase that changed, before and after."""
    for new in rule(term, parent):
        yield new, term, new
    inner = t.parts(term)
    for position, part in enumerate(inner):
        for new_part, old, new in _rewrites(part, term, rule):
            rewritten = t.with_parts(term, [*inner[:position], new_part, *inner[position + 1 :]])
            is_bare = isinstance(old, Number | Var) and not isinstance(term, Lambda)
            yield (rewritten, term, rewritten) if is_bare else (rewritten, old, new)


def _strict(term: Term, parent: Term | None) -> Iterator[Term]:
    bounds_an_index = any(isinstance(x, Var) and x.sort is INT for x in t.parts(term))
    if (
        isinstance(term, Apply)
        and term.symbol in _STRICT
        and not (bounds_an_index and parent is not None)
    ):
        yield _STRICT[term.symbol](*term.arguments)


def _constant(term: Term, parent: Term | None) -> Iterator[Term]:
    """A constant or exponent changed by one."""
    if isinstance(term, Number):
        yield Number(term.value + 1)
        if term.value > 0:
            yield Number(term.value - 1)


def _shift(term: Term, parent: Term | None) -> Iterator[Term]:
    if isinstance(term, Var) and term.sort is INT:
        yield from (term + 1, term - 1)


def _factor(term: Term, parent: Term | None) -> Iterator[Term]:
    """The unwritten constant 1 in front of a side, changed by as much as a loose bound needs."""
    is_side = parent is not None and t.is_application(parent, t.EQ, *t.INEQUALITIES)
    if is_side and not isinstance(term, Number) and (term.sort.numeric or term.sort is t.SERIES):
        yield from (2 * term, term / 2, 1000 * term, term / 1000)
