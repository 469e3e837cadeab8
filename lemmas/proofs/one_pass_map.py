"""The map T of (13) and the vectors T^n e_1: recurrences that stand in for the halving sum."""

from netagg.logic import (
    IF,
    INT,
    SUM,
    Induction,
    Lemma,
    Sum,
    Theorem,
    Var,
    algebra,
    between,
    every,
    implies,
    prove,
    unfold,
    use_at,
)

from ..lemma_4_4 import T, impulse
from ..vocabulary import HALF, N, e, i, j, k, n, v, x
from .elementary import power_step, power_zero
from .sums import sum_empty, sum_first

m = Var("m", INT)

FROM_THE_RIGHT = Induction([k - i], [{i: i + 1}])


@Lemma
def halved_weight() -> Theorem:
    """The weight 2^-n, for `prove`."""
    return algebra(
        implies(n == 0, HALF**n * x == x) & implies(n >= 0, HALF ** (n + 1) * x == HALF**n * x / 2),
        power_zero(x=HALF),
        power_step(x=HALF),
    )


@Lemma
def halving_sum_step() -> Theorem:
    """A halving sum is the mean of its first entry and the halving sum of the others."""
    whole = Sum(n, 0, m, HALF ** (n + 1) * v[i - 1 + n])
    rest = Sum(n, 0, m - 1, HALF ** (n + 1) * v[i + n])
    return prove(
        implies(m >= 0, whole == (v[i - 1] + rest) / 2),
        unfold(whole, rest, Sum(n, 0, m - 1, HALF ** (n + 1) * v[i - 1 + n])),
        halved_weight(n=m, x=v[i - 1 + m]),
        induction=Induction([m], [{m: m - 1}]),
    )


@Lemma
def map_outside() -> Theorem:
    return prove(implies((i <= 1) | (i >= k), T(k, v)[i] == 0), unfolding=[T])


@Lemma
def map_recurrence() -> Theorem:
    """T backwards. The last entry also takes in what the cut at k - 1 drops."""
    dropped = IF(i == k - 1, v[k - 1] / 4, 0)
    return prove(
        implies(between(2, i, k - 1), T(k, v)[i] == (v[i - 1] + T(k, v)[i + 1]) / 2 + dropped),
        halving_sum_step(m=k - i),
        halving_sum_step(m=k - i - 1, i=i + 1),
        unfold(Sum(n, 0, k - i - 2, HALF ** (n + 1) * v[i + 1 + n])),
        unfolding=[T],
    )


@Lemma
def map_support() -> Theorem:
    """If v vanishes past m, then T v vanishes past m + 1."""
    vanishes = every(j, m + 1, k - 1, v[j] == 0)
    return prove(
        implies(vanishes, i > m + 1, T(k, v)[i] == 0),
        map_recurrence,
        map_outside,
        use_at(vanishes, i - 1, k - 1),
        induction=FROM_THE_RIGHT,
    )


@Lemma
def map_tail_recurrence() -> Theorem:
    """If the cut drops nothing, the tails of T v obey the recurrence of its entries."""
    image = T(k, v)
    tail, next_tail = SUM(image, N + 1, k - 1), SUM(image, N + 2, k - 1)
    return prove(
        implies(v[k - 1] == 0, N >= 1, tail == (SUM(v, N, k - 1) + next_tail) / 2),
        map_recurrence(i=N + 1),
        map_outside(i=N + 2),
        [
            [sum_first(f=f, low=low, high=k - 1), sum_empty(f=f, low=low, high=k - 1)]
            for f, low in [(image, N + 1), (image, N + 2), (image, N + 3), (v, N), (v, N + 1)]
        ],
        induction=Induction([k - N], [{N: N + 1}]),
    )


@Lemma
def map_whole_tail() -> Theorem:
    """T v starts with 0, so its tails past 0 and past 1 are equal."""
    return prove(
        implies(k >= 2, SUM(T(k, v), 1, k - 1) == SUM(T(k, v), 2, k - 1)),
        sum_first(f=T(k, v), low=1, high=k - 1),
        map_outside(i=1),
    )


# The vectors T^n e_1


@Lemma
def impulse_border() -> Theorem:
    """T^0 e_1 is e_1, and every later vector vanishes outside 2..k-1."""
    entry = impulse(k, n)[i]
    return prove(
        implies(n == 0, entry == IF(i == 1, 1, 0))
        & implies(n >= 1, (i <= 1) | (i >= k), entry == 0),
        unfold(impulse(k, n), e(1)[i]),
        map_outside(v=impulse(k, n - 1)),
    )


@Lemma
def impulse_support() -> Theorem:
    return prove(
        implies(n >= 0, i > n + 1, impulse(k, n)[i] == 0),
        unfold(impulse(k, n)),
        impulse_border,
        map_recurrence(v=impulse(k, n - 1)),
        induction=Induction([n, k - i], [{n: n - 1, i: i - 1}, {n: n - 1}, {i: i + 1}]),
    )


@Lemma
def impulse_recurrence() -> Theorem:
    """Up to n = k - 2 the cut drops nothing."""
    now, before = impulse(k, n), impulse(k, n - 1)
    return prove(
        implies(between(1, n, k - 2), i >= 2, now[i] == (before[i - 1] + now[i + 1]) / 2),
        unfold(now),
        map_recurrence(v=before),
        impulse_support,
        impulse_support(i=i + 1),
        impulse_support(n=n - 1, i=i - 1),
        impulse_support(n=n - 1),
    )
