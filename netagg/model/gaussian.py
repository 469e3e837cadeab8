"""The direct simulator for a convex loss, on any network of centred Gaussian variables.

Each learner minimises its mean loss over all its weights. It never looks at the least-squares
predictor, so a run is a test of Lemma 5.1. That a predictor is zero, or that inputs are dependent,
is only ever concluded from exact second moments or from the shape of the network.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from flint import arb, arb_mat, ctx

from netagg.errors import InputError, Undecided
from netagg.model.integrals import dot, norm
from netagg.model.lineage import Lineage
from netagg.model.losses import CertifiedLoss, Loss
from netagg.model.moments import Moments
from netagg.model.network import Network
from netagg.model.newton import FLOAT_BITS, Label, Minimum, TooWide, estimate, minimise
from netagg.model.numbers import is_accurate
from netagg.model.quadrature import check_loss
from netagg.progress import Progress, reporting

MAX_BALL_DEPTH = 250
MAX_LEARNERS = 20_000
_BITS_PER_LEVEL = 3  # what a ball loses from a parent to its child, typically
_ATTEMPTS = 4  # each at twice the precision
_ZERO_BITS = 256  # a number that may be zero is enclosed to within 2^-256

Vector = list[arb]


@dataclass(frozen=True)
class Outcome:
    """One learner's result: certified balls, or floats that are not certified."""

    name: str
    error: arb | float
    excess: arb | float  # over the best linear predictor on all features, under the same loss
    coefficients: dict[str, arb | float]  # by feature; one that depends on earlier ones is left out


def run(
    network: Network, loss: Loss, arithmetic: str | None = None, progress: Progress | None = None
) -> list[Outcome]:
    """Every learner, parents first. The default is balls where they are possible, else floats.

    A ball fixes 12 digits of an error or excess, or else holds zero and is narrower than 2^-256.
    """
    if arithmetic not in (None, "ball", "float"):
        raise InputError(f"the loss {loss.name} runs in ball or float arithmetic, not {arithmetic}")
    if len(network.learners) > MAX_LEARNERS:
        raise InputError(f"the loss {loss.name} runs on at most {MAX_LEARNERS} learners")
    check_loss(loss, _label_size(network) or 1)
    depth = _depth(network)
    possible = isinstance(loss, CertifiedLoss) and depth <= MAX_BALL_DEPTH
    if arithmetic == "ball" and not possible:
        raise InputError(
            f"ball arithmetic needs a certified loss and paths of at most {MAX_BALL_DEPTH} "
            f"learners, not {loss.name} with {depth}: use float arithmetic"
        )
    if arithmetic == "float" or not possible:
        with ctx.workprec(2 * FLOAT_BITS):
            return _Simulator(network, loss, certified=False).outcomes(progress)
    return _run_in_balls(network, loss, 96 + _BITS_PER_LEVEL * depth, progress)


def _label_size(network: Network) -> float:
    label = network.variables.index(network.label)
    variance = network.second_moments[label][label]
    if variance and not (1 <= variance * 10**30 and variance <= 10**30):
        raise InputError("the label's variance must be between 1e-30 and 1e30: rescale it")
    return float(variance) ** 0.5


def _depth(network: Network) -> int:
    depths: dict[str, int] = {}
    for learner in network.in_order():
        depths[learner.name] = 1 + max((depths[name] for name in learner.parents), default=0)
    return max(depths.values())


def _run_in_balls(
    network: Network, loss: Loss, bits: int, progress: Progress | None
) -> list[Outcome]:
    def settled(x: Any) -> bool:
        return is_accurate(x) or abs(x) < arb(2) ** -_ZERO_BITS

    for attempt in range(_ATTEMPTS):
        try:
            with ctx.workprec(bits << attempt):
                outcomes = _Simulator(network, loss, certified=True).outcomes(progress)
        except TooWide as error:
            reason = str(error)
            continue
        if all(settled(each.error) and settled(each.excess) for each in outcomes):
            return outcomes
        reason = "the errors could not be enclosed to 12 digits"
    raise Undecided(f"{reason}, even with {bits << attempt} bits")


class _Predictor(NamedTuple):
    node: int  # in the lineage
    vector: Vector  # in the simulator's orthonormal coordinates
    error: arb
    sources: frozenset[int]  # features of which it is certainly a combination
    doubt: arb  # how far a float vector may be off; a ball carries its own radius

    @property
    def is_zero(self) -> bool:
        return all(x.is_zero() for x in self.vector)


class _Span(NamedTuple):
    """Independent inputs, and an orthonormal basis of their span."""

    nodes: tuple[int, ...]
    basis: list[Vector]
    sources: frozenset[int]


def _combination(weights: Sequence[arb], vectors: Sequence[Vector], size: int) -> Vector:
    entries = [x for vector in vectors for x in vector]
    return (
        arb_mat(1, len(weights), list(weights)) * arb_mat(len(vectors), size, entries)
    ).entries()


def _residual(vector: Vector, basis: Sequence[Vector]) -> Vector:
    inside = _combination([dot(vector, unit) for unit in basis], basis, len(vector))
    return [x - y for x, y in zip(vector, inside, strict=True)]


def _unit(vector: Vector) -> Vector:
    size = norm(vector)
    if not size > 0:
        raise TooWide("independent features are too nearly dependent")
    return [x / size for x in vector]


