"""Section 2: the family of paths, and the vocabulary's definitions against the simulator."""

from netagg.audit import REALS, Grid, Section, oo
from netagg.logic import INT, REAL, Sum, declare
from netagg.model.network import cyclic_family

from .vocabulary import (
    INSTANCES,
    PASSES,
    VERTICES,
    Err,
    X,
    a,
    agree,
    alpha,
    beta,
    dot,
    e,
    error,
    i,
    j,
    k,
    learn,
    mse,
    n,
    p,
    predictor,
    require,
    s,
    t,
)

instance = Section("instance", "The family of paths", "2")


def _feature_moment(k: int, p: int, i: int, j: int) -> object:
    require(p >= 1 and 1 <= i <= k and 1 <= j <= k, "a vertex needs p >= 1 and positions in 1..k")
    network = cyclic_family(k, p)
    (feature,) = network.learners[(p - 1) * k + i - 1].features
    return network.second_moments[network.variables.index(feature)][j - 1]


# What the simulator's own network looks like.
vertex_count = declare("vertex_count", [k], INT, value=lambda k: len(cyclic_family(k).learners))
feature_moment = declare("feature_moment", [k, p, i, j], REAL, value=_feature_moment)

instance.claim(
    "vertex-count",
    vertex_count(k) == k * (k - 1),
    says="The path has k - 1 passes of k learners.",
    over=INSTANCES,
)
instance.claim(
    "passes-share-features",
    feature_moment(k, p, i, j) == dot(k, X(i), X(j)),
    says="In every pass, the simulator's learner at position i sees X_i = Z_i - Z_(i-1): "
    "its feature has the same second moments.",
    over={**VERTICES, j: (1, k)},
    grid=Grid(upto={k: 6}, deep={k: 12}),
)
path_minimises = instance.claim(
    "eq-1",
    error(k, p, i) <= mse(k, s * X(i) + t * predictor(k, p, i - 1)),
    says="No weights on its feature and its parent's predictor give a learner a smaller error. "
    "This is the assumption on the learners, taken along the path.",
    where="2.1",
    over={**VERTICES, s: REALS, t: REALS},
    grid=Grid(draws=2),
)
features_sum_to_label = instance.claim(
    "features-sum-to-label",
    Sum(i, 1, k, X(i)[j]) == e(k)[j],
    says="X_1 + ... + X_k = Y, so the best linear predictor on all features has no error.",
    where="2.1",
    over={**INSTANCES, j: (1, k)},
)
same_for_every_k = instance.claim(
    "error-independent-of-k",
    Err(k, p) == Err(n, p),
    says="Err_p is the same on every instance with more than p features.",
    where="2.1",
    over={**PASSES, n: (p + 1, oo)},
)

parent = predictor(k, p, i - 1)

instance.claim(
    "learner-definition",
    agree(learn(k, i, parent), alpha(k, i, parent) * X(i) + beta(k, i, parent) * parent),
    says="A simulated learner's output is its two weights times its feature and its parent's.",
    over=VERTICES,
)
instance.claim(
    "path-definition",
    agree(predictor(k, p, i), learn(k, i, parent))
    & agree(predictor(k, p, 0), a(k, p - 1))
    & agree(a(k, p), predictor(k, p, k))
    & agree(a(k, 0), 0 * e(k)),
    says="The simulated path starts from 0, and each learner answers its parent.",
    over=VERTICES,
)
instance.definition(
    "error-definition",
    error,
    says="The simulator's error, from second moments, is the squared distance of the "
    "coefficients from the label's.",
    over=VERTICES,
)
instance.definition(
    "pass-error-definition",
    Err,
    says="Err_p is the error of the last learner of pass p.",
    over=PASSES,
)
