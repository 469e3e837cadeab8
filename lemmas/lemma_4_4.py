"""Lemma 4.4: one pass acts on the profile w as a fixed linear map, up to scale."""

from netagg.audit import Examples, Grid, Result, Smt, Symbolic, Vectors
from netagg.logic import IF, REAL, VECTOR, Lambda, Product, Sum, between, define, every

from .lemma_4_1 import A, last_scale
from .vocabulary import HALF, INSTANCES, Err, a, agree, e, i, j, k, learn, n, p, predictor, r, v, w

lemma = Result(
    "lemma-4.4",
    "One-pass recurrence",
    "4.4",
    proof_where="A.4",
    cites=["lemma-4.1", "note-1", "lemma-4.2"],
)

halving_sum = Sum(n, 0, k - i, HALF ** (n + 1) * v[i - 1 + n])

T = define(
    "T", [k, v], VECTOR, IF(between(2, i, k - 1), halving_sum, 0), entry=i, latex=r"\mathcal{T}\,@2"
)
impulse = define(
    "impulse",
    [k, n],
    VECTOR,
    lambda impulse: IF(n <= 0, e(1), T(k, impulse(k, n - 1))),
    measure=[n],
    latex=r"\mathcal{T}^{#2} e_1",
)

# A_i .. A_2 v: the middle learners up to position i, without their scales.
swept = define(
    "swept",
    [i, v],
    VECTOR,
    lambda swept: IF(i <= 1, v, A(i, swept(i - 1, v))),
    measure=[i],
    latex=r"A_{#1}\cdots A_2\,@2",
)
running_mean = define(
    "running_mean",
    [v, j],
    REAL,
    lambda mean: IF(j <= 0, 0, (mean(v, j - 1) + v[j + 1]) / 2),
    measure=[j],
    latex=r"m_{#2}\left(#1\right)",
)

unscaled_input = swept(k - 1, a(k, p))
eta = define("eta", [k, p], REAL, last_scale(k, unscaled_input), latex=r"\eta_{#2}")

# The weight that pass n has in the profile after pass p.
weight = define(
    "weight", [k, n, p], REAL, Err(k, n) * Product(r, n, p - 1, eta(k, r)), latex=r"\omega_{#2,#3}"
)

STEPS = {**INSTANCES, p: (1, k - 2)}

first_profile = lemma.states(
    "first-profile",
    agree(w(k, 1), HALF * e(1), k - 1),
    says="The recurrence (12) starts at e_1 / 2.",
    over=INSTANCES,
)
recurrence = lemma.states(
    "eq-12",
    (eta(k, p) > 0) & agree(w(k, p + 1), eta(k, p) * T(k, w(k, p)) + Err(k, p + 1) * e(1), k - 1),
    says="A pass applies T, scales by some eta_p > 0, and puts the new error first.",
    over=STEPS,
)
mixture = lemma.states(
    "eq-14",
    every(
        j,
        1,
        k - 1,
        w(k, p + 1)[j] == Sum(n, 1, p + 1, weight(k, n, p + 1) * impulse(k, p + 1 - n)[j]),
    ),
    says="So the profile is a weighted sum of the vectors T^n e_1.",
    over={**INSTANCES, p: (0, k - 2)},
)

last_input = predictor(k, p + 1, k - 1)
input_scale = last_input[k] / a(k, p)[k]

map_is_simulated = lemma.claim(
    "eq-13",
    (T(k, w(k, p))[1] == 0) & (input_scale * T(k, w(k, p))[i] == -last_input[k - i]),
    says="T, as defined by its sum, is what the simulated learners of a pass do to the profile "
    "before the last one, up to scale.",
    over={**STEPS, i: (2, k - 1)},
)

input_is_swept = lemma.step(
    "last-input-is-swept",
    (input_scale > 0) & agree(last_input, input_scale * unscaled_input),
    says="The last learner receives a positive multiple of the plain averages A_(k-1) .. A_2 a.",
    over=STEPS,
)
update_from_swept = lemma.step(
    "last-update-from-swept",
    agree(a(k, p + 1), learn(k, k, unscaled_input)),
    says="So its output can be computed from those averages.",
    over=STEPS,
)
swept_entries = lemma.step(
    "swept-entries",
    every(j, 1, k - 2, swept(k - 1, v)[j] == running_mean(v, j))
    & (swept(k - 1, v)[k - 1] == running_mean(v, k - 2))
    & (swept(k - 1, v)[k] == v[k]),
    says="Where the first entry is 0, the averages are running means, the last one twice.",
    over={**INSTANCES, v: Vectors(k)},
    given=v[1] == 0,
    grid=Grid(only={v: Examples(a(k, k - 2), Lambda(j, (j - 1) * (j - 4) / 3))}),
    also=[Smt()],
)
running_mean_sum = lemma.step(
    "eq-28",
    running_mean(v, j) == Sum(r, 2, j + 1, HALF ** (j - r + 2) * v[r]),
    says="A running mean, written out.",
    over={**INSTANCES, j: (1, k - 2), v: Vectors(k)},
    also=[Symbolic()],
)
profile_from_means = lemma.step(
    "profile-from-running-means",
    (w(k, p + 1)[1] == Err(k, p + 1))
    & (w(k, p + 1)[i] == -eta(k, p) * running_mean(a(k, p), k - i))
    & (-running_mean(a(k, p), k - i) == T(k, w(k, p))[i]),
    says="The new profile starts with the error and goes on with scaled running means, which "
    "are the entries of T w.",
    over={**STEPS, i: (2, k - 1)},
)
