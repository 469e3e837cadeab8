"""A term as plain text or as LaTeX.

The text shows every argument. A symbol's LaTeX may leave one out, as the paper does, but only
where no doubt arises: see `_Printer._understood`. Elsewhere the symbol is written as a call.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from . import terms as t
from .standard import PRODUCT, SUM, ratio
from .terms import Apply, Lambda, Number, Symbol, Term, Var


class _Binding(IntEnum):
    """How tightly printed text holds together."""

    QUANTIFIER = 0
    IMPLICATION = 1
    DISJUNCTION = 2
    CONJUNCTION = 3
    RELATION = 4
    SUM = 5
    PRODUCT = 6
    POWER = 7
    ATOM = 8


# Each infix operator's text, LaTeX and binding.
_INFIX: dict[Symbol, tuple[str, str, _Binding]] = {
    t.IMPLIES: (" implies ", r" \implies ", _Binding.IMPLICATION),
    t.OR: (" or ", r" \;\text{ or }\; ", _Binding.DISJUNCTION),
    t.AND: (" and ", r" \;\text{ and }\; ", _Binding.CONJUNCTION),
    t.EQ: (" = ", " = ", _Binding.RELATION),
    t.NE: (" != ", r" \ne ", _Binding.RELATION),
    t.LT: (" < ", " < ", _Binding.RELATION),
    t.LE: (" <= ", r" \le ", _Binding.RELATION),
    t.GT: (" > ", " > ", _Binding.RELATION),
    t.GE: (" >= ", r" \ge ", _Binding.RELATION),
    t.ADD: (" + ", " + ", _Binding.SUM),
    t.SUBTRACT: (" - ", " - ", _Binding.SUM),
    t.MULTIPLY: ("*", r"\,", _Binding.PRODUCT),
    t.DIVIDE: ("/", "/", _Binding.PRODUCT),
}
_POWERS = (t.LITERAL_POWER, t.INTEGER_POWER, t.REAL_POWER, t.SERIES_POWER)
_LATEX_TEMPLATES: dict[Symbol, str] = {
    t.DIVIDE: r"\frac{#1}{#2}",
    t.ABS: r"\left|#1\right|",
    t.FLOOR: r"\left\lfloor #1\right\rfloor",
    t.CEIL: r"\left\lceil #1\right\rceil",
    ratio: r"\left[\frac{#1}{#2}\right]_0",  # 0/0 = 0, so it must not pass for a division
}
# What stands outside all brackets in a template decides how tightly it holds together.
_LOOSE_NOTATION = {
    r"[=<>]|\\(le|ge|ne|in|to|mid|mapsto|implies)(?![a-z])": _Binding.RELATION,
    r"[-+/]|\\(sum|prod|int|circ|cdot|times)(?![a-z])": _Binding.SUM,
    r"[@#]|\\(frac|cdots|,)": _Binding.POWER,
}
_INNERMOST_GROUP = re.compile(r"\{[^{}]*\}|\\left((?!\\left).)*?\\right(\\[a-z]+|\\?.)")
_LOW_BRACKETS = re.compile(
    r"\\left\(((?:(?!\\(?:left|right|frac|binom|sum|prod|int|begin)).)*)\\right\)"
)
_LONGEST_LINE = 76
_GREEK = frozenset(
    "alpha beta gamma delta epsilon eta theta kappa lambda mu nu xi rho sigma tau phi psi".split()  # noqa: SIM905
)

_Printed = tuple[str, _Binding]


def text(term: Term) -> str:
    return _Printer(term, as_latex=False).print(term)[0]


def latex(term: Term) -> str:
    printed = _Printer(term, as_latex=True).print(term)[0]
    while _LOW_BRACKETS.search(printed):  # stretchy brackets are set loosely, like a product
        printed = _LOW_BRACKETS.sub(r"(\1)", printed)
    return printed


def _latex_name(name: str) -> str:
    usual = re.fullmatch(r"([A-Za-z]+)(?:_([A-Za-z\d]{1,3}))?('*)", name)
    if not usual:
        specials = {
            "\\": r"\textbackslash{}",
            "^": r"\textasciicircum{}",
            "~": r"\textasciitilde{}",
        }
        escaped = re.sub(r"[\\^~_{}#$%&]", lambda x: specials.get(x[0], "\\" + x[0]), name)
        return rf"\text{{{escaped}}}"
    stem, subscript, primes = usual.groups()
    if stem in _GREEK:
        stem = "\\" + stem
    elif len(stem) > 1:
        stem = rf"\mathrm{{{stem}}}"
    return stem + (rf"_{{\mathrm{{{subscript}}}}}" if subscript else "") + primes


def _outside_groups(template: str) -> str:
    """The template with every braced or bracketed group blanked out."""
    blanked = _INNERMOST_GROUP.sub(lambda group: "." * len(group[0]), template)
    return template if blanked == template else _outside_groups(blanked)


def _binding_of(template: str) -> _Binding:
    outside = _outside_groups(template)
    for pattern, binding in _LOOSE_NOTATION.items():
        if re.search(pattern, outside):
            return binding
    return _Binding.POWER if "^" in outside and not template.endswith(")") else _Binding.ATOM


def _width(typeset: str) -> int:
    """In characters, roughly."""
    unmarked = re.sub(r"\\(left|right|math[a-z]+|text|frac)", "", typeset)
    spaced = re.sub(r"\\(quad|implies|iff)", "....", re.sub(r"\\[lg]e\b|[-+=<>]", "..", unmarked))
    return len(re.sub(r"[{}^_ ]", "", re.sub(r"\\([a-z]+|.)", ".", spaced)))


def _links(left: Term, right: Term) -> bool:
    """Whether two comparisons read as one chain, as in a <= b < c."""
    upward, downward = (t.LT, t.LE, t.EQ), (t.GT, t.GE, t.EQ)
    same_way = any(
        t.is_application(left, *way) and t.is_application(right, *way) for way in (upward, downward)
    )
    return same_way and t.parts(left)[1] is t.parts(right)[0]


def _existential(term: Term) -> tuple[Var, Term] | None:
    """The x and P of "not for all x, not P"."""
    if t.is_application(term, t.NOT) and t.is_application(universal := t.parts(term)[0], t.FORALL):
        (predicate,) = t.parts(universal)
        if isinstance(predicate, Lambda) and t.is_application(predicate.body, t.NOT):
            return predicate.variable, t.parts(predicate.body)[0]
    return None


class _Printer:
    def __init__(self, whole: Term, as_latex: bool) -> None:
        self.whole, self.as_latex = whole, as_latex

    def print(self, term: Term) -> _Printed:
        if isinstance(term, Var):
            return _latex_name(term.name) if self.as_latex else term.name, _Binding.ATOM
        if isinstance(term, Number):
            if term.value.denominator != 1:
                return self.print(t.rational(term.value.numerator, term.value.denominator))
            return str(term.value), _Binding.ATOM if term.value >= 0 else _Binding.SUM
        if isinstance(term, Lambda):
            arrow = r" \mapsto " if self.as_latex else " -> "
            return self._bare(term.variable) + arrow + self._bare(term.body), _Binding.QUANTIFIER
        assert isinstance(term, Apply)
        if template := self._template(term):
            return self._filled(template, term)
        if term.symbol in _INFIX:
            return self._infix(term)
        return self._special(term) or self._call(term)

    def _bare(self, term: Term) -> str:
        return self.print(term)[0]

    def _within(self, term: Term, binding: int) -> str:
        printed, own = self.print(term)
        return printed if own >= binding else self._bracketed(printed)

    def _bracketed(self, printed: str) -> str:
        return rf"\left({printed}\right)" if self.as_latex else f"({printed})"

    def _template(self, term: Term) -> str:
        """The term's own notation, if it has one that hides nothing."""
        if not (self.as_latex and isinstance(term, Apply)):
            return ""
        template = _LATEX_TEMPLATES.get(term.symbol, term.symbol.latex) or ""
        shown = set(map(int, re.findall(r"[#@](\d)", template)))
        hidden = (x for number, x in enumerate(term.arguments, 1) if number not in shown)
        return template if template and all(map(self._understood, hidden)) else ""

    def _understood(self, argument: Term) -> bool:
        """Whether it is the size k, or else the formula's only variable of a non-numeric sort."""
        if not isinstance(argument, Var):
            return False
        if argument.sort.numeric:
            return argument.name == "k"
        return {x for x in self.whole.free if x.sort is argument.sort} == {argument}

    def _filled(self, template: str, term: Apply) -> _Printed:
        """In a template, #1 is the first argument, and @1 the same in brackets if it needs any."""
        outside = _outside_groups(template)

        def argument(mark: re.Match[str]) -> str:
            exposed = mark[1] == "@" or outside[mark.start()] == "#"
            binding = _Binding.POWER if exposed else _Binding.QUANTIFIER
            if template[mark.end() :].startswith(("^", "_", r"\left(")):
                binding = _Binding.ATOM
            return f"{{{self._within(term.arguments[int(mark[2]) - 1], binding)}}}"

        return re.sub(r"([#@])(\d)", argument, template), _binding_of(template)

    def _joined(self, sign: str, operands: Sequence[str]) -> str:
        """A formula that is too long for one line is cut before each sign."""
        line = sign.join(operands)
        if not self.as_latex or _width(line) <= _LONGEST_LINE:
            return line
        return r"\begin{aligned}&" + rf"\\ &{{}}{sign}".join(operands) + r"\end{aligned}"

    def _sign(self, symbol: Symbol) -> str:
        return _INFIX[symbol][1] if self.as_latex else _INFIX[symbol][0]

    def _chains(self, conjunction: Term) -> list[str]:
        """The conjuncts, with those that read as one chain joined."""
        chains: list[str] = []
        for previous, part in pairwise((t.TRUE, *t.parts(conjunction))):
            if isinstance(part, Apply) and _links(previous, part):
                chains[-1] += self._sign(part.symbol) + self._within(
                    part.arguments[1], _Binding.SUM
                )
            else:
                chains.append(self._within(part, _Binding.RELATION))
        return chains

    def _infix(self, term: Apply) -> _Printed:
        sign, binding = self._sign(term.symbol), _INFIX[term.symbol][2]
        if not term.arguments:
            word = "true" if term.symbol is t.AND else "false"
            return _latex_name(word) if self.as_latex else word, _Binding.ATOM
        if term.symbol is t.AND:
            return self._joined(sign, self._chains(term)), binding
        first, *rest = term.arguments
        left_associative = binding >= _Binding.SUM
        printed = [self._within(first, binding + (not left_associative))]
        printed += [self._within(part, binding + 1) for part in rest]
        if self.as_latex and term.symbol is t.MULTIPLY:
            if t.is_application(first, SUM, PRODUCT):
                printed[0] = self._bracketed(printed[0])
            if re.match(r"\{*(\d|\\frac)", printed[1]):  # 3 2^n would read as 32^n
                sign = r" \cdot "
        if self.as_latex and term.symbol is t.EQ and first.sort is t.BOOL:
            sign = r" \iff "
        return (sign.join(printed) if left_associative else self._joined(sign, printed)), binding

    def _special(self, term: Apply) -> _Printed | None:
        symbol, arguments = term.symbol, term.arguments
        if symbol is t.NEGATE:
            return "-" + self._within(arguments[0], _Binding.PRODUCT), _Binding.SUM
        if symbol in _POWERS:
            base = self._within(arguments[0], _Binding.ATOM)
            if self.as_latex:
                return f"{{{base}}}^{{{self._bare(arguments[1])}}}", _Binding.POWER
            return f"{base}^{self._within(arguments[1], _Binding.ATOM)}", _Binding.POWER
        if symbol is t.AT:
            return self._entry(*arguments)
        if symbol is t.IF and self.as_latex:
            return rf"\begin{{cases}}{self._cases(term)}\end{{cases}}", _Binding.SUM
        if symbol is t.FORALL:
            return self._quantifier(term), _Binding.QUANTIFIER
        if self.as_latex and (existential := _existential(term)):
            variable, asserted = existential
            return self._quantified(asserted, "for some", self._bare(variable)), _Binding.QUANTIFIER
        if symbol in (SUM, PRODUCT) and isinstance(summand := arguments[0], Lambda):
            index, low, high = map(self._bare, (summand.variable, *arguments[1:]))
            if self.as_latex:
                sign = r"\sum" if symbol is SUM else r"\prod"
                body = self._within(summand.body, _Binding.PRODUCT)
                return f"{sign}_{{{index}={low}}}^{{{high}}} {body}", _Binding.PRODUCT
            body = self._bare(summand.body)
            return f"{symbol.name}({body}, {index}, {low}, {high})", _Binding.ATOM
        return None

    def _entry(self, function: Term, index: Term) -> _Printed:
        printed, at = self._within(function, _Binding.ATOM), self._bare(index)
        if function.sort.domain is not t.INT:
            return printed + self._bracketed(at), _Binding.ATOM
        if not self.as_latex:
            return f"{printed}[{at}]", _Binding.ATOM
        if re.fullmatch(r"\w\^\{\([#\d,]+\)\}", self._template(function)):
            return f"{self._bare(function)}_{{{at}}}", _Binding.POWER
        if "_" in printed and not printed.endswith(")"):
            printed = self._bracketed(printed)
        return f"{{{printed}}}_{{{at}}}", _Binding.ATOM

    def _cases(self, term: Term, word: str = "if") -> str:
        condition, value, otherwise = t.parts(term)
        row = rf"{self._bare(value)} & \text{{{word} }}\; {self._bare(condition)}\\ "
        if t.is_application(otherwise, t.IF):
            return row + self._cases(otherwise, "else if")
        return row + rf"{self._bare(otherwise)} & \text{{otherwise}}"

    def _quantifier(self, term: Term) -> str:
        scope, body = self._scope(term)
        while self.as_latex and t.is_application(body, t.FORALL):
            inner, body = self._scope(body)
            scope += r",\; " + inner
        return self._quantified(body, "for all", scope)

    def _scope(self, universal: Term) -> tuple[str, Term]:
        if bounded := t.bounded_quantifier(universal):
            index, low, high, body = bounded
            return self._bare(t.between(low, index, high)), body
        (predicate,) = t.parts(universal)
        assert isinstance(predicate, Lambda)
        return self._bare(predicate.variable), predicate.body

    def _quantified(self, body: Term, words: str, scope: str) -> str:
        joint = rf" \quad\text{{{words} }}\; " if self.as_latex else f" {words} "
        printed = self._within(body, _Binding.IMPLICATION)
        if printed.endswith(r"\end{aligned}"):  # or it would seem to bind the last line alone
            printed = self._bracketed(printed)
        return self._joined(joint, [printed, scope])

    def _call(self, term: Apply) -> _Printed:
        name = _latex_name(term.symbol.name) if self.as_latex else term.symbol.name
        arguments = ", ".join(map(self._bare, term.arguments))
        return name + (self._bracketed(arguments) if arguments else ""), _Binding.ATOM
