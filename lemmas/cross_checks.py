"""The audit's own numbers, each against a finer value that is computed in another way.

A bound with room to spare would not notice a fast path that is slightly off, or a ball that is too
narrow. These claims do.
"""

from collections.abc import Callable
from functools import cache

from flint import arb, ctx, fmpq, fmpq_mat, fmpz

from netagg.audit import Ranges, Section
from netagg.logic import REAL, Sum, Symbol, Term, declare, exp, gamma, log, pi, rational, sqrt
from netagg.logic.arithmetic import Scalar
from netagg.logic.evaluation import evaluator
from netagg.model.ball_run import BallCyclicRun
from netagg.model.cyclic_loss import CyclicLossRun
from netagg.model.integrals import Growth, gaussian_mean, within
from netagg.model.least_squares import predictors
from netagg.model.losses import Huber, Logistic, Piece, Profile, Squared
from netagg.model.moments import Combination, Moments
from netagg.model.newton import Label, enclose, minimise
from netagg.model.random_networks import random_network
from netagg.model.recurrence import BallProfiles
from netagg.model.regularity import strong_convexity

from .beyond.sharp_lower import R
from .convex.named_losses import huber, logistic
from .convex.vocabulary import L
from .vocabulary import HALF, Err, c, e, i, j, k, n, p, require, simulated_error

checks = Section("cross-checks", "The audit's own arithmetic", ours=True, guard=True)

COARSE_BITS, FINE_BITS = 64, 128
MARGIN = fmpq(1, 2**200)  # so that an exact value can hold a finer ball

Value = Callable[..., Scalar]


def _centre_and_radius(value: Value, bits: int, margin: fmpq) -> Callable[..., tuple[fmpq, fmpq]]:
    @cache
    def exactly(*at: int) -> tuple[fmpq, fmpq]:
        with ctx.workprec(bits):
            found = value(*at)
        if not isinstance(found, arb):
            return fmpq(found), margin
        return found.mid().fmpq(), found.rad().fmpq() + margin

    return exactly


def encloses(id: str, ball: Value, finer: Value, says: str, over: Ranges) -> None:
    """The ball with centre m and radius r holds the finer one, with centre m' and radius r'."""
    places = ", ".join(f"#{place}" for place in range(1, len(over) + 1))

    def term(letter: str, name: str, pair: Callable[..., tuple[fmpq, fmpq]], part: int) -> Term:
        name, latex = f"{id.replace('-', '_')}_{name}", rf"{letter}\left({places}\right)"
        return declare(name, [*over], REAL, value=lambda *at: pair(*at)[part], latex=latex)(*over)

    outer = _centre_and_radius(ball, COARSE_BITS, MARGIN)
    inner = _centre_and_radius(finer, FINE_BITS, fmpq(0))
    distance = abs(term("m", "centre", outer, 0) - term("m'", "finer_centre", inner, 0))
    checks.claim(
        id,
        distance + term("r'", "finer_radius", inner, 1) <= term("r", "radius", outer, 1),
        says=f"{says} The ball is m +- r, and the finer value m' +- r'.",
        over=over,
    )


# The fast paths


def _fast(symbol: Symbol) -> Value:
    assert symbol.shortcut
    return symbol.shortcut.value


K = 25  # its last twelve passes are past those that the fast paths do exactly


@cache
def _general() -> BallCyclicRun:
    return BallCyclicRun(K, bits=512)


def _general_tail(p: int, i: int) -> Scalar:
    with ctx.workprec(512):
        return sum(_general().coefficients(p * K)[i - 1 :])


_whole_profile = cache(BallProfiles)

encloses(
    "fast-error",
    lambda p: _fast(Err)(K, p),
    lambda p: _general().error(p * K),
    says=f"The recurrence's Err_p encloses the general simulator's, at k = {K}.",
    over={p: (1, K - 1)},
)
encloses(
    "fast-tail",
    lambda p, i: _fast(c)(K, p, i),
    _general_tail,
    says=f"The recurrence's tail sums enclose the general simulator's, at k = {K}.",
    over={p: (1, K - 1), i: (1, K)},
)
encloses(
    "far-error",
    lambda p: _fast(Err)(p + 1, p),
    lambda p: _whole_profile(256).error(p),
    says="Err_p in fixed point, where small entries are dropped, encloses its value from the whole "
    "profile at 256 bits.",
    over={p: (1, 300)},
)
encloses(
    "fast-product",
    _fast(R),
    lambda n: evaluator()(R(n), {}),
    says="R_n from rising factorials encloses the exact product.",
    over={n: (0, 40)},
)


