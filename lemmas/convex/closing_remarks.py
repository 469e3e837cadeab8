"""The end of section 5.3: two more families of losses, and balls of any radius."""

import operator

from flint import fmpq_poly

from netagg.audit import REALS, Examples, Grid, Interval, Remark, Section, Weight, oo
from netagg.errors import Undecided
from netagg.logic import BOOL, Lambda, between, define, exp, for_all, implies, rational, sqrt
from netagg.logic.arithmetic import Scalar, Truth, compare

from ..vocabulary import INSTANCES, VERTICES, e, k, norm2, p, s, t, x, y
from .example_losses import Quartic, residual_quartic, tilted_quartic
from .lemma_5_1 import FROM_VERTEX_K, LOSS_VERTICES, fit, output, positive_multiple
from .regularity import LOSS_PASSES, differentiable, finite, least_at_label, regular
from .values import Function, model_of, on_line
from .vocabulary import (
    g,
    gamma,
    label_error,
    loss,
    loss_error,
    mu,
    pair_integrable,
    pair_mean,
    radius,
)

section = Section("closing-remarks", "Other losses and other radii", "5.3")


def _quartic(loss: Function) -> Quartic:
    if not isinstance(model := model_of(loss), Quartic):
        raise Undecided("the shape of a loss is recognised only for the quartics")
    return model


def _is_curved(loss: Function, mu: Scalar) -> Truth:
    return compare(mu, _quartic(loss).a, operator.le)


def _is_slope(loss: Function, slope: Function) -> bool:
    return on_line(slope) == fmpq_poly([0, _quartic(loss).a, 0, 4 * _quartic(loss).b])


# In both families the profile rho(x) is the loss at the label 0.
residual_form = define(
    "residual_form",
    [loss],
    BOOL,
    for_all(x, for_all(y, loss[x][y] == loss[x - y][0])),
    value=lambda loss: _quartic(loss).shift == 1,
)
tilted_form = define(
    "tilted_form",
    [loss],
    BOOL,
    for_all(x, for_all(y, loss[x][y] == loss[x][0] - x * y)),
    value=lambda loss: _quartic(loss).shift == 0,
)
_well_below_chord = implies(
    between(0, t, 1),
    loss[t * x + (1 - t) * s][y]
    <= t * loss[x][y] + (1 - t) * loss[s][y] - mu / 2 * t * (1 - t) * (x - s) ** 2,
)
curved = define(
    "curved",
    [loss, mu],
    BOOL,
    for_all(y, for_all(x, for_all(s, for_all(t, _well_below_chord)))),
    value=_is_curved,
)
# The function g is rho', or any choice of subgradients.
profile_slope = define(
    "profile_slope",
    [loss, g],
    BOOL,
    for_all(x, for_all(y, loss[x][0] >= loss[y][0] + g[y] * (x - y))),
    value=_is_slope,
)

QUARTER = rational(1, 4)
STRONGLY_CONVEX = (mu > 0) & curved(loss, mu) & finite(loss, k) & differentiable(loss, k)
FEW = Grid(upto={k: 3})

residual_losses = section.claim(
    "residual-losses-are-regular",
    regular(),
    says="A loss rho(yhat - y), with rho mu-strongly convex, is regular with the same mu, provided "
    "that its population loss is finite and differentiable.",
    over={
        loss: Examples(residual_quartic(2, 0), residual_quartic(1, 1)),
        mu: Examples(QUARTER, 2),
        **INSTANCES,
    },
    given=residual_form(loss) & STRONGLY_CONVEX,
    grid=FEW,
)
infinite_mean = section.claim(
    "strongly-convex-profile-with-infinite-mean",
    exp(x**2) * exp(-(x**2) / 2) >= 1,
    says="The proviso is needed: exp(t^2) times the Gaussian density never falls below a positive "
    "constant, so for that rho the loss of the zero predictor has an infinite mean.",
    over={x: REALS},
)

slope_times_label = Lambda(x, Lambda(y, g[x] * y))
NORMALISED = pair_integrable(slope_times_label, k, e(k), e(k)) & (
    pair_mean(slope_times_label, k, e(k), e(k)) == 1
)

tilted_losses = section.claim(
    "tilted-losses-are-regular",
    regular(),
    says="So is a loss rho(yhat) - y yhat, with the same proviso, if the mean of G rho'(G) is 1 "
    "for a standard Gaussian G.",
    over={
        loss: Examples(tilted_quartic(1, 0), tilted_quartic(QUARTER, rational(1, 16))),
        g: Examples(Lambda(x, x), Lambda(x, QUARTER * (x + x * x * x))),
        mu: Examples(rational(1, 5), 1),
        **INSTANCES,
    },
    given=tilted_form(loss) & STRONGLY_CONVEX & profile_slope(loss, g) & NORMALISED,
    grid=FEW,
)
section.claim(
    "unnormalised-tilted-loss-misses-label",
    ~least_at_label(tilted_quartic(2, 0), k),
    says="For rho(t) = t^2 that mean is 2, and the population loss is not least at the label.",
    over=INSTANCES,
)

ANY_RADIUS = Grid(upto={k: 4}, deep={k: 8}, only={radius: Examples(rational(9, 8), 2)})

stays_inside = section.claim(
    "multiple-stays-inside-any-radius",
    (norm2(k, gamma * fit) == gamma**2 * fit[k]) & (norm2(k, gamma * fit) < radius**2),
    says="From vertex k on, a multiple gamma <= c of the least-squares predictor has the norm "
    "gamma sqrt(gamma_0), which is below c.",
    over={**VERTICES, radius: (1, oo), gamma: Interval(0, radius, open_low=True)},
    given=FROM_VERTEX_K,
    grid=Grid(upto={k: 6}),
)
rescales = section.claim(
    "rescaled-for-any-radius",
    positive_multiple(output, fit),
    says="Lemma 5.1 holds with any c >= 1 in place of the 2 in both conditions.",
    over={radius: (1, oo), **LOSS_VERTICES},
    given=regular(radius=radius),
    grid=ANY_RADIUS,
)
lower_bound = section.claim(
    "bound-for-any-radius",
    loss_error(loss, k, p) >= mu / (72 * sqrt(p)) + label_error(loss, k),
    says="So does Theorem 2.3.",
    over={radius: (1, oo), **LOSS_PASSES},
    given=regular(radius=radius),
    grid=ANY_RADIUS,
)

finding = Remark(
    "F6",
    "The closing remarks need conditions that are not stated",
    "5.3",
    Weight.MINOR,
    "Strong convexity of rho does not make rho(yhat - y) regular: the population loss must also "
    "be finite, which fails for exp(t^2), and differentiable, which fails at the label for t^2 + "
    "|t| (of these examples, only a pointwise bound on the first one's integrand is "
    "machine-checked). With these two, both families are regular, if 'suitably normalized' means "
    "that G rho'(G) has mean 1 for a standard Gaussian G. The paper is right that the radius 2 "
    "can be any c >= 1 'with minor modifications in the proofs': take the same c in both "
    "conditions, and for c < 2 replace the triangle inequality by the predictor's norm, gamma "
    "sqrt(gamma_0) < c.",
    supported_by=[claim.id for claim in section.claims],
    repair="Ask for a finite, differentiable population loss, and state the normalisation.",
    touches=["theorem-2.3"],
)
