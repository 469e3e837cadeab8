"""`netagg check`: verdicts, what people type, bad input and limits."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from netagg import InputError, check
from netagg.audit import words
from netagg.audit.catalogue import paper
from netagg.audit.words import Route, Word
from netagg.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["check", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(
    ("formula", "ranges", "points"),
    [
        ("Err(p) >= 1/(3*sqrt(p))", "p=1..2000", 2000),
        ("Err(p) = Err(k,p)", "k=2..15, p=1..k-1", 105),
        ("Err(2) >= 1/3", "", 1),
        ("Err(3) = 13/51", "", 1),
        ("Err(20) - Err(20) = 0", "", 1),
        ("a(k,p,k) = 1 - Err(k,p)", "k=2..5, p=1..14", 56),
        ("c(k,p,i) = sum(a(k,p,j), j, i, k)", "k=2..5, p=1..7, i=1..k", 98),
        ("a(401,15,400) = -Err(15)", "", 1),
        ("c(401,p,401-p) = 0", "p=1..400", 400),
        ("8.2017e-6 < c(401,400,281) < 8.2018e-6", "", 1),
        ("abs(c(33,p,i+1) - c(32,p,i)) < 1e-25", "p=29..31, i=1..32", 96),
        ("abs(a(33,p,j+1) - a(32,p,j)) < 1e-25", "p=29..31, j=1..32", 96),
        ("abs(Err(32,31) - Err(31)) < 1e-200", "", 1),
        ("0 < Err(10,200) < 1e-19", "", 1),
        ("Err(2,p) = 0", "p=2..40", 39),
        ("1/(125 sqrt(p)) <= LogisticExcess(p) <= 1/(16 sqrt(p))", "p=1..50", 50),
        ("abs(LogisticExcess(3) - 0.0256382918474) < 1e-12", "", 1),
        ("0.1 + 0.2 = 0.3", "", 1),
        ("1/(p+1) > 0", "p=1..3", 3),
        ("sum(j*binomial(3,j), j, 0, 2) = 9", "", 1),
        ("sum(j, j, 4, 1) = 0", "", 1),
        ("sum(j, j, 1, n) = n(n+1)/2", "k=1..3, n=0..20", 63),
        ("sum(j, j, 1, 20-n) = (20-n)(21-n)/2", "n=0..20", 21),
        ("sum(j, j, n, 9) = 45 - n(n-1)/2", "n=1..9", 9),
        ("sum(n j, j, 1, n) = n^2 (n+1)/2", "n=1..9", 9),
        ("sum(sum(i, i, 1, j), j, 1, n) = binomial(n+2, 3)", "n=1..9", 9),
        ("sum(1/(j(j+1)) + 1/j^2, j, 1, 3000) - sum(1/j^2, j, 1, 3000) = 3000/3001", "", 1),
        ("sum(Err(j), j, 1, p) <= sqrt(p)", "p=1..5000", 5000),
        ("binomial(2p,p) = gamma(2p+1)/gamma(p+1)^2", "p=2999..3001", 3),
        ("binomial(2p,p)/4^p < 1/sqrt(pi p)", "p=10^8", 1),
        ("binomial(3,5) = binomial(3,-1) = 0", "", 1),
        ("(1-1/p)^p < exp(-1)", "p=10^9", 1),
        ("(3/2)^5000 = 3^5000/2^5000", "", 1),
        ("floor(3^5000/3) = 3^4999", "", 1),
        ("exp(1e-900) > 1", "", 1),
        ("abs(gamma(1/2)^2 - pi) < 1e-99", "", 1),
        ("8^(2/3) = sqrt(16) = ceil(pi) = floor(log(55)) = abs(-4)", "", 1),
        ("p >= 2", "k=1..4, p=2..k-1", 3),
        ("p^2 <= k", "k=8..9, p=1..sqrt(k)", 5),
    ],
)
def test_true_formulas_are_checked(formula, ranges, points):
    answer = check(formula, ranges)
    assert (answer.verdict, answer.points, answer.witness) == ("checked", points, None)


@pytest.mark.parametrize(
    ("formula", "ranges", "witness"),
    [
        ("Err(p) >= 1/4", "p=1..99", {"p": "4"}),
        ("Err(2) > 1/3", "", {}),
        ("Err(p) != Err(19,p)", "p=18", {"p": "18"}),
        ("Err(k,p) >= 1/(36 sqrt(p))", "k=20, p=1..1000", {"k": "20", "p": "150"}),
        ("k + p < 7", "k=1..9, p=1..k", {"k": "4", "p": "3"}),
        ("k + p < 7", "p=1..9, k=p..9", {"p": "1", "k": "6"}),
        ("0 < p < 5", "p=1..9", {"p": "5"}),
        ("exp(1e-900) <= 1", "", {}),
        ("Err(40) = Err(40) + 1e-300", "", {}),
        ("1/(p+1) = 0", "p=1..3", {"p": "1"}),
        ("p <= 10^20", "p=10^20-1..10^20+5", {"p": "100000000000000000001"}),
        ("t^2 > t", "t=0.5", {"t": "1/2"}),
    ],
)
def test_the_first_counterexample_in_range_order(formula, ranges, witness):
    answer = check(formula, ranges)
    assert (answer.verdict, answer.witness) == ("refuted", witness)


@pytest.mark.parametrize(
    "formula",
    [
        "sqrt(2)^2 = 2",
        "sqrt(2)^2 != 2",
        "sqrt(2)^2 >= 2",
        "sqrt(2)^2 > 2",
        "Err(30) = Err(30)",
        "Err(30) = Err(30) + 10^-5000",
        "floor(sqrt(2)^2) >= 1",
        "0/(sqrt(2)^2 - 2) = 0",
        "gamma(sqrt(2)^2 - 3)^0 = 1",
    ],
)
def test_overlap_is_never_a_verdict(formula):
    assert check(formula).verdict == "undecided"


def test_an_overlap_is_named_and_a_later_counterexample_still_refutes():
    result = run("sqrt(p)^2 >= p", "--for", "p=1..4")
    assert result.exit_code == 3 and "undecided at p = 2" in result.output
    assert "2 of the 4 points" in result.output
    answer = check("sqrt(p)^2 >= p + floor(p/5)", "p=1..9")
    assert (answer.verdict, answer.witness, answer.undecided_at) == (
        "refuted",
        {"p": "5"},
        {"p": "2"},
    )


def test_the_tightest_case_names_its_link_of_the_chain():
    tightest = check("0 < (p-7)^2 + 100 <= 150", "p=1..14").tightest
    assert (tightest.at, tightest.comparison) == ({"p": "14"}, "(p-7)^2 + 100 <= 150")
    assert (tightest.left, tightest.right, tightest.difference) == (149, 150, -1)


def test_values_name_the_claims_that_they_rest_on():
    assert check("c(k,p,1) <= Err(k,p)", "k=2..6, p=1..9").rests_on == ()
    for _ in range(2):  # remembered values too
        assert "eq-12" in check("Err(3) > 0").rests_on
        assert "eq-12" in check("Err(99,3) > 0").rests_on
        assert {"eq-11", "eq-12"} <= {*check("c(99,3,99) > 0").rests_on}
        assert {"eq-12", "lemma-5.1"} <= {*check("LogisticExcess(3) > 0").rests_on}
    assert {*check("LogisticExcess(3) + c(99,3,99) > 0").rests_on} <= paper().by_id.keys()


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("  p\t+\N{NO-BREAK SPACE}1\n", 4),
        ("p \N{MINUS SIGN} 1 \N{EN DASH} 1", 1),
        ("2 \N{MULTIPLICATION SIGN} p · 2 ÷ 4", 3),
        ("√(p+1)", 2),
        ("2√4 p", 12),
        ("floor(π p)", 9),
        ("1e-3 + 2E2 + .5 + 1.", Fraction(201501, 1000)),
        ("2p", 6),
        ("2 sqrt(3p)", 6),
        ("2Err(p-1)", Fraction(2, 3)),
        ("p(p+1)^2", 48),
        ("(p-1)(p+1)", 8),
        ("-p^2", -9),
        ("2^-p", Fraction(1, 8)),
        ("2^{-p}", Fraction(1, 8)),
        ("2**p**2", 512),
        ("p^2 Err (2)", 3),
        ("p² + p⁻¹", Fraction(28, 3)),
        ("12/p/2", 2),
        ("p - 1 - 1", 1),
        ("+p - -1", 4),
        ("⌈p/2⌉ + ⌊p/2⌋", 3),
        ("ln(1) + Γ(p)", 2),
    ],
)
def test_terms_as_people_type_them(typed, value):
    assert check(f"{typed} <= 1000", "p=3").tightest.left == fmpq(
        *Fraction(value).as_integer_ratio()
    )


@pytest.mark.parametrize(
    ("sign", "holds"),
    [
        ("= ==", [0]),
        ("!= ≠", [-1, 1]),
        ("<", [-1]),
        (">", [1]),
        ("<= ≤", [-1, 0]),
        (">= ≥", [0, 1]),
    ],
)
def test_every_comparison(sign, holds):
    for spelling in sign.split():
        assert [n for n in (-1, 0, 1) if check(f"{n}{spelling}0").verdict == "checked"] == holds


@pytest.mark.parametrize(
    "ranges",
    ["p=1..9", " p = 1 .. 9 ", "p=1...9", "p=1…9", "p in 1..9", "p∈1..9", "1 <= p <= 9", "0<p<10",
     "n=9; 1 ≤ p ≤ n", "p=1..9e0", "p=1..3^2"],
)  # fmt: skip
def test_ranges_as_people_type_them(ranges):
    answer = check("1 <= p <= 9", ranges)
    assert (answer.verdict, answer.points) == ("checked", 9)


@pytest.mark.parametrize(
    ("formula", "ranges", "message"),
    [
        ("Err(p) >= * 2", "p=1", "column 11 of the formula: syntax error"),
        ("Err(p) => 2", "p=1", "column 9 of the formula: syntax error"),
        ("Err(p > 0", "p=1", "')' is missing"),
        ("Err(p) >", "p=1", "column 9 of the formula: syntax error"),
        ("", "", "syntax error"),
        ("Err(p)", "p=1", "must be a comparison"),
        ("sqr(p) > 0", "p=1", "unknown name 'sqr'; the nearest is sqrt(x)"),
        ("err(p) > 0", "p=1", "the nearest is Err(p)"),
        ("P > 0", "p=1", "the nearest is p"),
        ("Err(p) > 0", "", "column 5 of the formula: unknown name 'p'; give it a range"),
        ("sum(j, j, 1, j) > 0", "", "unknown name 'j'"),
        ("sum(p, p, 1, 2) > 0", "p=1", "already has a range"),
        ("a(3,2) > 0", "", "write a(k, p, j)"),
        ("sqrt p > 0", "p=1", "in brackets"),
        ("e^p > 0", "p=1", "exp(x)"),
        ("1/2p > 0", "p=1", "two ways"),
        ("1/3 sqrt(p) > 0", "p=1", "two ways"),
        ("1/p(p+1) > 0", "p=1", "two ways"),
        ("2^2p > 0", "p=1", "two ways"),
        ("2^-2p > 0", "p=1", "two ways"),
        ("√2p > 0", "p=1", "two ways"),
        ("2 1/2 > 0", "", "operator is missing"),
        ("1 000 > 0", "", "leading zero"),
        ("Err(3,001) > 0", "", "leading zero"),
        ("(0,5) > 0", "", "decimal point"),
        ("1 < 2 > 0", "", "one way"),
        ("1 != 2 != 1", "", "one way"),
        ("p > 0", "p=1..2,000", "column 8 of the ranges"),
        ("p > 0", "p>=1", "not a finite range"),
        ("p > 0", "p=1..inf", "only finite"),
        ("p > 0", "p=0.5..3.5", "whole number"),
        ("p > 0", "p=1..k, k=1..3", "unknown name 'k'"),
        ("p > 0", "p=1..2, p=3..4", "already has a range"),
        ("p > 0", "p=5..1", "the range of p is empty"),
        ("p > 0", "k=1..3, p=k..0", "the range of p is empty at k = 1"),
        ("p > 0", "k=0..3, p=1..1/k", "at k = 0: division by zero"),
        ("p > 0", "k=1..999, p=1..1 + 0/(k-2)", "after k = 1, p = 1: division by zero"),
        ("p/p = 1", "p=-2..2", "at p = 0: division by zero"),
        ("sqrt(2-p) >= 0", "p=1..9", "at p = 3: the square root"),
        ("log(p) >= 0", "p=0..9", "at p = 0: the logarithm"),
        ("gamma(p) > 0", "p=0..9", "at p = 0: gamma at a pole"),
        ("0^-p = 0", "p=1", "at p = 1: division by zero"),
        ("binomial(p,0) = 1", "p=-1..1", "at p = -1"),
        ("Err(p) > 0", "p=0..9", "at p = 0: Err(0)"),
        ("Err(1,p) > 0", "p=1..9", "at p = 1: Err(1, 1)"),
        ("Err(p/2) > 0", "p=2..4", "at p = 3: 3/2"),
        ("a(k,1,j) < 1", "k=2..4, j=1..3", "at k = 2, j = 3: a(2, 1, 3)"),
        ("sum(1/j, j, p, 3) > 0", "p=0..1", "at p = 0: in a sum, at j = 0: division by zero"),
        # Limits. Each of these would take hours if it were started.
        ("p > 0", "p=1..10^30", "1,000,000 points"),
        ("p > 0", "k=1..10^6, p=1..k", "1,000,000 points"),
        ("p > 0", "k=1..10^6, n=1..10^6, p=1..0", "1,000,000 points"),
        ("1 > 0", "a=1,b=1,c=1,d=1,f=1,g=1,h=1", "6 ranges"),
        ("Err(p) > 0", "p=1..400000", "at most 300,000"),
        ("sum(Err(j), j, 1, 400000) > 0", "", "at most 300,000"),
        ("c(p+1,p,1) = 0", "p=1..20000", "at most 10,000"),
        ("Err(k,k) >= 0", "k=2..400", "at most 300"),
        ("Err(100,p) > 0", "p=1..4000", "pass 3,000"),
        ("9^9^9^9 > 0", "", "an exponent"),
        ("p^p^p > 0", "p=1..12", "a power"),
        ("exp(exp(99)) > 0", "", "an exponential"),
        ("gamma(10^20) > 0", "", "gamma"),
        ("binomial(10^12, 10^11) > 0", "", "a binomial"),
        ("1e999999999 > 0", "", "below 1000"),
        ("sum(j, j, 1, 10^30) > 0", "", "10,000,000 terms"),
        ("sum(j p, j, 1, p) > 0", "p=1..10^6", "10,000,000 terms"),
        ("sum(sum(sum(i j n, i, 1, j), j, 1, n), n, 1, 10^4) > 0", "", "10,000,000 terms"),
        ("p > 0", "p=1..sum(j, j, 1, 10^12)", "10,000,000 terms"),
        ("sum(sum(sum(sum(sum(1,b,1,1),d,1,1),f,1,1),g,1,1),h,1,1) > 0", "", "4 deep"),
        ("(" * 900 + "1" + ")" * 900 + " > 0", "", "100 deep"),
        ("-" * 1900 + "1 > 0", "", "100 deep"),
        ("1+" * 2000 + "1 > 0", "", "2,000 characters"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_gets_one_line_and_status_2(formula, ranges, message):
    result = run("--for", ranges, "--", formula)
    assert result.exit_code == 2 and result.stdout == ""
    assert message in result.stderr and result.stderr.count("\n") == 1


def test_the_deepest_formula_allowed_runs():
    assert check("abs(" * 99 + "p" + ")" * 99 + " = p", "p=1..2").verdict == "checked"


def test_work_that_the_sample_misses_is_still_stopped(monkeypatch):
    monkeypatch.setattr(words, "MAX_TERMS", 10_000)
    with pytest.raises(InputError, match=r"at p = 2: the sums"):
        check("sum(j p, j, 1, 10^12 floor(1/(1 + abs(p-2)))) >= 0", "p=1..999")


def test_a_formula_never_runs_as_code(tmp_path):
    made = tmp_path / "made"
    for formula in (
        f"open('{made}', 'w') > 0",
        "len([7,8,9]) = 3",
        "p.real > 0",
        "(lambda: 1)() > 0",
    ):
        assert run(formula, "--for", "p=1").exit_code == 2
    assert not made.exists()


PIECES = [*"p02+-*/^(),<=√π² j", "0.5", "1e3", "..", "in", "sqrt(", "Err(", "gamma(", "sum("]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(TEXTS, st.booleans())
def test_any_text_gets_a_verdict_or_a_message(text, as_range):
    arguments = ("p > 0", "--for", f"p={text}") if as_range else (f"p + {text} > 0", "--for", "p=2")
    result = run(*arguments)
    assert (result.exit_code == 2) == result.stderr.startswith("netagg: error: ")


def test_only_a_bare_dash_h_asks_for_help():
    assert "Usage" in run("-h").stdout
    assert run("-h > 0", "--for", "h=1").exit_code == 1


def test_the_command_prints_the_counterexample():
    result = run("-p^2 <= -Err(k,p)*2 - 1/9", "--for", "k=2..3", "--for", "p=1..k-1")
    assert result.exit_code == 1 and result.stderr == ""
    assert result.stdout.splitlines() == [
        "refuted at k = 2, p = 1: -p^2 <= -Err(k,p)*2 - 1/9 is false",
        "  left          -1",
        "  right         -10/9",
        "  left - right  1/9",
        "values rest on: no claim",
    ]


@pytest.mark.parametrize(
    ("formula", "status", "verdict", "witness"),
    [
        ("Err(p) >= 1/9", 0, "checked", None),
        ("Err(p) >= 1/4", 1, "refuted", {"p": "4"}),
        ("sqrt(p)^2 = p", 3, "undecided", None),
    ],
)
def test_json(formula, status, verdict, witness):
    result = run(formula, "--for", "p=1..5", "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["verdict"], found["witness"]) == (status, verdict, witness)


def test_words_of_ones_own_and_progress():
    steps = []
    double = Word("double", ("n",), lambda n: Route(lambda: 2 * n, ("doubling",)))
    answer = check(
        "double(n) = 2n", "n=1..3", words=[double], progress=lambda *at: steps.append(at)
    )
    assert (answer.verdict, answer.rests_on) == ("checked", ("doubling",))
    assert steps == [(1, 3), (2, 3), (3, 3)]


def test_an_answer_is_not_a_python_truth():
    with pytest.raises(TypeError):
        bool(check("1 < 0"))


def test_a_small_check_loads_no_lemma_and_no_heavy_library():
    script = "import netagg, sys; netagg.check('Err(p) > 0', 'p=1..9'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "netagg.lemmas.what_if" in loaded
    assert not {"netagg.lemmas.vocabulary", "numpy", "sympy", "z3", "cvc5", "hypothesis"} & {
        *loaded
    }


def test_a_range_that_reads_as_an_interval_of_reals_is_refused():
    refused = run("x^2 >= x", "--for", "0 <= x <= 1")
    assert refused.exit_code == 2 and "x=LOW..HIGH" in refused.output
    assert run("x^2 >= x", "--for", "x=0..1").exit_code == 0
    assert run("n^2 >= n", "--for", "0 <= n <= 1").exit_code == 0


def test_an_unquoted_formula_is_told_to_be_quoted():
    refused = run("p", "=", "p", "--for", "p=1..2")
    assert refused.exit_code == 2 and "quotes" in refused.output
