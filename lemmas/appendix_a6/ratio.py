"""The last lines of A.6: from the closed form (16) to the bound (17)."""

from netagg.audit import Ranges, oo
from netagg.logic import Product, Sum, binomial, exp

from ..lemma_4_5 import lemma
from ..vocabulary import N, j, p

RATIOS: Ranges = {p: (1, oo), N: (1, p)}

shrinking_product = Product(j, 0, N - 1, 1 - j / (2 * p - j))
exponent = Sum(j, 0, N - 1, j / (2 * p))

binomial_ratio = lemma.step(
    "binomial-ratio-as-product",
    2**N * binomial(2 * p - N, p) / binomial(2 * p, p) == shrinking_product,
    says="The ratio of the closed forms is a product of N factors.",
    over=RATIOS,
)
product_bound = lemma.step(
    "product-below-exponential",
    (shrinking_product <= exp(-exponent)) & (exponent == N * (N - 1) / (4 * p)),
    says="Each factor 1 - x is at most exp(-x), and the exponents add up.",
    over=RATIOS,
)
