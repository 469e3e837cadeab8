"""The general least-squares simulator: whole networks, and the cyclic family vertex by vertex.

Each learner solves its own problem from second moments. None of the paper's lemmas is used.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from flint import fmpq, fmpq_mat, fmpz

from netagg.errors import InputError, Undecided
from netagg.model.moments import Combination, Moments, Number, direction_of_sum
from netagg.model.network import Network, cyclic_family, cyclic_feature
from netagg.model.solver import Predictor, Solver

MAX_RUN_BITS = 1 << 23  # the longest exact direction on a CyclicPath, met after pass 22


def moments_of(network: Network) -> Moments:
    return Moments(network.second_moments, network.variables.index(network.label))


def predictors(network: Network, exact_bits: int | None = None) -> Iterator[tuple[str, Predictor]]:
    """Each learner's name and predictor, parents first; variables are numbered as in the network.

    Without `exact_bits` all is exact. With it, longer numbers become balls at FLINT's precision.
    """
    solver = Solver(moments_of(network), exact_bits)
    position = {name: i for i, name in enumerate(network.variables)}
    children = Counter(parent for learner in network.learners for parent in learner.parents)
    awaited: dict[str, Predictor] = {}
    for learner in network.in_order():
        features = tuple(position[name] for name in learner.features)
        predictor = solver.learn(features, [awaited[name] for name in learner.parents])
        yield learner.name, predictor
        if children[learner.name]:
            awaited[learner.name] = predictor
        for name in learner.parents:
            children[name] -= 1
            if not children[name]:
                del awaited[name]


def best_predictor(network: Network) -> tuple[dict[str, fmpq], fmpq]:
    """The weights, by feature, and the error of the best linear predictor on all features.

    A feature that is a combination of earlier ones gets the weight 0.
    """
    moments = moments_of(network)
    best = Solver(moments).learn(moments.features)
    weights = best.weights()
    return {network.variables[i]: weights.get(i, fmpq()) for i in moments.features}, best.error()


def best_response(
    inputs: Sequence[Sequence[fmpq]], target: Sequence[fmpq]
) -> tuple[tuple[fmpq, ...], tuple[fmpq, ...]]:
    """The weights and the predictor nearest to a target; all vectors are in an orthonormal basis.

    An input that is a combination of earlier ones gets the weight 0.
    """
    vectors = fmpq_mat([list(vector) for vector in (*inputs, target)])
    moments = Moments((vectors * vectors.transpose()).tolist(), label=len(inputs))
    found = Solver(moments).learn(moments.features).weights()
    weights = [found.get(i, fmpq()) for i in moments.features]
    return tuple(weights), tuple((fmpq_mat([[*weights, 0]]) * vectors).entries())


class CyclicPath:
    """The predictors along the cyclic family's endless path.

    It keeps the latest one, and to go back quickly one in every `stride` vertices, k by default.
    """

    def __init__(self, k: int, exact_bits: int | None = None, stride: int | None = None) -> None:
        self.k, self._stride = k, stride or k
        self._solver = Solver(moments_of(cyclic_family(k, passes=1)), exact_bits)
        self._kept = [self._solver.learn(())]
        self._latest = 0, self._kept[0]

    def predictor(self, v: int) -> Predictor:
        if v < 0:
            raise InputError(f"a vertex must be at least 0, not {v}")
        strides = min(v // self._stride, len(self._kept) - 1)
        at, predictor = strides * self._stride, self._kept[strides]
        if at < self._latest[0] <= v:
            at, predictor = self._latest
        while at < v:
            predictor = self._solver.learn((at % self.k,), [predictor])
            at += 1
            direction = predictor.direction
            if at % self.k == 0 and direction.exact and direction.bit_length() > MAX_RUN_BITS:
                raise Undecided(f"exact numbers grow too long in pass {at // self.k}")
            if at == len(self._kept) * self._stride:
                self._kept.append(predictor)
        self._latest = at, predictor
        return predictor

    def coefficients(self, v: int) -> tuple[Number, ...]:
        """The predictor in the basis Z_1..Z_k: Z_j occurs in x_j, and negated in x_(j+1)."""
        direction = self.predictor(v).direction
        scale, terms = direction.scale, direction.terms
        return tuple(scale * (terms.get(j, 0) - terms.get(j + 1, 0)) for j in range(self.k))


class CyclicRun:
    """The cyclic family on k features in exact rationals, lazily, at any vertex v >= 0."""

    def __init__(self, k: int) -> None:
        self.k = k
        self._path = CyclicPath(k)
        self._coefficients: dict[int, tuple[fmpq, ...]] = {}
        self._errors: dict[int, fmpq] = {}
        self._weights: dict[int, tuple[fmpq, ...]] = {}

    def coefficients(self, v: int) -> tuple[fmpq, ...]:
        """The predictor in the orthonormal basis Z_1..Z_k; zero at v = 0."""
        if v not in self._coefficients:
            self._coefficients[v] = self._path.coefficients(v)
        return self._coefficients[v]

    def error(self, v: int) -> fmpq:
        """E (predictor - Y)^2, with the square expanded in second moments and no shortcut."""
        if v not in self._errors:
            direction = self._path.predictor(v).direction
            moments, scale = direction.moments, direction.scale
            label = Combination(moments, {moments.label: fmpz(1)})
            residual = direction_of_sum([(-scale, direction), (fmpq(1), label)])
            multiple = residual.terms[moments.label]
            self._errors[v] = fmpq(residual.square, multiple * multiple * moments.denominator)
        return self._errors[v]

    def weights(self, v: int) -> tuple[fmpq, fmpq]:
        """A minimiser (alpha, beta) of E (alpha X + beta parent - Y)^2; beta = 0 if arbitrary."""
        if v < 1:
            raise InputError(f"the first learner is at vertex 1, not {v}")
        if v not in self._weights:
            inputs = [cyclic_feature(self.k, (v - 1) % self.k + 1), self.coefficients(v - 1)]
            self._weights[v] = best_response(inputs, [fmpq()] * (self.k - 1) + [fmpq(1)])[0]
        alpha, beta = self._weights[v]
        return alpha, beta
