"""The claims of section 3's outline, from Lemmas 4.2 and 4.3."""

from netagg.audit import proves
from netagg.logic import IF, Facts, Lambda, Sum, Term, Theorem, algebra, prove

from .. import lemma_4_2, lemma_4_3, sketch
from ..lemma_4_2 import has_signs
from ..vocabulary import a, c, j, k, p
from .elementary import times_zero
from .lemma_4_2_signs import signs_at
from .squares import squared, squares
from .sums import sum_constant, sum_last, sum_split, termwise

coefficients = a(k, p)


def sign_at(index: Term) -> Facts:
    return signs_at(has_signs(coefficients), index)


@proves(sketch.support_size)
def support_size(goal: Term) -> Theorem:
    non_zero, positive = IF(coefficients[j] != 0, 1, 0), IF(coefficients[j] > 0, 1, 0)
    return prove(
        goal,
        lemma_4_2.signs,
        # The last entry counts in both sums.
        [sum_last(f=Lambda(j, counted), low=1, high=k) for counted in (non_zero, positive)],
        # Before it none is positive, and exactly those from k - p on are non-zero.
        termwise(Sum(j, 1, k - 1, positive) == 0, sign_at),
        sum_split(f=Lambda(j, non_zero), low=1, middle=k - p - 1, high=k - 1),
        termwise(Sum(j, 1, k - p - 1, non_zero) == 0, sign_at),
        termwise(Sum(j, k - p, k - 1, non_zero) == Sum(j, k - p, k - 1, 1), sign_at),
        sum_constant(x=1, low=k - p, high=k - 1),
    )


@proves(sketch.error_on_support)
def error_on_support(goal: Term) -> Theorem:
    last = coefficients[k]
    return prove(
        goal,
        # The squares before k - p are 0.
        lemma_4_3.error_as_squares,
        algebra((last - 1) ** 2 == (1 - last) ** 2),
        sum_split(f=squared(coefficients), low=1, middle=k - p - 1, high=k - 1),
        lemma_4_2.signs,
        termwise(
            squares(coefficients, 1, k - p - 1) == 0,
            lambda j: [sign_at(j), times_zero(x=coefficients[j], y=coefficients[j])],
        ),
        # The coefficients from k - p on sum to 0.
        lemma_4_3.whole_tail,
        sum_last(f=coefficients, low=k - p, high=k),
        unfolding=[c],
    )


@proves(sketch.third_suffices)
def third_suffices(goal: Term) -> Theorem:
    return algebra(goal, lemma_4_3.tail_bound)
