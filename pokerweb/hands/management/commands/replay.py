from argparse import Namespace

from agents.rules.hand import Hand
from pokerweb.hands.management.files import FileCommand


class Command(FileCommand):
    help = "Replay hands through the rules engine and print each player's net. Stores nothing."

    def run(self, options: Namespace) -> None:
        for name, entry in self.entries(options.files):
            if not isinstance(entry, Hand):
                self.report_unread(name, entry, options.json)
                continue
            players = [player.name for player in entry.players]
            net = [entry.in_units(chips) for chips in entry.net]
            if options.json:
                self.print_json({"file": name, "id": entry.number, "players": players, "net": net})
            else:
                results = (f"{who} {won:+,}" for who, won in zip(players, net, strict=True))
                self.print_line(f"{name} #{entry.number}: {', '.join(results)}")
        self.fail_if_any_did()
