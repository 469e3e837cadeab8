"""On seeded random formulas and points, every translation agrees with exact evaluation."""

import operator
from fractions import Fraction
from random import Random

import pytest
import sympy
from flint import fmpq

from netagg.audit import REALS, Section, Vectors, as_sympy
from netagg.logic import (
    CEIL,
    FLOOR,
    IF,
    INT,
    MAX,
    MIN,
    REAL,
    VECTOR,
    Lambda,
    Product,
    Sum,
    Var,
    Vector,
    as_term,
    every,
    implies,
    rational,
    substitute,
    variables,
)
from netagg.logic.arithmetic import Truth, Undefined
from netagg.logic.definedness import conditions
from netagg.logic.evaluation import evaluator
from netagg.logic.polynomials import PolynomialSpecialiser, Queries
from netagg.logic.reduction import reduced
from netagg.logic.smtlib import Theory, script
from netagg.logic.solvers import ask_both, ask_z3
from netagg.logic.specialising import Comparison, negation
from netagg.logic.terms import BOOL, EQ, SortError, subterms

m, n, j = variables("m n j", INT)
x, y = variables("x y", REAL)
u, v = variables("u v", VECTOR)
LENGTH = 3
RELATIONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
evaluate = evaluator()

LINEAR = {"floor", "index"}
POLYNOMIAL = {"product"}
FIXED_SIZE = {"product", "index", "binder"}
EVERYTHING = LINEAR | POLYNOMIAL | FIXED_SIZE


class Generator:
    """Random terms with the given features. Binders reuse the free variables' names on purpose."""

    def __init__(self, seed, features):
        self.random, self.features = Random(seed), features

    def pick(self, depth, leaves, **branches):
        allowed = [make for need, makers in branches.items() for make in makers if self.has(need)]
        return self.random.choice(allowed)() if depth else as_term(self.random.choice(leaves))

    def has(self, feature):
        return feature == "always" or feature in self.features

    def arithmetic(self, part, d):
        return [
            lambda: part(0),
            lambda: part(d) + part(d),
            lambda: part(d) - part(d),
            lambda: -part(d),
            lambda: self.random.randint(-3, 3) * part(d),
        ]

    def numeric(self, part, d):
        cases = [lambda: abs(part(d)), lambda: self.random.choice([MIN, MAX])(part(d), part(d))]
        return self.arithmetic(part, d) + cases

    def index(self):
        return as_term(self.random.choice([1, 2, 3, *([m, n, j, n + 1] * self.has("index"))]))

    def bound(self):
        return self.random.choice([j, n])

    def integer(self, depth):
        d = depth - 1
        return self.pick(
            depth,
            [m, n, j, -2, 0, 1, 3],
            always=self.numeric(self.integer, d),
            floor=[
                lambda: self.random.choice([FLOOR, CEIL])(self.number(d)),
                lambda: IF(self.formula(d), self.integer(d), self.integer(d)),
            ],
            product=[lambda: self.integer(d) * self.integer(d)],
        )

    def number(self, depth):
        d = depth - 1
        return self.pick(
            depth,
            [x, y, x, y, m, n, j, rational(1, 2), Fraction(-2, 3), u[self.index()]],
            always=[
                *self.numeric(self.number, d),
                lambda: self.integer(depth),
                lambda: self.number(d) / self.random.choice([2, -3]),
                lambda: IF(self.formula(d), self.number(d), self.number(d)),
                lambda: self.vector(d)[self.index()],
            ],
            product=[
                lambda: self.number(d) * self.number(d),
                lambda: self.number(d) / self.number(d),
                lambda: self.integer(d) / self.integer(d),
                lambda: self.number(d) ** self.random.randint(0, 3),
            ],
            binder=[
                lambda: Sum(self.bound(), self.index(), self.index(), self.number(d)),
                lambda: Sum(j, 1, LENGTH, self.number(d)),
                lambda: Product(self.bound(), self.index(), self.index(), self.number(0)),
                lambda: self.number(0) ** self.index(),
            ],
        )

    def vector(self, depth):
        d = depth - 1
        return self.pick(
            depth,
            [u, v],
            always=[
                *self.arithmetic(self.vector, d),
                lambda: Lambda(self.bound(), self.number(0)),
                lambda: IF(self.index() < n, self.vector(d), self.vector(d)),
            ],
            product=[lambda: self.number(d) * self.vector(d)],
        )

    def comparison(self, depth):
        return self.random.choice(RELATIONS)(self.number(depth), self.number(depth))

    def formula(self, depth):
        d = depth - 1
        return self.pick(
            depth,
            [self.comparison(0)],
            always=[
                *[lambda: self.comparison(depth)] * 5,
                lambda: self.formula(d) & self.comparison(d),
                lambda: self.formula(d) | self.comparison(d),
                lambda: implies(self.formula(d), self.comparison(d)),
                lambda: ~self.formula(d),
                lambda: IF(self.formula(d), self.comparison(d), self.comparison(d)),
            ],
            binder=[lambda: every(j, 1, self.random.choice([m, n, 2]), self.formula(d))],
        )

    def point(self):
        def fraction():
            return fmpq(self.random.randint(-4, 4), self.random.randint(1, 2))

        return (
            {z: self.random.randint(-1, 3) for z in (m, n, j)}
            | {z: fraction() for z in (x, y)}
            | {z: Vector(tuple(fraction() for _ in range(LENGTH))) for z in (u, v)}
        )


