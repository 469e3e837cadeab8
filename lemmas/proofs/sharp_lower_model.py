"""The product R and the model F that the sharp lower bound compares the learners with."""

from collections.abc import Callable

from netagg.audit import proves
from netagg.logic import (
    REAL,
    Induction,
    Lambda,
    Lemma,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    rational,
    substitute,
    unfold,
    variables,
)
from netagg.logic.terms import parts

from ..beyond import sharp_lower
from ..beyond.sharp_lower import F, K, R, energy_form, f, model_scale
from ..vocabulary import HALF, N, i, j, n, x, y
from .elementary import product_empty, product_last, times_zero
from .sums import sum_empty, sum_first

z, energy = variables("z energy", REAL)

ON_PASSES = Induction([n], [{n: n - 1}])
DOWNWARD = Induction([n + 1 - N], [{N: N + 1}])

# The product


@Lemma
def product_recurrence() -> Theorem:
    factor = Lambda(i, (4 * i - 3) / (4 * i - 1))
    return algebra(
        implies(n == 0, R(n) == 1) & implies(n >= 1, (4 * n - 1) * R(n) == (4 * n - 3) * R(n - 1)),
        product_empty(f=factor, low=1, high=n),
        product_last(f=factor, low=1, high=n),
        unfolding=[R],
    )


@Lemma
def first_products() -> Theorem:
    return prove(
        implies(n == 1, R(n) == rational(1, 3))
        & implies(n == 2, R(n) == rational(5, 21))
        & implies(n == 3, R(n) == rational(15, 77)),
        [product_recurrence(n=index) for index in range(4)],
    )


@proves(sharp_lower.product_size)
def product_size(goal: Term) -> Theorem:
    # n R^2 rises and (4n + 1) R^2 falls.
    step = algebra(
        implies(
            z >= 2,
            x > 0,
            (4 * z - 1) * y == (4 * z - 3) * x,
            (y > 0) & (z * y**2 >= (z - 1) * x**2) & ((4 * z + 1) * y**2 <= (4 * z - 3) * x**2),
        )
    )
    return algebra(
        goal, first_products, product_recurrence, step(z=n, x=R(n - 1), y=R(n)), induction=ON_PASSES
    )


# The model's tails


@Lemma
def model_ends() -> Theorem:
    return prove(
        implies(n >= 0, N == 0, F(n, N) == 1) & implies(N > n, F(n, N) == 0), unfold(F(n, N))
    )


@Lemma
def model_recurrence() -> Theorem:
    """The defining recurrence holds past N = n too, where every term is 0."""
    return algebra(
        implies(n >= 1, N >= 1, 2 * F(n, N) == model_scale * F(n - 1, N - 1) + F(n, N + 1)),
        unfold(F(n, N)),
        model_ends(N=N + 1),
        model_ends(n=n - 1, N=N - 1),
    )


def three_term_defect(at_pass: Term, position: Term | int) -> Term:
    """The difference of the sides of the three-term relation."""
    left, right = parts(sharp_lower.three_terms.conclusion)
    return substitute(left - right, {n: at_pass, N: position})


@proves(sharp_lower.three_terms)
def three_terms(goal: Term) -> Theorem:
    defect = three_term_defect(n, N)

    # Past N = n every term is 0.
    outside = algebra(
        implies(N > n, defect == 0), [model_ends(N=N + d) for d in (-1, 0, 1)], unfolding=[f]
    )

    # At N = 1 the relation is the recurrence, for which the scale 4n / (4n - 1) was chosen.
    at_one = algebra(
        implies(n >= 1, N == 1, defect == 0),
        model_recurrence,
        model_ends(N=N - 1),
        model_ends(n=n - 1, N=N - 1),
        unfolding=[f],
    )

    # In between, the defect obeys the recurrence itself.
    earlier = three_term_defect(n - 1, N - 1)
    nearby = [2 * F(n, N + d) == z * F(n - 1, N + d - 1) + F(n, N + d + 1) for d in (-1, 0, 1)]
    inherited = algebra(
        implies(*nearby, 2 * defect == z * earlier + three_term_defect(n, N + 1)), unfolding=[f]
    )
    return prove(
        goal,
        outside,
        at_one,
        inherited(z=model_scale),
        [model_recurrence(N=N + d) for d in (-1, 0, 1)],
        times_zero(x=model_scale, y=earlier),
        induction=Induction([n, n + 1 - N], [{n: n - 1, N: N - 1}, {N: N + 1}]),
    )


@Lemma
def first_tail() -> Theorem:
    # The relation at N = 2 and the recurrence at N = 1, 2 leave F_n(1) in terms of F_(n-1)(1).
    step = algebra(
        implies(n >= 1, (4 * n - 1) * F(n, 1) == 2 + (4 * n - 3) * F(n - 1, 1)),
        sharp_lower.three_terms(N=2),
        [model_recurrence(N=position) for position in (1, 2)],
        model_ends(n=n - 1, N=0),
        unfolding=[f],
    )
    return algebra(
        implies(n >= 0, F(n, 1) == 1 - R(n)),
        step,
        model_ends(N=1),
        product_recurrence,
        induction=ON_PASSES,
    )


