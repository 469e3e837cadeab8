"""A small folder of claims with one entry of every kind. All of it comes out as expected."""

from flint import arb, fmpq

from netagg.audit import (
    REALS,
    Assumption,
    Caveat,
    Cited,
    Curve,
    Ground,
    Plot,
    Quantities,
    Remark,
    Result,
    Weight,
    oo,
    proves,
)
from netagg.logic import INT, REAL, Sum, Var, exp, prove, variables

j, n = variables("j n", INT)
x = Var("x", REAL)

positive = Assumption(
    "sample-axiom", exp(x) > 0, Ground.TEXTBOOK, says="exp is positive.", over={x: REALS}
)

lemma = Result("lemma-9.1", "A shifted exponential", "9")
shifted = lemma.states("exp-plus-one", exp(n) + 1 > 1, says="Add one.", over={n: (0, oo)})
proves(shifted)(lambda goal: prove(goal, positive(x=n)))

theorem = Result("theorem-9.2", "Triangular numbers", "9", cites=["lemma-9.1"])
theorem.states("triangular", Sum(j, 1, n, j) == n * (n + 1) / 2, over={n: (1, oo)})
theorem.step("square-is-larger", n**2 > n, over={n: (1, oo)}, repair="square-is-larger-from-2")
theorem.claim("square-is-larger-from-2", n**2 > n, over={n: (2, oo)})

own = Result("doubling", "Doubling", ours=True)
doubled = own.states("doubled", 2 * exp(n) + 2 > 2, over={n: (0, oo)})
proves(doubled)(lambda goal: prove(goal, shifted))

slip = Remark(
    "off-by-one",
    "A range starts too early",
    "9",
    Weight.MINOR,
    "The step fails at n = 1.",
    supported_by=["square-is-larger"],
    repair="Start at 2.",
    touches=["theorem-9.2"],
)
elsewhere = Cited("known-bound", "A bound from elsewhere.", "Another paper", "1")
trust = Caveat("on-trust", "The sample was typed in.")
numbers = Quantities("sample-numbers", "Constants", lambda: {"a third": fmpq(1, 3), "pi": arb.pi()})
picture = Plot(
    "picture",
    "Thirds",
    "A line.",
    "n",
    "n/3",
    lambda: [Curve("thirds", [1, 2, 3], [1 / 3, 2 / 3, 1])],
    log_y=True,
    marks={"two": 2},
    main=True,
)
