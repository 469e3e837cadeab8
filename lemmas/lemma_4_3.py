"""Lemma 4.3: a short tail of coefficients forces a large error."""

from itertools import combinations

from netagg.audit import Hunt, Result, Smt, Vectors, oo
from netagg.logic import Sum, Term
from netagg.logic.evaluation import Point

from .vocabulary import FAR, PASSES, Err, N, a, c, j, k, n, p, v

lemma = Result("lemma-4.3", "Cumulative-sum bound", "4.3", proof_where="A.3")

TAILS = {**PASSES, N: (0, k - 1)}

tail_bound = lemma.states(
    "eq-8",
    Err(k, p) >= (1 - c(k, p, k - N)) ** 2 / (N + 1),
    says="If the last N + 1 coefficients sum to little, the error is large.",
    over=TAILS,
)

error_as_squares = lemma.step(
    "error-as-squares",
    Err(k, p) == Sum(j, 1, k - 1, a(k, p)[j] ** 2) + (a(k, p)[k] - 1) ** 2,
    says="The error is the sum of the squared residual coefficients.",
    over=PASSES,
)
residual_tail = lemma.step(
    "residual-tail-sum",
    Sum(j, k - N, k - 1, -a(k, p)[j]) + (1 - a(k, p)[k]) == 1 - c(k, p, k - N),
    says="The last N + 1 residual coefficients sum to one minus the tail.",
    over=TAILS,
)


def lagrange_squares(at: Point) -> list[Term]:
    """By Lagrange's identity, the squares of these add up to the slack in Cauchy-Schwarz."""
    return [v[first] - v[second] for first, second in combinations(range(1, at[n] + 1), 2)]


cauchy_schwarz = lemma.step(
    "cauchy-schwarz",
    Sum(j, 1, n, v[j]) ** 2 <= n * Sum(j, 1, n, v[j] ** 2),
    says="The square of a sum of n numbers is at most n times the sum of their squares.",
    over={n: (1, oo), v: Vectors(n)},
    also=[Smt(deep={n: 64}, squares=lagrange_squares), Hunt()],
)

tail_squares = Sum(j, k - N, k - 1, a(k, p)[j] ** 2) + (1 - a(k, p)[k]) ** 2

tail_squares_bound = lemma.step(
    "residual-tail-squares",
    ((1 - c(k, p, k - N)) ** 2 <= (N + 1) * tail_squares)
    & ((N + 1) * tail_squares <= (N + 1) * Err(k, p)),
    says="Cauchy-Schwarz on those N + 1 residuals, whose squares are part of the error.",
    over=TAILS,
)

whole_tail = lemma.claim(
    "tail-vanishes-at-p",
    c(k, p, k - p) == 0,
    says="The last p + 1 coefficients are all the non-zero ones, so they sum to 0.",
    over=PASSES,
)
older_bound = lemma.claim(
    "eq-9",
    Err(k, p) >= 1 / (p + 1),
    says="The earlier lower bound, from N = p.",
    over=PASSES,
    also=[FAR],
)
