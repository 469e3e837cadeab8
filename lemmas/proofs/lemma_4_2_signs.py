"""Lemma 4.2's signs (7): every scale is positive, so each pass adds one negative entry."""

from netagg.audit import proves
from netagg.logic import (
    SUM,
    Facts,
    Induction,
    Lemma,
    Operand,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    ratio,
    show_all,
    substitute,
    use_at,
)
from netagg.logic.tactics import Reasons
from netagg.logic.terms import conjuncts

from .. import lemma_4_1, lemma_4_2
from ..lemma_4_1 import A, built_beta, last_denominator, last_pair, last_scale, middle_scale, offset
from ..lemma_4_2 import has_signs, last_input, output
from ..vocabulary import Err, a, e, i, j, k, norm2, p, total, v, x, y
from .elementary import times_positive
from .instance import parent
from .lemma_4_2 import ENTRY_BY_ENTRY, averaged, output_entry, scale, zero_entries
from .squares import squares_nonnegative
from .sums import sum_last, termwise
from .vectors import norm_nonnegative

A_PASS = lemma_4_2.signs.hypothesis
A_LATER_PASS = lemma_4_2.signs_before_last.hypothesis

signs_after_pass = has_signs(a(k, p))
signs_before_pass = substitute(signs_after_pass, {p: p - 1})


def signs_at(signs: Term, index: Operand) -> Facts:
    """Facts that apply a `has_signs` formula at one index."""
    return [use_at(part, index) for part in conjuncts(signs)]


def show_signs(vector: Term, zero: Reasons, negative: Reasons) -> Facts:
    """Facts that give has_signs(vector), from the reasons for a zero and for a negative entry."""
    zeros, negatives = conjuncts(has_signs(vector))
    return [show_all(zeros, zero), show_all(negatives, negative)]


@Lemma
def ratio_positive() -> Theorem:
    return algebra(implies(x > 0, y > 0, ratio(x, y) > 0), unfolding=[ratio])


@Lemma
def stays_negative() -> Theorem:
    return algebra(implies(x > 0, y < 0, x * y < 0))


@proves(lemma_4_2.middle_scales_positive)
def middle_scales_positive(goal: Term) -> Theorem:
    # The numerator is the parent's last coefficient, which is at least 1/2.
    return prove(
        goal,
        lemma_4_2.last_range(i=i - 1),
        norm_nonnegative(v=averaged),
        lemma_4_1.scales_defined(v=parent),
        ratio_positive(x=parent[k], y=norm2(k, averaged)),
        unfolding=[middle_scale],
    )


@Lemma
def signs_reach_last_learner() -> Theorem:
    # Negative entries stay negative, and learner k - p + 1 averages one of them with a zero.
    in_support = between(k - p + 1, j, k - 1) | ((j == k - p) & (i > k - p))
    negative = prove(
        implies(A_LATER_PASS, signs_before_pass, between(1, i, k - 1), in_support, output[j] < 0),
        lemma_4_2.first_vertex_idle,
        use_at(lemma_4_2.first_vertex_idle.conclusion, j),
        signs_at(signs_before_pass, j),
        output_entry,
        middle_scales_positive,
        stays_negative(x=scale, y=averaged[j]),
        zero_entries(i=i - 1, j=k - p),
        unfolding=[A, built_beta],
        induction=ENTRY_BY_ENTRY,
    )
    return prove(
        implies(A_LATER_PASS, signs_before_pass, has_signs(last_input)),
        show_signs(
            last_input, lambda j: zero_entries(i=k - 1, j=j), lambda j: negative(i=k - 1, j=j)
        ),
    )


@Lemma
def signs_make_last_scale_positive() -> Theorem:
    # The entries before the last two have a negative sum, and the total is 0.
    pair, denominator = (
        substitute(term, {v: last_input}) for term in (last_pair, last_denominator)
    )
    signs = has_signs(last_input)
    return prove(
        implies(A_LATER_PASS, signs, lemma_4_2.last_scale_positive.conclusion),
        lemma_4_2.zero_sum(i=k - 1),
        [sum_last(f=last_input, low=1, high=last) for last in (k, k - 1, k - 2)],
        termwise(SUM(last_input, 1, k - 3) <= 0, lambda j: signs_at(signs, j)),
        signs_at(signs, k - 2),
        squares_nonnegative(v=last_input, low=1, high=k - 2),
        times_positive(x=pair, y=pair),
        ratio_positive(x=pair, y=denominator),
        unfolding=[total, last_scale],
    )


@Lemma
def signs_after_every_pass() -> Theorem:
    # The last learner rescales the entries before k - 1, and entry k - 1 becomes -Err.
    negative = prove(
        implies(A_PASS, (p == 1) | has_signs(last_input), between(k - p, j, k - 1), a(k, p)[j] < 0),
        output_entry(i=k),
        signs_at(has_signs(last_input), j),
        signs_make_last_scale_positive,
        stays_negative(x=last_scale(k, last_input), y=last_input[j]),
        lemma_4_2.second_last,
        lemma_4_2.error_positive(i=k),
        unfolding=[a, Err, A, built_beta, offset, e],
    )
    return prove(
        implies(A_PASS, signs_after_pass),
        signs_reach_last_learner,
        show_signs(a(k, p), lambda j: zero_entries(i=k, j=j), lambda j: negative(j=j)),
        unfolding=[a],
        induction=Induction([p], [{p: p - 1}]),
    )


@proves(lemma_4_2.signs)
def signs(goal: Term) -> Theorem:
    return prove(goal, signs_after_every_pass, lemma_4_2.last_range(i=k), unfolding=[a])


@proves(lemma_4_2.signs_before_last)
def signs_before_last(goal: Term) -> Theorem:
    return prove(goal, signs_after_every_pass(p=p - 1), signs_reach_last_learner)


@proves(lemma_4_2.last_scale_positive)
def last_scale_positive(goal: Term) -> Theorem:
    return prove(goal, signs_before_last, signs_make_last_scale_positive)