def facts(features, count):
    """Formulas, each with a point at which it is true."""
    for seed in range(count):
        generator = Generator(seed, features)
        formula, point = generator.formula(3), generator.point()
        try:
            yield (formula if evaluate(formula, point) is Truth.TRUE else ~formula), point
        except Undefined:
            continue


def pins(terms, point):
    """True formulas that say what each term is at the point, if it has a value there."""
    for term in dict.fromkeys(terms):
        try:
            value = evaluate(term, point)
        except Undefined:
            continue
        if term.sort is BOOL:
            yield term if value is Truth.TRUE else ~term
        elif term.sort.numeric:
            yield term == Fraction(str(value))


INPUTS = [m, n, j, x, y, *(vector[i] for vector in (u, v) for i in range(-1, 6))]


@pytest.mark.parametrize("theory", Theory)
def test_a_view_never_rules_out_what_is_true(theory):
    """Each subterm is pinned to its value, so two that were wrongly made one would clash."""
    for fact, point in facts(EVERYTHING, 50):
        assert ask_z3(script(pins([*INPUTS, *subterms(fact)], point), theory)) == "sat"


@pytest.mark.parametrize(
    ("theory", "features"), [(Theory.LINEAR, LINEAR), (Theory.POLYNOMIAL, POLYNOMIAL)]
)
def test_a_view_decides_its_own_fragment_for_both_solvers(theory, features):
    for fact, point in facts(features, 40):
        inputs = list(pins(INPUTS, point))
        assert set(ask_both(script([*inputs, ~fact], theory)).values()) == {"unsat"}
        assert ask_z3(script([*inputs, fact], theory)) == "sat"


def test_reduction_keeps_the_value():
    for fact, point in facts(EVERYTHING, 300):
        assert evaluate(reduced(fact), point) is Truth.TRUE


def test_substituting_a_term_is_giving_its_value():
    for fact, point in facts(EVERYTHING, 300):
        shifted = {**point, j: point[m] - 1, m: point[j] - point[n]}
        shifted[x] = point[x] - shifted[j]
        back = {m: j + 1, j: m + n, x: x + j}
        assert evaluate(substitute(fact, back), shifted) is Truth.TRUE


def test_a_term_with_no_value_fails_one_of_its_conditions():
    undefined = 0
    for seed in range(400):
        generator = Generator(seed, EVERYTHING)
        formula, point = generator.formula(3), generator.point()
        try:
            evaluate(formula, point)
        except Undefined:
            undefined += 1
            assert any(evaluate(c, point) is Truth.FALSE for c in conditions(formula))
    assert undefined > 10


def opened(point):
    numbers = PolynomialSpecialiser()
    unknowns = {z: numbers.unknown(z.name) for z in (x, y)}
    unknowns |= {z: Vector(tuple(numbers.unknown("") for _ in range(LENGTH))) for z in (u, v)}
    return numbers, point | unknowns


def pinned(terms, numbers, unknowns, point):
    return [Comparison(EQ, numbers(term, unknowns), evaluate(term, point)) for term in terms]


