"""The base of the commands that read hand histories."""

from collections.abc import Iterator
from pathlib import Path

from django.core.management.base import CommandParser

from agents.errors import PokerError
from agents.histories.phh_reader import read_phh
from agents.histories.results import Entry, Failed, Skipped
from agents.histories.text import MAX_FILE_BYTES, decode
from pokerweb.commands import PokerCommand


class FileCommand(PokerCommand):
    """A hand that fails is reported in its place. The command ends by failing if any did."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="PHH, one hand or many")
        self._failures: list[str] = []

    def entries(self, names: list[str]) -> Iterator[tuple[str, Entry]]:
        for name in names:
            try:
                with Path(name).open("rb") as file:
                    data = file.read(MAX_FILE_BYTES + 1)
                yield from ((name, entry) for entry in read_phh(decode(data)))
            except OSError as error:
                yield name, Failed(1, f"cannot read the file: {error.strerror}")
            except PokerError as error:
                yield name, Failed(1, str(error))

    def report_unread(self, name: str, entry: Skipped | Failed, as_json: bool) -> None:
        if isinstance(entry, Skipped):
            fields: dict[str, object] = {"file": name, "id": entry.number, "skipped": entry.reason}
            text = f"{name} #{entry.number}: skipped, as {entry.reason}"
        else:
            fields = {"file": name, "line": entry.line, "error": entry.error}
            text = f"{name}, line {entry.line}: {entry.error}"
            self._failures.append(text)
        if as_json:
            self.print_json(fields)
        else:
            self.print_line(text, style="yellow")

    def fail_if_any_did(self) -> None:
        if self._failures:
            more = len(self._failures) - 1
            raise PokerError(self._failures[0] + (f" (and {more:,} more)" if more else ""))
