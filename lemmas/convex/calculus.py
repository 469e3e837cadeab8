"""The further textbook facts that the concrete losses of section 5 rest on.

Differentiation under the mean and the mean value inequality are not among them: they are proved.
"""

from netagg.audit import POSITIVE, REALS, Assumption, Examples, Grid, Ground, oo
from netagg.logic import Lambda, exp, log, rational, sqrt

from ..vocabulary import HALF, dot, e, j, k, t, u, v, x, y
from .assumptions import FEW_VARIABLES, PAIR
from .function_means import (
    PLAIN,
    across,
    average,
    has_means,
    is_derivative,
    tame,
    times_linear,
)
from .named_functions import (
    b,
    clip,
    damped,
    dh,
    h,
    huber_function,
    one,
    sigma,
    sigma_slope,
    softplus,
    square,
    window,
)
from .vocabulary import g, integrable, mean, pair_integrable, pair_mean, z

# Integrals are costly, so claims about them are tried on these few vectors.
FIRSTS, SECONDS = Examples(e(k), Lambda(j, (3 - 2 * j) * HALF)), Examples(Lambda(j, j - HALF))
FEW_PAIRS = Grid(upto={k: 2}, deep={k: 5}, only={u: FIRSTS, v: SECONDS})

DERIVATIVES = {
    h: Examples(sigma, softplus, huber_function(1)),
    dh: Examples(sigma_slope, sigma, clip(1)),
}

logarithm = Assumption(
    "logarithm",
    exp(log(x)) == x,
    Ground.TEXTBOOK,
    says="The logarithm of a positive x is the number whose exponential is x.",
    over={x: POSITIVE},
)
hoeffding = Assumption(
    "hoeffding-two-point",
    t * exp(x) + (1 - t) * exp(y) <= exp(t * x + (1 - t) * y + (x - y) ** 2 / 8),
    Ground.TEXTBOOK,
    says="Hoeffding's lemma, for a variable that is x with probability t and otherwise y.",
    over={t: (0, 1), x: REALS, y: REALS},
)

mean_of_constant = Assumption(
    "mean-of-constant",
    integrable(k, Lambda(z, t)) & (mean(k, Lambda(z, t)) == t),
    Ground.TEXTBOOK,
    says="The mean of a constant is that constant.",
    over={k: (1, oo), t: REALS},
    grid=FEW_VARIABLES,
)
tame_is_integrable = Assumption(
    "gaussian-moments-are-finite",
    has_means(h, k, u, v),
    Ground.TEXTBOOK,
    says="If h is monotone on each side of 0 and at most 2 + x^2 in size, then h(X), h(X) Y and "
    "h(X) Y^2 are integrable for every Gaussian pair X, Y.",
    over={h: Examples(square, sigma_slope, window(1)), **PAIR},
    given=tame(h),
    grid=FEW_PAIRS,
)

_second, _both = (Lambda(x, Lambda(y, body)) for body in (g[y], h[x] * g[y]))
_POLYNOMIALS = Examples(Lambda(x, x * x * x * x + 1), Lambda(x, x * x + 3 * x))

independence = Assumption(
    "uncorrelated-gaussians-are-independent",
    pair_mean(_both, k, u, v) == pair_mean(PLAIN, k, u, u) * pair_mean(_second, k, v, v),
    Ground.TEXTBOOK,
    says="For an uncorrelated Gaussian pair X, Y, the mean of h(X) g(Y) is the product of the "
    "means of h(X) and g(Y), if those exist.",
    over={h: _POLYNOMIALS, g: _POLYNOMIALS, **PAIR},
    given=(dot(k, u, v) == 0) & pair_integrable(PLAIN, k, u, u) & pair_integrable(_second, k, v, v),
    grid=Grid(
        upto={k: 4},
        only={u: Examples(Lambda(j, HALF)), v: Examples(Lambda(j, 2 * j - k - 1), e(1))},
    ),
)
stein = Assumption(
    "stein-identity",
    times_linear(h, k, u, v) == dot(k, u, v) * average(dh, k, u),
    Ground.TEXTBOOK,
    says="For a centred Gaussian pair X, Y and a function h that stays within (y - x)^2 of its "
    "tangent at x, the mean of h(X) Y is Cov(X, Y) times the mean of h'(X).",
    over={**DERIVATIVES, **PAIR},
    given=is_derivative(h, dh),
    grid=FEW_PAIRS,
)

shrink = 1 / sqrt(1 + 2 * b)

change_of_variables = Assumption(
    "gaussian-change-of-variables",
    has_means(damped(h, b), 1, 1 * e(1), 1 * e(1))
    & (across(damped(h, b), 1) == shrink * across(h, shrink)),
    Ground.TEXTBOOK,
    says="Rescaling a Gaussian integral: with s = (1 + 2b)^(-1/2), the mean of h(G) exp(-b G^2) "
    "is s times that of h(s G). B.1 makes this substitution for h = 1 and h = x^2, so its "
    "two integrals rest on it almost directly.",
    over={h: Examples(one, square, window(1)), b: (0, oo)},
    given=tame(h),
    grid=Grid(only={b: Examples(rational(1, 4), 1)}),
)
