"""Formulas as quantifier-free SMT-LIB text, in one of two decidable theories.

Each theory treats what it cannot express as unknown, so `unsat` holds for the real meaning too:

- LINEAR (QF_UFLIRA) has integers, functions and congruence. A product or quotient of two
  non-constants is an unknown function of them.
- POLYNOMIAL (QF_NRA) has all of real algebra. Any other subterm is an unknown real or Boolean.

In both, x/0 is an unknown number, a quantified formula is an unknown Boolean, and a lambda is an
unknown function of the largest subterms that do not mention its variable.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from fractions import Fraction

from . import terms as t
from .reduction import reduced
from .terms import BOOL, INT, REAL, Apply, Lambda, Number, Sort, Symbol, Term, Var


class Theory(Enum):
    LINEAR = "QF_UFLIRA"
    POLYNOMIAL = "QF_NRA"


_TEMPLATES: dict[Symbol, str] = {
    t.ADD: "(+ {0} {1})",
    t.SUBTRACT: "(- {0} {1})",
    t.MULTIPLY: "(* {0} {1})",
    t.DIVIDE: "(/ {0} {1})",
    t.NEGATE: "(- {0})",
    t.ABS: "(ite (< {0} (- {0})) (- {0}) {0})",
    t.MIN: "(ite (< {0} {1}) {0} {1})",
    t.MAX: "(ite (< {0} {1}) {1} {0})",
    t.FLOOR: "(to_int {0})",
    t.CEIL: "(- (to_int (- {0})))",
    t.EQ: "(= {0} {1})",
    t.NE: "(not (= {0} {1}))",
    t.LT: "(< {0} {1})",
    t.LE: "(<= {0} {1})",
    t.GT: "(> {0} {1})",
    t.GE: "(>= {0} {1})",
    t.NOT: "(not {0})",
    t.IMPLIES: "(=> {0} {1})",
    t.IF: "(ite {0} {1} {2})",
}
_ARITHMETIC = (t.ADD, t.SUBTRACT, t.MULTIPLY, t.DIVIDE, t.NEGATE)
_COMPARISONS = (t.EQ, t.NE, *t.INEQUALITIES)


def script(formulas: Iterable[Term], theory: Theory) -> str:
    """A script that is unsatisfiable only if the formulas cannot all hold."""
    writer = _LinearWriter() if theory is Theory.LINEAR else _PolynomialWriter()
    assertions = dict.fromkeys(f"(assert {writer.write(reduced(f), BOOL)})" for f in formulas)
    lines = [f"(set-logic {theory.value})", *writer.preamble, *assertions, "(check-sat)"]
    return "\n".join(lines) + "\n"


def numeral(value: Fraction | int, sort: Sort) -> str:
    if value < 0:
        return f"(- {numeral(-value, sort)})"
    if sort is INT:
        return str(value)
    if value.denominator == 1:
        return f"{value}.0"
    return f"(/ {value.numerator}.0 {value.denominator}.0)"


def _call(name: str, arguments: Sequence[str]) -> str:
    return f"({name} {' '.join(arguments)})" if arguments else name


def interpreted(symbol: Symbol, arguments: list[str]) -> str:
    if symbol in _TEMPLATES:
        return _TEMPLATES[symbol].format(*arguments)
    if len(arguments) > 1:
        return _call(symbol.name, arguments)
    return arguments[0] if arguments else "true" if symbol is t.AND else "false"


def _has_template(term: Apply) -> bool:
    if term.symbol in _ARITHMETIC:
        return term.sort.numeric
    return term.symbol in _TEMPLATES or term.symbol in (t.AND, t.OR)


def _is_nonlinear(term: Apply) -> bool:
    if term.symbol is t.DIVIDE:
        divisor = term.arguments[1]
        return not isinstance(divisor, Number) or divisor.value == 0
    return term.symbol is t.MULTIPLY and not any(isinstance(a, Number) for a in term.arguments)


def _argument_sorts(term: Apply) -> list[Sort]:
    """The sorts at which the arguments are written; an integer among reals becomes a real."""
    sorts = [argument.sort for argument in term.arguments]
    if not isinstance(term.symbol, t.Operator):
        return list(term.symbol.parameters)
    if term.symbol is t.AT:
        return [sorts[0], sorts[0].domain or sorts[1]]
    if term.symbol in (t.DIVIDE, t.FLOOR, t.CEIL) or any(sort is REAL for sort in sorts):
        return [REAL if sort is INT else sort for sort in sorts]
    return sorts


def _shape(term: Term, bound: dict[Var, int], depth: int, holes: list[Term]) -> Hashable:
    """A lambda's skeleton; the largest subterms with no bound variable are moved to `holes`."""
    if bound and term.free.isdisjoint(bound):
        holes.append(term)
        return term.sort
    if isinstance(term, Lambda):
        inner = _shape(term.body, bound | {term.variable: depth}, depth + 1, holes)
        return term.variable.sort, inner
    if isinstance(term, Apply):
        return term.symbol, *(_shape(part, bound, depth, holes) for part in term.arguments)
    assert isinstance(term, Var)
    return bound[term]


