"""A claim with no proof is checked at every point of a grid."""

from netagg.lemmas.vocabulary import PASSES, Err, k, p

from netagg.audit import Grid, Result

guess = Result("slow-decay", "The error falls slowly", ours=True)

guess.states(
    "pass-keeps-two-thirds",
    Err(k, p) >= 2 * Err(k, p - 1) / 3,
    says="After the first, a pass removes at most a third of the error.",
    over=PASSES,
    given=p >= 2,
    grid=Grid(upto={k: 10}),
)
