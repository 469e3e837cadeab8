"""Lemma 4.2, apart from the signs: orthogonality, the support, the zero sum and the error."""

from netagg.audit import proves
from netagg.logic import (
    IF,
    Induction,
    Lemma,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    ratio,
    show_all,
    show_equal,
    substitute,
    unfold,
    use_at,
)

from .. import instance, lemma_4_1, lemma_4_2
from ..lemma_4_1 import A, built_beta, first_scale, offset
from ..lemma_4_2 import output
from ..vocabulary import (
    HALF,
    Err,
    X,
    a,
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
    x,
)
from .elementary import times_zero
from .instance import ALONG_THE_PATH, parent, path_starts_at_zero, path_step
from .learner import normal_equations
from .lemma_4_1 import candidate_entry
from .squares import norm_as_squares, squared
from .sums import sum_first
from .vectors import (
    agree_at,
    dot_difference,
    dot_unit,
    measures_of_agreeing,
    mse_expanded,
    show_agree,
    total_feature,
    total_linear,
    total_unit,
    zero_norm,
)

AT_VERTEX = lemma_4_2.zero_sum.hypothesis

# The vertices, with the start of the path and of each pass, where an induction ends or turns.
ON_THE_PATH = (k >= 2) & between(0, p, k - 1) & between(0, i, k)


# Orthogonality: (26), (4) and (2)


@proves(lemma_4_2.residual_orthogonal_to_inputs)
def residual_orthogonal_to_inputs(goal: Term) -> Theorem:
    return prove(goal, normal_equations(v=parent), path_step)


@proves(lemma_4_2.residual_orthogonal)
def residual_orthogonal(goal: Term) -> Theorem:
    return prove(goal, normal_equations(v=parent), path_step)


@proves(lemma_4_2.error_expanded)
def error_expanded(goal: Term) -> Theorem:
    return prove(goal, dot_unit(i=k), mse_expanded)


@proves(lemma_4_2.norm_is_last)
def norm_is_last(goal: Term) -> Theorem:
    return prove(
        goal,
        residual_orthogonal,
        dot_difference(u=e(k), v=output, z=output),
        error_expanded(v=output),
        unfolding=[norm2],
    )


@proves(lemma_4_2.last_is_fit)
def last_is_fit(goal: Term) -> Theorem:
    return prove(goal, error_expanded(v=output), norm_is_last, unfolding=[error])


# The support

scale = built_beta(k, i, parent)
averaged = A(i, parent)


@Lemma
def output_entry() -> Theorem:
    """Lemma 4.1's three maps in one formula."""
    shift = IF(i == k, offset(k)[j], 0)
    maps = (lemma_4_1.first_map, lemma_4_1.middle_map, lemma_4_1.last_map)
    return prove(
        implies(AT_VERTEX, between(1, j, k), output[j] == scale * averaged[j] + shift),
        [[claim(v=parent), use_at(substitute(claim.conclusion, {v: parent}), j)] for claim in maps],
        path_step,
        unfolding=[built_beta],
    )


# An entry depends on the parent's entries at most one place away.
ENTRY_BY_ENTRY = Induction(
    [p, i], [*ALONG_THE_PATH.instances, {i: i - 1, j: j - 1}, {i: i - 1, j: j + 1}]
)


@Lemma
def zero_entries() -> Theorem:
    """Entry k - p stays 0 until learner k - p + 1 averages it with the support."""
    left_of_support = (j < k - p) | ((j == k - p) & (i <= k - p))
    before_vertex_k = (p == 1) & (i < k)
    return prove(
        implies(ON_THE_PATH, between(1, j, k), left_of_support | before_vertex_k, output[j] == 0),
        path_step,
        path_starts_at_zero,
        output_entry,
        times_zero(x=scale, y=averaged[j]),
        unfolding=[A, offset, e],
        induction=ENTRY_BY_ENTRY,
    )


@proves(lemma_4_2.support)
def support(goal: Term) -> Theorem:
    return prove(goal, show_all(lemma_4_2.support.conclusion, lambda j: zero_entries(j=j)))


@proves(lemma_4_2.first_entry_zero)
def first_entry_zero(goal: Term) -> Theorem:
    return prove(goal, zero_entries(i=0, j=1))


@proves(lemma_4_2.first_pass_zero)
def first_pass_zero(goal: Term) -> Theorem:
    return prove(goal, show_agree(predictor(k, 1, i), 0 * e(k), lambda j: zero_entries(p=1, j=j)))


@proves(lemma_4_2.first_pass)
def first_pass(goal: Term) -> Theorem:
    # Learner k receives 0, so only its offset is left.
    received = predictor(k, 1, k - 1)
    entry = prove(
        implies(k >= 2, between(1, j, k), a(k, 1)[j] == offset(k)[j]),
        output_entry(p=1, i=k),
        first_pass_zero(i=k - 1),
        agree_at(received, 0 * e(k), j, k - 1, k),
        times_zero(x=built_beta(k, k, received), y=A(k, received)[j]),
        unfolding=[a, A],
    )
    return prove(
        goal,
        show_agree(a(k, 1), offset(k), lambda j: entry(j=j)),
        entry(j=k),
        last_is_fit(p=1, i=k),
        unfolding=[a, Err, offset, e],
    )