class _LinearWriter:
    def __init__(self) -> None:
        self.preamble: list[str] = []
        self._names: dict[Hashable, str] = {}
        self._stems: Counter[str] = Counter()
        self._texts: dict[Term, str] = {}

    def write(self, term: Term, sort: Sort) -> str:
        if isinstance(term, Number):
            return numeral(term.value, sort)
        if term not in self._texts:
            self._texts[term] = self._integer(term) if term.sort is INT else self._node(term)
        return self._texts[term] if term.sort is sort else f"(to_real {self._texts[term]})"

    def _node(self, term: Term) -> str:
        if isinstance(term, Var):
            return self._unknown(term, term.name, [], [], term.sort)
        if isinstance(term, Lambda):
            holes: list[Term] = []
            shape = _shape(term, {}, 0, holes)
            return self._unknown(shape, "lambda", holes, [hole.sort for hole in holes], term.sort)
        assert isinstance(term, Apply)
        sorts = _argument_sorts(term)
        if _has_template(term) and not _is_nonlinear(term):
            return interpreted(term.symbol, list(map(self.write, term.arguments, sorts)))
        stem = {"+": "plus", "-": "minus", "*": "times", "/": "over"}.get(term.symbol.name)
        return self._unknown(
            term.symbol, stem or term.symbol.name, term.arguments, sorts, term.sort
        )

    def _integer(self, term: Term) -> str:
        """One text for p and p + 1 - 1: the summands collected and sorted."""
        summands: Counter[str] = Counter()
        constant = self._collect(term, 1, summands)
        texts = [
            text if count == 1 else f"(* {numeral(count, INT)} {text})"
            for text, count in sorted(summands.items())
            if count
        ]
        if constant or not texts:
            texts.append(numeral(constant, INT))
        return texts[0] if len(texts) == 1 else _call("+", texts)

    def _collect(self, term: Term, factor: int, summands: Counter[str]) -> int:
        """Add `factor * term` to the summands and return its constant part."""
        match term:
            case Number(value=value):
                return factor * int(value)
            case Apply(symbol=t.ADD | t.SUBTRACT, arguments=(left, right)):
                sign = 1 if term.symbol is t.ADD else -1
                first = self._collect(left, factor, summands)
                return first + self._collect(right, sign * factor, summands)
            case Apply(symbol=t.NEGATE, arguments=(inner,)):
                return self._collect(inner, -factor, summands)
            case Apply(
                symbol=t.MULTIPLY,
                arguments=(Number(value=value), inner) | (inner, Number(value=value)),
            ):
                return self._collect(inner, factor * int(value), summands)
        summands[self._node(term)] += factor
        return 0

    def _unknown(
        self, key: Hashable, stem: str, arguments: Sequence[Term], sorts: list[Sort], result: Sort
    ) -> str:
        signature = (key, *sorts, result)
        if signature not in self._names:
            domain = " ".join(map(self._sort, sorts))
            declared = f"({domain}) {self._sort(result)}"
            self.preamble.append(f"(declare-fun {self._name(signature, stem)} {declared})")
        return _call(self._names[signature], list(map(self.write, arguments, sorts)))

    def _sort(self, sort: Sort) -> str:
        if sort in (BOOL, INT, REAL):
            return sort.name
        if sort not in self._names:
            self.preamble.append(f"(declare-sort {self._name(sort, sort.name)} 0)")
        return self._names[sort]

    def _name(self, key: Hashable, stem: str) -> str:
        """A name that no other key and no reserved word has."""
        stem = re.sub(r"^\d|\W", "_", stem, flags=re.ASCII)
        self._names[key] = f"{stem}.{self._stems[stem]}"
        self._stems[stem] += 1
        return self._names[key]


class _PolynomialWriter:
    def __init__(self) -> None:
        self.preamble: dict[str, None] = {}
        self._linear = _LinearWriter()
        self._texts: dict[Term, str] = {}

    def write(self, term: Term, sort: Sort = REAL) -> str:
        if term not in self._texts:
            self._texts[term] = self._node(term)
        return self._texts[term]

    def _node(self, term: Term) -> str:
        if isinstance(term, Number):
            return numeral(term.value, REAL)
        if not isinstance(term, Apply) or not self._is_algebraic(term):
            return self._unknown(term)
        arguments = list(map(self.write, term.arguments))
        if term.symbol is t.DIVIDE and _is_nonlinear(term):
            quotient = self._unknown(term)
            self._state(
                f"(or (= {arguments[1]} 0.0) (= (* {quotient} {arguments[1]}) {arguments[0]}))"
            )
            return quotient
        if term.symbol in _COMPARISONS and all(part.sort is INT for part in term.arguments):
            # Two integers are equal or at least 1 apart.
            self._state(
                "(or (= {0} {1}) (<= (+ {0} 1.0) {1}) (<= (+ {1} 1.0) {0}))".format(*arguments)
            )
        return interpreted(term.symbol, arguments)

    @staticmethod
    def _is_algebraic(term: Apply) -> bool:
        plain = all(part.sort.numeric or part.sort is BOOL for part in term.arguments)
        return plain and _has_template(term) and term.symbol not in (t.FLOOR, t.CEIL)

    def _unknown(self, term: Term) -> str:
        """A constant named by the subterm's LINEAR text, so that equal texts are one unknown."""
        sort = BOOL if term.sort is BOOL else REAL
        name = f"|{self._linear.write(term, term.sort)}|"
        self.preamble[f"(declare-const {name} {sort.name})"] = None
        return name

    def _state(self, fact: str) -> None:
        self.preamble[f"(assert {fact})"] = None
