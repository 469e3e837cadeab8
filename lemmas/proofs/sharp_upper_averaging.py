"""One pass of plain averaging: what it does to the residual, and that learning does no worse."""

from netagg.audit import proves
from netagg.logic import (
    IF,
    SUM,
    Lemma,
    Sum,
    Term,
    Theorem,
    algebra,
    between,
    every,
    implies,
    prove,
    show_all,
    unfold,
    use_at,
)

from .. import lemma_4_2, lemma_4_4
from ..assumptions import learners_minimise
from ..beyond import sharp_upper
from ..beyond.sharp_upper import residual, roughness, smoothed
from ..lemma_4_4 import running_mean, unscaled_input
from ..vocabulary import (
    Err,
    X,
    a,
    dot,
    e,
    error,
    j,
    k,
    learn,
    mse,
    n,
    norm2,
    p,
    total,
    x,
    y,
)
from .sharp_upper_nash import ON_N
from .sums import sum_last, termwise
from .vectors import measures_of_agreeing, products, total_unit

sigma = smoothed(k, p)
energy, rough = norm2(k, sigma), roughness(k, sigma)
HAS_NEXT_PASS = sharp_upper.dissipation.hypothesis


@Lemma
def residual_signs() -> Theorem:
    """The residual is non-negative, and its first entry is 0."""
    zeros = every(j, 1, k - p - 1, a(k, p)[j] == 0)
    negatives = every(j, k - p, k - 1, a(k, p)[j] < 0)
    return prove(
        implies(
            HAS_NEXT_PASS, between(1, n, k), (residual[n] >= 0) & implies(n == 1, residual[n] == 0)
        ),
        lemma_4_2.signs,
        lemma_4_2.last_gap,
        use_at(zeros, n),
        use_at(negatives, n, k - 1),
        unfolding=[e],
    )


@Lemma
def smoothed_recurrence() -> Theorem:
    """Each entry is the mean of the one before it and of the residual's next entry."""
    return prove(
        implies(
            k >= 2,
            implies(n == 0, sigma[n] == 0)
            & implies(between(1, n, k - 1), 2 * sigma[n] == sigma[n - 1] + residual[n + 1])
            & implies(n == k, sigma[n] == sigma[n - 1]),
        ),
        unfold(running_mean(residual, n)),
        unfolding=[smoothed],
    )


@Lemma
def smoothed_sums() -> Theorem:
    """The mass and the energy of the first n + 1 entries, with entry n counted twice."""
    mass, squares = SUM(sigma, 1, n), Sum(j, 1, n, sigma[j] ** 2)
    rises = Sum(j, 1, n, (sigma[j] - sigma[j - 1]) ** 2)
    old_mass, old_squares = Sum(j, 1, n + 1, residual[j]), Sum(j, 1, n + 1, residual[j] ** 2)

    # With y = (x + r) / 2: r = 2y - x, and r^2 = 2y^2 - x^2 + 2(y - x)^2.
    return algebra(
        implies(
            HAS_NEXT_PASS,
            between(0, n, k - 1),
            (mass + sigma[n] == old_mass) & (squares + sigma[n] ** 2 + 2 * rises == old_squares),
        ),
        unfold(mass, squares, rises, old_mass, old_squares),
        unfold(Sum(j, 1, n, residual[j]), Sum(j, 1, n, residual[j] ** 2)),
        smoothed_recurrence,
        residual_signs(n=n + 1),
        induction=ON_N,
    )


@proves(sharp_upper.smoothed_is_distribution)
def smoothed_is_distribution(goal: Term) -> Theorem:
    # Means of non-negative numbers are non-negative.
    non_negative = prove(
        implies(HAS_NEXT_PASS, between(0, n, k), sigma[n] >= 0),
        smoothed_recurrence,
        residual_signs(n=n + 1),
        induction=ON_N,
    )

    # The mass is the residual's: the label's coefficients sum to 1 and the predictor's to 0.
    return prove(
        goal,
        show_all(every(j, 1, k, sigma[j] >= 0), lambda j: non_negative(n=j)),
        smoothed_recurrence(n=0),
        smoothed_recurrence(n=k),
        smoothed_sums(n=k - 1),
        sum_last(f=sigma, low=1, high=k),
        termwise(Sum(j, 1, k, residual[j]) == SUM(e(k), 1, k) - SUM(a(k, p), 1, k)),
        total_unit(i=k),
        lemma_4_2.zero_sum(i=k),
        unfolding=[total, a],
    )


@Lemma
def error_is_mse() -> Theorem:
    return prove(Err(k, p) == mse(k, a(k, p)), unfolding=[Err, error, a])


@proves(sharp_upper.dissipation)
def dissipation(goal: Term) -> Theorem:
    miss = a(k, p) - e(k)
    old_energy = algebra(
        Err(k, p) == products(residual, residual),
        error_is_mse,
        termwise(products(miss, miss) == products(residual, residual)),
        unfolding=[mse, norm2, dot],
    )
    last_entry = algebra(
        implies(
            k >= 2,
            energy + 2 * rough
            == Sum(j, 1, k - 1, sigma[j] ** 2)
            + sigma[k - 1] ** 2
            + 2 * Sum(j, 1, k - 1, (sigma[j] - sigma[j - 1]) ** 2),
        ),
        smoothed_recurrence(n=k),
        unfolding=[norm2, dot, roughness, SUM],
    )
    return prove(goal, old_energy, last_entry, smoothed_sums(n=k - 1))


@proves(sharp_upper.averaging_is_no_better)
def averaging_is_no_better(goal: Term) -> Theorem:
    # Away from the last entry the residual is -a, so its running means are those of a, negated.
    negated = prove(
        implies(between(0, n, k - 2), sigma[n] == -running_mean(a(k, p), n)),
        smoothed_recurrence,
        unfold(running_mean(a(k, p), n)),
        unfolding=[e],
        induction=ON_N,
    )

    # The last learner could keep its input and even out the last two entries of the residual.
    b = unscaled_input
    weight = (1 + b[k - 1] - b[k]) / 2
    choice = weight * X(k) + 1 * b
    miss = choice - e(k)
    feature = algebra(
        weight * X(k)[n] == IF(n == k, weight, IF((n == k - 1) & (n >= 1), -weight, 0)),
        unfolding=[X],
    )
    leaves_sigma = prove(
        implies(HAS_NEXT_PASS, between(1, n, k), miss[n] == -sigma[n]),
        feature,
        lemma_4_4.swept_entries(v=a(k, p)),
        use_at(every(j, 1, k - 2, b[j] == running_mean(a(k, p), j)), n),
        residual_signs(n=1),
        [negated(n=index) for index in (n, k - 2)],
        [smoothed_recurrence(n=index) for index in (k - 1, k)],
        unfolding=[e],
    )
    same_square = algebra(implies(x == -y, x * x == y * y))
    same_error = prove(
        implies(HAS_NEXT_PASS, mse(k, choice) == energy),
        termwise(
            products(miss, miss) == products(sigma, sigma),
            lambda j: [leaves_sigma(n=j), same_square(x=miss[j], y=sigma[j])],
        ),
        unfolding=[mse, norm2, dot],
    )

    # Its real output is at least as good as that choice.
    return prove(
        goal,
        same_error,
        learners_minimise(i=k, v=b, s=weight, t=1),
        lemma_4_4.update_from_swept,
        measures_of_agreeing(u=a(k, p + 1), v=learn(k, k, b)),
        error_is_mse(p=p + 1),
    )
