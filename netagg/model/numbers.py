"""Numbers as text: for JSON, where nothing may be lost, and for people."""

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

from flint import arb, ctx, fmpq

from netagg.errors import Undecided

DIGITS = 12  # that every reported ball is good to
_ACCURATE_BITS = 44  # a relative radius below 10^-13
_JSON_DIGITS = 16
_SHORT_FRACTION_BITS = 40


def is_accurate(x: fmpq | arb) -> bool:
    """Whether a number is exact, or a ball that fixes DIGITS significant digits."""
    return not isinstance(x, arb) or (x.is_finite() and x.rel_accuracy_bits() >= _ACCURATE_BITS)


def number_json(x: fmpq | arb | float, digits: int = _JSON_DIGITS) -> dict[str, str]:
    """`value`, with `exact` for a fraction, or a `radius` around the printed value for a ball."""
    if isinstance(x, float):
        return {"value": repr(float(x))}
    if not isinstance(x, arb):
        return {"value": _text(_decimal(x, digits)), "exact": str(fmpq(x))}
    value = _decimal(x, digits)
    with ctx.workprec(128):
        distance = abs(x - arb(str(value))).upper()
        # Two digits move a number by at most 5%, so this margin keeps the radius an upper bound.
        radius = _decimal(distance * fmpq(17, 16), 2)
    return {"value": _text(value), "radius": _text(radius)}


def readable(x: fmpq | arb | float) -> str:
    """A short fraction as it is, else DIGITS digits; a ball too wide for that shows its radius."""
    if isinstance(x, float):
        return f"{x:.{DIGITS}g}"
    if isinstance(x, arb):
        if not is_accurate(x):
            return x.str(DIGITS)
    elif fmpq(x).height_bits() <= _SHORT_FRACTION_BITS:
        return str(x)
    return _text(_decimal(x, DIGITS))


def _decimal(x: fmpq | arb, digits: int) -> Decimal:
    """A number or a ball's midpoint, rounded; never through a float, which could underflow."""
    with ctx.workprec(128):
        ball = arb(x)
        if not ball.is_finite():
            raise Undecided("a ball has no finite bounds")
        mantissa, _, exponent = ball.mid().mid_rad_10exp(digits + 10)
    if abs(exponent) > MAX_EMAX // 2:
        raise Undecided("a number is too far from 1 to print")
    context = Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return context.normalize(Decimal(f"{mantissa}e{exponent}"))


def _text(x: Decimal) -> str:
    return f"{x:f}" if -5 <= x.adjusted() < _JSON_DIGITS else f"{x:e}"
