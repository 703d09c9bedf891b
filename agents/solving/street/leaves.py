"""What the first street's leaves are worth, by the play of the later streets in buckets."""

import numpy as np

from agents.kernels import Floats, Ints
from agents.rules.setup import MAX_SEATS
from agents.solving.lanes import LEAST, WIDTH
from agents.solving.postflop.tables import aligned_zeros
from agents.solving.street import cfr
from agents.solving.street.abstraction import Abstraction
from agents.solving.street.hands import REACH
from agents.solving.street.later import WALK, walk_later
from agents.solving.street.tree import Tree

# Added to both equities in `cfr.correct`. A weak hand's value comes from bluffs, not from equity.
_SLACK, _ALL_IN_SLACK = 0.15, 1e-4


class Leaves:
    """Arrays by player go by that player's `leaves`, and then by hand."""

    def __init__(self, tree: Tree, abstraction: Abstraction, leaves: dict[int, Ints]) -> None:
        self._tree, self._abstraction, self._leaves = tree, abstraction, leaves
        groups, blocks, buckets, _ = abstraction.entries.shape
        self._down = abstraction.entries.reshape(groups, -1)
        weighted = abstraction.entries * abstraction.chances[:, None]
        self._up = np.ascontiguousarray(weighted.reshape(groups, -1).T)
        is_flop = tree.later_streets == 2
        self._moves = _aligned(abstraction.transitions if is_flop else np.zeros((1,) * 5))
        self._chances = _aligned(abstraction.river_chances if is_flop else np.zeros((1,) * 3))
        kinds, bands = self._chances.shape[1], self._moves.shape[3]

        subgames, count = tree.subgames, len(tree.first.leaves)
        row_sizes = np.where(np.arange(len(subgames)) < count, buckets, kinds * bands)
        sizes = subgames["nodes"] * blocks * WIDTH * row_sizes
        subgames["table"] = sizes.cumsum() - sizes
        self._regrets = aligned_zeros(sizes.sum(), np.float32)
        self._regrets[:] = LEAST
        self._averages = aligned_zeros(sizes[:count].sum(), np.float32)

        self._walks, most = np.zeros(2, WALK), MAX_SEATS + subgames["nodes"].max(initial=1)
        area = most * (max(buckets, bands) + 1) * WIDTH
        self._walks["buckets"], self._walks["is_last"] = (buckets, bands), (not is_flop, True)
        for place, name in enumerate(("reach_at", "values_at", "scratch_at")):
            self._walks[name] = area * place, area * (place + 3)
        self._work = aligned_zeros(6 * area, np.float32)
        self._work[2 * area :][:WIDTH] = 1

        nodes = tree.nodes
        self.rows = {seat: np.unique(nodes["rows"][own, seat]) for seat, own in leaves.items()}
        rows = np.concatenate(list(self.rows.values()))
        self._entry_of = np.zeros(MAX_SEATS + len(tree.first.nodes), np.int64)
        self._entry_of[rows] = range(len(rows))
        self._entries = _aligned(np.zeros((len(rows), self._down.shape[1])))
        self._sums = {seat: np.zeros((len(own), groups), "f4") for seat, own in leaves.items()}
        self._weights = {seat: np.full(len(own), 1e-30) for seat, own in leaves.items()}
        self._rivals, self._slacks = {}, {}
        for seat, own in leaves.items():
            rivals = [each for each in leaves if each != seat]
            self._rivals[seat] = nodes["rows"][own][:, rivals]
            is_over = [tree.first.nodes[number].betting.is_over for number in own]
            self._slacks[seat] = np.where(is_over, _ALL_IN_SLACK, _SLACK).astype(np.float32)
        self._totals = np.ones(len(self._entry_of))

    def enter(self, player: int, planes: Floats, rows: Ints) -> None:
        """Take the player's ranges, in all their `rows`, to the buckets."""
        self._totals[rows] = planes[REACH, rows].sum(axis=1) + 1e-30
        own = self.rows[player]
        shares = planes[REACH, own] / self._totals[own, None].astype(np.float32)
        self._entries[self._entry_of[own]] = shares @ self._down

    def improve(self, player: int, planes: Floats, kept: float, weight: float) -> Floats:
        """Return the worth of each leaf beyond giving up, and learn from it."""
        tree, leaves, walks = self._tree, self._leaves[player], self._walks
        walks["player"], walks["kept"], walks["average_weight"] = player, kept, (weight, 0)
        scales = self._totals[self._rivals[player]].prod(axis=1)
        values = np.empty((len(leaves), self._down.shape[1]), np.float32)
        walk_later(
            *(tree.nodes, tree.stakes, tree.subgames, self._regrets, self._averages),
            *(self._moves, self._chances, walks, self._work, leaves),
            *(self._entries, self._entry_of, np.maximum(scales, 1e-9), values),
        )
        worth = values @ self._up
        cfr.correct(tree.nodes, leaves, player, planes, self._slacks[player], worth)
        self._weights[player] += weight * scales
        self._sums[player] += (weight * scales).astype(np.float32)[:, None] * worth
        return np.asarray(worth)

    def average(self, player: int) -> Floats:
        return (self._sums[player] / self._weights[player][:, None]).astype(np.float32)

    def next_strategies(self, leaf: int) -> Floats:
        """Return the averages on the next street: by node, bucket and class, to a common scale."""
        subgame, (_, blocks, buckets, _) = (
            self._tree.subgames[leaf],
            self._abstraction.entries.shape,
        )
        table = self._averages[subgame["table"] :][: blocks * subgame["nodes"] * buckets * WIDTH]
        by_node = table.reshape(blocks, -1, buckets, WIDTH).transpose(1, 2, 0, 3)
        return np.asarray(by_node.reshape(-1, buckets, blocks * WIDTH))


def _aligned(array: Floats) -> Floats:
    copy: Floats = aligned_zeros(array.size, np.float32).reshape(array.shape)
    copy[:] = array
    return copy
