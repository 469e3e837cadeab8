"""z3 at fixed sizes, over all real inputs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from flint import fmpq

from ..logic import terms as t
from ..logic.arithmetic import Truth, Undefined
from ..logic.definedness import doubtful
from ..logic.evaluation import Point, Vector
from ..logic.polynomials import Polynomial, PolynomialSpecialiser, Queries
from ..logic.solvers import ask_z3
from ..logic.specialising import Comparison, Formula, members, negation
from ..logic.terms import Operand, Term, substitute
from .claims import Claim
from .evidence import Evidence, Finding, confirmed_witness
from .fixed_size import FixedSize, failure, integers_named, open_point
from .grid import GridPoint
from .statement import Statement

_ask = cache(ask_z3)


class Using:
    """Another claim as a fact for z3, with some variables replaced. The evidence rests on it.

    It must be proved or assumed: a claim that is only checked may fail beyond its own scope.
    """

    def __init__(self, claim: Claim, **replacements: Operand) -> None:
        named = {x.name: x for x in claim.statement.over}
        self.id = claim.id
        self.formula = substitute(
            claim.statement.formula, {named[name]: new for name, new in replacements.items()}
        )


@dataclass(frozen=True, eq=False)
class Smt(FixedSize):
    """For an inequality, `squares` may list terms whose squares add up to its slack."""

    using: Sequence[Using] = ()
    squares: Callable[[Point], Iterable[Term]] | None = None

    def method(self, statement: Statement) -> str:
        return "smt"

    def rests_on(self, statement: Statement) -> tuple[str, ...]:
        return tuple(sorted({fact.id for fact in self.using}))

    def settle(self, statement: Statement, integers: Point) -> Evidence | None:
        numbers, queries = PolynomialSpecialiser(), Queries()
        point = open_point(statement, integers, numbers)
        known = [numbers(statement.hypothesis, point)]
        if known[0] is Truth.FALSE:
            return None
        facts = [numbers(fact.formula, point) for fact in self.using]
        # z3 reads x/0 as some number, so it must also show that no such term is reached.
        for condition in doubtful(statement.formula):
            for goal in members(numbers(condition, point)):
                undefined = [*facts, *numbers.side_conditions, negation(goal)]
                if found := _counterexample(statement, point, numbers, queries, undefined):
                    return found
        known += facts
        conclusion = numbers(statement.conclusion, point)
        # A nonlinear conclusion is asked one conjunct at a time, so that the rest can be merged.
        for goal in [conclusion] if queries.is_linear(conclusion) else members(conclusion):
            if self.squares and (slack := _slack(goal)) is not None:
                roots = [numbers(root, point) for root in self.squares(integers)]
                if _ask(queries.differs_from_squares(slack, roots)) == "unsat":
                    continue
            fails = [*known, *numbers.side_conditions, negation(goal)]
            if found := _counterexample(statement, point, numbers, queries, fails):
                return found
        return None


def _slack(goal: Formula) -> Polynomial | None:
    if isinstance(goal, Comparison) and goal.relation in (t.LE, t.GE):
        gap = Polynomial.of(goal.left) - goal.right
        return gap if goal.relation is t.GE else -gap
    return None


def _constraints(numbers: PolynomialSpecialiser, formulas: Sequence[Formula]) -> Any:
    import z3

    return z3.parse_smt2_string(Queries().plain(formulas, _distinct_names(numbers)))


def _distinct_names(numbers: PolynomialSpecialiser) -> dict[int, str]:
    names = numbers.names
    return {
        n: f"|{name}|" if names.count(name) == 1 else f"|{name}#{n}|"
        for n, name in enumerate(names)
    }


def _counterexample(
    statement: Statement,
    point: Point,
    numbers: PolynomialSpecialiser,
    queries: Queries,
    formulas: Sequence[Formula],
) -> Evidence | None:
    """Ask with like variables merged, then without; the evaluator must confirm what z3 finds."""
    import z3

    if _ask(queries.merged(formulas)) == "unsat":
        return None
    solver = z3.SolverFor("QF_NRA")
    solver.add(_constraints(numbers, formulas))
    answer = solver.check()
    if answer == z3.unsat:
        return None
    if answer != z3.sat:
        return failure("z3 answered unknown")
    model, names = solver.model(), _distinct_names(numbers)

    def concrete(value: Any) -> Any:
        if isinstance(value, Vector):
            return Vector(tuple(map(concrete, value.entries)))
        if not isinstance(value, Polynomial):
            return value
        ((variable,),) = value.terms
        found = model.eval(z3.Real(names[variable].strip("|")), model_completion=True)
        return fmpq((found.approx(30) if z3.is_algebraic_value(found) else found).as_string())

    values = {x: concrete(value) for x, value in point.items()}
    try:
        witness = confirmed_witness(statement, values)
    except Undefined as error:
        return failure(f"{error} where {GridPoint(values, {})}")
    if witness is None:
        return failure("z3's counterexample is not one in exact arithmetic")
    return Evidence("smt", Finding.REFUTED, "", witness=witness)


def as_z3(claim: Claim, **integers: int) -> Any:
    """Constraints that a counterexample at these integers must meet: unsat if the claim holds."""
    statement, numbers = claim.statement, PolynomialSpecialiser()
    point = open_point(statement, integers_named(statement, integers), numbers)
    facts = [fact for check in claim.checks if isinstance(check, Smt) for fact in check.using]
    formulas = [numbers(f, point) for f in (*(fact.formula for fact in facts), ~statement.formula)]
    return _constraints(numbers, [*formulas, *numbers.side_conditions])
