"""The inductive steps behind Lemmas 4.2 and 4.4, for arbitrary vectors.

The kernel proves those lemmas for the path. Here z3 takes each step on its own, at fixed k, for
every vector that a learner might receive.
"""

from netagg.audit import Examples, Grid, Hunt, Section, Smt, Vectors
from netagg.logic import Lambda, substitute

from .lemma_4_1 import last_pair, last_scale, middle_scale
from .lemma_4_2 import LATER_PASSES, has_signs
from .lemma_4_4 import T, swept
from .normal_equations import ANY_LEARNER, DEEP_SIZE, by_z3
from .vocabulary import INSTANCES, a, i, j, k, learn, mse, norm2, p, predictor, total, v

steps = Section("invariant-steps", "Each step of the invariants, for any vector", "A.2")

output = learn(k, i, v)
DIRECTLY = Smt(deep=DEEP_SIZE)

steps.claim(
    "step-gives-fit",
    (norm2(k, output) == output[k]) & (output[k] == 1 - mse(k, output)),
    says="(2) and (4) hold for a learner's output, whatever it receives.",
    over=ANY_LEARNER,
    also=[by_z3(), Hunt()],
)
steps.claim(
    "step-keeps-zero-sum",
    total(k, output) == 0,
    says="A learner keeps a zero sum; the first learner does so if the first entry is 0.",
    over=ANY_LEARNER,
    given=(total(k, v) == 0) & ((i >= 2) | (v[1] == 0)),
    also=[by_z3()],
)
steps.claim(
    "last-step-gives-gap",
    learn(k, k, v)[k] - learn(k, k, v)[k - 1] == 1,
    says="(5) holds for the last learner's output, whatever it receives.",
    over={**INSTANCES, v: Vectors(k)},
    also=[by_z3(k), Hunt()],
)
steps.claim(
    "middle-step-scale-positive",
    middle_scale(k, i, v) > 0,
    says="A middle learner's scale is positive if the last entry is, so it keeps all signs.",
    over={**INSTANCES, i: (2, k - 1), v: Vectors(k)},
    given=v[k] > 0,
    also=[DIRECTLY],
)
steps.claim(
    "averages-extend-signs",
    has_signs(swept(k - 1, v)),
    says="The averages of one pass turn the signs (7) of pass p - 1 into those of pass p.",
    over={**LATER_PASSES, v: Vectors(k)},
    given=substitute(has_signs(v), {p: p - 1}),
    grid=Grid(only={v: Examples(a(k, p - 1))}),
    also=[DIRECTLY],
)
steps.claim(
    "signs-give-positive-pair",
    last_pair > 0,
    says="With those signs and a zero sum, the last two entries have a positive sum.",
    over={**LATER_PASSES, v: Vectors(k)},
    given=has_signs(v) & (total(k, v) == 0),
    grid=Grid(only={v: Examples(predictor(k, p, k - 1))}),
    also=[DIRECTLY],
)
steps.claim(
    "last-step-scale-positive",
    last_scale(k, v) > 0,
    says="Then the last learner's scale is positive, so it keeps the earlier entries' signs.",
    over={**INSTANCES, v: Vectors(k)},
    given=last_pair > 0,
    also=[DIRECTLY],
)
steps.claim(
    "averages-apply-T",
    -swept(k - 1, v)[k - i] == T(k, Lambda(j, -v[k - j]))[i],
    says="Read from the right, the averages of one pass are the map T of (13).",
    where="A.4",
    over={**INSTANCES, i: (2, k - 1), v: Vectors(k)},
    given=v[1] == 0,
    grid=Grid(only={v: Examples(Lambda(j, (j - 1) * (j - 4) / 3))}),
    also=[DIRECTLY],
)
