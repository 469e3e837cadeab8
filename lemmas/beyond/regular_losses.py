"""What the sharp least-squares bound gives for every regular loss."""

from netagg.audit import Result
from netagg.logic import sqrt

from ..convex.regularity import LOSS_PASSES, SIMULATED, regular
from ..convex.vocabulary import label_error, loss, loss_error, mu
from ..vocabulary import k, p

theorem = Result("sharp-regular-loss-bound", "Sharper bound for a regular loss", ours=True)

lower_bound = theorem.states(
    "regular-loss-excess",
    loss_error(loss, k, p) >= mu / (6 * sqrt(p)) + label_error(loss, k),
    says="Under the hypotheses of Theorem 2.3 the excess is at least mu / (6 sqrt p), which is "
    "12 times the paper's bound.",
    over=LOSS_PASSES,
    given=regular(),
    grid=SIMULATED,
)
