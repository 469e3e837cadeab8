"""Rigorous Gaussian means: E f(G) as a ball, at the caller's working precision.

The ball holds the quadrature error, both tails and the uncertainty of every parameter. What is
trusted is the caller's description of f: its pieces, its kinks and its growth bound.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

from flint import acb, arb, ctx, fmpq, fmpz

from netagg.errors import InputError, Undecided

Real = int | fmpq | arb


def square(x: arb) -> arb:
    """x^2, also for a ball around zero, where `x**2` is NaN and `x*x` reaches below zero."""
    return (x * x).nonnegative_part()


def root(x: arb) -> arb:
    """The square root of a number that is known not to be negative, though its ball may be."""
    return x.nonnegative_part().sqrt() if x > 0 else arb(0).union(x.upper().max(0).sqrt())


def within(radius: arb) -> arb:
    """The ball of every number whose size is at most `radius`."""
    return arb(0, radius.abs_upper())


def ceiling(x: arb) -> int:
    """An integer that is at least every number in the ball."""
    return int(x.upper().fmpq().ceil())


def dot(left: Sequence[arb], right: Sequence[arb]) -> arb:
    return sum((x * y for x, y in zip(left, right, strict=True)), arb(0))


def norm(vector: Sequence[arb]) -> arb:
    return root(dot(vector, vector))


def _arithmetic(operation: Callable[[Any, Any], acb]) -> Callable[[Point, Any], Point]:
    def method(self: Point, other: Point | Real) -> Point:
        if not isinstance(other, Point | int | fmpz | fmpq | arb):
            raise InputError(f"{other!r} is not exact: use integers, fmpq or arb in an integrand")
        operand = other._value if isinstance(other, Point) else other
        return Point(operation(self._value, operand), self._analytic)

    return method


def _meromorphic(name: str) -> Callable[[Point], Point]:
    return lambda self: Point(getattr(self._value, name)(), self._analytic)


class Point:
    """The argument of an integrand. It offers only what Arb's error bound can vouch for.

    The bound needs a function that is analytic on a complex ball, or else says that it is not. So
    roots, logarithms and powers pass on the integrator's flag, and there is no `abs` and no
    comparison: a kink is declared instead. numpy's `exp`, `log`, ... call the methods below.
    """

    __slots__ = ("_analytic", "_value")

    def __init__(self, value: acb, analytic: bool) -> None:
        self._value = value
        self._analytic = analytic

    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__ = _arithmetic(operator.sub)
    __rsub__ = _arithmetic(lambda x, y: y - x)
    __truediv__ = _arithmetic(operator.truediv)
    __rtruediv__ = _arithmetic(lambda x, y: y / x)
    exp = _meromorphic("exp")
    cosh = _meromorphic("cosh")
    sinh = _meromorphic("sinh")
    tanh = _meromorphic("tanh")
    erf = _meromorphic("erf")

    def __neg__(self) -> Point:
        return Point(-self._value, self._analytic)

    def __pow__(self, exponent: Point | Real) -> Point:
        if isinstance(exponent, int | fmpz):
            return Point(self._value**exponent, self._analytic)
        return (self.log() * exponent).exp()

    def __eq__(self, other: object) -> bool:
        raise InputError("an integrand cannot branch on its argument: declare a kink instead")

    def __bool__(self) -> bool:
        return self == 0

    def log(self) -> Point:
        return Point(self._value.log(analytic=self._analytic), self._analytic)

    def sqrt(self) -> Point:
        return Point(self._value.sqrt(analytic=self._analytic), self._analytic)


Integrand = Callable[[Point], Point | Real]


@dataclass(frozen=True)
class Growth:
    """The promise that |f(x)| <= scale * exp(rate*|x| + quadratic*x^2) for every real x.

    A polynomial of degree d is covered by rate 1, since |x|^d <= d! exp|x|.
    """

    scale: Real
    rate: Real = 0
    quadratic: Real = 0

    def at(self, x: arb) -> arb:
        return self.scale * (self.rate * abs(x) + self.quadratic * square(x)).exp()

    def stretched(self, factor: arb) -> Growth:
        """The bound for x -> f(factor * x)."""
        return Growth(self.scale, self.rate * abs(factor), self.quadratic * square(factor))

    def tails(self) -> tuple[int, arb]:
        """A cut-off T past which bound*density falls, and a bound on E[|f(G)|; |G| > T]."""
        decay, rate = (arb(1) / 2 - self.quadratic).lower(), arb(self.rate).abs_upper()
        if not decay > 0:
            raise Undecided("the growth bound is too weak to show that a Gaussian mean is finite")
        # T solves decay*T^2 - rate*T = the working precision, in nats.
        reach = (rate + (rate * rate + 4 * decay * ctx.prec * arb(2).log()).sqrt()) / (2 * decay)
        cutoff = ceiling(reach)
        # The exponent is concave, so past T it lies below its tangent there.
        return cutoff, 2 * self.at(arb(cutoff)) * density(arb(cutoff)) / (2 * decay * cutoff - rate)


def density(x: arb) -> arb:
    return (-square(x) / 2).exp() / (2 * arb.pi()).sqrt()


def gaussian_mean(
    pieces: Integrand | Sequence[Integrand], growth: Growth, kinks: Sequence[Real] = ()
) -> arb:
    """E f(G) for a standard Gaussian G and a real function f.

    f is one analytic integrand, or one more of them than there are `kinks`, from left to right.
    Kinks, and constants in the integrands, may be balls: the result holds for all their values.

    >>> gaussian_mean([lambda x: -x, lambda x: x], Growth(1, rate=1), kinks=[0])  # E|G|
    """
    pieces = [pieces] if callable(pieces) else pieces
    if len(pieces) != len(kinks) + 1:
        raise InputError(f"{len(kinks)} kinks need {len(kinks) + 1} pieces, not {len(pieces)}")
    cutoff, error = growth.tails()
    edges = [arb(-cutoff), *(arb(kink).max(-cutoff).min(cutoff) for kink in kinks), arb(cutoff)]
    total = arb(0)
    for piece, left, right in zip(pieces, edges, edges[1:], strict=False):
        if left > right:
            raise InputError("kinks must be listed from left to right")
        if left.upper() < right.lower():
            total += _integrate(piece, growth, left.upper(), right.lower())
        # Inside a kink's ball either piece may apply, and only the growth bound is known.
        gap = right.lower().union(right.upper())
        error += 2 * gap.rad() * growth.at(gap) * density(gap)
    mean = total + within(error)
    if not mean.is_finite():
        raise Undecided("a Gaussian mean could not be enclosed: the integrand may be singular")
    return mean


def _evaluate(piece: Integrand, x: acb, analytic: bool) -> acb:
    return (Point(acb(0), analytic) + piece(Point(x, analytic)))._value


def _integrate(piece: Integrand, growth: Growth, start: arb, stop: arb) -> arb:
    for end in (start, stop):
        at_end = _evaluate(piece, acb(end), analytic=False)
        if at_end.imag != 0:
            raise InputError("the integrand is not real")
        if abs(at_end) > growth.at(end):
            raise InputError(
                f"the integrand exceeds its growth bound at {end.str(5, radius=False)}"
            )
    integral = acb.integral(
        lambda x, flag: _evaluate(piece, x, flag) * (-x * x / 2).exp(), start, stop
    )
    if not integral.imag.contains(0):
        raise InputError("the integrand is not real")
    return integral.real / (2 * arb.pi()).sqrt()


def stretched_mean(
    pieces: Sequence[Integrand], growth: Growth, kinks: Sequence[Real], r: arb, power: int = 0
) -> arb:
    """E[G^power f(rG)] for r >= 0, with f described as for `gaussian_mean`. `power` is even."""
    if r.is_zero() and all(kink != 0 for kink in kinks):
        # f(0) E G^power, with no quadrature error to hide an exact zero.
        at_zero = _evaluate(pieces[sum(kink < 0 for kink in kinks)], acb(0), analytic=False)
        return at_zero.real * prod(range(1, power, 2))
    bound = growth.stretched(r)
    if power:  # |x|^d <= d! exp|x|
        bound = Growth(bound.scale * arb.fac_ui(power), bound.rate + 1, bound.quadratic)
    far = arb(bound.tails()[0])

    def moved(kink: Real) -> arb:
        if kink == 0:
            return arb(0)
        near, away = (
            far.min(abs(arb(kink)) / end) if end > 0 else far for end in (r.upper(), r.lower())
        )
        return near.union(away) * arb(kink).sgn()

    def stretched(piece: Integrand) -> Integrand:
        return lambda x: x**power * piece(x * r)

    return gaussian_mean([stretched(f) for f in pieces], bound, [moved(kink) for kink in kinks])