@proves(sharp_lower.boundary_values)
def boundary_values(goal: Term) -> Theorem:
    return algebra(goal, first_tail, model_ends(N=0), sharp_lower.three_terms(N=1), unfold(f(n, 1)))


@Lemma
def model_positive() -> Theorem:
    return algebra(
        implies(between(0, N, n), F(n, N) > 0),
        model_recurrence,
        model_ends,
        model_ends(N=N + 1),
        induction=Induction([n, n - N], [{n: n - 1, N: N - 1}, {N: N + 1}]),
    )


@proves(sharp_lower.model_falls)
def model_falls(goal: Term) -> Theorem:
    # The first drop is R_n, and the three-term relation hands the sign on.
    first = prove(
        implies(n >= 0, N == 0, f(n, N + 1) > 0),
        first_tail,
        model_ends,
        product_recurrence,
        sharp_lower.product_size,
        unfolding=[f],
    )
    return algebra(
        goal, first, model_positive, sharp_lower.three_terms, induction=Induction([N], [{N: N - 1}])
    )


# The model's energy


@Lemma
def model_step() -> Theorem:
    """From N to N + 1 the tail loses one drop and the energy loses its square."""
    squares = {"f": Lambda(j, f(n, j) ** 2), "low": N + 1, "high": n + 1}
    return prove(
        (F(n, N) == f(n, N + 1) + F(n, N + 1))
        & implies(N <= n, K(n, N) == f(n, N + 1) ** 2 + K(n, N + 1))
        & implies(N > n, (K(n, N) == 0) & (F(n, N) == 0) & (f(n, N + 1) == 0)),
        sum_first(**squares),
        sum_empty(**squares),
        model_ends,
        model_ends(N=N + 1),
        unfolding=[K, f],
    )


@Lemma
def model_nonnegative() -> Theorem:
    return algebra(
        implies(n >= 0, N >= 0, (F(n, N) >= 0) & (f(n, N + 1) >= 0) & (K(n, N) >= 0)),
        sharp_lower.model_falls,
        model_step,
        induction=DOWNWARD,
    )


@proves(sharp_lower.past_the_peak)
def past_the_peak(goal: Term) -> Theorem:
    # A drop that does not grow has F(N) <= (2N - 3) f(N + 1), so the next does not grow either.
    before, drop, after = f(n, N), f(n, N + 1), f(n, N + 2)
    peaked = between(1, N, n) & (drop <= before)
    small_tail = algebra(implies(peaked, F(n, N) <= (2 * N - 3) * drop), sharp_lower.three_terms)
    keeps_shrinking = algebra(
        implies(peaked, after <= drop),
        small_tail,
        sharp_lower.three_terms(N=N + 1),
        sharp_lower.model_falls,
        unfold(drop),
    )
    return algebra(
        goal, keeps_shrinking, model_step, model_nonnegative(N=N + 1), induction=DOWNWARD
    )


def by_telescoping(
    goal: Term, factor: Term, form: Callable[[Term], Term], weight: Term, multiplier: Term
) -> Theorem:
    """Compare factor * K(N) with form(N), downward from N = n + 1.

    A difference of the form is `factor` times a squared drop, plus `weight` times a square, less
    `multiplier` times the defect of the three-term relation. The weight keeps one sign.
    """
    drop, growth, defect = f(n, N + 1), f(n, N + 1) - f(n, N), three_term_defect(n, N)
    identity = algebra(
        form(N) - form(N + 1) == factor * drop**2 + weight * growth**2 - multiplier * defect,
        unfold(drop),
    )
    signs = algebra(
        implies(weight >= 0, weight * x**2 >= 0) & implies(weight <= 0, weight * x**2 <= 0)
    )
    peeled = algebra(
        implies(N <= n, factor * K(n, N) == factor * drop**2 + factor * K(n, N + 1)), model_step
    )
    return prove(
        goal,
        algebra(implies(N == n + 1, goal), model_step),
        peeled,
        identity,
        signs(x=growth),
        sharp_lower.three_terms,
        times_zero(x=multiplier, y=defect),
        induction=DOWNWARD,
    )


@proves(sharp_lower.energy_from_below)
def energy_from_below(goal: Term) -> Theorem:
    multiplier = 4 * F(n, N) + 4 * f(n, N) + 2 * f(n, N + 1)
    return by_telescoping(goal, 16 * n + 1, energy_form, 2 - 4 * n, multiplier)


@proves(sharp_lower.boundary_energy)
def boundary_energy(goal: Term) -> Theorem:
    # Here x is R_n and z is n. Both parts of the minimum are large enough since x is small.
    small = (z >= 3) & (x > 0) & ((4 * z + 1) * x**2 <= HALF)
    needed = (1 - x) ** 2 * x / (1 - 2 * x)
    by_drop = algebra(implies(small, (x + 1 / (4 * z - 1)) * (1 - x) >= needed))
    form = (16 * z + 4) * x * (1 - x) + (1 - x) ** 2 + (12 * z + 2) * x**2
    by_form = algebra(implies(small, (16 * z + 1) * energy >= form, energy >= needed))
    return prove(
        goal,
        by_drop(x=R(n), z=n),
        by_form(x=R(n), z=n, energy=K(n, 1)),
        sharp_lower.product_size,
        sharp_lower.boundary_values,
        sharp_lower.energy_from_below(N=1),
    )
