"""Hand strength and potential against one random hand (Billings, Papp, Schaeffer, Szafron 1998)."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from agents.cards.deck import (
    ALL_HOLDINGS,
    CARD_MASKS,
    HOLDING_COUNT,
    HOLDING_MASKS,
    Cards,
    mask_of,
    require_board,
    require_distinct,
    unblocked,
)
from agents.cards.evaluator import BLOCKED, fill_values, halves, value_of_mask
from agents.cards.isomorphism import runouts
from agents.errors import RuleError
from agents.kernels import Floats, Ints, kernel
from agents.strength.showdown import showdown_totals

AHEAD, TIED, BEHIND = range(3)


@dataclass(frozen=True)
class Strength:
    ahead: int
    tied: int
    behind: int
    hs: float
    ppot: float
    npot: float
    ehs: float
    seven_card: float  # the mean strength on the river


def hand_strength(hole: Cards, board: Cards, *, one_card: bool = False) -> Strength:
    """Potential looks to the river, or with `one_card` to the next card only."""
    if len(hole) != 2:
        raise RuleError(f"a hand has 2 hole cards, not {len(hole)}")
    if not board:
        raise RuleError("hand strength needs a board of 3, 4 or 5 cards")
    require_board(board)
    require_distinct(hole + board)
    mine, now = mask_of(hole), mask_of(board)
    rivals = HOLDING_MASKS[unblocked(hole + board)]
    values = np.empty(len(rivals), dtype=np.int32)
    fill_values(now, *halves(rivals), values)
    standing = np.sign(values - value_of_mask(mine | now)) + 1
    groups = [halves(rivals[standing == row]) for row in (AHEAD, TIED, BEHIND)]
    ahead, tied, behind = (len(low) for low, _ in groups)

    def transitions(boards: Ints) -> Floats:
        return np.array([_outcomes(mine, boards, *group, values) for group in groups], dtype=float)

    to_river = transitions(runouts(board, dead=mine)[0])
    moves = transitions(_next_boards(board, mine)) if one_card else to_river
    totals = moves.sum(axis=1)
    gained = moves[BEHIND, AHEAD] + (moves[BEHIND, TIED] + moves[TIED, AHEAD]) / 2
    lost = moves[AHEAD, BEHIND] + (moves[TIED, BEHIND] + moves[AHEAD, TIED]) / 2
    ppot = float(gained / (totals[BEHIND] + totals[TIED] / 2)) if gained else 0.0
    npot = float(lost / (totals[AHEAD] + totals[TIED] / 2)) if lost else 0.0
    hs = (ahead + tied / 2) / len(rivals)
    seven_card = float(to_river.sum(axis=0) @ [1, 0.5, 0] / to_river.sum())
    return Strength(
        ahead, tied, behind, hs, ppot, npot, hs * (1 - npot) + (1 - hs) * ppot, seven_card
    )


def next_card_ehs(board: Cards, holdings: Ints) -> Floats:
    """EHS one card ahead for many holdings. It equals the mean strength on the next board."""
    if len(holdings) > 1:
        return _every_next_card_ehs(board)[holdings]
    mine = int(HOLDING_MASKS[holdings[0]])
    low, high = halves(HOLDING_MASKS[(HOLDING_MASKS & mine) == 0])
    ahead, tied, behind = _outcomes(mine, _next_boards(board, mine), low, high, np.empty_like(low))
    return np.array([(ahead + tied / 2) / (ahead + tied + behind)])


@lru_cache(maxsize=64)
def _every_next_card_ehs(board: Cards) -> Floats:
    boards = _next_boards(board, 0)
    counts = np.ones(len(boards), dtype=np.int8)
    won, met = showdown_totals(ALL_HOLDINGS, np.ones(HOLDING_COUNT), boards, counts)
    return won / np.maximum(met, 1)


def _next_boards(board: Cards, dead: int) -> Ints:
    now = mask_of(board)
    return (
        np.array([now]) if len(board) == 5 else now | CARD_MASKS[(CARD_MASKS & (now | dead)) == 0]
    )


@kernel
def _outcomes(mine: int, boards: Ints, low: Ints, high: Ints, values: Ints) -> tuple[int, int, int]:
    ahead = tied = possible = 0
    for board in boards:
        value = value_of_mask(mine | board)
        fill_values(board, low, high, values[: len(low)])
        for rival in range(len(low)):
            ahead += values[rival] < value
            tied += values[rival] == value
            possible += values[rival] != BLOCKED
    return ahead, tied, possible - ahead - tied
