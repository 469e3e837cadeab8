"""Strong convexity of the mean of rho(v.Z), which depends on v only through its length."""

from netagg.logic import (
    REAL,
    Lemma,
    Operand,
    Term,
    Theorem,
    algebra,
    all_of,
    between,
    for_all,
    implies,
    prove,
    sqrt,
    use_at,
    variables,
)
from netagg.logic.terms import parts

from ..assumptions import square_root
from ..convex.function_means import across, along, average, r, tame, tangent_gap, times_linear
from ..convex.named_functions import dh, h
from ..convex.regularity import (
    strongly_convex,
    well_below_chord,
)
from ..convex.vocabulary import L, loss, mu, radius
from ..vocabulary import dot, e, k, norm2, s, t, u, v, x, y
from .convex_means import (
    combination_norm,
    difference_norm,
    label_measures,
    use_all,
)
from .elementary import compare_squares, times_monotone
from .gaussian_losses import rho
from .gaussian_means import G, average_is_radial, dot_bounded, scaled, scaling
from .gaussian_peaked import farther_out
from .gaussian_tactics import establish, take_means
from .sums import square_nonnegative
from .vectors import (
    norm_covers_entry,
    norm_nonnegative,
    same_vector,
)

reach, shift, pull = variables("reach shift pull", REAL)


def bent(function: Term, slope: Term, curvature: Term) -> Term:
    """Within |t| of 0 the function curves at least as much as it does at t."""
    above = tangent_gap(function, slope) >= curvature[t] * (y - x) ** 2 / 2
    return for_all(x, for_all(y, for_all(t, implies(abs(x) <= abs(t), abs(y) <= abs(t), above))))


def has_form(function: Term, profile: Term, centre: Operand, tilt: Operand) -> Term:
    """L is the mean of a profile around centre * e_k, less a linear term."""
    return for_all(v, L(function, k, v) == average(profile, k, v - centre * e(k)) - tilt * v[k])


BENT = tame(rho) & tame(h) & tame(dh) & bent(rho, h, dh) & (mu <= along(dh, reach))


def flattened(scale: Term) -> Term:
    """E rho(scale G) less mu/2 scale^2: still convex, for scales up to `reach`."""
    return across(rho, scale) - mu / 2 * (scale * scale)


def radial_slope(scale: Term) -> Term:
    return times_linear(h, 1, scale * e(1), e(1))


@Lemma
def flattened_above_tangent() -> Theorem:
    given = BENT & (abs(r) <= reach) & (abs(s) <= reach)
    start, end = scaled(r), scaled(s)
    at_z = prove(
        implies(
            given, tangent_gap(rho, h, start, end) >= dh[scaled(reach)] * (end - start) ** 2 / 2
        ),
        use_all(bent(rho, h, dh), start, end, scaled(reach)),
        [farther_out(s=scale, t=reach, x=G) for scale in (r, s)],
        scaling(r, s, reach),
    )
    gap = across(rho, s) - across(rho, r) - (s - r) * radial_slope(r)
    averaged = take_means(
        implies(given, gap >= (s - r) ** 2 / 2 * along(dh, reach)), at_z, scaling(r, s)
    )
    return algebra(
        implies(given, flattened(s) >= flattened(r) + (radial_slope(r) - mu * r) * (s - r)),
        averaged,
        times_monotone(x=mu, y=along(dh, reach), z=(s - r) ** 2),
        square_nonnegative(x=s - r),
    )


def length(vector: Term) -> Term:
    return sqrt(norm2(k, vector))


@Lemma
def length_facts() -> Theorem:
    size = length(v)
    return algebra(
        all_of(
            size >= 0,
            norm2(k, v) == size * size,
            norm2(k, v) == -size * -size,
            implies(reach >= 0, norm2(k, v) <= reach**2, size <= reach),
        ),
        square_root(x=norm2(k, v)),
        norm_nonnegative,
    )


@Lemma
def triangle_inequality() -> Theorem:
    mixed = t * u + (1 - t) * v
    first, second, overlap = variables("first second overlap", REAL)
    bounded = algebra(
        implies(
            first >= 0,
            second >= 0,
            overlap**2 <= first * first * (second * second),
            overlap <= first * second,
        )
    )
    expanded = (
        t * t * (first * first) + 2 * t * (1 - t) * overlap + (1 - t) * (1 - t) * (second * second)
    )
    slack = algebra(implies(between(0, t, 1), x <= y, t * (1 - t) * x <= t * (1 - t) * y))
    chord = t * first + (1 - t) * second
    squares = algebra(
        implies(between(0, t, 1), overlap <= first * second, expanded <= chord * chord),
        slack(x=overlap, y=first * second),
    )
    inside = algebra(implies(between(0, t, 1), first >= 0, second >= 0, chord >= 0))
    sides = {"first": length(u), "second": length(v)}
    return prove(
        implies(between(0, t, 1), length(mixed) <= t * length(u) + (1 - t) * length(v)),
        [fact(**sides, overlap=dot(k, u, v)) for fact in (bounded, squares)],
        inside(**sides),
        compare_squares(x=length(mixed), y=t * length(u) + (1 - t) * length(v)),
        combination_norm(s=t, t=1 - t),
        dot_bounded,
        [length_facts(v=each) for each in (u, v, mixed)],
    )


