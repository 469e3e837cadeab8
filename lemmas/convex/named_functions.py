"""The functions of one real whose Gaussian means section 5 takes.

Each has a formula in the logic, and beside it an integrand that Arb can integrate.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from netagg.logic import (
    FUNCTION,
    IF,
    MAX,
    MIN,
    REAL,
    Symbol,
    Term,
    Var,
    as_term,
    define,
    exp,
    log,
    variables,
)
from netagg.logic.evaluation import evaluator

from ..vocabulary import x
from .function_values import NamedFunction, Shape, named
from .named_losses import delta, huber_profile, sigmoid

h, dh = variables("h dh", FUNCTION)
b = Var("b", REAL)


def define_function(
    name: str, parameters: Sequence[Var], formula: Term, shape: Callable[..., Shape], latex: str
) -> Symbol:
    """The function whose value at x is `formula`."""

    @cache
    def value(*arguments: Any) -> NamedFunction:
        fixed = dict(zip(parameters, arguments, strict=True))
        at = evaluator().compiled(formula)
        return NamedFunction((name, *arguments), shape(*arguments), lambda a: at({**fixed, x: a}))

    return define(
        name, parameters, FUNCTION, formula, entry=x, value=value, inexact=True, latex=latex
    )


ONE = define_function("constant_one", [], as_term(1), lambda: Shape([lambda _: 1]), r"\mathbf{1}")
SQUARE = define_function(
    "square_function", [], x**2, lambda: Shape([lambda t: t * t]), r"\mathrm{square}"
)

SOFTPLUS = define_function(
    "softplus",
    [],
    log(1 + exp(x)),
    lambda: Shape([lambda t: t / 2 + (2 * (t / 2).cosh()).log()], slope="sigma"),
    r"\mathrm{softplus}",
)
SIGMA = define_function(
    "sigma",
    [],
    sigmoid(x),
    lambda: Shape([lambda t: (1 + (t / 2).tanh()) / 2], slope="sigma_slope"),
    r"\sigma",
)
SIGMA_SLOPE = define_function(
    "sigma_slope",
    [],
    sigmoid(x) * (1 - sigmoid(x)),
    lambda: Shape([lambda t: 1 / (2 + 2 * t.cosh())]),
    r"\sigma'",
)

one, square, softplus, sigma, sigma_slope = ONE(), SQUARE(), SOFTPLUS(), SIGMA(), SIGMA_SLOPE()

# Huber's function of the residual, its slope and its curvature.
huber_function = define_function(
    "huber_function",
    [delta],
    huber_profile(delta, x),
    lambda d: Shape(
        [lambda t: (-2 * t - d) * d / 2, lambda t: t * t / 2, lambda t: (2 * t - d) * d / 2],
        [-d, d],
        slope="clip",
    ),
    "h_{#1}",
)
clip = define_function(
    "clip",
    [delta],
    MAX(-delta, MIN(x, delta)),
    lambda d: Shape([lambda _: -d, lambda t: t, lambda _: d], [-d, d]),
    r"\mathrm{clip}_{#1}",
)
window = define_function(
    "window",
    [delta],
    IF(abs(x) <= delta, 1, 0),
    lambda d: Shape([lambda _: 0, lambda _: 1, lambda _: 0], [-d, d]),
    r"\mathbf{1}_{[-#1,#1]}",
)

damped = define_function(
    "damped",
    [h, b],
    h[x] * exp(-(b * x**2)),
    lambda function, rate: named(function).shape.damped(rate),
    r"\left(x \mapsto @1(x)\exp\left(-@2 x^2\right)\right)",
)
