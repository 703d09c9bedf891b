"""Win rates of the stronger bots, and the measured class of the four classic styles."""

import json
import subprocess
import sys

from benchmarks.live_site import MANAGE

CLASSICS = ["tight-passive", "tight-aggressive", "loose-passive", "loose-aggressive"]
WEAK = ["always-call", "probe", "loose-passive"]


def match(styles: list[str], game: str, hands: int) -> list[dict[str, float]]:
    options = ["--game", game, "--hands", str(hands), "--seed", "1", "--json"]
    output = subprocess.check_output([*MANAGE, "match", *styles, *options])
    return list(json.loads(output)["players"])


def main(games: list[str]) -> None:
    for found in match([*CLASSICS, "rule-based", "rule-based"], "nolimit6", 12_000)[:4]:
        print(
            "{style}: VPIP {vpip:.0%}, PFR {pfr:.0%}, {aggression:.2f} raises a call".format_map(
                found
            )
        )
    for game in games:
        searches = 1200 if game == "nolimit6" else 3000  # three seats search in each hand there
        for style, hands in (("rule-based", 12_000), ("simulation", searches), ("mcts", searches)):
            cells = (match([style, rival], game, hands)[0] for rival in WEAK)
            row = " | ".join("{bb_per_100:+,.0f} ± {ci95:,.0f}".format_map(cell) for cell in cells)
            print(f"| `{game}` | `{style}` | {hands:,} | {row} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["nolimit2", "limit2", "nolimit6"])
