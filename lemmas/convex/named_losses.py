"""The paper's three losses. Each has a formula in the logic and a model in the simulator."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from netagg.audit import Examples
from netagg.logic import IF, REAL, Lambda, Symbol, Term, Var, define, exp, log
from netagg.logic.evaluation import evaluator
from netagg.model.losses import CertifiedLoss, Huber, Logistic, Squared

from ..vocabulary import t, x, y
from .values import NamedLoss
from .vocabulary import LOSS

delta = Var("delta", REAL)


def define_loss(
    name: str,
    parameters: Sequence[Var],
    formula: Term,
    model: Callable[..., CertifiedLoss],
    latex: str | None = None,
) -> Symbol:
    """The loss whose value at the prediction x and the label y is `formula`."""

    @cache
    def value(*arguments: Any) -> NamedLoss:
        fixed = dict(zip(parameters, arguments, strict=True))
        at = evaluator().compiled(formula)
        return NamedLoss(model(*arguments), lambda a, b: at({**fixed, x: a, y: b}))

    return define(name, parameters, LOSS, Lambda(y, formula), entry=x, value=value, latex=latex)


sigmoid = define("sigmoid", [t], REAL, 1 / (1 + exp(-t)), latex=r"\sigma\left(#1\right)")
huber_profile = define(
    "huber_profile",
    [delta, t],
    REAL,
    IF(abs(t) <= delta, t**2 / 2, delta * abs(t) - delta**2 / 2),
    latex=r"h_{#1}\left(#2\right)",
)

squared = define_loss("squared", [], (x - y) ** 2, Squared)()
logistic = define_loss(
    "logistic", [], -sigmoid(y) * log(sigmoid(x)) - (1 - sigmoid(y)) * log(1 - sigmoid(x)), Logistic
)()
huber = define_loss("huber", [delta], huber_profile(delta, x - y), Huber, r"\mathrm{huber}_{#1}")

# A claim about every loss is tried on these.
LOSSES = Examples(logistic, huber(1))
