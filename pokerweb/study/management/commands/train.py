from argparse import Namespace
from pathlib import Path

import numpy as np
from django.core.management.base import CommandParser

from agents.errors import PokerError
from agents.strength import preflop
from pokerweb.commands import PokerCommand


class Command(PokerCommand):
    help = "Compute a shipped file again."
    prints_json = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", choices=["preflop-matchups"])
        parser.add_argument("--out", type=Path, default=preflop.TABLE_PATH, metavar="FILE")

    def run(self, options: Namespace) -> None:
        with self.progress() as progress:
            task = progress.add_task("Dealing every board", total=1)
            points = preflop.build_table(lambda done: progress.update(task, completed=done))
        try:
            np.savez_compressed(options.out, points=points)
        except OSError as error:
            raise PokerError(f"cannot write {options.out}: {error.strerror}") from None
        self.console.print(f"Wrote {options.out}")
