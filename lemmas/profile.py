"""Section 4.4, before its lemmas: the coefficients read from the right."""

from netagg.audit import POSITIVE, Section
from netagg.logic import Sum, every

from .vocabulary import PASSES, Err, N, c, i, k, p, t, w

profile = Section("profile", "The profile w", "4.4")

profile.definition(
    "eq-10",
    w,
    says="w lists the coefficients before the last one, negated and from the right.",
    over={**PASSES, i: (1, k - 1)},
)
profile_facts = profile.claim(
    "eq-11",
    every(i, 1, k - 1, w(k, p)[i] >= 0)
    & (w(k, p)[1] == Err(k, p))
    & (Sum(i, 1, k - 1, w(k, p)[i]) == c(k, p, k))
    & (c(k, p, k) == 1 - Err(k, p))
    & every(N, 0, k - 1, Sum(i, N + 1, k - 1, w(k, p)[i]) == c(k, p, k - N)),
    says="w is non-negative, starts at Err_p, sums to 1 - Err_p, and its tails are the sums c.",
    over=PASSES,
)
ratio_suffices = profile.claim(
    "tail-ratio-suffices",
    (c(k, p, k - N) <= t * (1 - Err(k, p))) & (t * (1 - Err(k, p)) < t),
    says="A bound on the ratio of a tail to the last coefficient bounds the tail itself.",
    over={**PASSES, N: (0, k - 1), t: POSITIVE},
    given=c(k, p, k - N) / c(k, p, k) <= t,
)
