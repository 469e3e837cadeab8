"""Huber's gradient can be differentiated under the mean, because its kinks carry little mass."""

from netagg.audit import proves
from netagg.logic import (
    IF,
    REAL,
    Facts,
    Lambda,
    Lemma,
    Symbol,
    Term,
    Theorem,
    Var,
    algebra,
    all_of,
    between,
    exp,
    implies,
    prove,
    unfold,
)

from ..assumptions import square_root
from ..convex import huber as section
from ..convex.calculus import change_of_variables, shrink
from ..convex.function_means import across, along, average, r, tame, times_linear, times_square
from ..convex.named_functions import ONE, SQUARE, b, damped, one, square, window
from ..convex.named_losses import delta
from ..convex.regularity import eta
from ..convex.vocabulary import z
from ..vocabulary import dot, e, k, norm2, s, t, u, v, x, y
from .convex_means import multiple_dot
from .elementary import exp_monotone, exp_zero, times_monotone
from .gaussian_losses import sum_dot
from .gaussian_means import (
    G,
    average_of_one,
    dot_bounded,
    one_is_tame,
    scaled,
    scaling,
    square_is_tame,
)
from .gaussian_peaked import along_is_smaller
from .gaussian_tactics import show_tame, take_means
from .huber_pointwise import FORMULAS, POSITIVE, all_tame, curvature, curvature_is_peaked, slope
from .sums import square_nonnegative

narrow = Var("narrow", REAL)

# The window of half-width `narrow` is that of delta, shrunk by the factor s.
NARROWED = all_of(POSITIVE, narrow > 0, narrow == s * delta, s > 0, s <= 1)
TAMENESS = [all_tame, Lemma(lambda: all_tame(delta=narrow)), one_is_tame, square_is_tame]


@Lemma
def rate_for_factor() -> Theorem:
    rate = (1 / s**2 - 1) / 2
    return algebra(
        implies(s > 0, s <= 1, b == rate, (b >= 0) & (shrink == s)), square_root(x=1 + 2 * b)
    )


def narrowing_keeps(word: Symbol, weight: Term) -> Theorem:
    """The narrow window keeps the share s weight(s) of the mean of weight(G) over the wide one."""
    outside = Lambda(x, IF(abs(r * x) <= narrow, 0, weight[x]))
    formulas = [damped, window, ONE, SQUARE]
    inwards = algebra(implies(between(0, x, y) | between(y, x, 0), abs(r * x) <= abs(r * y)))
    is_tame = show_tame(implies(narrow > 0, tame(outside)), inwards, unfolding=formulas)
    changes = [change_of_variables(h=each) for each in (weight, outside)]
    given = NARROWED & (b >= 0)

    # Damping only lowers the mean over the narrow window, and turns it into a mean at s G.
    exponent = -(b * scaled(1) ** 2)
    damps = prove(
        implies(b >= 0, exp(exponent) <= 1),
        algebra(implies(b >= 0, exponent <= 0)),
        exp_monotone(x=exponent, y=0),
        exp_zero,
    )
    lowered = take_means(
        implies(
            given,
            across(damped(weight, b), 1) - across(damped(outside, b), 1) <= word(window(narrow), r),
        ),
        damps,
        scaling(1, r),
        integrable=[TAMENESS, is_tame, changes],
        unfolding=formulas,
    )

    # At s G the narrow window is the wide one.
    same_window = algebra(implies(NARROWED, (abs(r * (s * x)) <= narrow) == (abs(r * x) <= delta)))
    widened = take_means(
        implies(given, across(weight, s) - across(outside, s) == weight[s] * word(curvature, r)),
        same_window(x=G),
        scaling(r, s),
        integrable=[TAMENESS, is_tame],
        unfolding=formulas,
    )
    distributes = algebra(s * (x - y) == s * x - s * y)
    rate = (1 / s**2 - 1) / 2
    return prove(
        implies(NARROWED, s * (weight[s] * word(curvature, r)) <= word(window(narrow), r)),
        [fact(b=rate) for fact in (*changes, lowered, widened, rate_for_factor)],
        distributes(x=across(weight, s), y=across(outside, s)),
        TAMENESS,
        is_tame,
    )


