"""The lower bounds compared. Near a known value, exp is bounded by a polynomial."""

from netagg.audit import proves
from netagg.logic import (
    Lemma,
    Term,
    Theorem,
    algebra,
    as_term,
    between,
    exp,
    implies,
    prove,
    rational,
    sqrt,
)
from netagg.logic.terms import OR

from .. import framing_constants
from ..assumptions import exp_above_tangent, exp_of_sum, square_root
from ..framing_constants import (
    DECIMALS,
    EXP_DIGITS,
    NEARLY_BEST,
    REACHES_ESTIMATE,
    exp_values,
    gain,
    thousandths,
)
from ..vocabulary import p, s, t, x, y
from .elementary import exp_monotone, exp_positive, exp_zero, sqrt_positive, z
from .sums import square_nonnegative

exponent = t**2 / 4
decay = exp(-exponent)


def exp_at_least(u: Term) -> Term:
    return rational(EXP_DIGITS[u], DECIMALS)


def gain_range(parameter: Term, u: Term) -> tuple[Term, Term, Theorem]:
    """Rational bounds on the gain at a parameter t whose u = t^2 / 4 is among the known values."""
    most = (1 - exp_at_least(u)) ** 2
    least = (1 - exp_at_least(u) - rational(1, DECIMALS)) ** 2
    return least, most, algebra(between(least, gain(parameter), most), exp_values)


@Lemma
def gain_near_known_value() -> Theorem:
    """exp(-u) = exp(-x) exp((x - u) / 4)^4 is at least y (1 + (x - u) / 4)^4, if exp(-x) >= y."""
    quarter = (x - exponent) / 4
    half = exp(quarter) * exp(quarter)
    factored = prove(
        decay == exp(-x) * (half * half),
        exp_of_sum(x=-x, y=4 * quarter),
        exp_of_sum(x=2 * quarter, y=2 * quarter),
        exp_of_sum(x=quarter, y=quarter),
    )
    fourth = algebra(implies(between(0, s, z), between(0, s**4, (z * z) * (z * z))))
    product = algebra(implies(between(0, x, y), between(0, s, t), x * s <= y * t))
    squares = algebra(implies(between(0, x, y), x**2 <= y**2))
    polynomial = y * (1 + quarter) ** 4
    return prove(
        implies(between(0, y, exp(-x)), quarter >= -1, gain(t) <= (1 - polynomial) ** 2)
        & between(0, gain(t), 1),
        factored,
        exp_above_tangent(x=quarter),
        fourth(s=1 + quarter, z=exp(quarter)),
        product(x=y, y=exp(-x), s=(1 + quarter) ** 4, t=half * half),
        [square_nonnegative(x=t), exp_monotone(x=-exponent, y=0), exp_zero],
        [exp_positive(x=-exponent), square_nonnegative(x=1 - decay)],
        squares(x=1 - decay, y=1 - polynomial),
        squares(x=1 - decay, y=1),
    )


def gain_below(ceiling: Term, region: Term, anchor: Term) -> Theorem:
    """In a region of t, the gain is below the ceiling, since one of three bounds on it is:
    the polynomial from exp(0), the polynomial from exp(-anchor), or 1."""
    bounds, covers = [], [1 < ceiling]
    for u, value in ((as_term(0), as_term(1)), (anchor, exp_at_least(anchor))):
        quarter = (u - exponent) / 4
        bounds.append(gain_near_known_value(x=u, y=value))
        covers.append((quarter >= -1) & ((1 - value * (1 + quarter) ** 4) ** 2 < ceiling))
    one_of_them = algebra(implies(region, OR(*covers)))
    return prove(implies(region, gain(t) < ceiling), one_of_them, bounds, exp_zero, exp_values)


def split_at(first: int) -> Theorem:
    return prove((p <= first - 1) | (p >= first))


@proves(framing_constants.simplified_crossing)
def simplified_crossing(goal: Term) -> Theorem:
    # The sides are equal where (p + 1)^2 = 1296 p: below 1, and between 1293 and 1294.
    return algebra(goal, square_root(x=p), split_at(1294))


@proves(framing_constants.three_crossing)
def three_crossing(goal: Term) -> Theorem:
    # The condition is gain (p + 1) > 3 sqrt(p - 1) + 3, a quadratic in the root.
    least, most, known = gain_range(as_term(3), rational(9, 4))
    crossing = algebra(
        implies(
            between(least, x, most),
            p >= 2,
            (x / (3 * sqrt(p - 1) + 3) > 1 / (p + 1)) == (p >= 19),
        ),
        square_root(x=p - 1),
        split_at(19),
    )
    return prove(goal, known, crossing(x=gain(3)))


