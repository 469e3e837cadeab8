"""(14): the profile is a mixture of the vectors T^n e_1, and so are its tails."""

from netagg.audit import proves
from netagg.logic import (
    SUM,
    Induction,
    Lambda,
    Lemma,
    Operand,
    Product,
    Sum,
    Term,
    Theorem,
    algebra,
    as_term,
    between,
    every,
    implies,
    prove,
    show_all,
    unfold,
    use_at,
)
from netagg.logic.terms import conjuncts

from .. import lemma_4_2, lemma_4_4, theorem_2_1
from ..lemma_4_4 import T, eta, impulse, weight
from ..lemma_4_5 import tail
from ..vocabulary import HALF, Err, N, e, i, j, k, n, p, r, s, w, x
from .elementary import product_empty, product_last, product_positive, times_positive, times_zero
from .lemma_4_4 import IN_A_STEP, starts_with_zero
from .one_pass_map import (
    FROM_THE_RIGHT,
    impulse_border,
    impulse_recurrence,
    map_outside,
    map_recurrence,
)
from .profile import IN_A_PASS, last_coefficient, profile_tail
from .sums import sum_empty, sum_first, termwise


def mixed(passes: Term, age: Term, entry: Operand) -> Term:
    """An entry of the sum of the vectors T^(age - n) e_1, weighted as after these passes."""
    return Sum(n, 1, passes, weight(k, n, passes) * impulse(k, age - n)[entry])


def mixed_tails(length: Operand) -> Term:
    """The sum of the tails of T^(p - n) e_1, weighted as after pass p."""
    return Sum(n, 1, p, weight(k, n, p) * tail(k, p - n, length))


IS_MIXTURE = every(j, 1, k - 1, w(k, p)[j] == mixed(p, p, j))
ETAS = Lambda(r, eta(k, r))


@Lemma
def newest_weight() -> Theorem:
    return algebra(
        weight(k, p, p) == Err(k, p), product_empty(f=ETAS, low=p, high=p - 1), unfolding=[weight]
    )


@Lemma
def older_weight() -> Theorem:
    return algebra(
        implies(n <= p, weight(k, n, p + 1) * x == eta(k, p) * (weight(k, n, p) * x)),
        product_last(f=ETAS, low=n, high=p),
        unfolding=[weight],
    )


@proves(theorem_2_1.weights_positive)
def weights_positive(goal: Term) -> Theorem:
    return prove(
        goal,
        last_coefficient(p=n),
        product_positive(f=ETAS, low=n, high=p - 1),
        show_all(every(r, n, p - 1, eta(k, r) > 0), lambda r: lemma_4_4.recurrence(p=r)),
        times_positive(x=Err(k, n), y=Product(r, n, p - 1, eta(k, r))),
        unfolding=[weight],
    )


@Lemma
def map_of_mixture() -> Theorem:
    """T is linear: the mixture of the images obeys the recurrence that T obeys."""
    image = mixed(p, p + 1, i)

    vanishes = prove(
        implies((i <= 1) | (i >= k), image == 0),
        termwise(
            image == 0,
            lambda n: [
                impulse_border(n=p + 1 - n),
                times_zero(x=weight(k, n, p), y=impulse(k, p + 1 - n)[i]),
            ],
        ),
    )

    recurs = image == HALF * mixed(p, p, i - 1) + HALF * mixed(p, p + 1, i + 1)
    each_term = algebra(
        implies(
            IN_A_STEP,
            i >= 2,
            between(1, n, p),
            s * impulse(k, p + 1 - n)[i]
            == (s * impulse(k, p - n)[i - 1] + s * impulse(k, p + 1 - n)[i + 1]) / 2,
        ),
        impulse_recurrence(n=p + 1 - n),
    )
    return prove(
        implies(IN_A_STEP, IS_MIXTURE, T(k, w(k, p))[i] == image),
        vanishes,
        map_outside(v=w(k, p)),
        termwise(recurs, lambda n: each_term(n=n, s=weight(k, n, p))),
        map_recurrence(v=w(k, p)),
        starts_with_zero,
        use_at(IS_MIXTURE, i - 1),
        induction=FROM_THE_RIGHT,
    )


@proves(lemma_4_4.mixture)
def mixture(goal: Term) -> Theorem:
    # Pass p + 1 scales every older term by eta_p and adds Err_(p+1) e_1.
    older = Sum(n, 1, p, weight(k, n, p + 1) * impulse(k, p + 1 - n)[i])
    grows = prove(
        implies(
            p >= 0,
            mixed(p + 1, p + 1, i) == eta(k, p) * mixed(p, p + 1, i) + Err(k, p + 1) * e(1)[i],
        ),
        unfold(mixed(p + 1, p + 1, i), impulse(k, 0)),
        termwise(
            older == eta(k, p) * mixed(p, p + 1, i),
            lambda n: older_weight(n=n, x=impulse(k, p + 1 - n)[i]),
        ),
        newest_weight(p=p + 1),
    )

    # The first pass has no older terms, and its error is 1/2.
    first = algebra(
        implies(k >= 2, mixed(as_term(1), as_term(1), i) == HALF * e(1)[i]),
        grows(p=0),
        unfold(mixed(as_term(0), as_term(1), i)),
        lemma_4_2.first_pass,
    )

    # Every later pass does the same to the profile, by (12).
    return prove(
        goal,
        lemma_4_4.first_profile,
        lemma_4_4.recurrence,
        show_all(
            lemma_4_4.mixture.conclusion,
            lambda j: [
                first(i=j),
                use_at(lemma_4_4.first_profile.conclusion, j),
                grows(i=j),
                map_of_mixture(i=j),
                use_at(conjuncts(lemma_4_4.recurrence.conclusion)[1], j),
            ],
        ),
        induction=Induction([p], [{p: p - 1}]),
    )


@proves(theorem_2_1.tail_is_mixture)
def tail_is_mixture(goal: Term) -> Theorem:
    # A tail is its first entry plus the next tail, and the last tail is empty.
    vector = impulse(k, n)
    peeled = algebra(
        implies(N < k - 1, s * tail(k, n, N) == s * vector[N + 1] + s * tail(k, n, N + 1))
        & implies(N >= k - 1, s * tail(k, n, N) == 0),
        sum_first(f=vector, low=N + 1, high=k - 1),
        sum_empty(f=vector, low=N + 1, high=k - 1),
        unfolding=[tail],
    )

    def each_term(n: Term) -> Theorem:
        return peeled(n=p - n, s=weight(k, n, p))

    # So (14) sums to the tails, one entry at a time from the right.
    summed = prove(
        implies(IN_A_PASS, N >= 0, SUM(w(k, p), N + 1, k - 1) == mixed_tails(N)),
        termwise(mixed_tails(N) == 0, each_term),
        termwise(mixed_tails(N) == mixed(p, p, N + 1) + mixed_tails(N + 1), each_term),
        sum_empty(f=w(k, p), low=N + 1, high=k - 1),
        sum_first(f=w(k, p), low=N + 1, high=k - 1),
        lemma_4_4.mixture(p=p - 1),
        use_at(IS_MIXTURE, N + 1),
        induction=Induction([k - N], [{N: N + 1}]),
    )
    return prove(goal, summed, profile_tail)
