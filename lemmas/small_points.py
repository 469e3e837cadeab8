"""The findings on the least-squares proofs: one erratum, one loose exponent, a few small gaps."""

from netagg.audit import REALS, Grid, Remark, Section, Symbolic, Weight, oo
from netagg.logic import CEIL, IF, exp, rational, sqrt

from .lemma_4_1 import last_scale
from .lemma_4_4 import eta
from .vocabulary import HALF, INSTANCES, X, agree, c, i, k, p, predictor, t

points = Section("small-points", "Loose wording and small gaps", "4.4", ours=True)

points.claim(
    "sketch-exponent-is-too-strong",
    c(401, 400, 401 - 120) > 10**10 * exp(-(rational(120**2, 400))),
    says="At p = 400 and N = 120 the tail is over ten billion times exp(-N^2 / p).",
    where="3",
    grid=Grid(shortcuts=True),
)
points.claim(
    "chosen-tail-needs-four-passes",
    (CEIL(2 * sqrt(p)) <= p) == (p >= 4),
    says="N = ceil(2 sqrt p) fits the smallest instance, k = p + 1, exactly when p >= 4.",
    over={p: (1, oo)},
    grid=Grid(upto={p: 1000}),
)
points.claim(
    "parent-weight-arbitrary-at-first",
    agree(predictor(k, 1, i), IF(i == k, HALF, 0) * X(i) + t * predictor(k, 1, i - 1)),
    says="In the first pass the parent predicts 0, so any weight t on it is a minimiser.",
    where="2.1",
    over={**INSTANCES, i: (1, k), t: REALS},
    also=[Symbolic()],
)
points.claim(
    "eta-is-not-the-real-scale",
    (eta(k, 1) == rational(4, 3)) & (last_scale(k, predictor(k, 2, k - 1)) == 1),
    says="eta_1 = 4/3 is the scale for the unscaled averages; for the real input the scale is 1.",
    where="A.4",
    over={k: (3, oo)},
)

cut_table = Remark(
    "F3",
    "The generating-function proof of Lemma 4.5 is false as printed",
    "A.6",
    Weight.MODERATE,
    "The proof sets its table v to 0 from index k on, and then uses the recurrence (30) for all "
    "i, j >= 2. At i = j = k the left side is 0 and the right side is 2^-(k-1). So V is a "
    "polynomial, and (31) and the lines that solve it fail. This is one slip, and Lemma 4.5 "
    "itself is true: it is proved here without generating functions.",
    supported_by=[
        "eq-30",
        "eq-31",
        "table-halving-sum",
        "summed-recurrence",
        "second-column",
        "generating-function",
        "recurrence-fails-for-every-k",
        "functional-equation-defect",
        "table-recurrence-uncut",
        "cut-keeps-rows",
        "eq-16",
    ],
    repair="Let T act on infinite sequences with finite support, and do not cut the table. "
    "The rows up to k - 1 do not change, (30) then holds everywhere, and the later lines hold "
    "to order 12 in x and y, as far as they were checked.",
    touches=["lemma-4.5"],
)
sketch_exponent = Remark(
    "F4",
    "The outline's exponent is too strong",
    "3",
    Weight.MINOR,
    "Step 4 of the outline bounds the tail by exp(-N^2 / p), up to a constant that it does not "
    "name. The proof gives about exp(-N^2 / (4p)), and at p = 400, N = 120 the constant would "
    "have to exceed 10^10. No harm follows, since only N of order sqrt(p) is used.",
    supported_by=["sketch-exponent-is-too-strong", "eq-19"],
    repair="Write 4p for p in the exponent.",
    touches=["theorem-2.1"],
)
small_gaps = Remark(
    "F8",
    "Three small gaps",
    "2.1, 4.4, A.4",
    Weight.MINOR,
    "The family needs k >= 2, which is not said. The proof of Theorem 2.1 does not check that N = "
    "ceil(2 sqrt p) is at most k - 1; it is, for the p >= 4 that it treats. While the parent "
    "predicts 0, a learner's weight on it is arbitrary, though its predictor is unique. A reader "
    "should also note that eta_p is, as A.4 says, the last learner's scale for the unscaled "
    "averages, and not for the vector that it receives.",
    supported_by=[
        "chosen-tail-fits",
        "chosen-tail-needs-four-passes",
        "parent-weight-arbitrary-at-first",
        "predictor-is-unique",
        "eta-is-not-the-real-scale",
    ],
    repair="State k >= 2, and check the range of N.",
    touches=["theorem-2.1"],
)
