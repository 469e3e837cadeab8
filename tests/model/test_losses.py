import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from flint import arb, ctx, fmpq

from netagg.errors import InputError
from netagg.model.integrals import Growth
from netagg.model.losses import Huber, Piece, Profile, ResidualLoss, TiltedLoss, parse_loss
from netagg.model.population import (
    population_gradient,
    population_hessian,
    population_loss,
    ray_loss,
    ray_minimiser,
    ray_slope,
)
from netagg.model.quadrature import FloatMean

HUBER_PROFILE = Profile(
    [
        Piece(lambda t: -t - t**0 / 2, lambda t: -1, lambda t: 0),
        Piece(lambda t: t * t / 2, lambda t: t, lambda t: 1),
        Piece(lambda t: t - t**0 / 2, lambda t: 1, lambda t: 0),
    ],
    Growth(1, rate=1),
    kinks=[-1, 1],
)
COSH = Profile([Piece(np.cosh, np.sinh, np.cosh)], Growth(1, rate=1))
LOSSES = [
    *map(parse_loss, ["mse", "logistic", "huber:1/2"]),
    ResidualLoss(HUBER_PROFILE),
    TiltedLoss(HUBER_PROFILE),
    TiltedLoss(COSH),
]


def floats(balls):
    return np.array([float(x) for x in balls])


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("tenths", [(3, -7, 4), (0, 0, 0), (0, 0, 10), (0, 1, -15)])
def test_one_dimensional_means_match_quadrature_of_the_loss_itself(loss, tenths):
    a, direct = [fmpq(x, 10) for x in tenths], FloatMean(loss, np.array([0.0, 0, 1]))
    value, gradient = direct.value_and_gradient(floats(a))
    assert float(population_loss(loss, a)) == pytest.approx(value, abs=1e-9)
    assert floats(population_gradient(loss, a)) == pytest.approx(gradient, abs=1e-9)
    hessian = floats(population_hessian(loss, a).entries())
    assert hessian == pytest.approx(direct.hessian(floats(a)).ravel(), abs=1e-6)


@pytest.mark.parametrize("loss", LOSSES[:3])
def test_the_ray_loss_is_the_population_loss_on_the_ray(loss):
    gamma, gamma_0 = fmpq(3, 2), fmpq(4, 5)
    m = [fmpq(2, 5), gamma_0]
    a = [gamma * x for x in m]
    slope = sum(x * g for x, g in zip(m, population_gradient(loss, a), strict=True))
    assert abs(ray_loss(loss, gamma, gamma_0) - population_loss(loss, a)) < 1e-13
    assert abs(ray_slope(loss, gamma, gamma_0) - slope) < 1e-13
    at_best = ray_slope(loss, ray_minimiser(loss, gamma_0), gamma_0)
    assert at_best.contains(0) and at_best.rad() < 1e-11


@pytest.mark.parametrize("r", [0, fmpq(1, 10), 1, 3])
def test_hubers_closed_form_matches_its_integrals(r):
    with ctx.workprec(100):
        for closed, integral in zip(
            Huber(1).radial(arb(r)), HUBER_PROFILE.radial(arb(r)), strict=True
        ):
            assert closed.overlaps(integral) and abs(closed - integral) < 1e-25


@pytest.mark.parametrize("text", ["huber:1.25", " Huber : 5/4 ", "huber:125e-2"])
def test_delta_is_read_exactly(text):
    assert parse_loss(text).delta == fmpq(5, 4)


@pytest.mark.parametrize(
    "text",
    ["", "hinge", "mse:1", "huber", "huber:0", "huber:-1", "huber:1/0", "huber:nan", "huber:1e999"],
)
def test_a_bad_loss_is_refused(text):
    with pytest.raises(InputError):
        parse_loss(text)


def test_a_profile_described_wrongly_is_refused():
    with pytest.raises(InputError, match="curvature"):
        Profile([Piece(np.cosh, np.sinh, np.sinh)], Growth(1, rate=1))
    with pytest.raises(InputError, match="continuous"):
        Profile(HUBER_PROFILE.pieces[::2], Growth(1, rate=1), kinks=[0])


def test_the_example_runs():
    example = Path(__file__).parents[2] / "examples" / "my_loss.py"
    printed = subprocess.run([sys.executable, example], capture_output=True, text=True, check=True)
    assert "expectile: regular (in floats), mu = 4.000000" in printed.stdout
    assert "cosh: regular (certified), mu = 1.000000" in printed.stdout
