"""The words that a typed formula may use: everyday mathematics, and those of a paper."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flint import ctx

from ..errors import InputError
from ..logic import standard
from ..logic.arithmetic import Scalar
from ..logic.terms import ABS, CEIL, FLOOR, INT, REAL, VECTOR, Lambda, Symbol, Term, Var
from . import growth
from .evidence import shown

MAX_TERMS = 10_000_000  # in all the sums of one check


class Route(NamedTuple):
    """A way to one value, at the working precision, and the claims that make it sound."""

    compute: Callable[[], Scalar]
    rests_on: tuple[str, ...] = ()


@dataclass(frozen=True)
class Word:
    """A function of whole numbers. `route` checks its domain and limits, and computes nothing."""

    name: str
    parameters: tuple[str, ...]
    route: Callable[..., Route]

    def route_at(self, *arguments: int) -> Route:
        try:
            return self.route(*arguments)
        except InputError as error:
            raise type(error)(f"{self.name}({', '.join(map(shown, arguments))}): {error}") from None


class Form(NamedTuple):
    """One way to call a name."""

    parameters: tuple[str, ...]
    build: Callable[..., Term]


WHOLE = Symbol("whole", (REAL,), INT, value=growth.whole)
POWER = Symbol("power", (REAL, REAL), REAL, value=growth.power, inexact=True)
EXP = Symbol("exp", (REAL,), REAL, value=growth.exp, inexact=True)
GAMMA = Symbol("gamma", (REAL,), REAL, value=growth.gamma, inexact=True)
BINOMIAL = Symbol("binomial", (INT, INT), REAL, value=growth.binomial, inexact=True)


def whole(term: Term) -> Term:
    """The term where an integer is needed: any other value is outside the domain."""
    return term if term.sort is INT else WHOLE(term)


def _on_whole_numbers(symbol: Symbol) -> Callable[..., Term]:
    return lambda *arguments: symbol(*map(whole, arguments))


_EVERYDAY = {
    "sqrt": Form(("x",), standard.sqrt),
    "exp": Form(("x",), EXP),
    "log": Form(("x",), standard.log),
    "abs": Form(("x",), ABS),
    "ceil": Form(("x",), CEIL),
    "floor": Form(("x",), FLOOR),
    "binomial": Form(("n", "r"), _on_whole_numbers(BINOMIAL)),
    "gamma": Form(("x",), GAMMA),
}


class Lexicon:
    """The symbols of one check. They keep count of its work and of what its values rest on."""

    def __init__(self, words: Iterable[Word], first_precision: int) -> None:
        self.forms: dict[str, list[Form]] = {name: [form] for name, form in _EVERYDAY.items()}
        self.words: dict[Symbol, Word] = {}
        self.sums: set[Symbol] = set()
        self.rests_on: set[str] = set()
        self._terms, self._first_precision = 0, first_precision
        for word in words:
            symbol = self._symbol(word)
            self.words[symbol] = word
            form = Form(word.parameters, _on_whole_numbers(symbol))
            self.forms.setdefault(word.name, []).append(form)

    def _symbol(self, word: Word) -> Symbol:
        def value(*arguments: int) -> Scalar:
            route = word.route_at(*arguments)
            self.rests_on.update(route.rests_on)
            return route.compute()

        return Symbol(word.name, (INT,) * len(word.parameters), REAL, value=value, inexact=True)

    def sum(self, index: Var, low: Term, high: Term, summand: Term) -> Term:
        """Its arguments are the summand, the two ends, and the summand's other variables."""
        function = Lambda(index, summand)
        context: Sequence[Var] = sorted(function.free, key=lambda x: x.name)
        sorts = (VECTOR, INT, INT, *(x.sort for x in context))
        running = growth.RunningSum(index.name, self._count)
        symbol = Symbol("sum", sorts, REAL, value=running, inexact=True)
        self.sums.add(symbol)
        return symbol(function, whole(low), whole(high), *context)

    def _count(self, terms: int) -> None:
        """Stop work that `workload` underestimated."""
        self._terms += terms if ctx.prec == self._first_precision else 0
        require_few_terms(max(terms, self._terms // 2))


def require_few_terms(terms: int) -> None:
    if terms > MAX_TERMS:
        raise InputError(
            f"the sums may have at most {MAX_TERMS:,} terms in all, over all the points; "
            "shorter ranges would work"
        )
