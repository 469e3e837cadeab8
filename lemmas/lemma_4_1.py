"""Lemma 4.1: what one learner does to its parent's coefficient vector v."""

from netagg.audit import REALS, Examples, Grid, Hunt, Result, Smt, Symbolic, Vectors
from netagg.logic import IF, REAL, VECTOR, Sum, Term, define, implies, ratio, substitute

from .assumptions import ANY_CHOICE, is_best
from .normal_equations import DEEP_SIZE, by_z3
from .vocabulary import (
    HALF,
    INSTANCES,
    X,
    agree,
    alpha,
    beta,
    e,
    i,
    j,
    k,
    learn,
    mse,
    norm2,
    s,
    t,
    v,
)

lemma = Result("lemma-4.1", "Vertex transformations", "4.1", proof_where="A.1", cites=["eq-1"])

# A_1 zeroes the first entry; every other A_i averages entries i - 1 and i.
A = define(
    "A",
    [i, v],
    VECTOR,
    IF(i == 1, IF(j == 1, 0, v[j]), IF((j == i - 1) | (j == i), (v[i - 1] + v[i]) / 2, v[j])),
    entry=j,
    latex=r"A_{#1}\,@2",
)
offset = define("offset", [k], VECTOR, HALF * (e(k)[j] - e(k - 1)[j]), entry=j, latex="b")

last_pair = v[k - 1] + v[k]
first_denominator = Sum(j, 2, k, v[j] ** 2)
last_denominator = 2 * Sum(j, 1, k - 2, v[j] ** 2) + last_pair**2

first_scale = define(
    "first_scale", [k, v], REAL, ratio(v[k], first_denominator), latex=r"s_1\left(#2\right)"
)
middle_scale = define(
    "middle_scale", [k, i, v], REAL, ratio(v[k], norm2(k, A(i, v))), latex=r"s_{#2}\left(#3\right)"
)
last_scale = define(
    "last_scale", [k, v], REAL, ratio(last_pair, last_denominator), latex=r"s_{#1}\left(#2\right)"
)

AT_AN_END = {**INSTANCES, v: Vectors(k)}
IN_THE_MIDDLE = {**INSTANCES, i: (2, k - 1), v: Vectors(k)}

first_map = lemma.states(
    "first-vertex-map",
    agree(learn(k, 1, v), first_scale(k, v) * A(1, v)),
    says="The first learner of a pass zeroes the first entry and rescales, with 0/0 = 0.",
    over=AT_AN_END,
    also=[by_z3(1), Hunt()],
)
middle_map = lemma.states(
    "middle-vertex-map",
    agree(learn(k, i, v), middle_scale(k, i, v) * A(i, v)),
    says="A middle learner averages two neighbouring entries and rescales, with 0/0 = 0.",
    over=IN_THE_MIDDLE,
    also=[by_z3(i), Hunt()],
)
last_map = lemma.states(
    "last-vertex-map",
    agree(learn(k, k, v), last_scale(k, v) * A(k, v) + offset(k)),
    says="The last learner averages the last two entries, rescales and adds (0, .., 0, -1/2, 1/2).",
    over=AT_AN_END,
    also=[by_z3(k), Hunt()],
)
scales_defined = lemma.states(
    "scales-are-defined",
    implies(first_denominator == 0, v[k] == 0)
    & implies(i < k, norm2(k, A(i, v)) == 0, v[k] == 0)
    & implies(last_denominator == 0, last_pair == 0),
    says="Where a scale's denominator is 0 so is its numerator, so 0/0 = 0 covers every case.",
    over={**INSTANCES, i: (2, k), v: Vectors(k)},
    also=[Smt(deep=DEEP_SIZE)],
)
unique = lemma.states(
    "predictor-is-unique",
    agree(s * X(i) + t * v, learn(k, i, v)),
    says="All weights that minimise a learner's error give the same predictor.",
    over=ANY_CHOICE,
    given=mse(k, s * X(i) + t * v) <= mse(k, learn(k, i, v)),
    grid=Grid(only={s: Examples(alpha(k, i, v), 1), t: Examples(beta(k, i, v), 2)}, draws=4),
)

# The proof writes out the error of the weights (s, t), then minimises over s, then over t.


def objective(position: Term | int, weight: Term) -> Term:
    return mse(k, weight * X(position) + t * v)


WEIGHTS = {s: REALS, t: REALS}

