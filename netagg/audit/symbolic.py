"""Identities by sympy, at fixed integers and for all real values.

sympy only ever sees sums that are already written out, never parses text, and is not trusted to
keep a condition: every denominator and radicand must be shown to be in its domain.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from flint import fmpq

from ..errors import Undecided
from ..logic import terms as t
from ..logic.arithmetic import Truth, Undefined
from ..logic.definedness import doubtful
from ..logic.evaluation import Point
from ..logic.specialising import Comparison, Formula, Specialiser, members
from ..logic.standard import gamma, log, sqrt
from ..logic.terms import REAL, SERIES, Number, Sort, Symbol, Var
from .claims import Claim
from .domains import Interval
from .evidence import Evidence
from .fixed_size import FixedSize, failure, integers_named, open_point
from .grid import Grid
from .statement import Statement, decide

# What must be known of a function's first argument.
_DOMAINS = {sqrt: "nonnegative", log: "positive", gamma: "positive", t.REAL_POWER: "positive"}


@dataclass(frozen=True, eq=False)
class Symbolic(FixedSize):
    """The statement must be equations. Of its hypotheses, only the signs of variables are used."""

    def method(self, statement: Statement) -> str:
        return "symbolic"

    def settle(self, statement: Statement, integers: Point) -> Evidence | None:
        numbers = _SympySpecialiser()
        point = open_point(statement, integers, numbers)
        point |= {x: numbers.sympy.Dummy(x.name, **{sign: True}) for x, sign in _signs(statement)}
        if numbers(statement.given, point) is Truth.FALSE:
            return None
        equations = members(numbers(statement.conclusion, point))
        if numbers.doubts:
            return failure(f"sympy cannot show that {numbers.doubts[0]}")
        for equation in equations:
            if not isinstance(equation, Comparison) or equation.relation is not t.EQ:
                return failure("it does not reduce to equations between expressions")
            if not numbers.vanishes(numbers.lift(equation.left) - numbers.lift(equation.right)):
                return failure("sympy does not reduce the difference of the sides to 0")
        # sympy sees functions of x and y, which may agree where the series mean nothing.
        if any(part.sort is SERIES for part in t.subterms(statement.conclusion)):
            for sample in Grid(only=integers, draws=1).points(statement, deep=False):
                if decide(statement.formula, sample.values) is Truth.FALSE:
                    return failure("the first coefficients of the series contradict sympy")
        return None


def _signs(statement: Statement) -> Iterator[tuple[Var, str]]:
    for x, domain in statement.over.items():
        if x.sort is REAL and isinstance(domain, Interval):
            low = domain.ends[0]
            if isinstance(low, Number) and low.value >= 0:
                yield x, "positive" if low.value or domain.open_low else "nonnegative"


class _SympySpecialiser(Specialiser):
    def __init__(
        self,
    ) -> None:
        import sympy
        from sympy.core.sympify import converter

        super().__init__()
        # Unless sympy itself runs on FLINT, it would turn a fraction into a float.
        converter[fmpq] = lambda q: sympy.Rational(int(q.p), int(q.q))
        self.sympy = sympy
        self.doubts: list[str] = []
        self._named: set[str] = set()

    def lift(self, value: Any) -> Any:
        return self.sympy.sympify(value, strict=True) if isinstance(value, int | fmpq) else value

    def vanishes(self, difference: Any) -> bool:
        sympy = self.sympy
        return (
            sympy.expand(difference) == 0
            or sympy.expand(sympy.numer(sympy.together(difference))) == 0
            or sympy.simplify(difference) == 0
        )

    def unknown(self, name: str) -> Any:
        if name in self._named:
            return self.sympy.Dummy(name, real=True)
        self._named.add(name)
        return self.sympy.Symbol(name, real=True)

    def opaque(self, name: str, sort: Sort) -> Any:
        if sort is SERIES:  # as a plain unknown, it would pass for a constant in x and y
            self.doubts.append(f"the series {name} has a closed form")
        return super().opaque(name, sort)

    def quotient(self, numerator: Any, denominator: Any, sort: Sort) -> Any:
        if denominator == 0:
            raise Undefined("division by zero")
        if sort is SERIES:  # a series is invertible unless it is 0, which one value rules out
            at = {"x": fmpq(3, 4), "y": fmpq(1, 7)}
            value = denominator.subs({self.sympy.Symbol(name): self.lift(at[name]) for name in at})
            self._require(value, "nonzero")
        else:
            self._require(denominator, "nonzero")
        return self.lift(numerator) / denominator

    def choice(self, condition: Formula, then: Any, otherwise: Any) -> Any:
        branches = (self.lift(then), self.formula(condition)), (self.lift(otherwise), True)
        return self.sympy.Piecewise(*branches, evaluate=False)

    def call(self, symbol: Symbol, *arguments: Any) -> Any:
        lifted = list(map(self.lift, arguments))
        if symbol in _DOMAINS:
            self._require(lifted[0], _DOMAINS[symbol])
        if symbol is t.REAL_POWER:
            return lifted[0] ** lifted[1]
        if symbol.symbolic:
            return symbol.symbolic(self.sympy, *lifted)
        return super().call(symbol, *arguments)

    def _require(self, expression: Any, sign: str) -> None:
        if getattr(expression, f"is_{sign}") is not True:
            self.doubts.append(f"{expression} is {sign}")

    def formula(self, formula: Formula) -> Any:
        sympy = self.sympy
        if isinstance(formula, Truth):
            if formula not in (Truth.TRUE, Truth.FALSE):
                raise Undecided("a ball is too wide")
            return sympy.true if formula is Truth.TRUE else sympy.false
        if isinstance(formula, Comparison):
            relation = "==" if formula.relation is t.EQ else formula.relation.name
            sides = self.lift(formula.left), self.lift(formula.right)
            return sympy.Rel(*sides, relation, evaluate=False)
        junction = sympy.And if formula.connective is t.AND else sympy.Or
        return junction(*map(self.formula, formula.members))


def as_sympy(claim: Claim, **integers: int) -> Any:
    """The claim at these integers, as a sympy formula in its real variables.

    sympy turns x/x into 1, so the conditions for the terms to have values are stated beside it.
    """
    statement, numbers = claim.statement, _SympySpecialiser()
    point = open_point(statement, integers_named(statement, integers), numbers)
    return numbers.formula(
        numbers(t.all_of(*doubtful(statement.formula), statement.formula), point)
    )
