"""Lemma 5.1: under a regular loss, each predictor is a positive multiple of least squares'."""

from netagg.audit import REALS, Grid, Ranges, Result
from netagg.logic import IF, REAL, Term, arbitrary, define, ratio
from netagg.logic.terms import parts
from netagg.model import regularity as examined

from ..vocabulary import (
    HALF,
    INSTANCES,
    VERTICES,
    X,
    agree,
    alpha,
    beta,
    dot,
    e,
    i,
    k,
    norm2,
    p,
    predictor,
    s,
    t,
    u,
    v,
)
from .regularity import ANY_LOSS, SIMULATED, best_in_range, regular
from .values import model_of
from .vocabulary import (
    L,
    gamma,
    gamma_0,
    loss,
    loss_error,
    loss_learn,
    loss_predictor,
    radius,
    ray_loss,
)

lemma = Result(
    "lemma-5.1",
    "A regular loss rescales the least-squares predictor",
    "5",
    proof_where="5",
    cites=["eq-21", "lemma-4.2", "first-pass-outputs-zero"],
)

# The factor from v to u, if u is a multiple of v.
factor = define(
    "factor",
    [k, u, v],
    REAL,
    IF(v[k] == 0, 1, u[k] / v[k]),
    latex=r"\mathrm{factor}\left(#2, #3\right)",
)

# The gamma that the second condition provides.
best_gamma = define(
    "best_gamma",
    [loss, radius, gamma_0],
    REAL,
    arbitrary(parts(best_in_range)[0]),
    latex=r"\gamma^\star_{#1}\left(#3\right)",
    value=lambda loss, radius, gamma_0: examined.best_gamma(model_of(loss), gamma_0),
    inexact=True,
)


def positive_multiple(multiple: Term, vector: Term) -> Term:
    scale = factor(k, multiple, vector)
    return (scale > 0) & agree(multiple, scale * vector)


output, parent = loss_predictor(loss, k, p, i), loss_predictor(loss, k, p, i - 1)
fit, parent_fit = predictor(k, p, i), predictor(k, p, i - 1)  # by least squares
candidate = s * X(i) + t * parent

LOSS_VERTICES: Ranges = {**ANY_LOSS, **VERTICES}
CANDIDATES: Ranges = {**LOSS_VERTICES, s: REALS, t: REALS}
FEWER = Grid(upto={k: 3}, deep={k: 6}, draws=2)

rescales = lemma.states(
    "predictor-is-rescaled",
    positive_multiple(output, fit),
    says="Under a convex loss that meets both regularity conditions, every learner's predictor is "
    "a positive multiple of the one that it would learn by least squares.",
    over=LOSS_VERTICES,
    given=regular(),
    grid=SIMULATED,
)

path_minimises = lemma.claim(
    "eq-21",
    L(loss, k, output) <= L(loss, k, candidate),
    says="Under a regular loss every learner has best weights, so none beat its own.",
    over=CANDIDATES,
    given=regular(),
    grid=FEWER,
)
path_definition = lemma.claim(
    "loss-path-definition",
    agree(output, loss_learn(loss, k, i, parent))
    & agree(loss_predictor(loss, k, p, 0), loss_predictor(loss, k, p - 1, k))
    & agree(loss_predictor(loss, k, 0, k), 0 * e(k))
    & (loss_error(loss, k, p) == L(loss, k, loss_predictor(loss, k, p, k))),
    says="By definition, the path starts from 0, each learner answers its parent, and the error "
    "of a pass is the mean loss of its last learner. The grid also tries this on the "
    "simulator.",
    over={loss: ANY_LOSS[loss], **VERTICES},
    grid=FEWER,
)

# The printed proof. For Gaussians, uncorrelated is independent and a conditional mean is a
# projection, so these steps are about coefficient vectors.

residual = e(k) - fit

residual_independent = lemma.step(
    "residual-independent-of-inputs",
    (norm2(k, residual) > 0)
    & (dot(k, residual, X(i)) == 0)
    & (dot(k, residual, parent) == 0)
    & (dot(k, residual, fit) == 0),
    says="The least-squares residual is not zero, and is uncorrelated with the learner's feature, "
    "its parent's predictor and the least-squares predictor.",
    over=LOSS_VERTICES,
    given=regular(),
    grid=FEWER,
)

projection = ratio(dot(k, candidate, fit), norm2(k, fit)) * fit

conditional_mean = lemma.step(
    "conditional-mean-is-multiple",
    (dot(k, candidate - projection, fit) == 0) & (dot(k, candidate - projection, residual) == 0),
    says="Given the least-squares predictor and its residual, the mean of a feasible predictor is "
    "a multiple of the former: what is left is uncorrelated with both.",
    over=CANDIDATES,
    given=regular(),
    grid=FEWER,
)
conditioning_helps = lemma.step(
    "conditioning-lowers-loss",
    L(loss, k, projection) <= L(loss, k, candidate),
    says="That conditional mean has no greater mean loss, by Jensen's inequality.",
    over=CANDIDATES,
    given=regular(),
    grid=FEWER,
)
multiples_feasible = lemma.step(
    "multiples-are-feasible",
    agree(
        gamma * fit,
        gamma * alpha(k, i, parent_fit) * X(i)
        + gamma * beta(k, i, parent_fit) / factor(k, parent, parent_fit) * parent,
    ),
    says="The learner can output any multiple of the least-squares predictor.",
    over={**LOSS_VERTICES, gamma: REALS},
    given=regular(),
    grid=FEWER,
)

FROM_VERTEX_K = (p >= 2) | (i == k)
noise = fit - fit[k] * e(k)

label_plus_noise = lemma.step(
    "fit-is-label-plus-noise",
    (dot(k, noise, e(k)) == 0)
    & (norm2(k, noise) == fit[k] * (1 - fit[k]))
    & (HALF <= fit[k])
    & (fit[k] < 1),
    says="From vertex k on, the least-squares predictor is gamma_0 Z_k, with gamma_0 in [1/2, 1), "
    "plus uncorrelated noise of variance gamma_0 (1 - gamma_0).",
    over=VERTICES,
    given=FROM_VERTEX_K,
    grid=Grid(upto={k: 8}),
)
multiples_on_ray = lemma.step(
    "multiples-have-ray-loss",
    L(loss, k, gamma * fit) == ray_loss(loss, fit[k], gamma),
    says="So the loss of its multiples is the function that the second condition speaks of.",
    over={**LOSS_VERTICES, gamma: REALS},
    given=FROM_VERTEX_K & regular(),
    grid=FEWER,
)

best = best_gamma(loss, 2, fit[k])

unique_minimiser = lemma.step(
    "best-multiple-is-output",
    (0 < best) & (best <= 2) & (norm2(k, best * fit) < 4) & agree(output, best * fit),
    says="The best multiple lies inside the ball of strong convexity, so it is the only "
    "minimiser, and the learner outputs it.",
    over=LOSS_VERTICES,
    given=FROM_VERTEX_K & regular(),
    grid=FEWER,
)
first_pass_zero = lemma.step(
    "first-pass-outputs-zero-under-regular-loss",
    agree(loss_predictor(loss, k, 1, i), 0 * e(k)),
    says="For the first k - 1 learners the only minimiser is 0.",
    over={**ANY_LOSS, **INSTANCES, i: (1, k - 1)},
    given=regular(),
    grid=SIMULATED,
)
