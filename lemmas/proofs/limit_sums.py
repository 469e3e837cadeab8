"""How a pass changes the sums of the learners' and the model's tails, and of their squares."""

from netagg.audit import proves
from netagg.logic import (
    INT,
    REAL,
    SUM,
    VECTOR,
    Facts,
    Induction,
    Lambda,
    Lemma,
    Operand,
    Sum,
    Term,
    Theorem,
    Var,
    algebra,
    between,
    every,
    implies,
    prove,
    rational,
    show_all,
    substitute,
    unfold,
    use_at,
    variables,
)

from ..beyond import limit, sharp_lower
from ..beyond.limit import J, M, P, model_mass, upper_energy_form
from ..beyond.sharp_lower import C, E, F, K, Q, R, f, model_scale
from ..lemma_4_4 import eta
from ..vocabulary import HALF, N, j, k, n, s, x
from .elementary import times_zero
from .sharp_lower_model import (
    ON_PASSES,
    by_telescoping,
    model_ends,
    model_recurrence,
    model_step,
    product_recurrence,
)
from .sharp_lower_tails import ANY_PASS, learned_ends, learned_step
from .sums import sum_single

m = Var("m", INT)
z, energy = variables("z energy", REAL)
new, old, rest = variables("new old rest", VECTOR)

UPWARD = Induction([m], [{m: m - 1}])


def squares(tails: Term, last: Operand) -> Term:
    return Sum(N, 0, last, tails[N] ** 2)


# One pass, for any tails `new` that follow `old` with scale s and have the energy `rest`.

FOLLOWS = every(
    j,
    1,
    n,
    (2 * new[j] == s * old[j - 1] + new[j + 1])
    & (rest[j] == (new[j] - new[j + 1]) ** 2 + rest[j + 1]),
)


@Lemma
def sums_after_pass() -> Theorem:
    start = prove(
        implies(m == 0, (new[m] == new[0]) & (new[m + 1] == new[1]) & (rest[m + 1] == rest[1]))
    )

    def up_to_m(identity: Term, *sums: Term) -> Theorem:
        return algebra(
            implies(FOLLOWS, between(0, m, n), identity),
            start,
            unfold(*sums),
            use_at(FOLLOWS, m),
            induction=UPWARD,
        )

    now, before = SUM(new, 0, m), SUM(old, 0, m - 1)
    mass = up_to_m(
        now == s * before + new[0] - new[1] + new[m + 1], now, before, SUM(new, 0, m - 1)
    )

    # Square the recurrence: (2a - b)^2 = 2 (a - b)^2 + 2 a^2 - b^2.
    now, before = squares(new, m), squares(old, m - 1)
    edges = new[0] ** 2 - new[1] ** 2 + new[m + 1] ** 2
    squared = up_to_m(
        now == s**2 * before + edges - 2 * (rest[1] - rest[m + 1]), now, before, squares(new, m - 1)
    )
    return prove(
        implies(
            FOLLOWS & (n >= 1) & (new[n + 1] == 0) & (rest[n + 1] == 0),
            (SUM(new, 0, n) == s * SUM(old, 0, n - 1) + new[0] - new[1])
            & (
                squares(new, n)
                == s**2 * squares(old, n - 1) + new[0] ** 2 - new[1] ** 2 - 2 * rest[1]
            ),
        ),
        mass(m=n),
        squared(m=n),
        times_zero(x=new[n + 1], y=new[n + 1]),
    )


def _after_pass(tail: Term, scale: Term, energy: Term, *because: Theorem) -> Facts:
    """`sums_after_pass` for a tail and an energy in n and N; `because` holds for every N."""
    earlier = substitute(tail, {n: n - 1})
    roles = {new: Lambda(N, tail), old: Lambda(N, earlier), rest: Lambda(N, energy), s: scale}
    return [
        sums_after_pass(**{role.name: term for role, term in roles.items()}),
        show_all(substitute(FOLLOWS, roles), lambda index: [fact(N=index) for fact in because]),
    ]


@proves(limit.learned_sums)
def learned_sums(goal: Term) -> Theorem:
    # The boundary terms come to (1 - E)^2 - (1 - 2E)^2 - 2E (1 - 2E) = E^2.
    boundary = algebra(
        implies(ANY_PASS, C(k, n, 0) ** 2 - C(k, n, 1) ** 2 - 2 * Q(k, n, 1) == E**2),
        sharp_lower.learned_boundary,
    )
    steps = sharp_lower.learned_recurrence.theorem, learned_step.theorem
    return prove(
        goal,
        _after_pass(C(k, n, N), eta(k, n), Q(k, n, N), *steps),
        learned_ends(N=n + 1),
        sharp_lower.learned_boundary,
        boundary,
        unfolding=[M, P],
    )


@Lemma
def model_sums() -> Theorem:
    now, before = Sum(N, 0, n, F(n, N)), Sum(N, 0, n - 1, F(n - 1, N))
    return prove(
        implies(
            n >= 1,
            (now == model_scale * before + R(n))
            & (J(n) == model_scale**2 * J(n - 1) + 1 - (1 - R(n)) ** 2 - 2 * K(n, 1)),
        ),
        _after_pass(F(n, N), model_scale, K(n, N), model_recurrence.theorem, model_step.theorem),
        model_step(N=n + 1),
        model_ends(N=0),
        algebra(implies(n >= 1, F(n, 0) ** 2 == 1), model_ends(N=0)),
        sharp_lower.boundary_values,
        unfolding=[J],
    )


@Lemma
def model_mass_formula() -> Theorem:
    mass = Sum(N, 0, n, F(n, N))
    start = prove(
        implies(n == 0, mass == 1), sum_single(f=Lambda(N, F(n, N)), low=0), model_ends(N=0)
    )
    return algebra(
        implies(n >= 0, mass == model_mass),
        start,
        model_sums,
        product_recurrence,
        induction=ON_PASSES,
    )


@proves(limit.energy_from_above)
def energy_from_above(goal: Term) -> Theorem:
    multiplier = 4 * F(n, N) + 6 * f(n, N + 1)
    return by_telescoping(goal, 16 * n - 7, upper_energy_form, 12 * (n + 1 - N), multiplier)


@proves(limit.model_keeps_squares)
def model_keeps_squares(goal: Term) -> Theorem:
    # Here x is R_n and z is n.
    form = algebra(
        implies(n >= 1, (16 * n - 7) * K(n, 1) <= 4 * n * R(n) * (4 - R(n)) + (1 - R(n)) ** 2),
        limit.energy_from_above(N=1),
        sharp_lower.boundary_values,
    )
    little = algebra(
        implies(
            (z >= 4) & (x > 0) & (z * x**2 >= rational(1, 9)) & ((4 * z + 1) * x**2 <= HALF),
            (16 * z - 7) * energy <= 4 * z * x * (4 - x) + (1 - x) ** 2,
            2 * energy - 1 + (1 - x) ** 2 <= 3 * x**2,
        )
    )
    return prove(
        goal, model_sums, form, little(x=R(n), z=n, energy=K(n, 1)), sharp_lower.product_size
    )
