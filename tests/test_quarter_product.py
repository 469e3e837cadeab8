import pytest
from flint import arb, ctx
from netagg.lemmas.beyond.sharp_lower import R

from netagg.logic.evaluation import evaluator


@pytest.mark.parametrize("n", [0, 1, 12, 13, 14, 500, 3000])
def test_the_shortcut_encloses_the_defining_product(n):
    exact, fast = evaluator()(R(n), {}), evaluator(shortcuts=True)(R(n), {})
    with ctx.workprec(200):
        assert arb(fast).overlaps(arb(exact))
        assert arb(fast).rad() < 1e-20
