"""From the generating function to the closed form (16), by Lagrange inversion."""

from netagg.audit import Ranges, Symbolic, oo
from netagg.logic import IF, Operand, Product, Sum, Term, binomial
from netagg.logic.series import at_y, coefficient, constant, derivative, x, y

from ..lemma_4_5 import TAILS, lemma, tail
from ..vocabulary import N, j, k, p
from .functional_equation import V
from .kernel_method import closed_form, u
from .table import cut


def of_x(series: Term, order: Operand) -> Term:
    return coefficient(series, order, 0)


def tails(series: Term) -> Term:
    return (at_y(series, constant(1)) - series) / (1 - y)


ORDERS: Ranges = {p: (0, oo), N: (0, oo)}
tail_series = u**N / (1 - u)
row_start = Sum(j, 1, N, cut(k, p + 1, j))

lemma.step(
    "partial-row-sums",
    (Sum(j, 0, N, coefficient(V(k), p + 1, j)) == row_start)
    & (row_start == tail(k, p, 0) - tail(k, p, N)),
    says="Dividing V by 1 - y adds up the start of a row, which is the whole row less its tail.",
    over=TAILS,
)
lemma.step(
    "tail-from-generating-function",
    tail(k, p, N) == coefficient(tails(V(k)), p + 1, N),
    says="So a tail is a coefficient of (V(x, 1) - V(x, y)) / (1 - y).",
    over=TAILS,
)
lemma.step(
    "tail-generating-function",
    tails(closed_form) == x / ((1 - u) * (1 - y * u)),
    says="For the closed form of V, that quotient factors.",
    also=[Symbolic()],
)
lemma.step(
    "geometric-series",
    coefficient(x / ((1 - u) * (1 - y * u)), p + 1, N) == of_x(tail_series, p),
    says="Expanding it in powers of y u gives each coefficient.",
    over=ORDERS,
)
lemma.step(
    "eq-32",
    tail(k, p, N) == of_x(tail_series, p),
    says="A tail is a coefficient of u^N / (1 - u). This is true, though derived from (31).",
    over=TAILS,
)
lemma.step(
    "eq-33",
    u == x / (2 - u),
    says="u solves an equation of the form that Lagrange inversion needs.",
    also=[Symbolic()],
)
lemma.step(
    "derivative-of-power",
    (derivative(u) == 1 / (2 * (1 - u))) & (derivative(u ** (N + 1)) == (N + 1) / 2 * tail_series),
    says="So u^N / (1 - u) is the derivative of a power of u, up to a constant.",
    over={N: (0, oo)},
    also=[Symbolic()],
)
lemma.step(
    "coefficient-of-derivative",
    of_x(tail_series, p) == 2 * (p + 1) / (N + 1) * of_x(u ** (N + 1), p + 1),
    says="Its coefficients are therefore those of that power, shifted and scaled.",
    over=ORDERS,
)

inverted = of_x(1 / (2 - x) ** (p + 1), p - N)
general_binomial = Product(j, 1, p - N, (-(p + 1) - j + 1) / j)

lemma.step(
    "lagrange-inversion",
    of_x(u ** (N + 1), p + 1) == (N + 1) / (p + 1) * inverted,
    says="Lagrange inversion gives the coefficients of the power; x stands for u on the right.",
    over=ORDERS,
)
lemma.step(
    "generalised-binomial",
    inverted == general_binomial * (-1) ** (p - N) * 2 ** (-(p + 1) - (p - N)),
    says="The binomial series gives that coefficient.",
    over={p: (0, oo), N: (0, p)},
)
lemma.step(
    "tail-coefficient",
    of_x(tail_series, p) == IF(N <= p, 2 ** (N - 2 * p) * binomial(2 * p - N, p), 0),
    says="Hence the closed form, and 0 for N > p since u has no constant term.",
    over=ORDERS,
)
