"""Rate the built-in styles that are named, or else those with no current rating, and ship it."""

import json
import os
import sys

from agents.arena.rating import LEVELS, SHIPPED_PATH, Rating, shipped_ratings
from agents.arena.running import result_of
from agents.arena.trial import Contender
from agents.bots.catalogue import PRESETS
from benchmarks.measuring import win_rate

RESOLVER_HANDS = 300  # in each game, as it is far slower than the rest


def main(names: list[str]) -> None:
    ratings = shipped_ratings()
    for name in PRESETS:
        contender = Contender.preset(name)
        is_stale = ratings.get(name, {}).get("fingerprint") != contender.fingerprint
        if name in names or (is_stale and not names):
            hands = RESOLVER_HANDS if contender.kind == "resolver" else None
            trial = Rating(contenders=[contender], seed=1, hands=hands)
            report = result_of(trial, os.cpu_count() or 1)
            for result in report["games"].values():
                result.update({figure: round(value, 1) for figure, value in result.items()})
            ratings[name] = report
            kept = {style: ratings[style] for style in PRESETS if style in ratings}
            SHIPPED_PATH.write_text(json.dumps(kept, indent=1) + "\n", encoding="utf-8")
        if name in ratings:
            games = ratings[name]["games"].values()
            cells = " | ".join(map(win_rate, games))
            print(f"| `{name}` | {cells} | {LEVELS[ratings[name]['level']]} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
