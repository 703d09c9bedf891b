"""What a kernel needs to play a deal out by a blueprint: the hands' buckets, and a drawn action."""

import numpy as np

from agents.cards.deck import HOLDING_COUNT
from agents.cards.evaluator import HOLDING_HIGH, HOLDING_LOW, fill_values
from agents.kernels import Floats, Ints, Record, inlined, subkernel
from agents.rules.engine import FLOP, RIVER
from agents.solving.blueprint.lookup import Lookup, locate, points_of
from agents.solving.blueprint.mapping import NONE

DEAL = np.dtype(
    [
        ("seed", np.int64),
        ("ranked", np.int64),  # whether `every_value` is this river's
        *[(name, np.int64, RIVER + 1) for name in ("board", "row", "order")],
        *[(name, np.int64, 10) for name in ("holding", "value", "winnings")],
        ("bucket", np.int64, (RIVER + 1, 10)),
        ("every_value", np.int32, HOLDING_COUNT),
    ]
)


@inlined
def drawn(weights: Floats | Ints, count: int, luck: float) -> int:
    left = 0.0
    for index in range(count):
        left += luck * weights[index]
    for index in range(count):
        left -= weights[index]
        if left < 0:
            return index
    return 0


@subkernel
def finest_bucket(lookup: Lookup, deal: Record, street: int, holding: int) -> int:
    board = deal.board[street]
    if street == RIVER:
        if not deal.ranked:
            fill_values(board, HOLDING_LOW, HOLDING_HIGH, deal.every_value)
            deal.ranked = True
        return lookup.by_points[points_of(holding, board, deal.every_value)]
    if deal.row[street] == NONE:
        kinds = lookup.flops if street == FLOP else lookup.turns
        deal.row[street], deal.order[street] = locate(kinds, board)
    found = lookup.flop_table if street == FLOP else lookup.turn_table
    return found[deal.row[street], lookup.images[deal.order[street], holding]]