first_objective = lemma.step(
    "eq-23",
    objective(1, s)
    == (s + t * v[1]) ** 2 + Sum(j, 2, k - 1, (t * v[j]) ** 2) + (t * v[k] - 1) ** 2,
    says="The first learner's error, entry by entry.",
    over=AT_AN_END | WEIGHTS,
    also=[Symbolic()],
)
first_alpha = -t * v[1]
first_quadratic = t**2 * first_denominator - 2 * t * v[k] + 1
first_best_alpha = lemma.step(
    "first-vertex-best-alpha",
    (objective(1, s) >= objective(1, first_alpha))
    & (objective(1, first_alpha) == first_quadratic)
    & agree(first_alpha * X(1) + t * v, t * A(1, v)),
    says="The best weight on the feature cancels the first entry, leaving a quadratic in t.",
    over=AT_AN_END | WEIGHTS,
    also=[Smt()],
)

middle_objective = lemma.step(
    "eq-24",
    objective(i, s)
    == Sum(j, 1, i - 2, (t * v[j]) ** 2)
    + Sum(j, i + 1, k - 1, (t * v[j]) ** 2)
    + (-s + t * v[i - 1]) ** 2
    + (s + t * v[i]) ** 2
    + (t * v[k] - 1) ** 2,
    says="A middle learner's error, entry by entry.",
    over=IN_THE_MIDDLE | WEIGHTS,
    also=[Symbolic()],
)
middle_alpha = t * (v[i - 1] - v[i]) / 2
middle_quadratic = t**2 * norm2(k, A(i, v)) - 2 * t * v[k] + 1
middle_best_alpha = lemma.step(
    "middle-vertex-best-alpha",
    (objective(i, s) >= objective(i, middle_alpha))
    & (objective(i, middle_alpha) == middle_quadratic)
    & agree(middle_alpha * X(i) + t * v, t * A(i, v)),
    says="The best weight on the feature makes the two entries equal, leaving a quadratic in t.",
    over=IN_THE_MIDDLE | WEIGHTS,
    also=[Smt()],
)

last_objective = lemma.step(
    "eq-25",
    objective(k, s)
    == Sum(j, 1, k - 2, (t * v[j]) ** 2) + (-s + t * v[k - 1]) ** 2 + (s + t * v[k] - 1) ** 2,
    says="The last learner's error, entry by entry.",
    over=AT_AN_END | WEIGHTS,
    also=[Symbolic()],
)
last_alpha = (1 + t * (v[k - 1] - v[k])) / 2
last_quadratic = t**2 * (Sum(j, 1, k - 2, v[j] ** 2) + last_pair**2 / 2) - t * last_pair + HALF
last_best_alpha = lemma.step(
    "last-vertex-best-alpha",
    (objective(k, s) >= objective(k, last_alpha))
    & (objective(k, last_alpha) == last_quadratic)
    & agree(last_alpha * X(k) + t * v, t * A(k, v) + offset(k)),
    says="The best weight on the feature sets the last two entries 1 apart, leaving a quadratic.",
    over=AT_AN_END | WEIGHTS,
    also=[Smt()],
)


def least_at(quadratic: Term, scale: Term) -> Term:
    return quadratic >= substitute(quadratic, {t: scale})


first_best_beta = lemma.step(
    "first-vertex-best-beta",
    least_at(first_quadratic, first_scale(k, v)),
    says="The first learner's quadratic is least at its scale.",
    over=AT_AN_END | {t: REALS},
    also=[Smt()],
)
middle_best_beta = lemma.step(
    "middle-vertex-best-beta",
    least_at(middle_quadratic, middle_scale(k, i, v)),
    says="A middle learner's quadratic is least at its scale.",
    over=IN_THE_MIDDLE | {t: REALS},
    also=[Smt()],
)
last_best_beta = lemma.step(
    "last-vertex-best-beta",
    least_at(last_quadratic, last_scale(k, v)),
    says="The last learner's quadratic is least at its scale.",
    over=AT_AN_END | {t: REALS},
    also=[Smt()],
)

# These weights are a run that meets the assumption on the learners, so it is not absurd.
built_beta = define(
    "built_beta",
    [k, i, v],
    REAL,
    IF(i == 1, first_scale(k, v), IF(i < k, middle_scale(k, i, v), last_scale(k, v))),
    latex=r"\hat\beta_{#2}\left(#3\right)",
)
built_alpha = define(
    "built_alpha",
    [k, i, v],
    REAL,
    substitute(
        IF(i == 1, first_alpha, IF(i < k, middle_alpha, last_alpha)), {t: built_beta(k, i, v)}
    ),
    latex=r"\hat\alpha_{#2}\left(#3\right)",
)
satisfiable = lemma.claim(
    "minimising-learners-exist",
    is_best(built_alpha(k, i, v) * X(i) + built_beta(k, i, v) * v),
    says="Explicit weights minimise every learner's error, so assuming that the learners "
    "minimise assumes nothing absurd. The proof uses no axiom.",
    over=ANY_CHOICE,
    also=[Hunt()],
)
