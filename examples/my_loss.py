"""Two losses of your own, on the paper's family. Run: python examples/my_loss.py"""

import numpy as np

from netagg.model import gaussian
from netagg.model.integrals import Growth
from netagg.model.losses import Array, Kink, Loss, Piece, Profile, ResidualLoss
from netagg.model.network import cyclic_family
from netagg.model.numbers import readable
from netagg.model.regularity import regularity


class Expectile(Loss):
    """Squared error that counts three times when the prediction is too low. Runs in floats."""

    name = "expectile"
    kinks = (Kink(prediction=1, label=-1, offset=0),)  # the line yhat - y = 0

    def value(self, prediction: Array, label: Array) -> Array:
        return np.where(prediction < label, 3, 1) * (prediction - label) ** 2

    def slope(self, prediction: Array, label: Array) -> Array:
        return np.where(prediction < label, 6, 2) * (prediction - label)


# rho(yhat - y) with rho = cosh. With rho', rho'' and the bound cosh t <= exp|t|, it is certified.
COSH = ResidualLoss(Profile([Piece(np.cosh, np.sinh, np.cosh)], Growth(1, rate=1)), name="cosh")


def main() -> None:
    for loss in (Expectile(), COSH):
        found = regularity(loss)
        verdict = "; ".join(failure.value for failure in found.failures) or "regular"
        evidence = "certified" if found.certified else "in floats"
        print(f"{loss.name}: {verdict} ({evidence}), mu = {float(found.mu):.6f}")
        last = gaussian.run(cyclic_family(3), loss)[-1]
        print(f"  excess after two passes over three features: {readable(last.excess)}")


if __name__ == "__main__":
    main()
