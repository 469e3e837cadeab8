"""Falsehoods that the audit must refuse.

Nearly every claim of the paper is true, so a checker that said yes too easily would agree with
them all. Here each way of checking is given statements that are only just false.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product

from netagg.audit import REALS, Grid, Ranges, Section, Smt, Statement, Symbolic, Vectors
from netagg.audit.evidence import Check, Evidence, Finding
from netagg.audit.verdicts import judge
from netagg.errors import InputError, Undecided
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
    Symbol,
    Term,
    Theorem,
    Var,
    all_of,
    declare,
    every,
    exp,
    for_all,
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

from .assumptions import exp_above_tangent
from .vocabulary import HALF, i, j, k, n, require, u, v, x, y

canaries = Section("canaries", "Falsehoods that the audit must refuse", ours=True, guard=True)


def refuses(id: str, attempts: Sequence[Callable[[], bool]], says: str) -> None:
    """Each attempt tells whether its falsehood was accepted."""

    def accepted(n: int) -> bool:
        require(1 <= n <= len(attempts), "there is no such falsehood")
        return attempts[n - 1]()

    name, latex = id.replace("-refuses-", "_accepts_").replace("-", "_"), r"\mathrm{accepted}(#1)"
    symbol = declare(name, [n], BOOL, value=accepted, latex=latex)
    canaries.claim(id, ~symbol(n), says=says, over={n: (1, len(attempts))})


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


def _proves_from(fact: Theorem, goal: Term) -> bool:
    """Whether the goal comes out certified and free of assumptions."""
    theorem = kernel.prove("canary", goal, [fact], Theory.LINEAR)
    return _certified(theorem) and not theorem.axioms


@cache
def _runaway() -> Theorem:
    symbol = Symbol("runaway", (INT,), INT)
    return kernel.define(symbol(n), symbol(n) + 1, measure=[n])


def _captures() -> bool:
    """Not every integer is i. With j for i and no renaming, not every integer would be itself."""
    all_are_i = for_all(j, j == i)
    fact = kernel.prove("canary", ~all_are_i, [kernel.specialise(all_are_i, i + 1)], Theory.LINEAR)
    return _proves_from(fact(i=j), ~for_all(j, j == j))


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
        lambda: _proves_from(_runaway(), n < n),
        lambda: _proves_from(kernel.prove("canary", n < n, [], Theory.LINEAR), n < n),
        lambda: _proves_from(exp_above_tangent(), exp(x) >= x),
        lambda: _proves_from(kernel.generalise(for_all(j, j > 0)), (j <= 0) | for_all(j, j > 0)),
        _captures,
    ],
    says="The kernel proves none of some classic fallacies: dividing by zero, taking reals for "
    "integers, confusing two functions or sums, induction that is circular or has no base, an "
    "endless definition, an unproved lemma, a hidden assumption, and a captured variable.",
)


# The other methods


def _passes(check: Check, statement: Statement) -> bool:
    sample = Evidence("property", Finding.CONSISTENT, "", cases=1)  # so that it is not vacuous
    try:
        return judge([check.run(statement, deep=False), sample])[0].passes
    except (InputError, Undecided):
        return False


TINY = rational(1, 10**200)  # below the radius of the finest ball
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
            (n < 0) | every(j, 1, n, j < 4),
            (n < 0) | every(j, 1, n, j > 1),
            implies(n >= 2, n >= 3) & (n >= 1),
            sqrt(n + 1) * sqrt(n + 1) > n + 1,
            (log(exp(n)) >= n + TINY) & (n >= 1),
            (pi - pi + TINY <= 0) | (n < 0),
            ~(pi < pi + TINY),
            IF(pi < pi + TINY, 0, 1) == 1,
            (n < 0) | ((n > 0) & (10**200 * (pi - pi) > 1)),
            MIN(pi - pi - TINY, 0) >= 0,
            0 * (1 / (pi - pi)) <= 1,
            sqrt(pi - pi - TINY) <= 1,
            FLOOR(pi - pi + n - TINY) == n,
            CEIL(pi - pi + n + TINY) == n,
        ]
    ]
    + [partial(_passes, Grid(), Statement.of(x != 1000, {x: REALS}))],
    says="Evaluation passes no statement that fails at one end of a range, by less than a ball's "
    "width, away from its samples, or by being undefined.",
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
            implies(sum_v == 0, sum_of_squares == 0) & (sum_v == sum_v),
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
