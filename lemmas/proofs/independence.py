"""Err_p is the same for every k > p, since a pass is determined by the first p entries of w."""

from netagg.audit import proves
from netagg.logic import (
    REAL,
    SUM,
    Facts,
    Induction,
    Lambda,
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
    substitute,
    use_at,
    variables,
)

from .. import instance, lemma_4_2, profile
from ..lemma_4_4 import T, eta
from ..vocabulary import Err, agree, i, j, k, n, p, w, x, y
from .elementary import times_zero
from .lemma_4_4 import IN_A_STEP, eta_positive, next_profile, starts_with_zero
from .one_pass_map import map_recurrence, map_support
from .profile import profile_signs, profile_squares
from .sums import sum_first, sum_split, termwise

image = T(k, w(k, p))
image_sum, image_squares = SUM(image, 2, p + 1), Sum(j, 2, p + 1, image[j] ** 2)

SAME_PROFILE = agree(w(k, p), w(n, p), p)
IN_BOTH = between(1, p, k - 2) & (p <= n - 2)


def on_other(term: Term) -> Term:
    """The term on the instance with n features."""
    return substitute(term, {k: n})


def balanced(scale: Term, error: Term, total: Term, squares: Term) -> Term:
    """The new profile sums to 1 - Err and its squares to Err - Err^2; its first entry is Err."""
    return (
        (scale > 0)
        & (scale * total > 0)
        & (error + scale * total == 1 - error)
        & (error**2 + scale**2 * squares + error**2 == error)
    )


@Lemma
def image_support() -> Theorem:
    return prove(
        implies(IN_A_STEP, i > p + 1, image[i] == 0),
        map_support(v=w(k, p), m=p),
        show_all(every(j, p + 1, k - 1, w(k, p)[j] == 0), lambda j: profile_signs(i=j)),
    )


@Lemma
def pass_is_balanced() -> Theorem:
    new, scale = w(k, p + 1), eta(k, p)
    new_squares = Lambda(j, new[j] ** 2)

    def past_support(j: Term) -> Facts:
        return [profile_signs(p=p + 1, i=j), times_zero(x=new[j], y=new[j])]

    # A sum over the new profile is its first entry, then entries 2..p+1, then zeros.
    three_parts = [
        [
            sum_first(f=f, low=1, high=k - 1),
            sum_split(f=f, low=2, middle=p + 1, high=k - 1),
            termwise(SUM(f, p + 2, k - 1) == 0, past_support),
        ]
        for f in (new, new_squares)
    ]

    # Those middle entries are eta T w, and they are positive.
    squared = algebra((x * y) ** 2 == x**2 * y**2)
    return prove(
        implies(IN_A_STEP, balanced(scale, Err(k, p + 1), image_sum, image_squares)),
        profile.profile_facts(p=p + 1),
        profile_squares(p=p + 1),
        three_parts,
        termwise(SUM(new, 2, p + 1) == scale * image_sum, lambda j: next_profile(i=j)),
        termwise(
            SUM(new_squares, 2, p + 1) == scale**2 * image_squares,
            lambda j: [next_profile(i=j), squared(x=scale, y=image[j])],
        ),
        eta_positive,
        sum_first(f=new, low=2, high=p + 1),
        profile_signs(p=p + 1, i=2),
        termwise(SUM(new, 3, p + 1) >= 0, lambda j: profile_signs(p=p + 1, i=j)),
    )


@Lemma
def balance_is_unique() -> Theorem:
    scale, error, S, Q, other_scale, other_error = variables(
        "scale error S Q other_scale other_error", REAL
    )
    # Eliminating the error leaves a linear equation for the scale.
    is_solution = (scale * (2 * Q + S**2) == S) & (S != 0)
    solved = algebra(implies(balanced(scale, error, S, Q), is_solution))
    cancel = algebra(implies(x * y == S, scale * y == S, S != 0, x == scale))
    return prove(
        implies(
            balanced(scale, error, S, Q),
            balanced(other_scale, other_error, S, Q),
            (scale == other_scale) & (error == other_error),
        ),
        solved,
        solved(scale=other_scale, error=other_error),
        cancel(x=other_scale, y=2 * Q + S**2),
    )


@Lemma
def same_image() -> Theorem:
    """T w obeys the same recurrence on both instances, from the end of its support."""
    return prove(
        implies(IN_BOTH, SAME_PROFILE, i >= 2, image[i] == on_other(image)[i]),
        [
            [image_support(k=size), starts_with_zero(k=size), map_recurrence(k=size, v=w(size, p))]
            for size in (k, n)
        ],
        use_at(SAME_PROFILE, i - 1),
        induction=Induction([p + 2 - i], [{i: i + 1}]),
    )


@Lemma
def same_next_profile() -> Theorem:
    # The two images have the same sum and squares, hence the same scale and the same error.
    same_scalars = prove(
        implies(IN_BOTH, SAME_PROFILE, (eta(k, p) == eta(n, p)) & (Err(k, p + 1) == Err(n, p + 1))),
        termwise(image_sum == on_other(image_sum), lambda j: same_image(i=j)),
        termwise(image_squares == on_other(image_squares), lambda j: same_image(i=j)),
        pass_is_balanced,
        pass_is_balanced(k=n),
        balance_is_unique(
            scale=eta(k, p),
            error=Err(k, p + 1),
            other_scale=eta(n, p),
            other_error=Err(n, p + 1),
            S=image_sum,
            Q=image_squares,
        ),
    )
    return prove(
        implies(IN_BOTH, SAME_PROFILE, between(1, i, p + 1), w(k, p + 1)[i] == w(n, p + 1)[i]),
        same_scalars,
        same_image,
        [[next_profile(k=size), profile.profile_facts(k=size, p=p + 1)] for size in (k, n)],
    )


@Lemma
def same_profile() -> Theorem:
    # The first pass gives w_1 = Err_1 = 1/2 on every instance.
    return prove(
        implies(p >= 1, p < k, p < n, SAME_PROFILE),
        [[lemma_4_2.first_pass(k=size), profile.profile_facts(k=size)] for size in (k, n)],
        show_all(SAME_PROFILE, lambda j: same_next_profile(p=p - 1, i=j)),
        induction=Induction([p], [{p: p - 1}]),
    )


@proves(instance.same_for_every_k)
def same_for_every_k(goal: Term) -> Theorem:
    return prove(
        goal,
        same_profile,
        use_at(SAME_PROFILE, 1),
        profile.profile_facts,
        profile.profile_facts(k=n),
    )
