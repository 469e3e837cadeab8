"""The proof kernel: the only code that makes theorems.

A theorem is a formula that holds for all values of its free variables, provided that its axioms
hold and its queries are unsatisfiable. The rules only record queries; `certify` accepts a theorem
once both solvers have answered every one. Symbols are rigid: only variables can be instantiated.

    declare(symbol)                    a symbol about which nothing is known
    define(head, body, measure)        |- head = body, for a new symbol
    axiom(name, statement)             |- statement, tracked by name
    instantiate(theorem, {x: t})       |- theorem with t for x
    prove(goal, facts, induction)      |- goal, if it follows without quantifier reasoning
    specialise(forall x. P, t)         |- (forall x. P) implies P(t)
    generalise(forall x. P)            |- P(c) implies (forall x. P), c its counterexample if any
    extensionality(f, g)               |- (forall x. f[x] = g[x]) implies f = g
    publish(name, theorem)             the same theorem, which later proofs list by name
    certify(obligations, answers)      refuses unless every query is unsat for z3 and for cvc5
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from .smtlib import Theory, script
from .terms import (
    AT,
    BOOL,
    COUNTEREXAMPLE,
    FORALL,
    IF,
    IMPLIES,
    INT,
    OR,
    Apply,
    Lambda,
    Operand,
    Operator,
    Symbol,
    Term,
    Var,
    all_of,
    conjuncts,
    for_all,
    fresh,
    implies,
    is_application,
    parts,
    substitute,
    symbols_in,
)

SOLVERS = ("z3", "cvc5")


class KernelError(Exception):
    """A step that the rules do not allow."""


@dataclass(frozen=True, eq=False)
class Query:
    """Formulas that must not be satisfiable together."""

    label: str
    formulas: tuple[Term, ...]
    theory: Theory

    @cached_property
    def text(self) -> str:
        return script(self.formulas, self.theory)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()


@dataclass(frozen=True)
class Induction:
    """The goal may be assumed at each of `instances` where the integer `measure` is smaller."""

    measure: Sequence[Term]
    instances: Sequence[Mapping[Var, Operand]]


@dataclass(frozen=True, eq=False)
class _Record:
    statement: Term
    axioms: frozenset[str]
    uses: frozenset[str]
    queries: frozenset[Query]


class Theorem:
    """A handle with no state. What it says is kept by the kernel, so it cannot be edited."""

    __slots__ = ("__weakref__",)

    def __init__(self) -> None:
        raise KernelError("only the kernel's rules make theorems")

    @property
    def statement(self) -> Term:
        return _record(self).statement

    @property
    def axioms(self) -> frozenset[str]:
        """Every axiom that the proof rests on, however indirectly."""
        return _record(self).axioms

    @property
    def uses(self) -> frozenset[str]:
        """The published theorems that the proof calls on directly."""
        return _record(self).uses

    @property
    def queries(self) -> frozenset[Query]:
        return _record(self).queries

    def __call__(self, **replacements: Operand) -> Theorem:
        """`instantiate`, with the variables given by name."""
        named = [variable for variable in self.statement.free if variable.name in replacements]
        if sorted(variable.name for variable in named) != sorted(replacements):
            free = ", ".join(sorted(variable.name for variable in self.statement.free))
            raise KernelError(f"cannot instantiate {', '.join(replacements)}: only {free} vary")
        return instantiate(self, {variable: replacements[variable.name] for variable in named})


_records: WeakKeyDictionary[Theorem, _Record] = WeakKeyDictionary()
_symbols: dict[str, Symbol] = {}
_definitions: dict[Symbol, Theorem] = {}
_axioms: dict[str, Term] = {}


def _record(theorem: Theorem) -> _Record:
    if type(theorem) is not Theorem or theorem not in _records:
        raise KernelError("this is not a theorem that the kernel made")
    return _records[theorem]


def _seal(record: _Record) -> Theorem:
    if record.statement.sort is not BOOL:
        raise KernelError("a theorem must be a formula")
    theorem = object.__new__(Theorem)
    _records[theorem] = record
    return theorem


def _conclude(
    statement: Term, premises: Iterable[Theorem] = (), queries: Iterable[Query] = ()
) -> Theorem:
    records = [_record(premise) for premise in premises]
    return _seal(
        _Record(
            statement,
            axioms=frozenset().union(*(record.axioms for record in records)),
            uses=frozenset().union(*(record.uses for record in records)),
            queries=frozenset(queries).union(*(record.queries for record in records)),
        )
    )


# Symbols


def declare(symbol: Symbol) -> Symbol:
    if isinstance(symbol, Operator) or symbol.name in _symbols:
        raise KernelError(f"{symbol.name} already has a meaning")
    _symbols[symbol.name] = symbol
    return symbol


def _require_known(symbols: Iterable[Symbol]) -> None:
    for symbol in symbols:
        if not isinstance(symbol, Operator) and _symbols.get(symbol.name) is not symbol:
            raise KernelError(f"{symbol.name} is neither declared nor defined yet")


def define(head: Term, body: Term, measure: Sequence[Term] = ()) -> Theorem:
    """Give a new symbol f its meaning, by f(x, y) = body or, entry by entry, f(x, y)[j] = body."""
    call, *index = parts(head) if is_application(head, AT) else (head,)
    if not isinstance(call, Apply):
        raise KernelError("a definition must start with the symbol that it defines")
    symbol, inputs = call.symbol, [*call.arguments, *index]
    parameters = [parameter for parameter in call.arguments if isinstance(parameter, Var)]
    if not all(isinstance(x, Var) for x in inputs) or len(set(inputs)) != len(inputs):
        raise KernelError(f"the parameters of {symbol.name} must be distinct variables")
    domains = [*symbol.parameters, *([call.sort.domain] if index else [])]
    if [x.sort for x in inputs] != domains:
        raise KernelError(f"the parameters of {symbol.name} must have its declared sorts")
    if not body.free <= head.free or any(not m.free <= call.free for m in measure):
        raise KernelError(f"the definition of {symbol.name} is open: a variable is no parameter")
    if not body.sort.fits(head.sort):
        raise KernelError(f"{symbol.name} is {head.sort.name}, but its body is {body.sort.name}")
    _require_known(other for other in symbols_in(body) if other is not symbol)
    _require_known(other for part in measure for other in symbols_in(part))

    descents = [
        implies(*guards, _descends(measure, dict(zip(parameters, arguments, strict=True))))
        for guards, arguments in _recursive_calls(symbol, body, (), (head,))
    ]
    termination = Query(f"{symbol.name} terminates", (~all_of(*descents),), Theory.LINEAR)
    theorem = _conclude(head == body, queries=[termination] if descents else [])
    _definitions[declare(symbol)] = theorem
    return theorem


def definition_of(symbol: Symbol) -> Theorem | None:
    return _definitions.get(symbol)


def _recursive_calls(
    symbol: Symbol, term: Term, guards: tuple[Term, ...], in_scope: tuple[Term, ...]
) -> Iterator[tuple[tuple[Term, ...], tuple[Term, ...]]]:
    """The arguments of each call of `symbol`, with the conditions under which it is reached."""
    if isinstance(term, Lambda):
        arbitrary = fresh(term.variable, *in_scope)
        yield from _recursive_calls(symbol, term.at(arbitrary), guards, (*in_scope, arbitrary))
    elif is_application(term, IF):
        condition, then, otherwise = parts(term)
        yield from _recursive_calls(symbol, condition, guards, in_scope)
        yield from _recursive_calls(symbol, then, (*guards, condition), in_scope)
        yield from _recursive_calls(symbol, otherwise, (*guards, ~condition), in_scope)
    else:
        if is_application(term, symbol):
            yield guards, parts(term)
        for part in parts(term):
            yield from _recursive_calls(symbol, part, guards, in_scope)


def _descends(measure: Sequence[Term], step: Mapping[Var, Operand]) -> Term:
    """The step lowers the measure: its first part that changes falls, and not below 0."""
    if not measure or any(part.sort is not INT for part in measure):
        raise KernelError("recursion and induction need a measure made of integers")
    ways: list[Term] = []
    unchanged: list[Term] = []
    for old in measure:
        new = substitute(old, step)
        ways.append(all_of(*unchanged, new >= 0, new < old))
        unchanged.append(new == old)
    return OR(*ways)


# Rules


def axiom(name: str, statement: Term) -> Theorem:
    """Assume something of a declared symbol. Anything else is provable or absurd."""
    _require_known(symbols_in(statement))
    if _axioms.get(name, statement) is not statement:
        raise KernelError(f"another axiom is already named {name}")
    for conjunct in conjuncts(statement):
        if not _mentions_declared_symbol(conjunct, set()):
            raise KernelError(f"axiom {name} speaks of no declared symbol: prove it instead")
    _axioms[name] = statement
    return _seal(_Record(statement, frozenset([name]), frozenset(), frozenset()))


def _mentions_declared_symbol(term: Term, seen: set[Symbol]) -> bool:
    new = [s for s in symbols_in(term) if not isinstance(s, Operator) and s not in seen]
    seen.update(new)
    return any(
        symbol not in _definitions
        or _mentions_declared_symbol(_definitions[symbol].statement, seen)
        for symbol in new
    )


def instantiate(theorem: Theorem, replacements: Mapping[Var, Operand]) -> Theorem:
    record = _record(theorem)
    return _seal(replace(record, statement=substitute(record.statement, replacements)))


def prove(
    label: str,
    goal: Term,
    facts: Sequence[Theorem],
    theory: Theory,
    induction: Induction | None = None,
) -> Theorem:
    premises = tuple(facts)
    known = [_record(premise).statement for premise in premises]
    if induction:
        known += [
            IMPLIES(_descends(induction.measure, step), substitute(goal, step))
            for step in induction.instances
        ]
    return _conclude(goal, premises, [Query(label, (*known, ~goal), theory)])


def _predicate(quantified: Term) -> Lambda:
    if is_application(quantified, FORALL) and isinstance(body := parts(quantified)[0], Lambda):
        return body
    raise KernelError("this rule needs a formula that starts with 'for all'")


def specialise(quantified: Term, instance: Operand) -> Theorem:
    return _conclude(IMPLIES(quantified, _predicate(quantified).at(instance)))


def generalise(quantified: Term) -> Theorem:
    predicate = _predicate(quantified)
    return _conclude(IMPLIES(predicate.at(COUNTEREXAMPLE(predicate)), quantified))


def extensionality(f: Term, g: Term) -> Theorem:
    if f.sort.domain is None:
        raise KernelError("extensionality is about functions")
    x = fresh(Var("x", f.sort.domain), f, g)
    return _conclude(IMPLIES(for_all(x, f[x] == g[x]), f == g))


def publish(name: str, theorem: Theorem) -> Theorem:
    return _seal(replace(_record(theorem), uses=frozenset([name])))


def obligations(theorem: Theorem) -> dict[str, str]:
    """The label of each query that the theorem waits on, by the digest of its text."""
    ordered = sorted(_record(theorem).queries, key=lambda query: query.label, reverse=True)
    return {query.digest: query.label for query in ordered}


def certify(labels: Mapping[str, str], answers: Mapping[str, Mapping[str, str]]) -> None:
    """Refuse a theorem's obligations unless each solver answered `unsat` to every one."""
    for label, digest in sorted((label, digest) for digest, label in labels.items()):
        for solver in SOLVERS:
            answer = answers.get(digest, {}).get(solver, "nothing")
            if answer != "unsat":
                raise KernelError(f"step {label}: {solver} answered {answer}")
