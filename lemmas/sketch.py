"""Section 3: the outline of the proof, where it says more than the lemmas that it points to."""

from netagg.audit import Section
from netagg.logic import IF, Sum, rational

from .vocabulary import PASSES, Err, N, a, c, j, k, p

sketch = Section("sketch", "The outline of the proof", "3")

support_size = sketch.claim(
    "support-size",
    (Sum(j, 1, k, IF(a(k, p)[j] != 0, 1, 0)) == p + 1)
    & (Sum(j, 1, k, IF(a(k, p)[j] > 0, 1, 0)) == 1),
    says="After pass p exactly p + 1 coefficients are non-zero, and one is positive.",
    over=PASSES,
)
error_on_support = sketch.claim(
    "error-on-support",
    (Err(k, p) == Sum(j, k - p, k - 1, a(k, p)[j] ** 2) + (1 - a(k, p)[k]) ** 2)
    & (Sum(j, k - p, k - 1, a(k, p)[j]) + (a(k, p)[k] - 1) == -1),
    says="The error is the sum of the squares of p + 1 residuals, and they sum to -1.",
    over=PASSES,
)
third_suffices = sketch.claim(
    "small-tail-suffices",
    Err(k, p) >= 1 / (9 * (N + 1)),
    says="A tail of at most 2/3 gives an error of order 1/N, so N of order sqrt(p) is the goal.",
    over={**PASSES, N: (0, k - 1)},
    given=1 - c(k, p, k - N) >= rational(1, 3),
)
