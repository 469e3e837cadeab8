"""The kernel: each rule does what it says, and every way round the rules is refused."""

import copy
import hashlib
import pickle
from dataclasses import FrozenInstanceError
from functools import cache
from itertools import count
from types import SimpleNamespace

import pytest

from netagg.logic import (
    BOOL,
    FUNCTION,
    IF,
    INT,
    REAL,
    VECTOR,
    Induction,
    Lambda,
    Sum,
    Symbol,
    Theorem,
    Var,
    algebra,
    arbitrary,
    for_all,
    implies,
    kernel,
    prove,
    show_all,
    show_equal,
    unfold,
    use_at,
    variables,
)
from netagg.logic.kernel import KernelError
from netagg.logic.solvers import ask_both
from netagg.logic.terms import ADD, AND, TRUE, SortError

m, n, j = variables("m n j", INT)
x, y = variables("x y", REAL)
u, v = variables("u v", VECTOR)
FALSE = ~TRUE

_numbers = count()
_answers = cache(ask_both)


def new_name():
    return f"kernel_test_{next(_numbers)}"


def symbol(*parameters, sort=INT):
    return Symbol(new_name(), parameters, sort)


def declared(*parameters, sort=INT):
    return kernel.declare(symbol(*parameters, sort=sort))


def certified(theorem):
    answers = {query.digest: _answers(query.text) for query in theorem.queries}
    try:
        kernel.certify(kernel.obligations(theorem), answers)
    except KernelError:
        return False
    return True


# Steps


def test_a_step_is_certified_only_if_it_follows():
    assert certified(prove(implies(n > 0, n >= 1)))
    assert not certified(prove(implies(x > 0, x >= 1)))
    assert certified(algebra(x * x + y * y >= 2 * x * y))
    assert not certified(algebra(x * x + y * y > 2 * x * y))


def test_a_false_step_spoils_all_that_is_built_on_it():
    built = kernel.publish("built", prove(n > 0, prove(FALSE))(n=m))
    assert not certified(prove(m > -1, built))


def test_a_fact_is_used_only_at_the_given_instance():
    f = declared(INT)
    positive = kernel.axiom(new_name(), f(n) > 0)
    assert certified(prove(f(3) > 0, positive(n=3)))
    assert not certified(prove(f(3) > 0, positive(n=4)))


def test_a_theorem_is_a_formula():
    with pytest.raises(KernelError, match="must be a formula"):
        kernel.axiom(new_name(), declared()())


def test_division_of_integers_is_real():
    assert not certified(algebra(implies(n >= 1, 1 / (n + 1) == 0)))
    assert certified(algebra(implies(n >= 1, 1 / (n + 1) > 0)))
    assert certified(prove(implies(n == 1, 2 * (n / 2) == 1)))
    with pytest.raises(SortError):
        u[n / 2]


@pytest.mark.parametrize("step", [prove, algebra])
def test_nothing_is_known_of_division_by_zero(step):
    for goal in (x / x == 1, 0 / x == 0, x / 0 == 0, x / 0 != 7):
        assert not certified(step(goal))


# Instantiation


def test_instantiation_is_simultaneous():
    assert prove(m + n == n + m)(m=n, n=m + 1).statement is (n + (m + 1) == (m + 1) + n)


def test_an_integer_may_stand_for_a_real_and_not_the_reverse():
    assert certified(prove(x < x + 1)(x=n))
    with pytest.raises(SortError):
        prove(implies(n > 0, n >= 1))(n=x)


def test_a_symbol_is_rigid():
    constant = declared()
    fact = kernel.axiom(new_name(), constant() >= n - n)
    for target in (constant, constant()):
        with pytest.raises(SortError, match="rigid"):
            kernel.instantiate(fact, {target: -1})
    for name in (constant.name, "z"):
        with pytest.raises(KernelError, match="cannot instantiate"):
            fact(**{name: -1})


def test_a_name_that_two_variables_share_is_refused():
    with pytest.raises(KernelError, match="cannot instantiate"):
        prove(n + Var("n", REAL) == Var("n", REAL) + n)(n=1)


def test_instantiation_captures_no_variable():
    some_differs = ~for_all(j, j == n)
    theorem = prove(some_differs, use_at(for_all(j, j == n), n + 1))
    assert certified(theorem)
    assert theorem(n=j).statement is ~for_all(Var("j'", INT), Var("j'", INT) == j)


# Definitions


def test_a_definition_is_its_equation():
    f = symbol(INT, REAL, sort=REAL)
    definition = kernel.define(f(n, x), n * x)
    assert definition.statement is (f(n, x) == n * x)
    assert (definition.axioms, definition.queries) == (frozenset(), frozenset())
    assert kernel.definition_of(f) is definition
    assert certified(prove(f(2, 3) == 6, unfold(f(2, 3))))


