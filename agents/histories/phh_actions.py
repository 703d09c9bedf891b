"""The `actions` of a PHH hand, played into a Recorder."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from agents.cards.deck import Cards, parse_cards
from agents.errors import NotationError, PokerError, RuleError, quoted
from agents.histories.money import chips_of
from agents.histories.recorder import (
    Recorder,
    with_cards,
)
from agents.rules.betting import BOARD_SIZES
from agents.rules.course import FOLDS, MATCHES, RAISES_TO, WHOEVER
from agents.rules.engine import RIVER

_AMOUNT = re.compile(r"(?:\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})(?:e[+-]?\d{1,2})?")
_HOLE, _BOARD, _SHOW, _MUCK, _NOTHING = range(10, 15)
_LONGEST_CACHED = 100  # a comment may be as long as a hand


def play_actions(recorder: Recorder, actions: list[Any], tolerant: bool) -> None:
    def blame(place: int, cause: object) -> PokerError:
        words = " ".join(str(actions[place]).partition("#")[0].lower().split())
        return RuleError(f"action {place + 1}, {quoted(words)}: {cause}")

    script: list[int] = []
    places, street, holes = [], 0, recorder.holes
    for place, text in enumerate(map(str, actions)):
        try:
            read = _action if len(text) < _LONGEST_CACHED else _action.__wrapped__
            kind, seat, value = read(text, recorder.scale)
            if seat >= len(holes):
                raise NotationError(f"there is no player 'p{seat + 1}'")
            if kind < _HOLE:
                if recorder.showdown:
                    raise RuleError("the showdown has begun, so the betting is over")
                script += (seat, street, kind, value)
                places.append(place)
            elif kind == _BOARD:
                recorder.board += value
                street = sum(len(recorder.board) >= size for size in BOARD_SIZES[1:])
            elif kind == _MUCK:
                recorder.showdown.setdefault(seat, False)
                recorder.mucked += [seat] * (seat not in recorder.mucked)
            elif kind != _NOTHING:
                holes[seat] = with_cards(holes[seat], value or (), recorder.players[seat].name)
                if kind == _SHOW:
                    showed = value is None or len(value) == 2
                    recorder.showdown[seat] = showed or recorder.showdown.get(seat, False)
        except PokerError as error:
            raise blame(place, error) from None
    if street == RIVER and RIVER not in script[1::4] and not any(recorder.setup.stacks):
        # With unknown stacks, an all-in shows only as a river that nobody acts on.
        folded = {
            seat for seat, kind in zip(script[::4], script[2::4], strict=True) if kind == FOLDS
        }
        live = [hole for seat, hole in enumerate(holes) if seat not in folded]
        if all(len(hole) == 2 for hole in live):
            script += (WHOEVER, RIVER, MATCHES, 0) * len(live)
            places += [len(actions) - 1] * len(live)
    course = recorder.play(script, tolerant, lambda move, cause: blame(places[move], cause))
    if len(course.live_seats) > 1:
        for seat in course.live_seats:  # a file may leave the showdown out
            recorder.showdown.setdefault(seat, len(holes[seat]) == 2)


@lru_cache(maxsize=2**14)
def _action(text: str, scale: int) -> tuple[int, int, Any]:
    """A script's wording or another kind, a seat and a value."""

    def seat(word: str) -> int:
        if not re.fullmatch(r"p[1-9]\d?", word):
            raise NotationError(f"there is no player {quoted(word)}")
        return int(word[1:]) - 1

    match text.partition("#")[0].lower().split():
        case []:
            return _NOTHING, 0, None
        case ["d", "dh", player, *cards] if cards:
            return _HOLE, seat(player), _known_cards(cards)
        case ["d", "db", *cards] if cards:
            return _BOARD, 0, parse_cards("".join(cards))
        case [player, "f"]:
            return FOLDS, seat(player), 0
        case [player, "cc"]:
            return MATCHES, seat(player), 0
        case [player, "cbr", amount] if _AMOUNT.fullmatch(amount):
            return RAISES_TO, seat(player), chips_of(Decimal(amount), scale)
        case [player, "sm"]:
            return _MUCK, seat(player), None
        case [player, "sm", *cards]:
            return _SHOW, seat(player), None if cards == ["-"] else _known_cards(cards)
    raise NotationError("this is not a PHH action for hold'em")


def _known_cards(words: list[str]) -> Cards:
    return parse_cards(re.sub(r"\?[?cdhs]|[2-9tjqka]\?", "", "".join(words)))
