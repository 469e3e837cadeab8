from itertools import combinations
from random import Random

import pytest
from flint import fmpq, fmpz_mat

from netagg.errors import InputError
from netagg.model.moments import is_positive_semidefinite
from netagg.model.network import Learner, Network, cyclic_family

MOMENTS = ((1, -1, 0), (-1, 2, 1), (0, 1, 1))
A, B = Learner("a", ("x1",)), Learner("b", ("x2",), ("a",))


def network(**changes):
    fields = {"variables": ("x1", "x2", "y"), "label": "y", "second_moments": MOMENTS}
    return Network(**fields | {"learners": (B, A)} | changes)


def test_learners_may_come_in_any_order():
    assert network().in_order() == (A, B)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"learners": (Learner("a", (), ("b",)), B)}, "cycle: '.' -> '.' -> '.'"),
        ({"learners": (Learner("a", (), ("a",)),)}, "cycle"),
        ({"learners": (A, Learner("b", (), ("aa",)))}, "unknown parent 'aa'; the nearest is 'a'"),
        ({"learners": (Learner("a", ("X2",)),)}, "unknown feature 'X2'; the nearest is 'x2'"),
        ({"learners": (Learner("a", ("y",)),)}, "label 'y' as a feature"),
        ({"learners": (Learner("a", ("x1", "x1")),)}, "feature 'x1' is listed twice"),
        ({"learners": (A, A)}, "learner 'a' is listed twice"),
        ({"learners": ()}, "no learner"),
        ({"variables": ("x1", "x1", "y")}, "variable 'x1' is listed twice"),
        ({"label": "yy"}, "nearest is 'y'"),
        ({"second_moments": MOMENTS[:2]}, "2 rows for 3 variables"),
        ({"second_moments": ((1, -1, 0), (-1, 2), (0, 1, 1))}, "row 2 .* 2 entries"),
        ({"second_moments": ((1, -1, 0), (1, 2, 1), (0, 1, 1))}, "not symmetric: 'x1' with 'x2'"),
        ({"second_moments": (*MOMENTS[:2], (0, 1, 1 - fmpq(1, 10**50)))}, "semidefinite"),
        ({"second_moments": (*MOMENTS[:2], (0, 1, fmpq(1, 2**10**6)))}, "at most 199,999 digits"),
        ({"second_moments": (*MOMENTS[:2], (0, 1, 1.0))}, "int or a flint.fmpq"),
    ],
)
def test_a_bad_network_is_refused_with_its_cause(changes, message):
    with pytest.raises(InputError, match=message):
        network(**changes)


def test_semidefinite_means_that_no_principal_minor_is_negative():
    random, answers = Random(0), set()
    for _ in range(1500):
        n, rank = random.randint(1, 4), random.randint(1, 4)
        factor = fmpz_mat(n, rank, [random.randint(-1, 1) for _ in range(n * rank)])
        m = factor * factor.transpose()
        i, j = random.randrange(n), random.randrange(n)
        m[i, j] = m[j, i] = m[i, j] + random.randint(-1, 1)
        subsets = [s for size in range(1, n + 1) for s in combinations(range(n), size)]
        expected = all(fmpz_mat([[m[i, j] for j in s] for i in s]).det() >= 0 for s in subsets)
        assert is_positive_semidefinite(m) == expected
        answers.add(expected)
    assert answers == {True, False}


def test_the_cyclic_family():
    family = cyclic_family(3)
    assert family.variables == ("x1", "x2", "x3", "y")
    assert family.second_moments == ((1, -1, 0, 0), (-1, 2, -1, 0), (0, -1, 2, 1), (0, 0, 1, 1))
    assert family.learners[0] == Learner("1", ("x1",))
    assert family.learners[3] == Learner("4", ("x1",), ("3",))
    assert (len(family.learners), len(cyclic_family(3, passes=5).learners)) == (6, 15)


@pytest.mark.parametrize(("k", "passes"), [(1, 1), (3, 0), (10**6, 1)])
def test_the_family_has_a_range(k, passes):
    with pytest.raises(InputError):
        cyclic_family(k, passes)
