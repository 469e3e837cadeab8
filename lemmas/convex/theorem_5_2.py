"""Theorem 5.2: whatever regular loss the learners use, their squared error is as large."""

from netagg.audit import REALS, Grid, Result
from netagg.logic import sqrt

from ..vocabulary import PASSES, Err, a, k, mse, p
from .regularity import LOSS_PASSES, SIMULATED, regular
from .vocabulary import gamma, loss, loss_predictor

theorem = Result(
    "theorem-5.2",
    "Squared error when learning with a regular loss",
    "5",
    proof_where="5",
    cites=["lemma-5.1", "lemma-4.2", "theorem-2.1"],
)

learnt = loss_predictor(loss, k, p, k)
fit = a(k, p)  # by least squares

lower_bound = theorem.states(
    "squared-error-under-regular-loss",
    mse(k, learnt) >= 1 / (36 * sqrt(p)),
    says="Under a convex loss that meets both regularity conditions, the mean squared error after "
    "pass p is at least 1 / (36 sqrt p).",
    over=LOSS_PASSES,
    given=regular(),
    grid=SIMULATED,
)

rescaled_error = theorem.step(
    "eq-22",
    (mse(k, gamma * fit) == (1 - gamma) ** 2 * fit[k] + (1 - fit[k]))
    & (mse(k, gamma * fit) >= Err(k, p)),
    says="No multiple of the least-squares predictor has a smaller squared error than it.",
    over={**PASSES, gamma: REALS},
    grid=Grid(upto={k: 8}),
)
