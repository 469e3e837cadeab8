"""Section 5.1: the squared loss is regular, and Theorem 2.3 gives back Theorem 2.1's constant."""

from netagg.audit import REALS, Grid, Section, Vectors
from netagg.logic import sqrt

from ..vocabulary import INSTANCES, PASSES, k, mse, p, v
from .lemma_b_2 import RAYS
from .named_losses import squared
from .regularity import SIMULATED, regular
from .vocabulary import L, gamma, gamma_0, loss_error, ray_loss

section = Section("squared-loss", "The squared loss is regular", "5.1")

# The variance of gamma (W + gamma_0 Z) - Z.
ray_variance = (gamma - 1) ** 2 * gamma_0 + (1 - gamma_0)

mean_is_distance = section.claim(
    "squared-loss-is-distance",
    L(squared, k, v) == mse(k, v),
    says="The mean squared loss is the squared distance of the coefficients from e_k.",
    over={**INSTANCES, v: Vectors(k)},
    grid=Grid(upto={k: 4}),
)
on_ray = section.claim(
    "squared-loss-on-ray",
    ray_loss(squared, gamma_0, gamma) == ray_variance,
    says="Along the ray it is a parabola, least at gamma = 1.",
    over={**RAYS, gamma: REALS},
)
is_regular = section.claim(
    "squared-loss-is-regular",
    regular(squared, 2),
    says="The squared loss is convex and meets both conditions, with mu = 2.",
    over=INSTANCES,
    grid=Grid(upto={k: 2}),
)
lower_bound = section.claim(
    "squared-loss-bound-recovered",
    loss_error(squared, k, p) >= 1 / (36 * sqrt(p)),
    says="So Theorem 2.3 gives the bound of Theorem 2.1 again, on Gaussian variables.",
    over=PASSES,
    grid=SIMULATED,
)
