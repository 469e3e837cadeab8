"""Concrete values for the words of section 5. None of this uses a lemma of the paper.

A named loss carries the simulator's model of it, and its means are balls. Any other function must
be a polynomial written with +, - and *; its mean is exact, taken monomial by monomial.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import prod
from typing import Any

from flint import arb, fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from netagg.errors import Undecided
from netagg.logic import Vector
from netagg.logic.arithmetic import Scalar
from netagg.model.cyclic_loss import CyclicLossRun
from netagg.model.integrals import dot
from netagg.model.losses import CertifiedLoss
from netagg.model.network import cyclic_feature
from netagg.model.newton import Label, expand, minimise

from ..vocabulary import require

Function = Callable[[Any], Any]


@dataclass(frozen=True, eq=False)
class NamedLoss:
    """A loss as the logic defines it, with the simulator's model of the same loss."""

    model: CertifiedLoss
    formula: Callable[[Scalar, Scalar], Scalar]

    def __call__(self, prediction: Scalar) -> Function:
        return lambda label: self.formula(prediction, label)


def model_of(loss: Function) -> CertifiedLoss:
    if not isinstance(loss, NamedLoss):
        raise Undecided("only a named loss can be simulated")
    return loss.model


def balls(k: int, v: Function) -> list[arb]:
    return [arb(v(j)) for j in range(1, k + 1)]


# Polynomials


def polynomial(k: int, function: Function) -> fmpq_mpoly:
    """A function of a vector, as a polynomial in its first k entries."""
    require(k >= 1, "a Gaussian vector needs at least one entry")
    ring = fmpq_mpoly_ctx.get(("z", k))
    try:
        return ring.constant(0) + function(Vector(ring.gens()))  # type: ignore[arg-type]
    except TypeError:
        raise Undecided("the function is not a polynomial with exact coefficients") from None


def polynomial_mean(k: int, function: Function) -> fmpq:
    def moment(n: int) -> int:
        return 0 if n % 2 else prod(range(1, n, 2))

    terms = polynomial(k, function).terms()
    return sum((c * prod(moment(int(n)) for n in powers) for powers, c in terms), fmpq(0))


def is_integrable(k: int, function: Function) -> bool:
    return polynomial(k, function) is not None


def is_sum_of_squares(k: int, function: Function) -> bool:
    terms = polynomial(k, function).terms()
    if all(c > 0 and not any(n % 2 for n in powers) for powers, c in terms):
        return True
    raise Undecided("only a sum of squared monomials is recognised as non-negative")


def on_line(function: Function) -> fmpq_poly:
    """A function of one real, as a polynomial."""
    try:
        return fmpq_poly(0) + function(fmpq_poly([0, 1]))
    except TypeError:
        raise Undecided("the function is not a polynomial with exact coefficients") from None


def _real_roots(function: fmpq_poly) -> list[arb]:
    roots: Any = function.complex_roots()
    return [root.real for root, _ in roots if root.imag.contains(0)]


def is_convex_polynomial(function: Function) -> bool:
    curvature = on_line(function).derivative().derivative()
    if curvature(0) > 0 and not _real_roots(curvature):
        return True
    raise Undecided("only a polynomial of positive curvature is recognised as convex")


def polynomial_minimiser(function: Function) -> arb:
    is_convex_polynomial(function)
    (stationary,) = _real_roots(on_line(function).derivative())
    return stationary


# The mean of f(u.Z, v.Z)


def _composed(f: Function, k: int, u: Function, v: Function) -> Function:
    def function(z: Function) -> Any:
        first, second = (sum(z(j) * x(j) for j in range(1, k + 1)) for x in (u, v))
        return f(first)(second)

    return function


def pair_mean(f: Function, k: int, u: Function, v: Function) -> Scalar:
    if not isinstance(f, NamedLoss):
        return polynomial_mean(k, _composed(f, k, u, v))
    label = balls(k, v)
    return expand(f.model, Label(label, dot(label, label)), balls(k, u)).value


def pair_is_integrable(f: Function, k: int, u: Function, v: Function) -> bool:
    if not isinstance(f, NamedLoss):
        return is_integrable(k, _composed(f, k, u, v))
    return arb(pair_mean(f, k, u, v)).is_finite()


# Learners


def best_weights(loss: Function, k: int, i: int, parent: Function) -> Sequence[arb]:
    """Balls around the best (alpha, beta), with beta = 0 if the parent adds nothing to X_i."""
    require(1 <= i <= k, "a learner's position i must be in 1..k")
    x, v = cyclic_feature(k, i), [parent(j) for j in range(1, k + 1)]
    length = sum(entry * entry for entry in x)
    overlap = sum(a * b for a, b in zip(x, v, strict=True)) / fmpq(length)
    new = [arb(b - overlap * a) for a, b in zip(x, v, strict=True)]
    basis = [list(map(arb, x)), *([] if all(entry.is_zero() for entry in new) else [new])]
    sizes = [dot(vector, vector).sqrt() for vector in basis]
    if not sizes[-1] > 0:
        raise Undecided("the parent's predictor may or may not be a multiple of the feature")
    label = Label([vector[-1] / size for vector, size in zip(basis, sizes, strict=True)], arb(1))
    found = minimise(model_of(loss), label).weights
    beta = found[1] / sizes[1] if len(basis) == 2 else arb(0)
    return found[0] / sizes[0] - beta * overlap, beta


_run = cache(CyclicLossRun)


def simulated_predictor(loss: Function, k: int, p: int, i: int) -> Vector:
    require(k >= 2 and p >= 0 and 0 <= i <= k, "a vertex needs k >= 2, p >= 0 and 0 <= i <= k")
    return Vector(_run(k, model_of(loss)).coefficients((p - 1) * k + i if p else 0))


def simulated_error(loss: Function, k: int, p: int) -> arb:
    require(k >= 2 and p >= 0, "a pass needs k >= 2 and p >= 0")
    return _run(k, model_of(loss)).error(p * k)
