"""Ways to prove things of a function at every point, and then of its Gaussian means."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add

from netagg.logic import (
    Facts,
    Symbol,
    Term,
    Theorem,
    Var,
    algebra,
    all_of,
    as_term,
    implies,
    prove,
    unfold,
)
from netagg.logic.kernel import instantiate
from netagg.logic.terms import ADD, DIVIDE, EQ, LE, MULTIPLY, SUBTRACT, is_application, parts

from ..convex.calculus import tame_is_integrable
from ..convex.function_means import average, has_means, tame, times_linear, times_square
from ..convex.vocabulary import mean, pair_integrable, pair_mean, z
from ..vocabulary import x, y
from .convex_means import Part, fix, instance, mean_not_negative, meaning


def everywhere(quantified: Term, theorem: Theorem, *variables: Var) -> Facts:
    """Facts that give nested 'for all' formulas, from a theorem with those variables free."""
    values, generalised = fix(quantified, len(variables))
    return [generalised, instantiate(theorem, dict(zip(variables, values, strict=True)))]


def establish(predicate: Term, theorem: Theorem, *variables: Var) -> Facts:
    """The same for a predicate that is defined by nested 'for all' formulas."""
    return [unfold(predicate), everywhere(meaning(predicate), theorem, *variables)]


def show_tame(goal: Term, *facts: Facts, unfolding: Sequence[Symbol] = ()) -> Theorem:
    """tame(h), perhaps under a hypothesis, from facts about h at 0, x and y."""
    *given, predicate = [goal] if is_application(goal, tame) else parts(goal)
    at_points = implies(*given, instance(meaning(predicate), x, y))
    return prove(goal, establish(predicate, algebra(at_points, facts, unfolding=unfolding), x, y))


def opened(word: Term) -> tuple[Term, Term, Facts]:
    """A mean's dimension and statistic, with facts that say so and that a tame h has that mean."""
    facts: list[Facts] = []
    while not is_application(word, mean):
        if is_application(word, average, times_linear, times_square):
            h, k, u, *others = parts(word)
            v = others[0] if others else u
            facts += [tame_is_integrable(h=h, k=k, u=u, v=v), unfold(has_means(h, k, u, v))]
        if is_application(word, pair_mean):
            facts += unfold(pair_integrable(*parts(word)))
        facts += unfold(word)
        word = meaning(word)
    dimension, statistic = parts(word)
    return dimension, statistic, facts


def _summands(term: Term, coefficient: Term) -> Iterator[tuple[Term, Term]]:
    """The coefficients and means of a linear combination. A factor stands left of its mean."""
    if is_application(term, ADD, SUBTRACT):
        left, right = parts(term)
        yield from _summands(left, coefficient)
        yield from _summands(right, coefficient if is_application(term, ADD) else -coefficient)
    elif is_application(term, MULTIPLY):
        yield from _summands(parts(term)[1], coefficient * parts(term)[0])
    elif is_application(term, DIVIDE):
        yield from _summands(parts(term)[0], coefficient / parts(term)[1])
    elif term is not as_term(0):
        yield coefficient, term


def take_means(
    goal: Term, *pointwise: Facts, integrable: Facts = (), unfolding: Sequence[Symbol] = ()
) -> Theorem:
    """A relation between means, from the reasons why it holds for their statistics at z.

    The goal is a hypothesis and =, <= or >= between linear combinations of means.
    """
    given, relation = parts(goal)
    larger, smaller = parts(relation)[:: -1 if is_application(relation, LE) else 1]
    terms: list[Part] = []
    known = [integrable]
    for coefficient, word in _summands(larger - smaller, as_term(1)):
        dimension, statistic, facts = opened(word)
        terms.append((coefficient, statistic))
        known.append(facts)
    directions = [terms]
    if is_application(relation, EQ):
        directions.append([(-c, statistic) for c, statistic in terms])
    signs = [reduce(add, (c * statistic[z] for c, statistic in each)) >= 0 for each in directions]
    at_z = algebra(implies(given, all_of(*signs)), pointwise, unfolding=unfolding)
    for each in directions:
        rule, premise = mean_not_negative(each, lambda at: at_z(z=at))  # type: ignore[misc]
        known += [rule(k=dimension), premise]  # type: ignore[operator]
    return algebra(goal, known)
