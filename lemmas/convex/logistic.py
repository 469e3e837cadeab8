"""The logistic loss of section 2.2, and the derivatives of its mean."""

from netagg.audit import REALS, Cited, Grid, Quantities, Section
from netagg.logic import REAL, Operand, Term, define, log
from netagg.model.losses import Logistic
from netagg.model.population import error_at_label
from netagg.model.regularity import strong_convexity

from ..vocabulary import INSTANCES, e, k, u, v, x, y
from .function_means import times_linear
from .named_functions import sigma, softplus
from .named_losses import logistic, sigmoid
from .regularity import least_at_label
from .vocabulary import gamma, gamma_0, label_error, ray

section = Section("logistic-loss", "The logistic loss", "2.2")

# The derivative of L at v in the direction u: the mean of (s(v.Z) - s(Z_k)) u.Z.
logistic_slope = define(
    "logistic_slope",
    [k, v, u],
    REAL,
    times_linear(sigma, k, v, u) - times_linear(sigma, k, e(k), u),
    latex=r"\left\langle \nabla L\left(#2\right), #3\right\rangle",
)
# The derivative of the ray loss F.
logistic_ray_slope = define(
    "logistic_ray_slope",
    [gamma_0, gamma],
    REAL,
    logistic_slope(2, gamma * ray(gamma_0), ray(gamma_0)),
    latex=r"F'_{#1}\left(#2\right)",
)


def _cross_entropy(label: Operand) -> Term:
    return -(label * log(sigmoid(x))) - (1 - label) * log(1 - sigmoid(x))


binary_label = section.claim(
    "soft-label-is-mean-of-binary",
    logistic[x][y] == sigmoid(y) * _cross_entropy(1) + (1 - sigmoid(y)) * _cross_entropy(0),
    says="The loss is the mean cross-entropy against a label that is 1 with probability s(y).",
    over={x: REALS, y: REALS},
)
binary_setup = Cited(
    "binary-classification-setup",
    "With such binary labels, the model is the one studied for binary classification.",
    "Bateni et al. 2026",
    "2.2",
)
as_softplus = section.claim(
    "logistic-loss-as-softplus",
    logistic[x][y] == softplus[x] - sigma[y] * x,
    says="The loss is log(1 + exp(x)) - s(y) x, the form that the simulator uses.",
    over={x: REALS, y: REALS},
)
label_is_best = section.claim(
    "label-minimises-logistic-loss",
    least_at_label(logistic, k) & (label_error(logistic, k) > 0),
    says="No predictor beats the label itself, whose error is not just non-negative but positive.",
    over=INSTANCES,
    grid=Grid(upto={k: 3}),
)

true_values = Quantities(
    "logistic-constants",
    "The logistic loss: its true constants",
    lambda: {
        "mu on the ball of radius 2": strong_convexity(Logistic()).mu,
        "Err*": error_at_label(Logistic()),
    },
    digits=20,
)
