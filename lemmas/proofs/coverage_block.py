"""A block of learners that sees all features removes a share of the excess."""

from netagg.audit import proves
from netagg.logic import (
    REAL,
    Induction,
    Lemma,
    Operand,
    Sum,
    Term,
    Theorem,
    algebra,
    between,
    every,
    implies,
    prove,
    show_all,
    substitute,
    unfold,
    use_at,
    variables,
)
from netagg.logic.terms import conjuncts

from ..beyond import coverage
from ..beyond.coverage import (
    FEATURES_BOUNDED,
    IS_IDEAL,
    SETTING,
    A,
    B,
    M,
    R,
    block_sees_all,
    excess,
    ideal,
    residual,
    sightings,
    w,
    weight_norm,
)
from ..beyond.coverage_paths import P, d, feature, label, m, output, path_error
from ..vocabulary import dot, i, n, norm2, r, s, u, v, x, y
from .coverage_geometry import ON_N, dot_combination, inner, parent, square
from .elementary import (
    compare_squares,
    times_monotone,
    times_nonnegative,
    times_zero,
)
from .sums import cauchy_schwarz, square_nonnegative, termwise
from .vectors import norm_nonnegative

a, b, c, h = variables("a b c h", REAL)


def correlation(predictor: Term, index: Term = i) -> Term:
    """The inner product of a predictor's residual with a feature."""
    return dot(d, label(P) - predictor, feature(P, index))


def excess_at(depth: Operand) -> Term:
    return excess(P, w, depth)


@Lemma
def bounds_add() -> Theorem:
    """One step of Cauchy-Schwarz: x^2 <= a b and y^2 <= c h give (x + y)^2 <= (a + c)(b + h)."""
    setting = (a >= 0) & (b >= 0) & (c >= 0) & (h >= 0) & (x**2 <= a * b) & (y**2 <= c * h)

    # (2xy)^2 <= 4 ab ch <= (ah + cb)^2.
    first, second, third, fourth = variables("first second third fourth", REAL)
    product = algebra(
        implies(
            between(0, first, second), between(0, third, fourth), first * third <= second * fourth
        )
    )
    cross, ceiling = 2 * x * y, a * h + c * b
    gap = algebra(
        ceiling**2 - cross**2 == (a * h - c * b) ** 2 + 4 * ((a * b) * (c * h) - x**2 * y**2)
    )
    expanded = algebra(
        (a + c) * (b + h) - (x + y) ** 2 == a * b - x**2 + c * h - y**2 + ceiling - cross
    )
    return prove(
        implies(setting, (x + y) ** 2 <= (a + c) * (b + h)),
        product(first=x**2, second=a * b, third=y**2, fourth=c * h),
        [square_nonnegative(x=base) for base in (x, y, a * h - c * b)],
        [times_nonnegative(x=a, y=h), times_nonnegative(x=c, y=b)],
        gap,
        compare_squares(x=cross, y=ceiling),
        expanded,
    )


@Lemma
def correlation_changes_little() -> Theorem:
    """Moving a predictor from u to v changes a correlation by at most R times the distance."""
    move, seen = v - u, feature(P, i)
    change = correlation(u) - correlation(v)
    is_inner = algebra(
        change == inner(move, seen),
        termwise(inner(label(P) - u, seen) - inner(label(P) - v, seen) == inner(move, seen)),
        unfolding=[dot],
    )
    return prove(
        implies(FEATURES_BOUNDED, between(1, i, m), change**2 <= norm2(d, move) * R**2),
        is_inner,
        cauchy_schwarz(f=move, g=seen, low=1, high=d),
        use_at(FEATURES_BOUNDED, i),
        norm_nonnegative(k=d, v=move),
        times_monotone(x=square(seen), y=R**2, z=square(move)),
        unfolding=[norm2, dot],
    )


def correlations_within(depth: Term, bound: Term) -> Term:
    return every(i, 1, m, correlation(output(P, depth)) ** 2 <= bound)


