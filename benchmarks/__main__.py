"""Run each row and its baseline, each in a process of its own, and print a Markdown table.

    python -m benchmarks [WORD ...]     only the rows whose names hold one of the words

The exit status is 1 if a command fails, numbers disagree or a target is missed.
"""

import os
import sys
from functools import partial
from subprocess import CalledProcessError

from benchmarks.measure import agree, measure
from benchmarks.rows import ROWS, Row

MOST_MEBIBYTES = 2048
COLUMNS = ("work", "wall s", "CPU s", "MiB", "baseline CPU s", "ratio", "agree", "target")


def run(row: Row) -> bool:
    """Print one line of the table, and say whether all is well."""
    work = partial(row.ours, row.given()) if row.given else row.ours
    try:
        ours, other = measure(work), row.baseline or row.reference
    except CalledProcessError as error:
        print_line(row.name, *[""] * (len(COLUMNS) - 2), f"FAILED with status {error.returncode}")
        print((error.stdout + error.stderr).decode(errors="replace"), file=sys.stderr)
        return False
    theirs = measure(other) if other else None
    agreed = theirs is None or agree(ours, theirs)
    targets = {f"{MOST_MEBIBYTES} MiB": ours.mebibytes < MOST_MEBIBYTES}
    comparison = ["", ""]
    if row.baseline and theirs:
        ratio = theirs.cpu / ours.cpu
        comparison = [f"{theirs.cpu:.3g}", f"{ratio:.0f}x"]
        if row.least_ratio:
            targets[f"{row.least_ratio}x"] = ratio >= row.least_ratio
    if row.most_seconds:
        targets[f"{row.most_seconds} s"] = ours.wall <= row.most_seconds
    verdicts = [f"{name} {'met' if met else 'MISSED'}" for name, met in targets.items()]
    print_line(
        row.name,
        *(f"{x:.3g}" for x in (ours.wall, ours.cpu)),
        f"{ours.mebibytes:.0f}",
        *comparison,
        "" if theirs is None else "yes" if agreed else "NO",
        ", ".join(reversed(verdicts)),
    )
    return agreed and all(targets.values())


def print_line(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main(words: list[str]) -> int:
    rows = [row for row in ROWS if not words or any(word in row.name for word in words)]
    if not rows:
        print("no such row; the rows are:", *(row.name for row in ROWS), sep="\n", file=sys.stderr)
        return 2
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores\n")
    print_line(*COLUMNS)
    print_line(*["---"] * len(COLUMNS))
    outcomes = [run(row) for row in rows]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
