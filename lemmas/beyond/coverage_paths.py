"""The words for any path of least-squares learners, not only the paper's.

A path has features x_1..x_m and a label y, given as vectors in an orthonormal basis of any
dimension. Learner n = 1, 2, ... sees any set of the features, and the predictor of learner n - 1.
In the logic nothing else is known of a path; a finite one may be continued in any way. On the
examples, predictors and errors come from the general simulator, which sees only second moments.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from random import Random

from flint import fmpq, fmpq_mat

from netagg.logic import (
    BOOL,
    IF,
    INT,
    REAL,
    VECTOR,
    Sort,
    Sum,
    Var,
    Vector,
    declare,
    define,
)
from netagg.model.least_squares import best_predictor, best_response, predictors
from netagg.model.network import Network, cyclic_family, cyclic_feature
from netagg.model.random_networks import random_path

from ..vocabulary import i, j, k, n, norm2, require, t, u, v

PATH = Sort("Path")
P, seed = Var("P", PATH), Var("seed", INT)

LONGEST = 12  # learners in an example: exact numbers can double in length at each one

Row = tuple[fmpq, ...]


class ExamplePath:
    """The learners of a network, on the given features and, in the last row, the label."""

    def __init__(self, network: Network, rows: Sequence[Sequence[int | fmpq]]) -> None:
        self.basis = fmpq_mat([list(row) for row in rows])
        moments = tuple(map(tuple, (self.basis * self.basis.transpose()).tolist()))
        self.network = replace(network, second_moments=moments)
        *self.features, self.label = map(tuple, self.basis.tolist())
        self.own_and_parent_weights = cache(self._own_and_parent_weights)

    def feature(self, i: int) -> Vector:
        require(1 <= i <= len(self.features), "a feature needs 1 <= i <= m")
        return Vector(self.features[i - 1])

    def seen_by(self, n: int) -> list[int]:
        require(1 <= n <= len(self.network.learners), "the example has no such learner")
        return [self.network.variables.index(x) + 1 for x in self.network.learners[n - 1].features]

    @cached_property
    def _run(self) -> list[tuple[Row, fmpq]]:
        start = self._combination({}), self.network.second_moments[-1][-1]
        solved = (predictor for _, predictor in predictors(self.network))
        return [start, *((self._combination(each.weights()), each.error()) for each in solved)]

    def _combination(self, weights: Mapping[int, fmpq]) -> Row:
        row = fmpq_mat([[weights.get(i, 0) for i in range(self.basis.nrows())]])
        return tuple((row * self.basis).entries())

    def after(self, n: int) -> tuple[Row, fmpq]:
        """The predictor and the error of learner n; the path starts from the predictor 0."""
        require(0 <= n < len(self._run), "the example has no such learner")
        return self._run[n]

    def _own_and_parent_weights(self, n: int) -> tuple[Vector, fmpq]:
        seen, parent = self.seen_by(n), self.after(n - 1)[0]
        inputs = [*(self.features[i - 1] for i in seen), parent]
        *own, on_parent = best_response(inputs, self.label)[0]
        by_feature = dict(zip(seen, own, strict=True))
        return Vector(tuple(by_feature.get(i + 1, 0) for i in range(len(self.features)))), on_parent

    @cached_property
    def ideal_weights(self) -> Vector:
        return Vector(tuple(best_predictor(self.network)[0].values()))

    @cached_property
    def radius(self) -> fmpq:
        """The largest norm of a feature, rounded up to a multiple of 1/100."""
        largest = max(self.network.second_moments[i][i] for i in range(len(self.features)))
        return fmpq((largest * 100**2).ceil().isqrt() + 1, 100)


@cache
def _random_example(seed: int) -> ExamplePath:
    """2 to 4 features, dependent or not, in a fixed or a changing order, one or two a learner."""
    random = Random(seed)
    count = 2 + seed % 3
    network = random_path(seed, count, LONGEST // count, shuffled=random.random() < 0.5)
    if random.random() < 0.5:
        names = network.features
        network = replace(
            network,
            learners=tuple(
                replace(each, features=tuple(sorted({*each.features, random.choice(names)})))
                for each in network.learners
            ),
        )
    size = count + random.choice([-1, 0, 1, 1])
    return ExamplePath(
        network, [[random.randint(-2, 2) for _ in range(size)] for _ in range(count + 1)]
    )


@cache
def _cyclic_example(k: int) -> ExamplePath:
    require(2 <= k <= LONGEST, f"the example needs 2 <= k <= {LONGEST}")
    features = [cyclic_feature(k, i) for i in range(1, k + 1)]
    return ExamplePath(cyclic_family(k, LONGEST // k), [*features, [0] * (k - 1) + [1]])


# The examples

random_example = declare("random_example", [seed], PATH, value=_random_example)
cyclic_example = declare("cyclic_example", [k], PATH, value=_cyclic_example)
useless_features = declare(
    "useless_features",
    [],
    PATH,
    value=cache(lambda: ExamplePath(random_path(0, 1, LONGEST), [[1, 0], [0, 1]])),
)()
ideal_weights = declare("ideal_weights", [P], VECTOR, value=lambda path: path.ideal_weights)
radius = declare("radius", [P], REAL, value=lambda path: path.radius)

# What a path is made of

dimension = declare("path_dimension", [P], INT, latex="d", value=lambda path: len(path.label))
feature_count = declare("feature_count", [P], INT, latex="m", value=lambda path: len(path.features))
feature = declare("path_feature", [P, i], VECTOR, latex="x_{#2}", value=ExamplePath.feature)
label = declare("path_label", [P], VECTOR, latex="y", value=lambda path: Vector(path.label))
sees = declare(
    "sees", [P, n, i], BOOL, latex=r"#3 \in S_{#2}", value=lambda path, n, i: i in path.seen_by(n)
)

d, m = dimension(P), feature_count(P)

# Its learners. Nothing defines their weights; the one assumption is that they minimise the error.

own_weights = declare(
    "own_weights",
    [P, n],
    VECTOR,
    latex=r"\alpha^{(#2)}",
    value=lambda path, n: path.own_and_parent_weights(n)[0],
)
parent_weight = declare(
    "parent_weight",
    [P, n],
    REAL,
    latex=r"\beta_{#2}",
    value=lambda path, n: path.own_and_parent_weights(n)[1],
)
combination = define(
    "combination",
    [P, u],
    VECTOR,
    Sum(i, 1, m, u[i] * feature(P, i)[j]),
    entry=j,
    latex=r"\left(#2 \cdot x\right)",
)
visible = define(
    "visible", [P, n, u], VECTOR, IF(sees(P, n, i), u[i], 0), entry=i, latex=r"@3|_{S_{#2}}"
)

# What learner n predicts with the weights u on its features and t on a parent's predictor v.
choice = define(
    "choice",
    [P, n, u, t, v],
    VECTOR,
    combination(P, visible(P, n, u))[j] + t * v[j],
    entry=j,
    latex=r"\mathrm{choice}_{#2}\left(#3, #4, #5\right)",
)
output = define(
    "path_output",
    [P, n],
    VECTOR,
    lambda output: IF(
        n <= 0,
        0 * label(P),
        choice(P, n, own_weights(P, n), parent_weight(P, n), output(P, n - 1)),
    ),
    measure=[n],
    latex=r"\hat y^{(#2)}",
    value=lambda path, n: Vector(path.after(n)[0]),
)
path_error = define(
    "path_error",
    [P, n],
    REAL,
    norm2(d, label(P) - output(P, n)),
    latex=r"\mathrm{MSE}_{#2}",
    value=lambda path, n: path.after(n)[1],
)
