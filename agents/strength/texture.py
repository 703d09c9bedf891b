"""How suited, connected and paired a board is."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from agents.cards.deck import Cards


@dataclass(frozen=True)
class Texture:
    most_of_a_suit: int
    most_to_a_straight: int
    most_of_a_rank: int

    @property
    def is_wet(self) -> bool:
        return self.most_of_a_suit >= 3 or self.most_to_a_straight >= 3


@lru_cache(maxsize=64)
def texture(board: Cards) -> Texture:
    ranks = Counter(card // 4 for card in board)
    with_low_ace = set(ranks) | ({-1} if 12 in ranks else set())
    return Texture(
        most_of_a_suit=max(Counter(card % 4 for card in board).values()),
        most_to_a_straight=max(len(with_low_ace & {*range(low, low + 5)}) for low in range(-1, 9)),
        most_of_a_rank=max(ranks.values()),
    )
