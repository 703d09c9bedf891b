"""Rate the built-in styles and ship their ratings, or check the scale."""

import argparse
import json
import os

import numpy as np

from agents.arena.rating.exam import TABLES
from agents.arena.rating.scale import persons_rating, weighed
from agents.arena.rating.trial import SHIPPED_PATH, Rating, shipped_ratings
from agents.arena.trial import Contender, Json
from agents.bots.catalogue import LADDER, PRESETS
from agents.play.sitting import play_hands
from agents.review.decisions import review_hand
from benchmarks.trials import result_of


def rate(options: argparse.Namespace) -> None:
    """Rate the styles that are named, or else those whose parameters have changed."""
    ratings = shipped_ratings()
    print("| style | rating | heads-up | six-handed | soft less tough rivals |")
    for name in PRESETS:
        contender = Contender.preset(name)
        is_stale = ratings.get(name, {}).get("fingerprint") != contender.fingerprint
        if name in options.styles or (is_stale and not options.styles):
            trial = Rating(contenders=[contender], seed=1, hands=options.hands)
            ratings[name] = result_of(trial, options.processes)
            lines = (
                f' "{each}": {json.dumps(ratings[each])}' for each in PRESETS if each in ratings
            )
            SHIPPED_PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
        if report := ratings.get(name):
            games = report["games"].values()
            gaps = [g["rivals"]["soft"]["rating"] - g["rivals"]["tough"]["rating"] for g in games]
            shifts = ", ".join(f"{gap:+}" for gap in gaps).replace("-", "−")
            print(
                f"| `{name}`", *map(_worded, [report, *games]), f"{shifts} |", sep=" | ", flush=True
            )


def _worded(rating: Json) -> str:
    return f"{rating['rating']} ± {rating['ci95']}"


def as_a_person(options: argparse.Namespace) -> None:
    """Rate styles as people are rated: they play each other, and their hands are reviewed."""
    styles = options.styles or LADDER[:-1]
    tables = [
        (game, styles[first : first + TABLES[game].seats])
        for game in options.games
        for first in range(0, len(styles), TABLES[game].seats)
    ]
    for game, names in tables:
        sums: dict[str, list[tuple[float, float]]] = {name: [] for name in names}
        entrants = [Contender.preset(name).entrant for name in names]
        for played in play_hands(entrants, TABLES[game], options.hands or 300, seed=1):
            reviewed = list(review_hand(played.hand))
            for seat in {each.seat for each in reviewed}:
                own = [weighed(each.loss_bb, each.pot_bb) for each in reviewed if each.seat == seat]
                sums[played.hand.players[seat].name.split()[0]].append(np.sum(own, axis=0))
        for name, hands in sums.items():
            found = persons_rating(*np.reshape(hands, (-1, 2)).T)
            worded = f"{found.mean:.0f} ± {found.ci95:.0f}" if found else "unrated"
            exam = _worded(shipped_ratings()[name]["games"][game])
            print(f"{game}: {name}: {worded} in {len(hands)} hands, and {exam} by the exam")


def main() -> None:
    parts = {part.__name__: part for part in (rate, as_a_person)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*", choices=[[], *PRESETS], metavar="STYLE")
    parser.add_argument("--part", choices=parts, default="rate")
    parser.add_argument("--games", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--hands", type=int, help="in each game")
    parser.add_argument("--processes", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
