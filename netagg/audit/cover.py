"""Show a statement on the whole of a real interval, by balls over its pieces."""

from dataclasses import dataclass, replace

from flint import arb, ctx, fmpq

from ..errors import InputError, Undecided
from ..logic.arithmetic import Truth
from ..logic.evaluation import evaluator
from ..logic.terms import REAL, Var
from .domains import Interval, describe
from .evidence import Check, Evidence, Finding, confirmed_witness
from .statement import Statement, decide

MOST_PIECES = 4096


@dataclass(frozen=True, eq=False)
class Cover(Check):
    """For one real variable with rational ends. Balls cannot settle a point of equality, so
    `within` may narrow the range to leave one out."""

    within: Interval | None = None

    def method(self, statement: Statement) -> str:
        return "enclosure"

    def run(self, statement: Statement, deep: bool) -> Evidence:
        (variable, domain), *others = statement.over.items()
        domain = self.within or domain
        if others or variable.sort is not REAL or not isinstance(domain, Interval):
            raise InputError("a cover needs a statement with one real variable")
        low, high = (fmpq(end) for end in domain.ends_at({}))  # type: ignore[arg-type]
        if self.within and any(
            decide(statement.ranges, {variable: end}) is not Truth.TRUE for end in (low, high)
        ):
            raise InputError("a cover's `within` must lie inside the variable's range")
        found = Evidence(
            "enclosure",
            Finding.UNDECIDED,
            f"all of {describe(variable, domain)}",
            narrowed=self.within is not None,
        )
        pending, covered = [(low, high)] if low <= high else [], 0
        while pending and covered + len(pending) <= MOST_PIECES:
            low, high = pending.pop()
            if _holds_between(statement, variable, low, high):
                covered += 1
                continue
            middle = (low + high) / 2
            if witness := confirmed_witness(statement, {variable: middle}):
                return replace(found, finding=Finding.REFUTED, witness=witness)
            if high - low < fmpq(1, MOST_PIECES**3):
                return replace(found, detail=f"the balls cannot tell near {float(middle):.6g}")
            pending += [(middle, high), (low, middle)]
        if pending or not covered:
            return replace(found, detail="the range is empty, or needs too many balls")
        return replace(found, finding=Finding.HOLDS, detail=f"covered by {covered} balls")


def _holds_between(statement: Statement, variable: Var, low: fmpq, high: fmpq) -> bool:
    """The conclusion is asked on the whole ball, which may reach a little past the range."""
    evaluate = evaluator()
    with ctx.workprec(evaluate.bits):
        point = {variable: arb(low).union(arb(high))}
    try:
        outside = evaluate(statement.given, point) is Truth.FALSE
        return outside or evaluate(statement.conclusion, point) is Truth.TRUE
    except Undecided:
        return False
