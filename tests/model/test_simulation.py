import subprocess
import sys

import pytest
from flint import arb, ctx, fmpq

from netagg.errors import InputError
from netagg.model.losses import Squared
from netagg.model.network import Learner, Network, cyclic_family
from netagg.model.random_networks import random_network, random_path
from netagg.model.simulation import LearnerResult, simulate, simulate_family


def two_features(moments):
    learners = (Learner("b", ("x2",), ("a",)), Learner("a", ("x1",)))
    return Network(("x1", "x2", "y"), "y", moments, learners)


def test_results_come_in_the_order_of_the_network():
    run = simulate(two_features([[1, 0, 1], [0, 1, 2], [1, 2, 9]]))
    assert run.learners == (LearnerResult("b", 4, 0), LearnerResult("a", 8, 4))
    assert run.arithmetic == "exact"


@pytest.mark.parametrize(
    "network",
    [random_path(0), *(random_network(n, 6, 40, max_parents=3, rank=5 + n % 3) for n in range(6))],
)
def test_the_three_arithmetics_agree(network):
    runs = [simulate(network, arithmetic=name).learners for name in ("exact", "ball", "float")]
    for results in zip(*runs, strict=True):
        for field in ("error", "excess"):
            exact, ball, rounded = (getattr(each, field) for each in results)
            with ctx.workprec(1000):
                assert ball.contains(arb(exact))
                assert ball.rad() <= arb(exact) * 1e-12
            assert rounded == pytest.approx(float(exact), rel=1e-12, abs=0)


@pytest.mark.parametrize(("covariance", "excess"), [(0, 0.5), (fmpq(1, 10**40), 0)])
def test_floats_tell_a_zero_predictor_from_a_tiny_one(covariance, excess):
    network = two_features([[1, -1, covariance], [-1, 2, 1], [covariance, 1, 2]])
    assert simulate(network, arithmetic="float").learners[0].excess == excess


def test_a_long_path_runs_in_balls_and_is_refused_in_exact_numbers():
    path = random_path(0, features=5, passes=40)
    run = simulate(path)
    assert run.arithmetic == "ball"
    assert 0 < run.learners[-1].excess < run.learners[20].excess
    with pytest.raises(InputError, match="ball arithmetic would work"):
        simulate(path, arithmetic="exact")


@pytest.mark.parametrize(
    ("k", "passes", "arithmetic", "used"),
    [
        (4, None, None, ("exact", "general")),
        (4, 30, None, ("ball", "general")),
        (4, None, "float", ("float", "general")),
        (30, None, None, ("ball", "recurrence")),
        (10**9, 3, None, ("exact", "recurrence")),
    ],
)
def test_the_family_says_how_it_was_run(k, passes, arithmetic, used):
    calls = []
    run = simulate_family(k, passes, arithmetic=arithmetic, progress=lambda *at: calls.append(at))
    count = passes or k - 1
    assert (run.arithmetic, run.method) == used
    assert [each.p for each in run.passes] == list(range(1, count + 1))
    assert float(run.passes[2].error) == float(run.passes[2].excess) == pytest.approx(13 / 51)
    assert calls[-1] == (count, count)


def test_the_family_is_one_network_among_others():
    ends = simulate(cyclic_family(4, passes=6)).learners[3::4]
    passes = simulate_family(4, passes=6, loss=Squared()).passes
    assert [(x.error, x.excess) for x in ends] == [(x.error, x.excess) for x in passes]


def test_another_loss_goes_to_the_gaussian_simulator():
    # So wide a Huber loss is half the squared loss.
    run = simulate_family(3, loss="huber:100")
    assert (run.arithmetic, run.method) == ("ball", "general")
    assert [float(each.excess) for each in run.passes] == pytest.approx([1 / 4, 1 / 6])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": 1}, "at least 2"),
        ({"k": 3, "passes": 0}, "at least 1"),
        ({"k": 3, "arithmetic": "balls"}, "nearest is 'ball'"),
        ({"k": 61, "arithmetic": "exact"}, "ball arithmetic reaches"),
        ({"k": 5, "passes": 60, "arithmetic": "exact"}, "ball arithmetic would work"),
        ({"k": 10**9}, "passes must be from 1 to"),
        ({"k": 5, "passes": 10**6}, "continued to pass 10,000"),
        ({"k": 1000, "passes": 1000}, "k may be at most 300"),
        ({"k": 1000, "loss": "logistic"}, "at most .* learners"),
    ],
)
def test_limits(arguments, message):
    with pytest.raises(InputError, match=message):
        simulate_family(**arguments)


def test_a_small_run_loads_no_heavy_library():
    code = (
        "import sys; from netagg.model.simulation import simulate_family; simulate_family(8); "
        "print({'numpy', 'scipy', 'sympy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
