"""Statements, their translation to SMT-LIB, the proof kernel and the solvers."""

from .evaluation import Vector
from .kernel import Induction, Theorem
from .standard import PRODUCT, SUM, Product, Sum, binomial, exp, gamma, log, pi, ratio, sqrt
from .tactics import (
    Facts,
    Lemma,
    algebra,
    arbitrary,
    declare,
    define,
    prove,
    show_all,
    show_equal,
    unfold,
    use_at,
)
from .terms import (
    BOOL,
    CEIL,
    FLOOR,
    FUNCTION,
    IF,
    INT,
    INTEGER_POWER,
    MAX,
    MIN,
    REAL,
    SERIES,
    VECTOR,
    Lambda,
    Operand,
    Shortcut,
    Sort,
    Symbol,
    Term,
    Var,
    all_of,
    arrow,
    as_term,
    between,
    every,
    for_all,
    implies,
    rational,
    substitute,
    variables,
)
