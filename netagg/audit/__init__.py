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
from .cover import Cover
from .domains import POSITIVE, REALS, Examples, Interval, Range, Ranges, Vectors, oo
from .grid import Grid
from .hunt import Hunt
from .smt import Smt, Using, as_z3
from .statement import Statement
from .symbolic import Symbolic, as_sympy
