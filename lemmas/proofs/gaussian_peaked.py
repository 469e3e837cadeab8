"""Gaussian means of a function that falls away from 0, as a loss's curvature does."""

from netagg.logic import (
    Lemma,
    Term,
    Theorem,
    algebra,
    between,
    for_all,
    implies,
    prove,
)

from ..convex.function_means import (
    across,
    along,
    average,
    r,
    tame,
)
from ..convex.named_functions import ONE, SQUARE, h, one, square
from ..vocabulary import e, s, t, x, y
from .convex_means import label_measures, use_all
from .gaussian_means import (
    G,
    average_of_one,
    average_of_square,
    one_is_tame,
    scaled,
    scaling,
    square_is_tame,
)
from .gaussian_tactics import show_tame, take_means


def peaked(function: Term) -> Term:
    falls = between(0, function[y], function[x]) & (function[x] <= 1)
    return for_all(x, for_all(y, implies(abs(x) <= abs(y), falls)))


@Lemma
def farther_out() -> Theorem:
    return algebra(implies(abs(s) <= abs(t), abs(s * x) <= abs(t * x)))


@Lemma
def peaked_is_tame() -> Theorem:
    return show_tame(
        implies(peaked(h), tame(h)), use_all(peaked(h), 0, x), use_all(peaked(h), x, y)
    )


@Lemma
def means_fall() -> Theorem:
    given = peaked(h) & between(0, r, s)
    falls = prove(
        implies(given, h[scaled(r)] >= h[scaled(s)]),
        use_all(peaked(h), scaled(r), scaled(s)),
        scaling(r, s),
        farther_out(s=r, t=s, x=G),
    )
    both = [
        take_means(implies(given, word(h, r) >= word(h, s)), falls, integrable=peaked_is_tame)
        for word in (across, along)
    ]
    return prove(
        implies(given, (across(h, r) >= across(h, s)) & (along(h, r) >= along(h, s))), both
    )


@Lemma
def along_is_smaller() -> Theorem:
    # h(rG) - h(r) has the sign of 1 - G^2, whose mean is 0.
    ordered = prove(
        implies(
            peaked(h),
            implies(abs(G) <= 1, h[scaled(r)] >= h[r]) & implies(abs(G) >= 1, h[scaled(r)] <= h[r]),
        ),
        use_all(peaked(h), scaled(r), r),
        use_all(peaked(h), r, scaled(r)),
        algebra(
            implies(abs(x) <= 1, abs(r * x) <= abs(r)) & implies(abs(x) >= 1, abs(r * x) >= abs(r))
        )(x=G),
        scaling(r),
    )
    mass, variance = average(one, 1, e(1)), average(square, 1, e(1))
    centred = take_means(
        implies(peaked(h), across(h, r) - along(h, r) >= h[r] * (mass - variance)),
        ordered,
        integrable=[peaked_is_tame, one_is_tame, square_is_tame],
        unfolding=[ONE, SQUARE],
    )
    return algebra(
        implies(peaked(h), across(h, r) >= along(h, r)),
        centred,
        average_of_one(k=1, u=e(1)),
        average_of_square(k=1, u=e(1)),
        label_measures(k=1),
    )
