"""The path, one vertex at a time, and the first claims of section 2."""

from netagg.audit import proves
from netagg.logic import Induction, Lemma, Sum, Term, Theorem, implies, prove, unfold

from .. import instance
from ..assumptions import learners_minimise
from ..vocabulary import X, e, error, i, j, k, n, p, predictor, u, v

parent = predictor(k, p, i - 1)

# Induction along the path: the vertex before, or from position 0 the end of the pass before.
ALONG_THE_PATH = Induction([p, i], [{i: i - 1}, {p: p - 1, i: k}])


@Lemma
def path_step() -> Theorem:
    """The path starts from 0, a pass starts where the last ended, and each learner answers."""
    return unfold(predictor(k, p, i))[0]


@Lemma
def path_starts_at_zero() -> Theorem:
    equal_entries = prove(implies(u == v, u[j] == v[j]))
    return prove(
        implies(p <= 0, predictor(k, p, i)[j] == 0),
        path_step,
        equal_entries(u=predictor(k, p, i), v=0 * e(k)),
    )


@proves(instance.path_minimises)
def path_minimises(goal: Term) -> Theorem:
    return prove(goal, learners_minimise(v=parent), path_step, unfolding=[error])


@proves(instance.features_sum_to_label)
def features_sum_to_label(goal: Term) -> Theorem:
    # The sum telescopes: X_1 + ... + X_n = Z_n.
    partial = Sum(i, 1, n, X(i)[j])
    telescopes = prove(
        implies(n >= 0, j >= 1, partial == e(n)[j]),
        unfold(partial, e(n - 1)[j]),
        unfolding=[X, e],
        induction=Induction([n], [{n: n - 1}]),
    )
    return prove(goal, telescopes(n=k))
