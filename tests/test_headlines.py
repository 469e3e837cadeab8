"""What the committed report says. A change to any of this should be deliberate."""

import json
from pathlib import Path

import pytest

REPORT = Path(__file__).parents[1] / "reports" / "report.json"

LEARNERS = {"learners-minimise"}
EXP = {"exp-above-tangent", "exp-of-sum"}
ROOT = {"square-root"}
BASE_CASES = {"upper-bound-base-cases"}
GAMMA = {"gamma-log-convex", "gamma-positive", "gamma-recurrence"}
MEANS = {"mean-is-linear", "mean-is-positive"}
LAW = {"covariances-fix-gaussian-law"}
LOSSES = MEANS | LAW | {"loss-learners-minimise"}
GAUSSIANS = {"gaussian-change-of-variables", "gaussian-covariance", "gaussian-moments-are-finite"}
LEMMA_B_1 = MEANS | GAUSSIANS | EXP | ROOT | {"hoeffding-two-point", "mean-of-constant"}
LEMMA_B_2 = LEMMA_B_1 | LAW | {"logarithm", "stein-identity"}
LOGISTIC = LEARNERS | LOSSES | LEMMA_B_2 | {"convex-function-attains-minimum"}

# By result: the verdict on its statement, that on its proof as printed, and all that it assumes.
HEADLINES = {
    "theorem-2.1": ("proved", "proved", LEARNERS | EXP | ROOT),
    "lemma-4.1": ("proved", "proved", LEARNERS),
    "note-1": ("proved", "proved", LEARNERS),
    "lemma-4.2": ("proved", "proved", LEARNERS),
    "lemma-4.3": ("proved", "proved", set()),
    "lemma-4.4": ("proved", "proved", LEARNERS),
    "lemma-4.5": ("proved", "refuted", EXP),
    "theorem-4.6": ("proved", "proved", LEARNERS | EXP | ROOT),
    "lemma-5.1": ("proved", "proved", LEARNERS | LOSSES | ROOT),
    "theorem-5.2": ("proved", "proved", LEARNERS | LOSSES | EXP | ROOT),
    "theorem-2.3": ("proved", "proved", LEARNERS | LOSSES | EXP | ROOT),
    "lemma-B.1": ("proved", "proved", LEMMA_B_1),
    "lemma-B.2": ("proved", "proved", LEMMA_B_2),
    "theorem-2.2": ("proved", "proved", LOGISTIC),
    "sharp-lower-bound": ("proved", None, LEARNERS | ROOT),
    "sharp-upper-bound": ("proved", None, LEARNERS | ROOT | BASE_CASES),
    "sharp-limit": ("proved", None, LEARNERS | ROOT | BASE_CASES | GAMMA),
    "sharp-regular-loss-bound": ("proved", None, LEARNERS | LOSSES | ROOT),
    "sharp-logistic-bounds": ("proved", None, LOGISTIC | BASE_CASES),
    "coverage-upper-bound": ("proved", None, {"path-learners-minimise"}),
}

PAPERS_RESULTS = {
    "note-1",
    *(f"lemma-{n}" for n in ("4.1", "4.2", "4.3", "4.4", "4.5", "5.1", "B.1", "B.2")),
    *(f"theorem-{n}" for n in ("2.1", "2.2", "2.3", "4.6", "5.2")),
}


@pytest.fixture(scope="module")
def report():
    return json.loads(REPORT.read_bytes())


def by_id(entries):
    return {entry["id"]: entry for entry in entries}


@pytest.mark.parametrize("id", HEADLINES)
def test_headline(report, id):
    result = by_id(report["results"] + report["our_results"])[id]
    assert (result["verdict"], result["printed_proof"], set(result["assumes"])) == HEADLINES[id]


def test_the_report_is_of_a_whole_audit_with_no_surprise(report):
    assert (report["complete"], report["status"]) == (True, 0)


def test_the_assumption_on_the_learners_is_satisfiable(report):
    claim = by_id(report["claims"])["minimising-learners-exist"]
    assert (claim["verdict"], claim["assumes"]) == ("proved", [])


def test_all_14_results_and_35_equations_are_there(report):
    assert set(by_id(report["results"])) == PAPERS_RESULTS
    assert set(by_id(report["claims"])) >= {f"eq-{n}" for n in range(1, 36)}


def test_the_false_equations_are_30_and_31(report):
    refuted = {claim["id"] for claim in report["claims"] if claim["verdict"] == "refuted"}
    assert {id for id in refuted if id.startswith("eq-")} == {"eq-30", "eq-31"}


def test_nothing_is_vacuous(report):
    tested = [claim for claim in report["claims"] if claim["verdict"] != "cited"]
    assert [each["id"] for each in tested + report["assumptions"] if not each["cases"]] == []


def test_under_5_percent_of_passing_claims_lack_a_refuted_mutant(report):
    passing = [claim for claim in report["claims"] if claim["verdict"] in ("proved", "checked")]
    unshaken = [claim["id"] for claim in passing if not claim["mutants"]["refuted"]]
    assert len(unshaken) < 0.05 * len(passing), unshaken
    assert unshaken == report["mutants"]["claims_with_none_refuted"]
