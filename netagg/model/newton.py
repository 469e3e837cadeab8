"""One learner's problem: minimise the mean loss over all the weights on orthonormal inputs.

Newton's method starts at zero, in floats. For a certified loss it goes on in rising precision,
and strong convexity then turns the size of the gradient into a ball around the true minimiser.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

import numpy as np
from flint import arb, ctx

from netagg.errors import InputError, Undecided
from netagg.model.integrals import dot, norm, root, within
from netagg.model.losses import Array, CertifiedLoss, Loss, Radial
from netagg.model.quadrature import FloatMean, InfiniteMean

FLOAT_BITS = 64
_MOST_STEPS = 300
_FARTHEST = 1e12  # in sizes of the label


class TooWide(Undecided):
    """The balls were too wide to settle something; more precision may help."""


@dataclass(frozen=True)
class Label:
    """A label as a learner sees it: its covariance with each input, and its variance."""

    covariances: Sequence[arb]
    variance: arb

    @property
    def unseen(self) -> arb:
        """The standard deviation of the part that is independent of the inputs."""
        return root(self.variance - dot(self.covariances, self.covariances))


class Minimum(NamedTuple):
    weights: list[arb]
    error: arb


class Expansion(NamedTuple):
    """A certified loss's mean near some weights.

    The Hessian has the eigenvalue `radial.along` in the direction of the vector
    (offset, shift*unseen), whose length is r, and `radial.across` in all others.
    """

    value: arb
    gradient: list[arb]
    offset: list[arb]
    r: arb
    radial: Radial


def expand(loss: CertifiedLoss, label: Label, weights: Sequence[arb]) -> Expansion:
    seen, pull = label.covariances, loss.pull(label.variance)
    offset = [w - loss.shift * b for w, b in zip(weights, seen, strict=True)]
    r = norm([*offset, label.unseen] if loss.shift else offset)
    radial = loss.radial(r)
    # By Stein's identity, the derivative of E rho(rG) in r is r E rho''(rG).
    gradient = [radial.across * x - pull * b for x, b in zip(offset, seen, strict=True)]
    return Expansion(radial.mean - pull * dot(weights, seen), gradient, offset, r, radial)


def minimise(loss: CertifiedLoss, label: Label) -> Minimum:
    """Balls around the unique minimiser and the least mean, for every label within its balls."""
    weights = estimate(loss, label).weights
    centre = Label([b.mid() for b in label.covariances], label.variance.mid())
    precisions = [ctx.prec]
    while precisions[-1] > 2 * FLOAT_BITS:
        precisions.append(precisions[-1] // 2 + 16)
    for precision in reversed(precisions):
        with ctx.workprec(precision):
            weights = _newton_step(expand(loss, centre, weights), weights)
    return enclose(loss, label, weights)


def _newton_step(at: Expansion, weights: Sequence[arb]) -> list[arb]:
    # The Hessian is across*I + bend*offset*offset^T; Sherman and Morrison's formula inverts it.
    across, along = at.radial.across.mid(), at.radial.along.mid()
    bend = (along - across) / (at.r * at.r).mid() if at.r > 0 else arb(0)
    share = bend * dot(at.offset, at.gradient) / (across + bend * dot(at.offset, at.offset))
    steps = [(g - share * x) / across for g, x in zip(at.gradient, at.offset, strict=True)]
    if not all(step.is_finite() for step in steps):
        return list(weights)
    return [(w - step).mid() for w, step in zip(weights, steps, strict=True)]


def enclose(loss: CertifiedLoss, label: Label, guess: Sequence[arb]) -> Minimum:
    """Prove that the minimiser is near `guess`, however the guess was made.

    Let the gradient there have size at most g, and the mean be mu-strongly convex within a
    distance R > 2g/mu. Then the mean is larger all over that sphere than at its centre, so by
    convexity the minimiser is inside. It is within g/mu, and lower by at most g^2/(2 mu).
    """
    at = expand(loss, label, guess)
    g = norm(at.gradient).upper()
    reach = (4 * g / at.radial.across.min(at.radial.along) + arb(2) ** -ctx.prec).upper()
    if reach.is_finite() and reach > 0:
        nearby = loss.radial(at.r + within(reach))  # r moves no faster than the weights
        mu = nearby.across.min(nearby.along).lower()
        if mu > 0 and reach > 2 * g / mu:
            error = at.value.union(at.value - g * g / (2 * mu))
            return Minimum([w + within(g / mu) for w in guess], error)
    raise TooWide(f"the loss {loss.name} could not be shown strongly convex at its minimiser")


class _RadialFloatMean(FloatMean):
    """The same function for a certified loss, from the midpoints of its one-dimensional means."""

    def __init__(self, loss: CertifiedLoss, label: Array) -> None:
        super().__init__(loss, label)
        self.certified = loss
        self.label = label
        with ctx.workprec(FLOAT_BITS):
            self.pull = float(loss.pull(arb(self.size) ** 2))

    def _too_far(self, w: Array) -> bool:
        return hypot(*(w - self.certified.shift * self.label)) > self.certified.largest_scale

    def _radial(self, w: Array) -> tuple[Array, list[float]]:
        offset = w - self.certified.shift * self.label
        with ctx.workprec(FLOAT_BITS):
            return offset, [float(x) for x in self.certified.radial(arb(hypot(*offset)))]

    def value_and_gradient(self, w: Array) -> tuple[float, Array]:
        if self._too_far(w):
            return super().value_and_gradient(w)
        offset, (mean, across, _, _) = self._radial(w)
        return mean - self.pull * float(w @ self.label), across * offset - self.pull * self.label

    def hessian(self, w: Array) -> Array:
        if self._too_far(w):
            return super().hessian(w)
        offset, (_, across, along, _) = self._radial(w)
        unit = offset / (np.linalg.norm(offset) or 1)
        return across * np.eye(len(w)) + (along - across) * np.outer(unit, unit)

    def check_accuracy(self, w: Array) -> None:
        if self._too_far(w):  # otherwise Arb has bounded the error
            super().check_accuracy(w)


def estimate(loss: Loss, label: Label) -> Minimum:
    """The minimiser and the least mean in floats, held as balls of radius zero. Not certified."""
    y = np.array([float(x) for x in (*label.covariances, label.unseen)])
    mean = _RadialFloatMean(loss, y) if isinstance(loss, CertifiedLoss) else FloatMean(loss, y)
    w, value = _descend(mean)
    return Minimum([arb(x) for x in w[:-1]], arb(value))


def _descend(mean: FloatMean) -> tuple[Array, float]:
    """Damped Newton steps in all coordinates but the last, which is the label's unseen part."""
    w = np.zeros(len(mean.axis))
    value, gradient = mean.value_and_gradient(w)
    if not mean.axis[:-1].any():
        return w, value
    no_minimiser = f"the loss {mean.loss.name} has no minimiser"
    first, rounding = np.linalg.norm(gradient[:-1]), 1e-15 * abs(value)
    for _ in range(_MOST_STEPS):
        size, slope = max(mean.size, hypot(*w)), hypot(*gradient[:-1])
        if size > _FARTHEST * mean.size:
            raise InputError(f"{no_minimiser}: its mean keeps falling as the weights grow")
        if slope == 0:
            break
        # A floor on the curvature keeps a step within a few times the present size.
        curvatures, frame = np.linalg.eigh(mean.hessian(w)[:-1, :-1])
        step = frame @ (gradient[:-1] @ frame / np.maximum(curvatures, slope / (4 * size)))
        gain = gradient[:-1] @ step
        moved, value, gradient = _backtrack(mean, w, value, np.append(step, 0), gain)
        distance, w = np.linalg.norm(moved - w), moved
        if distance <= 1e-14 * size or gain <= 1e-18 * first * mean.size:
            break
    else:
        raise Undecided(f"Newton's method did not converge for the loss {mean.loss.name}")
    if np.linalg.norm(w) > 10 * mean.size and mean.value_and_gradient(2 * w)[0] <= value + rounding:
        raise InputError(f"{no_minimiser}, or many: its mean does not rise as the weights grow")
    mean.check_accuracy(w)
    return w, value


def _backtrack(
    mean: FloatMean, w: Array, value: float, step: Array, gain: float
) -> tuple[Array, float, Array]:
    """Halve the step until the mean falls by a tenth of the gain that its slope promised."""
    for _ in range(60):
        try:
            new_value, gradient = mean.value_and_gradient(w - step)
            if new_value <= value - gain / 10 + 1e-14 * abs(value) or gradient @ step >= 0:
                return w - step, new_value, gradient
        except (InfiniteMean, Undecided):
            pass  # the step left the region where the mean can be computed
        step, gain = step / 2, gain / 2
    return w, *mean.value_and_gradient(w)
