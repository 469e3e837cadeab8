"""Lemma B.1: the two Gaussian means of the sigmoid's slope stay above 0.048 for r <= 2."""

from netagg.audit import REALS, Cover, Examples, Grid, Result, oo
from netagg.logic import MIN, exp, rational, sqrt

from ..vocabulary import x
from .function_means import across, along, r
from .named_functions import b, damped, one, sigma_slope, square

lemma = Result("lemma-B.1", "Gaussian means of the sigmoid's slope", "B.1", proof_where="B.1")

FEW_SCALES = Grid(only={r: Examples(0, 1, 2)})
LEAST_MEAN, LOGISTIC_MU = 1 / (12 * sqrt(3)), rational(48, 1000)

lower_bound = lemma.states(
    "sigmoid-slope-means",
    (MIN(across(sigma_slope, r), along(sigma_slope, r)) >= LEAST_MEAN) & (LEAST_MEAN > LOGISTIC_MU),
    says="For every r in [0, 2], the means of s'(rG) and of G^2 s'(rG) are at least "
    "1 / (12 sqrt 3), which exceeds 0.048.",
    over={r: (0, 2)},
    grid=FEW_SCALES,
    also=[Cover()],
)

cosh_bound = lemma.step(
    "eq-34",
    (exp(x) + exp(-x)) / 2 <= exp(x**2 / 2),
    says="Hoeffding's lemma for a random sign.",
    over={x: REALS},
)
slope_as_cosh = lemma.step(
    "sigmoid-slope-as-cosh",
    sigma_slope[x] == 1 / (exp(x / 2) + exp(-(x / 2))) ** 2,
    says="The sigmoid's slope is 1 / (2 cosh(x/2))^2.",
    over={x: REALS},
)
slope_above_bell = lemma.step(
    "eq-35",
    sigma_slope[r * x] >= exp(-(r**2 * x**2 / 4)) / 4,
    says="So it lies above a Gaussian bell, at every value x of G.",
    over={r: (0, oo), x: REALS},
)

root = sqrt(1 + 2 * b)

bell_means = lemma.step(
    "means-of-gaussian-bell",
    (across(damped(one, b), 1) == 1 / root) & (across(damped(square, b), 1) == 1 / root**3),
    says="The means of exp(-b G^2) and G^2 exp(-b G^2) are (1 + 2b)^(-1/2) and (1 + 2b)^(-3/2).",
    over={b: (0, oo)},
    grid=Grid(only={b: Examples(0, rational(1, 4), 1)}),
)

spread = sqrt(1 + r**2 / 2)

means_above_bell = lemma.step(
    "slope-means-above-bell-means",
    (across(sigma_slope, r) >= 1 / spread / 4) & (along(sigma_slope, r) >= 1 / spread**3 / 4),
    says="Taking means in (35), with b = r^2 / 4.",
    over={r: (0, oo)},
    grid=FEW_SCALES,
)
worst_scale = lemma.step(
    "bell-means-least-at-two",
    (1 / spread >= 1 / spread**3) & (1 / spread**3 / 4 >= LEAST_MEAN),
    says="The second bound is the smaller, and it is least at r = 2.",
    over={r: (0, 2)},
)
