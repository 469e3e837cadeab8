from contextlib import suppress
from random import Random

import pytest
from flint import arb, ctx, fmpq, fmpq_mat, fmpz_mat

from netagg.errors import Undecided
from netagg.model.ball_run import BallCyclicRun
from netagg.model.least_squares import CyclicRun, best_predictor, best_response, predictors
from netagg.model.lineage import Lineage
from netagg.model.network import Learner, Network, cyclic_family, cyclic_feature
from netagg.model.random_networks import random_network, random_path


def small_network(seed):
    rank = (None, None, 2, 3, 4)[seed % 5]
    return random_network(seed, 5, 14, max_features=1 + seed % 2, max_parents=3, rank=rank)


@pytest.mark.parametrize("seed", range(40))
def test_each_predictor_is_the_projection_onto_its_inputs(seed):
    network = small_network(seed)
    moments, n = fmpq_mat(network.second_moments), len(network.variables)
    unit = {name: [int(i == j) for j in range(n)] for i, name in enumerate(network.variables)}
    found = dict(predictors(network))
    vector = {name: [p.weights().get(i, 0) for i in range(n)] for name, p in found.items()}
    for learner in network.learners:
        inputs = [unit[x] for x in learner.features] + [vector[p] for p in learner.parents]
        residual = (fmpq_mat([unit["y"]]) - fmpq_mat([vector[learner.name]])).transpose()
        assert not any((fmpq_mat(inputs) * moments * residual).entries())
        assert fmpq_mat([*inputs, vector[learner.name]]).rank() == fmpq_mat(inputs).rank()
        assert found[learner.name].error() == (residual.transpose() * moments * residual)[0, 0]


def test_balls_enclose_the_exact_errors_even_when_all_is_rounded():
    rounded = 0
    for seed in range(150):
        network = small_network(seed)
        exact = {name: each.error() for name, each in predictors(network)}
        balls = {}
        with ctx.workprec(200), suppress(Undecided):
            for name, predictor in predictors(network, exact_bits=1):
                balls[name] = arb(predictor.error())
                rounded += not predictor.direction.exact
        with ctx.workprec(400):
            for name, ball in balls.items():
                assert ball.overlaps(arb(exact[name]))
                assert ball.rad() < 1e-20
    assert rounded > 300


def test_a_coincidence_of_parents_is_never_decided_by_a_threshold():
    # x4 is a copy of x1, so c = d, which neither balls nor the network's shape can show.
    vectors = fmpq_mat(
        [
            [3, 1, 0, 0, 1],
            [1, 5, 1, 0, 0],
            [0, 1, 7, 1, 0],
            [3, 1, 0, 0, 1],
            [0, 0, 1, 0, 2],
            [1, 2, 3, 4, 5],
        ]
    )
    learners = (
        Learner("a", ("x1", "x2")),
        Learner("b", ("x4", "x2")),
        Learner("c", ("x3",), ("a",)),
        Learner("d", ("x3",), ("b",)),
        Learner("e", (), ("c", "d")),
    )
    names = ("x1", "x2", "x3", "x4", "x5", "y")
    network = Network(names, "y", (vectors * vectors.transpose()).tolist(), learners)
    exact = dict(predictors(network))
    assert exact["e"].error() == exact["c"].error()
    with pytest.raises(Undecided, match="dependent"):
        dict(predictors(network, exact_bits=1))


def test_dependence_from_the_shape_is_dependence_for_generic_weights():
    random, answers = Random(0), set()
    for _ in range(300):
        lineage, vectors = Lineage(4), [[int(i == j) for j in range(4)] for i in range(4)]
        for _ in range(7):
            inputs = random.sample(range(len(vectors)), 2)
            if lineage.node(inputs) == len(vectors):
                weights = fmpz_mat([[random.randrange(1, 10**9) for _ in inputs]])
                vectors.append((weights * fmpz_mat([vectors[i] for i in inputs])).entries())
        nodes = random.sample(range(len(vectors)), random.randint(2, 4))
        dependent = fmpz_mat([vectors[i] for i in nodes]).rank() < len(nodes)
        assert lineage.forces_dependence(nodes) == dependent
        answers.add(dependent)
    assert answers == {True, False}


