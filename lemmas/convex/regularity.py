"""Convexity and the paper's two regularity conditions, with any radius in place of its 2.

Each is defined in the logic, so it has to be proved of a loss. Its value on a named loss comes
from the simulator's own examination of that loss.
"""

import operator
from functools import cache

from flint import arb, ctx, fmpq

from netagg.audit import Examples, Grid, Ranges
from netagg.logic import (
    BOOL,
    REAL,
    Operand,
    Term,
    between,
    define,
    for_all,
    implies,
    rational,
    variables,
)
from netagg.logic.arithmetic import Scalar, Truth, compare
from netagg.model.losses import CertifiedLoss
from netagg.model.population import population_gradient
from netagg.model.regularity import Failure, regularity, strong_convexity

from ..vocabulary import HALF, PASSES, dot, e, k, norm2, require, s, t, u, v, x, y
from .named_losses import LOSSES
from .values import Function, model_of
from .vocabulary import (
    L,
    exists,
    gamma,
    gamma_0,
    loss,
    mu,
    pair_integrable,
    radius,
    ray_loss,
    z,
)

epsilon, eta = variables("epsilon eta", REAL)


def _is_certified(loss: Function, *_: object) -> bool:
    """A certified loss is convex, with a bound on its growth and a continuous slope."""
    return isinstance(model_of(loss), CertifiedLoss)


@cache
def _least_curvature(model: CertifiedLoss, radius: fmpq) -> arb:
    with ctx.workprec(96):
        return strong_convexity(model, radius).mu


def _is_strongly_convex(loss: Function, k: int, mu: Scalar, radius: fmpq) -> Truth:
    require(k >= 2, "the curvature is computed for k >= 2")
    return compare(mu, _least_curvature(model_of(loss), fmpq(radius)), operator.le)


def _is_least_at_label(loss: Function, k: int) -> bool | Truth:
    model = model_of(loss)
    return model.calibrated or compare(population_gradient(model, [1])[0], 0, operator.eq)


@cache
def _meets_second_condition(loss: Function, radius: fmpq) -> bool:
    return Failure.GAMMA_OUT_OF_RANGE not in regularity(model_of(loss), radius).failures


# The loss is convex in the prediction.
below_chord = implies(
    between(0, t, 1), loss[t * x + (1 - t) * s][y] <= t * loss[x][y] + (1 - t) * loss[s][y]
)
convex = define(
    "convex",
    [loss],
    BOOL,
    for_all(y, for_all(x, for_all(s, for_all(t, below_chord)))),
    value=_is_certified,
)

# The parts of the first condition. That L is finite is implicit in the paper's "differentiable".
finite = define(
    "finite", [loss, k], BOOL, for_all(v, pair_integrable(loss, k, v, e(k))), value=_is_certified
)

_remainder = L(loss, k, v + u) - L(loss, k, v) - dot(k, z, u)
_small_within_eta = for_all(u, implies(norm2(k, u) <= eta, _remainder**2 <= epsilon * norm2(k, u)))
has_gradient = define(
    "has_gradient",
    [loss, k, v, z],
    BOOL,
    for_all(epsilon, implies(epsilon > 0, exists(eta, (eta > 0) & _small_within_eta))),
)
differentiable = define(
    "differentiable",
    [loss, k],
    BOOL,
    for_all(v, exists(z, has_gradient(loss, k, v, z))),
    value=_is_certified,
)

well_below_chord = implies(
    norm2(k, u) <= radius**2,
    norm2(k, v) <= radius**2,
    between(0, t, 1),
    L(loss, k, t * u + (1 - t) * v)
    <= t * L(loss, k, u) + (1 - t) * L(loss, k, v) - mu / 2 * t * (1 - t) * norm2(k, u - v),
)
strongly_convex = define(
    "strongly_convex",
    [loss, k, mu, radius],
    BOOL,
    for_all(u, for_all(v, for_all(t, well_below_chord))),
    value=_is_strongly_convex,
    inexact=True,
)
least_at_label = define(
    "least_at_label",
    [loss, k],
    BOOL,
    for_all(v, L(loss, k, e(k)) <= L(loss, k, v)),
    value=_is_least_at_label,
    inexact=True,
)
first_condition = define(
    "first_condition",
    [loss, k, mu, radius],
    BOOL,
    finite(loss, k)
    & differentiable(loss, k)
    & (mu > 0)
    & strongly_convex(loss, k, mu, radius)
    & least_at_label(loss, k),
    latex=r"\text{Regular-I}\left(#1, #3, #4\right)",
)

# The second condition: for every gamma_0 in [1/2, 1], some gamma in (0, radius] is best.
best_on_ray = define(
    "best_on_ray",
    [loss, gamma_0, gamma],
    BOOL,
    for_all(t, ray_loss(loss, gamma_0, gamma) <= ray_loss(loss, gamma_0, t)),
)
best_in_range = exists(gamma, (gamma > 0) & (gamma <= radius) & best_on_ray(loss, gamma_0, gamma))
second_condition = define(
    "second_condition",
    [loss, radius],
    BOOL,
    for_all(gamma_0, implies(between(HALF, gamma_0, 1), best_in_range)),
    latex=r"\text{Regular-II}\left(#1, #2\right)",
    value=_meets_second_condition,
    inexact=True,
)


def regular(loss: Term = loss, mu: Operand = mu, radius: Operand = 2) -> Term:
    """All that section 5 asks of a loss."""
    return convex(loss) & first_condition(loss, k, mu, radius) & second_condition(loss, radius)


# Claims about every loss and every mu are tried on the direct simulation. The two values of mu are
# just under the best ones for the Huber and the logistic loss.
ANY_LOSS: Ranges = {loss: LOSSES, mu: Examples(rational(1, 106), rational(1, 20))}
LOSS_PASSES: Ranges = {**ANY_LOSS, **PASSES}
SIMULATED = Grid(upto={k: 4}, deep={k: 8}, draws=2)
