"""On any path that keeps meeting all features, the excess falls like 1/p.

See docs/upper-bounds.md.
"""

from netagg.audit import (
    REALS,
    Assumption,
    Caveat,
    Examples,
    Grid,
    Ground,
    Ranges,
    Result,
    Vectors,
    oo,
)
from netagg.logic import (
    IF,
    INT,
    REAL,
    VECTOR,
    Operand,
    Sum,
    Term,
    Var,
    define,
    every,
    implies,
    sqrt,
    substitute,
    variables,
)

from ..vocabulary import agree, dot, i, n, norm2, p, r, t, u
from .coverage_paths import (
    LONGEST,
    P,
    choice,
    combination,
    cyclic_example,
    d,
    feature,
    ideal_weights,
    label,
    m,
    output,
    own_weights,
    parent_weight,
    path_error,
    radius,
    random_example,
    seed,
    sees,
    useless_features,
)

theorem = Result("coverage-upper-bound", "Upper bound on any covered path", ours=True)

M, D = variables("M D", INT)
A, R = variables("A R", REAL)
w = Var("w", VECTOR)

PATHS: Ranges = {
    P: Examples(cyclic_example(3), useless_features, *map(random_example, (1, 2, 3, 7)))
}

path_learners_minimise = Assumption(
    "path-learners-minimise",
    path_error(P, n) <= norm2(d, label(P) - choice(P, n, u, t, output(P, n - 1))),
    Ground.MODEL,
    says="On any path, each learner picks weights on its features and on its parent's predictor "
    "that minimise its mean squared error.",
    over={**PATHS, n: (1, oo), u: Vectors(m), t: REALS},
    grid=Grid(upto={n: 6}),
)
paths_as_vectors = Caveat(
    "paths-as-vectors",
    "The coverage bound speaks of vectors. That finitely many random variables with finite second "
    "moments are vectors in an orthonormal basis, and that minimising weights exist on every "
    "path, are textbook facts about projections that lie outside the logic.",
)

ideal = combination(P, w)
excess = define(
    "path_excess",
    [P, w, n],
    REAL,
    path_error(P, n) - norm2(d, label(P) - ideal),
    latex=r"\mathrm{excess}_{#3}",
)

# The normal equations: the weights w give the best linear predictor on all features.
IS_IDEAL = every(i, 1, m, dot(d, label(P) - ideal, feature(P, i)) == 0)
weight_norm = Sum(i, 1, m, abs(w[i]))
FEATURES_BOUNDED = every(i, 1, m, norm2(d, feature(P, i)) <= R**2)
SETTING = IS_IDEAL & (weight_norm <= A) & FEATURES_BOUNDED

IDEALS: Ranges = {**PATHS, w: Examples(ideal_weights(P))}
INSTANCES: Ranges = {**IDEALS, A: Examples(weight_norm), R: Examples(radius(P))}
B = A**2 * R**2 * M


def sightings(start: Operand, end: Operand) -> Term:
    """How many of the learners after `start`, up to `end`, see feature i."""
    return Sum(r, start + 1, end, IF(sees(P, r, i), 1, 0))


def block_sees_all(start: Term) -> Term:
    """Between them, the M learners after `start` see every feature."""
    return every(i, 1, m, sightings(start, start + M) >= 1)


def covered(depth: Term) -> Term:
    """Among the first `depth` learners, every M consecutive ones see all features."""
    return every(n, 0, depth - M, block_sees_all(n))


