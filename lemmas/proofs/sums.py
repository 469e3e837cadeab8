"""Finite sums: the general facts that the other proofs instantiate."""

from collections.abc import Callable
from functools import cache

from netagg.logic import (
    INT,
    REAL,
    SUM,
    VECTOR,
    Facts,
    Induction,
    Lemma,
    Sum,
    Term,
    Theorem,
    Var,
    algebra,
    between,
    every,
    implies,
    prove,
    show_all,
    unfold,
    use_at,
    variables,
)
from netagg.logic.kernel import KernelError, instantiate
from netagg.logic.terms import (
    ADD,
    MULTIPLY,
    NEGATE,
    SUBTRACT,
    Number,
    is_application,
    parts,
    substitute,
    subterms,
    with_parts,
)

low, high, middle, j, m = variables("low high middle j m", INT)
f, g = variables("f g", VECTOR)
x = Var("x", REAL)

ON_LENGTH = Induction([high - low + 1], [{high: high - 1}])


def termwise(relation: Term, because: Callable[[Term], Facts] = lambda _: ()) -> Facts:
    """Facts that give a relation between sums, from the reasons why it holds for each term.

    The relation is =, <= or >= between linear combinations of sums over one range, where a side
    may be 0; for example Sum(j, 1, k, f[j]) == s * Sum(j, 1, k, g[j]) + Sum(j, 1, k, h[j]).
    `because(j)` supplies facts for the same relation between the terms at an index j in range.
    """
    named: dict[Var, Term] = {}
    pattern = with_parts(relation, (_pattern(side, named) for side in parts(relation)))
    rule = instantiate(_termwise_rule(pattern), named)
    return [rule, show_all(parts(rule.statement)[0], because)]


def _pattern(side: Term, named: dict[Var, Term]) -> Term:
    """The side with variables for its summands, range and coefficients, recorded in `named`."""
    if is_application(side, SUM):
        summand, first, last = parts(side)
        if named.setdefault(low, first) is not first or named.setdefault(high, last) is not last:
            raise KernelError("termwise needs sums over one range, written the same way")
        named[function := Var(f"f{len(named)}", VECTOR)] = summand
        return SUM(function, low, high)
    if is_application(side, ADD, SUBTRACT, NEGATE):
        return with_parts(side, [_pattern(part, named) for part in parts(side)])
    if is_application(side, MULTIPLY):
        named[coefficient := Var(f"c{len(named)}", REAL)] = parts(side)[0]
        return coefficient * _pattern(parts(side)[1], named)
    if isinstance(side, Number) and side.value == 0:
        return side
    raise KernelError("termwise needs each part to be a sum, coefficient * sum, or 0")


def _terms_at(relation: Term, index: Term) -> Term:
    if is_application(relation, SUM):
        return parts(relation)[0][index]
    return with_parts(relation, (_terms_at(part, index) for part in parts(relation)))


@cache
def _termwise_rule(relation: Term) -> Theorem:
    # The relation holds for the sums up to m, by induction on m <= high.
    sums = [term for term in subterms(substitute(relation, {high: m})) if is_application(term, SUM)]
    each_term = every(j, low, high, _terms_at(relation, j))
    up_to_m = algebra(
        implies(each_term, m <= high, substitute(relation, {high: m})),
        unfold(*sums),
        use_at(each_term, m),
        induction=Induction([m - low + 1], [{m: m - 1}]),
    )
    return prove(implies(each_term, relation), up_to_m(m=high))


@Lemma
def sum_empty() -> Theorem:
    return prove(implies(high < low, SUM(f, low, high) == 0), unfolding=[SUM])


@Lemma
def sum_last() -> Theorem:
    return prove(
        implies(low <= high, SUM(f, low, high) == SUM(f, low, high - 1) + f[high]),
        unfold(SUM(f, low, high)),
    )


@Lemma
def sum_single() -> Theorem:
    return prove(SUM(f, low, low) == f[low], sum_last(high=low), sum_empty(high=low - 1))


@Lemma
def sum_split() -> Theorem:
    whole, front, back = SUM(f, low, high), SUM(f, low, middle), SUM(f, middle + 1, high)
    return prove(
        implies(between(low - 1, middle, high), whole == front + back),
        unfold(whole, back),
        induction=ON_LENGTH,
    )


@Lemma
def sum_first() -> Theorem:
    return prove(
        implies(low <= high, SUM(f, low, high) == f[low] + SUM(f, low + 1, high)),
        sum_split(middle=low),
        sum_single,
    )


@Lemma
def sum_shift() -> Theorem:
    """The sum of f(j + m) over a range is the sum of f over that range moved by m."""
    shifted, moved = Sum(j, low, high, f[j + m]), SUM(f, low + m, high + m)
    return prove(shifted == moved, unfold(shifted, moved), induction=ON_LENGTH)


@Lemma
def sum_reverse() -> Theorem:
    """The sum of f(m - j) over a range is the sum of f over that range reflected."""
    reflected, first, last = Sum(j, low, high, f[m - j]), m - high, m - low
    return prove(
        reflected == SUM(f, first, last),
        unfold(reflected),
        sum_first(low=first, high=last),
        sum_empty(low=first, high=last),
        induction=ON_LENGTH,
    )


@Lemma
def sum_of_one_term() -> Theorem:
    """If only the term at m can be non-zero, the sum is that term."""
    others_vanish = every(j, low, high, implies(j != m, f[j] == 0))
    return prove(
        implies(others_vanish, between(low, m, high), SUM(f, low, high) == f[m]),
        termwise(SUM(f, low, m - 1) == 0, lambda j: use_at(others_vanish, j)),
        termwise(SUM(f, m + 1, high) == 0, lambda j: use_at(others_vanish, j)),
        sum_split(middle=m),
        sum_last(high=m),
    )


@Lemma
def sum_covers_term() -> Theorem:
    """A sum of non-negative terms is at least its term at m."""
    none_negative = every(j, low, high, f[j] >= 0)
    return prove(
        implies(none_negative, between(low, m, high), SUM(f, low, high) >= f[m]),
        termwise(SUM(f, low, m - 1) >= 0, lambda j: use_at(none_negative, j)),
        termwise(SUM(f, m + 1, high) >= 0, lambda j: use_at(none_negative, j)),
        sum_split(middle=m),
        sum_last(high=m),
    )


@Lemma
def sum_constant() -> Theorem:
    constant = Sum(j, low, high, x)
    return algebra(
        implies(low - 1 <= high, constant == (high - low + 1) * x),
        unfold(constant),
        induction=ON_LENGTH,
    )


@Lemma
def square_nonnegative() -> Theorem:
    return algebra(x * x >= 0)


@Lemma
def cauchy_schwarz() -> Theorem:
    ff, fg, gg = (Sum(j, low, high, u[j] * v[j]) for u, v in ((f, f), (f, g), (g, g)))
    s, t = variables("s t", REAL)

    # Every sum of squares (s f + t g)^2 is non-negative.
    form = (s * s) * ff + (2 * s * t) * fg + (t * t) * gg >= 0
    termwise_square = algebra(_terms_at(form, j))
    nonnegative = prove(form, termwise(form, lambda index: termwise_square(j=index)))

    # Choosing s and t well bounds the discriminant.
    return algebra(
        fg * fg <= ff * gg,
        nonnegative(s=fg, t=-ff),
        nonnegative(s=gg, t=-fg),
        nonnegative(s=1, t=1),
        nonnegative(s=1, t=-1),
        nonnegative(s=1, t=0),
        nonnegative(s=0, t=1),
    )
