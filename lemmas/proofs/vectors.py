"""Coefficient vectors: general facts, which assume nothing."""

from netagg.logic import (
    IF,
    SUM,
    VECTOR,
    Facts,
    Lambda,
    Lemma,
    Operand,
    Sum,
    Term,
    Theorem,
    Var,
    algebra,
    all_of,
    between,
    every,
    implies,
    prove,
    show_all,
    show_equal,
    use_at,
)
from netagg.logic.tactics import Reasons

from ..vocabulary import (
    X,
    agree,
    dot,
    e,
    i,
    j,
    k,
    learn,
    mse,
    norm2,
    s,
    t,
    total,
    u,
    v,
)
from .sums import square_nonnegative, sum_covers_term, sum_of_one_term, termwise

z = Var("z", VECTOR)

IN_RANGE = between(1, i, k)


def show_agree(left: Term, right: Term, because: Reasons = lambda _: ()) -> Facts:
    """Facts that give agree(left, right), from the reasons why they are equal at an index."""
    return show_all(agree(left, right), because)


def agree_at(left: Term, right: Term, *indices: Operand) -> Facts:
    """Facts that apply agree(left, right) at each of the indices."""
    return use_at(agree(left, right), *indices)


def products(left: Term, right: Term) -> Term:
    """The sum that dot(k, left, right) unfolds to."""
    return Sum(j, 1, k, left[j] * right[j])


def only_term(summand: Term, index: Term, because: Reasons = lambda _: ()) -> Facts:
    """Facts that give Sum(j, 1, k, summand) = its term at `index`, if the others vanish."""
    others_vanish = every(j, 1, k, implies(j != index, summand == 0))
    return [
        sum_of_one_term(f=Lambda(j, summand), low=1, high=k, m=index),
        show_all(others_vanish, because),
    ]


# Symmetry and linearity


@Lemma
def dot_symmetric() -> Theorem:
    return algebra(
        dot(k, u, v) == dot(k, v, u), termwise(products(u, v) == products(v, u)), unfolding=[dot]
    )


@Lemma
def dot_linear() -> Theorem:
    mixed = s * u + t * v
    return algebra(
        dot(k, z, mixed) == s * dot(k, z, u) + t * dot(k, z, v),
        termwise(products(z, mixed) == s * products(z, u) + t * products(z, v)),
        unfolding=[dot],
    )


@Lemma
def dot_difference() -> Theorem:
    return algebra(
        dot(k, u - v, z) == dot(k, u, z) - dot(k, v, z),
        termwise(products(u - v, z) == products(u, z) - products(v, z)),
        unfolding=[dot],
    )


@Lemma
def total_linear() -> Theorem:
    mixed = s * u + t * v
    return prove(
        total(k, mixed) == s * total(k, u) + t * total(k, v),
        termwise(Sum(j, 1, k, mixed[j]) == s * SUM(u, 1, k) + t * SUM(v, 1, k)),
        unfolding=[total],
    )


# Vectors that agree on entries 1..k


@Lemma
def dot_of_agreeing() -> Theorem:
    return prove(
        implies(agree(u, v), (dot(k, u, z) == dot(k, v, z)) & (dot(k, z, u) == dot(k, z, v))),
        termwise(products(u, z) == products(v, z), lambda j: agree_at(u, v, j)),
        dot_symmetric(v=z),
        dot_symmetric(u=z),
        unfolding=[dot],
    )


@Lemma
def measures_of_agreeing() -> Theorem:
    """Vectors that agree have the same total, norm and error."""
    return prove(
        implies(agree(u, v), all_of(*(f(k, u) == f(k, v) for f in (total, norm2, mse)))),
        [
            termwise(relation, lambda j: agree_at(u, v, j))
            for relation in (
                SUM(u, 1, k) == SUM(v, 1, k),
                products(u, u) == products(v, v),
                products(u - e(k), u - e(k)) == products(v - e(k), v - e(k)),
            )
        ],
        unfolding=[total, mse, norm2, dot],
    )


# Values on e_i and X_i


