"""Changes to a text that leave most of it readable, which changes to single bytes seldom do."""

import re
from collections.abc import Sequence
from random import Random

_NUMBER = re.compile(rb"\d+(?:\.\d+)?")
_WORD = re.compile(rb"[A-Za-z_]+|\d+")
_VALUE = re.compile(rb"""'[^'\n]*'|"[^"\n]*"|\[[^\[\]]*\]|\d+""")
_NUMBERS = (
    *b"0 1 2 3 10 99 -1 0.5 0.001 0.000000001 1e-320 1e99 1e999999999 9999 inf nan".split(),
    *(str(10**power).encode() for power in (9, 13, 14, 19)),
    b"9" * 4400,  # past what `int` reads
    "٣".encode(),
    "²".encode(),
)
_VALUES = (
    *rb"""[] {} [[]] [1] ["a"] "" true null "\u0000" "\ud800" 12:00:00 2024-01-01""".split(),
    b'"0001-01-01T00:00:00+14:00"',
    b'"9999-12-31T23:59:59-14:00"',
)
_LETTERS = (b"\0", b"\xff", b"\n", b": ", b"x" * 1100, *(each.encode() for each in "\xa0ſİK\u2028"))


def edited(data: bytes, others: Sequence[bytes], rng: Random) -> bytes:
    """`others` lend their lines and words."""
    other, lines = rng.choice(others), data.split(b"\n")
    at, kind = rng.randrange(len(lines)), rng.randrange(9)
    if kind < 3:
        borrowed = [[], [rng.choice(lines)], [rng.choice(other.split(b"\n"))]][kind]
        lines[at : at + (rng.randrange(2) if borrowed else 1)] = borrowed
        return b"\n".join(lines)
    pattern, choices = [
        (_NUMBER, _NUMBERS),
        (_NUMBER, _NUMBER.findall(data)),
        (_VALUE, _VALUES),
        (_VALUE, _VALUE.findall(other)),
        (_WORD, _WORD.findall(other)),
        (_WORD, _LETTERS),
    ][kind - 3]
    if not choices or not (places := list(pattern.finditer(data))):
        return data
    old, new = rng.choice(places), rng.choice(choices)
    if rng.random() < 0.3:  # everywhere, so that a name or an amount still agrees with itself
        return pattern.sub(lambda found: new if found[0] == old[0] else found[0], data)
    return data[: old.start()] + new + data[old.end() :]


def stretched(data: bytes, seed: int, length: int) -> bytes:
    """With one piece repeated to about `length` bytes. The seed alone picks the piece."""
    rng = Random(seed)
    start = rng.randrange(len(data))
    piece = data[start : start + rng.choice([1, 1, 1, 2, 3, 6, 12, 40])]
    if rng.random() < 0.2:
        start = data.rfind(b"\n", 0, start) + 1
        piece = data[start:].partition(b"\n")[0] + b"\n"
    return data[:start] + piece * (length // len(piece)) + rng.choice([b"", b"!"]) + data[start:]
