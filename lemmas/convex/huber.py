"""Section 5.3: Huber's loss is regular for every delta > 0, so Theorem 2.3 applies to it."""

from dataclasses import replace

from flint import fmpq

from netagg.audit import POSITIVE, REALS, Examples, Grid, Interval, Quantities, Ranges, Section
from netagg.logic import MIN, between, rational, sqrt
from netagg.model.losses import Huber
from netagg.model.regularity import strong_convexity

from ..vocabulary import HALF, INSTANCES, PASSES, e, k, norm2, p, t, u, v
from .function_means import across, along, r, times_linear, times_square
from .lemma_b_2 import FEW_RAYS, RAYS
from .logistic import DIRECTIONS, FEW_DIRECTIONS
from .named_functions import clip, huber_function, square, window
from .named_losses import delta, huber
from .regularity import SIMULATED, eta, regular
from .squared import ray_variance
from .theorem_2_2 import FEW_ROTATIONS, ROTATIONS, has_eigenvalues
from .vocabulary import L, gamma, gamma_0, label_error, loss_error, ray_loss

section = Section("huber-loss", "Huber's loss is regular", "5.3")

DELTAS: Ranges = {delta: POSITIVE}


def _with_deltas(grid: Grid) -> Grid:
    return replace(grid, only={**grid.only, delta: Examples(1, HALF)})


loss, curvature = huber(delta), window(delta)

# The smaller of E[G^2; |G| <= delta/3] and P(|G| <= delta/3).
huber_mu = MIN(along(curvature, 3), across(curvature, 3))

lower_bound = section.claim(
    "huber-loss-lower-bound",
    (loss_error(loss, k, p) >= huber_mu / (72 * sqrt(p)) + label_error(loss, k)) & (huber_mu > 0),
    says="For every delta > 0, on Gaussian variables, the Huber error after pass p exceeds the "
    "label's own by at least mu / (72 sqrt p), where mu is positive and depends only on delta.",
    over={**DELTAS, **PASSES},
    grid=_with_deltas(SIMULATED),
)

gradient = section.claim(
    "huber-gradient",
    between(
        0,
        L(loss, k, v + u) - L(loss, k, v) - times_linear(clip(delta), k, v - e(k), u),
        norm2(k, u) / 2,
    ),
    says="L is convex and differentiable, and its gradient is the mean of Z times the residual "
    "clipped to [-delta, delta].",
    over={**DELTAS, **DIRECTIONS},
    grid=_with_deltas(FEW_DIRECTIONS),
)
hessian = section.claim(
    "huber-hessian",
    abs(
        times_linear(clip(delta), k, r * v + t * u, u)
        - times_linear(clip(delta), k, r * v, u)
        - t * times_square(curvature, k, r * v, u)
    )
    <= t * (6 * eta * norm2(k, u)) + t**3 / (eta * delta) ** 2 * times_square(square, k, u, u),
    says="Despite the kinks, the Hessian at e_k + r v is the mean of Z Z^T over residuals within "
    "delta: with eta = sqrt(t), the remainder after a step t is of order t^(3/2).",
    over={**DELTAS, **ROTATIONS, t: POSITIVE, eta: Interval(0, 1, open_low=True, open_high=True)},
    given=norm2(k, v) == 1,
    grid=_with_deltas(
        Grid(
            upto={k: 2},
            only={**FEW_ROTATIONS.only, t: rational(1, 10**6), eta: rational(1, 1000)},
        )
    ),
)
eigenvalues = section.claim(
    "huber-hessian-eigenvalues",
    has_eigenvalues(curvature),
    says="At distance r from the label its eigenvalues are E[G^2; r|G| <= delta], once, and "
    "P(r|G| <= delta).",
    over={**DELTAS, **ROTATIONS},
    given=norm2(k, v) == 1,
    grid=_with_deltas(FEW_ROTATIONS),
)
identity_at_label = section.claim(
    "huber-hessian-at-label",
    times_square(curvature, k, 0 * v, u) == norm2(k, u),
    says="At the label, where the residual is 0, it is the identity.",
    over={**DELTAS, **DIRECTIONS},
    grid=_with_deltas(FEW_DIRECTIONS),
)
least_eigenvalue = section.claim(
    "huber-least-eigenvalue",
    (across(curvature, r) >= along(curvature, r))
    & (along(curvature, r) >= huber_mu)
    & (huber_mu == along(curvature, 3))
    & (huber_mu > 0),
    says="The ball lies within 3 of the label. The first eigenvalue is always the smaller, and is "
    "least at r = 3, where it is positive.",
    over={**DELTAS, r: (0, 3)},
    grid=_with_deltas(Grid(only={r: Examples(0, 2, 3)})),
)

_RAY_POINTS = _with_deltas(
    Grid(
        only={**FEW_RAYS.only, gamma: Examples(0, 1, rational(11, 10)), gamma_0: Examples(HALF, 1)}
    )
)

on_ray = section.claim(
    "huber-loss-on-ray",
    ray_loss(loss, gamma_0, gamma) == across(huber_function(delta), sqrt(ray_variance)),
    says="Along the ray the residual is Gaussian, with the variance found for the squared loss.",
    over={**DELTAS, **RAYS, gamma: REALS},
    grid=_RAY_POINTS,
)
only_minimiser = section.claim(
    "huber-ray-least-at-one",
    ray_loss(loss, gamma_0, gamma) > ray_loss(loss, gamma_0, 1),
    says="The mean loss grows with that variance, so gamma = 1 is the only minimiser.",
    over={**DELTAS, **RAYS, gamma: REALS},
    given=gamma != 1,
    grid=_RAY_POINTS,
)
is_regular = section.claim(
    "huber-loss-is-regular",
    regular(loss, huber_mu),
    says="Huber's loss is convex and meets both conditions, with that mu.",
    over={**DELTAS, **INSTANCES},
    grid=Grid(upto={k: 2}, only={delta: 1}),
)

_REPORTED_DELTAS = {"1/2": fmpq(1, 2), "1": fmpq(1), "1.345": fmpq(269, 200), "3": fmpq(3)}

true_values = Quantities(
    "huber-constants",
    "Huber's loss: its true mu on the ball of radius 2",
    lambda: {
        f"delta = {name}": strong_convexity(Huber(value)).mu
        for name, value in _REPORTED_DELTAS.items()
    },
    digits=20,
)
