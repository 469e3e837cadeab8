"""One learner's least-squares problem, in exact numbers or in balls.

This is orthogonal projection and nothing else: it knows no fact about any particular network.
A predictor is the best multiple of itself, so only its direction is carried. Exact directions
are integers, which spares nearly all the greatest common divisors of reduced fractions.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from flint import fmpq

from netagg.errors import Undecided
from netagg.model.lineage import Lineage
from netagg.model.moments import (
    Combination,
    FeatureSpan,
    Moments,
    Number,
    direction_of_sum,
    ratio,
    surely_nonzero,
    surely_zero,
)


@dataclass(frozen=True)
class Predictor:
    """The projection of the label onto `direction`, which has no terms if that is zero."""

    direction: Combination
    node: int

    def weights(self) -> dict[int, Number]:
        """The weight of each variable; those left out are zero."""
        scale = self.direction.scale
        return {i: scale * x for i, x in self.direction.terms.items()}

    def error(self) -> Number:
        """The mean squared residual, by Pythagoras."""
        direction, moments = self.direction, self.direction.moments
        total = moments.rows[moments.label].get(moments.label, 0)
        return (total - direction.scale * direction.with_label) / moments.denominator


class Solver:
    """Solves learners in turn. Directions longer than `exact_bits`, if given, become balls."""

    def __init__(self, moments: Moments, exact_bits: int | None = None) -> None:
        self._moments, self._exact_bits = moments, exact_bits
        self._lineage = Lineage(len(moments.rows))

    def learn(self, features: tuple[int, ...], parents: Sequence[Predictor] = ()) -> Predictor:
        """The best linear predictor of the label from some features and parents' predictors."""
        own = self._moments.span(features)
        parents = list({each.node: each for each in parents if each.direction.terms}.values())
        if not all(parent.direction.exact for parent in parents):
            inputs = [*own.basis, *(parent.node for parent in parents)]
            for parent in parents:
                if self._is_best(parent) or self._lineage.cannot_improve(parent.node, inputs):
                    return parent

        residuals = self._orthogonalise(own, parents)
        if self._exact_bits and residuals:
            # Inputs that span all the features behind them give a short exact answer again.
            behind = set(features).union(*(parent.direction.terms for parent in parents))
            rank = len(own.basis) + len(residuals)
            if rank == len(behind):
                return self.learn(tuple(sorted(behind)))
            if rank == len(self._all_features.basis):
                return self.learn(self._moments.features)

        # The projection onto orthogonal parts is the sum of the projections.
        parts = [
            part for part in (own.best, *residuals.values()) if not surely_zero(part.with_label)
        ]
        if len(parts) > 1:
            direction = direction_of_sum([(part.scale, part) for part in parts])
        else:
            direction = parts[0] if parts else own.best
        if len(residuals) > 1:
            direction = direction.reduced()
        if self._exact_bits and residuals and direction.exact:
            direction = self._shortened(direction, self._exact_bits)
        return Predictor(direction, self._lineage.node([*own.basis, *residuals]))

    @property
    def _all_features(self) -> FeatureSpan:
        return self._moments.span(self._moments.features)

    def _is_best(self, predictor: Predictor) -> bool:
        """Whether a predictor is known to be the best one on all features."""
        direction = predictor.direction
        return direction.exact and direction.terms == self._all_features.best.terms

    def _orthogonalise(
        self, own: FeatureSpan, parents: Sequence[Predictor]
    ) -> dict[int, Combination]:
        """Gram-Schmidt: by node, what each parent adds to the inputs before it, if anything."""
        residuals: dict[int, Combination] = {}
        for parent in parents:
            left = own.residual(parent.direction)
            for earlier in residuals.values():
                overlap = ratio(left.inner(earlier), earlier.square)
                left = direction_of_sum([(-overlap, earlier), (fmpq(1), left)]).reduced()
            if self._is_nonzero(left, [*own.basis, *residuals, parent.node]):
                residuals[parent.node] = left
        return residuals

    def _is_nonzero(self, left: Combination, inputs: list[int]) -> bool:
        """Whether the last input adds to the others, which are independent. Never a threshold."""
        if surely_nonzero(left.with_label) or surely_nonzero(left.square):
            return True
        if (
            surely_zero(left.square)
            or len(inputs) > len(self._all_features.basis)
            or self._lineage.forces_dependence(inputs)
        ):
            return False
        raise Undecided("balls cannot tell whether a learner's inputs are linearly dependent")

    @staticmethod
    def _shortened(direction: Combination, bits: int) -> Combination:
        return direction.in_balls() if direction.bit_length() > bits else direction
