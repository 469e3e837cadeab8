"""What our sharp bounds add to the comparison with (9), and to the dependence on depth."""

from netagg.audit import Grid, Section, oo
from netagg.logic import sqrt

from .framing_constants import older
from .vocabulary import INSTANCES, Err, k, p

sharp = Section("sharp-bounds-compared", "The sharp bounds, against (9) and in depth", ours=True)

crossing = sharp.claim(
    "sharp-bound-overtakes-at-7",
    (1 / (3 * sqrt(p)) > older) == (p >= 7),
    says="The bound 1 / (3 sqrt p) is stronger than (9) exactly for p >= 7.",
    over={p: (1, oo)},
)

fourth_root = sqrt(sqrt(k * (k - 1)))

end_of_path = sharp.claim(
    "error-at-end-of-path",
    (1 / (3 * fourth_root) <= Err(k, k - 1)) & (Err(k, k - 1) <= 3 / (5 * fourth_root)),
    says="At the end of the path, at depth D = k(k - 1), the error is between D^(-1/4) / 3 and "
    "3 D^(-1/4) / 5.",
    over=INSTANCES,
    also=[Grid(upto={k: 10_001}, deep={k: 100_001}, shortcuts=True)],
)
