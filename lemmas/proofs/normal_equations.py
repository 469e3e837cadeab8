"""The normal equations, as a claim that checks at fixed k may rest on."""

from netagg.audit import proves
from netagg.logic import Term, Theorem, prove

from .. import normal_equations as statements
from . import vectors


@proves(statements.normal_equations)
def normal_equations(goal: Term) -> Theorem:
    return prove(goal, vectors.normal_equations)
