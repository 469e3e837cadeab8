"""From a convex function rho to the first regularity condition of a loss built on it.

Every inequality is proved at each point and then averaged, so no derivative passes under a mean.
"""

from netagg.logic import (
    FUNCTION,
    REAL,
    Facts,
    Lemma,
    Operand,
    Term,
    Theorem,
    Var,
    algebra,
    all_of,
    between,
    for_all,
    implies,
    prove,
    show_equal,
    sqrt,
    substitute,
    unfold,
    use_at,
    variables,
)
from netagg.logic.terms import parts

from ..assumptions import square_root
from ..convex.function_means import across, along, average, r, tame, tangent_gap, times_linear
from ..convex.named_functions import SQUARE, dh, h, square
from ..convex.regularity import (
    best_on_ray,
    convex,
    differentiable,
    epsilon,
    finite,
    has_gradient,
    strongly_convex,
    well_below_chord,
)
from ..convex.vocabulary import L, f, g, gamma_0, loss, mu, radius, z
from ..vocabulary import dot, e, k, norm2, s, t, u, v, x, y
from .convex_means import (
    MEANS,
    combination_norm,
    difference_norm,
    exhibit,
    fix,
    instance,
    label_measures,
    loss_of,
    meaning,
    use_all,
)
from .elementary import compare_squares, times_monotone
from .gaussian_means import (
    G,
    average_is_radial,
    average_of_square,
    dot_bounded,
    farther_out,
    scaled,
    scaling,
    square_is_tame,
)
from .gaussian_tactics import establish, everywhere, opened, take_means
from .sums import square_nonnegative, termwise
from .vectors import (
    dot_difference,
    norm_covers_entry,
    norm_nonnegative,
    products,
    same_vector,
)

rho = Var("rho", FUNCTION)
c, reach, shift, pull = variables("c reach shift pull", REAL)

TAME = (k >= 1) & tame(rho) & tame(h)


def near_tangent(function: Term, slope: Term, bound: Operand) -> Term:
    """The function is above each tangent, by at most `bound` times the squared step."""
    return for_all(x, for_all(y, between(0, tangent_gap(function, slope), bound * (y - x) ** 2)))


def bent(function: Term, slope: Term, curvature: Term) -> Term:
    """Within |t| of 0 the function curves at least as much as it does at t."""
    above = tangent_gap(function, slope) >= curvature[t] * (y - x) ** 2 / 2
    return for_all(x, for_all(y, for_all(t, implies(abs(x) <= abs(t), abs(y) <= abs(t), above))))


def has_form(function: Term, profile: Term, centre: Operand, tilt: Operand) -> Term:
    """L is the mean of a profile around centre * e_k, less a linear term."""
    return for_all(v, L(function, k, v) == average(profile, k, v - centre * e(k)) - tilt * v[k])


# Losses at a point


def loss_value(function: Term) -> Theorem:
    """A named loss at the prediction x and the label y is its formula."""
    (equation,) = unfold(function[x])
    formula = parts(equation.statement)[1]
    return prove(function[x][y] == formula[y], equation, _values_of_equal(g=function[x], h=formula))


@Lemma
def _values_of_equal() -> Theorem:
    return prove(implies(g == h, g[y] == h[y]))


def above_tangents(function: Term, slope: Term) -> Term:
    above = function[s][y] >= function[x][y] + slope[x][y] * (s - x)
    return for_all(x, for_all(y, for_all(s, above)))


@Lemma
def convex_from_tangents() -> Theorem:
    tangents, mixed = above_tangents(loss, f), t * x + (1 - t) * s
    chord = algebra(
        implies(tangents, instance(meaning(convex(loss)), y, x, s, t)),
        use_all(tangents, mixed, y, x),
        use_all(tangents, mixed, y, s),
    )
    return prove(implies(tangents, convex(loss)), establish(convex(loss), chord, y, x, s, t))


def of_residual(function: Term, profile: Term) -> Term:
    return for_all(x, for_all(y, function[x][y] == profile[x - y]))


