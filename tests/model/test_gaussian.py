import random
from types import SimpleNamespace

import numpy as np
import pytest
from flint import arb, ctx, fmpq, fmpq_mat

from netagg.errors import InputError, Undecided
from netagg.model import gaussian, least_squares
from netagg.model.cyclic_loss import CyclicLossRun
from netagg.model.least_squares import CyclicRun
from netagg.model.losses import Huber, Logistic, Squared
from netagg.model.network import Learner, Network, cyclic_family
from netagg.model.newton import Label, TooWide, enclose, minimise
from netagg.model.numbers import is_accurate
from netagg.model.population import logistic_excess, population_loss, ray_minimiser


def network(rows, *learners):
    """Variables x0, x1, ... and last y, with these coefficients on independent Gaussians."""
    moments = (fmpq_mat(rows) * fmpq_mat(rows).transpose()).tolist()
    return Network((*(f"x{i}" for i in range(len(rows) - 1)), "y"), "y", moments, learners)


def random_network(seed, features=5, learners=8):
    rng = random.Random(seed)
    rows = [[rng.randint(-9, 9) for _ in range(features + 1)] for _ in range(features + 1)]
    return network(
        [[fmpq(x, 10) for x in row] for row in rows],
        *(
            Learner(
                f"v{n}",
                tuple(f"x{i}" for i in rng.sample(range(features), rng.randint(0, 2))),
                tuple(f"v{i}" for i in rng.sample(range(n), min(n, rng.randint(0, 3)))),
            )
            for n in range(learners)
        ),
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_squared_loss_encloses_exact_least_squares(seed):
    dag = random_network(seed)
    exact, least = dict(least_squares.predictors(dag)), least_squares.best_predictor(dag)[1]
    for outcome in gaussian.run(dag, Squared()):
        with ctx.workprec(4000):
            assert outcome.error.contains(exact[outcome.name].error())
            assert outcome.excess.contains(exact[outcome.name].error() - least)
            weights = exact[outcome.name].weights()
            for name, weight in outcome.coefficients.items():
                assert weight.contains(weights.get(dag.variables.index(name), 0))
        assert is_accurate(outcome.error)


@pytest.mark.parametrize("loss", [Logistic(), Huber(fmpq(1, 2))])
@pytest.mark.parametrize("dag", [cyclic_family(3, passes=3), random_network(1, learners=5)])
def test_balls_agree_with_quadrature_of_the_loss_itself(loss, dag):
    plain = SimpleNamespace(name="plain", value=loss.value, slope=loss.slope, kinks=loss.kinks)
    balls = gaussian.run(dag, loss)
    for floats in (gaussian.run(dag, plain), gaussian.run(dag, loss, "float")):
        for ball, rough in zip(balls, floats, strict=True):
            assert isinstance(rough.error, float) and is_accurate(ball.error)
            assert rough.error == pytest.approx(float(ball.error), abs=1e-8)
            assert rough.excess == pytest.approx(float(ball.excess), abs=1e-8)


def test_the_certificate_covers_a_poor_guess_and_an_uncertain_label():
    label = Label([arb(0.5), arb(-0.25)], arb(1))
    true = minimise(Logistic(), label)
    for found in (
        enclose(Logistic(), label, [w.mid() + 0.01 for w in true.weights]),
        minimise(Logistic(), Label([arb(0.501, 0.0011), arb(-0.25)], arb(1))),
    ):
        assert found.error.contains(true.error)
        assert all(map(arb.contains, found.weights, true.weights))
    with pytest.raises(TooWide):
        enclose(Logistic(), label, [arb(30), arb(30)])


@pytest.mark.parametrize("loss", [Logistic(), Huber(1)])
def test_the_cyclic_run_is_a_multiple_of_least_squares(loss):
    run, squares = CyclicLossRun(4, loss), CyclicRun(4)
    assert all(x.is_zero() for v in range(4) for x in run.coefficients(v))
    for v in range(4, 13):
        m, a = squares.coefficients(v), run.coefficients(v)
        gamma = ray_minimiser(loss, m[-1])
        assert all(abs(x - gamma * y) < 1e-12 for x, y in zip(a, m, strict=True))
        assert abs(run.error(v) - population_loss(loss, a)) < 1e-12
    assert abs(run.excess(0) - run.excess(3)) < 1e-12


def test_weights_match_least_squares_past_the_last_pass_too():
    run, squares = CyclicLossRun(3, Squared()), CyclicRun(3)
    for v in range(1, 13):
        for ball, exact in zip(run.weights(v), squares.weights(v), strict=True):
            assert ball.overlaps(arb(exact)) and ball.rad() < 1e-12


def test_the_fast_logistic_excess_agrees_with_the_direct_run():
    run, squares = CyclicLossRun(6, Logistic()), CyclicRun(6)
    for v in range(6, 31):
        fast = logistic_excess(squares.error(v))
        assert fast.overlaps(run.excess(v)) and is_accurate(fast)
    assert logistic_excess(arb(0.5, 1e-6)).contains(run.excess(6))


@pytest.mark.parametrize("arithmetic", ["ball", "float"])
def test_dependent_inputs_and_a_visible_label_are_decided_exactly(arithmetic):
    dag = network(
        [[1, 0, 0], [2, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0]],
        Learner("zero", ("x3",)),
        Learner("a", ("x0", "x1"), ("zero",)),
        Learner("b", ("x1",), ("a",)),
        Learner("c", ("x2",), ("a", "b")),
    )
    zero, a, b, c = gaussian.run(dag, Huber(1), arithmetic)
    assert all(weight == 0 for weight in zero.coefficients.values())
    assert abs(a.error - b.error) < 1e-14 and a.excess > 0.4
    assert c.error == 0


@pytest.mark.parametrize("arithmetic", ["ball", "float"])
def test_a_dependence_that_only_the_numbers_show_is_undecided(arithmetic):
    # x1 is useless, so a's predictor is a multiple of x0; no ball can show that.
    dag = network(
        [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 1, 1]],
        Learner("a", ("x0", "x1")),
        Learner("b", ("x0", "x2"), ("a",)),
    )
    with pytest.raises(Undecided, match="learner 'b'"):
        gaussian.run(dag, Logistic(), arithmetic)


@pytest.mark.parametrize("size", [0, fmpq(1, 10**9), 1000, 10**4])
@pytest.mark.parametrize("loss", [Logistic(), Huber(1)])
def test_labels_of_any_size(size, loss):
    dag = network([[1, 0], [0, 1], [size, size]], Learner("a", ("x0",)))
    (outcome,) = gaussian.run(dag, loss)
    assert is_accurate(outcome.error) and is_accurate(outcome.excess)
    assert (outcome.excess > 0) == (size != 0)


def test_arithmetic_that_cannot_be_had_is_refused():
    plain = SimpleNamespace(name="plain", value=Squared().value, slope=Squared().slope, kinks=())
    for dag, loss, arithmetic in [
        (cyclic_family(2), Logistic(), "exact"),
        (cyclic_family(2), plain, "ball"),
        (cyclic_family(30), Logistic(), "ball"),
    ]:
        with pytest.raises(InputError, match="float"):
            gaussian.run(dag, loss, arithmetic)
    assert np.isfinite(gaussian.run(cyclic_family(2, passes=200), Logistic())[-1].error)