@proves(framing_constants.no_earlier_crossing)
def no_earlier_crossing(goal: Term) -> Theorem:
    # With s = sqrt(p - 1), the claim is gain (s^2 + 2) < t s + 3. That holds at s = 0 and just
    # past sqrt(17), so by convexity in between.
    last, root = rational(41232, 10000), sqrt(p - 1)
    at_last = gain_below((t * last + 3) / (last**2 + 2), t > 0, rational(8, 3))
    convex = algebra(
        implies(
            between(0, x, 1),
            x < (t * last + 3) / (last**2 + 2),
            between(0, s, last),
            x * (s * s + 2) < t * s + 3,
        )
    )
    divided = algebra(
        implies(
            between(2, p, 18),
            t > 0,
            between(0, root, last)
            & implies(x * (root * root + 2) < t * root + 3, x / (t * root + 3) < 1 / (p + 1)),
        ),
        square_root(x=p - 1),
    )
    return prove(
        goal, at_last, gain_near_known_value, convex(x=gain(t), s=root), divided(x=gain(t))
    )


@Lemma
def divide_by_parameter() -> Theorem:
    return algebra(implies(t > 0, x < y * t, x / t < y))


@proves(framing_constants.best_constant)
def best_constant(goal: Term) -> Theorem:
    ceiling = 1 / thousandths(3746)
    *_, known = gain_range(NEARLY_BEST, NEARLY_BEST**2 / 4)
    return prove(
        goal,
        gain_below(ceiling * t, t > 0, rational(7, 3)),
        divide_by_parameter(x=gain(t), y=ceiling),
        known,
    )


@proves(framing_constants.best_parameter)
def best_parameter(goal: Term) -> Theorem:
    least, _, known = gain_range(NEARLY_BEST, NEARLY_BEST**2 / 4)
    ceiling = least / NEARLY_BEST
    return prove(
        goal,
        gain_below(ceiling * t, framing_constants.best_parameter.hypothesis, rational(7, 3)),
        divide_by_parameter(x=gain(t), y=ceiling),
        known,
    )


@proves(framing_constants.estimate_reached)
def estimate_reached(goal: Term) -> Theorem:
    # With y = 1.25 gain, the condition is y sqrt(p) >= sqrt(p - 1) + 1.
    least, most, known = gain_range(as_term(3), rational(9, 4))
    root, previous = sqrt(p), sqrt(p - 1)
    roots = [square_root(x=p), square_root(x=p - 1)]
    reached = algebra(implies(p >= REACHES_ESTIMATE, 5 * least / 4 * root >= previous + 1), roots)
    not_yet = algebra(
        implies(between(2, p, REACHES_ESTIMATE - 1), 5 * most / 4 * root < previous + 1), roots
    )
    cleared = algebra(
        implies(
            y > 0,
            z >= 0,
            between(least, x, most),
            implies(5 * least / 4 * y >= z + 1, x / (3 * z + 3) >= 1 / (thousandths(3750) * y))
            & implies(5 * most / 4 * y < z + 1, x / (3 * z + 3) < 1 / (thousandths(3750) * y)),
        )
    )
    return prove(
        goal,
        [known, reached, not_yet, roots, sqrt_positive(x=p)],
        cleared(x=gain(3), y=root, z=previous),
    )


@proves(framing_constants.not_contained)
def not_contained(goal: Term) -> Theorem:
    # The condition leaves t <= 1, where the bound is at most (t^2 / 4)^2 / (t + 3) <= 1/64.
    length = t * sqrt(p - 1)
    unit_root = algebra(implies(p == 2, length == t), square_root(x=p - 1))
    small_gain = algebra(
        implies(t > 0, t <= 1, gain(t) <= t / 16),
        exp_above_tangent(x=-exponent),
        exp_monotone(x=-exponent, y=0),
        exp_zero,
    )
    small_bound = algebra(implies(between(0, t, 1), x <= t / 16, x / (t + 3) <= rational(1, 64)))
    theirs = algebra(implies(p == 2, rational(1, 64) < 1 / (36 * sqrt(p))), square_root(x=p))
    return prove(goal, unit_root, small_gain, small_bound(x=gain(t)), theirs)


@proves(framing_constants.contained_without_condition)
def contained_without_condition(goal: Term) -> Theorem:
    # 3 sqrt(p - 1) + 3 <= 6 sqrt(p), and the gain is above 1/6.
    *_, known = gain_range(as_term(3), rational(9, 4))
    roots = algebra(
        implies(p >= 2, between(0, sqrt(p - 1), sqrt(p)) & (sqrt(p) >= 1)),
        square_root(x=p),
        square_root(x=p - 1),
    )
    compared = algebra(implies(6 * x > 1, between(0, z, y), y >= 1, x / (3 * z + 3) > 1 / (36 * y)))
    return prove(goal, known, roots, compared(x=gain(3), y=sqrt(p), z=sqrt(p - 1)))
