"""How the lower bounds compare: the claims behind finding F7."""

from flint import arb, fmpq

from netagg.audit import POSITIVE, Assumption, Examples, Grid, Ground, Quantities, Section, oo
from netagg.logic import Operand, Term, all_of, exp, rational, sqrt, substitute
from netagg.logic.evaluation import evaluator

from . import theorem_2_1, theorem_4_6
from .vocabulary import p, t

constants = Section("constants", "The lower bounds compared", "4.4", ours=True)


def thousandths(count: int) -> Term:
    return rational(count, 1000)


def gain(parameter: Operand) -> Term:
    """The numerator of (20)."""
    return substitute((1 - exp(-(t**2 / 4))) ** 2, {t: parameter})


def limit_constant(parameter: Operand) -> Term:
    """The right side of (20) times sqrt(p), as p grows."""
    return gain(parameter) / parameter


older = 1 / (p + 1)
at_three = substitute(theorem_4_6.bound, {t: 3})
NEARLY_BEST = thousandths(3057)
REACHES_ESTIMATE = 6_633_696

# Fifteen decimals of exp(-u), rounded down, where the proofs need them.
DECIMALS = 10**15
EXP_DIGITS = {
    rational(9, 4): 105_399_224_561_864,
    rational(7, 3): 96_971_967_864_405,
    NEARLY_BEST**2 / 4: 96_683_526_288_144,
    rational(8, 3): 69_483_451_222_801,
}

exp_values = Assumption(
    "four-values-of-exp",
    all_of(
        *(
            (rational(digits, DECIMALS) < exp(-u)) & (exp(-u) < rational(digits + 1, DECIMALS))
            for u, digits in EXP_DIGITS.items()
        )
    ),
    Ground.COMPUTED,
    says="Four values of the exponential, to fifteen decimals, each enclosed in a ball.",
)

# Against the earlier bound (9)

simplified_crossing = constants.claim(
    "simplified-bound-overtakes-at-1294",
    ((theorem_2_1.bound < older) == (p <= 1293)) & (theorem_2_1.bound != older),
    says="Theorem 2.1 is weaker than (9) exactly for p <= 1293, and stronger from there on.",
    over={p: (1, oo)},
    grid=Grid(only={p: (1200, 1400)}),
    also=[Grid(upto={p: 2000})],
)
three_crossing = constants.claim(
    "free-parameter-bound-overtakes-at-19",
    (at_three > older) == (p >= 19),
    says="With t = 3, Theorem 4.6 is stronger than (9) exactly for p >= 19.",
    over={p: (2, oo)},
    grid=Grid(upto={p: 60}),
)
no_earlier_crossing = constants.claim(
    "no-parameter-overtakes-before-19",
    theorem_4_6.bound < older,
    says="For p <= 18 no t makes Theorem 4.6 as strong as (9), so the best t also starts at 19.",
    over={p: (2, 18), t: POSITIVE},
    grid=Grid(only={t: Examples(1, 3, thousandths(3240), 4, 10)}),
)

# The choice of t

best_constant = constants.claim(
    "best-limit-constant",
    (limit_constant(t) < 1 / thousandths(3746))
    & (limit_constant(NEARLY_BEST) > 1 / thousandths(3747)),
    says="For large p no t gives more than 1 / (3.746 sqrt p), and t = 3.057 gives more than "
    "1 / (3.747 sqrt p).",
    over={t: POSITIVE},
    grid=Grid(only={t: Examples(rational(1, 10), 1, 2, 3, NEARLY_BEST, 4, 10)}),
)
best_parameter = constants.claim(
    "best-parameter",
    limit_constant(t) < limit_constant(NEARLY_BEST),
    says="For large p the best t lies between 3.05 and 3.07: any other is worse than 3.057.",
    over={t: POSITIVE},
    given=(t <= thousandths(3050)) | (t >= thousandths(3070)),
    grid=Grid(only={t: Examples(1, 3, *map(thousandths, range(3050, 3071)), 4)}),
)
estimate_reached = constants.claim(
    "three-reaches-its-estimate",
    (at_three >= 1 / (thousandths(3750) * sqrt(p))) == (p >= REACHES_ESTIMATE),
    says=f"With t = 3, Theorem 4.6 gives 1 / (3.75 sqrt p) exactly for p >= {REACHES_ESTIMATE:,}.",
    over={p: (2, oo)},
    grid=Grid(only={p: (REACHES_ESTIMATE - 20, REACHES_ESTIMATE + 20)}),
    also=[Grid(upto={p: 200})],
)

# Theorem 4.6 against Theorem 2.1

not_contained = constants.claim(
    "free-parameter-bound-misses-a-case",
    theorem_4_6.bound < theorem_2_1.bound,
    says="At k = 3 and p = 2, every t that Theorem 4.6 admits gives less than Theorem 2.1.",
    over={p: (2, 2), t: POSITIVE},
    given=theorem_4_6.chosen <= 2,
    grid=Grid(only={t: Examples(*(rational(tenths, 10) for tenths in range(1, 21)))}),
)
contained_without_condition = constants.claim(
    "three-beats-simplified-bound",
    at_three > theorem_2_1.bound,
    says="Without its condition on k, Theorem 4.6 at t = 3 contains Theorem 2.1 for all p >= 2.",
    over={p: (2, oo)},
)


def _parameter_quantities() -> dict[str, arb]:
    # The derivative of the constant has the sign of 1 + t^2 - exp(t^2/4): bisect on that.
    low, high = fmpq(3), fmpq(4)
    for _ in range(80):
        middle = (low + high) / 2
        slope = 1 + middle**2 - arb(middle**2 / 4).exp()
        if slope > 0:
            low = middle
        elif slope < 0:
            high = middle
    best = arb(low).union(arb(high))

    def reciprocal(parameter: arb) -> arb:
        return 1 / evaluator(128)(limit_constant(t), {t: parameter})

    return {
        "the best t, the root of exp(t^2/4) = 1 + t^2": best,
        "C at the best t": reciprocal(best),
        "C at t = 3": reciprocal(arb(3)),
    }


parameter_quantities = Quantities(
    "free-parameter",
    "For large p, Theorem 4.6 gives about 1 / (C sqrt p)",
    _parameter_quantities,
    digits=12,
)
