"""Words for a function h of one real: its derivative, and its means on a Gaussian u.Z."""

from netagg.logic import (
    BOOL,
    REAL,
    Lambda,
    Operand,
    Symbol,
    Term,
    Var,
    all_of,
    between,
    define,
    for_all,
    implies,
)

from ..vocabulary import e, k, u, v, x, y
from . import function_values as values
from .named_functions import dh, h
from .vocabulary import pair_integrable, pair_mean

r = Var("r", REAL)


def tangent_gap(function: Term, slope: Term, start: Operand = x, end: Operand = y) -> Term:
    """How far the function is above its tangent from `start`, at `end`."""
    return function[end] - function[start] - slope[start] * (end - start)


# A quadratic remainder is more than a derivative needs, and makes that derivative continuous.
is_derivative = define(
    "is_derivative",
    [h, dh],
    BOOL,
    for_all(x, for_all(y, abs(tangent_gap(h, dh)) <= (y - x) ** 2)),
    latex=r"\left(@1' = @2\right)",
    value=values.is_derivative,
)

# Monotone on each side of 0, hence measurable, and of at most quadratic growth.
_monotone_on_sides = implies(
    between(0, x, y) | between(y, x, 0), between(h[0], h[x], h[y]) | between(h[y], h[x], h[0])
)
tame = define(
    "tame",
    [h],
    BOOL,
    for_all(x, for_all(y, (abs(h[x]) <= 2 + x**2) & _monotone_on_sides)),
    value=values.is_tame,
)

# The functions h(x), h(x) y and h(x) y^2 of a Gaussian pair.
PLAIN, LINEAR, QUADRATIC = (Lambda(x, Lambda(y, body)) for body in (h[x], h[x] * y, h[x] * y**2))


def _define_mean(name: str, function: Term, vectors: list[Var], weight: str) -> Symbol:
    return define(
        f"gaussian_{name}",
        [h, k, *vectors],
        REAL,
        pair_mean(function, k, u, vectors[-1]),
        latex=r"\mathbb{E}\left[@1\left(@3\cdot Z\right)" + weight + r"\right]",
        value=getattr(values, name),
        inexact=True,
    )


average = _define_mean("average", PLAIN, [u], "")
times_linear = _define_mean("times_linear", LINEAR, [u, v], r"\left(@4\cdot Z\right)")
times_square = _define_mean("times_square", QUADRATIC, [u, v], r"\left(@4\cdot Z\right)^2")
has_means = define(
    "has_means",
    [h, k, u, v],
    BOOL,
    all_of(
        pair_integrable(PLAIN, k, u, u),
        pair_integrable(LINEAR, k, u, v),
        pair_integrable(QUADRATIC, k, u, v),
    ),
    value=values.has_means,
)

# E h(rG) and E[G^2 h(rG)]. If h is a loss's curvature, these are its Hessian's two eigenvalues.
across = define(
    "across",
    [h, r],
    REAL,
    average(h, 1, r * e(1)),
    latex=r"\mathbb{E}\left[@1\left(@2 G\right)\right]",
)
along = define(
    "along",
    [h, r],
    REAL,
    times_square(h, 1, r * e(1), e(1)),
    latex=r"\mathbb{E}\left[G^2 @1\left(@2 G\right)\right]",
)
