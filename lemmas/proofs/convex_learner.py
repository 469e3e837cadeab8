"""One learner under a convex loss, whose parent predicts v. By least squares it would output u."""

from netagg.logic import (
    SUM,
    Lemma,
    Operand,
    Term,
    Theorem,
    algebra,
    between,
    for_all,
    implies,
    prove,
    ratio,
    show_all,
    unfold,
    use_at,
)
from netagg.logic.terms import parts

from ..assumptions import square_root
from ..convex.assumptions import loss_learners_minimise
from ..convex.regularity import first_condition
from ..convex.vocabulary import (
    L,
    gamma,
    gamma_0,
    has_best_weights,
    loss,
    loss_alpha,
    loss_beta,
    loss_learn,
    radius,
    ray,
    ray_loss,
)
from ..vocabulary import HALF, X, agree, alpha, beta, dot, e, i, j, k, learn, norm2, u, v, x
from .convex_curvature import FIRST, interior_minimiser_is_unique, least_on_line, towards
from .convex_means import (
    CONVEX,
    FINITE,
    entries_of_equal,
    exhibit,
    fix,
    instance,
    label_measures,
    loss_by_norm_and_last,
    loss_of_agreeing,
    meaning,
    multiple_dot,
    noise_raises_loss,
)
from .learner import IS_LEARNER, candidate, learn_is_combination, residual_orthogonal_to_candidates
from .sums import cauchy_schwarz
from .vectors import (
    agree_at,
    dot_difference,
    dot_of_agreeing,
    dot_symmetric,
    measures_of_agreeing,
    norm_covers_entry,
    norm_scaled,
    products,
    show_agree,
)

fit, output = learn(k, i, v), loss_learn(loss, k, i, v)

FITS = IS_LEARNER & agree(fit, u)
BALANCED = norm2(k, u) == u[k]  # as every least-squares predictor is, by (4)
INFORMED = (HALF <= u[k]) & (u[k] < 1)


def coefficient(vector: Term) -> Term:
    """The multiple of u that is nearest to the vector."""
    return ratio(dot(k, vector, u), norm2(k, u))


def best_multiple(scale: Operand) -> Term:
    return for_all(x, L(loss, k, scale * u) <= L(loss, k, x * u))


# Any vector is beaten by its projection on u


@Lemma
def fit_measures() -> Theorem:
    """The least-squares residual is orthogonal to every candidate, u included."""
    orthogonal = prove(
        implies(IS_LEARNER, dot(k, fit, candidate) == candidate[k]),
        residual_orthogonal_to_candidates,
        dot_difference(u=e(k), v=fit, z=candidate),
        label_measures(v=candidate),
    )
    weights = {"s": alpha(k, i, v), "t": beta(k, i, v)}
    return prove(
        implies(FITS, BALANCED & (dot(k, candidate, u) == candidate[k])),
        orthogonal,
        orthogonal(**weights),
        entries_of_equal(u=fit, v=alpha(k, i, v) * X(i) + beta(k, i, v) * v, j=k),
        learn_is_combination,
        dot_of_agreeing(u=fit, v=u, z=candidate),
        dot_symmetric(u=fit, v=candidate),
        measures_of_agreeing(u=fit, v=u),
        agree_at(fit, u, k),
        unfolding=[norm2],
    )


@Lemma
def projection_measures() -> Theorem:
    """The projection of v on u keeps the last entry, and is orthogonal to what it drops."""
    scale = coefficient(v)
    solves = algebra(
        scale * norm2(k, u) == dot(k, v, u),
        cauchy_schwarz(f=v, g=u, low=1, high=k),
        unfolding=[ratio, norm2, dot],
    )
    return algebra(
        implies(
            BALANCED,
            dot(k, v, u) == v[k],
            ((scale * u)[k] == v[k]) & (dot(k, scale * u, v) == norm2(k, scale * u)),
        ),
        solves,
        multiple_dot(t=scale, v=u, z=v),
        dot_symmetric,
        norm_scaled(t=scale, v=u),
    )


@Lemma
def projection_is_better() -> Theorem:
    projection = coefficient(candidate) * u
    return prove(
        implies(CONVEX, FITS, L(loss, k, projection) <= L(loss, k, candidate)),
        fit_measures,
        projection_measures(v=candidate),
        noise_raises_loss(u=projection, v=candidate),
    )


# The best multiple of u is the best candidate

as_candidate = (gamma * alpha(k, i, v)) * X(i) + (gamma * beta(k, i, v)) * v