class _Simulator:
    """One run at the working precision, in coordinates in which the features' span is Euclidean."""

    def __init__(self, network: Network, loss: Loss, certified: bool) -> None:
        self.network, self.loss, self.certified = network, loss, certified
        self.moments = Moments(network.second_moments, network.variables.index(network.label))
        self.lineage = Lineage(len(network.variables))
        self.axes = self._independent(frozenset(self.moments.features))
        self.coordinates = self._cholesky_columns()
        self.variance = arb(network.second_moments[self.moments.label][self.moments.label])
        self._spans: dict[tuple[int, ...], _Span] = {}
        self._predictors: dict[int, _Predictor] = {}

    def _independent(self, variables: frozenset[int]) -> tuple[int, ...]:
        return tuple(self.moments.span(tuple(sorted(variables))).basis)

    def _cholesky_columns(self) -> list[Vector]:
        """Each variable's projection on the features, from exact fraction-free elimination."""
        count, rank = len(self.network.variables), len(self.axes)
        block: Any = self.moments.block(self.axes, [*self.axes, *range(count)])
        upper = block.fflu()[3] if rank else block
        minors = [1, *(upper[i, i] for i in range(rank))]
        sizes = [
            arb(minors[i] * minors[i + 1] * self.moments.denominator).sqrt() for i in range(rank)
        ]
        return [[upper[i, rank + j] / sizes[i] for i in range(rank)] for j in range(count)]

    def outcomes(self, progress: Progress | None) -> list[Outcome]:
        names = self.network.variables
        position = {name: i for i, name in enumerate(names)}
        best = self._learn(frozenset(self.moments.features), [])
        learned: dict[str, _Predictor] = {}
        for learner in reporting(self.network.in_order(), len(self.network.learners), progress):
            features = frozenset(position[name] for name in learner.features)
            try:
                learned[learner.name] = self._learn(features, [learned[p] for p in learner.parents])
            except (InputError, Undecided) as error:
                raise type(error)(f"learner {learner.name!r}: {error}") from None
        rank = len(self.axes)
        to_features: Any = arb_mat([self.coordinates[i] for i in self.axes]).inv() if rank else None
        number: Any = arb if self.certified else float

        def outcome(name: str, found: _Predictor) -> Outcome:
            weights = (arb_mat([found.vector]) * to_features).entries() if rank else []
            by_name = {names[i]: number(w) for i, w in zip(self.axes, weights, strict=True)}
            excess = arb(0) if found is best or best.is_zero else found.error - best.error
            return Outcome(name, number(found.error), number(excess), by_name)

        return [outcome(name, found) for name, found in learned.items()]

    def _learn(self, features: frozenset[int], parents: Sequence[_Predictor]) -> _Predictor:
        parents = [each for each in parents if not each.is_zero]
        parents.sort(key=lambda each: (len(each.sources), each.node))
        inputs = [*features, *(each.node for each in parents)]
        for parent in parents:
            # The best predictor in a span is also the best in any part of it that contains it.
            if self.lineage.cannot_improve(parent.node, inputs):
                return parent
        span = self._feature_span(features)
        for parent in parents:
            span = self._extend(span, parent)
        node = self.lineage.node(span.nodes)
        if node not in self._predictors:
            self._predictors[node] = self._best_in(span, node)
        return self._predictors[node]

    def _feature_span(self, features: frozenset[int]) -> _Span:
        nodes = self._independent(features)
        if len(nodes) == len(self.axes):
            nodes = self.axes
        if nodes not in self._spans:
            basis: list[Vector] = []
            for i in nodes:
                basis.append(_unit(_residual(self.coordinates[i], basis)))
            self._spans[nodes] = _Span(nodes, basis, frozenset(nodes))
        return self._spans[nodes]

    def _extend(self, span: _Span, parent: _Predictor) -> _Span:
        """The span with one more predictor. Only exact facts can show that it adds nothing."""
        sources, nodes = span.sources | parent.sources, (*span.nodes, parent.node)
        room = len(self._independent(sources)) - len(span.nodes)
        if room == 0:
            return span
        residual = _residual(parent.vector, span.basis)
        if norm(residual) > parent.doubt:
            if room == 1:
                return self._feature_span(sources)
            return _Span(nodes, [*span.basis, _unit(residual)], sources)
        if self._features_give(span, parent.sources) or self.lineage.forces_dependence(nodes):
            return span
        raise TooWide("cannot tell whether a parent's predictor depends on the other inputs")

    def _best_in(self, span: _Span, node: int) -> _Predictor:
        label = self.coordinates[self.moments.label]
        covariances = [dot(unit, label) for unit in span.basis]
        if not span.sources & self.moments.rows[self.moments.label].keys():
            covariances = [arb(0)] * len(covariances)
        weights, error = self._minimum(span, Label(covariances, self.variance))
        vector = _combination(weights, span.basis, len(label))
        if self.certified:
            return _Predictor(node, vector, error, span.sources, arb(0))
        doubt = 1e-7 * (norm(weights) + norm(covariances)) + 1e-12 * self.variance.sqrt()
        return _Predictor(node, [x.mid() for x in vector], error, span.sources, doubt)

    def _minimum(self, span: _Span, label: Label) -> Minimum:
        loss = self.loss
        if not isinstance(loss, CertifiedLoss):
            return estimate(loss, label)
        sees_label = self._features_give(span, {self.moments.label})
        if loss.shift and sees_label and loss.radial(arb(1)).across > 0:
            # Unless rho is affine, E rho(rG) > rho(0) for r > 0, so the label is the minimiser.
            return Minimum(list(label.covariances), loss.radial(arb(0)).mean)
        if not self.certified:
            return estimate(loss, label)
        # Bits past the inputs' own accuracy would be wasted.
        known = (self.variance.sqrt() + sum(map(abs, label.covariances))).rel_accuracy_bits()
        with ctx.workprec(max(FLOAT_BITS, min(ctx.prec, known + 24))):
            return minimise(loss, label)

    def _features_give(self, span: _Span, variables: Set[int]) -> bool:
        """Whether these variables are combinations of the span's features alone."""
        features = span.sources.intersection(span.nodes)
        return len(self._independent(features | variables)) == len(features)
