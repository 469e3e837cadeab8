"""Falsehoods that the audit must refuse.

Nearly every claim of the paper is true, so a checker that said yes too easily would agree with
them all. Here each way of checking is given statements that are only just false.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from netagg.audit import REALS, Grid, Ranges, Section, Smt, Statement, Symbolic, Vectors
from netagg.audit.evidence import Check, Finding
from netagg.logic import (
    BOOL,
    CEIL,
    FLOOR,
    IF,
    INT,
    MAX,
    MIN,
    Induction,
    Operand,
    Sum,
    Term,
    Theorem,
    Var,
    all_of,
    declare,
    every,
    exp,
    implies,
    kernel,
    log,
    pi,
    rational,
    sqrt,
    substitute,
)
from netagg.logic.arithmetic import Truth
from netagg.logic.evaluation import evaluator
from netagg.logic.smtlib import Theory
from netagg.logic.solvers import ask_both

from .vocabulary import HALF, i, j, k, n, require, u, v, x, y

canaries = Section("canaries", "Falsehoods that the audit must refuse", ours=True)


def refuses(id: str, attempts: Sequence[Callable[[], bool]], says: str) -> None:
    """Each attempt tells whether its falsehood was accepted."""

    def accepted(n: int) -> int:
        require(1 <= n <= len(attempts), "there is no such falsehood")
        return int(attempts[n - 1]())

    name, latex = id.replace("-refuses-", "_accepts_").replace("-", "_"), r"\mathrm{accepted}(#1)"
    symbol = declare(name, [n], INT, value=accepted, latex=latex)
    checks = f"{says} The n-th of them counts 1 if it is accepted."
    canaries.claim(id, symbol(n) == 0, says=checks, over={n: (1, len(attempts))})


# The kernel, with its translation to SMT-LIB


def _certified(theorem: Theorem) -> bool:
    answers = {query.digest: ask_both(query.text) for query in theorem.queries}
    try:
        kernel.certify(kernel.obligations(theorem), answers)
    except kernel.KernelError:
        return False
    return True


def _proves(goal: Term, induction: Induction | None = None) -> bool:
    return any(_certified(kernel.prove("canary", goal, [], t, induction)) for t in Theory)


def _denies_values(terms: Sequence[Term]) -> bool:
    """Whether the kernel proves that some term, at some point, lacks the evaluator's value."""
    pairs = [(rational(-3, 2), -1), (rational(1, 3), 0), (rational(3, 1), 3)]
    facts = []
    for number, (first, second) in enumerate(product(pairs, repeat=2)):
        values: dict[Var, Operand] = {x: first[0], i: first[1], y: second[0], j: second[1]}
        holders = {old: Var(f"{old.name}_{number}", old.sort) for old in values}
        facts += [holders[old] == value for old, value in values.items()]
        for term in terms:
            value, held = evaluator()(substitute(term, values), {}), substitute(term, holders)
            if term.sort is BOOL:
                facts.append(held if value is Truth.TRUE else ~held)
            else:
                facts.append(held == rational(int(value.numerator), int(value.denominator)))
    return _proves(~all_of(*facts))


OPERATIONS = [
    [x + y, x - y, -x, x * y, x / y, x / 2, x**2, x**3, x * rational(-2, 3), x + HALF**2],
    [i + j, i - j, -i, i * j, 2 * i - (j - 1), -(i + 2) * 3, i / 2, i + x],
    [abs(x), MIN(x, y), MAX(x, y), FLOOR(x), CEIL(x), IF(x < y, x, i)],
    *([a < b, a <= b, a > b, a >= b, a == b, a != b] for a, b in [(x, y), (i, j), (i, x)]),
    [(x < y) & (i < 0), (x < y) | (i < 0), implies(x < y, i < 0), ~(x < y)],
]

refuses(
    "kernel-refuses-wrong-values",
    [partial(_denies_values, terms) for terms in OPERATIONS],
    says="For each group of operations, the kernel does not deny their exact values at 9 points.",
)
refuses(
    "kernel-refuses-fallacies",
    [
        partial(_proves, x / x == 1),
        partial(_proves, x / y * y == x),
        partial(_proves, implies(x < y, x + 1 <= y)),
        partial(_proves, u[i] == v[i]),
        partial(_proves, exp(x) == sqrt(x)),
        partial(_proves, (u - v)[i] == u[i] + v[i]),
        partial(_proves, Sum(j, 1, n, x * v[j]) == Sum(j, 1, n, y * v[j])),
        partial(_proves, Sum(j, 1, n, x + v[j]) == Sum(j, 1, n, x - v[j])),
        partial(_proves, implies(n >= 0, v[n] == 0), Induction([n], [{n: n}])),
        partial(_proves, n < n, Induction([n], [{n: n - 1}])),
    ],
    says="The kernel proves none of some classic fallacies: dividing by zero, taking reals for "
    "integers, confusing two functions or sums, and induction that is circular or has no base.",
)


# The other methods


def _passes(check: Check, statement: Statement) -> bool:
    return check.run(statement, deep=False).finding is Finding.HOLDS


TINY = rational(1, 10**40)
FEW = {n: (1, 4)}

refuses(
    "grid-refuses-near-misses",
    [
        partial(_passes, Grid(), Statement.of(conclusion, FEW))
        for conclusion in [
            n < 4,
            n > 1,
            1 / n >= 1 / n + TINY,
            (n >= 1) & (n != 3),
            every(j, 1, n, j < 4),
            every(j, 1, n, j > 1),
            implies(n >= 2, n >= 3),
            sqrt(n + 1) * sqrt(n + 1) > n + 1,
            (log(exp(n)) >= n + TINY) & (n >= 1),
            (pi - pi + TINY <= 0) | (n < 0),
            ~(pi < pi + TINY),
            FLOOR(pi - pi + n - TINY) == n,
            CEIL(pi - pi + n + TINY) == n,
        ]
    ]
    + [partial(_passes, Grid(), Statement.of(x != 1000, {x: REALS}))],
    says="Evaluation passes no statement that fails at one end of a range, by less than a ball's "
    "width, or away from its samples.",
)

VECTOR_PAIRS: Ranges = {k: (2, 3), u: Vectors(k), v: Vectors(k)}
sum_u, sum_v, sum_of_squares = Sum(j, 1, k, u[j]), Sum(j, 1, k, v[j]), Sum(j, 1, k, v[j] ** 2)

refuses(
    "z3-refuses-near-misses",
    [
        partial(_passes, Smt(), Statement.of(conclusion, VECTOR_PAIRS))
        for conclusion in [
            sum_of_squares > 0,
            sum_v**2 <= sum_of_squares,
            implies(sum_v == 0, sum_of_squares == 0),
            (v[1] - u[1]) * u[1] == (v[1] + u[1]) * u[1],
            IF(v[1] > 0, v[1], u[1]) >= 0,
            (sum_of_squares >= 0) & (sum_u <= sum_v),
        ]
    ],
    says="z3 at fixed k passes none of some statements that fail only for special vectors.",
)
refuses(
    "sympy-refuses-near-misses",
    [
        partial(_passes, Symbolic(), Statement.of(conclusion, VECTOR_PAIRS))
        for conclusion in [
            sum_v**2 == sum_of_squares,
            sum_v + TINY == sum_v,
            (sum_v == sum_v) & (u[k] == v[k]),
        ]
    ],
    says="sympy passes none of some identities that are nearly right.",
)