def test_the_first_passes_by_hand():
    run = CyclicRun(4)
    assert run.coefficients(0) == run.coefficients(3) == (0, 0, 0, 0)
    assert run.coefficients(8) == (0, fmpq(-1, 3), fmpq(-1, 3), fmpq(2, 3))
    assert [run.error(4 * p) for p in range(4)] == [1, fmpq(1, 2), fmpq(1, 3), fmpq(13, 51)]
    assert (run.weights(1), run.weights(4)) == ((0, 0), (fmpq(1, 2), 0))
    assert sum(CyclicRun(3).coefficients(7)) == fmpq(2, 5)


@pytest.mark.parametrize("k", [2, 3, 5])
def test_the_views_of_a_run_agree_in_any_order_of_access(k):
    run, whole = CyclicRun(k), dict(predictors(cyclic_family(k, passes=k + 2)))
    for v in Random(k).sample(range(1, len(whole) + 1), len(whole)):
        a, (alpha, beta) = run.coefficients(v), run.weights(v)
        inputs = zip(cyclic_feature(k, (v - 1) % k + 1), run.coefficients(v - 1), strict=True)
        assert a == tuple(alpha * x + beta * parent for x, parent in inputs)
        assert run.error(v) == sum(x * x for x in a[:-1]) + (1 - a[-1]) ** 2
        assert run.error(v) == whole[str(v)].error()
        assert all(isinstance(x, fmpq) for x in (*a, alpha, beta, run.error(v)))


@pytest.mark.parametrize("k", [2, 3, 4, 9])
def test_a_run_in_balls_encloses_the_exact_run(k):
    exact, balls = CyclicRun(k), BallCyclicRun(k, bits=16)
    for v in range(11 * k):
        values = (exact.error(v), *exact.coefficients(v))
        enclosures = (balls.error(v), *balls.coefficients(v))
        with ctx.workprec(10_000):
            assert all(b.overlaps(arb(x)) for x, b in zip(values, enclosures, strict=True))
        assert all(b.rad() <= abs(enclosures[0]) * 1e-12 for b in enclosures)


def test_balls_go_on_where_the_error_is_too_small_for_digits():
    assert abs(BallCyclicRun(3).error(3 * 50)) < arb("1e-1000")
    assert BallCyclicRun(4).error(4 * 320).rel_accuracy_bits() >= 40


@pytest.mark.parametrize(
    ("inputs", "weights", "predictor"),
    [
        ([], (), (0, 0, 0)),
        ([[0, 0, 0], [2, 0, 0]], (0, fmpq(1, 2)), (1, 0, 0)),
        ([[1, 1, 0], [2, 2, 0]], (fmpq(3, 2), 0), (fmpq(3, 2), fmpq(3, 2), 0)),
        ([[1, 1, 0], [0, 1, 0]], (1, 1), (1, 2, 0)),
    ],
)
def test_best_response(inputs, weights, predictor):
    assert best_response(inputs, [1, 2, 3]) == (weights, predictor)


def test_the_best_predictor_of_the_family_is_the_sum_of_the_features():
    assert best_predictor(cyclic_family(3)) == ({"x1": 1, "x2": 1, "x3": 1}, 0)


def test_random_networks_depend_on_the_seed_alone():
    assert random_network(1) == random_network(1) != random_network(2)
    path = random_path(0, features=3, passes=2, shuffled=True)
    assert sorted(each.features[0] for each in path.learners[3:]) == ["x1", "x2", "x3"]
    assert [each.parents for each in path.learners[:3]] == [(), ("1",), ("2",)]
