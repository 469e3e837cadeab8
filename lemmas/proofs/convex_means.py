"""Gaussian means and the population loss L: the general facts behind section 5."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import add

from netagg.logic import (
    REAL,
    Facts,
    Lambda,
    Lemma,
    Operand,
    Term,
    Theorem,
    Var,
    algebra,
    all_of,
    arbitrary,
    between,
    for_all,
    implies,
    prove,
    show_all,
    show_equal,
    unfold,
    use_at,
)
from netagg.logic.kernel import instantiate
from netagg.logic.tactics import Reasons
from netagg.logic.terms import parts

from ..convex.assumptions import gaussian_law, mean_is_linear, mean_is_positive
from ..convex.regularity import convex, finite
from ..convex.vocabulary import (
    STATISTIC,
    F,
    L,
    integrable,
    loss,
    mean,
    nonnegative,
    of_pair,
    pair_integrable,
    pair_mean,
    z,
)
from ..vocabulary import HALF, agree, dot, e, j, k, n, norm2, s, t, u, v
from .sums import termwise
from .vectors import (
    agree_at,
    dot_linear,
    dot_symmetric,
    dot_unit,
    measures_of_agreeing,
    products,
    same_vector,
)

MEANS = [L, pair_mean, pair_integrable]


# Quantifiers inside definitions


def meaning(term: Term) -> Term:
    """The right side of the term's definition."""
    return parts(unfold(term)[0].statement)[1]


def instance(quantified: Term, *values: Operand) -> Term:
    """The formula with values for its leading 'for all' variables."""
    for value in values:
        predicate = parts(quantified)[0]
        assert isinstance(predicate, Lambda)
        quantified = predicate.at(value)
    return quantified


def use_all(quantified: Term, *values: Operand) -> Facts:
    """Facts that apply nested 'for all' formulas, to one value each."""
    return [use_at(instance(quantified, *values[:n]), values[n]) for n in range(len(values))]


def apply(predicate: Term, *values: Operand) -> Facts:
    """Facts that apply a predicate, defined by nested 'for all' formulas, to one value each."""
    return [unfold(predicate), use_all(meaning(predicate), *values)]


def fix(quantified: Term, count: int) -> tuple[list[Term], Facts]:
    """Arbitrary values for nested 'for all' formulas, and facts that generalise from them."""
    values: list[Term] = []
    for _ in range(count):
        values.append(arbitrary(instance(quantified, *values)))
    return values, [show_all(instance(quantified, *values[:n])) for n in range(count)]


def witness(existence: Term) -> tuple[Term, Facts]:
    """A value that exists, and facts that give its property."""
    (nowhere,) = parts(existence)
    return arbitrary(nowhere), show_all(nowhere)


def exhibit(existence: Term, value: Operand) -> Facts:
    """Facts that give an existence from the property of this value."""
    return use_at(parts(existence)[0], value)


# Linear combinations of means. A part is a coefficient and a statistic.

Part = tuple[Operand, Term]


def _variable_parts(count: int) -> list[tuple[Var, Var]]:
    return [(Var(f"c{n}", REAL), Var(f"F{n}", STATISTIC)) for n in range(count)]


def _value(terms: Sequence[Part]) -> Term:
    return reduce(add, (c * statistic[z] for c, statistic in terms))


def _mean(terms: Sequence[Part]) -> Term:
    return reduce(add, (c * mean(k, statistic) for c, statistic in terms))


@cache
def _linearity(count: int) -> Theorem:
    terms = _variable_parts(count)
    steps = []
    weight: Operand
    so_far: Term
    weight, so_far = terms[0]
    for c, statistic in terms[1:]:
        steps.append(mean_is_linear(s=weight, F=so_far, t=c, G=statistic))
        weight, so_far = 1, Lambda(z, weight * so_far[z] + c * statistic[z])
    everywhere = for_all(z, F[z] == _value(terms))
    return prove(
        implies(
            everywhere,
            k >= 1,
            *(integrable(k, statistic) for _, statistic in terms),
            integrable(k, F) & (mean(k, F) == _mean(terms)),
        ),
        steps,
        show_equal(F, so_far, lambda at: use_at(everywhere, at)),
    )


@cache
def _positivity(count: int) -> Theorem:
    terms = _variable_parts(count)
    whole, everywhere = Lambda(z, _value(terms)), for_all(z, _value(terms) >= 0)
    return prove(
        implies(
            everywhere,
            k >= 1,
            *(integrable(k, statistic) for _, statistic in terms),
            _mean(terms) >= 0,
        ),
        _applied(_linearity(count), terms, lambda _: (), {F: whole}),
        mean_is_positive(F=whole),
        unfold(nonnegative(k, whole)),
        show_all(meaning(nonnegative(k, whole)), lambda at: use_at(everywhere, at)),
    )


def _applied(
    rule: Theorem, terms: Sequence[Part], because: Reasons, values: dict[Var, Operand]
) -> Facts:
    for (c, statistic), part in zip(_variable_parts(len(terms)), terms, strict=True):
        values[c], values[statistic] = part
    fact = instantiate(rule, values)
    return [fact, show_all(parts(parts(fact.statement)[0])[0], because)]


