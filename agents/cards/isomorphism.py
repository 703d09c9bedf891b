"""Suit symmetry: runouts that differ only by renaming suits need to be counted once."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from math import comb

import numpy as np

from agents.cards.deck import CARD_MASKS, HOLDING_OF, HOLDINGS, Cards, mask_of
from agents.kernels import Floats, Ints, kernel, popcount, subkernel

SUIT_ORDERS = np.array(list(permutations(range(4))), dtype=np.int64)
CARD_IMAGES = (np.arange(52) // 4 * 4)[None, :] + SUIT_ORDERS[:, np.arange(52) % 4]
HOLDING_IMAGES = HOLDING_OF[CARD_IMAGES[:, HOLDINGS[:, 0]], CARD_IMAGES[:, HOLDINGS[:, 1]]]


def symmetries(board: Cards, ranges: Sequence[Floats]) -> tuple[int, ...]:
    """The suit orders that leave the board and every range as they are."""
    boards = CARD_MASKS[CARD_IMAGES[:, list(board)]].sum(axis=1)
    return tuple(
        order
        for order in np.flatnonzero(boards == mask_of(board)).tolist()
        if order == 0
        or all((weights[HOLDING_IMAGES[order]] == weights).all() for weights in ranges)
    )


@lru_cache(maxsize=2)
def runouts(board: Cards, orders: tuple[int, ...] = (0,), dead: int = 0) -> tuple[Ints, Ints]:
    """One five-card board of each kind under `orders`, and how many boards each stands for."""
    free = CARD_MASKS[CARD_MASKS & (mask_of(board) | dead) == 0]
    missing = 5 - len(board)
    boards = np.empty(comb(len(free), missing), dtype=np.int64)
    counts = np.empty(len(boards), dtype=np.int8)
    chosen = np.arange(missing)
    found = _list_runouts(
        mask_of(board), free, chosen, SUIT_ORDERS.take(orders, axis=0), boards, counts
    )
    return boards[:found].copy(), counts[:found].copy()


@subkernel
def _orbit_size_if_least(cards: int, orders: Ints) -> int:
    fixed = 1
    for order in range(1, len(orders)):
        image = 0
        for suit in range(4):
            image |= ((cards >> (16 * suit)) & 0xFFFF) << (16 * orders[order, suit])
        if image < cards:
            return 0
        fixed += image == cards
    return len(orders) // fixed


@kernel
def _list_runouts(
    board: int, free: Ints, chosen: Ints, orders: Ints, boards: Ints, counts: Ints
) -> int:
    found, missing = 0, 5 - popcount(board)
    while True:
        cards = board
        for place in range(missing):
            cards |= free[chosen[place]]
        size = _orbit_size_if_least(cards, orders)
        if size:
            boards[found], counts[found] = cards, size
            found += 1
        place = missing - 1
        while place >= 0 and chosen[place] == len(free) - missing + place:
            place -= 1
        if place < 0:
            return found
        chosen[place] += 1
        for later in range(place + 1, missing):
            chosen[later] = chosen[later - 1] + 1