def test_the_specialiser_decides_a_formula_at_a_point():
    decided = 0
    for fact, point in facts(FIXED_SIZE, 60):
        numbers, unknowns = opened(point)
        try:
            formula = numbers(fact, unknowns)
        except Undefined:  # it writes out both branches, and so may meet a numeral over 0
            continue
        known = [*pinned(INPUTS, numbers, unknowns, point), *numbers.side_conditions]
        assert ask_z3(Queries().plain([*known, formula])) == "sat"
        assert ask_z3(Queries().plain([*known, negation(formula)])) == "unsat"
        decided += 1
    assert decided > 40


SUMMANDS = [u[j], v[j], u[j] ** 2, v[j] ** 2, u[j] * v[j], u[j] ** 3, j * u[j], x * u[j] ** 2]


def test_merging_like_variables_never_rules_out_what_is_true():
    merged = 0
    for seed in range(60):
        generator = Generator(seed, set())
        point, random = generator.point(), generator.random
        sums = [Sum(j, random.choice([1, 1, 2]), LENGTH, s) for s in random.sample(SUMMANDS, 3)]
        numbers, unknowns = opened(point)
        known = pinned(
            [x, *sums, sums[0] * sums[1]][: random.choice([4, 4, 5])], numbers, unknowns, point
        )
        text = Queries().merged(known)
        if text != Queries().plain(known):
            merged += 1
            assert ask_z3(text) == "sat"
    assert merged > 15


def test_sympy_gives_the_same_truth_at_a_point():
    section, compared = Section("random", ""), 0
    over = {m: REALS, n: REALS, j: REALS, x: REALS, y: REALS, u: Vectors(3), v: Vectors(3)}
    for fact, point in facts(FIXED_SIZE, 25):
        values = {"x": point[x], "y": point[y]}
        values |= {f"{z.name}_{i}": point[z](i) for z in (u, v) for i in range(1, LENGTH + 1)}
        for formula, expected in ((fact, sympy.true), (~fact, sympy.false)):
            claim = section.claim("random-formula", formula, over=over)
            try:
                found = as_sympy(claim, m=point[m], n=point[n], j=point[j])
            except Undefined:
                continue
            at = {s: sympy.Rational(str(values[s.name])) for s in found.free_symbols}
            assert sympy.simplify(found.xreplace(at)) is expected
            compared += 1
    assert compared > 30


@pytest.mark.parametrize("theory", Theory)
@pytest.mark.parametrize(
    ("left", "right"),
    [
        (n, Var("n", REAL)),
        (Var("a b", REAL), Var("a_b", REAL)),
        (Var("1", REAL), Var("_", REAL)),
        (Var("x.0", REAL), x),
        (Var("a|) (assert false) ;", REAL), Var("true", REAL)),
        (Sum(j, 1, n, u[j] * x), Sum(j, 1, n, u[j] * y)),
        (Sum(j, 1, n, j), Sum(j, 1, n, m)),
        (Sum(j, 1, n, Sum(m, 1, n, j - 2 * m)), Sum(j, 1, n, Sum(m, 1, n, m - 2 * j))),
        (Sum(j, 1, n, Sum(j, 1, j, j)), Sum(j, 1, n, Sum(m, 1, j, j))),
        (Sum(j, 1, n, (j * u)[j]), Sum(j, 1, n, (m * u)[j])),
        (x / y, y / x),
        (FLOOR(n / 2), n / 2),
    ],
)
def test_different_terms_stay_different(theory, left, right):
    assert set(ask_both(script([left != right], theory)).values()) == {"sat"}


@pytest.mark.parametrize("theory", Theory)
def test_the_name_of_a_bound_variable_does_not_matter(theory):
    renamed = Sum(j, 1, n + 1 - 1, u[j] * x) != Sum(m, 1, n, u[m] * x)
    assert set(ask_both(script([renamed], theory)).values()) == {"unsat"}


@pytest.mark.parametrize(
    "build", [lambda: u + x, lambda: u[x], lambda: ~x, lambda: u * v, lambda: (x > 0) + 1]
)
def test_a_meaningless_term_cannot_be_built(build):
    with pytest.raises(SortError):
        build()
