"""Theorem 4.6: the bound of Theorem 2.1 with a free parameter t."""

from dataclasses import replace

from netagg.audit import POSITIVE, Hunt, Result, oo
from netagg.logic import CEIL, exp, sqrt

from .theorem_2_1 import TAILS, decay
from .vocabulary import FAR, INSTANCES, Err, N, k, p, t

theorem = Result(
    "theorem-4.6",
    "Lower bound with a free parameter",
    "4.4",
    proof_where="A.5",
    cites=["lemma-4.3", "eq-19"],
)

chosen = CEIL(t * sqrt(p - 1) + 1)
bound = (1 - exp(-(t**2 / 4))) ** 2 / (t * sqrt(p - 1) + 3)
ANY_PARAMETER = {**INSTANCES, p: (2, k - 1), t: POSITIVE}
FAR_WITH_THREE = replace(FAR, only={**FAR.only, t: 3})

lower_bound = theorem.states(
    "eq-20",
    Err(k, p) >= bound,
    says="A lower bound for every t > 0 whose tail length fits in the instance.",
    over=ANY_PARAMETER,
    given=chosen <= k - 1,
    also=[FAR_WITH_THREE, Hunt()],
)

any_tail = theorem.step(
    "eq-29",
    Err(k, p) >= (1 - decay) ** 2 / (N + 1),
    says="(8) with the bound (19) on the tail, for p = 2 and 3 too.",
    over=TAILS,
    also=[replace(FAR, only={**FAR.only, N: CEIL(2 * sqrt(p))})],
)
choice = theorem.step(
    "tail-length-for-t",
    (chosen * (chosen - 1) >= t**2 * (p - 1)) & (chosen + 1 <= t * sqrt(p - 1) + 3),
    says="N = ceil(t sqrt(p - 1) + 1) is long enough and short enough.",
    over={p: (2, oo), t: POSITIVE},
    also=[Hunt(upto={p: 10**6})],
)

unconditional = theorem.claim(
    "free-parameter-bound-for-every-k",
    Err(k, p) >= bound,
    says="The condition on k is not needed, since Err_p is the same for every k > p.",
    over=ANY_PARAMETER,
    also=[FAR_WITH_THREE],
)
