"""The words of section 5, where Z_1..Z_k are independent standard Gaussians.

A loss is any function of two reals, written loss[prediction][label]. Five words have no
definition: the Gaussian mean, whether it exists, a learner's two weights, and the minimiser of a
function. A mean or a minimiser that does not exist is some number about which nothing is assumed.
"""

from netagg.logic import (
    BOOL,
    FUNCTION,
    IF,
    REAL,
    VECTOR,
    Lambda,
    Operand,
    Term,
    Var,
    arrow,
    between,
    declare,
    define,
    for_all,
    implies,
    sqrt,
    variables,
)

from ..vocabulary import X, dot, e, i, j, k, p, s, t, u, v, x, y
from . import values

LOSS = arrow(REAL, FUNCTION)
STATISTIC = arrow(VECTOR, REAL)  # a function of the Gaussian vector

loss, f = variables("loss f", LOSS)
F, G = variables("F G", STATISTIC)
mu, radius, gamma, gamma_0 = variables("mu radius gamma gamma_0", REAL)
z = Var("z", VECTOR)


def exists(variable: Var, body: Term) -> Term:
    return ~for_all(variable, ~body)


# Convex functions of one real.

g = Var("g", FUNCTION)
_below_chord = implies(between(0, t, 1), g[t * x + (1 - t) * y] <= t * g[x] + (1 - t) * g[y])
convex_on_line = define(
    "convex_on_line",
    [g],
    BOOL,
    for_all(x, for_all(y, for_all(t, _below_chord))),
    latex=r"\mathrm{convex}\left(#1\right)",
    value=values.is_convex_polynomial,
)
minimiser = declare("minimiser", [g], REAL, value=values.polynomial_minimiser, inexact=True)


# Gaussian means. The vector Z has entries 1..k, and zeros elsewhere.

integrable = declare(
    "integrable",
    [k, F],
    BOOL,
    latex=r"\mathrm{integrable}_{#1}\left(#2\right)",
    value=values.is_integrable,
)
mean = declare(
    "mean", [k, F], REAL, latex=r"\mathbb{E}_{#1}\left(#2\right)", value=values.polynomial_mean
)
nonnegative = define(
    "nonnegative",
    [k, F],
    BOOL,
    for_all(z, F[z] >= 0),
    latex=r"\mathrm{nonnegative}\left(#2\right)",
    value=values.is_sum_of_squares,
)


def of_pair(function: Term, length: Operand, first: Term, second: Term) -> Term:
    """The statistic function(first.Z, second.Z)."""
    return Lambda(z, function[dot(length, first, z)][dot(length, second, z)])


pair_integrable = define(
    "pair_integrable",
    [f, k, u, v],
    BOOL,
    integrable(k, of_pair(f, k, u, v)),
    latex=r"\mathrm{integrable}\left(@1\left(@3\cdot Z, @4\cdot Z\right)\right)",
    value=values.pair_is_integrable,
)
pair_mean = define(
    "pair_mean",
    [f, k, u, v],
    REAL,
    mean(k, of_pair(f, k, u, v)),
    latex=r"\mathbb{E}\,@1\left(@3\cdot Z, @4\cdot Z\right)",
    value=values.pair_mean,
    inexact=True,
)

# The population loss of the predictor v.Z, for the label Z_k.
L = define("L", [loss, k, v], REAL, pair_mean(loss, k, v, e(k)), latex=r"L_{#1}\left(#3\right)")

# The predictor W + gamma_0 Z of the second regularity condition, on two Gaussians, and the loss
# of its multiples.
ray = define(
    "ray",
    [gamma_0],
    VECTOR,
    IF(j == 1, sqrt(gamma_0 * (1 - gamma_0)), IF(j == 2, gamma_0, 0)),
    entry=j,
    latex=r"\mathrm{ray}\left(#1\right)",
)
ray_loss = define(
    "ray_loss",
    [loss, gamma_0, gamma],
    REAL,
    L(loss, 2, gamma * ray(gamma_0)),
    latex=r"F_{#1,#2}\left(#3\right)",
)


# One learner: position i of a pass, whose parent predicts v.

loss_alpha = declare(
    "loss_alpha",
    [loss, k, i, v],
    REAL,
    latex=r"\alpha^{#1}_{#3}\left(#4\right)",
    value=lambda *at: values.best_weights(*at)[0],
    inexact=True,
)
loss_beta = declare(
    "loss_beta",
    [loss, k, i, v],
    REAL,
    latex=r"\beta^{#1}_{#3}\left(#4\right)",
    value=lambda *at: values.best_weights(*at)[1],
    inexact=True,
)
loss_learn = define(
    "loss_learn",
    [loss, k, i, v],
    VECTOR,
    loss_alpha(loss, k, i, v) * X(i) + loss_beta(loss, k, i, v) * v,
    latex=r"T^{#1}_{#3}\left(#4\right)",
)

_unbeaten = for_all(s, for_all(t, L(loss, k, x * X(i) + y * v) <= L(loss, k, s * X(i) + t * v)))
has_best_weights = define(
    "has_best_weights",
    [loss, k, i, v],
    BOOL,
    exists(x, exists(y, _unbeaten)),
    value=lambda *at: all(weight.is_finite() for weight in values.best_weights(*at)),
)


# The path, numbered as for least squares. Its values come from the direct simulation.

loss_predictor = define(
    "loss_predictor",
    [loss, k, p, i],
    VECTOR,
    lambda earlier: IF(
        p <= 0,
        0 * e(k),
        IF(i <= 0, earlier(loss, k, p - 1, k), loss_learn(loss, k, i, earlier(loss, k, p, i - 1))),
    ),
    measure=[p, i],
    latex="a_{#1}^{(#3,#4)}",
    value=values.simulated_predictor,
    inexact=True,
)
loss_error = define(
    "loss_error",
    [loss, k, p],
    REAL,
    L(loss, k, loss_predictor(loss, k, p, k)),
    latex=r"\mathrm{Err}^{#1}_{#3}",
    value=values.simulated_error,
    inexact=True,
)
label_error = define(
    "label_error", [loss, k], REAL, L(loss, k, e(k)), latex=r"\mathrm{Err}^{#1,\star}"
)
