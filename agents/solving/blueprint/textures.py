"""The kinds of board that a blueprint's weightiest decisions tell apart.

A bucket says how good a hand is, but not what the board does for each range. A texture does.
"""

import numpy as np

from agents.cards.deck import Cards, mask_of
from agents.cards.evaluator import RANK_BITS
from agents.kernels import Ints, inlined, kernel, popcount
from agents.rules.engine import FLOP
from agents.strength.features import ranks_of

TEXTURES = 8  # on each street after the first

_TEN, _JACK, _QUEEN, _KING, _ACE = range(8, 13)


def texture_of(board: Cards) -> int:
    return texture_of_mask(mask_of(board), mask_of(board[:-1]))


def textures_of(boards: Ints) -> Ints:
    """`boards` are masks by street and deal. Return their textures by deal and street."""
    found = np.zeros(boards.shape[::-1], np.int32)
    _fill_textures(boards, found)
    return found


@kernel
def _fill_textures(boards: Ints, found: Ints) -> None:
    for deal in range(len(found)):
        for street in range(FLOP, len(boards)):
            found[deal, street] = texture_of_mask(boards[street, deal], boards[street - 1, deal])


@kernel
def texture_of_mask(board: int, before: int) -> int:
    """`before` is the board without its last card, and is not read on the flop."""
    ranks = ranks_of(board)
    if popcount(board) <= 3:
        return _of_a_flop(board, ranks) if board else 0
    if _most_of_a_suit(board) >= 4:
        return 0
    if _most_to_a_straight(ranks) >= 4:
        return 1
    if _most_of_a_suit(board) == 3:
        return 2 if _most_of_a_suit(before) < 3 else 3
    if popcount(ranks) < popcount(board):
        return 4 if ranks >> _KING else 5
    return 6 if ranks >> _ACE or popcount(ranks >> _JACK) >= 2 else 7


@inlined
def _of_a_flop(board: int, ranks: int) -> int:
    if popcount(ranks) < 3:
        return 0 if ranks >> _ACE or ranks >> _TEN << _TEN == ranks else 1
    if _most_of_a_suit(board) == 3:
        return 2
    if _most_to_a_straight(ranks) == 3:
        return 4 if ranks >> _JACK else 3
    return 5 if ranks >> _ACE else 6 if ranks >> _QUEEN else 7


@inlined
def _most_of_a_suit(board: int) -> int:
    most = 0
    for suit in range(4):
        most = max(most, popcount(board >> 16 * suit & RANK_BITS))
    return most


@inlined
def _most_to_a_straight(ranks: int) -> int:
    with_low_ace, most = ranks << 1 | ranks >> _ACE, 0
    for lowest in range(10):
        most = max(most, popcount(with_low_ace >> lowest & 0b11111))
    return most
