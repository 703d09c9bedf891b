"""Deals for training, in which every seat has many holdings at once.

After the board, the deck is divided among the seats that are still in, and each seat's holdings are
drawn from its own part, by its range. So any holding of one seat and any of another never share a
card: ranges multiply with no correction for card removal, at any number of seats.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from agents.cards.deck import CARD_MASKS, CLASS_OF, HOLDING_COUNT, HOLDING_MASKS, HOLDING_OF
from agents.cards.evaluator import value_of_mask
from agents.cards.isomorphism import HOLDING_IMAGES
from agents.kernels import (
    Floats,
    Ints,
    RandomState,
    inlined,
    kernel,
    random_below,
    random_state,
    random_unit,
)
from agents.rules.betting import BOARD_SIZES
from agents.rules.engine import FLOP, PREFLOP, RIVER, TURN
from agents.solving.blueprint.boards import cards_of, kinds_of_board
from agents.solving.blueprint.cards import CardBuckets
from agents.solving.blueprint.textures import textures_of

HANDS = 32  # that a seat holds in one deal

_ORDINARY = 1 << 28  # added to a hand's value, makes its bits those of a float in the same order


class Hands(NamedTuple):
    """Each array is by deal, seat and hand."""

    holdings: Ints
    strengths: Floats  # at the showdown, where only their order matters
    weights: Floats  # how much of its range a seat's part of the deck has, beside the average part
    finest: Sequence[Ints]  # buckets, for each street
    textures: Ints  # by deal and street alone


class _Dealt(NamedTuple):
    boards: Ints
    holdings: Ints
    values: Ints
    weights: Floats


class TrainingDealer:
    def __init__(self, cards: CardBuckets) -> None:
        self.cards = cards
        self._boards, counts = kinds_of_board(5)
        self._cumulative = np.cumsum(counts)
        # A river is worked out when it is first dealt. Rows that never are cost no memory.
        bucket = np.min_scalar_type(len(cards.centres(RIVER)) - 1)
        self._rivers = np.zeros((len(counts), HOLDING_COUNT), dtype=bucket)
        self._is_known = np.zeros(len(counts), dtype=bool)

    def deal(self, ranges: Floats, streets: int, rng: np.random.Generator) -> Hands:
        """`ranges` go by deal, seat and class. Each is all zeros, for a seat that has folded, or
        has none and averages one over the holdings.
        """
        count, seats, _ = ranges.shape
        lots = rng.integers(self._cumulative[-1], size=count)
        kinds = np.searchsorted(self._cumulative, lots, side="right")
        boards = np.empty((len(BOARD_SIZES), count), dtype=np.int64)
        holdings, values = np.zeros((2, count, seats, HANDS), dtype=np.int32)
        weights, deck = np.zeros(holdings.shape, np.float32), np.empty(52, dtype=np.int64)
        dealt = _Dealt(boards, holdings, values, weights)
        _deal(self._boards[kinds], ranges, streets - 1, random_state(rng), deck, dealt)

        finest = [self.cards.table(PREFLOP)[0].take(holdings)]
        for street in (FLOP, TURN)[: streets - 1]:
            rows, orders = self.cards.locate(street, boards[street])
            finest.append(_looked_up(self.cards.table(street), rows, orders, holdings))
        if streets > RIVER:
            for kind in np.unique(kinds[~self._is_known[kinds]]).tolist():
                self._rivers[kind] = self.cards.of(cards_of(self._boards[kind]))
                self._is_known[kind] = True
            finest.append(_looked_up(self._rivers, kinds, np.zeros_like(kinds), holdings))
        return Hands(holdings, values.view(np.float32), weights, finest, textures_of(boards))


def _looked_up(table: Ints, rows: Ints, orders: Ints, holdings: Ints) -> Ints:
    found = np.empty(holdings.shape, dtype=table.dtype)
    flat = (len(rows), -1)
    _look_up(table, rows, orders, HOLDING_IMAGES, holdings.reshape(flat), found.reshape(flat))
    return found


@kernel
def _look_up(
    table: Ints, rows: Ints, orders: Ints, images: Ints, holdings: Ints, found: Ints
) -> None:
    for deal in range(len(rows)):
        for hand in range(holdings.shape[1]):
            found[deal, hand] = table[rows[deal], images[orders[deal], holdings[deal, hand]]]


@inlined
def _shuffle(deck: Ints, start: int, stop: int, state: RandomState) -> None:
    for place in range(start, stop - 1):
        other = place + random_below(state, stop - place)
        deck[place], deck[other] = deck[other], deck[place]


@inlined
def _draw_holdings(part: Ints, held: Floats, lot: float, holdings: Ints) -> float:
    """Draw them at even steps through the range, and return its mean over this part of the deck."""
    total = 0.0
    for second in range(len(part)):
        for first in range(second):
            total += held[CLASS_OF[HOLDING_OF[part[first], part[second]]]]
    hand, passed = 0, 0.0
    for gap in range(1, len(part)):
        for first in range(len(part) - gap):
            holding = HOLDING_OF[part[first], part[first + gap]]
            passed += held[CLASS_OF[holding]]
            is_last = gap == len(part) - 1
            while hand < HANDS and (is_last or (hand + lot) * total < HANDS * passed):
                holdings[hand] = holding
                hand += 1
    return 2 * total / (len(part) * (len(part) - 1))


@kernel
def _deal(
    rivers: Ints, ranges: Floats, last_street: int, state: RandomState, deck: Ints, dealt: _Dealt
) -> None:
    boards, holdings, values, weights = dealt
    for deal in range(len(rivers)):
        on_board = 0
        for card in range(52):
            deck[card] = card
            if rivers[deal] & CARD_MASKS[card]:
                deck[card], deck[on_board] = deck[on_board], card
                on_board += 1
        _shuffle(deck, 0, 5, state)
        _shuffle(deck, 5, 52, state)
        boards[PREFLOP, deal], boards[RIVER, deal] = 0, rivers[deal]
        boards[TURN, deal] = rivers[deal] - CARD_MASKS[deck[4]]
        boards[FLOP, deal] = boards[TURN, deal] - CARD_MASKS[deck[3]]
        live = served = 0
        for seat in range(ranges.shape[1]):
            live += ranges[deal, seat, 0] > 0
        for seat in range(ranges.shape[1]):
            if ranges[deal, seat, 0] > 0:
                part = deck[5 + 47 * served // live : 5 + 47 * (served + 1) // live]
                own, served = holdings[deal, seat], served + 1
                weight = _draw_holdings(part, ranges[deal, seat], random_unit(state), own)
                for hand in range(HANDS):
                    cards = boards[last_street, deal] | HOLDING_MASKS[own[hand]]
                    values[deal, seat, hand] = value_of_mask(cards) + _ORDINARY
                    weights[deal, seat, hand] = weight
