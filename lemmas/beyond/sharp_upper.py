"""An upper bound of 1 / (2 sqrt p), the order of Theorem 2.1. See docs/upper-bounds.md."""

from netagg.audit import POSITIVE, Assumption, Examples, Grid, Ground, Result, Vectors, oo
from netagg.logic import MIN, REAL, VECTOR, Lambda, Sum, Term, define, every, rational, sqrt

from ..lemma_4_4 import STEPS, running_mean
from ..vocabulary import FAR, HALF, PASSES, Err, a, e, j, k, norm2, p, t, total, v

theorem = Result("sharp-upper-bound", "Sharp upper bound", ours=True)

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

LAST_BASE_CASE = 22

base_cases = Assumption(
    "upper-bound-base-cases",
    Err(p + 1, p) <= 1 / (2 * sqrt(p)),
    Ground.COMPUTED,
    says=f"The bound 1 / (2 sqrt p) holds for the first {LAST_BASE_CASE} passes, where the "
    "induction step does not reach. Each case is settled exactly or in balls.",
    over={p: (1, LAST_BASE_CASE)},
    grid=Grid(shortcuts=True),
)

residual = e(k) - a(k, p)

# The residual after a further pass in which each learner only averages two neighbouring entries.
smoothed = define(
    "smoothed",
    [k, p],
    VECTOR,
    running_mean(residual, MIN(j, k - 1)),
    entry=j,
    latex=r"\sigma^{(#2)}",
)
roughness = define(
    "roughness", [k, v], REAL, Sum(j, 1, k, (v[j] - v[j - 1]) ** 2), latex=r"G\left(#2\right)"
)


def is_distribution(vector: Term) -> Term:
    """Entries 1..k are non-negative and sum to 1, and entry 0 is 0."""
    return (vector[0] == 0) & every(j, 1, k, vector[j] >= 0) & (total(k, vector) == 1)


averaging_is_no_better = theorem.claim(
    "averaging-is-no-better",
    Err(k, p + 1) <= norm2(k, smoothed(k, p)),
    says="A pass of the learners does at least as well as a pass of plain averaging.",
    over=STEPS,
)
smoothed_is_distribution = theorem.claim(
    "smoothed-residual-is-distribution",
    is_distribution(smoothed(k, p)),
    says="After plain averaging the residual is still non-negative and sums to 1.",
    over=STEPS,
)
dissipation = theorem.claim(
    "averaging-dissipates",
    norm2(k, smoothed(k, p)) == Err(k, p) - 2 * roughness(k, smoothed(k, p)),
    says="Plain averaging lowers the error by twice the sum of the squared differences between "
    "neighbouring entries of the new residual.",
    over=STEPS,
)

_uniform = Lambda(j, MIN(j, 1) / k)
_ramp = Lambda(j, 2 * j / (k * (k + 1)))
_arch = Lambda(j, 3 * j * (2 * k - j) / (k * (k + 1) * (4 * k - 1) / 2))  # nearly an equality

nash = theorem.claim(
    "discrete-nash-inequality",
    roughness(k, v) >= rational(256, 243) * (norm2(k, v) - roughness(k, v) / 6) ** 3,
    says="A distribution that starts from 0 and has a large norm cannot be smooth.",
    over={k: (1, oo), v: Vectors(k)},
    given=is_distribution(v),
    grid=Grid(only={v: Examples(e(1), e(k), _uniform, _ramp, _arch)}),
)
induction_step = theorem.claim(
    "upper-bound-induction-step",
    Err(k, p + 1) <= t / sqrt(p + 1),
    says="A bound t / sqrt(p) passes from p to p + 1, once p is large enough for that t.",
    over={**STEPS, t: POSITIVE},
    given=(Err(k, p) <= t / sqrt(p)) & (128 * t**2 * (8 * p - 1) >= 243 * (p + 1)),
    grid=Grid(only={t: Examples(HALF, rational(3, 5), rational(3, 4))}),
)
