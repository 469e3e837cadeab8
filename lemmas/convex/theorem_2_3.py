"""Theorem 2.3: under a regular loss, the excess after p passes is at least mu / (72 sqrt p)."""

from netagg.audit import Grid, Result, Vectors
from netagg.logic import sqrt

from ..vocabulary import INSTANCES, k, mse, norm2, p, v
from .regularity import ANY_LOSS, LOSS_PASSES, SIMULATED, regular
from .theorem_5_2 import learnt
from .vocabulary import L, label_error, loss, loss_error, mu

theorem = Result(
    "theorem-2.3",
    "Lower bound for a regular convex loss",
    "2.3",
    proof_where="5",
    cites=["lemma-5.1", "eq-22", "theorem-5.2"],
)

lower_bound = theorem.states(
    "convex-loss-lower-bound",
    loss_error(loss, k, p) >= mu / (72 * sqrt(p)) + label_error(loss, k),
    says="On Gaussian variables, a convex loss that meets both regularity conditions leaves an "
    "error after pass p that exceeds the label's own by at least mu / (72 sqrt p).",
    over=LOSS_PASSES,
    given=regular(),
    grid=SIMULATED,
)

stays_in_ball = theorem.step(
    "predictor-stays-in-ball",
    (mse(k, learnt) <= 1) & (norm2(k, learnt) <= 4),
    says="A factor in (0, 2] keeps the predictor within 1 of the label, so within 2 of the origin.",
    over=LOSS_PASSES,
    given=regular(),
    grid=SIMULATED,
)
quadratic_growth = theorem.step(
    "excess-grows-quadratically",
    L(loss, k, v) - label_error(loss, k) >= mu / 2 * mse(k, v),
    says="In that ball the excess loss is at least mu/2 times the squared error. The paper's "
    "gradient term is 0, since the label is a minimiser.",
    over={**ANY_LOSS, **INSTANCES, v: Vectors(k)},
    given=regular() & (norm2(k, v) <= 4),
    grid=Grid(upto={k: 4}, deep={k: 8}),
)
