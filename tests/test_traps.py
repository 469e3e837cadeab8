"""Ways in which our libraries pass a false claim or fail a true one, each with the right value.

Each test's docstring says what the bare library does.
"""

from fractions import Fraction

import pytest
from flint import arb, ctx, fmpq

from netagg import InputError, Undecided, check
from netagg.audit import REALS, Grid, Hunt, Smt, Statement, Symbolic
from netagg.audit.evidence import Finding, shown
from netagg.audit.outcome import Verdict
from netagg.audit.verdicts import judge
from netagg.logic import (
    IF,
    INT,
    MIN,
    REAL,
    Product,
    Sum,
    algebra,
    as_term,
    binomial,
    declare,
    implies,
    kernel,
    prove,
    ratio,
    rational,
    sqrt,
    unfold,
    variables,
)
from netagg.logic.arithmetic import Truth, Undefined
from netagg.logic.evaluation import evaluator
from netagg.logic.polynomials import Polynomial
from netagg.logic.solvers import ask_both
from netagg.logic.terms import SortError
from netagg.model.integrals import Growth, gaussian_mean
from netagg.model.least_squares import CyclicRun
from netagg.model.numbers import number_json

j, k, m, n = variables("j k m n", INT)
x, y = variables("x y", REAL)
AROUND_ZERO = arb(0, 1)


def value(term, **at):
    return evaluator()(term, {variable: at[variable.name] for variable in term.free})


def answers(theorem):
    """Everything that the two solvers say to the theorem's queries."""
    return {answer for query in theorem.queries for answer in ask_both(query.text).values()}


def finding(method, conclusion, over):
    return method.run(Statement.of(conclusion, over), deep=False).finding


def test_closed_forms_of_sums():
    """sympy's closed form gives 12 at n = 2. Our sums are written out before sympy sees them."""
    total = Sum(j, 0, n, j * binomial(3, j))
    assert value(total, n=2) == 9
    assert finding(Symbolic(), x * total == 9 * x, {n: (2, 2), x: REALS}) is Finding.HOLDS
    assert finding(Symbolic(), x * total == 12 * x, {n: (2, 2), x: REALS}) is Finding.UNDECIDED


@pytest.mark.parametrize(("empty", "right"), [(Sum(j, 4, 1, j), 0), (Product(j, 4, 1, j), 1)])
def test_reversed_ranges(empty, right):
    """sympy gives -5 and 1/6."""
    assert value(empty) == right
    assert answers(prove(empty == right, unfold(empty))) == {"unsat"}
    assert finding(Symbolic(), x * empty == x * right, {x: REALS}) is Finding.HOLDS


def test_binomials_out_of_range():
    """sympy's binomial(-1, 1) is -1, which makes the first case of (16) -2 at p = 1, N = 3."""
    assert value(binomial(2 * m - n, m) * 2 ** (n - 2 * m), m=1, n=3) == 0
    assert answers(prove(binomial(-1, 1) == 0, unfold(binomial(-1, 1)))) == {"unsat"}


def test_simplification_that_drops_a_condition():
    """sympy turns x/x - 1 and C(m, k) - C(m, m - k) into 0."""
    with pytest.raises(Undefined):
        value(x / x - 1, x=0)
    for method in (Grid(), Smt(), Symbolic()):
        assert finding(method, x / x - 1 == 0, {x: REALS}) is Finding.UNDECIDED
    # With our binomial, which is 0 out of range, the symmetry is true even at m = -1, k = 0.
    assert [value(binomial(-1, bottom)) for bottom in (0, -1)] == [0, 0]
    symmetry = binomial(m, k) == binomial(m, m - k)
    assert finding(Grid(), symmetry, {m: (-3, 3), k: (-3, 3)}) is Finding.HOLDS


def integral(f, low, high):
    """The integral of f, as the Gaussian mean of f over the density."""

    def over_density(t):
        return f(t) * (t * t / 2).exp() * (2 * arb.pi()).sqrt()

    return gaussian_mean([lambda t: 0, over_density, lambda t: 0], Growth(10**19), [low, high])


def test_symbolic_integrals():
    """sympy integrates sqrt(1 - t) log(1 - t) over [0, 1] to 0. We integrate only in balls."""
    sliver = fmpq(1, 10**8)  # the integrand is below 1/100 on the last sliver
    with ctx.workprec(128):
        found = integral(lambda t: (1 - t).sqrt() * (1 - t).log(), 0, 1 - sliver)
        assert abs(found + fmpq(4, 9)) < sliver / 100


def test_parsing():
    """sympify reads E as Euler's number, and runs Python."""
    assert check("N*2 = 6", "N=3..3").verdict == "checked"
    for formula in ("E*2 > 5", "len([7,8,9]) = 3"):
        with pytest.raises(InputError):
            check(formula)


def test_integer_division():
    """z3 proves that n >= 1 implies 1/(n + 1) = 0."""
    assert value(1 / (n + 1), n=1) == fmpq(1, 2)
    for step in (prove, algebra):
        assert answers(step(implies(n >= 1, 1 / (n + 1) == 0))) == {"sat"}


def test_floats_in_terms():
    """With Python's 1/3, z3 proves that x = 1/3 implies 3x < 1."""
    with pytest.raises(SortError, match="not exact"):
        implies(x == 1 / 3, 3 * x < 1)
    assert answers(prove(implies(x == rational(1, 3), 3 * x == 1))) == {"unsat"}
    with pytest.raises(TypeError, match="not rigorous"):
        value(declare("traps_float", [], REAL, value=lambda: 1 / 3)())


