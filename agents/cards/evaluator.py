"""The value of the best five of five to seven cards: greater is better.

A value is `category << 26 | deciding ranks << 13 | kickers`, with ranks as bit sets. There are no
tables and no real branches, so a loop over hands compiles to SIMD instructions.
"""

from enum import IntEnum

import numpy as np

from agents.cards.deck import HOLDING_COUNT, HOLDING_MASKS, Cards, mask_of
from agents.kernels import Ints, inlined, int32, kernel, popcount

CATEGORY_SHIFT = 26
RANK_BITS = 0x1FFF
BLOCKED = 0x7FFFFFFF  # the value of a holding that shares a card with the board


def halves(masks: Ints) -> tuple[Ints, Ints]:
    """Masks split in two, because 32-bit lanes fit twice as many hands in a vector."""
    return masks.astype(np.int32), (masks >> 32).astype(np.int32)


HOLDING_LOW, HOLDING_HIGH = halves(HOLDING_MASKS)


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


@inlined
def _pick(condition: bool, if_true: int, if_false: int) -> int:
    return int32(if_true) if condition else int32(if_false)


@inlined
def _drop_lowest_beyond(ranks: int, keep: int) -> int:
    return _pick(popcount(int32(ranks)) > int32(keep), ranks & (ranks - 1), ranks)


@inlined
def straight_starts(ranks: int) -> int:
    """A bit for each straight in a set of ranks; the lowest is the wheel."""
    run = int32(ranks << 1) | int32(ranks >> 12)
    run = int32(run & (run >> 1))
    return int32(run & (run >> 2) & (run >> 3))


@inlined
def value_of_halves(low: int, high: int) -> int:
    c, d = int32(low & RANK_BITS), int32((low >> 16) & RANK_BITS)
    h, s = int32(high & RANK_BITS), int32((high >> 16) & RANK_BITS)
    flush = _pick(popcount(c) > 4, c, 0) | _pick(popcount(d) > 4, d, 0)
    flush = int32(flush | _pick(popcount(h) > 4, h, 0) | _pick(popcount(s) > 4, s, 0))
    present = int32(c | d | h | s)
    twice = int32((c & d) | (h & s) | ((c | d) & (h | s)))
    thrice = int32((c & d & (h | s)) | (h & s & (c | d)))
    quads = int32(c & d & h & s)

    pairs = popcount(twice)
    full = (thrice != 0) & (pairs > 1)
    category = _pick(thrice != 0, _pick(full, 6, 3), _pick(pairs > 1, 2, pairs))
    category = _pick(quads != 0, 7, category)
    deciding = _drop_lowest_beyond(_pick(thrice != 0, thrice, twice), _pick(thrice != 0, 1, 2))
    deciding = _pick(quads != 0, quads, deciding)
    kickers = int32(_pick(category == 6, twice, present) & ~deciding)
    keep = _pick(pairs == 0, 5, _pick(category == 1, 3, _pick(category == 3, 2, 1)))

    # Seven cards cannot hold a straight or a flush together with a full house or quads.
    straights = straight_starts(_pick(flush != 0, flush, present))
    five = int32(flush | straights) != 0
    category = _pick(five, _pick(straights != 0, _pick(flush != 0, 8, 4), 5), category)
    deciding = _pick(five, 0, deciding)
    kickers = _pick(five, _pick(straights != 0, straights, flush), kickers)
    keep = _pick(five, _pick(straights != 0, 1, 5), keep)

    kickers = _drop_lowest_beyond(_drop_lowest_beyond(kickers, keep), keep)
    return int32((category << CATEGORY_SHIFT) | (deciding << 13) | kickers)


@kernel
def value_of_mask(cards: int) -> int:
    return value_of_halves(int32(cards), int32(cards >> 32))


@kernel
def fill_values(board: int, low: Ints, high: Ints, values: Ints) -> None:
    """The value of each set of cards, given as halves of its mask, joined with `board`."""
    board_low, board_high = int32(board), int32(board >> 32)
    for index in range(len(values)):
        value = value_of_halves(int32(low[index] | board_low), int32(high[index] | board_high))
        clash = int32((low[index] & board_low) | (high[index] & board_high))
        values[index] = _pick(clash != 0, BLOCKED, value)


def evaluate(cards: Cards) -> int:
    return value_of_mask(mask_of(cards))


def holding_values(board: Cards) -> Ints:
    """The value of each of the 1,326 holdings on a board, or BLOCKED."""
    values = np.empty(HOLDING_COUNT, dtype=np.int32)
    fill_values(mask_of(board), HOLDING_LOW, HOLDING_HIGH, values)
    return values


def category_of(value: int) -> Category:
    return Category(value >> CATEGORY_SHIFT)
