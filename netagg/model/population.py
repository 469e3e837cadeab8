"""The population loss L(a) = E l(a.Z, Z_k) on standard Gaussians Z_1..Z_k, in balls.

Arguments may be balls: each result holds for all their values, at the working precision.
Derivatives use Stein's identity and rotation invariance, so they are no evidence for a statement
that is one of those two steps. `quadrature.FloatMean` and `integrals.gaussian_mean` use neither
Stein's identity nor a loss's `radial` means, and serve as the other side of such a comparison.
"""

from collections.abc import Sequence

import numpy as np
from flint import arb, arb_mat, ctx

from netagg.errors import InputError
from netagg.model.integrals import Real, root, within
from netagg.model.losses import CertifiedLoss, Logistic
from netagg.model.newton import Expansion, Label, enclose, expand, minimise


def _expand(loss: CertifiedLoss, a: Sequence[Real]) -> Expansion:
    label = Label([arb(j == len(a) - 1) for j in range(len(a))], arb(1))
    return expand(loss, label, [arb(x) for x in a])


def population_loss(loss: CertifiedLoss, a: Sequence[Real]) -> arb:
    return _expand(loss, a).value


def population_gradient(loss: CertifiedLoss, a: Sequence[Real]) -> list[arb]:
    return _expand(loss, a).gradient


def population_hessian(loss: CertifiedLoss, a: Sequence[Real]) -> arb_mat:
    at = _expand(loss, a)
    unit = [x / at.r if at.r > 0 else within(arb(1)) for x in at.offset]
    across, bend = at.radial.across, at.radial.along - at.radial.across
    return arb_mat(
        [
            [across * int(i == j) + bend * u * v for j, v in enumerate(unit)]
            for i, u in enumerate(unit)
        ]
    )


def error_at_label(loss: CertifiedLoss) -> arb:
    """L(e_k), which is Err* for a loss that meets the first regularity condition."""
    return population_loss(loss, [1])


def _ray(gamma_0: Real) -> tuple[arb, Label]:
    """X = W + gamma_0 Z has variance gamma_0 and covariance gamma_0 with Z: its size, and Z."""
    if arb(gamma_0) <= 0 or arb(gamma_0) > 1:
        raise InputError(f"gamma_0 must be in (0, 1], not {gamma_0}")
    size = root(arb(gamma_0))
    return size, Label([size], arb(1))


def ray_loss(loss: CertifiedLoss, gamma: Real, gamma_0: Real) -> arb:
    """F(gamma) = E l(gamma*(W + gamma_0*Z), Z), for W ~ N(0, gamma_0*(1 - gamma_0))."""
    size, label = _ray(gamma_0)
    return expand(loss, label, [gamma * size]).value


def ray_slope(loss: CertifiedLoss, gamma: Real, gamma_0: Real) -> arb:
    """F'(gamma)."""
    size, label = _ray(gamma_0)
    at = expand(loss, label, [gamma * size])
    # The gradient times `size`, with the common factor taken out so that a zero stays exact.
    return gamma_0 * ((gamma - loss.shift) * at.radial.across - loss.pull(label.variance))


def ray_minimiser(loss: CertifiedLoss, gamma_0: Real) -> arb:
    """The one gamma at which F is least."""
    size, label = _ray(gamma_0)
    return minimise(loss, label).weights[0] / size


_LOGISTIC = Logistic()
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(60)
_FAST_BITS = 96


def logistic_excess(mse: Real) -> arb:
    """The least logistic excess along the ray of a least-squares predictor with this MSE.

    It is a logistic learner's excess only by Lemma 5.1, so it is never evidence for that lemma.
    It works at 96 bits, whatever the working precision, and is good to about 1e-20.
    """
    with ctx.workprec(_FAST_BITS):
        size, label = _ray(1 - mse)
        least = enclose(_LOGISTIC, label, [arb(_logistic_guess(float(size)))]).error
        return least - error_at_label(_LOGISTIC)


def _logistic_guess(size: float) -> float:
    """Solve E G tanh(rG/2) = size * E G tanh(G/2) for r by Newton's method, in floats."""
    target, r = size * (_WEIGHTS * _NODES) @ np.tanh(_NODES / 2), size
    for _ in range(4):
        t = np.tanh(r * _NODES / 2)
        r -= 2 * ((_WEIGHTS * _NODES) @ t - target) / ((_WEIGHTS * _NODES**2) @ (1 - t * t))
    return r
