"""Theorem 2.2: the logistic excess after p passes is at least 1 / (10^4 sqrt p)."""

from netagg.audit import REALS, Examples, Grid, Ranges, Remark, Result, Vectors, Weight, oo
from netagg.logic import Lambda, Term, rational, sqrt

from ..vocabulary import HALF, INSTANCES, PASSES, dot, e, j, k, mse, norm2, p, t, u, v, x, y
from .calculus import SECONDS
from .function_means import across, along, r, times_square
from .lemma_b_1 import FEW_SCALES, LOGISTIC_MU
from .lemma_b_2 import FEW_RAYS, RAYS, F
from .logistic import DIRECTIONS, FEW_DIRECTIONS, logistic_slope
from .named_functions import sigma_slope, square
from .named_losses import logistic
from .regularity import SIMULATED, convex, first_condition, second_condition
from .vocabulary import L, gamma_0, label_error, loss_error, radius

theorem = Result(
    "theorem-2.2",
    "Lower bound for the logistic loss",
    "2.2",
    proof_where="5.2",
    cites=[
        "theorem-2.3",
        "lemma-B.1",
        "lemma-B.2",
        "logistic-first-derivative",
        "logistic-second-derivative",
        "logistic-gradient",
    ],
)

lower_bound = theorem.states(
    "logistic-loss-lower-bound",
    loss_error(logistic, k, p) >= 1 / (10**4 * sqrt(p)) + label_error(logistic, k),
    says="On Gaussian variables, the logistic error after pass p exceeds the label's own by at "
    "least 1 / (10^4 sqrt p).",
    over=PASSES,
    grid=SIMULATED,
)

ONE_SIZE = Grid(upto={k: 2})

# A point r v with v a unit vector, and a direction u.
ROTATIONS: Ranges = {**DIRECTIONS, r: (0, oo)}
FEW_ROTATIONS = Grid(
    upto={k: 3},
    only={v: Examples(e(k), Lambda(j, (5 - j) / 5)), u: SECONDS, r: Examples(0, 2)},
)


def has_eigenvalues(curvature: Term) -> Term:
    """At r v, the form in u has the eigenvalue `along` on v and `across` on all else."""
    share = dot(k, v, u) ** 2
    return times_square(curvature, k, r * v, u) == (
        share * along(curvature, r) + (norm2(k, u) - share) * across(curvature, r)
    )


on_any_ball = theorem.step(
    "logistic-strongly-convex-on-any-ball",
    first_condition(logistic, k, along(sigma_slope, radius), radius)
    & (along(sigma_slope, radius) > 0),
    says="L is strongly convex on every ball, with mu the mean of G^2 s'(radius G).",
    over={**INSTANCES, radius: (1, oo)},
    grid=Grid(upto={k: 2}, only={radius: 2}),
)
only_minimiser = theorem.step(
    "logistic-gradient-vanishes-only-at-label",
    (logistic_slope(k, v, v - e(k)) > 0) & (L(logistic, k, v) > label_error(logistic, k)),
    says="Anywhere but at the label the gradient is not 0, and the loss is larger.",
    over={**INSTANCES, v: Vectors(k)},
    given=mse(k, v) > 0,
    grid=FEW_DIRECTIONS,
)
hessian = theorem.step(
    "logistic-hessian",
    abs(
        logistic_slope(k, v + t * u, u)
        - logistic_slope(k, v, u)
        - t * times_square(sigma_slope, k, v, u)
    )
    <= t**2 * (norm2(k, u) + times_square(square, k, u, u)) / 2,
    says="The Hessian of L is the mean of s'(v.Z) Z Z^T.",
    over={**DIRECTIONS, t: REALS},
    grid=FEW_DIRECTIONS,
)
eigenvalues = theorem.step(
    "logistic-hessian-eigenvalues",
    has_eigenvalues(sigma_slope),
    says="At distance r from 0 its eigenvalues are the mean of G^2 s'(rG), once, and that of "
    "s'(rG).",
    over=ROTATIONS,
    given=norm2(k, v) == 1,
    grid=FEW_ROTATIONS,
)
least_eigenvalue = theorem.step(
    "logistic-least-eigenvalue",
    (across(sigma_slope, r) >= along(sigma_slope, r))
    & (along(sigma_slope, r) >= along(sigma_slope, 2))
    & (along(sigma_slope, 2) >= LOGISTIC_MU),
    says="The least of them on the ball is the first, at r = 2, and is at least 0.048.",
    over={r: (0, 2)},
    grid=FEW_SCALES,
)
meets_first_condition = theorem.step(
    "logistic-meets-first-condition",
    convex(logistic) & first_condition(logistic, k, LOGISTIC_MU, 2),
    says="The loss is convex and meets the first regularity condition with mu = 0.048.",
    over=INSTANCES,
    grid=ONE_SIZE,
)
ray_is_curved = theorem.step(
    "logistic-ray-strongly-convex",
    F(t * x + (1 - t) * y)
    <= t * F(x) + (1 - t) * F(y) - LOGISTIC_MU / 2 * t * (1 - t) * (gamma_0 * (x - y) ** 2),
    says="The ray loss F is strongly convex on [0, 2].",
    over={**RAYS, x: (0, 2), y: (0, 2), t: (0, 1)},
    grid=Grid(only={**FEW_RAYS.only, x: Examples(0, 1), y: 2, t: HALF}),
)
meets_second_condition = theorem.step(
    "logistic-meets-second-condition",
    second_condition(logistic, radius),
    says="F is least at some gamma in (0, 1], so the second condition holds, even with radius 1.",
    over={radius: (1, oo)},
    grid=Grid(only={radius: 2}),
)
constant = theorem.step(
    "logistic-constant",
    (LOGISTIC_MU / 72 == rational(1, 1500)) & (LOGISTIC_MU / 72 >= rational(1, 10**4)),
    says="Theorem 2.3 then gives the constant 1/1500, more than the 1/10^4 that is stated.",
)

order_in_depth = Remark(
    "logistic-order-for-fixed-k",
    "The logistic gap is not closed by the cited upper bound",
    "abstract, 2.2",
    Weight.MODERATE,
    "The paper says that Theorem 2.2 closes the gap for the logistic loss, and settles the order "
    "in depth for a fixed k. Finding F1 applies here as it does to least squares: a fixed k allows "
    "only p <= k - 1, and the cited upper bound grows with k, so it matches nothing on that range. "
    "The order 1 / sqrt(p) is right all the same, uniformly in k, by an upper bound that the paper "
    "does not have.",
    supported_by=["cited-rate-exceeds-one", "logistic-excess-at-least", "logistic-excess-at-most"],
    repair="Say that the bound holds for every k > p, and cite an upper bound that is free of k.",
    touches=["theorem-2.2"],
)
