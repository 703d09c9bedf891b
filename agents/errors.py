"""Errors whose message is written for the person who gave the input."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class PokerError(ValueError):
    """Bad input. The message names the cause."""


class NotationError(PokerError):
    """Text that does not spell a card, range, action or hand."""


class RuleError(PokerError):
    """Well-formed input that the rules of the game forbid."""


def quoted(text: object, limit: int = 40) -> str:
    """Quote a piece of input on one line, short enough for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "…")


def sentence(cause: object) -> str:
    """A message as a sentence of its own. Names and cards in it keep their case."""
    text = str(cause)
    return f"{text[:1].upper()}{text[1:]}."


def first_fault(error: "ValidationError") -> str:
    """Where pydantic found its first fault, and what it is."""
    first = error.errors()[0]
    cause = first["msg"].removeprefix("Value error, ").replace("Input", "it", 1)
    return ": ".join([*map(str, first["loc"]), cause[:1].lower() + cause[1:]])
