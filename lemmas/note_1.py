"""Note 1: a learner does not care about the scale of its parent's predictor."""

from netagg.audit import POSITIVE, REALS, Result, Vectors

from .vocabulary import INSTANCES, agree, i, k, learn, t, v

note = Result("note-1", "Scale invariance", "4.1", cites=["lemma-4.1"])

same_output = agree(learn(k, i, t * v), learn(k, i, v))
ANY_LEARNER = {**INSTANCES, i: (1, k), v: Vectors(k)}

scale_invariance = note.states(
    "scale-invariance",
    same_output,
    says="Multiplying the parent's predictor by t > 0 leaves the learner's output unchanged.",
    over=ANY_LEARNER | {t: POSITIVE},
)
sign_invariance = note.claim(
    "scale-invariance-for-any-sign",
    same_output,
    says="The same holds for negative t.",
    over=ANY_LEARNER | {t: REALS},
    given=t != 0,
)
