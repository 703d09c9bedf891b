"""Opponents whose play is given, and who never adapt to what a solve finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import Protocol

import numpy as np

from agents.cards.deck import HOLDING_COUNT, Cards
from agents.kernels import Floats
from agents.modelling.dossier import Dossier, read_from
from agents.modelling.situations import SIZE_EDGES
from agents.modelling.tracking import SURPRISE, Tracker, stranger
from agents.play.bot import RangeDecision
from agents.rules.betting import CALL, Action, Betting
from agents.solving.blueprint.defence import fold_more, weakest
from agents.solving.blueprint.library import finest_buckets

_LARGEST_SIZE = 4  # pots
# A fraction of the pot that stands for each of the model's sizes.
_SIZES = np.sqrt(np.append(0.25, SIZE_EDGES) * np.append(SIZE_EDGES, _LARGEST_SIZE))


class Model(Protocol):
    """Arrays go by holding. Equal models share their solves."""

    def range_of(self, betting: Betting, board: Cards, seat: int) -> Floats: ...

    def policy(self, betting: Betting, board: Cards) -> Mapping[Action, Floats]:
        """Return the actor's chance of each action."""


@dataclass(frozen=True)
class ModelledPlayer:
    """The learned model of one player."""

    dossier: Dossier

    def range_of(self, betting: Betting, board: Cards, seat: int) -> Floats:
        tracker = self._tracker(betting, board, seat)
        read = tracker.reads[seat]
        held = tracker.before_the_showdown(seat, read)
        for before, action in betting.steps:
            if before.street and before.actor == seat and action.amount:
                pot = before.pot + before.legal.to_call
                size = (min(action.amount, before.effective_stack) - before.top_bet) / pot
                if share := _too_weak_for(size) * min(read.sharpness, 1):
                    buckets = finest_buckets(board[: before.board_size])[-1]
                    held *= 1 - (1 - SURPRISE) * weakest(share, held, buckets)
        return held

    def policy(self, betting: Betting, board: Cards) -> dict[Action, Floats]:
        seat = betting.actor
        *_, moves = self._tracker(betting.after(CALL), board, seat).chances_of_moves(seat)
        actions = (betting.check_or_fold(), CALL, *map(betting.raise_by_pot, _SIZES))
        rows, owed = RangeDecision(actions, moves).merged(), betting.legal.to_call
        if share := _too_weak_for(owed / max(betting.effective_pot - owed, 1)):
            fold_more(rows, share, self.range_of(betting, board, seat), finest_buckets(board)[-1])
        return rows

    def _tracker(self, betting: Betting, board: Cards, seat: int) -> Tracker:
        reads = [stranger(self.dossier.family)] * betting.setup.seats
        reads[seat] = read_from(self.dossier)
        return Tracker(betting, board, reads)


def _too_weak_for(size: float) -> float:
    """Return the share of the model's range that would not make or pay a bet of so many pots.

    The model has hardly seen the largest bets, and takes them as lightly as the others.
    """
    return 1 - (1 + _LARGEST_SIZE) / (1 + max(size, _LARGEST_SIZE))


def last_move_chances(betting: Betting, board: Cards) -> Floats:
    """Return the chance that people make the last move of the betting, by holding."""
    tracker = Tracker(betting, board)
    *_, moves = tracker.chances_of_moves(betting.steps[-1][0].actor)
    return moves[tracker.rows["move"][-1]]


def onto(actions: Sequence[Action], policy: Mapping[Action, Floats], betting: Betting) -> Floats:
    """Return the policy's rows for a tree's actions. A raise that it lacks goes to the nearest."""
    rows = np.zeros((len(actions), HOLDING_COUNT))
    sizes = {a: log(max(a.amount - betting.top_bet, 1)) for a in (*actions, *policy)}
    for action, chances in policy.items():
        gaps = {each: abs(sizes[each] - sizes[action]) for each in actions if each.amount}
        like = action if action in actions else CALL
        if action.amount and gaps:
            like = min(gaps, key=gaps.__getitem__)
        rows[actions.index(like)] += chances
    return rows
