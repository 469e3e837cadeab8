"""z3 at a fixed size. Each side gives a 1 for every integer point at which it shows the claim."""

from flint import fmpq

from netagg.audit import Claim, Grid, Smt, Statement, as_z3
from netagg.audit.catalogue import paper
from netagg.logic import INT
from netagg.logic.evaluation import Point
from netagg.logic.terms import TRUE


def _points(claim: Claim, size: int) -> list[Point]:
    integers = {x: domain for x, domain in claim.statement.over.items() if x.sort is INT}
    grid = Grid(only={next(iter(integers)): size})
    return [point.values for point in grid.points(Statement(TRUE, integers), deep=False)]


def merged_encoding(id: str, size: int) -> list[fmpq]:
    claim = paper().claim(id)
    check = next(check for check in claim.checks if isinstance(check, Smt))
    if any(check.settle(claim.statement, point) for point in _points(claim, size)):
        raise RuntimeError(f"z3 does not show {id} at size {size}")
    return [fmpq(1) for _ in _points(claim, size)]


def obvious_encoding(id: str, size: int) -> list[fmpq]:
    """The whole claim in one query, with a variable for every entry."""
    import z3

    claim = paper().claim(id)
    answers = []
    for point in _points(claim, size):
        solver = z3.SolverFor("QF_NRA")
        solver.add(as_z3(claim, **{x.name: value for x, value in point.items()}))
        answers.append(fmpq(int(solver.check() == z3.unsat)))
    return answers
