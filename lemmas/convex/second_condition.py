"""What the second regularity condition adds to the first: nothing that the theorems need."""

from netagg.audit import POSITIVE, REALS, Grid, Remark, Section, Weight
from netagg.logic import REAL, arbitrary, define, for_all, implies, rational, sqrt
from netagg.model import regularity as examined

from ..vocabulary import HALF, INSTANCES, PASSES, Err, k, p, s, t, x, y
from .example_losses import lopsided, lopsided_ray_loss, residual_quartic
from .lemma_5_1 import LOSS_VERTICES, fit, output, positive_multiple
from .regularity import (
    ANY_LOSS,
    LOSS_PASSES,
    SIMULATED,
    best_on_ray,
    convex,
    differentiable,
    finite,
    first_condition,
    least_at_label,
    second_condition,
    strongly_convex,
)
from .values import model_of
from .vocabulary import gamma, gamma_0, label_error, loss, loss_error, mu, ray_loss

section = Section("second-condition", "The second regularity condition", "5", ours=True)

FIRST_ONLY = convex(loss) & first_condition(loss, k, mu, 2)

# Some gamma at which the ray loss is least, if there is one.
ray_minimiser = define(
    "ray_minimiser",
    [loss, gamma_0],
    REAL,
    arbitrary(for_all(gamma, ~best_on_ray(loss, gamma_0, gamma))),
    latex=r"\operatorname{argmin} F_{#1,#2}",
    value=lambda loss, gamma_0: examined.best_gamma(model_of(loss), gamma_0),
    inexact=True,
)

best = ray_minimiser(loss, gamma_0)
least, other = ray_loss(loss, gamma_0, best), ray_loss(loss, gamma_0, gamma)

positivity = section.claim(
    "first-condition-gives-positive-gamma",
    (best > 0) & (least <= other) & implies(gamma <= 0, least < other),
    says="Under the first condition alone, the ray loss attains its minimum, and only at positive "
    "gamma. So all that the second condition adds is the cap of 2.",
    over={**ANY_LOSS, **INSTANCES, gamma_0: (HALF, 1), gamma: REALS},
    given=FIRST_ONLY,
    grid=Grid(upto={k: 2}, draws=4),
)
rescales = section.claim(
    "rescaled-without-second-condition",
    positive_multiple(output, fit),
    says="Lemma 5.1 holds without the second condition.",
    over=LOSS_VERTICES,
    given=FIRST_ONLY,
    grid=SIMULATED,
)
lower_bound = section.claim(
    "bound-without-second-condition",
    loss_error(loss, k, p) >= mu / (72 * sqrt(p)) + label_error(loss, k),
    says="So does Theorem 2.3: outside the ball the excess is at least mu/2.",
    over=LOSS_PASSES,
    given=FIRST_ONLY,
    grid=SIMULATED,
)

# The first condition does not give the second.

lopsided_shape = section.claim(
    "lopsided-loss-is-strongly-convex",
    (
        lopsided[t * x + (1 - t) * s][y]
        <= t * lopsided[x][y] + (1 - t) * lopsided[s][y] - t * (1 - t) * (x - s) ** 2
    )
    & (lopsided[y][y] <= lopsided[x][y]),
    says="The lopsided loss is 2-strongly convex in the prediction, and least at the label.",
    over={x: REALS, s: REALS, y: REALS, t: (0, 1)},
)
section.claim(
    "lopsided-loss-wants-large-gamma",
    lopsided_ray_loss(3) < lopsided_ray_loss(2),
    says="Yet at gamma_0 = 1/2 its ray loss, which is convex, is lower at 3 than at 2.",
)

# The second condition does not give the first, nor the rate.

quartic = residual_quartic(0, 1)

quartic_meets_rest = section.claim(
    "quartic-loss-meets-other-conditions",
    convex(quartic) & least_at_label(quartic, k) & second_condition(quartic, 2),
    says="The fourth power of the residual is convex, is least at the label, and meets the second "
    "condition.",
    over=INSTANCES,
    given=finite(quartic, k),
    grid=Grid(upto={k: 3}),
)
quartic_is_flat = section.claim(
    "quartic-loss-is-not-strongly-convex",
    ~strongly_convex(quartic, k, mu, 2),
    says="It is not strongly convex for any mu, being flat at the label.",
    over={**INSTANCES, mu: POSITIVE},
    given=finite(quartic, k) & differentiable(quartic, k),
    grid=Grid(upto={k: 3}),
)
section.claim(
    "quartic-excess-is-squared-error",
    abs(loss_error(quartic, k, p) - label_error(quartic, k) - 3 * Err(k, p) ** 2)
    < rational(1, 10**12),
    says="Its simulated excess is 3 Err_p^2 to 12 places; where that holds, it is at most 3 / "
    "(4p).",
    over=PASSES,
    grid=Grid(upto={k: 5}, deep={k: 8}),
)

finding = Remark(
    "F5",
    "The second regularity condition is misdescribed, and not needed",
    "abstract; 5",
    Weight.MODERATE,
    "The paper calls its second condition positive correlation with the label. Positivity already "
    "follows from convexity and the first condition, so only the cap gamma <= 2 restricts a loss, "
    "and Lemma 5.1 and Theorem 2.3 hold without it. The condition has no quantifier on gamma_0; "
    "the proof needs it for each value in [1/2, 1) that occurs along the path, and it is read "
    "here as 'for every'. The cap does exclude losses: (yhat - y)^2 + 1000 [y >= 2] max(y - yhat, "
    "0)^2 meets the first condition and exceeds it. Strong convexity cannot go: (yhat - y)^4 "
    "meets all the rest, and its excess, simulated for k <= 5, is 3 Err_p^2. That these two "
    "losses have finite, differentiable means, having polynomial growth and continuous slopes, is "
    "not machine-checked.",
    supported_by=[claim.id for claim in section.claims],
    repair="Drop the second condition. Outside the ball of radius 2 the excess is at least mu/2.",
    touches=["lemma-5.1", "theorem-2.3"],
)
abstract = Remark(
    "abstract-regular-losses",
    "The lower bound does carry over to regular losses",
    "abstract",
    Weight.NOTE,
    "The abstract's claim for regular losses on the Gaussian instance is Theorem 2.3. Its list of "
    "conditions is not offered as complete; section 5 also assumes that the loss is convex in the "
    "prediction.",
    supported_by=["theorem-2.3"],
    touches=["theorem-2.3"],
)
