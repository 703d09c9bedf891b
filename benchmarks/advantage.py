"""What one style wins in one seat at a table of another, which breaks even by itself."""

from argparse import ArgumentParser
from typing import Any

from agents.bots.catalogue import preset_bot
from agents.play.bot import Parameters, RangeBot
from benchmarks.many_deals import TABLES, Change, estimates, rows_of
from benchmarks.measuring import win_rate
from benchmarks.released import RELEASE, ReleasedBlueprint


def range_bot(name: str) -> RangeBot[Any]:
    bot = ReleasedBlueprint(Parameters()) if name == RELEASE else preset_bot(name)
    if not isinstance(bot, RangeBot) or bot.learns:
        raise SystemExit(f"{name} cannot answer for a whole range without a memory")
    return bot


def playing_as(name: str) -> Change:
    bot = range_bot(name)
    return lambda view, _: rows_of(bot, view)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--style", default="resolver")
    parser.add_argument("--among", default=RELEASE, help="a style, or that release's blueprint")
    parser.add_argument("--table", choices=TABLES, default="six")
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    usual, changes = range_bot(options.among), [playing_as(options.style)]
    for done, (won,) in estimates(usual, changes, TABLES[options.table], options.rounds):
        print(f"{done:,} rounds: {win_rate(won.as_win_rate(), 1)}", flush=True)


if __name__ == "__main__":
    main()