def mean_equals(whole: Term, terms: Sequence[Part], because: Reasons) -> Facts:
    """Facts that give the mean of `whole`, from the reasons why it is that combination at z."""
    return _applied(_linearity(len(terms)), terms, because, {F: whole})


def mean_not_negative(terms: Sequence[Part], because: Reasons) -> Facts:
    """Facts that a combination of means is not negative, from the reasons why it is not at z."""
    return _applied(_positivity(len(terms)), terms, because, {})


def loss_of(vector: Term, function: Term = loss) -> Term:
    """The statistic whose mean is L at this vector."""
    return of_pair(function, k, vector, e(k))


# Entries and dot products


@Lemma
def entries_of_equal() -> Theorem:
    return prove(implies(u == v, u[j] == v[j]))


@Lemma
def combination_dot() -> Theorem:
    mixed = s * u + t * v
    return prove(
        dot(k, mixed, z) == s * dot(k, u, z) + t * dot(k, v, z),
        dot_linear,
        [dot_symmetric(u=each, v=z) for each in (mixed, u, v)],
    )


@Lemma
def multiple_dot() -> Theorem:
    return algebra(
        dot(k, t * v, z) == t * dot(k, v, z),
        termwise(products(t * v, z) == t * products(v, z)),
        unfolding=[dot],
    )


@Lemma
def combination_norm() -> Theorem:
    mixed = s * u + t * v
    return algebra(
        norm2(k, mixed) == s * s * norm2(k, u) + 2 * s * t * dot(k, u, v) + t * t * norm2(k, v),
        termwise(
            products(mixed, mixed)
            == s * s * products(u, u) + 2 * s * t * products(u, v) + t * t * products(v, v)
        ),
        unfolding=[norm2, dot],
    )


@Lemma
def difference_norm() -> Theorem:
    return prove(
        norm2(k, u - v) == norm2(k, u) - 2 * dot(k, u, v) + norm2(k, v),
        combination_norm(s=1, t=-1),
        same_vector(u - v, 1 * u + -1 * v),
    )


@Lemma
def label_measures() -> Theorem:
    label = e(k)
    return prove(
        implies(
            k >= 1,
            all_of(
                label[k] == 1,
                norm2(k, label) == 1,
                dot(k, label, v) == v[k],
                dot(k, v, label) == v[k],
            ),
        ),
        dot_unit(i=k),
        dot_unit(i=k, v=label),
        unfolding=[e, norm2],
    )


# The population loss

FINITE = (k >= 1) & finite(loss, k)
CONVEX = FINITE & convex(loss)


@Lemma
def loss_by_norm_and_last() -> Theorem:
    """L sees only the norm and the last entry of a vector, of whatever length."""
    alike = (n >= 1) & (norm2(n, u) == norm2(k, v)) & (u[n] == v[k])
    return prove(
        implies(FINITE, alike, L(loss, n, u) == L(loss, k, v)),
        gaussian_law(f=loss, u=v, v=e(k), u_2=u, v_2=e(n)),
        apply(finite(loss, k), v),
        label_measures,
        label_measures(k=n, v=u),
        unfolding=[L, norm2],
    )


@Lemma
def loss_of_agreeing() -> Theorem:
    return prove(
        implies(FINITE, agree(u, v), L(loss, k, u) == L(loss, k, v)),
        loss_by_norm_and_last(n=k),
        measures_of_agreeing,
        agree_at(u, v, k),
    )


@Lemma
def loss_is_convex() -> Theorem:
    """A mean of convex functions is convex."""
    mixed = t * u + (1 - t) * v
    return prove(
        implies(
            CONVEX,
            between(0, t, 1),
            L(loss, k, mixed) <= t * L(loss, k, u) + (1 - t) * L(loss, k, v),
        ),
        mean_not_negative(
            [(t, loss_of(u)), (1 - t, loss_of(v)), (-1, loss_of(mixed))],
            lambda at: [
                apply(convex(loss), dot(k, e(k), at), dot(k, u, at), dot(k, v, at), t),
                combination_dot(s=t, t=1 - t, z=at),
            ],
        ),
        [apply(finite(loss, k), each) for each in (u, v, mixed)],
        unfolding=MEANS,
    )


@Lemma
def loss_at_midpoint() -> Theorem:
    """The vector u is halfway between v and its mirror image in u."""
    mirrored = 2 * u + -1 * v
    return prove(
        implies(CONVEX, 2 * L(loss, k, u) <= L(loss, k, v) + L(loss, k, mirrored)),
        loss_is_convex(t=HALF, u=mirrored),
        same_vector(u, HALF * mirrored + (1 - HALF) * v),
    )


@Lemma
def noise_raises_loss() -> Theorem:
    """Jensen's inequality, where v - u is uncorrelated with u and with the label."""
    mirrored = 2 * u + -1 * v
    noisy = (v[k] == u[k]) & (dot(k, u, v) == norm2(k, u))
    return prove(
        implies(
            CONVEX,
            noisy,
            (L(loss, k, mirrored) == L(loss, k, v)) & (L(loss, k, u) <= L(loss, k, v)),
        ),
        combination_norm(s=2, t=-1),
        loss_by_norm_and_last(n=k, u=mirrored),
        loss_at_midpoint,
    )