def test_a_definition_may_ignore_a_parameter():
    assert certified(kernel.define(symbol(INT, INT)(m, n), n))


def test_a_vector_may_be_defined_by_its_entries():
    f = symbol(INT, sort=VECTOR)
    assert certified(kernel.define(f(n)[j], IF(n <= 0, j, f(n - 1)[j + 1]), [n]))


def test_recursion_may_descend_lexicographically():
    f = symbol(INT, INT)
    body = IF(m <= 0, n + 1, IF(n <= 0, f(m - 1, 1), f(m - 1, f(m, n - 1))))
    assert certified(kernel.define(f(m, n), body, [m, n]))


def test_recursion_may_pass_under_a_binder():
    f = symbol(INT, sort=REAL)
    assert certified(kernel.define(f(n), Sum(j, 0, n, IF((0 <= j) & (j < n), f(j), 1)), [n]))


@pytest.mark.parametrize(
    "body",
    [
        lambda f: f(n) + 1,
        lambda f: IF(n <= 0, 0, f(n) + 1),
        lambda f: IF(n <= 0, 0, f(n + 1)),
        lambda f: f(n - 1) + 1,
        lambda f: IF(n < 0, 0, f(n - 1)),
        lambda f: IF(n <= 0, f(n - 1), 0),
        lambda f: IF(n > 0, 0, f(n - 1)),
        lambda f: IF(f(n) > 0, 0, 1),
        lambda f: IF(n <= 0, 0, f(n - 1) + f(n)),
        lambda f: IF(n <= 0, 0, f(n - 1 + 0 * f(n))),
        lambda f: Lambda(j, f(j))[n] + 1,
        lambda f: IF(n > 0, Lambda(n, f(n - 1))[n + 1] + 1, 0),
        lambda f: IF(n > 0, Lambda(j, IF(j == n - 1, Lambda(j, f(j))[n] + 1, 0))[n - 1], 0),
    ],
)
def test_a_definition_that_may_not_terminate_proves_nothing(body):
    f = symbol(INT, sort=INT)
    integer = body(f) if body(f).sort is INT else IF(body(f) > 0, 0, 1)
    definition = kernel.define(f(n), integer, [n])
    assert not certified(definition)
    assert not certified(prove(TRUE, definition))


@pytest.mark.parametrize("first", [m + 1, m - 1])
def test_a_later_part_of_a_measure_counts_only_if_the_earlier_ones_stay(first):
    f = symbol(INT, INT)
    assert not certified(kernel.define(f(m, n), IF(n <= 0, 0, f(first, n - 1)), [m, n]))


@pytest.mark.parametrize("measure", [[], [x], [n, x], [n / 2]])
def test_recursion_needs_a_measure_of_integers(measure):
    f = symbol(INT, REAL)
    with pytest.raises(KernelError, match="measure made of integers"):
        kernel.define(f(n, x), IF(x <= 0, 0, f(n, x / 2) + 1), measure)


def test_a_definition_is_closed():
    f, g, h = symbol(INT), symbol(INT, sort=VECTOR), symbol()
    for head, body, measure in [
        (f(n), m, []),
        (f(n), n + m, []),
        (h(), m, []),
        (f(n), n, [m]),
        (f(n), n, [n, n + m]),
        (g(n)[j], IF(j <= 0, 0, g(n)[j - 1]), [j]),
    ]:
        with pytest.raises(KernelError, match="open"):
            kernel.define(head, body, measure)


def test_the_parameters_are_distinct_variables_of_the_declared_sorts():
    f, g, h = symbol(INT, INT), symbol(REAL, sort=FUNCTION), symbol(INT, sort=VECTOR)
    for head in (f(n, n), f(n, 0), f(n, n + 1), h(n)[n], h(n)[0], g(n)[x], g(x)[n], g(m), n + m):
        with pytest.raises(KernelError, match="parameters"):
            kernel.define(head, head)
    for head in (n, u[j]):
        with pytest.raises(KernelError, match="must start with the symbol"):
            kernel.define(head, n)


def test_an_integer_is_not_defined_as_a_real():
    with pytest.raises(KernelError, match="its body is Real"):
        kernel.define(symbol(INT)(n), n / 2)


