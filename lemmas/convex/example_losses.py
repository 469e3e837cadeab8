"""Losses that try the edges of section 5: two families of polynomials, and a lopsided loss."""

from functools import partial

from flint import arb, fmpq

from netagg.logic import IF, MAX, REAL, Lambda, define, variables
from netagg.logic.arithmetic import Scalar
from netagg.model.integrals import Growth, Point, gaussian_mean, square
from netagg.model.losses import Array, CertifiedLoss, Radial

from ..vocabulary import HALF, require, x, y
from .named_losses import define_loss
from .vocabulary import LOSS, gamma, ray_loss


class Quartic(CertifiedLoss):
    """rho(yhat - shift*y) - (1 - shift)*yhat*y, for rho(t) = a t^2/2 + b t^4."""

    def __init__(self, shift: int, a: int | fmpq, b: int | fmpq) -> None:
        require(a >= 0 and b >= 0, "a convex quartic needs coefficients that are not negative")
        self.shift, self.a, self.b = shift, a, b
        self.name, self.calibrated = "quartic", shift == 1

    def value(self, prediction: Array, label: Array) -> Array:
        t = prediction - self.shift * label
        rho = float(self.a) * t**2 / 2 + float(self.b) * t**4
        return rho - (1 - self.shift) * prediction * label

    def slope(self, prediction: Array, label: Array) -> Array:
        t = prediction - self.shift * label
        return float(self.a) * t + 4 * float(self.b) * t**3 - (1 - self.shift) * label

    def radial(self, r: arb) -> Radial:
        a, bend = self.a, self.b * square(r)
        return Radial(
            (fmpq(a) / 2 + 3 * bend) * square(r), a + 12 * bend, a + 36 * bend, 3 * a + 180 * bend
        )

    def pull(self, label_variance: arb) -> arb:
        return arb(1 - self.shift)


a, b = variables("a b", REAL)

residual_quartic = define_loss(
    "residual_quartic", [a, b], a * (x - y) ** 2 / 2 + b * (x - y) ** 4, partial(Quartic, 1)
)
tilted_quartic = define_loss(
    "tilted_quartic", [a, b], a * x**2 / 2 + b * x**4 - x * y, partial(Quartic, 0)
)

# The squared loss, with a heavy fine for predicting too little when the label is large.
FINE, LARGE = 1000, 2
lopsided = define(
    "lopsided",
    [],
    LOSS,
    Lambda(y, (x - y) ** 2 + IF(y >= LARGE, FINE * MAX(y - x, 0) ** 2, 0)),
    entry=x,
)()


def _lopsided_ray_loss(gamma: Scalar) -> arb:
    """Given the label y, the shortfall is Gaussian: mean (1 - gamma/2) y, deviation gamma/2."""
    require(gamma > 0, "the lopsided ray loss is computed for gamma > 0")
    deviation = arb(gamma) / 2

    def mean_squared_shortfall(label: Point) -> Point:
        q = label * ((1 - deviation) / deviation)
        below = (1 + (q / arb(2).sqrt()).erf()) / 2
        density = (-q * q / 2).exp() / (2 * arb.pi()).sqrt()
        return ((q * q + 1) * below + q * density) * square(deviation)

    # The shortfall's mean square is at most (1 + gamma)^2 (1 + y^2), and 1 + y^2 <= 2 exp|y|.
    growth = Growth(2 * square(1 + arb(gamma)), rate=1)
    fined = gaussian_mean([lambda _: 0, mean_squared_shortfall], growth, kinks=[LARGE])
    return (square(arb(gamma) - 1) + 1) / 2 + FINE * fined


lopsided_ray_loss = define(
    "lopsided_ray_loss",
    [gamma],
    REAL,
    ray_loss(lopsided, HALF, gamma),
    value=_lopsided_ray_loss,
    inexact=True,
)
