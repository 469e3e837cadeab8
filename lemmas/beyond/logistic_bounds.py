"""The logistic excess has the order 1 / sqrt(p), from both sides and for every k."""

from netagg.audit import Result
from netagg.logic import sqrt

from ..convex.named_losses import logistic
from ..convex.regularity import SIMULATED
from ..convex.vocabulary import label_error, loss_error
from ..vocabulary import PASSES, Err, k, p

theorem = Result("sharp-logistic-bounds", "Two-sided bound for the logistic loss", ours=True)

excess = loss_error(logistic, k, p) - label_error(logistic, k)

lower_bound = theorem.states(
    "logistic-excess-at-least",
    excess >= 1 / (125 * sqrt(p)),
    says="On Gaussian variables, the logistic excess after pass p is at least 1 / (125 sqrt p), "
    "which is 80 times the paper's bound.",
    over=PASSES,
    grid=SIMULATED,
)
upper_bound = theorem.states(
    "logistic-excess-at-most",
    excess <= 1 / (16 * sqrt(p)),
    says="It is at most 1 / (16 sqrt p).",
    over=PASSES,
    grid=SIMULATED,
)
below_squared_error = theorem.claim(
    "logistic-excess-below-squared-error",
    excess <= Err(k, p) / 8,
    says="The learner could output the least-squares predictor, whose logistic excess is at most "
    "an eighth of its squared error.",
    over=PASSES,
    grid=SIMULATED,
)
