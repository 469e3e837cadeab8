from random import Random

import numpy as np
import pytest
from flint import arb, ctx, fmpq

from netagg.errors import InputError
from netagg.model.ball_run import BallCyclicRun
from netagg.model.fixed_point import AVERAGE_ERROR, LIMB, EnclosedVector, average
from netagg.model.least_squares import CyclicRun
from netagg.model.recurrence import certified_errors, exact_error, exact_errors


def exact_average(x):
    averaged = [fmpq()]
    for entry in reversed(x):
        averaged.append((entry + averaged[-1]) / 2)
    return averaged[:0:-1]


@pytest.mark.parametrize("k", [2, 3, 7, 13])
def test_exact_errors_are_those_of_the_general_simulator(k):
    run = CyclicRun(k)
    assert list(exact_errors(k - 1)) == [run.error(p * k) for p in range(1, k)]
    assert exact_error(k - 1) == run.error((k - 1) * k)


def test_certified_errors_enclose_those_of_the_general_simulator():
    k = 130  # past the pass at which the tail is first dropped
    run, certified = BallCyclicRun(k, bits=512), certified_errors(k - 1)
    assert len(certified) == k - 1
    for p, ball in enumerate(certified[1:], 2):
        with ctx.workprec(512):
            assert ball.contains(run.error(p * k))


def test_certified_errors_keep_their_digits_at_any_ambient_precision():
    with ctx.workprec(10):
        certified = certified_errors(2000)
    assert certified[0] == arb(0.5)
    assert all(ball.rad() < ball * 1e-15 for ball in certified)


def test_the_rounded_average_is_within_its_bound():
    random = Random(0)
    vectors = [[2**61 - 1] * 200, [1 - 2**61] * 200, [-1] * 200, [7]]
    vectors += [[random.randrange(-(2**60), 2**60) for _ in range(200)] for _ in range(20)]
    for x in vectors:
        pairs = zip(average(np.array(x)).tolist(), exact_average(x), strict=True)
        assert max(abs(rounded - exact) for rounded, exact in pairs) < AVERAGE_ERROR


@pytest.mark.parametrize("width", [0, 2**20, 2**45])
def test_the_invariant_holds_when_each_new_entry_is_at_the_edge_of_its_range(width):
    random, vector, true = Random(0), EnclosedVector(), [fmpq(2**96)]
    for _ in range(140):
        vector.apply_average()
        true = exact_average(true)
        total, total_error, squares, squares_error = vector.sums()
        assert abs(sum(true) - total) <= total_error
        assert abs(sum(x * x for x in true) - squares) <= squares_error

        least = random.randrange(2**90)
        vector.prepend(least, least + width)
        true.insert(0, fmpq(least + width))
        limbs = zip(vector.high.tolist(), vector.low.tolist(), strict=True)
        values, radii = [(high << LIMB) + low for high, low in limbs], vector.radius.tolist()
        beyond = [max(0, abs(x - y) - r) for x, y, r in zip(true, values, radii, strict=False)]
        assert sum(beyond) + sum(true[len(values) :]) <= vector.slack
    assert len(values) < len(true)


@pytest.mark.parametrize(
    ("call", "passes"),
    [(exact_error, 0), (exact_error, 60), (certified_errors, 0), (certified_errors, 10**9)],
)
def test_limits(call, passes):
    with pytest.raises(InputError):
        call(passes)
