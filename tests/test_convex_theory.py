"""The words of section 5 mean what the simulator computes, and its assumptions can be refuted."""

import numpy as np
import pytest
from flint import arb, fmpq
from netagg.lemmas.convex import assumptions
from netagg.lemmas.convex.example_losses import (
    lopsided,
    lopsided_ray_loss,
    residual_quartic,
    tilted_quartic,
)
from netagg.lemmas.convex.named_losses import huber, logistic, squared
from netagg.lemmas.convex.regularity import first_condition
from netagg.lemmas.convex.vocabulary import L, mean, ray_loss, z
from netagg.lemmas.vocabulary import HALF, e, k, n, x, y

from netagg.audit import Grid
from netagg.audit.catalogue import paper
from netagg.audit.evidence import Finding
from netagg.audit.statement import Statement
from netagg.errors import Undecided
from netagg.logic import Lambda, exp, rational
from netagg.logic.arithmetic import Truth
from netagg.logic.evaluation import evaluator
from netagg.logic.terms import conjuncts

NAMED = [squared, logistic, huber(HALF), residual_quartic(1, 2), tilted_quartic(1, 2)]
GENERAL = {
    "covariances-fix-gaussian-law",
    "learners-minimise",
    "loss-learners-minimise",
    "mean-is-linear",
    "mean-is-positive",
    "square-root",
}


def value(term):
    return evaluator()(term, {})


@pytest.mark.parametrize("loss", NAMED)
def test_a_named_loss_is_the_simulators(loss):
    named = value(loss)
    for prediction, label in [(fmpq(1, 3), fmpq(1, 2)), (-2, 1), (3, fmpq(-5, 4))]:
        modelled = named.model.value(np.array(float(prediction)), np.array(float(label)))
        assert float(arb(named(prediction)(label))) == pytest.approx(modelled, rel=1e-12)


@pytest.mark.parametrize("shift", [0, 1])
def test_a_quartic_model_has_the_exact_mean(shift):
    t = x - shift * y
    formula = Lambda(x, Lambda(y, HALF * t * t + 2 * t * t * t * t - (1 - shift) * x * y))
    named = (residual_quartic if shift else tilted_quartic)(1, 2)
    v = HALF * e(1) - 2 * e(2) + rational(1, 3) * e(3)
    enclosure = value(L(named, 3, v))
    assert enclosure.overlaps(arb(value(L(formula, 3, v)))) and enclosure.rad() < 1e-20


@pytest.mark.parametrize("gamma", [2, 3])
def test_the_lopsided_ray_loss_matches_a_plain_double_sum(gamma):
    step = 0.01
    noise, label = np.meshgrid(*[np.arange(-8, 8, step) + step / 2] * 2)
    shortfall = label - gamma * (noise + label) / 2
    losses = shortfall**2 + 1000 * (label >= 2) * np.maximum(shortfall, 0) ** 2
    plain = (losses * np.exp(-(noise**2 + label**2) / 2)).sum() * step**2 / (2 * np.pi)
    assert float(value(lopsided_ray_loss(gamma))) == pytest.approx(plain, rel=1e-3)
    assert value(lopsided)(1)(3) == 4 + 1000 * 4


def test_the_squared_ray_loss():
    assert value(ray_loss(squared, HALF, 3)).contains(fmpq(5, 2))


def test_the_first_condition_refuses_too_large_a_mu():
    assert value(first_condition(logistic, 3, rational(1, 20), 2)) is Truth.TRUE
    assert value(first_condition(logistic, 3, rational(1, 10), 2)) is Truth.FALSE
    assert value(first_condition(squared, 3, 0, 2)) is Truth.FALSE


def test_only_a_polynomial_has_an_exact_mean():
    assert value(mean(2, Lambda(z, z[1] * z[1] * z[1] * z[1] * z[2] * z[2] + z[1]))) == 3
    with pytest.raises(Undecided):
        value(mean(1, Lambda(z, exp(z[1]))))


def test_the_gaussian_law_fails_without_its_covariances():
    law = assumptions.gaussian_law.statement
    integrable, *_ = conjuncts(law.given)
    careless = Statement(law.conclusion, law.over, integrable)
    assert Grid(upto={k: 2, n: 2}).run(careless, False).finding is Finding.REFUTED


@pytest.mark.parametrize(
    ("claim", "further"),
    [
        ("predictor-is-rescaled", set()),
        ("squared-error-under-regular-loss", {"exp-of-sum", "exp-above-tangent"}),
        ("convex-loss-lower-bound", {"exp-of-sum", "exp-above-tangent"}),
    ],
)
def test_what_the_general_results_assume(claim, further):
    assert paper().claim(claim).theorem.axioms == GENERAL | further
