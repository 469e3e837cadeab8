"""Run a network, or the paper's cyclic family, under any loss and in any arithmetic."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from numbers import Integral
from typing import TYPE_CHECKING

from flint import arb, ctx, fmpq

from netagg.errors import InputError
from netagg.model import recurrence
from netagg.model.ball_run import FIRST_PRECISION, accurate_ball, with_rising_precision
from netagg.model.least_squares import CyclicPath, best_predictor, predictors
from netagg.model.network import MAX_VARIABLES, Network, cyclic_family, require_known
from netagg.progress import Progress, reporting

if TYPE_CHECKING:
    from netagg.model.losses import Loss

Value = fmpq | arb | float

ARITHMETICS = ("exact", "ball", "float")
MAX_LEARNERS = 100_000
MAX_CONTINUED_PASSES, MAX_CONTINUED_VERTICES = 10_000, 300_000
MAX_CONTINUED_EXACT_PASSES = 22
QUICK_EXACT_PASSES = 16
# The work of an exact run is judged by the bits in all the terms of all its predictors.
QUICK_EXACT_BITS, MAX_EXACT_BITS = 1 << 22, 1 << 26
QUICK_EXACT_LENGTH, MAX_EXACT_LENGTH = 1 << 15, 1 << 18  # bits in any one term


@dataclass(frozen=True)
class LearnerResult:
    """`excess` is the error less that of the best linear predictor on all features."""

    name: str
    error: Value
    excess: Value


@dataclass(frozen=True)
class PassResult:
    p: int
    error: Value
    excess: Value


@dataclass(frozen=True)
class NetworkSimulation:
    learners: tuple[LearnerResult, ...]  # in the order that the network lists them
    arithmetic: str
    method: str = "general"


@dataclass(frozen=True)
class FamilySimulation:
    """`method` is "general", or "recurrence", which rests on Lemmas 4.1, 4.2 and 4.4."""

    passes: tuple[PassResult, ...]
    arithmetic: str
    method: str


def simulate(
    network: Network,
    loss: "str | Loss" = "mse",
    arithmetic: str | None = None,
    progress: Progress | None = None,
) -> NetworkSimulation:
    """Each learner's error and excess. By default exact while that is quick, else in balls."""
    if not isinstance(network, Network):
        raise InputError("simulate needs a Network; read a file with load_network(path) first")
    _check_arithmetic(arithmetic)
    if len(network.learners) > MAX_LEARNERS:
        raise InputError(
            f"a network may have at most {MAX_LEARNERS:,} learners, not {len(network.learners):,}"
        )
    if other := _other_loss(loss):
        return _simulate_gaussian(network, other, arithmetic, progress)

    least = best_predictor(network)[1]
    found = None
    if arithmetic in (None, "exact"):
        found = _exact_results(network, least, arithmetic is None, progress)
        if found is None and arithmetic == "exact":
            raise InputError(
                "exact numbers grow too long in this network, since their length can double at "
                "each learner; ball arithmetic would work"
            )
    arithmetic = arithmetic or ("ball" if found is None else "exact")
    if found is None:
        found = with_rising_precision(lambda bits: _ball_results(network, least, bits, progress))
    learners = (
        LearnerResult(each.name, *(_as(arithmetic, x) for x in found[each.name]))
        for each in network.learners
    )
    return NetworkSimulation(tuple(learners), arithmetic)


def simulate_family(
    k: int,
    passes: int | None = None,
    loss: "str | Loss" = "mse",
    arithmetic: str | None = None,
    progress: Progress | None = None,
) -> FamilySimulation:
    """The error and excess after each pass. `passes` is k - 1 by default, and may exceed it."""
    _check_arithmetic(arithmetic)
    if not isinstance(k, Integral) or not isinstance(passes, Integral | None):
        raise InputError("k and passes must be whole numbers")
    passes = k - 1 if passes is None else passes
    if k < 2:
        raise InputError(f"k must be at least 2, not {k}")
    if passes < 1:
        raise InputError(f"passes must be at least 1, not {passes}")
    if other := _other_loss(loss):
        return _simulate_gaussian_family(k, passes, other, arithmetic, progress)

    arithmetic = arithmetic or ("exact" if passes <= QUICK_EXACT_PASSES else "ball")
    small = passes <= QUICK_EXACT_PASSES and k <= 2 * QUICK_EXACT_PASSES
    method = "general" if small or passes >= k else "recurrence"
    errors: Sequence[fmpq | arb]
    if method == "general":
        errors = _general_errors(k, passes, arithmetic == "exact", progress)
    elif arithmetic == "exact":
        errors = list(reporting(recurrence.exact_errors(passes), passes, progress))
    else:
        errors = recurrence.certified_errors(passes, progress)
    # The features sum to the label, so the best error is 0 and the excess is the error.
    values = (_as(arithmetic, error) for error in errors)
    results = tuple(PassResult(p, value, value) for p, value in enumerate(values, 1))
    return FamilySimulation(results, arithmetic, method)


