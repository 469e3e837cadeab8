"""The three sentences and the findings say what the results say."""

from dataclasses import replace

from netagg.audit.outcome import Mutant, Verdict
from netagg.report import Overview


def test_an_audit_as_expected(sample):
    assert Overview(sample).verdict == [
        "All 2 results of the paper pass as stated: 1 is proved for all parameters under 1 listed "
        "assumption and 1 is checked on a finite range only.",
        "The proof as printed fails for Theorem 9.2; of the 5 formal claims (1 of them our own), "
        "1 is false as stated (square-is-larger), 2 are proved and 2 are checked on a "
        "finite range only; each false one has a repair that passes.",
        "The audit adds 1 remark on the text; of our own 1 result, 1 is proved.",
    ]


def test_a_result_that_does_not_pass_is_named_first(changed):
    for verdict, phrase in [(Verdict.REFUTED, "false as stated"), (Verdict.UNDECIDED, "undecided")]:
        first = Overview(changed("lemma-9.1", verdict=verdict)).verdict[0]
        assert first.startswith(f"Of the 2 results of the paper, 1 is {phrase} (Lemma 9.1)")


def test_a_repair_that_does_not_pass_is_no_repair(changed):
    audit = changed("square-is-larger-from-2", verdict=Verdict.UNDECIDED)
    assert Overview(audit).verdict[1].endswith("1 is false with no repair that passes.")


def test_every_other_failure_is_told(changed):
    audit = changed("square-is-larger", verdict=Verdict.CHECKED)
    audit = replace(
        audit,
        assumptions=[replace(audit.assumptions[0], survived=False)],
        remarks=[replace(audit.remarks[0], supported=False)],
        problems=["picture: it crashed"],
    )
    third = Overview(audit).verdict[2]
    for told in ["(sample-axiom)", "error (square-is-larger)", "1 exhibit", "1 is unsupported"]:
        assert told in third


def test_only_a_full_audit_of_the_paper_speaks_for_the_paper(sample):
    partial = Overview(replace(sample, complete=False))
    assert partial.title.startswith("Partial audit")
    for overview in (partial, Overview(sample, "mine")):
        assert "paper" not in " ".join(overview.verdict)


def test_findings_come_by_weight_and_an_erratum_shows_once(sample, changed):
    def listed(audit):
        return [(finding.id, finding.weight) for finding in Overview(audit).findings]

    assert listed(sample) == [("off-by-one", "minor")]
    assert listed(replace(sample, remarks=[])) == [("square-is-larger", "erratum")]
    surprise = changed("triangular", verdict=Verdict.REFUTED)
    assert listed(surprise) == [("triangular", "surprise"), ("off-by-one", "minor")]


def test_a_result_shows_the_range_of_its_evidence(sample):
    overview = Overview(sample)
    assert overview.evidence_for(overview.results["theorem-9.2"]) == "exact: n <= 12"
    proved = overview.evidence_for(overview.results["lemma-9.1"])
    assert proved == "kernel: all values; 1 assumption"


def test_a_claim_whose_mutants_all_survive_is_listed(sample, changed):
    assert "triangular" not in [claim.id for claim in Overview(sample).unshaken]
    audit = changed("triangular", mutants=[Mutant("1 -> 2", None, "n <= 12")])
    assert "triangular" in [claim.id for claim in Overview(audit).unshaken]


def test_the_command_that_reproduces_is_quoted(sample):
    command = Overview(replace(sample, deep=True), "my claims").command("off-by-one")
    assert command == "netagg show off-by-one --claims 'my claims' --deep"


def test_a_red_audit_says_so_first_even_if_every_result_passes(changed):
    audit = changed("square-is-larger-from-2", verdict=Verdict.UNDECIDED)
    assert Overview(audit).verdict[0].startswith("This audit failed")
