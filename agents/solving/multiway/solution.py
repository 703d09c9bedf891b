"""Reading a multiway solution: the strategy, ranges and values at any place on its street."""

from collections.abc import Callable

import numpy as np

from agents.cards.deck import HOLDING_COUNT
from agents.kernels import Floats
from agents.solving.multiway.deals import equities_against
from agents.solving.multiway.saving import NODES_A_PIECE
from agents.solving.multiway.tree import MultiwayTree
from agents.solving.postflop.saving import read_piece
from agents.solving.postflop.solution import BaseSolution, Position
from agents.solving.postflop.tree import Node


class MultiwaySolution(BaseSolution):
    """`load` gives the stored piece of a name."""

    def __init__(self, tree: MultiwayTree, load: Callable[[str], bytes]) -> None:
        super().__init__(tree)
        self._load, self._pieces = load, dict[int, dict[str, Floats]]()

    def weights(self, at: Position, player: int) -> Floats:
        return at.reaches[player] * self._stored("met", at.node, player)

    def strategy(self, at: Position) -> Floats:
        return np.array(
            [self._stored("chances", each, at.node.player) for each in at.node.children]
        )

    def evs(self, at: Position, player: int) -> Floats:
        return self._stored("evs", at.node, player)

    def equities(self, at: Position, player: int) -> Floats:
        rivals = np.array([at.reaches[seat] for seat in at.node.live if seat != player])
        if not len(rivals):
            return np.ones(HOLDING_COUNT)
        held = np.flatnonzero(self.tree.spot.ranges[player])
        return equities_against(held, rivals, self.board(at))

    def _stored(self, name: str, node: Node, player: int) -> Floats:
        number, place = divmod(node.place, NODES_A_PIECE)
        if number not in self._pieces:
            self._pieces[number] = read_piece(self._load(str(number)))
        row = np.zeros(HOLDING_COUNT)
        row[self.tree.spot.ranges[player] > 0] = self._pieces[number][f"{name}{player}"][place]
        return row
