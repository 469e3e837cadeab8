"""Note 1: rescaling the parent's predictor leaves a learner the same candidates."""

from netagg.audit import proves
from netagg.logic import Term, Theorem, prove

from .. import note_1
from ..vocabulary import i, k, learn, t, v
from .learner import learn_of_multiple, output
from .vectors import agree_at, show_agree


@proves(note_1.sign_invariance)
def sign_invariance(goal: Term) -> Theorem:
    rescaled = learn(k, i, t * v)
    return prove(
        goal,
        learn_of_multiple(u=t * v),
        show_agree(t * v, t * v),
        show_agree(rescaled, output, lambda j: agree_at(output, rescaled, j)),
    )


@proves(note_1.scale_invariance)
def scale_invariance(goal: Term) -> Theorem:
    return prove(goal, sign_invariance)
