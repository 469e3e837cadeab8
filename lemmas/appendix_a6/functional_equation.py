"""The generating function V of the table, and its functional equation (31).

Two series are compared by their coefficients of x^i y^j, which is exact.
"""

from netagg.audit import Ranges, Symbolic, oo
from netagg.logic import IF, SERIES, Lambda, Term, define
from netagg.logic.series import coefficient, column, square_series, triangular_series, x, y

from ..lemma_4_5 import lemma
from ..vocabulary import INSTANCES, i, j, k
from .table import cut, uncut

V = define("V", [k], SERIES, square_series(Lambda(i, Lambda(j, cut(k, i, j))), k - 1), latex="V")
V_uncut = define(
    "V_uncut", [], SERIES, triangular_series(Lambda(i, Lambda(j, uncut(i, j)))), latex=r"\bar{V}"
)()

COEFFICIENTS: Ranges = {i: (0, oo), j: (0, oo)}
P = 2 * y - x * y**2 - 1


def Q(series: Term) -> Term:
    return 2 * x * y**2 - x * y - y**2 * column(series, 2)


def same_coefficient(left: Term, right: Term) -> Term:
    return coefficient(left, i, j) == coefficient(right, i, j)


def summed_recurrence(series: Term) -> Term:
    """(30) times x^i y^j, summed over i, j >= 2, and multiplied by 2y."""
    inner = series - x * y
    return same_coefficient(2 * y * inner, x * y**2 * series + (inner - y**2 * column(series, 2)))


lemma.step(
    "summed-recurrence",
    summed_recurrence(V(k)),
    says="The line before (31): (30) summed over the table, with the boundary put in.",
    over=INSTANCES | COEFFICIENTS,
    repair="summed-recurrence-uncut",
)
lemma.claim(
    "summed-recurrence-uncut",
    summed_recurrence(V_uncut),
    says="That line holds for the uncut table.",
    where="A.6",
    over=COEFFICIENTS,
)
lemma.step(
    "eq-31",
    same_coefficient(P * V(k), Q(V(k))),
    says="The functional equation of the generating function V.",
    over=INSTANCES | COEFFICIENTS,
    repair="functional-equation-uncut",
)
lemma.claim(
    "functional-equation-uncut",
    same_coefficient(P * V_uncut, Q(V_uncut)),
    says="(31) holds for the uncut table.",
    where="A.6",
    over=COEFFICIENTS,
)

last_row = square_series(Lambda(i, Lambda(j, IF(i == k - 1, cut(k, i, j), 0))), k - 1)

lemma.claim(
    "functional-equation-defect",
    P * V(k) - Q(V(k)) == -(x * y**2 * last_row),
    says="As printed, the sides of (31) differ by x y^2 times the last row of V, so (31) "
    "holds modulo x^k. For k = 3 the difference is -x^3 y^4 / 2.",
    where="A.6",
    over=INSTANCES,
    also=[Symbolic()],
)
