"""What minimising means for one learner, in the form that z3 is given at fixed k."""

from netagg.audit import Grid, Ranges, Section, Smt, Using, Vectors
from netagg.logic import Operand

from .vocabulary import INSTANCES, X, dot, e, i, k, learn, v

section = Section("one-learner", "One learner's least-squares problem", "2.1")

ANY_LEARNER: Ranges = {**INSTANCES, i: (1, k), v: Vectors(k)}
DEEP_SIZE = {k: 64}

residual = e(k) - learn(k, i, v)

normal_equations = section.claim(
    "normal-equations",
    (dot(k, residual, X(i)) == 0) & (dot(k, residual, v) == 0),
    says="Whatever its parent predicts, a learner's residual is orthogonal to both its inputs.",
    over=ANY_LEARNER,
    grid=Grid(draws=4),
)


def by_z3(position: Operand = i, *parents: Operand) -> Smt:
    """z3 for all real vectors, knowing only the normal equations of the learner at `position`."""
    facts = [Using(normal_equations, i=position, v=parent) for parent in (v, *parents)]
    return Smt(deep=DEEP_SIZE, using=facts)
