"""Claims, the ways to check one, verdicts and the runner."""

from .claims import (
    Assumption,
    Caveat,
    Cited,
    Claim,
    Curve,
    Ground,
    Plot,
    Quantities,
    Remark,
    Result,
    Section,
    Weight,
    proves,
)
from .domains import POSITIVE, REALS, Examples, Interval, Range, Ranges, Vectors, oo
from .grid import Grid
from .statement import Statement
