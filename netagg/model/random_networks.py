"""Seeded random networks, for tests, benchmarks and hunts for counterexamples."""

from random import Random

from flint import fmpq_mat

from netagg.model.network import Learner, Network


def random_network(
    seed: int,
    features: int = 6,
    learners: int = 12,
    *,
    max_features: int = 2,
    max_parents: int = 2,
    rank: int | None = None,
) -> Network:
    """A random DAG on x1, x2, ... and y. A `rank` of `features` or less makes it singular."""
    random = Random(seed)
    names = _feature_names(features)
    made: list[Learner] = []
    for n in range(1, learners + 1):
        seen = random.sample(names, random.randint(1, min(max_features, features)))
        parents = random.sample(made, min(len(made), random.randint(0, max_parents)))
        made.append(Learner(str(n), tuple(seen), tuple(parent.name for parent in parents)))
    return _with_random_moments(random, names, made, rank)


def random_path(
    seed: int,
    features: int = 4,
    passes: int = 3,
    *,
    shuffled: bool = False,
    rank: int | None = None,
) -> Network:
    """A path that meets each feature once a pass, with learners "1", "2", ...

    Every `features` consecutive learners see all features, unless each pass is `shuffled` anew.
    """
    random = Random(seed)
    names = _feature_names(features)
    made: list[Learner] = []
    for _ in range(passes):
        for name in random.sample(names, features) if shuffled else names:
            made.append(Learner(str(len(made) + 1), (name,), (made[-1].name,) if made else ()))
    return _with_random_moments(random, names, made, rank)


def _feature_names(features: int) -> list[str]:
    return [f"x{i}" for i in range(1, features + 1)]


def _with_random_moments(
    random: Random, features: list[str], learners: list[Learner], rank: int | None
) -> Network:
    """Each variable is a small integer vector in a space of dimension `rank`."""
    count = len(features) + 1
    rank = count if rank is None else rank
    vectors = fmpq_mat(count, rank, [random.randint(-2, 2) for _ in range(count * rank)])
    second_moments = tuple(map(tuple, (vectors * vectors.transpose()).tolist()))
    return Network((*features, "y"), "y", second_moments, tuple(learners))
