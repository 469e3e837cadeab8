"""Lemma 4.4 up to (13): a pass is a sweep of averages, then the last learner's scale."""

from netagg.audit import proves
from netagg.logic import (
    IF,
    REAL,
    Facts,
    Induction,
    Lemma,
    Sum,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    ratio,
    show_all,
    substitute,
    unfold,
    use_at,
    variables,
)
from netagg.logic.terms import conjuncts

from .. import lemma_4_1, lemma_4_2, lemma_4_4, note_1, profile
from ..lemma_4_1 import A, last_scale, middle_scale, offset
from ..lemma_4_4 import T, eta, input_scale, last_input, running_mean, swept, unscaled_input
from ..vocabulary import HALF, Err, a, e, i, j, k, learn, p, predictor, r, v, w
from .elementary import times_zero
from .learner import learn_of_agreeing
from .one_pass_map import FROM_THE_RIGHT, halved_weight, map_outside, map_recurrence
from .profile import last_coefficient, profile_signs
from .sums import square_nonnegative, termwise
from .vectors import agree_at

s, t, x, y, z = variables("s t x y z", REAL)

IN_A_STEP = lemma_4_4.recurrence.hypothesis


@proves(lemma_4_4.first_profile)
def first_profile(goal: Term) -> Theorem:
    first_pass = conjuncts(lemma_4_2.first_pass.conclusion)[0]
    return prove(
        goal,
        lemma_4_2.first_pass,
        show_all(lemma_4_4.first_profile.conclusion, lambda j: use_at(first_pass, k - j)),
        unfolding=[w, offset, e],
    )


# The sweep of averages


@Lemma
def partly_swept() -> Theorem:
    """After the averages up to i come running means, the last one twice, then untouched entries."""
    expected = IF(j < i, running_mean(v, j), IF(j == i, running_mean(v, i - 1), v[j]))
    return prove(
        implies(v[1] == 0, i >= 1, j >= 1, swept(i, v)[j] == expected),
        unfold(swept(i, v), A(i, swept(i - 1, v))[j], running_mean(v, i - 1)),
        induction=Induction([i], [{i: i - 1, j: entry} for entry in (j, i - 1, i)]),
    )


@proves(lemma_4_4.swept_entries)
def swept_entries(goal: Term) -> Theorem:
    means = conjuncts(lemma_4_4.swept_entries.conclusion)[0]
    return prove(
        goal,
        show_all(means, lambda index: partly_swept(i=k - 1, j=index)),
        partly_swept(i=k - 1, j=k - 1),
        partly_swept(i=k - 1, j=k),
    )


@proves(lemma_4_4.running_mean_sum)
def running_mean_sum(goal: Term) -> Theorem:
    def weighted(position: Term, last: Term) -> Term:
        return Sum(r, 2, last, HALF ** (position - r + 2) * v[r])

    # One more step halves every earlier weight and gives the new entry the weight 1/2.
    written_out = prove(
        implies(j >= 0, running_mean(v, j) == weighted(j, j + 1)),
        unfold(running_mean(v, j), weighted(j, j + 1)),
        termwise(
            weighted(j, j) == HALF * weighted(j - 1, j),
            lambda r: halved_weight(n=j - r + 1, x=v[r]),
        ),
        halved_weight(n=j - j, x=v[j + 1]),
        induction=Induction([j], [{j: j - 1}]),
    )
    return prove(goal, written_out)


@Lemma
def starts_with_zero() -> Theorem:
    """Before the last pass, a_1 and with it the last entry of w are 0."""
    return prove(
        implies(IN_A_STEP, (a(k, p)[1] == 0) & (w(k, p)[k - 1] == 0)),
        profile_signs(i=k - 1),
        unfolding=[w],
    )


@Lemma
def means_are_map() -> Theorem:
    """The running means of a and the entries of -T w obey one recurrence."""
    return prove(
        implies(IN_A_STEP, between(2, i, k), -running_mean(a(k, p), k - i) == T(k, w(k, p))[i]),
        unfold(running_mean(a(k, p), k - i), w(k, p)[i - 1]),
        map_recurrence(v=w(k, p)),
        map_outside(v=w(k, p)),
        starts_with_zero,
        induction=FROM_THE_RIGHT,
    )


# The learners of pass p + 1


@Lemma
def output_is_swept() -> Theorem:
    """Each learner before the last outputs a multiple of the plain averages so far."""
    start, parent, output = a(k, p), predictor(k, p + 1, i - 1), predictor(k, p + 1, i)
    before = swept(i - 1, start)
    parent_scale, step_scale = parent[k] / start[k], middle_scale(k, i, parent)
    is_multiple = output[j] == output[k] / start[k] * swept(i, start)[j]

    # The first learner repeats its parent.
    unit_scale = algebra(implies(x != 0, x / x * y == y))
    first = prove(
        implies(IN_A_STEP, i == 1, between(1, j, k), is_multiple),
        lemma_4_2.first_vertex_idle(p=p + 1),
        use_at(substitute(lemma_4_2.first_vertex_idle.conclusion, {p: p + 1}), j, k),
        last_coefficient,
        unit_scale(x=start[k], y=start[j]),
        unfold(swept(i, start)),
    )

    # A middle learner averages, which commutes with scaling, and scales again.
    scaled_mean = algebra(s * ((x + y) / 2) == (s * x + s * y) / 2)
    rescaled = algebra(implies(z != 0, s * (y / z * x) == s * y / z * x))
    return prove(
        implies(IN_A_STEP, between(1, i, k - 1), between(1, j, k), is_multiple),
        first,
        lemma_4_1.middle_map(v=parent),
        use_at(substitute(lemma_4_1.middle_map.conclusion, {v: parent}), j, k),
        unfold(output, swept(i, start), A(i, before)[j], A(i, parent)[j], A(i, parent)[k]),
        scaled_mean(s=parent_scale, x=before[i - 1], y=before[i]),
        rescaled(s=step_scale, x=swept(i, start)[j], y=parent[k], z=start[k]),
        last_coefficient,
        induction=Induction([i], [{i: i - 1, j: entry} for entry in (j, i - 1, i)]),
    )


