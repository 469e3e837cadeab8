"""The bounds in terms of depth."""

from netagg.audit import proves
from netagg.logic import Term, Theorem, algebra, between, implies, prove, sqrt

from .. import framing_depth, framing_sharp, lemma_4_2, lemma_4_3
from ..assumptions import square_root
from ..beyond import sharp_lower, sharp_upper
from ..framing_depth import D, continued_error
from ..framing_sharp import fourth_root
from ..vocabulary import Err, k, p, x, y
from .elementary import sqrt_at_least, sqrt_at_most, sqrt_monotone, sqrt_positive
from .sums import square_nonnegative

IN_RANGE = lemma_4_3.older_bound.hypothesis


@proves(framing_depth.continued_definition)
def continued_definition(goal: Term) -> Theorem:
    return prove(goal, unfolding=[continued_error])


@proves(framing_depth.cited_rate_is_idle)
def cited_rate_is_idle(goal: Term) -> Theorem:
    # D = p k < k^2.
    above_one = algebra(implies(IN_RANGE, k / sqrt(D) > 1), square_root(x=D))

    # The last coefficient is 1 - Err_p, and at least 1/2.
    return prove(
        goal, above_one, lemma_4_2.last_is_fit(i=k), lemma_4_2.last_range(i=k), unfolding=[Err]
    )


@proves(framing_depth.older_bound_in_depth)
def older_bound_in_depth(goal: Term) -> Theorem:
    # 2 p >= p + 1 and k >= p + 1, so sqrt(2D) >= p + 1.
    deep = algebra(implies(IN_RANGE, (p + 1) * (p + 1) <= 2 * D))
    reciprocals = algebra(implies(x > 0, x <= y, 1 / x >= 1 / y))
    return prove(
        goal,
        lemma_4_3.older_bound,
        deep,
        sqrt_at_least(x=2 * D, y=p + 1),
        reciprocals(x=p + 1, y=sqrt(2 * D)),
    )


@proves(framing_depth.new_bound_in_depth)
def new_bound_in_depth(goal: Term) -> Theorem:
    product = algebra(
        implies(IN_RANGE, sqrt(D) == sqrt(p) * sqrt(k)), [square_root(x=each) for each in (p, k, D)]
    )
    return algebra(goal, product, sqrt_positive(x=p), sqrt_positive(x=k))


@proves(framing_sharp.crossing)
def sharp_crossing(goal: Term) -> Theorem:
    # The condition is (p + 1)^2 > 9p, whose roots are below 1 and between 6 and 7.
    return algebra(goal, square_root(x=p), prove((p <= 6) | (p >= 7)))


@proves(framing_sharp.end_of_path)
def end_of_path(goal: Term) -> Theorem:
    last, depth = k - 1, k * (k - 1)
    root = sqrt(last)

    # With p = k - 1: p^2 <= D <= 2 p^2, so sqrt(p) <= D^(1/4) <= 1.2 sqrt(p).
    squares = algebra(
        implies(k >= 2, between(last * last, depth, (36 * last / 25) * (36 * last / 25)))
    )
    scaled = algebra(implies(k >= 2, (6 * root / 5) ** 2 == 36 * last / 25), square_root(x=last))
    roots = prove(
        implies(k >= 2, (root > 0) & between(root, fourth_root, 6 * root / 5)),
        [squares, scaled, sqrt_positive(x=last), square_nonnegative(x=last)],
        [sqrt_at_least(x=depth, y=last), sqrt_at_most(x=depth, y=36 * last / 25)],
        [sqrt_monotone(x=last, y=sqrt(depth)), sqrt_at_most(x=sqrt(depth), y=6 * root / 5)],
    )
    return algebra(goal, roots, sharp_lower.lower_bound(p=last), sharp_upper.upper_bound(p=last))
