"""Finding the hands in a PHH file, so that each can be read, or fail, on its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agents.errors import NotationError
from agents.histories.text import MAX_HAND_LENGTH, Blocks, lines_of

MARK = re.compile(
    r"""^[ \t"'\ufeff]*(?:variant|antes|blinds_or_straddles|starting_stacks|actions)["']?\s*=""",
    re.IGNORECASE | re.MULTILINE,
)
_HEADER = re.compile(r"\s*\[\[?([^\[\],=#]+)\]\]?\s*(?:#.*)?")
_KEY = re.compile(r"""\s*["']?([A-Za-z_]\w*)["']?\s*=""")
# Where a file without a last line end has had another joined onto it.
_SEAM = re.compile(r"(?<=[\]'\"\d])\ufeff?(?=variant *= *['\"][\w/]+['\"]\s*$)")


@dataclass
class Section:
    """One hand's lines."""

    label: str
    line: int
    lines: list[str]
    length: int = 0


def sections(blocks: Blocks) -> Iterator[Section]:
    """Split at each `[header]`, and where one hand's file is joined onto another's."""
    section, count, first_key, label, in_string = None, 0, "", "", False
    for number, line in _lines(blocks):
        if line.startswith("```") and not in_string:  # pasted from a chat
            line = ""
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
            if section.length <= MAX_HAND_LENGTH:
                section.lines.append(line)
                section.length += len(line) + 1
            in_string = _leaves_a_string_open(line, in_string)
    if section:
        yield section
    if not count:
        raise NotationError("no hands found: a PHH file has lines such as variant = 'NT'")


def _lines(blocks: Blocks) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines_of(blocks), start=1):
        line = line.removeprefix("\ufeff")
        if line.find("variant", 1) > 0:
            yield from ((number, piece) for piece in _SEAM.split(line, maxsplit=1))
        else:
            yield number, line


def _leaves_a_string_open(line: str, was_open: bool) -> bool:
    if "'''" not in line and '"""' not in line:
        return was_open
    if was_open:
        return False
    opening = re.match(r"[^=]*=\s*('''|\"{3})", line)
    return bool(opening and line.count(opening[1]) == 1)
