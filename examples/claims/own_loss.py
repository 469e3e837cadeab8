"""A claim about a loss of your own is checked on the direct simulation of that loss."""

import numpy as np
from netagg.lemmas.convex.named_losses import define_loss
from netagg.lemmas.convex.vocabulary import label_error, loss_error
from netagg.lemmas.vocabulary import Err, k, p, x, y

from netagg.audit import Result
from netagg.logic import exp
from netagg.model.integrals import Growth
from netagg.model.losses import Piece, Profile, ResidualLoss

# The loss twice: as a formula in the prediction x and the label y, and for the simulator, which
# needs rho = cosh with its two derivatives and the bound cosh t <= exp|t|.
MODEL = ResidualLoss(Profile([Piece(np.cosh, np.sinh, np.cosh)], Growth(1, rate=1)), name="cosh")
cosh = define_loss("cosh", [], (exp(x - y) + exp(y - x)) / 2, lambda: MODEL)()

result = Result("cosh-excess", "The excess under the cosh loss", ours=True)

result.states(
    "cosh-excess-above-half-error",
    loss_error(cosh, k, p) - label_error(cosh, k) >= Err(k, p) / 2,
    says="On up to three features, the cosh loss leaves at least half the squared loss's excess.",
    over={k: (2, 3), p: (1, k - 1)},
)
