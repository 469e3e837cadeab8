"""report.md: the verdict, the tables, the findings, and one line for each claim."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..audit.outcome import ClaimOutcome, Verdict
from .findings import Finding
from .overview import Overview, Table
from .wording import (
    GROUNDS,
    MEANINGS,
    PRINTED_PROOF,
    assumption_text,
    case_text,
    heading,
    name,
    place,
    refuted,
    strength,
    verdict_text,
    why_unshaken,
)

PLOT_FILE = "report.svg"

_MARKUP = re.compile(
    r"""[\\`*\[\]|~$#]        # markup anywhere
      | <(?![ =]) | &(?=\S)   # a tag or an entity
      | (?<![^\W_])_ | _(?![^\W_])  # emphasis, which cannot start or end inside a word
      | ^[-+>=]               # a list, a quotation or an underline""",
    re.VERBOSE,
)


def escape(text: str) -> str:
    """Text on one line that Markdown shows as it is."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)


def render(overview: Overview) -> str:
    return "\n\n".join(filter(None, _blocks(overview))) + "\n"


def _blocks(overview: Overview) -> Iterator[str]:
    audit = overview.audit
    yield f"# {escape(overview.title)}"
    yield escape(overview.subtitle)
    yield _bullets(map(escape, overview.verdict))
    for table in overview.tables:
        yield f"## {table.title}"
        yield _results(overview, table)
    yield _bullets(f"{_verdict(v)}: {meaning}." for v, meaning in MEANINGS.items())
    yield PRINTED_PROOF
    yield "[report.html](report.html) typesets each claim; [report.json](report.json) has the data."
    if main := overview.main_plot:
        yield f"![{escape(main.plot.title)}]({PLOT_FILE})"
        yield escape(main.plot.caption)
    if overview.findings:
        yield "## Findings"
    for finding in overview.findings:
        yield from _finding(overview, finding)
    yield "## Claims"
    for section in overview.sections:
        whose = " (ours)" if section.ours else ""
        yield f"### {escape(heading(section))}{whose}"
        yield _claims(overview.claims_of(section.id))
    yield "## Can these checks fail?"
    yield overview.mutation_summary
    if overview.unshaken:
        yield "These claims pass with no refuted mutant:"
        yield _bullets(f"{_ids([c.id])}: {why_unshaken(c)}." for c in overview.unshaken)
    yield "## What was not checked, and what must be trusted"
    cited = [f"{c.says} ({c.reason}; not checked.)" for c in overview.having(Verdict.CITED)]
    problems = [f"Could not be computed: {problem}" for problem in audit.problems]
    caveats = [caveat.says for caveat in audit.caveats]
    yield _bullets(map(escape, [*problems, *caveats, *overview.limits, *cited]))
    if audit.assumptions:
        yield "Assumptions are tested on concrete values, and never proved:"
        yield _table(
            ["Assumption", "Says", "Ground", "Status"],
            (
                [escape(a.claim.id), escape(a.claim.says), GROUNDS[a.ground], assumption_text(a)]
                for a in audit.assumptions
            ),
        )
    yield f"Made with {', '.join(f'{n} {v}' for n, v in overview.versions.items())}."


def _results(overview: Overview, table: Table) -> str:
    return _table(
        ["Result", "Statement", *["Proof as printed"] * (not table.ours), "Evidence"],
        (
            [
                f"**{escape(name(result.id))}** {escape(result.title)}",
                _verdict(result.verdict),
                *[_verdict(result.printed_proof)] * (not table.ours),
                escape(overview.evidence_for(result)),
            ]
            for result in table.results
        ),
    )


def _finding(overview: Overview, finding: Finding) -> Iterator[str]:
    yield f"### {escape(finding.title)} ({escape(finding.id)}, {finding.weight})"
    if not finding.supported:
        yield "**Unsupported:** a claim behind this remark did not come out as expected."
    yield escape(finding.reading)
    repairs = [claim.repair for claim in finding.refutations if claim.repair]
    rows = [
        ("Place", escape(place(finding.where))),
        *(
            (f"Witness for {escape(claim.id)}", escape(case_text(claim.witness)))
            for claim in finding.refutations
            if claim.witness
        ),
        ("Repair", escape(finding.repair)),
        ("Repaired claims", _ids(dict.fromkeys(repairs))),
        ("Touches", _ids(finding.touches)),
        ("Reproduce", _code(overview.command(finding.id))),
    ]
    yield _bullets(f"{label}: {text}" for label, text in rows if text)


def _claims(claims: Sequence[ClaimOutcome]) -> str:
    return _table(
        ["Claim", "Verdict", "Evidence", "Mutants refuted"],
        (
            [
                escape(claim.id),
                _verdict(claim.verdict),
                escape(strength(claim)),
                f"{refuted(claim.mutants)} of {len(claim.mutants)}" if claim.mutants else "",
            ]
            for claim in claims
        ),
    )


def _verdict(verdict: Verdict | None) -> str:
    loud = verdict in (Verdict.REFUTED, Verdict.UNDECIDED)
    return f"**{verdict_text(verdict)}**" if loud else verdict_text(verdict)


def _ids(ids: Iterable[str]) -> str:
    return ", ".join(escape(name(id)) for id in ids)


def _code(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{' '.join(text.splitlines())}{padding}{fence}"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
