"""All that the least-squares proofs assume. No result or step of the paper is among it."""

from netagg.audit import REALS, Assumption, Caveat, Examples, Grid, Ground, Vectors, oo
from netagg.logic import Term, exp, rational, sqrt

from .vocabulary import INSTANCES, X, alpha, beta, i, k, learn, mse, s, t, v, x, y

ANY_CHOICE = {**INSTANCES, i: (1, k), v: Vectors(k), s: REALS, t: REALS}


def is_best(output: Term) -> Term:
    """No weights s, t on the feature X_i and the parent's predictor v do better than `output`."""
    return mse(k, output) <= mse(k, s * X(i) + t * v)


def _around(weight: Term) -> Examples:
    """The weights that come closest to beating a learner's own."""
    return Examples(weight, weight - rational(1, 1000), weight + rational(1, 1000))


learners_minimise = Assumption(
    "learners-minimise",
    is_best(learn(k, i, v)),
    Ground.MODEL,
    says="Each learner picks weights that minimise its mean squared error.",
    where="(1)",
    over=ANY_CHOICE,
    grid=Grid(upto={k: 8}),
    also=[Grid(upto={k: 6}, only={s: _around(alpha(k, i, v)), t: _around(beta(k, i, v))})],
)

exp_of_sum = Assumption(
    "exp-of-sum",
    exp(x + y) == exp(x) * exp(y),
    Ground.TEXTBOOK,
    says="The exponential turns sums into products.",
    over={x: REALS, y: REALS},
)
exp_above_tangent = Assumption(
    "exp-above-tangent",
    exp(x) >= 1 + x,
    Ground.TEXTBOOK,
    says="The exponential lies above its tangent at 0.",
    over={x: REALS},
)
square_root = Assumption(
    "square-root",
    (sqrt(x) >= 0) & (sqrt(x) * sqrt(x) == x),
    Ground.TEXTBOOK,
    says="The square root of x is the non-negative number whose square is x.",
    over={x: (0, oo)},
)

coefficient_vectors = Caveat(
    "coefficient-vectors",
    "For least squares, one step lies outside the logic. The variables Z_1..Z_k are orthonormal, "
    "so the mean of a product of two linear combinations of them is the dot product of their "
    "coefficient vectors. The proofs speak of those vectors; the simulator starts from second "
    "moments instead.",
)
