"""Ours: the error after p passes is at most 1 / (2 sqrt p), the bound that matches Theorem 2.1."""

from netagg.audit import Result
from netagg.logic import sqrt

from ..vocabulary import FAR, PASSES, Err, k, p

theorem = Result("sharp-upper-bound", "Upper bound of the same order", ours=True)

upper_bound = theorem.states(
    "error-at-most-half-over-root",
    Err(k, p) <= 1 / (2 * sqrt(p)),
    says="On every instance, the error after pass p is at most 1 / (2 sqrt p).",
    over=PASSES,
    also=[FAR],
)
without_base_cases = theorem.claim(
    "upper-bound-without-base-cases",
    Err(k, p) <= 3 / (4 * sqrt(p)),
    says="With 3/4 for 1/2, the induction starts at p = 1 and needs no computation.",
    over=PASSES,
    also=[FAR],
)