@proves(lemma_4_4.input_is_swept)
def input_is_swept(goal: Term) -> Theorem:
    positive, multiple = conjuncts(lemma_4_4.input_is_swept.conclusion)
    scale_positive = algebra(
        implies(IN_A_STEP, positive), lemma_4_2.last_range(p=p + 1, i=k - 1), last_coefficient
    )
    return prove(goal, scale_positive, show_all(multiple, lambda j: output_is_swept(i=k - 1, j=j)))


def _input_entries(*entries: Term) -> Facts:
    """Facts that give these entries of the last learner's input."""
    multiple = conjuncts(lemma_4_4.input_is_swept.conclusion)[1]
    return [lemma_4_4.input_is_swept, use_at(multiple, *entries)]


@proves(lemma_4_4.update_from_swept)
def update_from_swept(goal: Term) -> Theorem:
    scaled = input_scale * unscaled_input
    received, on_scaled, on_unscaled = (
        learn(k, k, v) for v in (last_input, scaled, unscaled_input)
    )
    return prove(
        goal,
        lemma_4_4.input_is_swept,
        learn_of_agreeing(i=k, u=last_input, v=scaled),
        note_1.scale_invariance(i=k, t=input_scale, v=unscaled_input),
        show_all(
            lemma_4_4.update_from_swept.conclusion,
            lambda j: [agree_at(received, on_scaled, j), agree_at(on_scaled, on_unscaled, j)],
        ),
        unfold(a(k, p + 1), predictor(k, p + 1, k)),
    )


@Lemma
def eta_positive() -> Theorem:
    # The last two averages have a positive sum, like those that the last learner receives.
    pair = unscaled_input[k - 1] + unscaled_input[k]
    pair_positive = algebra(
        implies(IN_A_STEP, pair > 0),
        lemma_4_2.last_scale_positive(p=p + 1),
        _input_entries(k - 1, k),
    )

    # The scale divides that sum by its square and other squares.
    squares = Sum(j, 1, k - 2, unscaled_input[j] ** 2)
    quotient = algebra(implies(x > 0, y >= 0, ratio(x, 2 * y + x**2) > 0), unfolding=[ratio])
    return prove(
        implies(IN_A_STEP, eta(k, p) > 0),
        pair_positive,
        termwise(squares >= 0, lambda j: square_nonnegative(x=unscaled_input[j])),
        quotient(x=pair, y=squares),
        unfolding=[eta, last_scale],
    )


@Lemma
def sign_moves() -> Theorem:
    return algebra((-x * y == -(x * y)) & (x * -y == -(x * y)))


@proves(lemma_4_4.profile_from_means)
def profile_from_means(goal: Term) -> Theorem:
    return prove(
        goal,
        profile.profile_facts(p=p + 1),
        lemma_4_4.update_from_swept,
        use_at(lemma_4_4.update_from_swept.conclusion, k - i),
        lemma_4_1.last_map(v=unscaled_input),
        use_at(substitute(lemma_4_1.last_map.conclusion, {v: unscaled_input}), k - i),
        starts_with_zero,
        partly_swept(v=a(k, p), i=k - 1, j=k - i),
        sign_moves(x=eta(k, p), y=running_mean(a(k, p), k - i)),
        means_are_map,
        unfolding=[w, eta, A, offset, e],
    )


@Lemma
def next_profile() -> Theorem:
    """(12) past the first entry."""
    return algebra(
        implies(IN_A_STEP, between(2, i, k - 1), w(k, p + 1)[i] == eta(k, p) * T(k, w(k, p))[i]),
        lemma_4_4.profile_from_means,
    )


@proves(lemma_4_4.recurrence)
def recurrence(goal: Term) -> Theorem:
    image, error = T(k, w(k, p)), Err(k, p + 1)
    error_first = algebra(x * e(1)[i] == IF(i == 1, x, 0), unfolding=[e])
    return prove(
        goal,
        eta_positive,
        profile.profile_facts(p=p + 1),
        show_all(
            conjuncts(lemma_4_4.recurrence.conclusion)[1],
            lambda j: [
                next_profile(i=j),
                map_outside(v=w(k, p), i=j),
                times_zero(x=eta(k, p), y=image[j]),
                error_first(x=error, i=j),
            ],
        ),
    )


@proves(lemma_4_4.map_is_simulated)
def map_is_what_learners_do(goal: Term) -> Theorem:
    return prove(
        goal,
        map_outside(v=w(k, p), i=1),
        _input_entries(k - i),
        starts_with_zero,
        partly_swept(v=a(k, p), i=k - 1, j=k - i),
        means_are_map,
        sign_moves(x=input_scale, y=running_mean(a(k, p), k - i)),
    )