def test_a_name_gets_one_meaning():
    f, g = symbol(), declared()
    first = kernel.define(f(), ADD(0, 0))
    for taken in (f, g, Symbol(f.name, (), INT)):
        with pytest.raises(KernelError, match="already has a meaning"):
            kernel.define(taken(), ADD(0, 1))
        with pytest.raises(KernelError, match="already has a meaning"):
            kernel.declare(taken)
    with pytest.raises(KernelError, match="already has a meaning"):
        kernel.define(AND(), ADD(0, 0) < 0)
    assert kernel.definition_of(f) is first
    assert kernel.definition_of(g) is None


def test_definitions_cannot_be_mutually_recursive():
    f, g = symbol(INT), symbol(INT)
    with pytest.raises(KernelError, match="neither declared nor defined"):
        kernel.define(f(n), g(n) + 1)
    with pytest.raises(KernelError, match="neither declared nor defined"):
        kernel.define(f(n), n, [g(n)])
    with pytest.raises(KernelError, match="neither declared nor defined"):
        kernel.define(f(n), f(n) + 1, [f(n)])
    kernel.declare(g)
    kernel.define(f(n), g(n) + 1)
    with pytest.raises(KernelError, match="already has a meaning"):
        kernel.define(g(n), f(n))


def test_a_namesake_is_not_the_declared_symbol():
    namesake = Symbol(declared().name, (), INT)
    with pytest.raises(KernelError, match="neither declared nor defined"):
        kernel.define(symbol()(), namesake())


# Induction


def test_induction_proves_a_closed_form():
    total = symbol(INT)
    kernel.define(total(n), IF(n <= 0, 0, total(n - 1) + 2), [n])
    goal = implies(n >= 0, total(n) == 2 * n)
    assert certified(prove(goal, unfold(total(n)), induction=Induction([n], [{n: n - 1}])))
    assert not certified(prove(goal, unfold(total(n))))


@pytest.mark.parametrize(
    ("goal", "measure", "instances"),
    [
        (n < 0, [n], [{}]),
        (n < 0, [n], [{n: n}]),
        (n < 0, [n], [{n: n + 1}]),
        (FALSE, [n], [{n: n - 1}]),
        (n < 0, [abs(n)], [{n: -n}]),
        (implies(n >= 0, FALSE), [n], [{n: n - 1}]),
        (m + n != 5, [m, n], [{m: m + 1, n: n - 1}, {m: m - 1, n: n + 1}]),
    ],
)
def test_circular_induction_proves_nothing(goal, measure, instances):
    assert not certified(prove(goal, induction=Induction(measure, instances)))


@pytest.mark.parametrize("measure", [[], [x]])
def test_induction_needs_a_measure_of_integers(measure):
    with pytest.raises(KernelError, match="measure made of integers"):
        prove(x <= 0, induction=Induction(measure, [{x: x / 2}]))


# Quantifiers and functions


def test_a_quantified_formula_is_used_at_an_instance():
    positive = for_all(j, u[j] > 0)
    assert kernel.specialise(positive, 3).statement is implies(positive, u[3] > 0)
    with pytest.raises(SortError):
        kernel.specialise(positive, x)


def test_a_quantified_formula_is_shown_at_its_own_counterexample():
    true, false = for_all(j, j < j + 1), for_all(j, j == n)
    assert kernel.generalise(false).statement is implies(arbitrary(false) == n, false)
    assert certified(prove(true, show_all(true)))
    assert not certified(prove(false, show_all(false), show_all(true)))


@pytest.mark.parametrize("formula", [n > 0, ~for_all(j, j > 0), arbitrary(for_all(j, j > 0))])
def test_the_quantifier_rules_need_a_quantifier(formula):
    with pytest.raises(KernelError, match="for all"):
        kernel.generalise(formula)
    with pytest.raises(KernelError, match="for all"):
        kernel.specialise(formula, 0)


def test_functions_that_agree_everywhere_are_equal():
    at = Var("x", INT)
    assert kernel.extensionality(u, v).statement is implies(for_all(at, u[at] == v[at]), u == v)
    assert certified(prove(u + v == v + u, show_equal(u + v, v + u)))
    assert not certified(prove(u - v == v - u, show_equal(u - v, v - u)))
    with pytest.raises(KernelError, match="about functions"):
        kernel.extensionality(x, y)


def test_extensionality_captures_no_variable():
    identity, constant = Lambda(y, y), Lambda(y, x)
    for f, g in ((identity, constant), (constant, identity)):
        assert not certified(prove(f == g, show_equal(f, g)))


# Axioms, and what a theorem rests on


def test_axioms_are_tracked_however_indirect_and_uses_only_when_direct():
    f, (first, second) = declared(INT), (new_name(), new_name())
    above, below = kernel.axiom(first, f(n) > 0), kernel.axiom(second, f(n) < 2)
    inner = kernel.publish("inner", prove(f(n) == 1, above, below))
    outer = prove(f(0) == f(1), inner(n=0), inner(n=1))
    last = prove(f(1) == f(0), kernel.publish("outer", outer))
    assert above.axioms == {first}
    assert last.axioms == {first, second}
    assert (above.uses, outer.uses, last.uses) == (set(), {"inner"}, {"outer"})
    assert len(last.queries) == 3


