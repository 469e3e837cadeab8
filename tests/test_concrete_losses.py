"""The named functions of section 5, and the constants of its three losses."""

import mpmath
import pytest
from flint import acb, arb, ctx, fmpq
from netagg.lemmas.convex import function_values, huber, logistic
from netagg.lemmas.convex import named_functions as functions

from netagg.logic import rational
from netagg.logic.evaluation import Vector, evaluator
from netagg.model.integrals import Point

DELTA = rational(3, 4)
NAMED = {
    "one": functions.one,
    "square": functions.square,
    "softplus": functions.softplus,
    "sigma": functions.sigma,
    "sigma_slope": functions.sigma_slope,
    "huber": functions.huber_function(DELTA),
    "clip": functions.clip(DELTA),
    "window": functions.window(DELTA),
    "damped": functions.damped(functions.window(DELTA), rational(1, 3)),
}


@pytest.mark.parametrize("name", NAMED)
def test_integrand_is_the_formula_of_the_logic(name):
    function = evaluator()(NAMED[name], {})
    for x in (fmpq(n, 7) for n in range(-40, 41, 3)):
        piece = function.shape.pieces[sum(kink < x for kink in function.shape.kinks)]
        integrand = (Point(acb(0), False) + piece(Point(acb(x), False)))._value.real
        assert abs(integrand - function(x)) < 1e-12
        assert abs(integrand) < 2 + x * x


def test_means_of_a_pair_match_a_double_sum():
    u, v = Vector((fmpq(1, 2), -1)), Vector((2, fmpq(1, 3)))
    sigma = evaluator()(functions.sigma, {})
    nodes = [n / 4 for n in range(-36, 37)]

    def by_trapezoids(power):
        return sum(
            mpmath.fp.npdf(a)
            * mpmath.fp.npdf(b)
            / 16
            * (2 * a + b / 3) ** power
            / (1 + mpmath.fp.exp(b - a / 2))
            for a in nodes
            for b in nodes
        )

    with ctx.workprec(96):
        found = [
            function_values.average(sigma, 2, u),
            function_values.times_linear(sigma, 2, u, v),
            function_values.times_square(sigma, 2, u, v),
        ]
    assert list(map(float, found)) == pytest.approx([by_trapezoids(n) for n in range(3)], abs=1e-10)


def test_constants_have_twenty_digits():
    def gaussian_mean(f, *ends):
        return mpmath.quad(lambda x: f(x) * mpmath.npdf(x), ends)

    def entropy(x):
        return mpmath.log(1 + mpmath.exp(x)) - x / (1 + mpmath.exp(-x))

    with mpmath.workdps(30), ctx.workprec(128):
        found = {**logistic.true_values.compute(), **huber.true_values.compute()}
        line, third = range(-14, 15, 2), mpmath.mpf(1) / 3
        expected = {
            "mu on the ball of radius 2": gaussian_mean(
                lambda x: (x / mpmath.cosh(x)) ** 2 / 4, *line
            ),
            "Err*": gaussian_mean(entropy, *line),
            "delta = 1": gaussian_mean(lambda x: x * x, -third, third),
        }
        for label, value in expected.items():
            assert abs(found[label] - arb(str(value))) < 1e-23
