"""Under the first condition alone, a small step along u gains, so a best multiple is positive."""

from netagg.logic import (
    MIN,
    REAL,
    Lemma,
    Term,
    Theorem,
    Var,
    algebra,
    between,
    implies,
    prove,
    show_equal,
    substitute,
    use_at,
)
from netagg.logic.terms import conjuncts, parts

from ..convex.regularity import differentiable, first_condition, has_gradient
from ..convex.vocabulary import L, gamma, loss
from ..vocabulary import dot, e, k, norm2, s, t, u, v, x, y
from .convex_curvature import FIRST, excess, quadratic_growth, towards
from .convex_learner import BALANCED, best_multiple
from .convex_means import (
    CONVEX,
    apply,
    combination_norm,
    instance,
    loss_is_convex,
    meaning,
    witness,
)
from .convex_rays import axis, axis_is_better, axis_measures, zero
from .elementary import times_zero
from .vectors import dot_linear, mse_expanded, norm_covers_entry, norm_scaled, same_vector

slack = Var("slack", REAL)

# Near the origin. Within `step` of it, L differs from its tangent plane by at most slack * step.

gradient, _is_gradient = witness(instance(meaning(differentiable(loss, k)), zero))
_tangent = has_gradient(loss, k, zero, gradient)
_some_eta = parts(instance(meaning(_tangent), slack * slack))[1]
_eta, _is_eta = witness(_some_eta)
step = MIN(_eta, 1)

SMOOTH = CONVEX & differentiable(loss, k) & (slack > 0)


def remainder(vector: Term) -> Term:
    return L(loss, k, vector) - L(loss, k, zero) - dot(k, gradient, vector)


@Lemma
def remainder_is_small() -> Theorem:
    (property_of_eta,) = parts(instance(parts(_some_eta)[0], _eta))
    within_eta = conjuncts(property_of_eta)[1]
    squared = prove(
        implies(
            differentiable(loss, k),
            slack * slack > 0,
            (_eta > 0)
            & implies(norm2(k, v) <= _eta, remainder(v) ** 2 <= slack * slack * norm2(k, v)),
        ),
        apply(differentiable(loss, k), zero),
        _is_gradient,
        apply(_tangent, slack * slack),
        _is_eta,
        use_at(within_eta, v),
        same_vector(zero + v, v),
    )
    small = (t > 0) & (t <= 1) & (t <= s) & (y <= t * t) & (slack > 0)
    bounds = algebra(
        implies(small, (y <= s) & implies(x**2 <= slack * slack * y, abs(x) <= slack * t))
    )
    return prove(
        implies(
            SMOOTH,
            (step > 0) & implies(norm2(k, v) <= step * step, abs(remainder(v)) <= slack * step),
        ),
        squared,
        algebra(implies(slack > 0, slack * slack > 0)),
        bounds(t=step, s=_eta, y=norm2(k, v), x=remainder(v)),
    )


@Lemma
def noise_costs_little() -> Theorem:
    """Near the origin v is almost as good as its last entry alone.

    Its mirror image in the axis has the same loss, and their tangent terms average to the axis's.
    """
    mirrored = 2 * axis + -1 * v
    return prove(
        implies(
            SMOOTH,
            v[k] == x,
            norm2(k, v) <= step * step,
            L(loss, k, v) <= L(loss, k, axis) + 2 * (slack * step),
        ),
        axis_is_better,
        axis_measures,
        norm_covers_entry(i=k),
        combination_norm(s=2, u=axis, t=-1),
        dot_linear(z=gradient, s=2, u=axis, t=-1),
        [remainder_is_small(v=each) for each in (v, mirrored, axis)],
    )


# With this slack, the step along u gains more from the label than it loses to the noise.
_chosen_slack = u[k] * excess(zero) / 4
first_step = substitute(step, {slack: _chosen_slack})
CORRELATED = BALANCED & (u[k] > 0) & (u[k] <= 1)


@Lemma
def first_step_gains() -> Theorem:
    drop, last = excess(zero), t * u[k]
    has_drop = algebra(
        implies(FIRST, drop > 0),
        quadratic_growth(v=zero),
        mse_expanded(v=zero),
        axis_measures(x=0, v=zero),
        unfolding=[first_condition],
    )
    sizes = algebra(
        implies(
            CORRELATED,
            drop > 0,
            (_chosen_slack > 0)
            & implies(between(0, t, 1), between(0, last, 1) & (norm2(k, t * u) <= t * t)),
        ),
        norm_scaled(v=u),
    )
    on_axis = prove(
        implies(
            CONVEX,
            between(0, last, 1),
            L(loss, k, last * e(k)) <= last * L(loss, k, e(k)) + (1 - last) * L(loss, k, zero),
        ),
        loss_is_convex(t=last, u=e(k), v=zero),
        same_vector(last * e(k), towards(zero, e(k), last)),
    )
    gain = algebra(
        implies(
            CONVEX,
            (t > 0) & (u[k] > 0) & (drop > 0) & between(0, last, 1),
            L(loss, k, last * e(k)) + 2 * (_chosen_slack * t) < L(loss, k, zero),
        ),
        on_axis,
    )
    return prove(
        implies(
            FIRST, CORRELATED, (first_step > 0) & (L(loss, k, first_step * u) < L(loss, k, zero))
        ),
        has_drop,
        sizes(t=first_step),
        remainder_is_small(slack=_chosen_slack),
        noise_costs_little(slack=_chosen_slack, v=first_step * u, x=first_step * u[k]),
        gain(t=first_step),
        unfolding=[first_condition],
    )


@Lemma
def other_direction_loses() -> Theorem:
    """No multiple gamma <= 0 is as good as the first step, since 0 lies between them."""
    share = y / (y - gamma)
    through_zero = towards(y * u, gamma * u, t)
    entry = algebra(t * (gamma * x) + (1 - t) * (y * x) == (t * gamma + (1 - t) * y) * x)
    chord = prove(
        implies(
            CONVEX,
            between(0, t, 1),
            t * gamma + (1 - t) * y == 0,
            L(loss, k, zero) <= t * L(loss, k, gamma * u) + (1 - t) * L(loss, k, y * u),
        ),
        show_equal(
            through_zero,
            zero,
            lambda j: [entry(x=u[j]), times_zero(x=t * gamma + (1 - t) * y, y=u[j])],
        ),
        loss_is_convex(u=gamma * u, v=y * u),
    )
    hits_zero = algebra(
        implies(
            gamma <= 0, y > 0, (share > 0) & (share <= 1) & (share * gamma + (1 - share) * y == 0)
        )
    )
    below = algebra(implies(t > 0, x <= y, t * x + (1 - t) * y <= y))
    chosen = substitute(share, {y: first_step})
    return prove(
        implies(FIRST, CORRELATED, gamma <= 0, L(loss, k, first_step * u) < L(loss, k, gamma * u)),
        first_step_gains,
        hits_zero(y=first_step),
        chord(t=chosen, y=first_step),
        below(t=chosen, x=L(loss, k, gamma * u), y=L(loss, k, first_step * u)),
        unfolding=[first_condition],
    )


@Lemma
def best_multiple_is_positive() -> Theorem:
    return prove(
        implies(FIRST, CORRELATED, best_multiple(gamma), gamma > 0),
        other_direction_loses,
        use_at(best_multiple(gamma), first_step),
    )
