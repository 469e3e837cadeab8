"""Losses l(prediction, label), convex in the prediction.

A `Loss` gives its value and slope on arrays, which is enough to run in floats. A `CertifiedLoss`
also gives its Gaussian mean in balls. `ResidualLoss` and `TiltedLoss` make one from a `Profile`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from flint import arb, ctx, fmpq
from numpy.typing import NDArray

from netagg.errors import InputError, Undecided
from netagg.model.integrals import Growth, root, square, stretched_mean
from netagg.model.sigmoid import sigmoid_means

Array = NDArray[np.float64]

SMALLEST_DELTA, LARGEST_DELTA = fmpq(1, 10**6), fmpq(10**9)


class Kink(NamedTuple):
    """The line `prediction * yhat + label * y = offset`, along which a loss is not smooth."""

    prediction: float
    label: float
    offset: float


class Loss(ABC):
    """What a user implements: the loss and its derivative in the prediction, on numpy arrays."""

    name: str = "custom"
    kinks: Sequence[Kink] = ()

    @abstractmethod
    def value(self, prediction: Array, label: Array) -> Array: ...

    @abstractmethod
    def slope(self, prediction: Array, label: Array) -> Array: ...


class Radial(NamedTuple):
    """Gaussian means of a function rho at one scale r."""

    mean: arb  # E rho(rG)
    across: arb  # E rho''(rG)
    along: arb  # E G^2 rho''(rG), the second derivative of `mean` in r
    fourth: arb  # E G^4 rho''(rG), which gives the derivative of `along`


class CertifiedLoss(Loss):
    """A loss rho(yhat - shift*y) - yhat*g(y), with rho convex and rho' absolutely continuous.

    For centred, jointly Gaussian Yhat and Y its mean is

        E rho(rG) - pull * Cov(Yhat, Y),  with r^2 = Var(Yhat - shift*Y) and pull = E g'(Y).
    """

    shift: int = 0
    # Whether the form of the loss alone makes the label its own best predictor.
    calibrated: bool = True
    # `radial` is Undecided past this r.
    largest_scale: float = np.inf

    @abstractmethod
    def radial(self, r: arb) -> Radial:
        """Enclosures that hold for every r >= 0 in the ball, at the working precision."""

    def pull(self, label_variance: arb) -> arb:
        return arb(0)


class Squared(CertifiedLoss):
    """(yhat - y)^2."""

    name = "mse"
    shift = 1

    def value(self, prediction: Array, label: Array) -> Array:
        return (prediction - label) ** 2

    def slope(self, prediction: Array, label: Array) -> Array:
        return 2 * (prediction - label)

    def radial(self, r: arb) -> Radial:
        return Radial(square(r), arb(2), arb(2), arb(6))


class Logistic(CertifiedLoss):
    """Cross-entropy against the soft label s(y), which is log(1 + exp(yhat)) - yhat*s(y)."""

    name = "logistic"

    def value(self, prediction: Array, label: Array) -> Array:
        return np.logaddexp(0, prediction) - prediction * (1 + np.tanh(label / 2)) / 2

    def slope(self, prediction: Array, label: Array) -> Array:
        return (np.tanh(prediction / 2) - np.tanh(label / 2)) / 2

    def radial(self, r: arb) -> Radial:
        return Radial(*sigmoid_means(r))

    def pull(self, label_variance: arb) -> arb:
        return self.radial(root(label_variance)).across


class Huber(CertifiedLoss):
    """t^2/2 for |t| <= delta and delta*|t| - delta^2/2 beyond, at t = yhat - y."""

    shift = 1

    def __init__(self, delta: int | fmpq) -> None:
        self.delta = fmpq(delta)
        if not SMALLEST_DELTA <= self.delta <= LARGEST_DELTA:
            raise InputError(f"Huber's delta must be between 1e-6 and 1e9, not {delta}")
        self.name = f"huber:{delta}"
        self.kinks = [Kink(1, -1, -float(delta)), Kink(1, -1, float(delta))]

    def value(self, prediction: Array, label: Array) -> Array:
        clipped = self.slope(prediction, label)
        return clipped * (prediction - label - clipped / 2)

    def slope(self, prediction: Array, label: Array) -> Array:
        return np.clip(prediction - label, -float(self.delta), float(self.delta))

    def radial(self, r: arb) -> Radial:
        # Each of the four is monotone in r, so its values at the two ends enclose it.
        return Radial(*map(arb.union, self._radial_at(r.lower()), self._radial_at(r.upper())))

    def _radial_at(self, r: arb) -> Radial:
        if r <= 0:
            return Radial(arb(0), arb(1), arb(1), arb(3))
        # E[G^n; |G| <= u] is E G^n times the regularised lower gamma function of (n+1)/2 at u^2/2.
        x = (self.delta / r) ** 2 / 2
        inner = [x.gamma_lower(arb(n + 1) / 2, regularized=1) for n in (0, 2, 4)]
        outer_size = (2 / arb.pi()).sqrt() * (-x).exp()  # E[|G|; |G| > u]
        outer = self.delta * r * outer_size - self.delta**2 * x.sqrt().erfc() / 2
        return Radial(r * r * inner[1] / 2 + outer, inner[0], inner[1], 3 * inner[2])


class Piece(NamedTuple):
    """rho, rho' and rho'' between two kinks. Each takes a numpy array or an `integrals.Point`."""

    value: Callable[[Any], Any]
    slope: Callable[[Any], Any]
    curvature: Callable[[Any], Any]


