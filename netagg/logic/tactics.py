"""Convenient ways to call the kernel. Nothing here needs to be trusted."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from . import kernel
from .kernel import Induction, KernelError, Theorem
from .reduction import reduced
from .smtlib import Theory
from .terms import (
    AT,
    COUNTEREXAMPLE,
    Apply,
    Lambda,
    Operand,
    Sort,
    Symbol,
    Term,
    Var,
    as_term,
    is_application,
    parts,
    symbols_in,
)


class Lemma:
    """A theorem that is derived on first use. Use it as a decorator; call it to instantiate it."""

    def __init__(self, derive: Callable[[], Theorem]) -> None:
        self._derive = derive

    @cached_property
    def theorem(self) -> Theorem:
        return self._derive()

    def __call__(self, **replacements: Operand) -> Theorem:
        return self.theorem(**replacements)


Facts: TypeAlias = "Theorem | Lemma | Iterable[Facts]"
Reasons: TypeAlias = Callable[[Term], Facts]


def declare(name: str, parameters: Sequence[Var], sort: Sort, **meanings: Any) -> Symbol:
    """A symbol with no definition; `meanings` are the optional fields of `Symbol`."""
    return kernel.declare(Symbol(name, tuple(x.sort for x in parameters), sort, **meanings))


def define(
    name: str,
    parameters: Sequence[Var],
    sort: Sort,
    body: Operand | Callable[[Symbol], Term],
    *,
    entry: Var | None = None,
    measure: Sequence[Term] = (),
    **meanings: Any,
) -> Symbol:
    """A defined symbol. With `entry=j` the body is entry j; a recursive body takes the symbol."""
    symbol = Symbol(name, tuple(x.sort for x in parameters), sort, **meanings)
    head = symbol(*parameters) if entry is None else symbol(*parameters)[entry]
    kernel.define(head, body(symbol) if callable(body) else as_term(body), measure)
    return symbol


def defining_equation(symbol: Symbol) -> tuple[list[Var], Term] | None:
    """The parameters, then the index if the symbol is defined entry by entry; and the body."""
    definition = kernel.definition_of(symbol)
    if definition is None:
        return None
    head, body = parts(definition.statement)
    inputs = _call_of(head)
    assert inputs
    return [x for x in inputs[1] if isinstance(x, Var)], body


def _call_of(term: Term) -> tuple[Symbol, list[Term]] | None:
    """Read f(x, y) or f(x, y)[j] as f with its inputs."""
    call, *index = parts(term) if is_application(term, AT) else (term,)
    return (call.symbol, [*call.arguments, *index]) if isinstance(call, Apply) else None


def _definition_at(term: Term) -> Theorem | None:
    call = _call_of(term)
    if call is None or (equation := defining_equation(call[0])) is None:
        return None
    definition = kernel.definition_of(call[0])
    if definition is None or len(equation[0]) != len(call[1]):
        return None
    return kernel.instantiate(definition, dict(zip(equation[0], call[1], strict=True)))


def unfold(*terms: Term) -> list[Theorem]:
    """The defining equation of each term f(x, y), or f(x, y)[j] if f is defined by entries."""
    equations = [_definition_at(term) for term in terms]
    if None in equations:
        raise KernelError("only a defined symbol, applied as in its definition, can be unfolded")
    return [equation for equation in equations if equation]


def _outside_binders(term: Term) -> Iterator[Term]:
    yield term
    if not isinstance(term, Lambda):
        for part in parts(term):
            yield from _outside_binders(part)


def _is_recursive(symbol: Symbol) -> bool:
    equation = defining_equation(symbol)
    return equation is not None and symbol in symbols_in(equation[1])


def _unfoldings(formulas: Iterable[Term], symbols: Sequence[Symbol]) -> list[Theorem]:
    """The definitions of `symbols` wherever they occur, a recursive one a single level deep."""
    equations: dict[Term, Theorem] = {}
    pending = [(formula, frozenset(symbols)) for formula in formulas if symbols]
    for formula, allowed in pending:
        for term in _outside_binders(reduced(formula)):
            call = _call_of(term)
            if not call or call[0] not in allowed or term in equations:
                continue
            if equation := _definition_at(term):
                equations[term] = equation
                deeper = allowed - {call[0]} if _is_recursive(call[0]) else allowed
                pending.append((parts(equation.statement)[1], deeper))
    return list(equations.values())


def _flattened(facts: Facts) -> Iterator[Theorem]:
    if isinstance(facts, Lemma):
        yield facts.theorem
    elif isinstance(facts, Iterable):
        for fact in facts:
            yield from _flattened(fact)
    else:
        yield facts


def _calling_step() -> str:
    """Name a query after the line of the proof script that asks it."""
    frame = inspect.currentframe()
    while frame and frame.f_back and frame.f_globals is globals():
        frame = frame.f_back
    assert frame
    module = frame.f_globals.get("__name__", "").rpartition(".")[2]
    return f"{module}.{frame.f_code.co_qualname.partition('.')[0]}:{frame.f_lineno}"


def _step(
    theory: Theory,
    goal: Term,
    facts: Facts,
    unfolding: Sequence[Symbol],
    induction: Induction | None,
) -> Theorem:
    premises = list(_flattened(facts))
    if not all(isinstance(premise, Theorem) for premise in premises):
        raise KernelError("a fact must be a theorem; a bare formula has to be proved first")
    premises += _unfoldings([goal, *(premise.statement for premise in premises)], unfolding)
    return kernel.prove(_calling_step(), goal, premises, theory, induction)


def prove(
    goal: Term, *facts: Facts, unfolding: Sequence[Symbol] = (), induction: Induction | None = None
) -> Theorem:
    """By logic, linear arithmetic and equal arguments; x*y is only some function of x and y."""
    return _step(Theory.LINEAR, goal, facts, unfolding, induction)


def algebra(
    goal: Term, *facts: Facts, unfolding: Sequence[Symbol] = (), induction: Induction | None = None
) -> Theorem:
    """By real algebra; f(x) is only some number, unrelated to f(y) even where x = y."""
    return _step(Theory.POLYNOMIAL, goal, facts, unfolding, induction)


def arbitrary(quantified: Term) -> Term:
    """The value at which a 'for all' formula fails, if it fails anywhere."""
    return COUNTEREXAMPLE(*parts(quantified))


def show_all(quantified: Term, because: Reasons = lambda _: ()) -> Facts:
    """Facts that give a 'for all' formula, from the reasons why it holds at an arbitrary value."""
    return [kernel.generalise(quantified), because(arbitrary(quantified))]


def use_at(quantified: Term, *instances: Operand) -> Facts:
    """Facts that apply a 'for all' formula to each of the instances."""
    return [kernel.specialise(quantified, instance) for instance in instances]


def show_equal(f: Term, g: Term, because: Reasons = lambda _: ()) -> Facts:
    """Facts that give f = g, from the reasons why the functions agree at an arbitrary point."""
    rule = kernel.extensionality(f, g)
    return [rule, show_all(parts(rule.statement)[0], because)]
