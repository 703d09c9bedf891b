from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from django.core.management.base import CommandParser

from agents.errors import PokerError, quoted
from agents.histories.phh_writer import write_phhs
from agents.modelling.conduct import conduct
from agents.modelling.statistics import Tally
from agents.play.bot import Budget
from agents.play.match import Entrant, Standings, play_match
from agents.rules.games import GAMES
from agents.rules.hand import Hand
from pokerweb.commands import PokerCommand, table, whole_number, write_file
from pokerweb.database import ensure_database
from pokerweb.styles.models import Style


class Command(PokerCommand):
    help = "Play styles against each other. With fewer styles than seats, they repeat."
    is_random = is_parallel = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("styles", nargs="+", metavar="STYLE")
        parser.add_argument("--game", type=str.lower, choices=list(GAMES), required=True)
        parser.add_argument("--hands", type=whole_number(2, 10**9), required=True)
        parser.add_argument("--log", type=Path, metavar="FILE", help="write the hands as PHH")

    def run(self, options: Namespace) -> None:
        ensure_database()
        entrants = [_entrant(name, timed=options.seed is None) for name in options.styles]
        match = play_match(
            entrants, GAMES[options.game], options.hands, options.seed, options.threads
        )
        standings, tallies = Standings(len(entrants)), [Tally() for _ in entrants]

        def hands() -> Iterator[Hand]:
            with self.progress() as progress:
                for played in progress.track(match, options.hands, description="Playing"):
                    standings.add(played)
                    for entrant, record in zip(played.entrants, conduct(played.hand), strict=True):
                        tallies[entrant].add(record)
                    yield played.hand

        if options.log:
            write_file(options.log, write_phhs(hands()))
        else:
            for _ in hands():
                pass
        self._report(options, entrants, standings, tallies)

    def _report(
        self,
        options: Namespace,
        entrants: list[Entrant],
        standings: Standings,
        tallies: list[Tally],
    ) -> None:
        players = [
            {
                "style": entrant.name,
                "bb_per_100": standings.bb_per_100(index),
                "ci95": standings.ci95(index),
                "vpip": tally.vpip,
                "pfr": tally.pfr,
                "aggression": tally.aggression,
            }
            for index, (entrant, tally) in enumerate(zip(entrants, tallies, strict=True))
        ]
        if options.json:
            seconds = standings.decision_seconds
            self.print_json(
                {"hands": standings.hands, "players": players, "decision_seconds": seconds}
            )
            return
        caption = (
            f"{standings.hands:,} hands, {1000 * standings.decision_seconds:.2f} ms a decision"
        )
        listing = table("style", "bb/100", "95%", "VPIP", "PFR", "raises/call", caption=caption)
        cells = "{style}|{bb_per_100:+,.1f}|±{ci95:,.1f}|{vpip:.0%}|{pfr:.0%}|{aggression:.2f}"
        for player in players:
            listing.add_row(*cells.format_map(player).split("|"))
        self.console.print(listing)


def _entrant(name: str, timed: bool) -> Entrant:
    style = Style.objects.filter(name__iexact=name.strip()).first()
    if style is None:
        raise PokerError(f"there is no style {quoted(name)}: the styles command lists them")
    return Entrant(style.name, style.bot(), Budget(seconds=style.time_budget if timed else None))
