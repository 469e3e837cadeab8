"""The Gaussian mean of any loss in floats, from its value and slope alone. Nothing is certified.

A predictor is t*U + sigma*W and the label is size*U, for independent standard Gaussians U and W.
The mean over both is a Gauss-Legendre rule on panels that end at the loss's kinks.
"""

import numpy as np

from netagg.errors import InputError, Undecided
from netagg.model.losses import Array, Loss

_REACH = 12.0  # standard deviations
_EDGES = np.array([-_REACH, -9, -6.5, -4.5, -3, -2, -1, 0, 1, 2, 3, 4.5, 6.5, 9, _REACH])
_LAYER = np.array([-8, -4, -2, 0, 2, 4, 8])
_RULES = {order: np.polynomial.legendre.leggauss(order) for order in (10, 17)}


class InfiniteMean(InputError):
    """The loss grows so fast that the Gaussian density does not bring it down."""


def check_loss(loss: Loss, size: float = 1.0) -> None:
    """Refuse a loss that a grid shows to have a concave part, a wrong slope or no mean."""
    steps = np.sinh(np.linspace(-2.5, 2.5, 401) + np.pi / 1000) * size
    prediction, label = np.meshgrid(steps, steps[::10] * 0.7)
    with np.errstate(all="ignore"):
        value, slope = loss.value(prediction, label), loss.slope(prediction, label)
        if np.shape(value) != prediction.shape or np.shape(slope) != prediction.shape:
            raise InputError(f"the loss {loss.name} must return one number for each prediction")
        chord = np.diff(value) / np.diff(steps)
        steep = np.quantile(abs(slope), 0.9)
        noise = 1e-9 * (abs(value[:, 1:]) / np.diff(steps) + abs(chord) + steep)
        faults = {
            "is not convex": np.diff(chord) < -noise[:, 1:] - noise[:, :-1],
            # A convex function's chord is between its slopes at the two ends.
            "has a slope that is not its derivative": (chord < slope[:, :-1] - noise)
            | (chord > slope[:, 1:] + noise),
        }
    for fault, found in faults.items():
        if found.any():
            row, column = np.argwhere(found)[0]
            place = f"prediction {steps[column + 1]:.3g}, label {label[row, 0]:.3g}"
            raise InputError(f"the loss {loss.name} {fault} near {place}")
    check_finite(loss, size, 0, 0)


def _panels(extra: Array, order: int) -> tuple[Array, Array]:
    """Nodes and Gaussian weights along the last axis, with `extra` edges among the usual ones."""
    usual = np.broadcast_to(_EDGES, (*extra.shape[:-1], len(_EDGES)))
    edges = np.sort(np.concatenate([usual, extra.clip(-_REACH, _REACH)], axis=-1))
    half = np.diff(edges)[..., None] / 2
    x, weight = _RULES[order]
    nodes = edges[..., :-1, None] + half * (1 + x)
    weights = half * weight * np.exp(-(nodes**2) / 2) / np.sqrt(2 * np.pi)
    return nodes.reshape(*extra.shape[:-1], -1), weights.reshape(*extra.shape[:-1], -1)


def plane_mean(loss: Loss, size: float, t: float, sigma: float, order: int = 10) -> Array:
    """The mean of the loss, and its derivatives in t and in sigma."""
    # Kink i is the line on_u*U + on_w*W = offset. Averaging over W blurs it into a layer in U.
    lines = [
        (k.prediction * t + k.label * size, k.prediction * sigma, k.offset) for k in loss.kinks
    ]
    layers = [(offset + on_w * _LAYER) / on_u for on_u, on_w, offset in lines if on_u]
    u, u_weights = _panels(np.unique(layers), order)
    crossings = [(offset - on_u * u) / on_w for on_u, on_w, offset in lines if on_w]
    w, w_weights = _panels(np.reshape(crossings, (-1, len(u))).T, order)
    u, weights = np.broadcast_to(u[:, None], w.shape), u_weights[:, None] * w_weights
    with np.errstate(all="ignore"):
        prediction, label = t * u + sigma * w, size * u
        values = loss.value(prediction, label)
        if np.isnan(values).any():
            raise InputError(f"the loss {loss.name} is not a number at some predictions")
        heights = abs(values) * np.exp(-(u * u + w * w) / 2)
        if not heights[u * u + w * w > (_REACH - 1) ** 2].max() <= 1e-11 * heights.max() < np.inf:
            check_finite(loss, size, t, sigma)
            raise Undecided(f"the loss {loss.name} has tails too heavy for quadrature in floats")
        slopes = weights * loss.slope(prediction, label)
        return np.array([(weights * values).sum(), (slopes * u).sum(), (slopes * w).sum()])


