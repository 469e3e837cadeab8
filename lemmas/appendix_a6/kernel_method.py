"""Solving (31) for V, by putting for y the root of its kernel P that is a power series."""

from netagg.audit import Symbolic, oo
from netagg.logic import SERIES, Term, define, rational
from netagg.logic.series import at_y, coefficient, column, constant, root, x, y

from ..lemma_4_5 import lemma
from ..vocabulary import INSTANCES, k, n
from .functional_equation import COEFFICIENTS, P, Q, V, V_uncut, same_coefficient

u = define("u", [], SERIES, 1 - root(1 - x), latex="u")()
U = define("U", [], SERIES, (1 - root(1 - x)) / x, latex="U")()
U_other = define("U_other", [], SERIES, (1 + root(1 - x)) / x, latex=r"\tilde{U}")()

closed_form = x * y / (1 - y * u)

lemma.step(
    "kernel-factors",
    (P == -x * (y - U) * (y - U_other)) & (U * U_other == 1 / x) & (at_y(P, U) == constant(0)),
    says="The kernel P has the two roots U and U-tilde, whose product is 1/x.",
    also=[Symbolic()],
)
lemma.step(
    "one-root-is-a-power-series",
    (coefficient(U, -n, 0) == 0)
    & (coefficient(U, 0, 0) == rational(1, 2))
    & (coefficient(U_other, -1, 0) == 2),
    says="U is a power series with a constant term, and the other root has a pole.",
    over={n: (1, oo)},
)
lemma.step(
    "right-side-factors",
    Q(V(k)) == y * ((2 * x - column(V(k), 2)) * y - x),
    says="The right side Q of (31) has the factor y.",
    over=INSTANCES,
    also=[Symbolic()],
)


def second_column(series: Term) -> Term:
    return same_coefficient(at_y(Q(series), U), constant(0)) & same_coefficient(
        (2 * x - column(series, 2)) * U, x
    )


def solved(series: Term) -> Term:
    return same_coefficient(Q(series), x / U * y * (y - U)) & same_coefficient(series, closed_form)


lemma.step(
    "second-column",
    second_column(V(k)),
    says="Putting y = U in (31) makes Q vanish, which gives the second column of V.",
    over=INSTANCES | COEFFICIENTS,
    repair="second-column-uncut",
)
lemma.claim(
    "second-column-uncut",
    second_column(V_uncut),
    says="That holds for the uncut table.",
    where="A.6",
    over=COEFFICIENTS,
)
lemma.step(
    "generating-function",
    solved(V(k)),
    says="So Q has the factor y - U, and V = xy / (1 - yu). But the V defined is a polynomial.",
    over=INSTANCES | COEFFICIENTS,
    repair="generating-function-uncut",
)
lemma.claim(
    "generating-function-uncut",
    solved(V_uncut),
    says="Those are the right side and the generating function of the uncut table.",
    where="A.6",
    over=COEFFICIENTS,
)

quotient = x / U * y * (y - U) / (-x * (y - U) * (y - U_other))
cancelled = y / (U * U_other - y * U)

lemma.step(
    "quotient-simplifies",
    (quotient == cancelled)
    & (cancelled == x * y / (1 - x * y * U))
    & (x * y / (1 - x * y * U) == closed_form),
    says="The quotient of the factored Q and P is the closed form.",
    also=[Symbolic()],
)
