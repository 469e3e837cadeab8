"""Kernel evidence: derive a claim's theorem, have both solvers answer its queries, certify it."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..logic import kernel
from ..logic.solvers import ask_both
from .catalogue import Catalogue
from .evidence import Evidence, Finding
from .workers import Failure

DEEP_SEEDS = 10
SCOPE = "every value of every variable"

_sent: set[str] = set()


@dataclass(frozen=True)
class Derivation:
    """What a theorem waits on and rests on, in a form that can leave a worker."""

    obligations: Mapping[str, str]
    uses: tuple[str, ...]
    axioms: tuple[str, ...]
    new_queries: Mapping[str, str]  # by digest, the texts that this worker has not sent before


def derive(catalogue: Catalogue, id: str) -> Derivation:
    theorem = catalogue.claim(id).derivation()
    new = {query.digest: query.text for query in theorem.queries if query.digest not in _sent}
    _sent.update(new)
    uses, axioms = tuple(sorted(theorem.uses)), tuple(sorted(theorem.axioms))
    return Derivation(kernel.obligations(theorem), uses, axioms, new)


def solve(catalogue: Catalogue, text: str, seed: int) -> dict[str, str]:
    return ask_both(text, seed)


def kernel_evidence(
    derivation: Derivation | Failure, answers_by_seed: Mapping[int, Mapping[str, Mapping[str, str]]]
) -> Evidence:
    if isinstance(derivation, Failure):
        return Evidence("kernel", Finding.UNDECIDED, SCOPE, derivation.reason)
    for seed, answers in (answers_by_seed or {0: {}}).items():
        try:
            kernel.certify(derivation.obligations, answers)
        except kernel.KernelError as error:
            on_seed = f" on seed {seed}" if seed else ""
            return Evidence("kernel", Finding.UNDECIDED, SCOPE, f"{error}{on_seed}")
    count, seeds = len(derivation.obligations), len(answers_by_seed)
    detail = f"{count} {'query' if count == 1 else 'queries'}, unsat for both z3 and cvc5"
    return Evidence("kernel", Finding.PROVED, SCOPE, detail + f" on {seeds} seeds" * (seeds > 1))
