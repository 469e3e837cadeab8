"""What Theorem 2.1 says about depth: the claims behind findings F1 and F2."""

from functools import cache

from flint import arb

from netagg.audit import Grid, Quantities, Section
from netagg.audit.statement import decide
from netagg.errors import Undecided
from netagg.logic import INT, REAL, declare, define, every, rational, sqrt
from netagg.logic.arithmetic import Truth
from netagg.model.ball_run import BallCyclicRun

from .theorem_2_1 import bound
from .vocabulary import FAR, INSTANCES, PASSES, Err, k, p, require

depth = Section("depth", "The bounds in terms of depth", "2.1", ours=True)

D = p * k  # the depth of the end of pass p

# The cycle, continued past pass k - 1

_run = cache(BallCyclicRun)


def _continued_error(k: int, p: int) -> arb:
    require(k >= 2 and p >= 0, "a pass needs k >= 2 and p >= 0")
    return _run(k).error(p * k)


continued_error = define(
    "continued_error",
    [k, p],
    REAL,
    Err(k, p),
    latex=r"\mathrm{Err}^{[#1]}_{#2}",
    value=_continued_error,
    inexact=True,
)
continued_definition = depth.definition(
    "continued-error-definition",
    continued_error,
    says="By definition, the error of the continued cycle is Err_p. The grid also compares its "
    "values in balls with the exact ones.",
    over={**INSTANCES, p: (1, 2 * k)},
    grid=Grid(upto={k: 5}),
)

# What the next claim asserts, and checks pass by pass.
_PASSES = (2, 4, 7, 10, 14, 19, 25, 31, 38, 46, 54, 64, 74, 85, 96, 109, 122, 136, 150)
FIRST_FAILURES = dict(enumerate(_PASSES, start=2))
LAST_K = max(FIRST_FAILURES)


def _first_failure(k: int) -> int:
    require(k in FIRST_FAILURES, f"the table of first failures has 2 <= k <= {LAST_K}")
    return FIRST_FAILURES[k]


first_failure = declare("first_failure", [k], INT, latex="p^*_{#1}", value=_first_failure)

depth.claim(
    "continued-cycle-breaks-bound",
    every(p, 1, first_failure(k) - 1, continued_error(k, p) >= bound)
    & (continued_error(k, first_failure(k)) < 1 / (36 * sqrt(first_failure(k)))),
    says=f"If the cycle goes on past pass k - 1, then for k = 2..{LAST_K} the error first falls "
    f"below 1 / (36 sqrt p) at the passes {', '.join(map(str, _PASSES))}.",
    over={k: (2, LAST_K)},
    grid=Grid(upto={k: 7}),
    also=[Grid()],
)


def _search_first_failure(size: int) -> int:
    at = 1
    while (holds := decide(continued_error(k, p) >= bound, {k: size, p: at})) is Truth.TRUE:
        at += 1
    if holds is not Truth.FALSE:
        raise Undecided(f"at k = {size}, balls cannot tell whether pass {at} meets the bound")
    return at


first_failures = Quantities(
    "first-failures",
    "The first pass with an error below 1 / (36 sqrt p), if the cycle goes on",
    lambda: {f"k = {size}": _search_first_failure(size) for size in FIRST_FAILURES},
)

# Within the theorem's range

cited_rate_is_idle = depth.claim(
    "cited-rate-exceeds-one",
    (k / sqrt(D) > 1) & (Err(k, p) <= rational(1, 2)),
    says="It takes M = k learners to see all features, so on the whole range of Theorem 2.1 the "
    "rate M / sqrt D is above 1, while the error is at most 1/2.",
    over=PASSES,
)
older_bound_in_depth = depth.claim(
    "older-bound-gives-root-depth",
    (Err(k, p) >= 1 / (p + 1)) & (1 / (p + 1) >= 1 / sqrt(2 * D)),
    says="Since p < k, the earlier bound (9) already gives an error of 1 / sqrt(2D) at depth D.",
    over=PASSES,
    also=[FAR],
)
new_bound_in_depth = depth.claim(
    "new-bound-in-depth",
    bound == sqrt(k) / (36 * sqrt(D)),
    says="In terms of depth Theorem 2.1 reads sqrt(k) / (36 sqrt D): what it adds is sqrt(k).",
    over=PASSES,
)
