"""The report's pictures. They are drawn in floats and are never evidence."""

from collections.abc import Callable, Sequence
from math import exp, gamma, sqrt

from netagg.audit import Curve, Plot
from netagg.model.ball_run import BallCyclicRun
from netagg.model.recurrence import certified_errors
from netagg.model.simulation import simulate_family

LAST_PASS = 10_000
PROFILE_K, PROFILE_LENGTH = 65, 32
CONTINUED_PASSES = 200
LOSS_K = 17


def _curve(label: str, xs: Sequence[int], y: Callable[[int], float], dashed: bool = False) -> Curve:
    return Curve(label, xs, [y(x) for x in xs], dashed)


def _free_parameter_bound(p: int, t: float) -> float:
    return (1 - exp(-(t**2) / 4)) ** 2 / (t * sqrt(p - 1) + 3)


def _error_and_bounds() -> list[Curve]:
    errors = certified_errors(LAST_PASS)
    passes = sorted({round(LAST_PASS ** (step / 120)) for step in range(121)})
    limit = gamma(3 / 4) / gamma(1 / 4)
    return [
        _curve("the error itself", passes, lambda p: sqrt(p) * float(errors[p - 1])),
        _curve("Theorem 2.1: 1/(36√p)", passes, lambda p: 1 / 36),
        _curve(
            "Theorem 4.6 with t = 3", passes[1:], lambda p: sqrt(p) * _free_parameter_bound(p, 3)
        ),
        _curve("the earlier bound (9): 1/(p + 1)", passes, lambda p: sqrt(p) / (p + 1)),
        _curve("our upper bound: 1/(2√p)", passes, lambda p: 1 / 2, dashed=True),
        _curve("our lower bound: 1/(3√p)", passes, lambda p: 1 / 3, dashed=True),
        _curve("our limit: Γ(3/4)/Γ(1/4) ≈ 0.338", passes, lambda p: limit, dashed=True),
    ]


def _profiles() -> list[Curve]:
    run, k = BallCyclicRun(PROFILE_K), PROFILE_K

    def after(p: int) -> Curve:
        a = run.coefficients(p * k)
        return _curve(f"after pass {p}", range(1, PROFILE_LENGTH), lambda i: -float(a[k - i - 1]))

    return [after(p) for p in (2, 4, 8, 16, 32, 64)]


def _excess(label: str, k: int, passes: int, loss: str = "mse") -> Curve:
    run = simulate_family(k, passes, loss, "float").passes
    return Curve(label, [each.p for each in run], [float(each.excess) for each in run])


def _continued_cycles() -> list[Curve]:
    def against_depth(k: int) -> Curve:
        errors = _excess(f"k = {k}", k, CONTINUED_PASSES)
        visible = [(p, error) for p, error in zip(errors.x, errors.y, strict=True) if error > 1e-6]
        return Curve(errors.label, [p for p, _ in visible], [error for _, error in visible])

    passes = range(1, CONTINUED_PASSES + 1)
    bound = _curve("Theorem 2.1, for p < k", passes, lambda p: 1 / (36 * sqrt(p)), dashed=True)
    return [*map(against_depth, (3, 5, 8, 12, 16)), bound]


def _excess_by_loss() -> list[Curve]:
    losses = {"squared": "mse", "Huber, δ = 1": "huber:1", "logistic": "logistic"}
    passes = range(1, LOSS_K)
    return [
        *(_excess(label, LOSS_K, len(passes), loss) for label, loss in losses.items()),
        _curve("Theorem 2.1 (squared)", passes, lambda p: 1 / (36 * sqrt(p)), dashed=True),
        _curve("Theorem 2.2 (logistic)", passes, lambda p: 1 / (10**4 * sqrt(p)), dashed=True),
    ]


error_and_bounds = Plot(
    "plot-error-and-bounds",
    "The error against every bound",
    "The squared error after p passes, for any k > p, and each bound on it, all multiplied by √p. "
    "Theorem 2.1 overtakes the earlier bound (9) only at p = 1294.",
    "passes p",
    "error times √p",
    _error_and_bounds,
    log_x=True,
    marks={"p = 1294": 1294},
    main=True,
)
profiles = Plot(
    "plot-profile",
    "The profile of the coefficients",
    f"The weight w_i = -a_(k-i) that the predictor puts i places before the label, for k = "
    f"{PROFILE_K}. It spreads over about √p places, so the error falls only like 1/√p.",
    "places before the label, i",
    "w_i",
    _profiles,
)
continued_cycles = Plot(
    "plot-fixed-k",
    "The error against depth, for fixed k",
    "The paper's instance ends at pass k - 1. If the cycle goes on, the error leaves the common "
    "curve and falls below the bound of Theorem 2.1. Errors below 1e-6 are not drawn.",
    "depth in passes, p = D/k",
    "squared error",
    _continued_cycles,
    log_x=True,
    log_y=True,
)
excess_by_loss = Plot(
    "plot-losses",
    "The excess under each loss",
    f"The error less that of the best linear predictor, for k = {LOSS_K} Gaussian features. Each "
    "learner minimises its own loss directly.",
    "passes p",
    "excess error",
    _excess_by_loss,
    log_y=True,
)
