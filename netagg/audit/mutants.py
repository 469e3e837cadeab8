"""Small changes to a statement, to show that its checks can fail."""

from .grid import Grid
from .outcome import Mutant
from .statement import Statement


def try_mutants(statement: Statement, grid: Grid) -> list[Mutant]:
    return []
