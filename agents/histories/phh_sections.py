"""Finding the hands in a PHH file, so that each can be read, or fail, on its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agents.errors import NotationError

MAX_HAND_LENGTH = 100_000

_HEADER = re.compile(r"\s*\[\[?([^\[\],=#]+)\]\]?\s*(?:#.*)?")
_KEY = re.compile(r"""\s*["']?([A-Za-z_]\w*)["']?\s*=""")
# Where a file without a last line end has had another joined onto it.
_SEAM = re.compile(r"(?<=[\]'\"\d])\ufeff?(?=variant *= *['\"][\w/]+['\"]\s*$)")
_PLAYERS = re.compile(r"""^[ \t]*players *= *\[((?:'[^']*'|"[^"]*"|[\s,])*+)""", re.M | re.I)
_STRING = re.compile("'([^']*)'|\"([^\"]*)\"")
_KNOWN_HOLE = re.compile(r"dh +p(\d\d?) +[2-9tjqka]", re.I)


@dataclass
class Section:
    """One hand's lines."""

    label: str
    line: int
    lines: list[str]

    def peek_players(self) -> dict[str, bool]:
        """Without reading the hand: who is in it, and whether their cards are given."""
        text = "\n".join(self.lines)[:MAX_HAND_LENGTH]
        listed, known = _PLAYERS.search(text), _KNOWN_HOLE.findall(text)
        names = [one or other for one, other in _STRING.findall(listed[1] if listed else "")]
        return {name: str(seat) in known for seat, name in enumerate(names, start=1)}


def sections(text: str) -> Iterator[Section]:
    """Split at each `[header]`, and where one hand's file is joined onto another's."""
    section, count, first_key, label, in_string = None, 0, "", "", False
    for number, line in _lines(text):
        header = None if in_string else _HEADER.fullmatch(line)
        key = None if in_string else _KEY.match(line)
        if section and (header or (key and key[1] == first_key)):
            yield section
            section = None
        if header:
            label = header[1].strip(" \t'\"")
        elif section is None and key and not label.startswith("_"):  # `_` marks a user's own data
            count += 1
            section, first_key, label = Section(label or str(count), number, []), key[1], ""
        if section:
            section.lines.append(line)
            in_string = _leaves_a_string_open(line, in_string)
    if section:
        yield section
    if not count:
        raise NotationError("no hands found: a PHH file has lines such as variant = 'NT'")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        pieces = _SEAM.split(line, maxsplit=1) if "variant" in line else [line]
        yield from ((number, piece.removeprefix("\ufeff")) for piece in pieces)


def _leaves_a_string_open(line: str, was_open: bool) -> bool:
    if "'''" not in line and '"""' not in line:
        return was_open
    if was_open:
        return False
    opening = re.match(r"[^=]*=\s*('''|\"{3})", line)
    return bool(opening and line.count(opening[1]) == 1)
