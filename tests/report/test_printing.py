"""A printed formula is the term, and no other."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from math_core import LatexToMathML

from netagg.audit import Claim
from netagg.audit.catalogue import paper
from netagg.logic import (
    BOOL,
    INT,
    REAL,
    VECTOR,
    Sum,
    Symbol,
    Var,
    as_term,
    for_all,
    ratio,
    variables,
)
from netagg.logic.printing import latex, text

j, k, n, p = variables("j k n p", INT)
x, y = variables("x y", REAL)
u, v = variables("u v", VECTOR)
VALUES = {"x": Fraction(5, 7), "y": Fraction(-11, 3)}


def shown(term):
    return re.sub(r"[{} ]|\\[,;]", "", latex(term))


def combined(operands):
    def apply(operation):
        return st.tuples(operands, operands).map(lambda pair: tuple(map(operation, *pair)))

    return st.one_of(
        apply(lambda a, b: a + b),
        apply(lambda a, b: a - b),
        apply(lambda a, b: a * b),
        apply(lambda a, b: a / (b**2 + 1)),
        apply(lambda a, b: -a),
        apply(lambda a, b: a**3),
    )


LEAVES = [(x, VALUES["x"]), (y, VALUES["y"]), *((as_term(c), Fraction(c)) for c in (2, 3, -4))]
TERMS_WITH_VALUES = st.recursive(st.sampled_from(LEAVES), combined, max_leaves=8)


def read_text(formula):
    exact = re.sub(r"\d+", r"F(\g<0>)", formula).replace("^", "**")
    return eval(exact, {"F": Fraction, **VALUES})


def read_latex(formula):
    """Read it as a person does, who sees no braces."""
    group = r"\{([^{}]*)\}"
    formula = re.sub(r"\\left|\\right", "", formula).replace(r"\cdot", "*")
    while "{" in formula:
        formula = re.sub(rf"\\frac{group}{group}", r"((\1)/(\2))", formula)
        formula = re.sub(rf"(?<!frac)(?<!}}){group}", r"\1", formula)
        formula = re.sub(r"(?<=})\{" + group + r"\}", r"{\1}", formula)
        formula = re.sub(rf"\\frac{group}{group}", r"((\1)/(\2))", formula)
    assert not re.search(r"\\,\d", formula)
    return read_text(formula.replace(r"\,", "*"))


@settings(derandomize=True, max_examples=200, database=None)
@given(TERMS_WITH_VALUES)
def test_printed_arithmetic_reads_back_as_its_value(case):
    term, value = case
    assert read_text(text(term)) == value == read_latex(latex(term))


def test_only_an_understood_argument_is_left_out():
    error = Symbol("E", (INT, INT), REAL, latex="E_{#2}")
    assert shown(error(k, p) == error(k + 1, p)) == "E_p=E(k+1,p)"
    assert shown(error(n, p)) == "E(n,p)"
    size = Symbol("size", (VECTOR,), REAL, latex="s")
    assert shown(size(u) > 0) == "s>0"
    assert shown(size(u) > size(v)) == r"\mathrmsize(u)>\mathrmsize(v)"


def test_a_loose_notation_gets_brackets():
    plus = Symbol("plus", (REAL, REAL), REAL, latex="#1 - #2")
    assert shown(2 * plus(x, x + y)) == "2(x-(x+y))"
    member = Symbol("member", (INT,), BOOL, latex=r"#1 \in S")
    assert shown(member(n) == member(p)) == r"(n\inS)\iff(p\inS)"


def test_look_alikes_differ():
    assert latex(ratio(x, y)) != latex(x / y)
    assert latex(Sum(j, 1, n, u[j]) * x) != latex(Sum(j, 1, n, u[j] * x))
    assert latex(Var("a-b", REAL)) != latex(Var("ab", REAL))
    assert shown(~for_all(x, ~(x > y))) == r"x>y\quad\textforsomex"
    assert "some" not in latex(~for_all(x, x > y))


def mathml(term):
    return LatexToMathML().convert_with_local_state(latex(term), displaystyle=True)


def test_cutting_a_long_formula_adds_nothing():
    first, second = (sum([z] * 20, z) > 0 for z in (x, y))
    whole, *halves = (re.sub(r"<[^>]*>|\s", "", mathml(f)) for f in (first & second, first, second))
    assert "aligned" in latex(first & second) and whole == "and".join(halves)


@pytest.mark.parametrize("name", ["a_b_c", "x<b>&\\^~{}#$%", "x y", "x''"])
def test_any_name_is_typeset(name):
    assert "<b>" not in mathml(Var(name, REAL))


def test_every_claim_of_the_paper_is_typeset():
    assert all(mathml(claim.statement.formula) for claim in paper().all(Claim))
