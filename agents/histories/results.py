"""What reading one hand of a file can come to."""

from dataclasses import dataclass
from typing import TypeAlias

from agents.rules.hand import Hand


@dataclass(frozen=True)
class Skipped:
    """A sound record of a game that is not hold'em."""

    number: str
    reason: str


@dataclass(frozen=True)
class Failed:
    line: int
    error: str


Entry: TypeAlias = Hand | Skipped | Failed