@Lemma
def residual_mean() -> Theorem:
    given, mean_loss = (k >= 1) & tame(rho) & of_residual(loss, rho), average(rho, k, v - e(k))
    _, statistic, facts = opened(mean_loss)
    at_v = prove(
        implies(given, instance(meaning(finite(loss, k)), v) & (L(loss, k, v) == mean_loss)),
        facts,
        show_equal(
            loss_of(v),
            statistic,
            lambda at: [
                use_all(of_residual(loss, rho), dot(k, v, at), dot(k, e(k), at)),
                dot_difference(u=v, v=e(k), z=at),
            ],
        ),
        unfolding=MEANS,
    )
    return prove(
        implies(given, finite(loss, k) & (L(loss, k, v) == mean_loss)),
        at_v,
        establish(finite(loss, k), at_v, v),
    )


# Differentiability


@Lemma
def sum_dot() -> Theorem:
    return algebra(
        dot(k, u + v, z) == dot(k, u, z) + dot(k, v, z),
        termwise(products(u + v, z) == products(u, z) + products(v, z)),
        unfolding=[dot],
    )


@Lemma
def average_near_tangent() -> Theorem:
    tangents = near_tangent(rho, h, c)
    gap = average(rho, k, v + u) - average(rho, k, v) - times_linear(h, k, v, u)
    at_z = [use_all(tangents, dot(k, v, z), dot(k, v + u, z)), sum_dot(u=v, v=u)]
    above = take_means(implies(TAME, tangents, gap >= 0), at_z)
    below = take_means(
        implies(TAME, tangents, gap <= c * average(square, k, u)),
        at_z,
        integrable=square_is_tame,
        unfolding=[SQUARE],
    )
    return prove(
        implies(TAME, tangents, between(0, gap, c * norm2(k, u))), above, below, average_of_square
    )


def _small_remainder(function: Term, point: Term, gradient: Term) -> Term:
    remainder = L(function, k, point + u) - L(function, k, point) - dot(k, gradient, u)
    return for_all(u, between(0, remainder, norm2(k, u)))


@Lemma
def gradient_from_remainder() -> Theorem:
    """A remainder of at most |u|^2 makes z the gradient, with eta = epsilon."""
    small, goal = _small_remainder(loss, v, z), has_gradient(loss, k, v, z)
    some_eta = parts(instance(meaning(goal), epsilon))[1]
    within = parts(parts(instance(parts(some_eta)[0], epsilon))[0])[1]
    at_u = algebra(implies(small, instance(within, u)), use_at(small, u))
    at_epsilon = prove(
        implies(small, epsilon > 0, some_eta),
        exhibit(some_eta, epsilon),
        everywhere(within, at_u, u),
    )
    return prove(implies(small, goal), establish(goal, at_epsilon, epsilon))


def show_differentiable(given: Term, function: Term, gradient: Term, *facts: Facts) -> Theorem:
    """From the gradient at v, and linear facts that put its remainder at u in [0, |u|^2]."""
    goal, small = differentiable(function, k), _small_remainder(function, v, gradient)
    (at_v,), generalised = fix(meaning(goal), 1)
    at_u = prove(implies(given, instance(small, u)), facts, norm_nonnegative(v=u))(v=at_v)
    there = substitute(gradient, {v: at_v})
    return prove(
        implies(given, goal),
        unfold(goal),
        generalised,
        exhibit(instance(meaning(goal), at_v), there),
        gradient_from_remainder(loss=function, v=at_v, z=there),
        everywhere(substitute(small, {v: at_v}), at_u, u),
    )


# Strong convexity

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


# The second condition


def show_second_condition(goal: Term, best: Operand, is_best: Theorem) -> Theorem:
    """The condition under a hypothesis, from a theorem that `best` beats any t at gamma_0."""
    given, condition = parts(goal)
    at_ray = instance(meaning(condition), gamma_0)
    unbeaten = best_on_ray(parts(condition)[0], gamma_0, best)
    exhibited = prove(
        implies(given, at_ray), exhibit(parts(at_ray)[1], best), establish(unbeaten, is_best, t)
    )
    return prove(goal, establish(condition, exhibited, gamma_0))
