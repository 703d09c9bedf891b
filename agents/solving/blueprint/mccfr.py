"""Linear MCCFR with pruning, after Pluribus (Brown and Sandholm 2019).

Regrets count in proportion to how late they come, and the average strategy by the square of that.
No weight depends on a run's length, so any run can be made longer.
Threads share the tables with no locks, so only a run on one thread repeats exactly.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from agents.errors import PokerError
from agents.kernels import Floats, Ints, random_state
from agents.parallel import ordered_map
from agents.rules.engine import NOBODY
from agents.solving.blueprint.traversal import (
    DEPTH_FLOATS,
    FRAME,
    MOST_ACTIONS,
    PACE,
    Deals,
    Scratch,
    Tables,
    traverse,
)
from agents.solving.blueprint.tree import Tree
from agents.solving.lanes import aligned_zeros

BATCH = 500  # deals

_DEEPEST = 200  # actions in a hand
_USUAL_BATCHES = 1000  # the batch that has a weight of one
_PRUNING = 0.8
_AVERAGE_EVERY = 3  # batches: the strategy moves little in between


@dataclass(frozen=True)
class Game:
    """Every seat starts with the same stack, so there are no side pots."""

    tree: Tree
    seats: int
    buckets: Sequence[int]  # how many there are at each level
    deal: Callable[[int, np.random.Generator], Deals]
    partners: tuple[int, ...] = ()  # by seat, or NOBODY
    sympathy: float = 0.0  # the share of its partner's winnings that a seat counts as its own
    barred: Sequence[tuple[int, int]] = ()  # nodes and actions that are taken only by a slip
    textures: Ints | int = 1  # by node: how many kinds of board it tells apart

    @cached_property
    def widths(self) -> Ints:
        """Return each node's buckets, over all of its textures."""
        nodes = self.tree.nodes
        return np.array(self.buckets)[2 * nodes["street"] + nodes["is_multiway"]] * self.textures

    @cached_property
    def slots(self) -> Ints:
        return np.concatenate([[0], np.cumsum(self.widths * self.tree.nodes["actions"])])

    @cached_property
    def strides(self) -> Ints:
        return np.asarray(np.diff(self.slots) // self.textures * (self.textures > 1))

    def with_widths(self, widths: Ints) -> "Game":
        """Return the game with the textures that a strategy of these widths tells apart."""
        return replace(self, textures=np.maximum(widths * self.textures // self.widths, 1))


@dataclass(frozen=True)
class Schedule:
    batches: int
    breadth: float = 0.03
    tremble: float = 0.003  # so that answers are learned to actions that nobody means to take


def new_tables(game: Game) -> Tables:
    nodes, slots = game.tree.nodes, game.slots
    if nodes["actions"].max() > MOST_ACTIONS:
        raise PokerError(f"a decision may have at most {MOST_ACTIONS} actions")
    regrets, visits = np.zeros(slots[-1], dtype=np.float32), np.zeros(len(nodes), dtype=np.int64)
    for node, action in game.barred:
        regrets[slots[node] + action : slots[node + 1] : nodes["actions"][node]] = -1e30
    return Tables(slots, regrets, np.zeros(slots[-1]), visits, 0.0 * visits)


def train(
    game: Game, tables: Tables, schedule: Schedule, seed: int, threads: int = 1, start: int = 0
) -> Iterator[int]:
    """Update the tables from batch `start` on, and yield how many batches are done."""

    def run(batch: int) -> int:
        late, is_averaged = (batch + 1) / _USUAL_BATCHES, (batch + 1) % _AVERAGE_EVERY == 0
        pace = (late, is_averaged * late**2, schedule.breadth, schedule.tremble, _PRUNING)
        _passes(game, tables, pace, np.random.default_rng([seed, batch]))
        return batch + 1

    return ordered_map(run, range(start, schedule.batches), threads)


def self_play(game: Game, strategy: Floats, batches: int, seed: int) -> Floats:
    """Return the root's value in pots, by deal and seat. `strategy` is laid out as the averages."""
    tables = new_tables(game)._replace(regrets=strategy.astype(np.float32))
    rng = np.random.default_rng(seed)
    return np.vstack([_passes(game, tables, (0.0,) * 5, rng) for _ in range(batches)])


def _passes(
    game: Game, tables: Tables, pace: tuple[float, ...], rng: np.random.Generator
) -> Floats:
    work = aligned_zeros(DEPTH_FLOATS * (_DEEPEST + 2))
    ranges, values = np.zeros(game.seats, dtype=np.int64), np.zeros((BATCH, game.seats))
    scratch = Scratch(work, np.zeros(_DEEPEST, dtype=FRAME), ranges, random_state(rng))
    partners, paced = np.array(game.partners or [NOBODY] * game.seats), np.array([pace], PACE)[0]
    tree, deals = (game.tree.nodes, game.tree.edges, game.strides), game.deal(BATCH, rng)
    traverse(*tree, tables, deals, partners, game.sympathy, paced, scratch, values)
    return values
