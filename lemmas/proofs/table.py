"""The table of A.6: its border, and its recurrence on the rows that the cut leaves whole."""

from netagg.audit import proves
from netagg.logic import (
    MAX,
    SUM,
    Facts,
    Induction,
    Lambda,
    Lemma,
    Sum,
    Term,
    Theorem,
    between,
    implies,
    prove,
    unfold,
)

from ..appendix_a6 import table
from ..appendix_a6.table import cut, uncut
from ..lemma_4_4 import T, impulse
from ..vocabulary import HALF, i, j, k, n
from .elementary import times_zero
from .one_pass_map import impulse_border, impulse_recurrence, impulse_support
from .sums import sum_split, termwise


@Lemma
def row_is_impulse() -> Theorem:
    """The columns past the cut hold only zeros."""
    return prove(
        implies(between(1, i, k - 1), j >= 1, cut(k, i, j) == impulse(k, i - 1)[j]),
        impulse_support(n=i - 1, i=j),
        unfolding=[cut],
    )


@proves(table.boundary)
def boundary(goal: Term) -> Theorem:
    return prove(
        goal,
        impulse_border(n=0, i=1),
        impulse_border(n=0, i=n),
        impulse_border(n=n - 1, i=1),
        unfolding=[cut],
    )


@proves(table.triangular)
def triangular(goal: Term) -> Theorem:
    return prove(goal, impulse_support(n=i - 1, i=j), unfolding=[cut])


@proves(table.halving_sum_within_cut)
def halving_sum_within_cut(goal: Term) -> Theorem:
    above = impulse(k, i - 2)
    term = Lambda(n, HALF ** (n + 1) * cut(k, i - 1, j - 1 + n))

    def vanishes(n: Term) -> Facts:
        return [
            table.triangular(i=i - 1, j=j - 1 + n),
            times_zero(x=HALF ** (n + 1), y=cut(k, i - 1, j - 1 + n)),
        ]

    # The terms up to k - j are those of T, and the others lie past the end of the row above.
    return prove(
        goal,
        unfold(cut(k, i, j), impulse(k, i - 1), T(k, above)[j]),
        termwise(
            SUM(term, 0, k - j) == Sum(n, 0, k - j, HALF ** (n + 1) * above[j - 1 + n]),
            lambda n: row_is_impulse(i=i - 1, j=j - 1 + n),
        ),
        termwise(SUM(term, k - j + 1, k) == 0, vanishes),
        sum_split(f=term, low=0, middle=k - j, high=k),
        termwise(SUM(term, 0, k) == 0, vanishes),
    )


@proves(table.recurrence_within_cut)
def recurrence_within_cut(goal: Term) -> Theorem:
    return prove(
        goal,
        impulse_recurrence(n=i - 1, i=j),
        row_is_impulse,
        row_is_impulse(i=i - 1, j=j - 1),
        row_is_impulse(j=j + 1),
    )


@Lemma
def rows_ignore_cut() -> Theorem:
    """Cuts at k and at n give one border and one recurrence, so the same rows before both."""
    return prove(
        implies(i >= 1, i < k, i < n, j >= 1, cut(k, i, j) == cut(n, i, j)),
        [
            [
                table.boundary(k=size, n=MAX(i, 2)),
                table.triangular(k=size),
                table.recurrence_within_cut(k=size),
            ]
            for size in (k, n)
        ],
        induction=Induction([i, i - j + 1], [{i: i - 1, j: j - 1}, {j: j + 1}]),
    )


@proves(table.cut_keeps_rows)
def cut_keeps_rows(goal: Term) -> Theorem:
    return prove(goal, rows_ignore_cut(n=MAX(i, j) + 1), unfolding=[uncut])


@proves(table.recurrence_uncut)
def recurrence_uncut(goal: Term) -> Theorem:
    return prove(
        goal,
        table.recurrence_within_cut(k=i + 1),
        table.cut_keeps_rows(k=i + 1),
        table.cut_keeps_rows(k=i + 1, i=i - 1, j=j - 1),
        table.cut_keeps_rows(k=i + 1, j=j + 1),
    )
