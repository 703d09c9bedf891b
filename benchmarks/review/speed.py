"""How long reviews take."""

import os
import time
from pathlib import Path

import numpy as np

from agents.review.decisions import review_hand
from agents.rules.games import GAMES
from benchmarks.measuring import timed
from benchmarks.review.grading import summary
from benchmarks.review.samples import heroes, on_every_core, pluribus, reviewed, self_play

_TABLE = ["loose-passive", "blueprint", "tight-aggressive", "loose-aggressive", "rule-based"]


def whole_hands(folder: Path) -> None:
    """In CPU seconds. `benchmarks.site` times the same through the server."""
    long_hands = [each for each in pluribus(folder) if len(each[0].choices(each[1])) >= 4]
    reviewed(long_hands.pop())
    for name, seated, deep in (
        ("Calling down", self_play(["always-call", *_TABLE], 60, GAMES["nolimit6"]), False),
        ("Pluribus's long hands", long_hands[:30], False),
        ("Their deep pass", long_hands[:10], True),
    ):
        firsts, wholes = [], []
        for hand, seat in seated:
            started = time.process_time()
            times = [time.process_time() - started for _ in review_hand(hand, seat, deep=deep)]
            firsts += times[:1]
            wholes += times[-1:]
        first, whole = (np.percentile(each, (50, 95)).round(2) for each in (firsts, wholes))
        print(f"{name}, median and p95: first annotation {first} s, all {whole} s", flush=True)


def quick_pass(folder: Path) -> None:
    seated = heroes(folder / "ggpoker", 1000)
    seconds, found = timed(lambda: on_every_core(reviewed, seated))
    print(f"Quick pass over {len(seated):,} hands in {os.cpu_count()} processes: {seconds:.0f} s")
    print(summary(found))
