"""Formal Laurent series in x whose coefficients are polynomials in y, exact and on demand."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from flint import fmpq, fmpq_poly

from ..errors import Undecided
from .arithmetic import Truth, Undefined
from .tactics import declare
from .terms import INT, REAL, SERIES, VECTOR, Var, arrow, variables

ORDERS_COMPARED = 14

_Operand: TypeAlias = "Series | int | fmpq"


class Series:
    def __init__(self, row: Callable[[int], Any], start: int = 0) -> None:
        """`row(n)` is the coefficient of x^n, and there is none below x^start."""
        self.start = start
        self.row = cache(lambda n: fmpq_poly(row(n)) if n >= start else fmpq_poly())

    @staticmethod
    def of(value: _Operand | fmpq_poly) -> Series:
        return value if isinstance(value, Series) else Series(lambda n: value if n == 0 else 0)

    def __add__(self, other: _Operand) -> Series:
        addend = Series.of(other)
        return Series(lambda n: self.row(n) + addend.row(n), min(self.start, addend.start))

    def __mul__(self, other: _Operand) -> Series:
        factor = Series.of(other)

        def row(n: int) -> Any:
            orders = range(self.start, n - factor.start + 1)
            return sum(self.row(m) * factor.row(n - m) for m in orders)

        return Series(row, self.start + factor.start)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Series:
        return Series(lambda n: -self.row(n), self.start)

    def __sub__(self, other: _Operand) -> Series:
        return self + -other

    def __rsub__(self, other: _Operand) -> Series:
        return -self + other

    def __truediv__(self, other: _Operand) -> Series:
        divisor = Series.of(other)
        lowest = divisor.lowest_order()
        if lowest is None:
            raise Undecided("a series is divided by one that may be 0")

        def row(n: int) -> fmpq_poly:
            known = sum(quotient.row(m) * divisor.row(n + lowest - m) for m in range(start, n))
            whole, remainder = divmod(self.row(n + lowest) - known, divisor.row(lowest))
            if remainder != 0:
                raise Undefined("a quotient of series that is not polynomial in y")
            return whole

        start = self.start - lowest
        quotient = Series(row, start)
        return quotient

    def __rtruediv__(self, other: _Operand) -> Series:
        return Series.of(other) / self

    def __pow__(self, exponent: int) -> Series:
        if exponent < 0:
            return 1 / self**-exponent
        if exponent < 2:
            return self if exponent else Series.of(1)
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def lowest_order(self) -> int | None:
        """The first power of x that occurs, if there is one among the first few."""
        orders = range(self.start, max(self.start, 0) + ORDERS_COMPARED)
        return next((n for n in orders if self.row(n) != 0), None)

    def is_zero(self) -> Truth:
        """Finitely many coefficients can refute this, and never show it."""
        return Truth.CLOSE if self.lowest_order() is None else Truth.FALSE

    def sqrt(self) -> Series:
        if self.lowest_order() != 0 or self.row(0) != 1:
            raise Undefined("the square root of a series that does not start with 1")
        result: Series = Series(
            lambda n: (
                (self.row(n) - sum(result.row(m) * result.row(n - m) for m in range(1, n))) / 2
                if n
                else 1
            )
        )
        return result

    def derivative(self) -> Series:
        return Series(lambda n: (n + 1) * self.row(n + 1), self.start - 1)

    def at_y(self, value: Series) -> Series:
        """Put a power series for y, which is sound since every row is a polynomial."""
        if any(value.row(n) != 0 for n in range(value.start, 0)):
            raise Undefined("a series with a pole put for y")
        power = cache(lambda j: power(j - 1) * Series(value.row) if j else Series.of(1))

        def row(n: int) -> Any:
            return sum(
                coefficient * power(j).row(n - m)
                for m in range(self.start, n + 1)
                for j, coefficient in enumerate(self.row(m).coeffs())
            )

        return Series(row, self.start)

    def column(self, j: int) -> Series:
        return Series(lambda n: self.row(n)[j] if j >= 0 else 0, self.start)


_Table: TypeAlias = Callable[[int], Callable[[int], Any]]


def _row_of(table: _Table, i: int, length: int) -> list[Any]:
    return [0, *(table(i)(j) for j in range(1, length + 1))]


def _square_in_sympy(sympy: Any, table: _Table, n: int) -> Any:
    x, y = sympy.symbols("x y")
    size = range(1, n + 1)
    return sympy.Add(*(sympy.sympify(table(i)(j)) * x**i * y**j for i in size for j in size))


_f, _g = variables("f g", SERIES)
_i, _j, _n = variables("i j n", INT)
_table, _constant = Var("table", arrow(INT, VECTOR)), Var("c", REAL)

x = declare(
    "x",
    [],
    SERIES,
    value=lambda: Series(lambda n: int(n == 1), 1),
    symbolic=lambda sympy: sympy.Symbol("x"),
)()
y = declare(
    "y",
    [],
    SERIES,
    value=lambda: Series.of(fmpq_poly([0, 1])),
    symbolic=lambda sympy: sympy.Symbol("y"),
)()
constant = declare(
    "series_constant", [_constant], SERIES, latex="#1", value=Series.of, symbolic=lambda sympy, c: c
)
root = declare(
    "series_root",
    [_f],
    SERIES,
    latex=r"\sqrt{#1}",
    value=Series.sqrt,
    symbolic=lambda sympy, f: sympy.sqrt(f),
)
derivative = declare(
    "series_derivative",
    [_f],
    SERIES,
    latex=r"\frac{d}{dx}\,@1",
    value=Series.derivative,
    symbolic=lambda sympy, f: sympy.diff(f, sympy.Symbol("x")),
)
at_y = declare(
    "at_y",
    [_f, _g],
    SERIES,
    latex=r"\left.#1\right|_{y=#2}",
    value=Series.at_y,
    symbolic=lambda sympy, f, g: f.subs(sympy.Symbol("y"), g),
)
column = declare(
    "series_column",
    [_f, _j],
    SERIES,
    latex=r"[y^{#2}]\,@1",
    value=Series.column,
    symbolic=lambda sympy, f, j: sympy.Poly(f, sympy.Symbol("y")).nth(j),
)
coefficient = declare(
    "series_coefficient",
    [_f, _i, _j],
    REAL,
    latex=r"[x^{#2}y^{#3}]\,@1",
    value=lambda f, i, j: f.column(j).row(i)[0],
)
square_series = declare(
    "square_series",
    [_table, _n],
    SERIES,
    latex=r"\sum_{1\le i,j\le #2}\left(#1\right)x^i y^j",
    value=lambda table, n: Series(lambda i: _row_of(table, i, n) if i <= n else 0, 1),
    symbolic=_square_in_sympy,
)
triangular_series = declare(
    "triangular_series",
    [_table],
    SERIES,
    latex=r"\sum_{1\le j\le i}\left(#1\right)x^i y^j",
    value=lambda table: Series(lambda i: _row_of(table, i, i), 1),
)
