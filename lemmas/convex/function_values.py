"""Gaussian means of named functions, by Arb's integrator.

These values rotate a Gaussian pair onto one axis. They use neither Stein's identity nor a closed
form, so they can test both.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from flint import arb, ctx, fmpq

from netagg.errors import Undecided
from netagg.logic.arithmetic import Scalar
from netagg.model.integrals import Growth, Integrand, dot, norm, stretched_mean, within

from ..vocabulary import require
from .values import Function, balls

# Every named function is at most 2 + x^2 in size.
_GROWTH = Growth(2, rate=1)


@dataclass(frozen=True)
class Shape:
    """A function's analytic pieces between its kinks, and the name of its derivative."""

    pieces: Sequence[Integrand]
    kinks: Sequence[Any] = ()
    slope: str | None = None
    tame: bool = True

    def damped(self, rate: Any) -> "Shape":
        require(rate >= 0, "a damping rate must not be negative")

        def damp(piece: Integrand) -> Integrand:
            return lambda x: (-x * x * rate).exp() * piece(x)

        return Shape(list(map(damp, self.pieces)), self.kinks, tame=False)


@dataclass(frozen=True, eq=False)
class NamedFunction:
    name: tuple[Hashable, ...]  # followed by the parameters
    shape: Shape
    formula: Callable[[Scalar], Scalar]

    def __call__(self, argument: Scalar) -> Scalar:
        return self.formula(argument)


def named(function: Function) -> NamedFunction:
    if not isinstance(function, NamedFunction):
        raise Undecided("only a named function can be integrated")
    return function


def is_tame(function: Function) -> bool:
    if not named(function).shape.tame:
        raise Undecided("the function is not known to be tame")
    return True


def is_derivative(function: Function, derivative: Function) -> bool:
    if (slope := named(function).shape.slope) is None:
        raise Undecided("the function has no named derivative")
    return named(derivative).name == (slope, *named(function).name[1:])


@lru_cache(1024)
def _moment(function: NamedFunction, power: int, low: fmpq, high: fmpq, bits: int) -> arb:
    with ctx.workprec(bits):
        shape, r = function.shape, arb(low).union(arb(high))
        return stretched_mean(shape.pieces, _GROWTH, shape.kinks, r, power)


def moment(function: Function, power: int, r: arb) -> arb:
    """E[G^power function(rG)], to half the working precision, which is much quicker."""
    return _moment(named(function), power, r.lower().fmpq(), r.upper().fmpq(), ctx.prec // 2)


def _rotated(k: int, u: Function, v: Function) -> tuple[arb, arb, arb]:
    """|u|, the part of v along u, and |v|^2. That part is 0 for u = 0, and never exceeds |v|."""
    first, second = balls(k, u), balls(k, v)
    r, size = norm(first), dot(second, second)
    if r > 0:
        return r, dot(first, second) / r, size
    return r, arb(0) if r.is_zero() else within(norm(second)), size


def average(function: Function, k: int, u: Function) -> arb:
    return moment(function, 0, norm(balls(k, u)))


def times_linear(function: Function, k: int, u: Function, v: Function) -> arb:
    r, part, _ = _rotated(k, u, v)
    return part if part.is_zero() else part * moment(function, 1, r)


def times_square(function: Function, k: int, u: Function, v: Function) -> arb:
    r, part, size = _rotated(k, u, v)
    across = moment(function, 0, r)
    return size * across + part * part * (moment(function, 2, r) - across)


def has_means(function: Function, k: int, u: Function, v: Function) -> bool:
    return (times_linear(function, k, u, v) + times_square(function, k, u, v)).is_finite()
