"""Read a typed formula and its ranges as a Statement. The text is parsed and never run."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any, NoReturn

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from ..errors import InputError
from ..logic import standard
from ..logic import terms as t
from ..logic.evaluation import needs_balls
from ..logic.terms import INT, Term, Var
from .domains import Domain, Interval
from .statement import Statement
from .words import POWER, Lexicon, whole

MAX_LENGTH, MAX_DEPTH, MAX_RANGES, MAX_SUM_DEPTH = 2_000, 100, 6, 4
MAX_EXPONENT_DIGITS = 3

# One character for one, so that columns stay true.
_LOOKALIKES = str.maketrans(
    {
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
        "\N{HYPHEN}": "-",
        "\N{MULTIPLICATION SIGN}": "*",
        "\N{MIDDLE DOT}": "*",
        "\N{DOT OPERATOR}": "*",
        "\N{ASTERISK OPERATOR}": "*",
        "\N{DIVISION SIGN}": "/",
        "\N{DIVISION SLASH}": "/",
        "\N{FRACTION SLASH}": "/",
        "\N{LESS-THAN OR SLANTED EQUAL TO}": "≤",
        "\N{GREATER-THAN OR SLANTED EQUAL TO}": "≥",
    }
)
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SYNONYMS = {"ln": "log", "Γ": "gamma", "π": "pi"}
_RELATIONS = {"=": t.EQ, "==": t.EQ, "!=": t.NE, "≠": t.NE, "<": t.LT, ">": t.GT}
_RELATIONS |= {"<=": t.LE, "≤": t.LE, ">=": t.GE, "≥": t.GE}
_OPERATIONS: dict[str, Any] = {
    "add": t.ADD,
    "subtract": t.SUBTRACT,
    "multiply": t.MULTIPLY,
    "divide": t.DIVIDE,
    "negate": t.NEGATE,
    "plus": lambda x: x,
    "power": POWER,
    "root": standard.sqrt,
    "ceil": t.CEIL,
    "floor": t.FLOOR,
}
_HINTS = {
    "|": "write abs(x)",
    "!": "write n! as gamma(n + 1), and 'not equal' as !=",
    "\\": "write plain text, as in 1/sqrt(p), not LaTeX",
    "..": "ranges go after --for",
    "[": "use round brackets",
    ",": "numbers take a decimal point and no separators, and ranges go after --for",
    "=": "the comparisons are = != < <= > >=",
    "<": "the comparisons are = != < <= > >=",
    ">": "the comparisons are = != < <= > >=",
}
_INTEGER_NAMES = frozenset("ijklmnpDKMNP")  # after 1 <= p <= 9, nobody expects p = 1.5
_RANGE_FORMS = "write a range as p=1..9, p=3 or 1 <= p <= 9"

Scope = Mapping[str, Var]


@dataclass(frozen=True)
class Formula:
    statement: Statement
    texts: Mapping[Term, str]  # each comparison as it was typed


def read(formula: str, ranges: str, lexicon: Lexicon) -> Formula:
    over = _Reader("ranges", ranges, lexicon).ranges() if ranges.strip() else {}
    scope = {x.name: x for x in over}
    texts = _Reader("formula", formula, lexicon).comparisons(scope)
    return Formula(Statement(t.all_of(*texts), over), texts)


@cache
def _parser(functions: tuple[str, ...]) -> Lark:
    grammar = files(__package__).joinpath("formula.lark").read_text(encoding="utf-8")
    grammar += rf"FUNCTION.3: /({'|'.join(functions)})(?=\s*\()/"
    return Lark(grammar, parser="lalr", start=["formula", "ranges"], propagate_positions=True)


class _Reader:
    """Turns one text, the formula or the ranges, into terms."""

    def __init__(self, what: str, text: str, lexicon: Lexicon) -> None:
        self.what, self.text, self.lexicon = what, text.translate(_LOOKALIKES), lexicon
        self.usages = {"sum": "sum(EXPR, j, LO, HI)"} | {
            name: " or ".join(f"{name}({', '.join(form.parameters)})" for form in forms)
            for name, forms in lexicon.forms.items()
        }
        self.sum_depth = 0
        self.tree = self._parse()

    def _parse(self) -> Tree:
        if len(self.text) > MAX_LENGTH:
            raise InputError(f"the {self.what} may have at most {MAX_LENGTH:,} characters")
        synonyms = [name for name, meant in _SYNONYMS.items() if meant in self.usages]
        try:
            tree = _parser((*self.usages, *synonyms)).parse(self.text, start=self.what)
        except UnexpectedCharacters as error:
            self._unexpected(error.char, error.pos_in_stream)
        except UnexpectedToken as error:
            if error.token.type == "$END":
                unclosed = self.text.count("(") > self.text.count(")")
                missing = "')'" if unclosed else "a term"
                self._fail(len(self.text.rstrip()), f"syntax error: {missing} is missing")
            self._unexpected(error.token.value, error.token.start_pos)
        level = [tree]
        for _ in range(MAX_DEPTH + 2):
            level = [part for node in level for part in node.children if isinstance(part, Tree)]
        if level:
            self._fail(level[0], f"brackets and operations may nest at most {MAX_DEPTH} deep")
        return tree

    def _unexpected(self, found: str, position: Any) -> NoReturn:
        hint = _RANGE_FORMS if self.what == "ranges" else _HINTS.get(found)
        if found in _RELATIONS and self.text.count("(", 0, position) > self.text.count(
            ")", 0, position
        ):
            hint = "a ')' is missing before it"
        self._fail(position, f"syntax error: unexpected {found!r}" + (f"; {hint}" if hint else ""))

    def _fail(self, place: Tree | int, problem: str) -> NoReturn:
        position = place.meta.start_pos if isinstance(place, Tree) else place
        raise InputError(f"column {position + 1} of the {self.what}: {problem}") from None

    def _typed(self, first: Tree, last: Tree) -> str:
        return " ".join(self.text[first.meta.start_pos : last.meta.end_pos].split())

    # Comparisons and ranges

    def comparisons(self, scope: Scope) -> dict[Term, str]:
        sides, signs = self.tree.children[::2], self.tree.children[1::2]
        terms = [self._term(side, scope) for side in sides]
        relations = [_RELATIONS[str(sign)] for sign in signs]
        if not relations:
            raise InputError("the formula must be a comparison, with one of = != < <= > >=")
        one_way = any({*relations} <= {t.EQ, *way} for way in ((t.LT, t.LE), (t.GT, t.GE)))
        if len(relations) > 1 and not one_way:
            self._fail(sides[1], "a chain of comparisons must run one way, without !=")
        return {
            relation(terms[n], terms[n + 1]): self._typed(sides[n], sides[n + 1])
            for n, relation in enumerate(relations)
        }

    def ranges(self) -> dict[Var, Domain]:
        if len(self.tree.children) > MAX_RANGES:
            self._fail(self.tree.children[MAX_RANGES], f"there may be at most {MAX_RANGES} ranges")
        over: dict[Var, Domain] = {}
        for node in self.tree.children:
            variable, interval = self._range(node, {x.name: x for x in over})
            over[variable] = interval
        return over

    def _range(self, node: Tree, scope: Scope) -> tuple[Var, Interval]:
        shape = [_RELATIONS.get(x, x.type) if isinstance(x, Token) else x for x in node.children]
        match shape:
            case [name, t.EQ | "IN", low, "DOTS", high]:
                return self._variable(name, scope), self._interval(low, high, scope)
            case [low, t.LE | t.LT as above, name, t.LE | t.LT as below, high]:
                closed = self._interval(low, high, scope)
                interval = replace(closed, open_low=above is t.LT, open_high=below is t.LT)
                variable = self._variable(name, scope)
                if variable.name not in _INTEGER_NAMES:
                    self._fail(
                        node,
                        "this reads as an interval of reals, and only whole numbers can be tried; "
                        f"for those, write {variable.name}=LOW..HIGH",
                    )
                return variable, interval
            case [name, t.EQ, only]:
                value = self._term(only, scope)
                value = whole(value) if needs_balls(value) else value
                return self._variable(name, scope, value.sort), Interval(value, value)
        self._fail(node, f"{self._typed(node, node)!r} is not a finite range; {_RANGE_FORMS}")

    def _interval(self, low: Any, high: Any, scope: Scope) -> Interval:
        ends = (self._term(end, scope) for end in (low, high))
        # A fractional constant suggests an interval of reals, which no check could cover.
        first, last = (end if end.free else whole(end) for end in ends)
        return Interval(first, last)

    def _variable(self, node: Any, scope: Scope, sort: t.Sort = INT) -> Var:
        if node.data != "name":
            self._fail(node, f"a variable is needed in place of {self._typed(node, node)!r}")
        name = str(node.children[0])
        if name in scope:
            self._fail(node, f"{name} already has a range; choose another name")
        if name in ("pi", "π", "e", "E"):
            self._fail(node, f"{name} could be read as a number; choose another name")
        return Var(name, sort)

    # Terms

    def _term(self, node: Any, scope: Scope) -> Term:
        match node.data, node.children:
            case "number", [digits]:
                return self._number(node, digits)
            case "name", [name]:
                return self._name(node, str(name), scope)
            case "call", [name, *arguments]:
                return self._call(node, _SYNONYMS.get(name, name), arguments, scope)
            case "group", [inside, *others]:
                if others:
                    self._fail(others[0].meta.start_pos - 1, f"syntax error: {_HINTS[',']}")
                return self._term(inside, scope)
            case "superscript", [base, digits]:
                return POWER(self._term(base, scope), int(digits.translate(_SUPERSCRIPTS)))
            case "juxtapose", [left, right]:
                product = self._term(left, scope) * self._term(right, scope)
                self._require_plain_product(left, right)
                return product
        term: Term = _OPERATIONS[node.data](*(self._term(part, scope) for part in node.children))
        return term

    def _number(self, node: Tree, digits: str) -> Term:
        if re.match(r"0\d", digits):
            self._fail(node, f"{digits} has a leading zero; write numbers with no separators")
        if len(digits.lower().partition("e")[2].lstrip("+-0")) > MAX_EXPONENT_DIGITS:
            self._fail(node, "the exponent after e must be below 1000; 10^n would work")
        return t.as_term(Fraction(digits))

    def _name(self, node: Tree, name: str, scope: Scope) -> Term:
        if name in scope:
            return scope[name]
        meant = _SYNONYMS.get(name, name)
        if meant == "pi":
            return standard.pi
        if meant in self.usages:
            self._fail(node, f"{name} needs its arguments in brackets: {self.usages[meant]}")
        self._fail(node, f"unknown name {name!r}; {self._advice(node, name, scope)}")

    def _advice(self, node: Tree, name: str, scope: Scope) -> str:
        if name in ("inf", "oo", "infinity"):
            return "a check covers only finite ranges and sums"
        if name == "e":
            return "write e^x as exp(x)"
        if name in ("and", "or", "for"):
            return "a formula is one comparison or a chain of them, and ranges go after --for"
        called = self.text[node.meta.end_pos :].lstrip().startswith("(")
        known = {x.lower(): x for x in (self.usages if called else [*self.usages, "pi", *scope])}
        close = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0 if called else 0.7)
        advice = [f"the nearest is {self.usages.get(known[x], known[x])}" for x in close]
        if called:
            return f"{advice[0]}, of the functions {', '.join(sorted(self.usages))}"
        where = "earlier" if self.what == "ranges" else f'with --for "{name}=1..9"'
        return ", or ".join([*advice, f"give it a range {where}"])

    def _call(self, node: Tree, name: str, arguments: Sequence[Tree], scope: Scope) -> Term:
        if name == "sum" and len(arguments) == 4:
            return self._sum(node, *arguments, scope=scope)
        for form in self.lexicon.forms.get(name, ()):
            if len(form.parameters) == len(arguments):
                return form.build(*(self._term(argument, scope) for argument in arguments))
        self._fail(node, f"wrong number of arguments; write {self.usages[name]}")

    def _sum(self, node: Tree, *arguments: Tree, scope: Scope) -> Term:
        summand, name, low, high = arguments
        self.sum_depth += 1
        if self.sum_depth > MAX_SUM_DEPTH:
            self._fail(node, f"sums may nest at most {MAX_SUM_DEPTH} deep")
        index = self._variable(name, scope)
        body = self._term(summand, {**scope, index.name: index})
        total = self.lexicon.sum(index, self._term(low, scope), self._term(high, scope), body)
        self.sum_depth -= 1
        return total

    def _require_plain_product(self, left: Tree, right: Tree) -> None:
        """Refuse a product with no sign where people disagree about what it means."""
        start, typed = right.meta.start_pos, self._typed(left, right)
        if self.text[start] in ".0123456789":
            self._fail(right, "syntax error: an operator is missing before this number")
        last = left
        while last.data in ("multiply", "juxtapose", "negate", "plus"):
            last = last.children[-1]
        touching = not self.text[start - 1].isspace() and self.text[start - 1] not in ")}"
        if left.data == "divide" or (touching and last.data in ("power", "root")):
            self._fail(left, f"{typed!r} can be read in two ways; add brackets or *")