# The elementary functions

IDENTITIES = [
    log(exp(n)),
    sqrt(n) ** 2,
    (n ** rational(2, 3)) ** rational(3, 2),
    gamma(n + rational(4, 3)) / gamma(n + rational(1, 3)) - rational(1, 3),
    gamma(n + 1) / gamma(n),
    n * gamma(HALF) ** 2 / pi,
    n * (pi**-n * pi**n),
]

encloses(
    "elementary-functions",
    lambda m, i: evaluator()(IDENTITIES[i - 1], {n: m}),
    lambda m, i: m,
    says="The i-th of some expressions that equal n, such as log(exp n), encloses n.",
    over={n: (1, 9), i: (1, len(IDENTITIES))},
)


# The simulators

LEARNERS = 10
_as_any_loss = cache(lambda k: CyclicLossRun(k, Squared()))
_network = cache(lambda seed: random_network(seed, 5, LEARNERS, rank=4 + seed % 3))


@cache
def _simulated_errors(seed: int) -> dict[str, Scalar]:
    return {name: found.error() for name, found in predictors(_network(seed))}


@cache
def _errors_by_elimination(seed: int) -> dict[str, fmpq]:
    """Each learner's normal equations, solved by row reduction."""
    network = _network(seed)
    moments = fmpq_mat([list(row) for row in network.second_moments])
    rows = {x: [fmpq(int(x == y)) for y in network.variables] for x in network.variables}
    label, errors = fmpq_mat([rows[network.label]]), {}
    for learner in network.in_order():
        inputs = [rows[name] for name in (*learner.features, *learner.parents)]
        system = fmpq_mat(inputs) * moments * fmpq_mat([*inputs, rows[network.label]]).transpose()
        reduced, rank = system.rref()
        solved = {row.index(fmpq(1)): row[-1] for row in reduced.tolist()[:rank]}
        fit = fmpq_mat([[solved.get(m, 0) for m in range(len(inputs))]]) * fmpq_mat(inputs)
        rows[learner.name] = fit.entries()
        errors[learner.name] = ((label - fit) * moments * (label - fit).transpose())[0, 0]
    return errors


encloses(
    "random-networks",
    lambda n, i: _simulated_errors(n)[str(i)],
    lambda n, i: _errors_by_elimination(n)[str(i)],
    says="On the n-th random network, singular ones included, the general simulator gives learner "
    "i the error that plain row reduction does, to 200 bits.",
    over={n: (1, 12), i: (1, LEARNERS)},
)
encloses(
    "ball-simulator",
    lambda k, p: BallCyclicRun(k, COARSE_BITS).error(p * k),
    lambda k, p: simulated_error(k, p, k),
    says="The general simulator's Err_p in balls encloses its exact value.",
    over={k: (2, 10), p: (1, k - 1)},
)
encloses(
    "rounded-direction",
    lambda n: Combination(Moments([[fmpq(1)]], label=0), {0: fmpz(3) ** n}).in_balls().terms[0],
    lambda n: 3**n,
    says="When the simulator rounds a long integer, here 3^n, its ball encloses that integer.",
    over={n: (39, 44)},
)
encloses(
    "loss-simulator",
    lambda k, p: _as_any_loss(k).error(p * k),
    lambda k, p: simulated_error(k, p, k),
    says="Given the squared loss, the simulator for any loss encloses the exact Err_p.",
    over={k: (2, 4), p: (1, k - 1)},
)


# Gaussian means


def _absolute_moment(n: int) -> arb:
    require(n >= 0, "a moment needs n >= 0")
    return gaussian_mean([lambda x: (-x) ** n, lambda x: x**n], Growth(arb.fac_ui(n), 1), [0])


def _mass_past_cutoff(rate: int) -> arb:
    with ctx.workprec(COARSE_BITS):
        cutoff, _ = Growth(1, rate).tails()
    return (arb(rate**2) / 2).exp() * ((cutoff - rate) / arb(2).sqrt()).erfc()


