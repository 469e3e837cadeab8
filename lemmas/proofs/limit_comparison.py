"""The learners' tails against the model's: bounds on their sums, from the falling ratio."""

from netagg.audit import proves
from netagg.logic import (
    Induction,
    Lambda,
    Lemma,
    Sum,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    unfold,
)

from ..beyond import limit, sharp_lower
from ..beyond.limit import J, M, P, model_mass
from ..beyond.sharp_lower import C, E, F, Q, f, rho
from ..vocabulary import N, i, k, n, s, t, x, y
from .limit_sums import UPWARD, energy, m, model_mass_formula, squares, z
from .profile import last_coefficient
from .sharp_lower import tail_from_ratio
from .sharp_lower_model import (
    model_ends,
    model_nonnegative,
)
from .sharp_lower_tails import ANY_PASS, learned_ends, learned_step
from .sums import cauchy_schwarz, sum_empty, termwise


@Lemma
def both_fall() -> Theorem:
    return prove(
        implies(
            ANY_PASS,
            between(0, i, N),
            N <= n + 1,
            (rho(k, n, N) <= rho(k, n, i)) & (F(n, N) <= F(n, i)),
        ),
        sharp_lower.ratio_falls(N=N - 1),
        model_nonnegative(N=N - 1),
        unfolding=[f],
        induction=Induction([N], [{N: N - 1}]),
    )


@Lemma
def tail_below_model() -> Theorem:
    """The ratio starts at 1 - E and ends at 0."""
    return algebra(
        implies(ANY_PASS, between(0, N, n), between(0, C(k, n, N), (1 - E) * F(n, N))),
        both_fall(i=0),
        both_fall(i=N, N=n + 1),
        [tail_from_ratio(N=position) for position in (0, N, n + 1)],
        sharp_lower.learned_boundary,
        sharp_lower.model_falls,
        model_ends(N=0),
    )


@proves(limit.squares_bounds)
def squares_bounds(goal: Term) -> Theorem:
    tails = Lambda(N, C(k, n, N))

    # For neighbouring tails a, b and any t, t (a^2 - b^2) <= t^2 a^2 + (1 - t) (a - b)^2.
    def bound(tail: Term, so_far: Term, energy: Term) -> Term:
        return t * tail**2 + t**2 * so_far - (1 - t) * energy

    one_step = algebra(bound(x, z, (x - y) ** 2 + energy) <= bound(y, z + x**2, energy))
    before, so_far = squares(tails, m - 2), squares(tails, m - 1)
    summed = prove(
        implies(
            ANY_PASS,
            between(0, m, n + 1),
            bound(C(k, n, 0), squares(tails, -1), Q(k, n, 0))
            <= bound(C(k, n, m), so_far, Q(k, n, m)),
        ),
        unfold(so_far),
        one_step(x=C(k, n, m - 1), y=C(k, n, m), z=before, energy=Q(k, n, m)),
        learned_step(N=m - 1),
        induction=UPWARD,
    )

    # Sum over all tails, with t = 2E.
    spread = algebra(
        implies(ANY_PASS, 1 - E <= 4 * E * P(k, n)),
        summed(t=2 * E, m=n + 1),
        sum_empty(f=Lambda(N, C(k, n, N) ** 2), low=0, high=-1),
        learned_ends(N=n + 1),
        learned_step(N=0),
        sharp_lower.learned_boundary,
        last_coefficient(p=n + 1),
        unfolding=[P],
    )

    # From above, tail by tail.
    each_square = algebra(implies(between(0, x, y * z), x**2 <= y**2 * z**2))
    return prove(
        goal,
        spread,
        termwise(
            squares(tails, n) <= (1 - E) ** 2 * Sum(N, 0, n, F(n, N) ** 2),
            lambda N: [tail_below_model(N=N), each_square(x=C(k, n, N), y=1 - E, z=F(n, N))],
        ),
        unfolding=[P, J],
    )


@Lemma
def mass_against_squares() -> Theorem:
    """M^2 J is at most the model's squared mass times P."""
    tail, model = C(k, n, N), F(n, N)
    mass, masses, products, model_squares = (
        Sum(N, 0, n, term) for term in (tail, model, tail * model, model**2)
    )

    # Chebyshev: the ratio and the model fall together, so (F_i - F_N)(C_i F_N - C_N F_i) >= 0.
    def pair(one: Term, other: Term) -> Term:
        crossed = C(k, n, one) * F(n, other) - C(k, n, other) * F(n, one)
        return (F(n, one) - F(n, other)) * crossed

    alike = algebra(
        implies(
            (x >= 0) & (y >= 0),
            ((x <= y) & (s <= t)) | ((y <= x) & (t <= s)),
            (x - y) * (s * x * y - t * y * x) >= 0,
        )
    )
    each_pair = prove(
        implies(ANY_PASS, between(0, i, n), between(0, N, n), pair(i, N) >= 0),
        alike(x=F(n, i), y=F(n, N), s=rho(k, n, i), t=rho(k, n, N)),
        both_fall,
        both_fall(i=N, N=i),
        [[tail_from_ratio(N=index), sharp_lower.model_falls(N=index)] for index in (i, N)],
    )

    # Summed over both indices, the pairs come to twice the difference of the two sides.
    def row(index: Term) -> Term:
        return Sum(N, 0, n, pair(index, N))

    tail_i, model_i = C(k, n, i), F(n, i)
    expanded = row(i) == (
        tail_i * model_i * masses + model_i * products - model_i**2 * mass - tail_i * model_squares
    )
    one_row = algebra(expanded, termwise(expanded))
    rows = Sum(i, 0, n, row(i))
    nonnegative = prove(
        implies(ANY_PASS, rows >= 0),
        termwise(rows >= 0, lambda i: termwise(row(i) >= 0, lambda N: each_pair(i=i, N=N))),
    )
    twice = masses * products + products * masses - mass * model_squares - model_squares * mass
    chebyshev = algebra(
        implies(ANY_PASS, mass * model_squares <= masses * products),
        termwise(rows == twice, lambda index: one_row(i=index)),
        nonnegative,
    )

    # Cauchy-Schwarz bounds the sum of the products.
    combined = algebra(
        implies((x >= 0) & (y > 0), x * y <= s * t, t * t <= z * y, x**2 * y <= s**2 * z)
    )
    return prove(
        implies(
            ANY_PASS, J(n) > 0, (M(k, n) >= 0) & (M(k, n) ** 2 * J(n) <= model_mass**2 * P(k, n))
        ),
        chebyshev,
        cauchy_schwarz(f=Lambda(N, tail), g=Lambda(N, model), low=0, high=n),
        combined(x=mass, y=J(n), z=P(k, n), s=masses, t=products),
        termwise(mass >= 0, lambda N: tail_below_model(N=N)),
        model_mass_formula,
        unfolding=[M, P, J],
    )
