"""A claim with a proof holds for every k and p. The proof may call on the paper's claims."""

from netagg.lemmas.lemma_4_3 import older_bound
from netagg.lemmas.vocabulary import PASSES, Err, k, p

from netagg.audit import Result, proves
from netagg.logic import Term, Theorem, algebra

corollary = Result("harmonic-bound", "The error is at least 1 / (2p)", ours=True)

bound = corollary.states(
    "error-at-least-half-over-p",
    Err(k, p) >= 1 / (2 * p),
    says="After pass p the error is at least 1 / (2p).",
    over=PASSES,
)


@proves(bound)
def from_the_older_bound(goal: Term) -> Theorem:
    # Err_p >= 1 / (p + 1) by (9), and p + 1 <= 2p.
    return algebra(goal, older_bound)
