"""A network of learners, and the second moments of the variables that they see."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter

from flint import fmpq, fmpq_mat, fmpz

from netagg.errors import InputError
from netagg.model.moments import is_positive_semidefinite

MAX_VARIABLES = 301
MAX_MATRIX_BITS = 6_000_000  # of the second moments, written over a common denominator


@dataclass(frozen=True)
class Learner:
    """Fits the label from its own features and from its parents' predictors."""

    name: str
    features: tuple[str, ...]
    parents: tuple[str, ...] = ()


@dataclass(frozen=True)
class Network:
    """Learners on a DAG, in any order; `second_moments[i][j]` is E[variable i * variable j]."""

    variables: tuple[str, ...]
    label: str
    second_moments: tuple[tuple[fmpq, ...], ...]
    learners: tuple[Learner, ...]

    def __post_init__(self) -> None:
        rows = tuple(tuple(map(_rational, row)) for row in self.second_moments)
        object.__setattr__(self, "second_moments", rows)
        object.__setattr__(self, "variables", tuple(self.variables))
        object.__setattr__(self, "learners", tuple(self.learners))
        self._check_variables()
        self._check_learners()
        self._check_second_moments()

    @property
    def features(self) -> tuple[str, ...]:
        """Every variable but the label."""
        return tuple(name for name in self.variables if name != self.label)

    def in_order(self) -> tuple[Learner, ...]:
        """The learners, each after its parents."""
        by_name = {learner.name: learner for learner in self.learners}
        sorter = TopologicalSorter({name: each.parents for name, each in by_name.items()})
        try:
            return tuple(by_name[name] for name in sorter.static_order())
        except CycleError as error:
            cycle = " -> ".join(map(repr, error.args[1]))
            raise InputError(f"the learners form a cycle: {cycle}") from None

    def _check_variables(self) -> None:
        if len(self.variables) > MAX_VARIABLES:
            raise InputError(
                f"a network may have at most {MAX_VARIABLES} variables, not {len(self.variables)}"
            )
        _require_distinct(self.variables, "variable")
        require_known(self.label, self.variables, "the label is the unknown variable")

    def _check_learners(self) -> None:
        if not self.learners:
            raise InputError("the network has no learner")
        _require_distinct((learner.name for learner in self.learners), "learner")
        names, features = {learner.name for learner in self.learners}, set(self.features)
        for learner in self.learners:
            who = f"learner {learner.name!r}"
            if self.label in learner.features:
                raise InputError(f"{who} has the label {self.label!r} as a feature")
            for kind, listed, known in (
                ("feature", learner.features, features),
                ("parent", learner.parents, names),
            ):
                _require_distinct(listed, f"{who}: {kind}")
                for name in listed:
                    require_known(name, known, f"{who} has the unknown {kind}")
        self.in_order()

    def _check_second_moments(self) -> None:
        names, rows = self.variables, self.second_moments
        if len(rows) != len(names):
            raise InputError(f"second_moments has {len(rows)} rows for {len(names)} variables")
        for i, row in enumerate(rows):
            if len(row) != len(names):
                raise InputError(
                    f"row {i + 1} of second_moments has {len(row)} entries "
                    f"for {len(names)} variables"
                )
            for j in range(i):
                if row[j] != rows[j][i]:
                    raise InputError(
                        f"second_moments is not symmetric: {names[j]!r} with {names[i]!r} is "
                        f"{rows[j][i]} in row {j + 1} but {row[j]} in row {i + 1}"
                    )
        _require_short([entry for row in rows for entry in row])
        if not is_positive_semidefinite(fmpq_mat(rows).numer_denom()[0]):
            raise InputError(
                "second_moments is not positive semidefinite, so no random variables have these "
                'moments (entries are read exactly: write "1/3", not 0.333)'
            )


def cyclic_family(k: int, passes: int | None = None) -> Network:
    """The paper's path: x_i = Z_i - Z_(i-1) and y = Z_k, the features met in turn, pass by pass."""
    passes = k - 1 if passes is None else passes
    if not 2 <= k < MAX_VARIABLES:
        raise InputError(f"k must be from 2 to {MAX_VARIABLES - 1}, not {k}")
    if passes < 1:
        raise InputError(f"passes must be at least 1, not {passes}")
    in_z = fmpq_mat([*(cyclic_feature(k, i) for i in range(1, k + 1)), [0] * (k - 1) + [1]])
    features = [f"x{i}" for i in range(1, k + 1)]
    learners = tuple(
        Learner(str(v + 1), (features[v % k],), (str(v),) if v else ()) for v in range(k * passes)
    )
    second_moments = tuple(map(tuple, (in_z * in_z.transpose()).tolist()))
    return Network((*features, "y"), "y", second_moments, learners)


def cyclic_feature(k: int, i: int) -> list[fmpq]:
    """The feature x_i = Z_i - Z_(i-1) in the orthonormal basis Z_1..Z_k, where Z_0 = 0."""
    return [fmpq(int(j == i) - int(j == i - 1)) for j in range(1, k + 1)]


def require_known(name: str, known: Collection[str], complaint: str) -> None:
    """Refuse a name that is not among the known ones, and offer the nearest."""
    if name not in known:
        by_lower_case = {each.lower(): each for each in sorted(known)}
        nearest = get_close_matches(str(name).lower(), by_lower_case, n=1, cutoff=0)
        hint = f"; the nearest is {by_lower_case[nearest[0]]!r}" if nearest else ""
        raise InputError(f"{complaint} {name!r}{hint}")


def _require_distinct(names: Iterable[str], kind: str) -> None:
    listed = list(names)
    if len(set(listed)) < len(listed):
        raise InputError(f"{kind} {Counter(listed).most_common(1)[0][0]!r} is listed twice")


def _require_short(entries: list[fmpq]) -> None:
    allowed = MAX_MATRIX_BITS // len(entries)
    largest, denominator = max(map(abs, entries)), fmpz(1)
    for each in {entry.q for entry in entries}:
        denominator = denominator.lcm(each)
        if (largest * denominator).floor().bit_length() > allowed:
            raise InputError(
                "over a common denominator, second moments of this many variables may have at "
                f"most {allowed * 3 // 10:,} digits; round them to decimals that short"
            )


def _rational(entry: object) -> fmpq:
    if not isinstance(entry, fmpq | fmpz | int):
        raise InputError(f"a second moment must be an int or a flint.fmpq, not {entry!r}")
    return fmpq(entry)
