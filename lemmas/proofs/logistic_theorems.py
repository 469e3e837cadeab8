"""The second condition for the logistic loss, Theorem 2.2, and the two-sided bound."""

from netagg.audit import proves
from netagg.logic import (
    MIN,
    Lambda,
    Lemma,
    Operand,
    Term,
    Theorem,
    Var,
    algebra,
    all_of,
    as_term,
    between,
    implies,
    prove,
    sqrt,
    substitute,
)

from ..beyond import logistic_bounds, regular_losses, sharp_upper
from ..convex import lemma_5_1, lemma_b_2, theorem_2_3
from ..convex import theorem_2_2 as theorem
from ..convex.assumptions import convex_minimum
from ..convex.lemma_b_1 import LOGISTIC_MU
from ..convex.lemma_b_2 import F, slope
from ..convex.named_losses import logistic
from ..convex.regularity import first_condition, strongly_convex
from ..convex.vocabulary import (
    convex_on_line,
    gamma,
    gamma_0,
    label_error,
    loss,
    loss_error,
    minimiser,
    ray,
    ray_loss,
)
from ..vocabulary import Err, X, alpha, beta, error, i, k, norm2, p, s, t, x, y
from .convex_means import apply, instance, loss_of_agreeing, meaning
from .elementary import sqrt_positive
from .gaussian_losses import show_second_condition
from .gaussian_tactics import establish
from .logistic_mean import excess_near_label
from .vectors import norm_scaled, same_vector

ON_RAY = lemma_b_2.slope_signs.hypothesis
direction = ray(gamma_0)

LOGISTIC = {"loss": logistic, "mu": LOGISTIC_MU}
REGULARITY = [
    theorem.meets_first_condition,
    Lemma(lambda: theorem.meets_second_condition(radius=2)),
]


@proves(theorem.ray_is_curved)
def ray_is_curved(goal: Term) -> Theorem:
    first, second = x * direction, y * direction
    norms = algebra(
        implies(
            theorem.ray_is_curved.hypothesis,
            all_of(
                norm2(2, first) <= 4,
                norm2(2, second) <= 4,
                norm2(2, (x - y) * direction) == gamma_0 * (x - y) ** 2,
            ),
        ),
        [norm_scaled(k=2, t=each, v=direction) for each in (x, y, x - y)],
        lemma_b_2.moments,
    )
    return prove(
        goal,
        theorem.meets_first_condition(k=2),
        apply(strongly_convex(logistic, 2, LOGISTIC_MU, 2), first, second, t),
        same_vector(t * first + (1 - t) * second, (t * x + (1 - t) * y) * direction),
        same_vector(first - second, (x - y) * direction),
        norms,
        unfolding=[first_condition, ray_loss],
    )


@Lemma
def near_tangent_on_ray() -> Theorem:
    return prove(
        implies(ON_RAY, between(0, F(y) - F(x) - slope(x) * (y - x), (y - x) ** 2 / 8)),
        lemma_b_2.is_slope(gamma=x, t=y - x),
    )


@proves(theorem.meets_second_condition)
def meets_second_condition(goal: Term) -> Theorem:
    on_line, mixed = Lambda(gamma, F(gamma)), t * x + (1 - t) * y
    chord = algebra(
        implies(ON_RAY, instance(meaning(convex_on_line(on_line)), x, y, t)),
        [near_tangent_on_ray(x=mixed, y=end) for end in (x, y)],
    )

    # By Lemma B.2, F falls on a short step from 0, is no better left of 0, and rises from 1 on.
    short = MIN(1, -slope(0))
    dips = algebra(
        implies(ON_RAY, F(short) < F(0)), near_tangent_on_ray(x=0, y=short), lemma_b_2.slope_signs
    )
    outside = algebra(
        implies(ON_RAY, implies(y <= 0, F(y) >= F(0)) & implies(y >= 1, F(y) >= F(1))),
        near_tangent_on_ray(x=0),
        near_tangent_on_ray(x=1),
        lemma_b_2.slope_signs,
    )

    # So it has a minimiser, which is positive, and which 1 can replace if it is larger.
    found = minimiser(on_line)
    best = MIN(found, 1)
    attained = prove(
        implies(ON_RAY, F(found) <= F(s)),
        establish(convex_on_line(on_line), chord, x, y, t),
        [convex_minimum(g=on_line, x=0, y=inner, t=2) for inner in (short, as_term(1))],
        lemma_b_2.slope_signs,
        dips,
        outside(y=2),
    )
    in_range = prove(
        implies(ON_RAY, (best > 0) & (F(best) <= F(t))),
        attained(s=t),
        attained(s=short),
        dips,
        outside(y=found),
    )
    return show_second_condition(goal, best, in_range)


@proves(theorem.constant)
def constant(goal: Term) -> Theorem:
    return prove(goal)


@proves(theorem.lower_bound)
def lower_bound(goal: Term) -> Theorem:
    weaker = algebra(implies(y > 0, LOGISTIC_MU / (72 * y) >= 1 / (10**4 * y)), theorem.constant)
    return prove(
        goal, theorem_2_3.lower_bound(**LOGISTIC), REGULARITY, weaker(y=sqrt(p)), sqrt_positive(x=p)
    )


@proves(logistic_bounds.lower_bound)
def sharp_lower_bound(goal: Term) -> Theorem:
    same = algebra(implies(y > 0, LOGISTIC_MU / (6 * y) == 1 / (125 * y)))
    return prove(
        goal,
        regular_losses.lower_bound(**LOGISTIC),
        REGULARITY,
        same(y=sqrt(p)),
        sqrt_positive(x=p),
    )


@proves(logistic_bounds.below_squared_error)
def below_squared_error(goal: Term) -> Theorem:
    # The last learner of the pass can output the least-squares predictor, with these weights.
    last: dict[Var, Operand] = {loss: logistic, i: k, gamma: 1}
    fit, parent, parent_fit = (
        substitute(each, last) for each in (lemma_5_1.fit, lemma_5_1.parent, lemma_5_1.parent_fit)
    )
    on_feature = 1 * alpha(k, k, parent_fit)
    on_parent = 1 * beta(k, k, parent_fit) / lemma_5_1.factor(k, parent, parent_fit)
    return prove(
        goal,
        lemma_5_1.multiples_feasible(**LOGISTIC, i=k, gamma=1),
        lemma_5_1.path_minimises(**LOGISTIC, i=k, s=on_feature, t=on_parent),
        REGULARITY,
        loss_of_agreeing(loss=logistic, u=1 * fit, v=on_feature * X(k) + on_parent * parent),
        same_vector(1 * fit, fit),
        excess_near_label(v=fit),
        unfolding=[first_condition, loss_error, label_error, Err, error],
    )


@proves(logistic_bounds.upper_bound)
def sharp_upper_bound(goal: Term) -> Theorem:
    return algebra(
        goal, logistic_bounds.below_squared_error, sharp_upper.upper_bound, sqrt_positive(x=p)
    )
