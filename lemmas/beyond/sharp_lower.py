"""A lower bound of 1 / (3 sqrt p), twelve times the paper's. See docs/sharp-lower-bound.md."""

from netagg.audit import Result
from netagg.logic import sqrt

from ..vocabulary import FAR, PASSES, Err, k, p

theorem = Result("sharp-lower-bound", "Sharp lower bound", ours=True)

lower_bound = theorem.states(
    "one-third-lower-bound",
    Err(k, p) >= 1 / (3 * sqrt(p)),
    says="On every instance, the error after pass p is at least 1 / (3 sqrt p).",
    over=PASSES,
    also=[FAR],
)