def _check_arithmetic(arithmetic: str | None) -> None:
    if arithmetic is not None:
        require_known(arithmetic, ARITHMETICS, "unknown arithmetic")


def _other_loss(loss: "str | Loss") -> "Loss | None":
    """The loss, unless it is the squared one, which needs neither numpy nor Gaussian variables."""
    if loss == "mse":
        return None
    from netagg.model.losses import Squared, parse_loss

    parsed = parse_loss(loss) if isinstance(loss, str) else loss
    return None if type(parsed) is Squared else parsed


def _simulate_gaussian(
    network: Network, loss: "Loss", arithmetic: str | None, progress: Progress | None
) -> NetworkSimulation:
    from netagg.model import gaussian

    found = {each.name: each for each in gaussian.run(network, loss, arithmetic, progress)}
    outcomes = (found[learner.name] for learner in network.learners)
    learners = tuple(LearnerResult(each.name, each.error, each.excess) for each in outcomes)
    return NetworkSimulation(learners, "ball" if isinstance(learners[0].error, arb) else "float")


def _simulate_gaussian_family(
    k: int, passes: int, loss: "Loss", arithmetic: str | None, progress: Progress | None
) -> FamilySimulation:
    from netagg.model import gaussian

    if k * passes > gaussian.MAX_LEARNERS:
        raise InputError(
            f"the loss {loss.name} runs on at most {gaussian.MAX_LEARNERS:,} learners, "
            f"and k * passes is {k * passes:,}"
        )
    run = _simulate_gaussian(cyclic_family(k, passes), loss, arithmetic, progress)
    ends = enumerate(run.learners[k - 1 :: k], 1)
    results = tuple(PassResult(p, end.error, end.excess) for p, end in ends)
    return FamilySimulation(results, run.arithmetic, "general")


def _exact_results(
    network: Network, least: fmpq, quick: bool, progress: Progress | None
) -> dict[str, tuple[fmpq | arb, fmpq | arb]] | None:
    """Errors and excesses by name, or None as soon as the numbers are seen to grow too long."""
    budget = QUICK_EXACT_BITS if quick else MAX_EXACT_BITS
    longest = QUICK_EXACT_LENGTH if quick else MAX_EXACT_LENGTH
    parents = {learner.name: len(learner.parents) for learner in network.learners}
    solved = []
    for name, predictor in predictors(network):
        # Several parents cost several times more, in greatest common divisors.
        length = predictor.direction.bit_length() * (4 if parents[name] > 1 else 1)
        budget -= length * len(predictor.direction.terms)
        if length > longest or budget < 0:
            return None
        solved.append((name, predictor))
    errors = ((name, each.error()) for name, each in reporting(solved, len(solved), progress))
    return {name: (error, error - least) for name, error in errors}


def _ball_results(
    network: Network, least: fmpq, bits: int, progress: Progress | None
) -> dict[str, tuple[fmpq | arb, fmpq | arb]]:
    solved = reporting(predictors(network, exact_bits=bits), len(network.learners), progress)
    errors = ((name, predictor.error()) for name, predictor in solved)
    return {name: (_short(error), _short(error - least)) for name, error in errors}


def require_within_reach(k: int, passes: int) -> None:
    """The limits of the general simulator on the cyclic family."""
    most = min(MAX_CONTINUED_PASSES, MAX_CONTINUED_VERTICES // k)
    if k >= MAX_VARIABLES:
        raise InputError(f"past pass k - 1, k may be at most {MAX_VARIABLES - 1}, not {k}")
    if passes > most:
        raise InputError(f"at k = {k} the cycle can be continued to pass {most:,}, not {passes:,}")


def _general_errors(
    k: int, passes: int, exact: bool, progress: Progress | None
) -> list[fmpq | arb]:
    require_within_reach(k, passes)
    if exact and passes > MAX_CONTINUED_EXACT_PASSES and k > 2:
        raise InputError(
            f"past pass k - 1, exact arithmetic ends at pass {MAX_CONTINUED_EXACT_PASSES}, since "
            "the length of its numbers doubles with each pass; ball arithmetic would work"
        )

    def errors(bits: int | None) -> Iterable[fmpq | arb]:
        path = CyclicPath(k, exact_bits=bits, stride=k * passes)
        ends = reporting(range(k, k * passes + 1, k), passes, progress)
        return (path.predictor(v).error() for v in ends)

    if exact:
        return list(errors(None))
    likely_enough = FIRST_PRECISION + 5 * passes // 2  # balls lose about two bits a pass
    return with_rising_precision(lambda bits: [_short(x) for x in errors(bits)], likely_enough)


def _short(x: fmpq | arb) -> arb:
    """An accurate ball with no more digits than anyone reads."""
    with ctx.workprec(128):
        return +accurate_ball(x)


def _as(arithmetic: str, x: fmpq | arb) -> Value:
    """Floats are rounded from balls: in doubles throughout, noise could pass for a predictor."""
    if arithmetic != "float":
        return x
    rounded = abs(float(arb(x)))
    if rounded == inf:
        raise InputError("an error is too large for a float; ball arithmetic would work")
    return rounded
