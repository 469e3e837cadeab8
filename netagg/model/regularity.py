"""The two regularity conditions of section 5, for any loss and any radius c >= 1.

Regular-I: L is differentiable, strongly convex on the ball |a| <= c, and least at the label e_k.
Regular-II: for every gamma_0 in [1/2, 1], the ray loss F is least at some gamma in (0, c].

Neither depends on k >= 2. A certified loss is examined in balls over the whole of both ranges;
any other loss in floats, on grids.
"""

from dataclasses import dataclass
from enum import Enum
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np
from flint import arb, ctx, fmpq

from netagg.errors import InputError, Undecided
from netagg.model.losses import CertifiedLoss, Loss, Radial
from netagg.model.newton import Label, estimate
from netagg.model.population import population_gradient, ray_minimiser, ray_slope
from netagg.model.quadrature import check_finite, check_loss, plane_hessian, plane_mean

LARGEST_RADIUS = 100
GAMMA_0_GRID = tuple(fmpq(n, 8) for n in range(4, 9))
_BITS = 96
_MOST_INTERVALS = 400
_LOOSEST = fmpq(1, 10**8)
_FLOAT_TOLERANCE = 1e-6


class Failure(Enum):
    NOT_DIFFERENTIABLE = "Regular-I: the population loss is not differentiable at the label"
    NOT_STRONGLY_CONVEX = "Regular-I: the population loss is not strongly convex on the ball"
    NOT_LEAST_AT_LABEL = "Regular-I: the population loss is not least at the label"
    GAMMA_OUT_OF_RANGE = "Regular-II: for some gamma_0 the best gamma is not in (0, radius]"


@dataclass(frozen=True)
class Regularity:
    """`certified` says that `failures` is proved: each one listed, and that there is no other."""

    mu: arb | float
    best_gamma: dict[fmpq, arb | float]  # by gamma_0, on GAMMA_0_GRID
    failures: tuple[Failure, ...]
    certified: bool

    @property
    def regular(self) -> bool:
        return not self.failures


class Convexity(NamedTuple):
    mu: arb
    distance: arb  # holds a value of |a - shift*e_k| at which mu is attained


def regularity(loss: Loss, radius: int | fmpq = 2) -> Regularity:
    """Examine a loss. One that is not convex, or has an infinite mean, is an InputError."""
    _check_radius(radius)
    check_loss(loss)
    check_finite(loss, 1, -float(radius), 0)
    if isinstance(loss, CertifiedLoss):
        with ctx.workprec(_BITS):
            return _in_balls(loss, fmpq(radius))
    return _in_floats(loss, float(radius))


def _check_radius(radius: int | fmpq) -> None:
    if not 1 <= radius <= LARGEST_RADIUS:
        raise InputError(f"the radius must be between 1 and {LARGEST_RADIUS}, not {radius}")


def best_gamma(loss: Loss, gamma_0: int | fmpq) -> arb | float:
    """Where the ray loss is least: a ball for a certified loss, else a float."""
    if not 0 < gamma_0 <= 1:
        raise InputError(f"gamma_0 must be in (0, 1], not {gamma_0}")
    if not isinstance(loss, CertifiedLoss):
        size = arb(gamma_0).sqrt()
        return float(estimate(loss, Label([size], arb(1))).weights[0] / size)
    if gamma_0 == 1 and loss.calibrated:
        return arb(1)  # the ray passes through the label, where L need not be strongly convex
    return ray_minimiser(loss, gamma_0)


def strong_convexity(loss: CertifiedLoss, radius: int | fmpq = 2) -> Convexity:
    """mu, the least eigenvalue of L's Hessian over the whole ball, at the working precision.

    The eigenvalues depend on r = |a - shift*e_k| alone. Branch and bound on r drops an interval
    where an eigenvalue is above the least value seen, and shrinks one where it is monotone to an
    end. A minimum found that way has the working precision; one at a stationary point has about
    8 digits. What remains when the budget is spent widens the result, so the ball is always true.
    """
    _check_radius(radius)
    farthest = fmpq(radius) + loss.shift

    @cache
    def means(low: fmpq, high: fmpq) -> Radial:
        return loss.radial(arb(low).union(arb(high)))

    def eigenvalue(which: int, low: fmpq, high: fmpq) -> tuple[arb, arb]:
        """Its range on the interval, and r times its derivative in r."""
        _, across, along, fourth = means(low, high)
        return (along, fourth - 3 * along) if which else (across, along - across)

    order = count()
    # The interval whose parent had the lowest bound comes first.
    pending = [(0.0, next(order), which, fmpq(0), farthest) for which in (0, 1)]
    candidates: list[tuple[arb, arb]] = []
    ceiling = arb("inf")
    while pending:
        _, _, which, low, high = heappop(pending)
        middle, interval = (low + high) / 2, arb(low).union(arb(high))
        values, trend = eigenvalue(which, low, high)
        if values > ceiling:
            continue
        monotone = trend < 0 or trend > 0
        probe = (high if trend < 0 else low) if monotone or low == 0 else middle
        at_probe = eigenvalue(which, probe, probe)[0]
        ceiling = ceiling.min(at_probe.upper())
        if monotone:
            candidates.append((at_probe, arb(probe)))
            continue
        if low > 0:  # the mean value theorem
            values = values.intersection(at_probe + trend / interval * (interval - middle))
        if means.cache_info().currsize > _MOST_INTERVALS or values > ceiling * (1 - _LOOSEST):
            candidates.append((values, interval))
        else:
            for half in ((low, middle), (middle, high)):
                heappush(pending, (float(values.lower()), next(order), which, *half))
    (mu, distance), *others = [found for found in candidates if not found[0] > ceiling]
    for values, place in others:
        mu, distance = mu.min(values), distance.union(place)
    return Convexity(mu.min(ceiling), distance)


