"""The logistic loss of section 2.2, and the derivatives of its mean."""

from netagg.audit import REALS, Cited, Examples, Grid, Quantities, Ranges, Section, Vectors
from netagg.logic import REAL, Operand, Term, between, define, log, rational
from netagg.model.losses import Logistic
from netagg.model.population import error_at_label
from netagg.model.regularity import strong_convexity

from ..vocabulary import INSTANCES, e, k, norm2, s, t, u, v, x, y
from .calculus import FIRSTS, SECONDS
from .function_means import tangent_gap, times_linear
from .named_functions import sigma, sigma_slope, softplus
from .named_losses import logistic, sigmoid
from .regularity import least_at_label
from .vocabulary import L, gamma, gamma_0, label_error, ray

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

# A derivative is stated by what its tangent misses: a remainder of second order in the step.

# A point v, and a direction u.
DIRECTIONS: Ranges = {**INSTANCES, v: Vectors(k), u: Vectors(k)}
FEW_DIRECTIONS = Grid(
    upto={k: 2}, deep={k: 5}, only={v: FIRSTS, u: SECONDS, t: Examples(rational(1, 100))}
)

first_derivative = section.claim(
    "logistic-first-derivative",
    between(0, logistic[s][y] - logistic[x][y] - (sigma[x] - sigma[y]) * (s - x), (s - x) ** 2 / 8),
    says="The derivative of the loss in the prediction x is s(x) - s(y).",
    where="5.2",
    over={x: REALS, y: REALS, s: REALS},
)
second_derivative = section.claim(
    "logistic-second-derivative",
    (abs(tangent_gap(sigma, sigma_slope)) <= (y - x) ** 2) & (sigma_slope[x] > 0),
    says="The second derivative is s'(x) = s(x) (1 - s(x)), which is positive.",
    where="5.2",
    over={x: REALS, y: REALS},
)
gradient = section.claim(
    "logistic-gradient",
    between(
        0, L(logistic, k, v + u) - L(logistic, k, v) - logistic_slope(k, v, u), norm2(k, u) / 8
    ),
    says="L is convex and differentiable, and its gradient is the mean of (s(v.Z) - s(Z_k)) Z.",
    where="5.2",
    over=DIRECTIONS,
    grid=FEW_DIRECTIONS,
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
