"""All that the general theory of section 5 assumes, beyond what least squares does.

Every fact about a mean asks that the mean exist, so each is true of all functions, however wild.
The checks take exact means of polynomials, which use none of these facts.
"""

from netagg.audit import (
    REALS,
    Assumption,
    Caveat,
    Examples,
    Grid,
    Ground,
    Interval,
    Ranges,
    Vectors,
    oo,
)
from netagg.logic import IF, VECTOR, Lambda, Term, rational, variables

from ..assumptions import ANY_CHOICE
from ..vocabulary import X, dot, i, j, k, n, s, t, u, v, x, y
from .named_losses import LOSSES
from .vocabulary import (
    F,
    G,
    L,
    convex_on_line,
    f,
    g,
    has_best_weights,
    integrable,
    loss,
    loss_learn,
    mean,
    minimiser,
    nonnegative,
    pair_integrable,
    pair_mean,
    z,
)

u_2, v_2 = variables("u_2 v_2", VECTOR)

loss_learners_minimise = Assumption(
    "loss-learners-minimise",
    L(loss, k, loss_learn(loss, k, i, v)) <= L(loss, k, s * X(i) + t * v),
    Ground.MODEL,
    says="If some weights minimise a learner's mean loss, then the weights that it picks do.",
    where="(21)",
    over={loss: LOSSES, **ANY_CHOICE},
    given=has_best_weights(loss, k, i, v),
    grid=Grid(upto={k: 3}, deep={k: 6}, draws=4),
)

STATISTICS = Examples(
    Lambda(z, z[1] * z[1] * z[1] * z[1] + 2), Lambda(z, z[1] * z[1] * z[k] * z[k])
)
FEW_VARIABLES = Grid(upto={k: 3})

combination = Lambda(z, s * F[z] + t * G[z])

mean_is_linear = Assumption(
    "mean-is-linear",
    integrable(k, combination) & (mean(k, combination) == s * mean(k, F) + t * mean(k, G)),
    Ground.TEXTBOOK,
    says="A linear combination of integrable functions is integrable, and the mean is linear.",
    over={k: (1, oo), F: STATISTICS, G: STATISTICS, s: REALS, t: REALS},
    given=integrable(k, F) & integrable(k, G),
    grid=FEW_VARIABLES,
)
mean_is_positive = Assumption(
    "mean-is-positive",
    mean(k, F) >= 0,
    Ground.TEXTBOOK,
    says="An integrable function that is never negative has a mean that is not negative.",
    over={k: (1, oo), F: STATISTICS},
    given=integrable(k, F) & nonnegative(k, F),
    grid=FEW_VARIABLES,
)

PAIR: Ranges = {k: (1, oo), u: Vectors(k), v: Vectors(k)}
product = Lambda(x, Lambda(y, x * y))

gaussian_covariance = Assumption(
    "gaussian-covariance",
    pair_integrable(product, k, u, v) & (pair_mean(product, k, u, v) == dot(k, u, v)),
    Ground.TEXTBOOK,
    says="For a standard Gaussian vector Z, the mean of (u.Z)(v.Z) is u.v.",
    over=PAIR,
    grid=FEW_VARIABLES,
)


def _turned(vector: Term) -> Term:
    """The vector with its first entry turned part of the way into a new, last coordinate."""
    cosine, sine = rational(3, 5), rational(4, 5)
    return Lambda(j, IF(j == 1, cosine * vector[1], IF(j == k + 1, sine * vector[1], vector[j])))


POLYNOMIALS = Examples(
    Lambda(x, Lambda(y, x * x * x * x + x * x * y * y)), Lambda(x, Lambda(y, x * y * y * y - x))
)

gaussian_law = Assumption(
    "covariances-fix-gaussian-law",
    pair_integrable(f, n, u_2, v_2) & (pair_mean(f, n, u_2, v_2) == pair_mean(f, k, u, v)),
    Ground.TEXTBOOK,
    says="Two centred Gaussian pairs with the same covariances have the same law, so a function "
    "that is integrable for one has the same mean for the other.",
    over={f: POLYNOMIALS, **PAIR, n: (1, oo), u_2: Vectors(n), v_2: Vectors(n)},
    given=pair_integrable(f, k, u, v)
    & (dot(n, u_2, u_2) == dot(k, u, u))
    & (dot(n, u_2, v_2) == dot(k, u, v))
    & (dot(n, v_2, v_2) == dot(k, v, v)),
    grid=Grid(upto={k: 3}, only={n: k + 1, u_2: Examples(_turned(u)), v_2: Examples(_turned(v))}),
)

# Lemma 5.1 and Theorems 5.2 and 2.3 do not rest on the next two facts.


def _spans_plane(first: Term, second: Term) -> Term:
    return dot(k, first, second) ** 2 < dot(k, first, first) * dot(k, second, second)


gaussian_null_sets = Assumption(
    "gaussians-share-null-sets",
    pair_mean(f, k, u_2, v_2) > 0,
    Ground.TEXTBOOK,
    says="Non-degenerate Gaussian pairs have positive densities, so a non-negative function that "
    "has a positive mean for one has a positive mean for any other for which it is integrable.",
    over={
        f: Examples(Lambda(x, Lambda(y, x * x * y * y))),
        **PAIR,
        u_2: Vectors(k),
        v_2: Vectors(k),
    },
    given=nonnegative(2, Lambda(z, f[z[1]][z[2]]))
    & _spans_plane(u, v)
    & _spans_plane(u_2, v_2)
    & pair_integrable(f, k, u, v)
    & pair_integrable(f, k, u_2, v_2)
    & (pair_mean(f, k, u, v) > 0),
    grid=FEW_VARIABLES,
)
convex_minimum = Assumption(
    "convex-function-attains-minimum",
    g[minimiser(g)] <= g[s],
    Ground.TEXTBOOK,
    says="A convex function on the real line attains its minimum, if it is no larger at some "
    "point than at a point on either side.",
    over={
        g: Examples(Lambda(x, x * x - x), Lambda(x, x * x * x * x + x * x - 3 * x)),
        y: REALS,
        x: Interval(-oo, y, open_high=True),
        t: Interval(y, oo, open_low=True),
        s: REALS,
    },
    given=convex_on_line(g) & (g[y] <= g[x]) & (g[y] <= g[t]),
)

gaussian_vectors = Caveat(
    "gaussian-vectors",
    "The logic has Gaussian means but no random variables. Where the proof of Lemma 5.1 says that "
    "two linear combinations of Z_1..Z_k are independent, the claim says that their coefficient "
    "vectors are orthogonal; where it takes a conditional mean, the claim takes a projection.",
)