@pytest.mark.parametrize("partial", [as_term(0) ** -1, sqrt(-4)])
def test_partial_functions(partial):
    """z3 proves that each is 0."""
    with pytest.raises(Undefined):
        value(partial)
    for step in (prove, algebra):
        assert answers(step(partial == 0)) == {"sat"}


def test_division_by_zero():
    """z3 cannot prove 0/y = 0, so the paper's 0/0 = 0 has a word of its own."""
    assert answers(algebra(0 / y == 0)) == {"sat"}
    assert answers(algebra(ratio(0, y) == 0, unfolding=[ratio])) == {"unsat"}
    assert value(ratio(0, y), y=0) == 0
    with pytest.raises(Undefined):
        value(ratio(1, y), y=0)


def test_python_truthiness():
    """In z3, `x == 1 and y == 2` is `x == 1`, and `unknown` is true."""
    for slip in (lambda: x == 1 and y == 2, lambda: 0 < x < 1, lambda: not Truth.UNKNOWN):
        with pytest.raises(TypeError):
            slip()
    with pytest.raises(kernel.KernelError):
        kernel.certify({"query": "step"}, {"query": {"z3": "unknown", "cvc5": "unsat"}})


@pytest.mark.parametrize("method", [Grid(), Smt()])
def test_contradictory_hypotheses(method):
    """A solver proves anything from x > 1 and x < 0."""
    statement = Statement.of(x == 7, {x: REALS}, given=(x > 1) & (x < 0))
    verdict, reason = judge([method.run(statement, deep=False)])
    assert verdict is Verdict.UNDECIDED and "vacuous" in reason


def test_cvc5_options_and_logics():
    """With `nl-icp`, cvc5 calls 0/0 unsatisfiable; in the logic ALL, algebra times out."""
    assert answers(algebra(implies(x == 0, y == 0, x / y != 1))) == {"sat"}
    for step, logic in ((prove, "QF_UFLIRA"), (algebra, "QF_NRA")):
        (query,) = step(x * x >= 0).queries
        assert query.text.startswith(f"(set-logic {logic})") and "set-option" not in query.text


def test_ball_comparisons():
    """For a ball around 0, `> 0` and `<= 0` are both False, and Python's min picks a side."""
    for formula in (x > 0, x <= 0, ~(x > 0), x == 0, x != 0, (x > 0) | (x <= 0)):
        assert value(formula, x=AROUND_ZERO) is Truth.UNKNOWN
    for smaller in (MIN(x, 0), MIN(0, x)):
        assert value(smaller, x=AROUND_ZERO).contains(-1)
    for term in (IF(x > 0, 1, 2), 1 / x, sqrt(x)):
        with pytest.raises(Undecided):
            value(term, x=AROUND_ZERO)


def test_nan_balls():
    """Arb's square of a ball around 0 is NaN, which overlaps everything."""
    square = value(x**2, x=AROUND_ZERO)
    assert square.contains(0) and square.contains(1) and square < 2
    for formula in (x == 5, x != 5, x <= 5):
        assert value(formula, x=arb("nan")) is Truth.UNKNOWN


def test_the_analytic_flag():
    """With the flag ignored, Arb encloses the integral of sqrt over [1, 9] near 17.37558."""
    with ctx.workprec(160):
        assert abs(integral(lambda t: t.sqrt(), 1, 9) - fmpq(52, 3)) < 1e-15


def test_mixed_rational_types():
    """FLINT's 1/2 is not equal to Python's."""
    assert value(x == Fraction(1, 2), x=fmpq(1, 2)) is Truth.TRUE
    with pytest.raises(TypeError, match="not rigorous"):
        value(declare("traps_fraction", [], REAL, value=lambda: Fraction(1, 2))())


def test_a_rational_zero():
    """In python-flint 0.9, fmpq(0).is_zero() is False."""
    assert value(x - x == 0, x=fmpq(1, 2)) is Truth.TRUE
    assert not (Polynomial.of(fmpq(1, 2)) - fmpq(1, 2)).terms
    with pytest.raises(Undefined):
        value(1 / x, x=fmpq(0))


def test_long_integers():
    """Python refuses to print an integer of more than 4,300 digits."""
    error = CyclicRun(15).error(14 * 15)
    digits = number_json(error)["exact"]
    assert len(digits) > 2 * 4300 and fmpq(digits) == error
    assert shown(10**5000) == "1e+5000"


def test_float_quadrature():
    """Float quadrature misses a bump far from 0, and reports a tiny error."""

    def bump_over_density(t):  # below 3 exp(59 |t|)
        return (t * t / 2 - (t - 100) ** 2).exp() * (2 * arb.pi()).sqrt()

    with ctx.workprec(64):
        found = gaussian_mean(bump_over_density, Growth(3, rate=59))
        assert abs(found - arb.pi().sqrt()) < 1e-6


def test_sampling():
    """A claim that is false for 1 input in 5,000 gets past a sampler on half the seeds."""
    statement = Statement.of(5000 * x != 4321, {x: (0, 1)})
    sampled = [method.run(statement, deep=False) for method in (Grid(), Hunt(tries=10))]
    assert {evidence.finding for evidence in sampled} == {Finding.CONSISTENT}
    assert judge(sampled)[0] is Verdict.UNDECIDED
    assert judge([*sampled, Smt().run(statement, deep=False)])[0] is Verdict.REFUTED
