"""Note 1: a learner does not care about the scale of its parent's predictor."""

from netagg.audit import POSITIVE, REALS, Hunt, Result

from .normal_equations import ANY_LEARNER, by_z3
from .vocabulary import agree, i, k, learn, t, v

note = Result("note-1", "Scale invariance", "4.1", cites=["lemma-4.1"])

same_output = agree(learn(k, i, t * v), learn(k, i, v))

scale_invariance = note.states(
    "scale-invariance",
    same_output,
    says="Multiplying the parent's predictor by t > 0 leaves the learner's output unchanged.",
    over=ANY_LEARNER | {t: POSITIVE},
    also=[by_z3(i, t * v), Hunt()],
)
sign_invariance = note.claim(
    "scale-invariance-for-any-sign",
    same_output,
    says="The same holds for negative t.",
    over=ANY_LEARNER | {t: REALS},
    given=t != 0,
)
