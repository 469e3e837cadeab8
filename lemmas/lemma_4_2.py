"""Lemma 4.2: the invariants of the coefficient vectors along the path."""

from netagg.audit import Result, Smt, Symbolic, Vectors
from netagg.logic import Sum, Term, every

from .lemma_4_1 import A, last_scale, middle_scale, offset
from .vocabulary import (
    HALF,
    INSTANCES,
    PASSES,
    VERTICES,
    Err,
    X,
    a,
    agree,
    dot,
    e,
    error,
    i,
    j,
    k,
    mse,
    norm2,
    p,
    predictor,
    total,
    v,
)

lemma = Result("lemma-4.2", "Coefficient invariants", "4.2", proof_where="A.2", cites=["lemma-4.1"])

output = predictor(k, p, i)
LATER_PASSES = {**INSTANCES, p: (2, k - 1)}


def has_signs(vector: Term) -> Term:
    """Zeros, then p negative entries just before the last."""
    return every(j, 1, k - p - 1, vector[j] == 0) & every(j, k - p, k - 1, vector[j] < 0)


last_is_fit = lemma.states(
    "eq-2",
    output[k] == 1 - error(k, p, i),
    says="At every vertex the last coefficient is one minus the error.",
    over=VERTICES,
)
zero_sum = lemma.states(
    "eq-3",
    total(k, output) == 0,
    says="At every vertex the coefficients sum to zero.",
    over=VERTICES,
)
norm_is_last = lemma.states(
    "eq-4",
    norm2(k, output) == output[k],
    says="At every vertex the squared norm is the last coefficient.",
    over=VERTICES,
)
last_range = lemma.states(
    "last-coefficient-range",
    (HALF <= output[k]) & (output[k] < 1),
    says="From vertex k on, the last coefficient is in [1/2, 1).",
    over=VERTICES,
    given=(p >= 2) | (i == k),
)
last_gap = lemma.states(
    "eq-5",
    a(k, p)[k] - a(k, p)[k - 1] == 1,
    says="After a pass the last two coefficients are 1 apart.",
    over=PASSES,
)
second_last = lemma.states(
    "eq-6",
    a(k, p)[k - 1] == -Err(k, p),
    says="After a pass the last coefficient but one is minus the error.",
    over=PASSES,
)
signs = lemma.states(
    "eq-7",
    has_signs(a(k, p)) & (a(k, p)[k] >= HALF),
    says="After pass p come zeros, p negative coefficients, and a last one of at least 1/2.",
    over=PASSES,
)

residual_orthogonal = lemma.step(
    "eq-26",
    dot(k, e(k) - output, output) == 0,
    says="The residual is orthogonal to the predictor.",
    over=VERTICES,
)
residual_orthogonal_to_inputs = lemma.step(
    "residual-orthogonal-to-inputs",
    (dot(k, e(k) - output, X(i)) == 0) & (dot(k, e(k) - output, predictor(k, p, i - 1)) == 0),
    says="The residual is orthogonal to the learner's feature and to its parent's predictor.",
    over=VERTICES,
)
error_expanded = lemma.step(
    "error-expanded",
    (dot(k, e(k), v) == v[k]) & (mse(k, v) == 1 - 2 * v[k] + norm2(k, v)),
    says="Any predictor's error, from its last coefficient and its norm.",
    over={**INSTANCES, v: Vectors(k)},
    also=[Symbolic()],
)
error_never_rises = lemma.step(
    "error-never-rises",
    error(k, p, i) <= error(k, p, i - 1),
    says="A learner can keep its parent's predictor, so the error never rises.",
    over=VERTICES,
)
first_pass_zero = lemma.step(
    "first-pass-outputs-zero",
    agree(predictor(k, 1, i), 0 * e(k)),
    says="The first k - 1 learners predict 0.",
    over={**INSTANCES, i: (1, k - 1)},
)
first_pass = lemma.step(
    "eq-27",
    agree(a(k, 1), offset(k)) & (Err(k, 1) == HALF),
    says="The first pass ends at (0, .., 0, -1/2, 1/2), with error 1/2.",
    over=INSTANCES,
)
support = lemma.step(
    "support-grows-by-one",
    every(j, 1, k - p - 1, output[j] == 0),
    says="Each pass extends the support by at most one entry to the left.",
    over=VERTICES,
)
first_entry_zero = lemma.step(
    "first-entry-zero-on-entering",
    predictor(k, p, 0)[1] == 0,
    says="Every pass up to k - 1 starts from a vector whose first entry is 0.",
    over=PASSES,
)
averaging_keeps_sum = lemma.step(
    "averaging-keeps-sum",
    (total(k, A(i, v)) == total(k, v)) & (total(k, offset(k)) == 0),
    says="Averaging two entries keeps the sum, and the last learner's offset sums to 0.",
    over={**INSTANCES, i: (2, k), v: Vectors(k)},
    also=[Smt()],
)
first_vertex_idle = lemma.step(
    "first-vertex-changes-nothing",
    agree(predictor(k, p, 1), a(k, p - 1)),
    says="After the first pass, the first learner of a pass repeats its parent.",
    over=LATER_PASSES,
)
middle_scales_positive = lemma.step(
    "middle-scales-positive",
    middle_scale(k, i, predictor(k, p, i - 1)) > 0,
    says="After the first pass, every middle learner's scale is positive.",
    over={**LATER_PASSES, i: (2, k - 1)},
)

last_input = predictor(k, p, k - 1)

signs_before_last = lemma.step(
    "signs-before-last-vertex",
    has_signs(last_input),
    says="The last learner of pass p receives zeros, then p negative entries before the last.",
    over=LATER_PASSES,
)
last_scale_positive = lemma.step(
    "last-scale-positive",
    (last_input[k - 1] + last_input[k] == -Sum(j, 1, k - 2, last_input[j]))
    & (last_input[k - 1] + last_input[k] > 0)
    & (last_scale(k, last_input) > 0),
    says="The last two entries that it receives have a positive sum, so its scale is positive.",
    over=LATER_PASSES,
)
error_positive = lemma.step(
    "error-positive",
    error(k, p, i) > 0,
    says="Coefficients that sum to zero are not the label's, so the error is never 0.",
    over=VERTICES,
)
