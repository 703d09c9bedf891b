"""Errors whose message is written for the person who gave the input."""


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
