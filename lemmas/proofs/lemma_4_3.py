"""Lemma 4.3: Cauchy-Schwarz on the last N + 1 entries of the residual."""

from netagg.audit import proves
from netagg.logic import SUM, Lambda, Sum, Term, Theorem, algebra, as_term, implies, prove

from .. import lemma_4_2, lemma_4_3
from ..lemma_4_2 import has_signs
from ..lemma_4_3 import tail_squares
from ..vocabulary import Err, N, a, c, e, error, j, k, n, p, total, v, x, y
from . import sums
from .lemma_4_2_signs import signs_at
from .squares import mse_as_squares, residual_squares, squared, squares_of_tail
from .sums import sum_constant, sum_last, sum_shift, sum_split, termwise

A_TAIL = lemma_4_3.tail_bound.hypothesis

coefficients = a(k, p)
residual = e(k) - coefficients
shortfall = 1 - c(k, p, k - N)


@proves(lemma_4_3.error_as_squares)
def error_as_squares(goal: Term) -> Theorem:
    return prove(goal, mse_as_squares(v=coefficients), unfolding=[Err, error, a])


@proves(lemma_4_3.residual_tail)
def residual_tail(goal: Term) -> Theorem:
    return prove(
        goal,
        termwise(Sum(j, k - N, k - 1, -coefficients[j]) == -SUM(coefficients, k - N, k - 1)),
        sum_last(f=coefficients, low=k - N, high=k),
        unfolding=[c],
    )


@proves(lemma_4_3.cauchy_schwarz)
def cauchy_schwarz(goal: Term) -> Theorem:
    # The general inequality, against the vector of ones.
    return algebra(
        goal,
        sums.cauchy_schwarz(f=Lambda(j, as_term(1)), g=v, low=1, high=n),
        sum_constant(x=1, low=1, high=n),
        termwise(Sum(j, 1, n, 1 * v[j]) == SUM(v, 1, n)),
    )


@proves(lemma_4_3.tail_squares_bound)
def tail_squares_bound(goal: Term) -> Theorem:
    # Number the last N + 1 residuals from 1, and apply Cauchy-Schwarz to them.
    skipped = k - N - 1
    lower = prove(
        implies(A_TAIL, shortfall**2 <= (N + 1) * tail_squares),
        cauchy_schwarz(n=N + 1, v=Lambda(j, residual[j + skipped])),
        [sum_shift(f=f, low=1, high=N + 1, m=skipped) for f in (residual, squared(residual))],
        residual_squares(v=coefficients, low=k - N),
        sum_last(f=residual, low=k - N, high=k),
        termwise(SUM(residual, k - N, k - 1) == Sum(j, k - N, k - 1, -coefficients[j])),
        residual_tail,
        unfolding=[e],
    )

    # Their squares are some of those that make up the error.
    upper = algebra(
        implies(A_TAIL, (N + 1) * tail_squares <= (N + 1) * Err(k, p)),
        error_as_squares,
        squares_of_tail(v=coefficients, low=1, middle=k - N, high=k - 1),
    )
    return prove(goal, lower, upper)


@proves(lemma_4_3.tail_bound)
def tail_bound(goal: Term) -> Theorem:
    divided = algebra(implies(N >= 0, x <= (N + 1) * y, y >= x / (N + 1)))
    return prove(goal, tail_squares_bound, divided(x=shortfall**2, y=Err(k, p)))


@proves(lemma_4_3.whole_tail)
def whole_tail(goal: Term) -> Theorem:
    # The total is 0, and so is every entry before k - p.
    return prove(
        goal,
        lemma_4_2.zero_sum(i=k),
        sum_split(f=coefficients, low=1, middle=k - p - 1, high=k),
        lemma_4_2.signs,
        termwise(
            SUM(coefficients, 1, k - p - 1) == 0, lambda j: signs_at(has_signs(coefficients), j)
        ),
        unfolding=[c, total, a],
    )


@proves(lemma_4_3.older_bound)
def older_bound(goal: Term) -> Theorem:
    return algebra(goal, tail_bound(N=p), whole_tail)