@Lemma
def excess_from_correlations() -> Theorem:
    """The excess is a combination of the correlations, with weights of l1 norm at most A."""
    small = (s >= 0) & correlations_within(n, s)
    mass, total = Sum(i, 1, r, abs(w[i])), Sum(i, 1, r, w[i] * correlation(output(P, n)))
    earlier_mass, earlier_total = (substitute(each, {r: r - 1}) for each in (mass, total))

    # Feature by feature: total^2 <= mass * (mass * s).
    one_more = prove(
        implies(
            s >= 0,
            a >= 0,
            x**2 <= a * (a * s),
            y**2 <= s,
            (x + c * y) ** 2 <= (a + abs(c)) * ((a + abs(c)) * s),
        ),
        algebra(implies(y**2 <= s, (c * y) ** 2 <= abs(c) * (abs(c) * s))),
        bounds_add(b=a * s, y=c * y, c=abs(c), h=abs(c) * s),
        [times_nonnegative(x=weight, y=s) for weight in (a, abs(c))],
        algebra((a + abs(c)) * s == a * s + abs(c) * s),
    )
    up_to_r = prove(
        implies(small, r <= m, (mass >= 0) & (total**2 <= mass * (mass * s))),
        unfold(mass, total),
        [times_zero(x=total, y=total), times_zero(x=mass, y=mass * s)],
        use_at(correlations_within(n, s), r),
        one_more(x=earlier_total, a=earlier_mass, c=w[r], y=correlation(output(P, n), r)),
        induction=Induction([r], [{r: r - 1}]),
    )
    larger_mass = algebra(implies(s >= 0, between(0, a, A), a * (a * s) <= A**2 * s))
    return prove(
        implies(SETTING, n >= 0, small, excess_at(n) ** 2 <= A**2 * s),
        coverage.excess_forms,
        dot_combination(z=residual, u=w),
        up_to_r(r=m),
        larger_mass(a=weight_norm),
    )


@proves(coverage.trivial_bound)
def trivial_bound(goal: Term) -> Theorem:
    # The ideal predictor's correlations are 0, so excess^2 <= A^2 excess R^2.
    left = excess_at(n)
    cancel = algebra(implies(x**2 <= A**2 * (x * R**2), x <= A**2 * R**2))
    return prove(
        goal,
        coverage.excess_forms,
        norm_nonnegative(k=d, v=ideal - output(P, n)),
        show_all(
            correlations_within(n, left * R**2),
            lambda i: [
                correlation_changes_little(i=i, u=output(P, n), v=ideal),
                use_at(IS_IDEAL, i),
            ],
        ),
        square_nonnegative(x=R),
        times_nonnegative(x=left, y=R**2),
        excess_from_correlations(s=left * R**2),
        cancel(x=left),
    )


@Lemma
def error_never_rises() -> Theorem:
    return prove(
        implies(between(0, r, n), path_error(P, n) <= path_error(P, r)),
        coverage.move_is_drop,
        norm_nonnegative(k=d, v=output(P, n) - parent),
        induction=ON_N,
    )


def drift_bound(start: Term, end: Term) -> Term:
    return (end - start) * ((path_error(P, start) - path_error(P, end)) * R**2)


@Lemma
def correlation_stays_small() -> Theorem:
    """A correlation is 0 where its feature is seen, and drifts no faster than the error falls."""
    before, now = correlation(parent), correlation(output(P, n))
    steps = n - 1 - r
    earlier_drop = path_error(P, r) - path_error(P, n - 1)
    last_drop = path_error(P, n - 1) - path_error(P, n)

    # The last learner does not see the feature: add its change to the earlier drift.
    drifts = prove(
        implies(
            between(0, r, n - 1),
            before**2 <= drift_bound(r, n - 1),
            (before - now) ** 2 <= last_drop * R**2,
            now**2 <= drift_bound(r, n),
        ),
        bounds_add(
            x=before, y=now - before, a=steps, b=earlier_drop * R**2, c=1, h=last_drop * R**2
        ),
        algebra(
            ((now - before) ** 2 == (before - now) ** 2)
            & ((steps + 1) * (earlier_drop * R**2 + last_drop * R**2) == drift_bound(r, n))
        ),
        [error_never_rises(n=n - 1), error_never_rises(r=n - 1), square_nonnegative(x=R)],
        [times_nonnegative(x=drop, y=R**2) for drop in (earlier_drop, last_drop)],
    )

    # It does see the feature: the correlation is 0.
    vanishes = algebra(
        implies(between(0, r, n), now == 0, now**2 <= drift_bound(r, n)), error_never_rises
    )
    return prove(
        implies(
            FEATURES_BOUNDED,
            between(1, i, m),
            r >= 0,
            sightings(r, n) >= 1,
            now**2 <= drift_bound(r, n),
        ),
        unfold(sightings(r, n)),
        coverage.orthogonal,
        use_at(conjuncts(coverage.orthogonal.conclusion)[-1], i),
        vanishes,
        coverage.move_is_drop,
        correlation_changes_little(u=parent, v=output(P, n)),
        drifts,
        induction=ON_N,
    )


@proves(coverage.block_progress)
def block_progress(goal: Term) -> Theorem:
    end = n + M
    bound = drift_bound(n, end)
    in_terms_of_excess = algebra(
        implies(n >= 0, M >= 1, bound >= 0) & (A**2 * bound == B * (excess_at(n) - excess_at(end))),
        error_never_rises(r=n, n=end),
        unfolding=[excess],
    )
    return prove(
        goal,
        show_all(
            correlations_within(end, bound),
            lambda i: [correlation_stays_small(i=i, r=n, n=end), use_at(block_sees_all(n), i)],
        ),
        excess_from_correlations(n=end, s=bound),
        in_terms_of_excess,
    )