def below_chord(middle: Term, first: Term, second: Term) -> Term:
    chord = t * average(rho, k, first) + (1 - t) * average(rho, k, second)
    return average(rho, k, middle) <= chord - mu / 2 * t * (1 - t) * norm2(k, u - v)


@Lemma
def average_strongly_convex() -> Theorem:
    mixed = t * u + (1 - t) * v
    given = all_of(
        k >= 1, BENT, reach >= 0, norm2(k, u) <= reach**2, norm2(k, v) <= reach**2, between(0, t, 1)
    )
    middle, slope = length(mixed), radial_slope(length(mixed)) - mu * length(mixed)

    def flat(vector: Term) -> Term:
        return average(rho, k, vector) - mu / 2 * norm2(k, vector)

    def above_tangent(vector: Term, scale: Term) -> Term:
        return flat(vector) >= flat(mixed) + slope * (scale - middle)

    # The flattened mean is even in the scale, so it is above its tangent at -|u| as well as at |u|.
    ends = [(end, scale) for end in (u, v) for scale in (length(end), -length(end))]
    within = algebra(
        implies(between(0, t, 1), x <= reach, y <= reach, t * x + (1 - t) * y <= reach)
    )
    tangents = prove(
        implies(given, all_of(*(above_tangent(*end) for end in ends))),
        [flattened_above_tangent(r=middle, s=scale) for _, scale in ends],
        [average_is_radial(h=rho, u=end, r=scale) for end, scale in [*ends, (mixed, middle)]],
        [length_facts(v=each) for each in (u, v, mixed)],
        triangle_inequality,
        within(x=length(u), y=length(v)),
    )

    # Whatever the sign of that slope, one of the two pairs gives the chord.
    low, at_u, at_v = variables("low at_u at_v", REAL)
    chord = algebra(
        implies(
            between(0, t, 1),
            x >= 0,
            y >= 0,
            between(0, r, t * x + (1 - t) * y),
            *(
                value >= low + s * (scale - r)
                for value, size in ((at_u, x), (at_v, y))
                for scale in (size, -size)
            ),
            low <= t * at_u + (1 - t) * at_v,
        )
    )
    flat_chord = prove(
        implies(given, flat(mixed) <= t * flat(u) + (1 - t) * flat(v)),
        chord(
            x=length(u), y=length(v), r=middle, s=slope, low=flat(mixed), at_u=flat(u), at_v=flat(v)
        ),
        tangents,
        triangle_inequality,
        [length_facts(v=each) for each in (u, v, mixed)],
    )
    spread = algebra(
        mu / 2 * norm2(k, mixed) + mu / 2 * t * (1 - t) * norm2(k, u - v)
        == t * (mu / 2 * norm2(k, u)) + (1 - t) * (mu / 2 * norm2(k, v)),
        combination_norm(s=t, t=1 - t),
        difference_norm,
    )
    distributes = algebra(s * (x - y) == s * x - s * y)
    return prove(
        implies(given, below_chord(mixed, u, v)),
        flat_chord,
        spread,
        [
            distributes(s=weight, x=average(rho, k, end), y=mu / 2 * norm2(k, end))
            for weight, end in ((t, u), (1 - t, v))
        ],
    )


@Lemma
def shifted_stays_in_reach() -> Theorem:
    """The ball of that radius lies within radius + shift of shift * e_k."""
    in_ball = (k >= 1) & (radius >= 0) & (norm2(k, v) <= radius**2)
    last = algebra(implies(in_ball, v[k] >= -radius), norm_covers_entry(i=k))
    return algebra(
        implies(
            in_ball, shift >= 0, reach == radius + shift, norm2(k, v - shift * e(k)) <= reach**2
        ),
        same_vector(v - shift * e(k), 1 * v + -shift * e(k)),
        prove(implies(u == v, norm2(k, u) == norm2(k, v)))(
            u=v - shift * e(k), v=1 * v + -shift * e(k)
        ),
        combination_norm(s=1, u=v, t=-shift, v=e(k)),
        label_measures,
        last,
    )


@Lemma
def form_strongly_convex() -> Theorem:
    form = has_form(loss, rho, shift, pull)
    given = all_of(k >= 1, form, BENT, radius >= 0, shift >= 0, reach == radius + shift)
    mixed = t * u + (1 - t) * v
    moved_u, moved_v, moved = (each - shift * e(k) for each in (u, v, mixed))
    about_centre = prove(
        implies(
            given,
            parts(well_below_chord)[0],
            below_chord(moved, moved_u, moved_v),
        ),
        average_strongly_convex(u=moved_u, v=moved_v),
        [shifted_stays_in_reach(v=each) for each in (u, v)],
        same_vector(moved, t * moved_u + (1 - t) * moved_v),
        same_vector(u - v, moved_u - moved_v),
    )
    chord = algebra(implies(given, well_below_chord), about_centre, use_at(form, u, v, mixed))
    curved = strongly_convex(loss, k, mu, radius)
    return prove(implies(given, curved), establish(curved, chord, u, v, t))
