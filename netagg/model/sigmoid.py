"""The Gaussian means behind the logistic loss, by a trapezoid rule with a proved error bound.

With s the sigmoid, they are E log(1 + exp(rG)) = E log(2 cosh(rG/2)) and E[G^n s'(rG)] for
n = 0, 2, 4, where s'(t) = 1/(2 cosh(t/2))^2.

If f is analytic for |Im x| <= d, vanishes at infinity there, and the integral of |f| along each
horizontal line is at most M, the trapezoid sum with step h is within 2M/(exp(2 pi d/h) - 1) of
the integral (Poisson summation). For |Im t| <= 3 we have Re cosh(t/2) >= cos(3/2) > 0.0707, so
|s'(t)| <= 51 and |log(2 cosh(t/2))| <= 5 + |Re t|/2. With r*d <= 3, each of the four integrands
at x + iy is therefore at most (51 + r)(1 + d^2 + x^2)^2 exp(d^2/2) times the density at x, and
M = (51 + r)(3 + d^2)^2 exp(d^2/2) will do.
"""

from functools import lru_cache
from math import ceil

from flint import arb, arb_mat, ctx, fmpq

from netagg.model.integrals import Growth, Integrand, ceiling, density, gaussian_mean, within

# Past this r the rule needs more nodes than Arb's adaptive integrator.
_LARGEST_TRAPEZOID_SCALE = 200

# Bounds on each mean's derivative in r: E|G|/2, then E|G|^(n+1) max|s''|, with max|s''| < 1/10.
_LIPSCHITZ = (fmpq(2, 5), fmpq(2, 25), fmpq(4, 25), fmpq(16, 25))


def sigmoid_means(r: arb) -> list[arb]:
    """E log(1 + exp(rG)), E s'(rG), E[G^2 s'(rG)] and E[G^4 s'(rG)]."""
    centre = _means_at(abs(r.mid().fmpq()), ctx.prec)
    return [mean + within(r.rad() * slope) for mean, slope in zip(centre, _LIPSCHITZ, strict=True)]


@lru_cache(maxsize=256)
def _means_at(r: fmpq, precision: int) -> tuple[arb, ...]:
    if r > _LARGEST_TRAPEZOID_SCALE:
        with ctx.workprec(precision + 3 * r.ceil().bit_length()):  # E G^2 s'(rG) is near 1/r^3
            return _adaptive_means(arb(r))
    nodes, weights, error = _rule(max(1, int(r.ceil())), 16 * ceil(precision / 16))
    half = arb(r) / 2
    coshes = [(half * x).cosh() for x in nodes]
    sums = weights * arb_mat(len(nodes), 2, [y for c in coshes for y in (c.log(), 1 / (c * c))])
    softplus = sums[0, 0] + arb.const_log2() + error
    return (softplus, *(sums[n, 1] / 4 + error for n in range(3)))


@lru_cache(maxsize=64)
def _rule(largest: int, precision: int) -> tuple[list[arb], arb_mat, arb]:
    """Nodes x >= 0, weights for 1, x^2 and x^4, and the error, for every r up to `largest`."""
    with ctx.workprec(precision):
        strip = arb(3) / largest
        mass = (51 + largest) * (3 + strip**2) ** 2 * (strip**2 / 2).exp()
        step = (2 * arb.pi() * strip / (mass.log() + precision * arb.const_log2())).mid()
        aliasing = 2 * mass / (2 * arb.pi() * strip / step).expm1()
        # On the real line each integrand is at most (1 + r) exp(2|x|). Past the cut-off this
        # bound times the density falls, so the terms left out sum to less than its integral.
        cutoff, tails = Growth(1 + largest, rate=2).tails()
        nodes = [n * step for n in range(ceiling(cutoff / step) + 1)]
        masses = [step * density(x) * (2 if n else 1) for n, x in enumerate(nodes)]
        weights = [
            masses,
            [m * x * x for m, x in zip(masses, nodes, strict=True)],
            [m * x * x * x * x for m, x in zip(masses, nodes, strict=True)],
        ]
        return nodes, arb_mat(weights), within(aliasing + tails)


def _adaptive_means(r: arb) -> tuple[arb, ...]:
    def even_mean(right_half: Integrand) -> arb:
        return 2 * gaussian_mean([lambda x: 0, right_half], Growth(1 + r, rate=2), kinks=[0])

    def moment(n: int) -> arb:
        return even_mean(lambda x: x**n * (-x * r).exp() / (1 + (-x * r).exp()) ** 2)

    return (even_mean(lambda x: x * r / 2 + (1 + (-x * r).exp()).log()), *map(moment, (0, 2, 4)))
