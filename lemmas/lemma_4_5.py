"""Lemma 4.5: the tails of T^p e_1. Its printed proof is in `appendix_a6/`."""

from flint import fmpq, fmpq_mat

from netagg.audit import Result
from netagg.logic import IF, REAL, Product, Sum, binomial, declare, define, exp

from .lemma_4_4 import impulse
from .vocabulary import HALF, INSTANCES, N, i, j, k, p, require

lemma = Result("lemma-4.5", "Cumulative sums", "4.4", proof_where="A.6")

tail = define(
    "tail",
    [k, p, N],
    REAL,
    Sum(i, N + 1, k - 1, impulse(k, p)[i]),
    latex=r"\mathsf{c}\left(#2,#3\right)",
)


def _tail_by_matrix_power(k: int, p: int, N: int) -> fmpq:
    require(k >= 2 and p >= 0 and N >= 0, "a tail needs k >= 2, p >= 0 and N >= 0")
    size = range(1, k)
    matrix = [[fmpq(1, 2 ** (j - i + 2)) if 2 <= i <= j + 1 else 0 for j in size] for i in size]
    return sum((row[0] for row in (fmpq_mat(matrix) ** p).tolist()[N:]), fmpq())


matrix_tail = declare("matrix_tail", [k, p, N], REAL, value=_tail_by_matrix_power)

TAILS = {**INSTANCES, p: (0, k - 2), N: (0, k - 1)}

tail_formula = lemma.states(
    "eq-16",
    tail(k, p, N) == IF(N <= p, binomial(2 * p - N, p) * HALF ** (2 * p - N), 0),
    says="The tails of T^p e_1 in closed form.",
    over=TAILS,
)

ratio_product = Product(j, 0, N - 1, 2 * (p - j) / (2 * p - j))
gaussian_decay = exp(-(N * (N - 1) / (4 * p)))

tail_ratio = lemma.states(
    "eq-17",
    (tail(k, p, N) / tail(k, p, 0) == ratio_product) & (ratio_product <= gaussian_decay),
    says="Relative to the whole sum, a tail falls like a Gaussian of width sqrt(p).",
    over={**INSTANCES, p: (1, k - 2), N: (1, p)},
)

lemma.claim(
    "eq-15",
    tail(k, p, N) == matrix_tail(k, p, N),
    says="The tail of T^p e_1, defined by sums, is that of the first column of a matrix power.",
    over=TAILS,
)
