"""An audit, or one entry of it, on a terminal. All text is printed as it is, never as markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from ..audit.outcome import Audit, ClaimOutcome, Status, Verdict
from .findings import Finding
from .overview import Overview
from .wording import (
    GROUNDS,
    Fact,
    assumption_text,
    case_text,
    claim_facts,
    count,
    mutant_score,
    mutant_text,
    name,
    number_text,
    place,
    result_facts,
    strength,
    verdict_text,
)

_PIPE_WIDTH = 120
_STYLES: dict[Verdict | None, str] = {
    Verdict.PROVED: "green",
    Verdict.CHECKED: "cyan",
    Verdict.REFUTED: "bold red",
    Verdict.UNDECIDED: "bold yellow",
}

Blocks = Iterator[RenderableType]


def print_audit(overview: Overview, notes: Sequence[str] = ()) -> None:
    """The notes, what did not pass, the verdict, and last the table of results."""
    _print(_audit(overview, notes))


def print_entry(overview: Overview, id: str) -> None:
    _print(_entry(overview, id))


def _print(blocks: Blocks) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    with console.capture() as capture:
        for block in blocks:
            console.print(block, soft_wrap=isinstance(block, str) and not console.is_terminal)
            console.print()
    print("\n".join(map(str.rstrip, capture.get().rstrip().splitlines())), flush=True)


def _audit(overview: Overview, notes: Sequence[str]) -> Blocks:
    audit = overview.audit
    yield "\n".join([overview.title, *notes])
    if failures := [
        *(
            f"Assumption {a.claim.id} was not upheld: {strength(a.claim)}"
            for a in audit.assumptions
            if not a.survived
        ),
        *(f"Could not be computed: {problem}" for problem in audit.problems),
    ]:
        yield "\n".join(failures)
    yield "\n".join(overview.verdict)
    brief = audit.complete and audit.results and overview.folder is None
    if claims := [c for c in audit.claims if not brief or _needs_attention(c, audit)]:
        yield _claims(claims)
    for table in reversed(overview.tables):
        proof = not table.ours
        yield _table(
            [table.title, "Statement", *["Proof as printed"] * proof, "Evidence"],
            (
                [
                    name(result.id),
                    _verdict(result.verdict),
                    *[_verdict(result.printed_proof)] * proof,
                    overview.evidence_for(result),
                ]
                for result in table.results
            ),
        )


def _needs_attention(claim: ClaimOutcome, audit: Audit) -> bool:
    unexpected = claim.status is not Status.AS_EXPECTED
    return claim.verdict is Verdict.REFUTED or (unexpected and not audit.alarms)


def _entry(overview: Overview, id: str) -> Blocks:
    audit = overview.audit
    if claim := overview.claims.get(id):
        yield from _claim(overview, claim)
    for assumption in (a for a in audit.assumptions if a.claim.id == id):
        yield Text(f"{id}: an assumption, {assumption_text(assumption)}", "bold")
        ground = Fact("Ground", [GROUNDS[assumption.ground]])
        yield _facts([*_statement(assumption.claim), ground, *claim_facts(assumption.claim)])
    for finding in (f for f in overview.findings if f.id == id and not claim):
        yield from _remark(overview, finding)
    for section in (s for s in audit.sections if s.id == id):
        yield Text(f"{name(id)}: {section.title}", "bold")
        yield from _section(overview, id, section.where)
    for quantities in (q for q in audit.quantities if q.id == id):
        values = quantities.values.items()
        yield _table([quantities.title, "Value"], ([label, number_text(x)] for label, x in values))
    for plot in (p.plot for p in audit.plots if p.plot.id == id):
        yield f"{plot.title}: a plot, drawn in report.html. {plot.caption}"
    yield from (caveat.says for caveat in audit.caveats if caveat.id == id)
    yield from (f"Could not be computed: {problem}" for problem in audit.problems)


def _statement(claim: ClaimOutcome) -> list[Fact]:
    texts = {
        "Says": claim.says,
        "Place": place(claim.where),
        "Part of": name(claim.section) and f"{name(claim.section)} ({claim.role})",
        "Statement": claim.statement.text if claim.statement else "",
        "For": ", ".join(each.text for each in claim.ranges),
        "Given": claim.given.text if claim.given else "",
    }
    return [Fact(label, [text]) for label, text in texts.items() if text]


def _claim(overview: Overview, claim: ClaimOutcome) -> Blocks:
    yield Text.assemble((f"{claim.id}: ", "bold"), _verdict(claim.verdict), _expectation(claim))
    facts = [*_statement(claim), *claim_facts(claim)]
    if claim.verdict.passes:
        facts.append(
            Fact("Mutants", [mutant_score(claim.mutants), *map(mutant_text, claim.mutants)])
        )
    yield _facts(facts)
    if claim.repair:
        yield _claims([overview.claims[claim.repair]], "Repair")


def _section(overview: Overview, id: str, where: str) -> Blocks:
    claims = overview.claims_of(id)
    facts = [Fact("Place", [place(where)])] if where else []
    if result := overview.results.get(id):
        facts += [
            Fact("Statement", [verdict_text(result.verdict)]),
            Fact("Proof as printed", [verdict_text(result.printed_proof)]),
            Fact("Evidence", [overview.evidence_for(result)]),
            *result_facts(result),
        ]
    yield _facts([*facts, *_witnesses(claims)])
    for claim in (claim for claim in claims if claim.role == "statement"):
        yield from _claim(overview, claim)
    if others := [claim for claim in claims if claim.role != "statement"]:
        yield _claims(others, count(len(others), "further claim" if result else "claim"))


def _remark(overview: Overview, finding: Finding) -> Blocks:
    unsupported = "" if finding.supported else ", UNSUPPORTED"
    yield Text(f"{finding.id}: {finding.title} ({finding.weight}{unsupported})", "bold")
    texts = {"Place": place(finding.where), "Reading": finding.reading, "Repair": finding.repair}
    ids = {"Touches": finding.touches, "Rests on": finding.results}
    yield _facts(
        [
            *(Fact(label, [text]) for label, text in texts.items() if text),
            *(Fact(label, ids=named) for label, named in ids.items() if named),
            *_witnesses(finding.claims),
        ]
    )
    if finding.claims:
        yield _claims(finding.claims, "Supported by")


def _witnesses(claims: Sequence[ClaimOutcome]) -> list[Fact]:
    lines = [f"{claim.id} at {case_text(claim.witness)}" for claim in claims if claim.witness]
    return [Fact("Witness", lines)] if lines else []


def _verdict(verdict: Verdict | None) -> Text:
    return Text(verdict_text(verdict), _STYLES.get(verdict, ""))


def _expectation(claim: ClaimOutcome) -> str:
    if claim.status is Status.SURPRISE:
        return " (a surprise)"
    return " (known)" if claim.verdict is Verdict.REFUTED else ""


def _claims(claims: Sequence[ClaimOutcome], title: str = "Claim") -> Table:
    return _table(
        [title, "Verdict", "Evidence"],
        ([c.id, Text.assemble(_verdict(c.verdict), _expectation(c)), strength(c)] for c in claims),
    )


def _table(header: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> Table:
    columns = (Column(title, overflow="fold") for title in header)
    table = Table(
        *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )
    for row in rows:
        table.add_row(*row)
    return table


def _facts(facts: Iterable[Fact]) -> Table:
    grid = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for fact in facts:
        grid.add_row(fact.label, "\n".join(fact.lines) or ", ".join(fact.ids))
    return grid
