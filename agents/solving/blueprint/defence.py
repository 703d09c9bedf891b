"""Mending a strategy for a price that differs from the one that it was trained at.

These change `rows`, the probabilities of each action by holding, in place.
"""

from functools import lru_cache

import numpy as np

from agents.cards.deck import CLASS_OF, HOLDING_MASKS, Cards
from agents.cards.evaluator import BLOCKED, holding_values
from agents.kernels import Floats, Ints
from agents.rules.betting import CALL, FOLD, Action

Rows = dict[Action, Floats]

_ACES = CLASS_OF == 0
_CONTENDERS = 96  # two cards block fewer holdings than this, so the nuts are among so many


def fold_less(rows: Rows, share: float, held: Floats, buckets: Ints) -> None:
    """Call with the strongest `share` of the part of the range `held` that folds."""
    never_fold(rows, 1 - weakest(1 - share, held * rows[FOLD], buckets))


def fold_more(rows: Rows, share: float, held: Floats, buckets: Ints) -> None:
    """Fold the weakest `share` of the part of the range `held` that goes on."""
    given_up = weakest(share, held * (1 - rows[FOLD]), buckets)
    for action in rows:
        rows[action] = rows[action] * (1 - given_up) + given_up * (action == FOLD)


def never_fold(rows: Rows, holdings: Floats | float) -> None:
    """`holdings` is the share of each one's folds that become calls."""
    rows[CALL] = rows.get(CALL, 0.0) + rows[FOLD] * holdings
    rows[FOLD] = rows[FOLD] * (1 - holdings)


def go_on_with(rows: Rows, holdings: Floats) -> None:
    """`holdings` is each one's chance of not folding. One that would only have folded calls."""
    rows[CALL] = rows[CALL] + (rows[FOLD] == 1)
    going_on = sum(row for action, row in rows.items() if action != FOLD)
    for action in rows:
        rows[action] = 1.0 - holdings if action == FOLD else rows[action] * holdings / going_on


@lru_cache(maxsize=64)
def nuts(board: Cards) -> Floats:
    """Return 1 for each holding that no other that it could meet is ahead of."""
    if not board:
        return 1.0 * _ACES
    values = holding_values(board)
    values[values == BLOCKED] = 0
    order = np.argsort(-values)[:_CONTENDERS]
    masks = HOLDING_MASKS[order]
    is_beaten = (values[order, None] < values[order]) & (masks[:, None] & masks == 0)
    found = 1.0 * (values == values.max())
    found[order] = ~is_beaten.any(axis=1)
    return found


def weakest(share: float, weights: Floats, buckets: Ints) -> Floats:
    """Return how much of each holding's bucket lies in the weakest `share` of the weight."""
    by_bucket = np.bincount(buckets, weights) + 1e-12
    below = by_bucket.cumsum() - by_bucket
    return np.clip((share * by_bucket.sum() - below) / by_bucket, 0, 1)[buckets]
