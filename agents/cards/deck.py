"""Cards and holdings as integers.

A card is `4 * rank + suit`. A set of cards is a mask with 16 bits to a suit. A holding is one of
the 1,326 pairs of cards, and belongs to one of the 169 classes of the 13×13 grid.
"""

import re
from collections.abc import Iterable
from itertools import combinations
from typing import TypeAlias

import numpy as np

from agents.errors import NotationError, RuleError, quoted
from agents.kernels import Ints

Cards: TypeAlias = tuple[int, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
HOLDING_COUNT = 1326
SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0f")

_NAMES = [rank + suit for rank in RANKS for suit in SUITS]
_BY_NAME = {name.lower(): card for card, name in enumerate(_NAMES)}
_BITS = [1 << (16 * (card % 4) + card // 4) for card in range(52)]

CARD_MASKS = np.array(_BITS, dtype=np.int64)
DECK_MASK = sum(_BITS)
HOLDINGS = np.array([(high, low) for low, high in combinations(range(52), 2)], dtype=np.int64)
HOLDING_MASKS = CARD_MASKS[HOLDINGS[:, 0]] | CARD_MASKS[HOLDINGS[:, 1]]
ALL_HOLDINGS = np.arange(HOLDING_COUNT)
HOLDING_OF = np.full((52, 52), -1, dtype=np.int64)
HOLDING_OF[HOLDINGS[:, 0], HOLDINGS[:, 1]] = ALL_HOLDINGS
HOLDING_OF[HOLDINGS[:, 1], HOLDINGS[:, 0]] = ALL_HOLDINGS


def _grid_cells() -> Ints:
    high, low = 12 - HOLDINGS[:, 0] // 4, 12 - HOLDINGS[:, 1] // 4
    suited = HOLDINGS[:, 0] % 4 == HOLDINGS[:, 1] % 4
    return np.where(suited, 13 * high + low, 13 * low + high)


# Aces first, suited hands above the diagonal.
CLASS_OF = _grid_cells()
ONE_OF_EACH_CLASS = np.unique(CLASS_OF, return_index=True)[1]


def parse_cards(text: str) -> Cards:
    """Read cards such as `AhKd`, `ah kd`, `10♥, J♥` or `[Ah Kd]`."""
    letters = re.sub(r"[\s,;\[\]-]", "", text).translate(SUIT_SYMBOLS).lower().replace("10", "t")
    cards = []
    for start in range(0, len(letters), 2):
        name = letters[start : start + 2]
        if name not in _BY_NAME:
            raise NotationError(f"{quoted(name)} in {quoted(text)} is not a card such as Ah or Td")
        cards.append(_BY_NAME[name])
    require_distinct(cards)
    return tuple(cards)


def parse_board(text: str) -> Cards:
    board = parse_cards(text)
    require_board(board)
    return board


def require_board(board: Cards) -> None:
    if len(board) not in (0, 3, 4, 5):
        raise RuleError(f"a board has 3, 4 or 5 cards, not {len(board)}")
    require_distinct(board)


def require_distinct(cards: Iterable[int]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise RuleError(f"the card {_NAMES[card]} is dealt twice")
        seen.add(card)


def card_names(cards: Iterable[int]) -> list[str]:
    return [_NAMES[card] for card in cards]


def format_cards(cards: Iterable[int]) -> str:
    return "".join(card_names(cards))


def mask_of(cards: Iterable[int]) -> int:
    return sum(_BITS[card] for card in cards)


def holding_of(hole: Cards) -> int:
    return int(HOLDING_OF[hole[0], hole[1]])


def unblocked(cards: Iterable[int]) -> np.typing.NDArray[np.bool_]:
    """Which holdings share no card with `cards`."""
    return np.equal(HOLDING_MASKS & mask_of(cards), 0)
