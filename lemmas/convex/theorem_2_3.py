"""Theorem 2.3: under a regular loss, the excess after p passes is at least mu / (72 sqrt p)."""

from netagg.audit import Result
from netagg.logic import sqrt

from ..vocabulary import k, p
from .regularity import LOSS_PASSES, SIMULATED, regular
from .vocabulary import label_error, loss, loss_error, mu

theorem = Result("theorem-2.3", "Lower bound for a regular convex loss", "2.3", proof_where="5")

lower_bound = theorem.states(
    "convex-loss-lower-bound",
    loss_error(loss, k, p) >= mu / (72 * sqrt(p)) + label_error(loss, k),
    says="On Gaussian variables, a convex loss that meets both regularity conditions leaves an "
    "error after pass p that exceeds the label's own by at least mu / (72 sqrt p).",
    over=LOSS_PASSES,
    given=regular(),
    grid=SIMULATED,
)