encloses(
    "gaussian-tails",
    lambda n: within(Growth(1, n).tails()[1]),
    _mass_past_cutoff,
    says="The bound on what the integrator's cut-off leaves out of E exp(n|G|) is at least its "
    "closed form.",
    over={n: (0, 4)},
)
encloses(
    "uncertain-kink",
    lambda n: gaussian_mean([lambda x: 0, lambda x: 1], Growth(1), [arb(n, 0.125)]),
    lambda n: (n / arb(2).sqrt()).erfc() / 2,
    says="The integrator's P(G > t), for t in a ball around n, encloses erfc(n / sqrt 2) / 2.",
    over={n: (-2, 12)},
)
encloses(
    "gaussian-moment",
    _absolute_moment,
    lambda n: (2**n / arb.pi()).sqrt() * arb(fmpq(n + 1, 2)).gamma(),
    says="The integrator's E|G|^n encloses 2^(n/2) Gamma((n + 1)/2) / sqrt(pi).",
    over={n: (0, 5)},
)


@cache
def _integrated_means(loss: type, r: fmpq) -> tuple[arb, ...]:
    """From the loss's formula alone, by the general integrator."""
    import numpy as np

    def outer(sign: int) -> Piece:
        return Piece(lambda t: (2 * sign * t - 1) / 2, lambda t: sign, lambda t: 0)

    softplus = Piece(
        lambda t: np.log(2 * np.cosh(t / 2)) + t / 2,
        lambda t: 1 / (1 + np.exp(-t)),
        lambda t: 1 / (2 * np.cosh(t / 2)) ** 2,
    )
    inner = Piece(lambda t: t * t / 2, lambda t: t, lambda t: 1)
    pieces, kinks = ([outer(-1), inner, outer(1)], [-1, 1]) if loss is Huber else ([softplus], [])
    with ctx.workprec(96):
        return Profile(pieces, Growth(1, rate=1), kinks).radial(arb(r))


def means_are_enclosed(name: str, loss: Huber | Logistic) -> None:
    nudge = fmpq(1, 1000)
    encloses(
        f"{name}-means",
        lambda n, i, j: loss.radial(arb(n + i * nudge, abs(i) * nudge * 2))[j - 1],
        lambda n, i, j: _integrated_means(type(loss), fmpq(n))[j - 1],
        says=f"The j-th Gaussian mean of the {loss.name} loss, at the scale n or on a ball around "
        "n + i/1000 that holds n, encloses the general integrator's value at n.",
        over={n: (1, 2), i: (-1, 1), j: (1, 4)},
    )
    encloses(
        f"{name}-least-curvature",
        lambda n: strong_convexity(loss, n).mu,
        lambda n: _integrated_means(type(loss), fmpq(n + loss.shift))[2],
        says=f"The search for the {loss.name} loss's mu on the ball of radius n encloses the "
        "general integrator's radial curvature at the ball's farthest point.",
        over={n: (1, 2)},
    )


means_are_enclosed("logistic", Logistic())
means_are_enclosed("huber", Huber(1))


def formula_fits_mean(name: str, loss: Term) -> None:
    label, weight = j / 8, n / 3
    rule = Sum(j, -48, 48, loss[weight * label][label] * exp(-(label**2) / 2)) / (8 * sqrt(2 * pi))
    checks.claim(
        f"{name}-formula-fits-mean",
        abs(L(loss, 1, weight * e(1)) - rule) <= rational(1, 10**4),
        says=f"The simulator's mean of the {name} loss is near a trapezoid sum of the formula "
        "that the proofs use.",
        over={n: (-1, 2)},
    )


formula_fits_mean("logistic", logistic)
formula_fits_mean("huber", huber(1))


def _best_weight(n: int, offset: fmpq) -> arb:
    label = Label([arb(fmpq(n, 4))], arb(1))
    (best,) = minimise(Logistic(), label).weights
    return enclose(Logistic(), label, [best.mid() + offset]).weights[0] if offset else best


encloses(
    "best-weight",
    lambda n: _best_weight(n, offset=fmpq(1, 1000)),
    lambda n: _best_weight(n, offset=fmpq(0)),
    says="A logistic learner's best weight on an input of correlation n/4 with the label, enclosed "
    "from a guess that is off by 1/1000, encloses the one from Newton's method.",
    over={n: (1, 3)},
)
