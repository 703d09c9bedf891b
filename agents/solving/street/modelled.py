"""Holding a player to a model of their play, on this street and on those to come.

Later streets have buckets and no cards. So the model is asked about each kind of decision on a few
boards, and a bucket plays as the hands of its strength did there.
"""

from collections.abc import Mapping
from itertools import islice

import numpy as np

from agents.cards.deck import CARD_MASKS, Cards, mask_of, unblocked
from agents.cards.isomorphism import runouts
from agents.kernels import Floats, Ints
from agents.rules.engine import RIVER
from agents.solving.lanes import WIDTH
from agents.solving.resolving.groups import holdem_groups
from agents.solving.resolving.scripts import Model, onto
from agents.solving.street.abstraction import Abstraction
from agents.solving.street.rounds import Node
from agents.solving.street.solver import StreetSolver

_MOST_LOCKS = 40  # the earliest decisions of this street, which get the model's own answer
_BOARDS, _GRADES = 13, 24  # that are sampled, and of strength
_PRICES = 10  # a call's shares of the pot that are told apart


def lock_to_models(solver: StreetSolver, board: Cards, models: Mapping[int, Model]) -> None:
    theirs = (each for each in enumerate(solver.tree.first.nodes) if each[1].actor in models)
    for number, node in islice((each for each in theirs if len(each[1].actions) > 1), _MOST_LOCKS):
        policy = models[node.actor].policy(node.betting, board)
        solver.lock(number, onto(node.actions, policy, node.betting))
    if later := solver.later:
        later.lock(models.keys(), _BucketPlay(board, later.abstraction, models).at)


class _BucketPlay:
    """Strength runs from 0 to 1, as the river's buckets do."""

    def __init__(self, board: Cards, abstraction: Abstraction, models: Mapping[int, Model]) -> None:
        self._models, self._found = models, dict[tuple[object, ...], Floats]()
        of, masks, moves = holdem_groups(board).of, runouts(board)[0], abstraction.transitions
        count = moves.shape[3] if moves.size else abstraction.entries.shape[2]
        river = (np.arange(count) + 0.5) / count
        # By street: each bucket's strength by block and lane, and boards with each holding's.
        self._strengths = {RIVER: river[None, :, None]}
        self._boards: dict[int, list[tuple[Cards, Floats]]] = {RIVER: [], RIVER - 1: []}
        if moves.size:
            weighted = np.einsum("bktrl,bkl->btlr", moves, abstraction.river_chances)
            turn = weighted @ river / np.maximum(weighted.sum(axis=3), 1e-9)
            self._strengths[RIVER - 1] = turn
            for place in _spread(len(abstraction.cards)):
                block, lane = divmod(abstraction.classes[place], WIDTH)
                strengths = turn[block, abstraction.buckets[place, of], lane]
                self._boards[RIVER - 1].append(((*board, int(abstraction.cards[place])), strengths))
        for place in _spread(len(masks)):
            cards = np.flatnonzero(CARD_MASKS & masks[place] & ~mask_of(board)).tolist()
            self._boards[RIVER].append(((*board, *cards), river[abstraction.bands[place, of]]))

    def at(self, node: Node) -> Floats:
        """Return the chances by block, action, bucket and lane, or what broadcasts to that."""
        betting, kinds = node.betting, (action.kind for action in node.actions)
        price = betting.legal.to_call / (betting.pot + betting.legal.to_call)
        key = (node.actor, betting.street, min(betting.raises, 2), round(_PRICES * price), *kinds)
        if key not in self._found:
            self._found[key] = self._asked(node)
        return self._found[key]

    def _asked(self, node: Node) -> Floats:
        betting, model = node.betting, self._models[node.actor]
        sums = np.zeros((len(node.actions), _GRADES))
        for board, strengths in self._boards[betting.street]:
            rows = onto(node.actions, model.policy(betting, board), betting) * unblocked(board)
            grades = (strengths * _GRADES).astype(int)
            sums += [np.bincount(grades, row, _GRADES) for row in rows]
        seen = np.flatnonzero(sums.sum(axis=0))
        places, wanted = (seen + 0.5) / _GRADES, self._strengths[betting.street]
        chances = sums[:, seen] / sums[:, seen].sum(axis=0)
        return np.stack([np.interp(wanted, places, row) for row in chances], axis=1)


def _spread(count: int) -> Ints:
    return ((np.arange(_BOARDS) + 0.5) * count / _BOARDS).astype(int)