# The zero sum: (3)


@proves(lemma_4_2.averaging_keeps_sum)
def averaging_keeps_sum(goal: Term) -> Theorem:
    # Averaging adds a multiple of X_i, whose total is 0.
    half_gap = (v[i - 1] - v[i]) / 2
    moved, halves = 1 * v + half_gap * X(i), HALF * e(k) + -HALF * e(k - 1)
    return prove(
        goal,
        show_equal(A(i, v), moved, lambda j: candidate_entry(s=half_gap, t=1, j=j)),
        total_linear(s=1, u=v, t=half_gap, v=X(i)),
        total_feature,
        times_zero(x=half_gap, y=total(k, X(i))),
        show_equal(offset(k), halves),
        total_linear(s=HALF, u=e(k), t=-HALF, v=e(k - 1)),
        [total_unit(i=i) for i in (k, k - 1)],
        unfolding=[A, offset],
    )


@Lemma
def first_averaging_idle() -> Theorem:
    return prove(implies(v[1] == 0, A(1, v) == v), show_equal(A(1, v), v), unfolding=[A])


@proves(lemma_4_2.zero_sum)
def zero_sum(goal: Term) -> Theorem:
    # A learner's total is its scale times its parent's.
    shift = IF(i == k, 1, 0)
    mapped = scale * averaged + shift * offset(k)
    entry = algebra(
        implies(AT_VERTEX, between(1, j, k), output[j] == mapped[j]),
        output_entry,
    )
    kept = prove(
        implies(AT_VERTEX, total(k, parent) == 0, total(k, output) == 0),
        show_agree(output, mapped, lambda j: entry(j=j)),
        measures_of_agreeing(u=output, v=mapped),
        total_linear(s=scale, u=averaged, t=shift, v=offset(k)),
        averaging_keeps_sum(v=parent),
        averaging_keeps_sum(i=k),
        first_entry_zero,
        first_averaging_idle(v=parent),
        times_zero(x=scale, y=total(k, averaged)),
        times_zero(x=shift, y=total(k, offset(k))),
    )
    everywhere = prove(
        implies(ON_THE_PATH, total(k, output) == 0),
        kept,
        path_step,
        show_equal(0 * e(k), 0 * e(k) + 0 * e(k)),
        total_linear(s=0, u=e(k), t=0, v=e(k)),
        induction=ALONG_THE_PATH,
    )
    return prove(goal, everywhere)


# The error lies in (0, 1/2]: the range of the last coefficient, (5) and (6)


@proves(lemma_4_2.error_never_rises)
def error_never_rises(goal: Term) -> Theorem:
    return prove(
        goal,
        instance.path_minimises(s=0, t=1),
        show_equal(0 * X(i) + 1 * parent, parent),
        unfolding=[error],
    )


@proves(lemma_4_2.error_positive)
def error_positive(goal: Term) -> Theorem:
    # With no error the output would be the label, whose total is 1.
    return prove(
        goal,
        show_agree(output, e(k), lambda j: zero_norm(v=output - e(k), i=j)),
        measures_of_agreeing(u=output, v=e(k)),
        total_unit(i=k),
        zero_sum,
        unfolding=[error, mse],
    )


@proves(lemma_4_2.last_range)
def last_range(goal: Term) -> Theorem:
    from_vertex_k = (p >= 2) | ((p == 1) & (i == k))
    at_most_half = prove(
        implies(ON_THE_PATH, from_vertex_k, error(k, p, i) <= HALF),
        first_pass,
        error_never_rises,
        path_step,
        unfold(Err(k, 1), error(k, p, i), error(k, p - 1, k)),
        induction=ALONG_THE_PATH,
    )
    return prove(goal, at_most_half, error_positive, last_is_fit)


@proves(lemma_4_2.last_gap)
def last_gap(goal: Term) -> Theorem:
    # The last learner makes the two entries equal, then adds its offset.
    return prove(goal, [output_entry(i=k, j=j) for j in (k - 1, k)], unfolding=[a, A, offset, e])


@proves(lemma_4_2.second_last)
def second_last(goal: Term) -> Theorem:
    return prove(goal, last_gap, last_is_fit(i=k), unfolding=[a, Err])


@proves(lemma_4_2.first_vertex_idle)
def first_vertex_idle(goal: Term) -> Theorem:
    # If v_1 = 0 and |v|^2 = v_k > 0, then A_1 v = v and the scale is 1.
    scale_is_one = algebra(
        implies(k >= 2, v[1] == 0, norm2(k, v) == v[k], v[k] > 0, first_scale(k, v) * x == x),
        norm_as_squares,
        sum_first(f=squared(v), low=1, high=k),
        unfolding=[first_scale, ratio],
    )
    start = predictor(k, p, 0)
    return prove(
        goal,
        show_agree(
            predictor(k, p, 1),
            a(k, p - 1),
            lambda j: [output_entry(i=1, j=j), scale_is_one(v=start, x=start[j])],
        ),
        path_step(i=0),
        first_entry_zero,
        first_averaging_idle(v=start),
        norm_is_last(p=p - 1, i=k),
        last_range(p=p - 1, i=k),
        unfolding=[a, built_beta],
    )