def _in_balls(loss: CertifiedLoss, radius: fmpq) -> Regularity:
    gammas = {gamma_0: best_gamma(loss, gamma_0) for gamma_0 in GAMMA_0_GRID}
    failures = []
    if _flat_at_centre(loss):
        mu = arb(0)
        failures.append(Failure.NOT_STRONGLY_CONVEX)
    elif (mu := strong_convexity(loss, radius).mu) < 0:
        raise InputError(f"the loss {loss.name} is not convex: its mean has negative curvature")
    elif not mu > 0:
        raise Undecided(f"the loss {loss.name} has mu = {mu}, which may or may not be positive")
    slope_at_label = population_gradient(loss, [1])[0]
    if slope_at_label != 0:
        failures.append(Failure.NOT_LEAST_AT_LABEL)
    if any(arb(gamma) <= 0 or arb(gamma) > radius for gamma in gammas.values()):
        failures.append(Failure.GAMMA_OUT_OF_RANGE)
    else:
        _prove_gamma_in_range(loss, radius)
    # A ball around zero is only consistent with a slope of zero.
    return Regularity(mu, gammas, tuple(failures), loss.calibrated or slope_at_label != 0)


def _flat_at_centre(loss: CertifiedLoss) -> bool:
    return loss.radial(arb(0)).across.is_zero()


def _prove_gamma_in_range(loss: CertifiedLoss, radius: fmpq) -> None:
    """F is convex, so it is least in (0, radius] if F'(0) < 0 <= F'(radius)."""
    pending = [(fmpq(1, 2), fmpq(1))]
    for _ in range(_MOST_INTERVALS):
        low, high = pending.pop()
        gamma_0 = arb(low).union(arb(high))
        if not (ray_slope(loss, 0, gamma_0) < 0 and ray_slope(loss, radius, gamma_0) >= 0):
            pending += [(low, (low + high) / 2), ((low + high) / 2, high)]
        if not pending:
            return
    raise Undecided(
        f"Regular-II with radius {radius} is too tight to settle near gamma_0 = {float(low):.4g}"
    )


def _in_floats(loss: Loss, radius: float) -> Regularity:
    gammas = {gamma_0: best_gamma(loss, gamma_0) for gamma_0 in GAMMA_0_GRID}
    negligible = _FLOAT_TOLERANCE * np.linalg.norm(plane_mean(loss, 1, 0, 0)[1:])
    mu = _least_curvature(loss, radius)
    # At a kink of L the slopes on either side of the label differ; at a minimum they straddle 0.
    left, right = (plane_mean(loss, 1, 1 + step, 0)[1] for step in (-1e-9, 1e-9))
    found = {
        Failure.NOT_DIFFERENTIABLE: right - left > negligible,
        Failure.NOT_STRONGLY_CONVEX: mu <= negligible / 10,
        Failure.NOT_LEAST_AT_LABEL: left > negligible or right < -negligible,
        Failure.GAMMA_OUT_OF_RANGE: not all(
            _FLOAT_TOLERANCE < gamma <= radius + _FLOAT_TOLERANCE for gamma in gammas.values()
        ),
    }
    return Regularity(mu, gammas, tuple(f for f in found if found[f]), certified=False)


def _least_curvature(loss: Loss, radius: float) -> float:
    """The Hessian's least eigenvalue on a polar grid of the ball, refined around the best point.

    The eigenvalue off the plane is an average of second derivatives in it, so it is never least.
    """

    def curvature(point: tuple[float, float]) -> float:
        r, angle = point
        hessian = plane_hessian(loss, 1, r * np.cos(angle), r * np.sin(angle))
        return float(np.linalg.eigvalsh(hessian)[0])

    grid = [(r, angle) for r in np.linspace(0, radius, 5) for angle in np.linspace(0, np.pi, 7)]
    seen = {point: curvature(point) for point in [(1.0, 0.0), *grid]}
    for step in 0.5 ** np.arange(1, 11):
        r, angle = min(seen, key=seen.__getitem__)
        for sign in (-step, step):
            along = (float(np.clip(r + sign * radius / 4, 0, radius)), angle)
            for point in (along, (r, angle + sign * np.pi / 6)):
                if point not in seen:
                    seen[point] = curvature(point)
    return min(seen.values())