BLOCKS = Grid(upto={M: 4, p: LONGEST // 4})
DEPTHS = Grid(upto={M: 4, D: 8})

upper_bound = theorem.states(
    "excess-after-blocks",
    excess(P, w, p * M) <= 2 * B / p,
    says="On any path, let the ideal weights have l1 norm at most A, let the features have norm "
    "at most R, and let every M consecutive learners see all features. After p blocks of M "
    "learners the excess is at most 2B/p, where B = A^2 R^2 M.",
    over={**INSTANCES, M: (1, oo), p: (1, oo)},
    given=SETTING & covered(p * M),
    grid=BLOCKS,
)
in_depth = theorem.claim(
    "excess-at-depth",
    excess(P, w, D) <= 4 * A**2 * R**2 * M**2 / D,
    says="So at every depth D the excess is at most 4 A^2 R^2 M^2 / D.",
    over={**INSTANCES, M: (1, oo), D: (1, oo)},
    given=SETTING & covered(D),
    grid=DEPTHS,
)
cited_rate = theorem.claim(
    "coverage-implies-cited-rate",
    excess(P, w, D) <= 2 * A**2 * R**2 * M / sqrt(D),
    says="This implies the rate O(M / sqrt D) that the paper cites.",
    over={**INSTANCES, M: (1, oo), D: (1, oo)},
    given=SETTING & covered(D),
    grid=DEPTHS,
)

definitions = theorem.claim(
    "any-path-definition",
    agree(output(P, 0), 0 * label(P), d)
    & agree(output(P, n), choice(P, n, own_weights(P, n), parent_weight(P, n), output(P, n - 1)), d)
    & (path_error(P, n) == norm2(d, label(P) - output(P, n))),
    says="The definitions of a path's predictors and errors. The grid also tries them on the "
    "simulator.",
    over={**PATHS, n: (1, oo)},
    grid=Grid(upto={n: 8}),
)

residual = label(P) - output(P, n)

orthogonal = theorem.claim(
    "path-residual-orthogonal",
    (dot(d, residual, output(P, n)) == 0)
    & (dot(d, residual, output(P, n - 1)) == 0)
    & every(i, 1, m, implies(sees(P, n, i), dot(d, residual, feature(P, i)) == 0)),
    says="A learner's residual is orthogonal to its predictor, its parent's and its features.",
    over={**PATHS, n: (1, oo)},
    grid=Grid(upto={n: 8}),
)
move_is_drop = theorem.claim(
    "squared-move-is-drop-in-error",
    norm2(d, output(P, n) - output(P, n - 1)) == path_error(P, n - 1) - path_error(P, n),
    says="A learner lowers the error by the squared distance that it moves the predictor.",
    over={**PATHS, n: (1, oo)},
    grid=Grid(upto={n: 8}),
)
excess_forms = theorem.claim(
    "excess-is-distance-and-correlation",
    (excess(P, w, n) == norm2(d, ideal - output(P, n)))
    & (excess(P, w, n) == dot(d, residual, ideal)),
    says="The excess is the squared distance from the ideal predictor, and also the inner "
    "product of the residual with that predictor.",
    over={**IDEALS, n: (0, oo)},
    given=IS_IDEAL,
    grid=Grid(upto={n: 8}),
)
trivial_bound = theorem.claim(
    "excess-never-large",
    (0 <= excess(P, w, n)) & (excess(P, w, n) <= A**2 * R**2),
    says="With no coverage at all, the excess is between 0 and A^2 R^2.",
    over={**INSTANCES, n: (0, oo)},
    given=SETTING,
    grid=Grid(upto={n: 8}),
)
block_progress = theorem.claim(
    "block-makes-progress",
    excess(P, w, n + M) ** 2 <= B * (excess(P, w, n) - excess(P, w, n + M)),
    says="If M learners see all features, the square of the excess that they leave is at most B "
    "times the excess that they remove.",
    over={**INSTANCES, M: (1, oo), n: (0, oo)},
    given=SETTING & block_sees_all(n),
    grid=Grid(upto={M: 4, n: 4}),
)


def on_random_path(formula: Term) -> Term:
    """The formula on a seeded random path, with that path's own w, A and R."""
    own = substitute(formula, {A: weight_norm, R: radius(P)})
    return substitute(substitute(own, {w: ideal_weights(P)}), {P: random_example(seed)})


hunt = theorem.claim(
    "coverage-bound-on-random-paths",
    on_random_path(upper_bound.conclusion & substitute(block_progress.conclusion, {n: p * M - M})),
    says="A hunt for counterexamples to the bound, and to the progress of its last block, on "
    "seeded random paths in exact arithmetic.",
    over={seed: (0, oo), M: (1, LONGEST), p: (1, LONGEST / M)},
    given=on_random_path(upper_bound.statement.given),
    grid=Grid(upto={seed: 2}),
    also=[Grid(upto={seed: 39}, deep={seed: 999})],
)