@Lemma
def narrowing_loses_little() -> Theorem:
    """Each eigenvalue is at most 1 and keeps a share of at least s^3, so it loses 3 (1 - s)."""
    at_most_one = take_means(
        implies(POSITIVE, across(curvature, r) <= average(one, 1, e(1))),
        integrable=TAMENESS,
        unfolding=[window, ONE],
    )
    loses = algebra(
        implies(
            between(0, s, 1),
            x <= 1,
            (s * (1 * x) <= y) | (s * (s * s * x) <= y),
            x - y <= 3 * (1 - s),
        )
    )
    words = {across: one, along: square}
    return prove(
        implies(
            NARROWED,
            all_of(
                *(word(curvature, r) - word(window(narrow), r) <= 3 * (1 - s) for word in words)
            ),
        ),
        [narrowing_keeps(word, weight) for word, weight in words.items()],
        [loses(x=word(curvature, r), y=word(window(narrow), r)) for word in words],
        algebra(one[s] * across(curvature, r) == 1 * across(curvature, r), unfold(one[s])),
        at_most_one,
        average_of_one(k=1, u=e(1)),
        along_is_smaller(h=curvature),
        curvature_is_peaked,
        unfolding=[SQUARE],
    )


inner, outer = delta - eta * delta, delta + eta * delta
EDGE = POSITIVE & (eta > 0) & (eta < 1)


def form(width: Term) -> Term:
    return times_square(window(width), k, r * v, u)


@Lemma
def edges_carry_little() -> Theorem:
    factor, share = (1 - eta) / (1 + eta), dot(k, v, u) ** 2
    widths = algebra(
        implies(
            EDGE,
            all_of(
                inner > 0,
                outer > 0,
                inner == factor * outer,
                factor > 0,
                factor <= 1,
                1 - factor <= 2 * eta,
            ),
        )
    )
    drops = [word(window(outer), r) - word(window(inner), r) for word in (along, across)]
    small = prove(
        implies(EDGE, all_of(inner > 0, outer > 0, *(drop <= 6 * eta for drop in drops))),
        narrowing_loses_little(delta=outer, narrow=inner, s=factor),
        widths,
    )
    return algebra(
        implies(
            EDGE,
            k >= 2,
            r >= 0,
            norm2(k, v) == 1,
            form(outer) - form(inner) <= 6 * eta * norm2(k, u),
        ),
        small,
        [section.eigenvalues(delta=width) for width in (inner, outer)],
        dot_bounded(u=v, v=u),
        square_nonnegative(x=dot(k, v, u)),
        times_monotone(x=drops[0], y=6 * eta, z=share),
        times_monotone(x=drops[1], y=6 * eta, z=norm2(k, u) - share),
    )


@Lemma
def clip_remainder() -> Theorem:
    """The tangent misses only near a kink or after a long step, and then by at most the step."""
    remainder, near = (
        slope[s] - slope[x] - curvature[x] * (t * y),
        window(outer)[x] - window(inner)[x],
    )
    given = EDGE & (t > 0) & (s == x + t * y)
    cases = algebra(
        implies(
            given,
            ((near == 0) | (near == 1))
            & (abs(remainder) <= abs(t * y))
            & implies(near == 0, abs(t * y) <= eta * delta, remainder == 0),
        ),
        unfolding=FORMULAS,
    )
    at_most_step = algebra(implies(t > 0, abs(r) <= abs(t * y), abs(r * y) <= t * y**2))
    long_step = algebra(
        implies(
            t > 0,
            b > 0,
            (t**3 / b**2 * y**4 >= 0) & implies(abs(t * y) > b, t * y**2 <= t**3 / b**2 * y**4),
        )
    )
    return algebra(
        implies(given, abs(remainder * y) <= t * near * y**2 + t**3 / (eta * delta) ** 2 * y**4),
        cases,
        at_most_step(r=remainder),
        long_step(b=eta * delta),
    )


@proves(section.hessian)
def hessian(goal: Term) -> Theorem:
    point, moved = r * v, r * v + t * u
    given = EDGE & (k >= 1) & (t > 0) & (inner > 0) & (outer > 0)
    gap = times_linear(slope, k, moved, u) - times_linear(slope, k, point, u) - t * form(delta)
    bound = t * (form(outer) - form(inner)) + t**3 / (eta * delta) ** 2 * times_square(
        square, k, u, u
    )
    at_z = [
        clip_remainder(x=dot(k, point, z), y=dot(k, u, z), s=dot(k, moved, z)),
        sum_dot(u=point, v=t * u),
        multiple_dot(v=u),
    ]
    tameness: Facts = [square_is_tame, [all_tame(delta=width) for width in (delta, inner, outer)]]
    both_ways = [
        take_means(implies(given, side), at_z, integrable=tameness, unfolding=[SQUARE])
        for side in (gap <= bound, gap + bound >= 0)
    ]
    return prove(
        goal,
        both_ways,
        algebra(implies(EDGE, (inner > 0) & (outer > 0))),
        edges_carry_little,
        times_monotone(x=form(outer) - form(inner), y=6 * eta * norm2(k, u), z=t),
    )
