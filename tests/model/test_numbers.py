from fractions import Fraction
from random import Random

import pytest
from flint import arb, ctx, fmpq, fmpz

from netagg.errors import Undecided
from netagg.model.numbers import is_accurate, number_json, readable


def fraction(exact_ball):
    mantissa, exponent = exact_ball.man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def test_the_three_forms():
    assert number_json(fmpq(13, 51)) == {"value": "0.2549019607843137", "exact": "13/51"}
    assert number_json(arb(0.5)) == {"value": "0.5", "radius": "0"}
    assert number_json(0.1) == {"value": "0.1"}


def test_the_whole_ball_is_within_the_radius_of_the_printed_value():
    random = Random(0)
    for _ in range(500):
        exponent = random.choice([0, 0, 60, -60, 3000, -3000]) - 300
        with ctx.workprec(400):
            middle = arb((random.randrange(-(2**300), 2**300), exponent))
            ball = arb(middle, arb((random.randrange(100), exponent + random.randrange(320))))
            middle, radius = fraction(ball.mid()), fraction(ball.rad())
        printed = {key: Fraction(text) for key, text in number_json(ball).items()}
        needed = abs(middle - printed["value"]) + radius
        assert needed <= printed["radius"] <= needed * Fraction(5, 4)


def test_a_long_fraction_is_printed_whole():
    x = fmpq(fmpz(10) ** 100_000 + 1, 3 * fmpz(10) ** 100_500)
    assert number_json(x)["value"] == "3.333333333333333e-501"
    assert number_json(x)["exact"] == "1" + "0" * 99_999 + "1/3" + "0" * 100_500


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (fmpq(-13, 51), "-13/51"),
        (fmpq(100), "100"),
        (fmpq(2 * 10**30 + 1, 3 * 10**30), "0.666666666667"),
        (arb(1) / 3, "0.333333333333"),
        (arb(0), "0"),
        (1 / 3, "0.333333333333"),
    ],
)
def test_readable(x, text):
    assert readable(x) == text


def test_a_wide_ball_does_not_pass_for_a_number():
    assert "+/-" in readable(arb(1, 1e-6))
    assert not any(map(is_accurate, [arb(1, 1e-12), arb(0, 1e-99), arb("nan"), arb("inf")]))
    with pytest.raises(Undecided):
        number_json(arb("nan"))
