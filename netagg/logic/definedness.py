"""When a term has a value. The solvers read x/0 as some number, so this is asked separately.

As in the evaluator, connectives read from left to right and only the chosen branch of an `IF`
counts. Recursive definitions are not entered, nor are functions handed to a declared symbol.
"""

from collections.abc import Callable
from functools import cache

from . import terms as t
from .reduction import reduced
from .smtlib import Theory, script
from .solvers import ask_z3
from .standard import PRODUCT, SUM, exp, gamma, log, pi, sqrt
from .tactics import defining_equation
from .terms import INT, Apply, Lambda, Symbol, Term, Var, implies, is_application, parts

_DOMAINS: dict[Symbol, Callable[..., Term]] = {
    t.DIVIDE: lambda _, divisor: t.all_of(*(factor != 0 for factor in _factors(divisor))),
    t.INTEGER_POWER: lambda base, exponent: (base != 0) | (exponent >= 0),
    t.REAL_POWER: lambda base, exponent: (
        (base > 0) | (base == 0) & (exponent >= 0) | (base != 0) & (t.FLOOR(exponent) == exponent)
    ),
    sqrt: lambda x: x >= 0,
    log: lambda x: x > 0,
    gamma: lambda x: (x > 0) | (t.FLOOR(x) != x),
}

# What is known of a function's value y, wherever it has one.
_SIGNS: dict[Symbol, Callable[..., Term]] = {
    t.INTEGER_POWER: lambda y, base, _: implies(base > 0, y > 0) & implies(base != 0, y != 0),
    t.REAL_POWER: lambda y, base, _: implies(base > 0, y > 0),
    sqrt: lambda y, x: implies(x >= 0, (y >= 0) & (y * y == x)),
    exp: lambda y, _: y > 0,
    log: lambda y, x: implies(x > 1, y > 0) & implies(x > 0, x < 1, y < 0),
    gamma: lambda y, x: implies(x > 0, y > 0),
    pi.symbol: lambda y: y > 3,  # type: ignore[attr-defined]
}


@cache
def conditions(term: Term) -> tuple[Term, ...]:
    """Formulas that must hold for the term to have a value, each under the guards that reach it."""
    return tuple(dict.fromkeys(_conditions(term))) if isinstance(term, Apply) else ()


def _conditions(term: Apply) -> list[Term]:
    symbol, arguments = term.symbol, term.arguments
    if symbol in (t.AND, t.OR, t.IMPLIES):
        passed = [~a if symbol is t.OR else a for a in arguments]
        return [implies(*passed[:n], c) for n, a in enumerate(arguments) for c in conditions(a)]
    if symbol is t.IF:
        test, then, otherwise = arguments
        branches = [implies(test, c) for c in conditions(then)]
        return [*conditions(test), *branches, *(implies(~test, c) for c in conditions(otherwise))]
    if bounded := t.bounded_quantifier(term):
        index, low, high, body = bounded
        inside = [t.every(index, low, high, c) for c in conditions(body)]
        return [*conditions(low), *conditions(high), *inside]
    if symbol is t.FORALL and isinstance(predicate := arguments[0], Lambda):
        return [t.for_all(predicate.variable, c) for c in conditions(predicate.body)]
    found = [c for argument in arguments for c in conditions(argument)]
    if symbol in (SUM, PRODUCT):
        function, low, high = arguments
        index = t.fresh(Var("j", INT), term)
        return found + [t.every(index, low, high, c) for c in conditions(function[index])]
    if symbol in _DOMAINS:
        return [*found, *t.conjuncts(_DOMAINS[symbol](*arguments))] if _may_fail(term) else found
    unfolded = _unfolded(term)
    return found if unfolded is None else [*found, *conditions(unfolded)]


def _factors(term: Term) -> list[Term]:
    """Each is a condition of its own, so that one in doubt does not hide another."""
    if is_application(term, t.MULTIPLY):
        return [factor for part in parts(term) for factor in _factors(part)]
    return [term]


def _may_fail(term: Apply) -> bool:
    """False where a numeral settles it, as in x/2 and 2^n; series look after themselves."""
    operand = reduced(term.arguments[1 if term.symbol is t.DIVIDE else 0])
    return term.sort.numeric and not (isinstance(operand, t.Number) and operand.value > 0)


def _unfolded(term: Apply) -> Term | None:
    """One step towards what the evaluator computes, if there is one short of recursion."""
    call, *index = term.arguments if term.symbol is t.AT else (term,)
    if isinstance(call, Lambda):
        return call.at(*index)
    if index and is_application(call, t.ADD, t.SUBTRACT, t.NEGATE, t.MULTIPLY, t.IF):
        entries = (part[index[0]] if part.sort is call.sort else part for part in parts(call))
        return t.with_parts(call, entries)
    if not isinstance(call, Apply) or (equation := defining_equation(call.symbol)) is None:
        return None
    (inputs, body), given = equation, [*call.arguments, *index]
    if call.symbol in t.symbols_in(body) or len(given) < len(inputs):
        return None
    body = t.substitute(body, dict(zip(inputs, given, strict=False)))
    return body[given[-1]] if len(given) > len(inputs) else body


def _opened(condition: Term, guards: tuple[Term, ...] = ()) -> tuple[tuple[Term, ...], Term]:
    """A condition's guards and its core, with a new variable for each quantified one."""
    if is_application(condition, t.IMPLIES):
        guard, rest = parts(condition)
        return _opened(rest, (*guards, guard))
    if is_application(condition, t.FORALL) and isinstance(body := parts(condition)[0], Lambda):
        return _opened(body.at(t.fresh(body.variable, condition, *guards)), guards)
    return guards, condition


def doubtful(formula: Term) -> tuple[Term, ...]:
    """The formula's conditions that z3 does not show to hold always."""
    return tuple(condition for condition in conditions(formula) if not _is_met(condition))


def unguarded(formula: Term) -> list[Term]:
    """The doubtful conditions that speak only of arithmetic and the standard functions.

    Any other, such as that a learner's error is not 0, takes a proof of its own.
    """
    cores = {condition: _opened(condition)[1] for condition in conditions(formula)}
    elementary = [c for c, core in cores.items() if all(map(_is_elementary, _calls(core)))]
    return [cores[condition] for condition in elementary if not _is_met(condition)]


def _calls(core: Term) -> list[Apply]:
    """The applications in a term, and in the definitions that they unfold to."""
    calls: dict[Apply, None] = {}
    pending: list[Term | None] = [core]
    for term in pending:
        if isinstance(term, Apply) and term not in calls:
            calls[term] = None
            pending += [*term.arguments, _unfolded(term)]
    return list(calls)


def _is_elementary(call: Apply) -> bool:
    known = isinstance(call.symbol, t.Operator) or call.symbol in _SIGNS
    return known or _unfolded(call) is not None


@cache
def _is_met(condition: Term) -> bool:
    guards, core = _opened(condition)
    known = list(guards)
    for call in _calls(core):
        if call.symbol in _SIGNS:
            known.append(_SIGNS[call.symbol](call, *call.arguments))
        elif call.sort.numeric and (unfolded := _unfolded(call)) is not None:
            known.append(call == unfolded)
    return any(ask_z3(script([*known, ~core], theory)) == "unsat" for theory in Theory)
