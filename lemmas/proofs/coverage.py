"""The coverage bound, block by block, and what it gives at every depth."""

from netagg.audit import proves
from netagg.logic import (
    FLOOR,
    Induction,
    Lemma,
    Term,
    Theorem,
    algebra,
    between,
    implies,
    prove,
    sqrt,
    use_at,
)

from ..assumptions import square_root
from ..beyond import coverage
from ..beyond.coverage import (
    SETTING,
    A,
    B,
    D,
    M,
    R,
    covered,
    excess,
)
from ..vocabulary import p, x, y
from .coverage_block import b, c, error_never_rises, excess_at
from .elementary import (
    sqrt_positive,
)


@Lemma
def whole_blocks() -> Theorem:
    """The bound for any number p of blocks that fit in a covered depth D."""
    start, end = (p - 1) * M, p * M

    # One block: the excess is at most A^2 R^2 <= 2B.
    first = algebra(implies(p == 1, M >= 1, A**2 * R**2 <= 2 * B / p))

    # If y > 2b/p, then y^2 + b y > 2 b^2 (p + 2) / p^2 >= 2 b^2 / (p - 1) >= b x.
    recursion = algebra(
        implies(p >= 2, b >= 0, x <= 2 * b / (p - 1), y**2 <= b * (x - y), y <= 2 * b / p)
    )
    ends = algebra(implies(p >= 1, M >= 1, (start >= 0) & (start + M == end) & (B >= 0)))
    return prove(
        implies(SETTING, M >= 1, covered(D), p >= 1, end <= D, excess_at(end) <= 2 * B / p),
        ends,
        coverage.trivial_bound(n=end),
        first,
        use_at(covered(D), start),
        coverage.block_progress(n=start),
        recursion(b=B, x=excess_at(start), y=excess_at(end)),
        induction=Induction([p], [{p: p - 1}]),
    )


@proves(coverage.upper_bound)
def upper_bound(goal: Term) -> Theorem:
    return prove(goal, whole_blocks(D=p * M))


@proves(coverage.in_depth)
def in_depth(goal: Term) -> Theorem:
    bound, blocks = 4 * A**2 * R**2 * M**2 / D, FLOOR(D / M)

    # Take p = floor(D / M) blocks. If there is one at all, D <= 2 p M.
    counted = algebra(
        implies(
            M >= 1,
            D >= 1,
            p <= D / M,
            D / M < p + 1,
            implies(p <= 0, A**2 * R**2 <= bound)
            & implies(p >= 1, between(0, p * M, D) & (2 * B / p <= bound)),
        )
    )
    return prove(
        goal,
        counted(p=blocks),
        coverage.trivial_bound(n=D),
        whole_blocks(p=blocks),
        error_never_rises(r=blocks * M, n=D),
        unfolding=[excess],
    )


@proves(coverage.cited_rate)
def cited_rate(goal: Term) -> Theorem:
    # Below D = 4 M^2 the bound A^2 R^2 is enough, and from there on the bound in M^2 / D is.
    scale, root = A**2 * R**2, sqrt(D)
    either = algebra(
        implies(M >= 1, c >= 0, y > 0, x <= c, x <= 4 * c * M**2 / (y * y), x <= 2 * c * M / y)
    )
    regrouped = algebra(
        (scale >= 0)
        & (4 * A**2 * R**2 * M**2 == 4 * scale * M**2)
        & (2 * A**2 * R**2 * M == 2 * scale * M)
    )
    return prove(
        goal,
        coverage.trivial_bound(n=D),
        coverage.in_depth,
        [square_root(x=D), sqrt_positive(x=D)],
        regrouped,
        either(c=scale, x=excess_at(D), y=root),
    )