@dataclass(frozen=True)
class Profile:
    """A convex function rho with a continuous slope; `growth` bounds both |rho| and rho''."""

    pieces: Sequence[Piece]
    growth: Growth
    kinks: Sequence[int | fmpq] = ()

    def __post_init__(self) -> None:
        """Catch slips in the description, in floats. This samples it and proves nothing."""
        if len(self.pieces) != len(self.kinks) + 1 or sorted(self.kinks) != list(self.kinks):
            raise InputError("a profile needs increasing kinks, and one more piece than kinks")
        for kink, left, right in zip(self.kinks, self.pieces, self.pieces[1:], strict=False):
            at = np.float64(float(kink))
            if not np.allclose(
                [left.value(at), left.slope(at)], [right.value(at), right.slope(at)]
            ):
                raise InputError(
                    f"a profile's value and slope must be continuous at its kink {kink}"
                )
        t, h = np.linspace(-4, 4, 200) + np.pi / 1000, 1e-6
        rise = (self.sample("slope", t + h) - self.sample("slope", t - h)) / (2 * h)
        if not np.allclose(rise, self.sample("curvature", t), rtol=1e-4, atol=1e-6):
            raise InputError("a profile's curvature is not the derivative of its slope")

    def sample(self, part: str, t: Array) -> Array:
        which = np.searchsorted([float(kink) for kink in self.kinks], t)
        conditions = [which == n for n in range(len(self.pieces))]
        return np.piecewise(t, conditions, [getattr(piece, part) for piece in self.pieces])

    def radial(self, r: arb) -> Radial:
        values = [piece.value for piece in self.pieces]
        curvatures = [piece.curvature for piece in self.pieces]
        with ctx.workprec(ctx.prec + 16):
            return Radial(
                stretched_mean(values, self.growth, self.kinks, r),
                *(stretched_mean(curvatures, self.growth, self.kinks, r, n) for n in (0, 2, 4)),
            )


class _ProfileLoss(CertifiedLoss):
    """rho(yhat - shift*y) - (1 - shift)*yhat*y."""

    largest_scale = 50  # the cost of adaptive integration grows with r

    def __init__(self, profile: Profile, name: str = "custom") -> None:
        self.profile = profile
        self.name = name
        self.kinks = [Kink(1, -self.shift, float(kink)) for kink in profile.kinks]
        self.calibrated = self.shift == 1

    def value(self, prediction: Array, label: Array) -> Array:
        rho = self.profile.sample("value", prediction - self.shift * label)
        return rho - (1 - self.shift) * prediction * label

    def slope(self, prediction: Array, label: Array) -> Array:
        rho_prime = self.profile.sample("slope", prediction - self.shift * label)
        return rho_prime - (1 - self.shift) * label

    def radial(self, r: arb) -> Radial:
        if r > self.largest_scale:
            raise Undecided(f"the loss {self.name} is certified only for variances up to 2500")
        return self.profile.radial(r)

    def pull(self, label_variance: arb) -> arb:
        return arb(1 - self.shift)


class ResidualLoss(_ProfileLoss):
    """rho(yhat - y)."""

    shift = 1


class TiltedLoss(_ProfileLoss):
    """rho(yhat) - y*yhat. A standard Gaussian label is its best predictor iff E rho''(G) = 1."""

    shift = 0


def parse_loss(text: str) -> CertifiedLoss:
    """The built-in loss `mse`, `logistic` or `huber:DELTA`; DELTA is read exactly."""
    name, colon, delta = (part.strip() for part in text.lower().partition(":"))
    if name == "huber":
        if not re.fullmatch(r"[+-]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?)", delta):
            raise InputError(f"{text!r} needs a number for delta, as in huber:1.345 or huber:1/2")
        if len(delta) > 100:
            raise InputError("Huber's delta may have at most 100 characters")
        return Huber(fmpq(*Fraction(delta).as_integer_ratio()))
    if colon or name not in ("mse", "logistic"):
        raise InputError(f"unknown loss {text!r}: choose mse, logistic or huber:DELTA")
    return Squared() if name == "mse" else Logistic()