def check_finite(loss: Loss, size: float, t: float, sigma: float) -> None:
    """Refuse a loss whose logarithm, along some ray, rises and bends up like x^2/2 or faster."""
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)[:, None, None]
    radii = _REACH * 0.5 ** np.arange(8)[:, None] * np.array([0.5, 0.75, 1])
    u, w = radii * np.cos(angles), radii * np.sin(angles)
    with np.errstate(all="ignore"):
        heights = np.log(abs(loss.value(t * u + sigma * w, size * u))) - radii**2 / 2
    for ray in heights:
        # The farthest three points that have not overflowed.
        near, middle, far = next((row for row in ray if not (row == np.inf).any()), ray[-1])
        if np.isfinite(near) and far - middle >= max(0, middle - near) - 1e-9:
            raise InfiniteMean(
                f"the loss {loss.name} has an infinite mean: it outgrows the Gaussian density"
            )


def plane_hessian(loss: Loss, size: float, t: float, sigma: float) -> Array:
    """The second derivatives in (t, sigma), by central differences of the first."""
    h = 1e-5 * (np.hypot(t, sigma) + size or 1)
    rows = np.array(
        [
            plane_mean(loss, size, t + dt, sigma + ds) - plane_mean(loss, size, t - dt, sigma - ds)
            for dt, ds in ((h, 0), (0, h))
        ]
    )[:, 1:]
    return (rows + rows.T) / (4 * h)


class FloatMean:
    """w -> E l(w.Z, y.Z) for standard Gaussians Z and a label with coefficients y."""

    def __init__(self, loss: Loss, label: Array) -> None:
        self.loss = loss
        self.size = float(np.linalg.norm(label))
        self.axis = label / (self.size or 1)

    def _plane(self, w: Array) -> tuple[float, float, Array]:
        """t, sigma, and the two unit vectors whose coordinates they are."""
        t = float(w @ self.axis)
        rest = w - t * self.axis
        rest -= (rest @ self.axis) * self.axis  # again, in case only rounding was left
        sigma = float(np.linalg.norm(rest))
        return t, sigma, np.array([self.axis, rest / (sigma or 1)])

    def value_and_gradient(self, w: Array) -> tuple[float, Array]:
        t, sigma, frame = self._plane(w)
        mean = plane_mean(self.loss, self.size, t, sigma)
        return float(mean[0]), mean[1:] @ frame

    def hessian(self, w: Array) -> Array:
        t, sigma, frame = self._plane(w)
        block = plane_hessian(self.loss, self.size, t, sigma)
        # Off the plane the mean depends on distance from the label's axis alone.
        around = block[1, 1]
        if sigma > 1e-5 * self.size:
            around = plane_mean(self.loss, self.size, t, sigma)[2] / sigma
        return frame.T @ block @ frame + around * (np.eye(len(w)) - frame.T @ frame)

    def check_accuracy(self, w: Array) -> None:
        t, sigma, _ = self._plane(w)
        coarse, fine = (plane_mean(self.loss, self.size, t, sigma, order) for order in _RULES)
        units = np.array([1, self.size, self.size])
        at_zero = plane_mean(self.loss, self.size, 0, 0)
        if max(abs(coarse - fine) * units) > 1e-7 * max((abs(fine) + abs(at_zero)) * units):
            raise Undecided(f"quadrature cannot resolve the loss {self.loss.name}: list its kinks")