@Lemma
def dot_unit() -> Theorem:
    entry = algebra(e(i)[j] * v[j] == IF(j == i, v[j], 0), unfolding=[e])
    return prove(
        implies(IN_RANGE, (dot(k, e(i), v) == v[i]) & (dot(k, v, e(i)) == v[i])),
        only_term(e(i)[j] * v[j], i, lambda j: entry(j=j)),
        entry(j=i),
        dot_symmetric(u=e(i)),
        unfolding=[dot],
    )


@Lemma
def total_unit() -> Theorem:
    return prove(
        implies(IN_RANGE, total(k, e(i)) == 1),
        only_term(e(i)[j], i),
        prove(e(i)[i] == 1, unfolding=[e]),
        unfolding=[total, e],
    )


# X_i = e_i - e_(i-1), without the second term if i = 1.
_from_units = 1 * e(i) + -1 * e(i - 1)


@Lemma
def feature_from_units() -> Theorem:
    return prove(
        implies(i == 1, X(i) == e(i)) & implies(i >= 2, X(i) == _from_units),
        show_equal(X(i), e(i)),
        show_equal(X(i), _from_units),
        unfolding=[X, e],
    )


@Lemma
def dot_feature() -> Theorem:
    value = IF(i == 1, v[1], v[i] - v[i - 1])
    return prove(
        implies(IN_RANGE, (dot(k, X(i), v) == value) & (dot(k, v, X(i)) == value)),
        feature_from_units,
        dot_linear(z=v, s=1, u=e(i), t=-1, v=e(i - 1)),
        dot_unit,
        dot_unit(i=i - 1),
        dot_symmetric(u=X(i)),
    )


@Lemma
def total_feature() -> Theorem:
    return prove(
        implies(IN_RANGE, total(k, X(i)) == IF(i == 1, 1, 0)),
        feature_from_units,
        total_linear(s=1, u=e(i), t=-1, v=e(i - 1)),
        total_unit,
        total_unit(i=i - 1),
    )


# Norms and errors


@Lemma
def norm_nonnegative() -> Theorem:
    return prove(
        norm2(k, v) >= 0,
        termwise(products(v, v) >= 0, lambda j: square_nonnegative(x=v[j])),
        unfolding=[norm2, dot],
    )


@Lemma
def norm_covers_entry() -> Theorem:
    return prove(
        implies(IN_RANGE, norm2(k, v) >= v[i] * v[i]),
        sum_covers_term(f=Lambda(j, v[j] * v[j]), low=1, high=k, m=i),
        show_all(every(j, 1, k, v[j] * v[j] >= 0), lambda j: square_nonnegative(x=v[j])),
        unfolding=[norm2, dot],
    )


@Lemma
def zero_norm() -> Theorem:
    """A vector whose norm is not positive has only zero entries."""
    return algebra(implies(IN_RANGE, norm2(k, v) <= 0, v[i] == 0), norm_covers_entry)


@Lemma
def norm_scaled() -> Theorem:
    return algebra(
        norm2(k, t * v) == t * t * norm2(k, v),
        termwise(products(t * v, t * v) == t * t * products(v, v)),
        unfolding=[norm2, dot],
    )


@Lemma
def mse_after_step() -> Theorem:
    """The error after a step from u by t v."""
    before, after, residual = u - e(k), u + t * v - e(k), e(k) - u
    return algebra(
        mse(k, u + t * v) == mse(k, u) - 2 * t * dot(k, residual, v) + t * t * norm2(k, v),
        termwise(
            products(after, after)
            == products(before, before) - 2 * t * products(residual, v) + t * t * products(v, v)
        ),
        unfolding=[mse, norm2, dot],
    )


@Lemma
def mse_expanded() -> Theorem:
    label, difference = e(k), v - e(k)
    expanded = algebra(
        mse(k, v) == dot(k, label, label) - 2 * dot(k, label, v) + norm2(k, v),
        termwise(
            products(difference, difference)
            == products(label, label) - 2 * products(label, v) + products(v, v)
        ),
        unfolding=[mse, norm2, dot],
    )
    return prove(
        implies(k >= 1, mse(k, v) == 1 - 2 * v[k] + norm2(k, v)),
        expanded,
        dot_unit(i=k),
        dot_unit(i=k, v=label),
        unfolding=[e],
    )


def same_vector(left: Term, right: Term) -> Theorem:
    """left = right, where their entries are the same polynomial."""
    return algebra(left == right, show_equal(left, right), unfolding=[learn])
