"""Give a folder of hands and answers, and then any parts to run alone.

It holds `pluribus`, `pokerstars`, `ggpoker`, `verdicts.phhs` and `solver-postflop.csv.xz`.
"""

import sys
from pathlib import Path

from benchmarks.measuring import chosen
from benchmarks.review.finer import finer_solves
from benchmarks.review.full_solves import full_solves
from benchmarks.review.grading import loose_bots, planted, players
from benchmarks.review.outside import solver_moves, verdicts
from benchmarks.review.second_evs import second_evs
from benchmarks.review.speed import quick_pass, whole_hands

PARTS = (
    *(verdicts, solver_moves, players, loose_bots, planted),
    *(finer_solves, full_solves, whole_hands, quick_pass, second_evs),
)

if __name__ == "__main__":
    for part in chosen(PARTS, sys.argv[2:]):
        part(Path(sys.argv[1]))