@Lemma
def multiple_is_feasible() -> Theorem:
    entry = algebra(
        implies(fit[j] == u[j], (gamma * u)[j] == as_candidate[j]),
        unfolding=[learn],
    )
    return prove(
        implies(FINITE, FITS, L(loss, k, gamma * u) == L(loss, k, as_candidate)),
        show_agree(gamma * u, as_candidate, lambda j: [entry(j=j), agree_at(fit, u, j)]),
        loss_of_agreeing(u=gamma * u, v=as_candidate),
    )


BEST = CONVEX & FITS & best_multiple(gamma)


@Lemma
def best_multiple_beats_candidates() -> Theorem:
    return prove(
        implies(BEST, L(loss, k, gamma * u) <= L(loss, k, candidate)),
        projection_is_better,
        use_at(best_multiple(gamma), coefficient(candidate)),
    )


@Lemma
def output_is_as_good() -> Theorem:
    """The best multiple shows that best weights exist, so the learner's are as good."""
    best_s, best_t = gamma * alpha(k, i, v), gamma * beta(k, i, v)
    some_s = meaning(has_best_weights(loss, k, i, v))
    some_t = parts(instance(parts(some_s)[0], best_s))[0]
    unbeaten = parts(instance(parts(some_t)[0], best_t))[0]
    (other_s, other_t), generalise = fix(unbeaten, 2)
    return prove(
        implies(BEST, L(loss, k, output) <= L(loss, k, gamma * u)),
        multiple_is_feasible,
        best_multiple_beats_candidates(s=other_s, t=other_t),
        generalise,
        exhibit(some_t, best_t),
        exhibit(some_s, best_s),
        loss_learners_minimise(s=best_s, t=best_t),
        unfolding=[has_best_weights],
    )


@Lemma
def output_is_interior_best_multiple() -> Theorem:
    weight_s, weight_t = loss_alpha(loss, k, i, v), loss_beta(loss, k, i, v)
    chosen = weight_s * X(i) + weight_t * v

    # Every point of the line from gamma u to the output is a candidate.
    on_line = towards(gamma * u, chosen, x)
    line_s = x * weight_s + (1 - x) * gamma * alpha(k, i, v)
    line_t = x * weight_t + (1 - x) * gamma * beta(k, i, v)
    same = line_s * X(i) + line_t * v
    entry = algebra(implies(fit[j] == u[j], on_line[j] == same[j]), unfolding=[learn])
    no_better = prove(
        implies(BEST, L(loss, k, gamma * u) <= L(loss, k, on_line)),
        show_agree(on_line, same, lambda j: [entry(j=j), agree_at(fit, u, j)]),
        loss_of_agreeing(u=on_line, v=same),
        best_multiple_beats_candidates(s=line_s, t=line_t),
    )
    return prove(
        implies(
            FIRST,
            FITS,
            best_multiple(gamma),
            norm2(k, gamma * u) < radius**2,
            agree(output, gamma * u),
        ),
        show_all(least_on_line(gamma * u, chosen), lambda at: no_better(x=at)),
        output_is_as_good,
        interior_minimiser_is_unique(u=gamma * u, v=chosen),
        show_agree(
            output,
            gamma * u,
            lambda j: [
                agree_at(chosen, gamma * u, j),
                entries_of_equal(u=output, v=chosen, j=j),
            ],
        ),
        unfolding=[first_condition, loss_learn],
    )


# The multiples of u have the ray loss of the second condition


@Lemma
def ray_measures() -> Theorem:
    on_ray, squares = ray(gamma_0), parts(products(ray(gamma_0), ray(gamma_0)))[0]
    return algebra(
        implies(between(0, gamma_0, 1), (on_ray[2] == gamma_0) & (norm2(2, on_ray) == gamma_0)),
        unfold(*(SUM(squares, 1, last) for last in (2, 1, 0))),
        unfold(on_ray[1], on_ray[2]),
        square_root(x=gamma_0 * (1 - gamma_0)),
        unfolding=[norm2, dot],
    )


@Lemma
def multiples_have_ray_loss() -> Theorem:
    in_range = algebra(implies(k >= 1, BALANCED, between(0, u[k], 1)), norm_covers_entry(v=u, i=k))
    return prove(
        implies(FINITE, BALANCED, L(loss, k, gamma * u) == ray_loss(loss, u[k], gamma)),
        in_range,
        ray_measures(gamma_0=u[k]),
        norm_scaled(t=gamma, v=u),
        norm_scaled(k=2, t=gamma, v=ray(u[k])),
        loss_by_norm_and_last(n=2, u=gamma * ray(u[k]), v=gamma * u),
        unfolding=[ray_loss],
    )
