"""Linear combinations of variables, known only through their second moments."""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any

from flint import arb, fmpq, fmpq_mat, fmpz, fmpz_mat

from netagg.errors import Undecided

Number = Any  # fmpz or fmpq while exact, else arb; FLINT mixes them, its type stubs do not


def independent_columns(matrix: fmpz_mat) -> list[int]:
    """The columns that are not combinations of earlier ones."""
    if matrix.rank() == matrix.ncols():
        return list(range(matrix.ncols()))
    echelon, _, rank = matrix.rref()
    return [next(j for j, entry in enumerate(row) if entry) for row in echelon.tolist()[:rank]]


def is_positive_semidefinite(symmetric: fmpz_mat) -> bool:
    """Sylvester's criterion, on a principal submatrix of full rank."""
    kept = independent_columns(symmetric)
    if not kept:
        return True
    # With no exchange of rows, the fraction-free pivots are the leading principal minors.
    core: Any = fmpz_mat([[symmetric[i, j] for j in kept] for i in kept])
    exchanges, _, _, pivots = core.fflu()
    return all(exchanges[i, i] == 1 and pivots[i, i] > 0 for i in range(len(kept)))


class Moments:
    """Second moments of numbered variables, times one common `denominator`, as sparse rows."""

    def __init__(self, second_moments: Sequence[Sequence[fmpq]], label: int) -> None:
        integers, self.denominator = fmpq_mat([list(row) for row in second_moments]).numer_denom()
        self.rows = [{j: x for j, x in enumerate(row) if x} for row in integers.tolist()]
        self.label = label
        self.features = tuple(i for i in range(len(self.rows)) if i != label)
        self._spans: dict[tuple[int, ...], FeatureSpan] = {}

    def span(self, features: tuple[int, ...]) -> "FeatureSpan":
        if features not in self._spans:
            self._spans[features] = FeatureSpan(self, features)
        return self._spans[features]

    def block(self, rows: Sequence[int], columns: Sequence[int]) -> fmpz_mat:
        entries = [self.rows[i].get(j, 0) for i in rows for j in columns]
        return fmpz_mat(len(rows), len(columns), entries)


class Combination:
    """The random variable sum of terms[i] * variable i: integer terms if exact, else balls."""

    def __init__(self, moments: Moments, terms: dict[int, Number], exact: bool = True) -> None:
        self.moments, self.terms, self.exact = moments, terms, exact
        self._products: dict[int, Number] = {}

    def with_variable(self, i: int) -> Number:
        """The inner product with one variable."""
        if i not in self._products:
            row, terms = self.moments.rows[i], self.terms
            few, many = (row, terms) if len(row) <= len(terms) else (terms, row)
            self._products[i] = sum([x * many[j] for j, x in few.items() if j in many], fmpz())
        return self._products[i]

    def inner(self, other: "Combination") -> Number:
        return sum([x * other.with_variable(i) for i, x in self.terms.items()], fmpz())

    @cached_property
    def square(self) -> Number:
        return self.inner(self)

    @property
    def with_label(self) -> Number:
        return self.with_variable(self.moments.label)

    @property
    def scale(self) -> Number:
        """The multiple of this combination that is nearest to the label."""
        return ratio(self.with_label, self.square) if self.terms else fmpq()

    def bit_length(self) -> int:
        """The length of the longest term of an exact combination."""
        return max((x.bit_length() for x in self.terms.values()), default=0)

    def in_balls(self) -> "Combination":
        if not self.exact:
            return self
        return Combination(self.moments, {i: +arb(x) for i, x in self.terms.items()}, exact=False)

    def reduced(self) -> "Combination":
        """The same direction with no common factor."""
        if not self.exact:
            return self
        common = reduce(fmpz.gcd, self.terms.values(), fmpz())
        return Combination(self.moments, {i: x // common for i, x in self.terms.items()})


def surely_zero(x: Number) -> bool:
    """A ball around zero is neither surely zero nor surely nonzero."""
    return x == 0  # not is_zero(), which python-flint answers with False for fmpz(0)


def surely_nonzero(x: Number) -> bool:
    return x > 0 or x < 0


def ratio(top: Number, bottom: Number) -> Number:
    return top / bottom if isinstance(top, arb) or isinstance(bottom, arb) else fmpq(top, bottom)


def direction_of_sum(parts: Sequence[tuple[Number, Combination]]) -> Combination:
    """A nonzero multiple of the sum of weight * combination.

    The multiple clears the denominators of exact weights. In balls it gives the last part the
    weight 1, so that the radius of that weight does not spread to each of the part's terms.
    """
    exact = all(part.exact and not isinstance(weight, arb) for weight, part in parts)
    *others, (unit, last) = sorted(parts, key=lambda pair: surely_nonzero(pair[0]))
    if not surely_nonzero(unit):
        raise Undecided("balls cannot tell whether a predictor is zero")
    weights = [weight / unit for weight, _ in others]
    if exact:
        multiple = reduce(fmpz.lcm, (weight.q for weight in weights), fmpz(1))
        weights = [weight.p * (multiple // weight.q) for weight in weights]
        terms = {i: multiple * x for i, x in last.terms.items()}
    else:
        weights = [arb(weight) for weight in weights]
        terms = dict(last.in_balls().terms)
    for weight, (_, part) in zip(weights, others, strict=True):
        for i, x in part.terms.items():
            terms[i] = terms.get(i, 0) + weight * x
            if surely_zero(terms[i]):
                del terms[i]
    return Combination(last.moments, terms, exact)


class FeatureSpan:
    """The span of some features, and exact projection onto it."""

    def __init__(self, moments: Moments, features: tuple[int, ...]) -> None:
        self._moments, self._features = moments, frozenset(features)
        self.basis = [features[j] for j in independent_columns(moments.block(features, features))]
        self._gram = fmpq_mat(moments.block(self.basis, self.basis))

    @cached_property
    def best(self) -> Combination:
        """The direction of the label's projection, from the normal equations."""
        with_label = fmpq_mat(self._moments.block(self.basis, [self._moments.label]))
        weights = self._gram.solve(with_label).numer_denom()[0].entries()
        terms = {i: x for i, x in zip(self.basis, weights, strict=True) if x}
        return Combination(self._moments, terms)

    @cached_property
    def _inverse(self) -> tuple[list[list[fmpz]], fmpz]:
        numerators, denominator = self._gram.inv().numer_denom()
        return numerators.tolist(), denominator

    def residual(self, combination: Combination) -> Combination:
        """The direction of what is left of a combination after projection onto the span."""
        # Terms inside the span leave nothing. Dropping them is exact, even in balls.
        terms = dict(combination.terms)
        for i in self._features:
            terms.pop(i, None)
        outside = Combination(self._moments, terms, combination.exact)
        inverse, denominator = self._inverse
        products = [outside.with_variable(i) for i in self.basis]
        projection = {
            i: sum([x * y for x, y in zip(row, products, strict=True)])
            for i, row in zip(self.basis, inverse, strict=True)
        }
        inside = Combination(self._moments, projection, combination.exact)
        return direction_of_sum([(fmpq(-1, denominator), inside), (fmpq(1), outside)])
