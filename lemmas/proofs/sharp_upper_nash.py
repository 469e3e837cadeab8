"""The discrete Nash inequality behind the sharp upper bound."""

from netagg.audit import proves
from netagg.logic import (
    IF,
    INT,
    REAL,
    SUM,
    Induction,
    Lambda,
    Lemma,
    Sum,
    Term,
    Theorem,
    algebra,
    between,
    define,
    every,
    implies,
    prove,
    rational,
    show_all,
    unfold,
    use_at,
    variables,
)

from ..beyond import sharp_upper
from ..beyond.sharp_upper import roughness
from ..vocabulary import dot, j, k, n, norm2, total, v, x, y
from .sums import cauchy_schwarz, square_nonnegative, sum_split, termwise

height, rough, z = variables("height rough z", REAL)

ON_N = Induction([n], [{n: n - 1}])

# Where the largest of the entries 0..n stands.
peak = define(
    "peak",
    [v, n],
    INT,
    lambda peak: IF(n <= 0, 0, IF(v[n] > v[peak(v, n - 1)], n, peak(v, n - 1))),
    measure=[n],
)


@Lemma
def peak_is_largest() -> Theorem:
    top = peak(v, n)
    return prove(
        implies(n >= 0, between(0, top, n) & implies(between(0, j, n), v[j] <= v[top])),
        unfold(top),
        induction=ON_N,
    )


def parabola(point: Term) -> Term:
    return point * (height - point)


def area(point: Term) -> Term:
    """Twice the integral of the parabola from 0."""
    return height * point**2 - rational(2, 3) * point**3


def mean_between(start: Term, end: Term) -> Term:
    """The mean of the parabola between two points."""
    return (parabola(start) + parabola(end)) / 2 + (end - start) ** 2 / 6


def rise_at(index: Term) -> Term:
    return v[index] - v[index - 1]


rise, mean = rise_at(j), mean_between(v[j - 1], v[j])


def up_to(last: Term, summand: Term) -> Term:
    return Sum(j, 1, last, summand)


@Lemma
def telescoping() -> Theorem:
    """The rises times the means add up to an area, and the means to a sum of parabolas."""
    sums = [up_to(n, term) for term in (rise * mean, mean, v[j], v[j] ** 2, rise**2)]
    swept, means, entries, entry_squares, rise_squares = sums
    return algebra(
        implies(
            v[0] == 0,
            n >= 0,
            (2 * swept == area(v[n]))
            & (means + parabola(v[n]) / 2 == height * entries - entry_squares + rise_squares / 6),
        ),
        prove(implies(n == 0, v[n] == v[0])),
        unfold(*sums),
        induction=ON_N,
    )


@Lemma
def mean_bounds() -> Theorem:
    """The mean lies in [0, height^2 / 4], as the parabola does."""
    average, middle = mean_between(x, y), (x + y) / 2
    at_most = algebra(
        average == height**2 / 4 - (middle - height / 2) ** 2 - (y - x) ** 2 / 12,
    )
    return algebra(
        implies(between(0, x, height), between(0, y, height), between(0, average, height**2 / 4)),
        at_most,
    )


@Lemma
def height_bound() -> Theorem:
    """If the entries lie in [0, height] and entry n reaches it, height^6 / 9 is at most
    G height^2 (height - z), where G is the roughness and z = |v|^2 - G / 6."""
    within = every(j, 0, k, between(0, v[j], height))
    setting = sharp_upper.nash.hypothesis & within & between(0, n, k) & (v[n] == height)
    ceiling, G = height**2 / 4, roughness(k, v)

    # Each mean W is non-negative, and W^2 <= W height^2 / 4.
    scaled = algebra(implies(between(0, x, y), x * x <= y * x))
    each_mean = prove(
        implies(within, between(1, j, k), (mean >= 0) & (mean**2 <= ceiling * mean)),
        use_at(within, j, j - 1),
        mean_bounds(x=v[j - 1], y=v[j]),
        scaled(x=mean, y=ceiling),
    )

    # The sums up to n are at most the whole sums, and the whole sum of means at most height - z.
    rises, means, mean_squares = up_to(n, rise**2), up_to(n, mean), up_to(n, mean**2)
    slack = height - (norm2(k, v) - G / 6)
    partial_sums = prove(
        implies(
            setting,
            between(0, rises, G) & between(0, means, slack) & (mean_squares <= ceiling * means),
        ),
        termwise(mean_squares <= ceiling * means, lambda j: each_mean(j=j)),
        [
            [
                termwise(
                    Sum(j, low, high, rise**2) >= 0, lambda j: square_nonnegative(x=rise_at(j))
                ),
                termwise(Sum(j, low, high, mean) >= 0, lambda j: each_mean(j=j)),
            ]
            for low, high in ((1, n), (n + 1, k))
        ],
        [sum_split(f=Lambda(j, term), low=1, middle=n, high=k) for term in (rise**2, mean)],
        telescoping(n=k),
        algebra(implies(between(0, v[k], height), parabola(v[k]) >= 0)),
        algebra(implies(SUM(v, 1, k) == 1, height * SUM(v, 1, k) == height)),
        use_at(within, k),
        unfolding=[roughness, total, norm2, dot],
    )

    # Cauchy-Schwarz on the rises and the means up to n, whose products add up to height^3 / 6.
    swept = up_to(n, rise * mean)
    whole_area = algebra(implies(2 * swept == area(v[n]), v[n] == height, 6 * swept == height**3))
    fg, ff, gg = variables("fg ff gg", REAL)
    chain = algebra(
        implies(
            6 * fg == height**3,
            fg * fg <= ff * gg,
            between(0, ff, rough),
            between(0, x, y),
            gg <= ceiling * x,
            height**6 <= 9 * rough * height**2 * y,
        )
    )
    return prove(
        implies(setting, (G >= 0) & (height**6 <= 9 * G * height**2 * slack)),
        partial_sums,
        telescoping,
        whole_area,
        cauchy_schwarz(f=Lambda(j, rise), g=Lambda(j, mean), low=1, high=n),
        chain(fg=swept, ff=rises, gg=mean_squares, rough=G, x=means, y=slack),
    )


@Lemma
def eliminate_height() -> Theorem:
    # 27 m^4 - 256 z^3 (m - z) = (3m - 4z)^2 (2 m^2 + (m + 4z)^2) is non-negative.
    quartic = algebra(256 * z**3 * (height - z) <= 27 * height**4)
    return algebra(
        implies(
            height > 0,
            rough >= 0,
            height**6 <= 9 * rough * height**2 * (height - z),
            rough >= rational(256, 243) * z**3,
        ),
        quartic,
    )


@proves(sharp_upper.nash)
def nash(goal: Term) -> Theorem:
    position, G = peak(v, k), roughness(k, v)
    top = v[position]
    non_negative = every(j, 1, k, v[j] >= 0)

    # The largest entry bounds the others, and it is positive since they sum to 1.
    return prove(
        goal,
        peak_is_largest(n=k, j=0),
        show_all(
            every(j, 0, k, between(0, v[j], top)),
            lambda j: [peak_is_largest(n=k, j=j), use_at(non_negative, j)],
        ),
        termwise(SUM(v, 1, k) <= 0, lambda j: peak_is_largest(n=k, j=j)),
        height_bound(height=top, n=position),
        eliminate_height(height=top, rough=G, z=norm2(k, v) - G / 6),
        unfolding=[total],
    )
