"""A term as plain text or as LaTeX."""

import re
from enum import IntEnum

from . import terms as t
from .standard import PRODUCT, SUM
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
    t.IF: r"\begin{cases}#2 & \text{if }\; #1\\ #3 & \text{otherwise}\end{cases}",
}
_GREEK = frozenset(
    "alpha beta gamma delta epsilon eta theta kappa lambda mu nu xi rho sigma tau phi psi".split()  # noqa: SIM905
)

_Printed = tuple[str, _Binding]


def text(term: Term) -> str:
    return _Printer(as_latex=False).print(term)[0]


def latex(term: Term) -> str:
    return _Printer(as_latex=True).print(term)[0]


def _latex_name(name: str) -> str:
    bare = name.rstrip("'")
    stem, _, subscript = re.sub(r"[^\w]", "", bare).partition("_")
    if stem in _GREEK:
        stem = "\\" + stem
    elif len(stem) > 1:
        stem = rf"\mathrm{{{stem}}}"
    lowered = rf"_{{\mathrm{{{subscript.replace('_', ',')}}}}}" if subscript else ""
    return stem + lowered + name[len(bare) :]


def _links(left: Term, right: Term) -> bool:
    """Whether two comparisons read as one chain, as in a <= b < c."""
    upward, downward = (t.LT, t.LE, t.EQ), (t.GT, t.GE, t.EQ)
    same_way = any(
        t.is_application(left, *way) and t.is_application(right, *way) for way in (upward, downward)
    )
    return same_way and t.parts(left)[1] is t.parts(right)[0]


class _Printer:
    def __init__(self, as_latex: bool) -> None:
        self.as_latex = as_latex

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
        template = _LATEX_TEMPLATES.get(term.symbol, term.symbol.latex)
        if self.as_latex and template:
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

    def _filled(self, template: str, term: Apply) -> _Printed:
        """In a template, #1 is the first argument, and @1 the same in brackets if it needs any."""

        def argument(mark: re.Match[str]) -> str:
            binding = _Binding.POWER if mark[1] == "@" else _Binding.QUANTIFIER
            return f"{{{self._within(term.arguments[int(mark[2]) - 1], binding)}}}"

        closed = template.endswith((")", "|", "floor", "ceil")) or not re.search(
            r"\^|\\frac|\\,|@|cases", template
        )
        return re.sub(r"([#@])(\d)", argument, template), (
            _Binding.ATOM if closed else _Binding.POWER
        )

    def _infix(self, term: Apply) -> _Printed:
        plain, typeset, binding = _INFIX[term.symbol]
        if not term.arguments:
            return ("true" if term.symbol is t.AND else "false"), _Binding.ATOM
        first, *rest = term.arguments
        left_associative = binding >= _Binding.SUM
        printed = self._within(first, binding + (not left_associative))
        if self.as_latex and term.symbol is t.MULTIPLY and t.is_application(first, SUM, PRODUCT):
            printed = self._bracketed(printed)
        for previous, part in zip(term.arguments, rest, strict=False):
            if term.symbol is t.AND and _links(previous, part) and isinstance(part, Apply):
                printed += _INFIX[part.symbol][1] if self.as_latex else _INFIX[part.symbol][0]
                printed += self._within(part.arguments[1], _Binding.SUM)
                continue
            following = self._within(part, binding + 1)
            if self.as_latex and term.symbol is t.MULTIPLY and re.match(r"\d|\\frac", following):
                printed += r" \cdot " + following
            else:
                printed += (typeset if self.as_latex else plain) + following
        return printed, binding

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
            function, index = self._within(arguments[0], _Binding.ATOM), self._bare(arguments[1])
            if arguments[0].sort.domain is not t.INT:
                return function + self._bracketed(index), _Binding.ATOM
            if self.as_latex and not isinstance(arguments[0], Var) and function[-1] != ")":
                function = self._bracketed(function)
            entry = f"{{{function}}}_{{{index}}}" if self.as_latex else f"{function}[{index}]"
            return entry, _Binding.ATOM
        if symbol is t.FORALL:
            return self._quantifier(term), _Binding.QUANTIFIER
        if symbol in (SUM, PRODUCT) and isinstance(summand := arguments[0], Lambda):
            index, low, high = map(self._bare, (summand.variable, *arguments[1:]))
            if self.as_latex:
                sign = r"\sum" if symbol is SUM else r"\prod"
                body = self._within(summand.body, _Binding.PRODUCT)
                return f"{sign}_{{{index}={low}}}^{{{high}}} {body}", _Binding.PRODUCT
            body = self._bare(summand.body)
            return f"{symbol.name}({body}, {index}, {low}, {high})", _Binding.ATOM
        return None

    def _quantifier(self, term: Apply) -> str:
        (predicate,) = term.arguments
        assert isinstance(predicate, Lambda)
        scope, body = self._bare(predicate.variable), predicate.body
        if bounded := t.bounded_quantifier(term):
            index, low, high, body = bounded
            scope = self._bare(t.between(low, index, high))
        joint = r" \quad\text{for all }\; " if self.as_latex else " for all "
        return self._within(body, _Binding.IMPLICATION) + joint + scope

    def _call(self, term: Apply) -> _Printed:
        name = _latex_name(term.symbol.name) if self.as_latex else term.symbol.name
        arguments = ", ".join(map(self._bare, term.arguments))
        return name + (self._bracketed(arguments) if arguments else ""), _Binding.ATOM
