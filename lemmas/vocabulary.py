"""The words of the least-squares half of the paper.

A word has up to two independent meanings: its definition in the logic, which proofs unfold, and
a `value` from the general simulator, which solves each learner's own problem and knows none of
the paper's lemmas. `instance.py` checks that the two agree.

A predictor is the vector of its coefficients on the orthonormal variables Z_1..Z_k.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from flint import fmpq

from netagg.audit import Grid, Ranges, oo
from netagg.logic import (
    IF,
    INT,
    REAL,
    VECTOR,
    Operand,
    Shortcut,
    Sum,
    Term,
    Vector,
    declare,
    define,
    every,
    rational,
    variables,
)
from netagg.logic.arithmetic import Undefined
from netagg.model.least_squares import CyclicRun, best_response
from netagg.model.network import cyclic_feature

from .far_passes import FAR_CLAIMS, PROFILE_CLAIMS, far_error, far_tail

k, p, i, j, n, N, r = variables("k p i j n N r", INT)
s, t, x, y = variables("s t x y", REAL)
u, v = variables("u v", VECTOR)

HALF = rational(1, 2)

# The paper's ranges: every instance, the end of every pass, and every vertex (p-1)k + i.
INSTANCES: Ranges = {k: (2, oo)}
PASSES: Ranges = {**INSTANCES, p: (1, k - 1)}
VERTICES: Ranges = {**PASSES, i: (1, k)}

# Err_p in balls, far past the simulator. It is the same for every k > p, so k = p + 1 will do.
FAR = Grid(upto={k: 10_001}, deep={k: 100_001}, only={p: k - 1}, shortcuts=True)

Entries = Callable[[int], fmpq]


def require(condition: bool, domain: str) -> None:
    """Refuse a simulated value outside its domain."""
    if not condition:
        raise Undefined(domain)


def agree(left: Term, right: Term, length: Operand = k) -> Term:
    """Two vectors are equal as vectors of that length."""
    return every(j, 1, length, left[j] == right[j])


# Vectors

e = define("e", [i], VECTOR, IF(j == i, 1, 0), entry=j, latex="e_{#1}")
X = define(
    "X", [i], VECTOR, IF(j == i, 1, IF((j == i - 1) & (j >= 1), -1, 0)), entry=j, latex="X_{#1}"
)
dot = define(
    "dot", [k, u, v], REAL, Sum(j, 1, k, u[j] * v[j]), latex=r"\left\langle #2, #3\right\rangle"
)
norm2 = define("norm2", [k, v], REAL, dot(k, v, v), latex=r"\left\|#2\right\|^2")
total = define("total", [k, v], REAL, Sum(j, 1, k, v[j]), latex=r"\mathrm{total}\left(#2\right)")

# The mean squared error of a predictor of the label Y = Z_k.
mse = define("mse", [k, v], REAL, norm2(k, v - e(k)), latex=r"\mathrm{MSE}\left(#2\right)")


# One learner: position i of a pass, whose parent predicts v. Nothing defines its two weights;
# the one assumption about them is that they minimise the error.


@lru_cache(4096)
def _response(k: int, i: int, parent: Entries) -> tuple[tuple[fmpq, ...], tuple[fmpq, ...]]:
    require(1 <= i <= k, "a learner's position i must be in 1..k")
    inputs = [cyclic_feature(k, i), [fmpq(parent(j)) for j in range(1, k + 1)]]
    return best_response(inputs, [fmpq(int(j == k)) for j in range(1, k + 1)])


alpha = declare(
    "alpha",
    [k, i, v],
    REAL,
    latex=r"\alpha_{#2}\left(#3\right)",
    value=lambda *at: _response(*at)[0][0],
)
beta = declare(
    "beta",
    [k, i, v],
    REAL,
    latex=r"\beta_{#2}\left(#3\right)",
    value=lambda *at: _response(*at)[0][1],
)
learn = define(
    "learn",
    [k, i, v],
    VECTOR,
    alpha(k, i, v) * X(i)[j] + beta(k, i, v) * v[j],
    entry=j,
    latex=r"T_{#2}\left(#3\right)",
    value=lambda *at: Vector(_response(*at)[1]),
)


# The path: the learner at position i of pass p is vertex (p-1)k + i, and position 0 is its start.

_run = cache(CyclicRun)


def _vertex(k: int, p: int, i: int) -> int:
    require(k >= 2 and p >= 0 and 0 <= i <= k, "a vertex needs k >= 2, p >= 0 and 0 <= i <= k")
    return (p - 1) * k + i if p else 0


def simulated_predictor(k: int, p: int, i: int) -> Vector:
    vertex = _vertex(k, p, i)
    return Vector(_run(k).coefficients(vertex))


def simulated_error(k: int, p: int, i: int) -> fmpq:
    vertex = _vertex(k, p, i)
    return _run(k).error(vertex)


predictor = define(
    "predictor",
    [k, p, i],
    VECTOR,
    lambda predictor: IF(
        p <= 0, 0 * e(k), IF(i <= 0, predictor(k, p - 1, k), learn(k, i, predictor(k, p, i - 1)))
    ),
    measure=[p, i],
    latex="a^{(#2,#3)}",
    value=simulated_predictor,
)
error = define(
    "error",
    [k, p, i],
    REAL,
    mse(k, predictor(k, p, i)),
    latex=r"\mathrm{Err}^{(#2,#3)}",
    value=simulated_error,
)

# The end of pass p: the coefficients a, their error Err, their tail sums c, and w, which is -a
# read from the right.

a = define(
    "a",
    [k, p],
    VECTOR,
    predictor(k, p, k),
    latex="a^{(#2)}",
    value=lambda k, p: simulated_predictor(k, p, k),
)
Err = define(
    "Err",
    [k, p],
    REAL,
    error(k, p, k),
    latex=r"\mathrm{Err}_{#2}",
    value=lambda k, p: simulated_error(k, p, k),
    shortcut=Shortcut(far_error, FAR_CLAIMS),
)
c = define(
    "c",
    [k, p, i],
    REAL,
    Sum(j, i, k, a(k, p)[j]),
    latex="c^{(#2)}_{#3}",
    shortcut=Shortcut(far_tail, PROFILE_CLAIMS),
)
w = define(
    "w",
    [k, p],
    VECTOR,
    -a(k, p)[k - i],
    entry=i,
    latex="w^{(#2)}",
    value=lambda k, p: Vector(tuple(-x for x in simulated_predictor(k, p, k).entries[-2::-1])),
)
