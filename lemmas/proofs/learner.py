"""One learner, from the assumption that it minimises its error."""

from netagg.audit import proves
from netagg.logic import (
    Lemma,
    Term,
    Theorem,
    algebra,
    all_of,
    implies,
    prove,
)

from .. import normal_equations as statements
from ..assumptions import learners_minimise
from ..vocabulary import (
    X,
    agree,
    alpha,
    beta,
    dot,
    e,
    i,
    j,
    k,
    learn,
    mse,
    norm2,
    s,
    t,
    u,
    v,
    x,
    y,
)
from .vectors import (
    IN_RANGE,
    agree_at,
    dot_linear,
    measures_of_agreeing,
    mse_after_step,
    norm_nonnegative,
    same_vector,
    show_agree,
    zero_norm,
)

IS_LEARNER = (k >= 2) & IN_RANGE

output = learn(k, i, v)
residual = e(k) - output
candidate = s * X(i) + t * v


@Lemma
def learn_is_combination() -> Theorem:
    return same_vector(output, alpha(k, i, v) * X(i) + beta(k, i, v) * v)


@Lemma
def residual_orthogonal_to_candidates() -> Theorem:
    slope, curvature = dot(k, residual, candidate), norm2(k, candidate)

    # A step from the output along a candidate is another candidate, so it gains nothing.
    new_s, new_t = alpha(k, i, v) + x * s, beta(k, i, v) + x * t
    no_gain = prove(
        implies(IS_LEARNER, 2 * x * slope <= x * x * curvature),
        same_vector(output + x * candidate, new_s * X(i) + new_t * v),
        learners_minimise(s=new_s, t=new_t),
        mse_after_step(u=output, t=x, v=candidate),
    )

    # The step slope / (curvature + 1) would gain, unless the slope is 0.
    step = x / (y + 1)
    flat = algebra(implies(y >= 0, 2 * step * x <= step * step * y, x == 0))
    return prove(
        implies(IS_LEARNER, slope == 0),
        no_gain(x=slope / (curvature + 1)),
        flat(x=slope, y=curvature),
        norm_nonnegative(v=candidate),
    )


@Lemma
def normal_equations() -> Theorem:
    """The residual is orthogonal to the feature, the parent's predictor and the output."""
    return prove(
        implies(IS_LEARNER, all_of(*(dot(k, residual, z) == 0 for z in (X(i), v, output)))),
        [
            [residual_orthogonal_to_candidates(s=s, t=t), dot_linear(z=residual, u=X(i), s=s, t=t)]
            for s, t in ((1, 0), (0, 1))
        ],
        residual_orthogonal_to_candidates(s=alpha(k, i, v), t=beta(k, i, v)),
        learn_is_combination,
    )


@Lemma
def excess_is_distance() -> Theorem:
    """Pythagoras: a candidate's excess error is its squared distance from the output."""
    gap_s, gap_t = s - alpha(k, i, v), t - beta(k, i, v)
    gap = gap_s * X(i) + gap_t * v
    return prove(
        implies(IS_LEARNER, mse(k, candidate) == mse(k, output) + norm2(k, candidate - output)),
        same_vector(candidate, output + 1 * gap),
        same_vector(candidate - output, gap),
        mse_after_step(u=output, t=1, v=gap),
        residual_orthogonal_to_candidates(s=gap_s, t=gap_t),
    )


@Lemma
def best_is_output() -> Theorem:
    """A vector u that agrees with a candidate, and is as good as the output, is the output."""
    return prove(
        implies(IS_LEARNER, agree(u, candidate), mse(k, u) <= mse(k, output), agree(output, u)),
        measures_of_agreeing(v=candidate),
        excess_is_distance,
        show_agree(
            output, u, lambda j: [zero_norm(v=candidate - output, i=j), agree_at(u, candidate, j)]
        ),
    )


@Lemma
def learn_of_multiple() -> Theorem:
    """Parents that agree up to a non-zero factor t give outputs that agree."""
    other = learn(k, i, u)
    multiple = agree(u, t * v) & (t != 0)

    # Each learner can copy the other's output, by rescaling the weight on its parent.
    s_here, t_here = alpha(k, i, u), beta(k, i, u) * t
    s_there, t_there = alpha(k, i, v), beta(k, i, v) / t
    copy_here, copy_there = s_here * X(i) + t_here * v, s_there * X(i) + t_there * u
    entries = algebra(
        implies(
            t != 0, u[j] == t * v[j], (other[j] == copy_here[j]) & (output[j] == copy_there[j])
        ),
        unfolding=[learn],
    )
    copies = [
        show_agree(original, copy, lambda j: [entries(j=j), agree_at(u, t * v, j)])
        for original, copy in ((other, copy_here), (output, copy_there))
    ]
    return prove(
        implies(IS_LEARNER, multiple, agree(output, other)),
        copies,
        learners_minimise(v=u, s=s_there, t=t_there),
        measures_of_agreeing(u=output, v=copy_there),
        best_is_output(u=other, s=s_here, t=t_here),
    )


@Lemma
def learn_of_agreeing() -> Theorem:
    """Only entries 1..k of the parent's predictor matter."""
    return prove(
        implies(IS_LEARNER, agree(u, v), agree(learn(k, i, u), output)),
        learn_of_multiple(u=v, v=u, t=1),
        show_agree(v, 1 * u, lambda j: agree_at(u, v, j)),
    )


@proves(statements.normal_equations)
def orthogonal_to_inputs(goal: Term) -> Theorem:
    return prove(goal, normal_equations)
