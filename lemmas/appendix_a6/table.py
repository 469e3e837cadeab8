"""The table v of the entries of T^(i-1) e_1, and its recurrence (30).

The paper cuts the table off at k - 1, and the recurrence fails just past the cut. It holds on
the rows that Lemma 4.5 is about, and everywhere once the table is left uncut.
"""

from collections.abc import Callable

from netagg.audit import oo
from netagg.logic import IF, MAX, REAL, Operand, Sum, Term, between, define

from ..lemma_4_4 import impulse
from ..lemma_4_5 import lemma
from ..vocabulary import HALF, INSTANCES, i, j, k, n

cut = define(
    "cut",
    [k, i, j],
    REAL,
    IF(between(1, i, k - 1) & between(1, j, k - 1), impulse(k, i - 1)[j], 0),
    latex="v_{#2,#3}",
)
uncut = define("uncut", [i, j], REAL, cut(MAX(i, j) + 1, i, j), latex=r"\bar{v}_{#1,#2}")


def obeys_recurrence(v: Callable[[Operand, Operand], Term]) -> Term:
    return v(i, j) == v(i - 1, j - 1) / 2 + v(i, j + 1) / 2


cut_recurrence = obeys_recurrence(lambda i, j: cut(k, i, j))

boundary = lemma.step(
    "table-boundary",
    (cut(k, 1, 1) == 1) & (cut(k, 1, n) == 0) & (cut(k, n, 1) == 0),
    says="The table's first row and column vanish, but for the 1 that they share.",
    over={**INSTANCES, n: (2, oo)},
)
lemma.step(
    "table-halving-sum",
    cut(k, i, j) == Sum(n, 0, k, HALF ** (n + 1) * cut(k, i - 1, j - 1 + n)),
    says="The line before (30): for all i, j >= 2, an entry is a halving sum of the row above.",
    over={**INSTANCES, i: (2, oo), j: (2, oo)},
    repair="table-halving-sum-within-cut",
)
halving_sum_within_cut = lemma.claim(
    "table-halving-sum-within-cut",
    cut(k, i, j) == Sum(n, 0, k, HALF ** (n + 1) * cut(k, i - 1, j - 1 + n)),
    says="That line holds on the rows up to k - 1.",
    where="A.6",
    over={**INSTANCES, i: (2, k - 1), j: (2, oo)},
)
lemma.step(
    "eq-30",
    cut_recurrence,
    says="For all i, j >= 2, an entry is the mean of its neighbours up-left and right.",
    over={**INSTANCES, i: (2, oo), j: (2, oo)},
    repair="table-recurrence-uncut",
)
lemma.claim(
    "recurrence-fails-for-every-k",
    (cut(k, k, k) == 0) & (cut(k, k - 1, k - 1) / 2 + cut(k, k, k + 1) / 2 == HALF ** (k - 1)),
    says="At i = j = k the left side of (30) is 0, and the right side is 2^-(k-1).",
    where="A.6",
    over=INSTANCES,
)
recurrence_within_cut = lemma.claim(
    "table-recurrence-within-cut",
    cut_recurrence,
    says="(30) holds on the rows up to k - 1.",
    where="A.6",
    over={**INSTANCES, i: (2, k - 1), j: (2, oo)},
)
recurrence_uncut = lemma.claim(
    "table-recurrence-uncut",
    obeys_recurrence(uncut),
    says="(30) holds everywhere on the uncut table.",
    where="A.6",
    over={i: (2, oo), j: (2, oo)},
)
cut_keeps_rows = lemma.claim(
    "cut-keeps-rows",
    cut(k, i, j) == uncut(i, j),
    says="The rows up to k - 1 are those of the uncut table, so Lemma 4.5 is not affected.",
    where="A.6",
    over={**INSTANCES, i: (1, k - 1), j: (1, oo)},
)
triangular = lemma.step(
    "table-is-triangular",
    cut(k, i, j) == 0,
    says="Row i ends at column i, so a power series may be put for y.",
    over={**INSTANCES, i: (1, oo), j: (i + 1, oo)},
)