def test_an_axiom_must_speak_of_a_declared_symbol():
    f, double, hidden = declared(INT), symbol(INT), symbol(INT)
    kernel.define(double(n), IF(n <= 0, 0, double(n - 1) + 2), [n])
    kernel.define(hidden(n), f(n))
    for absurd in (n >= 2, FALSE, double(n) == 1, (f(n) > 0) & (n >= 2)):
        with pytest.raises(KernelError, match="prove it instead"):
            kernel.axiom(new_name(), absurd)
    with pytest.raises(KernelError, match="neither declared nor defined"):
        kernel.axiom(new_name(), symbol(sort=BOOL)())
    assert kernel.axiom(new_name(), hidden(n) > double(n)).axioms


def test_an_axiom_keeps_its_name():
    f, name = declared(), new_name()
    assert kernel.axiom(name, f() > 0).statement is kernel.axiom(name, f() > 0).statement
    with pytest.raises(KernelError, match="already named"):
        kernel.axiom(name, f() < 0)


# Forgery


class Heir(Theorem):
    """Equal to a real theorem, as far as a dictionary can tell."""

    statement, queries, axioms, uses = FALSE, frozenset(), frozenset(), frozenset()

    def __init__(self, real):
        self.real = real

    def __hash__(self):
        return hash(self.real)

    def __eq__(self, other):
        return True


REAL_THEOREM = prove(n == n)


@pytest.mark.parametrize(
    "forged",
    [
        object.__new__(Theorem),
        copy.copy(REAL_THEOREM),
        copy.deepcopy(REAL_THEOREM),
        pickle.loads(pickle.dumps(REAL_THEOREM)),
        Heir(REAL_THEOREM),
        SimpleNamespace(statement=FALSE, queries=frozenset()),
    ],
    ids=["blank", "copy", "deep copy", "pickle", "subclass", "look-alike"],
)
def test_no_rule_takes_a_forged_theorem(forged):
    for rule in (
        lambda: prove(FALSE, forged),
        lambda: kernel.instantiate(forged, {}),
        lambda: kernel.publish("forged", forged),
        lambda: kernel.obligations(forged),
    ):
        with pytest.raises(KernelError):
            rule()


def test_a_theorem_cannot_be_made_or_altered():
    with pytest.raises(KernelError):
        Theorem()
    theorem = prove(FALSE)
    for name in ("statement", "queries", "axioms", "uses", "anything"):
        with pytest.raises(AttributeError):
            object.__setattr__(theorem, name, frozenset())
    (query,) = theorem.queries
    for part, name in [(query, "formulas"), (query, "text"), (theorem.statement, "arguments")]:
        with pytest.raises(FrozenInstanceError):
            setattr(part, name, ())


def test_changing_the_arguments_afterwards_changes_nothing():
    facts, instances = [], []
    theorem = kernel.prove("step", FALSE, facts, kernel.Theory.LINEAR, Induction([n], instances))
    facts.append(prove(FALSE))
    instances.append({})
    assert [len(query.formulas) for query in theorem.queries] == [1]


# Certification

BOTH = {"z3": "unsat", "cvc5": "unsat"}


def test_each_query_is_an_obligation_under_the_digest_of_its_text():
    theorem = prove(n > 0, prove(n > 1), prove(n > 2))
    digests = {hashlib.sha256(query.text.encode()).hexdigest() for query in theorem.queries}
    assert kernel.obligations(theorem).keys() == digests
    assert len(digests) == 3


@pytest.mark.parametrize("solver", BOTH)
@pytest.mark.parametrize("answer", ["sat", "unknown", "", "unsat\n(error)", "(error)\nunsat", None])
@pytest.mark.parametrize("digest", "ab")
def test_one_solver_alone_is_not_enough(solver, answer, digest):
    labels, answers = {"a": "first", "b": "second"}, {"a": BOTH, "b": BOTH}
    kernel.certify(labels, answers)
    answers[digest] = {s: a for s, a in (BOTH | {solver: answer}).items() if a is not None}
    with pytest.raises(KernelError, match=f"step {labels[digest]}: {solver} answered"):
        kernel.certify(labels, answers)


def test_a_query_that_was_never_asked_is_not_answered():
    with pytest.raises(KernelError, match="answered nothing"):
        kernel.certify({"a": "step", "b": "step"}, {"a": BOTH})
