"""The direct simulation of a certified loss on the paper's family, vertex by vertex."""

from typing import Any

from flint import arb, ctx

from netagg.errors import InputError, Undecided
from netagg.model import gaussian
from netagg.model.integrals import dot
from netagg.model.losses import CertifiedLoss
from netagg.model.network import cyclic_family, cyclic_feature
from netagg.model.population import population_loss

_BITS = 128


class CyclicLossRun:
    """Balls at any vertex v >= 0, computed when first asked for. Vertex 0 predicts zero.

    Errors and excesses are good to 12 digits, whatever the caller's working precision.
    """

    def __init__(self, k: int, loss: CertifiedLoss) -> None:
        self.k, self.loss = k, loss
        self._outcomes: list[Any] = []

    def _outcome(self, v: int) -> Any:
        if v < 1:
            raise InputError(f"the first learner is at vertex 1, not {v}")
        if v > len(self._outcomes):
            passes = max(self.k - 1, -(-v // self.k))
            self._outcomes = gaussian.run(cyclic_family(self.k, passes), self.loss, "ball")
        return self._outcomes[v - 1]

    def coefficients(self, v: int) -> tuple[arb, ...]:
        """The predictor in the orthonormal basis Z_1..Z_k."""
        if v == 0:
            return (arb(0),) * self.k
        on_x = list(self._outcome(v).coefficients.values())
        with ctx.workprec(_BITS):
            return tuple(x - y for x, y in zip(on_x, [*on_x[1:], 0], strict=True))

    def weights(self, v: int) -> tuple[arb, arb]:
        """(alpha, beta), with predictor = alpha X + beta parent; beta = 0 if the parent is zero."""
        self._outcome(v)
        a, parent = self.coefficients(v), self.coefficients(v - 1)
        x = [arb(entry) for entry in cyclic_feature(self.k, (v - 1) % self.k + 1)]
        with ctx.workprec(_BITS):
            if all(entry.is_zero() for entry in parent):
                return dot(a, x) / dot(x, x), arb(0)
            overlap = dot(x, parent) / dot(x, x)
            new = [p - overlap * entry for p, entry in zip(parent, x, strict=True)]
            if not dot(new, new) > 0:
                raise Undecided(f"the weights at vertex {v} may not be unique")
            beta = dot(a, new) / dot(new, new)
            return dot(a, x) / dot(x, x) - beta * overlap, beta

    def error(self, v: int) -> arb:
        if v == 0:
            with ctx.workprec(_BITS):
                return population_loss(self.loss, self.coefficients(0))
        return self._outcome(v).error

    def excess(self, v: int) -> arb:
        """The error less that of the best linear predictor on all k features."""
        if v == 0:
            with ctx.workprec(_BITS):
                return self.error(0) - self.error(1) + self.excess(1)
        return self._outcome(v).excess
