"""UCT over a miximax tree (Van den Broeck, Driessens and Ramon 2009), for any number of players.

Each iteration deals the unseen cards from the tracked ranges. The searcher's nodes choose by UCT.
Opponents' nodes mix by their model, given the cards dealt to them. Chance nodes branch on how the
new card leaves the searcher's hand, and values are backed up as sample-weighted means.
"""

from typing import NamedTuple

import numpy as np

from agents.kernels import Ints, RandomState, Record, inlined, kernel, random_state, subkernel
from agents.rules.betting import Action
from agents.rules.engine import RAISE, act
from agents.search.menu import CLOSED, SLOTS, menu, slot_amount
from agents.search.world import (
    SAMPLE,
    World,
    act_by_policy,
    draw_sample,
    is_settled_for,
    play_out,
    reveal,
)

MAX_NODES = 200_000
_MAX_DEPTH = 128
_EXPAND_AFTER = 150  # visits; until then the rollout policy gives a better value than exploring
_FIRST_VISITS = 8  # one result says little in poker, so each child gets a few before UCT applies

_NODE = np.dtype(
    [
        ("visits", np.int64),
        ("total", np.float64),
        ("squares", np.float64),
        ("child", np.int32, SLOTS),
    ]
)


class Estimate(NamedTuple):
    ev: float  # in chips
    visits: int


class Search:
    def __init__(self, world: World, exploration: float, rng: np.random.Generator) -> None:
        self._world, self._exploration, self._random = world, exploration, random_state(rng)
        self._nodes, self._size = np.zeros(1, dtype=_NODE), 1

    def run(self, iterations: int) -> None:
        wanted = min(self._size + iterations + _MAX_DEPTH, MAX_NODES)
        if wanted > len(self._nodes):
            self._nodes = np.concatenate([self._nodes, np.zeros(wanted, dtype=_NODE)])
        self._size = _iterate(
            self._world,
            self._nodes,
            self._size,
            self._exploration,
            iterations,
            self._world.root.copy(),
            np.zeros(1, SAMPLE)[0],
            np.zeros(_MAX_DEPTH, dtype=np.int64),
            self._random,
        )

    def estimates(self) -> dict[Action, Estimate]:
        """For each action tried at the root."""
        children = self._nodes[0]["child"]
        nodes = {
            action: self._nodes[children[slot]]
            for slot, action in menu(self._world.root[0]).items()
            if children[slot]
        }
        return {
            action: Estimate(float(node["total"] / node["visits"]), int(node["visits"]))
            for action, node in nodes.items()
        }


@subkernel
def _select(nodes: Record, parent: Record, state: Record, exploration: float) -> int:
    # Rewards have no fixed range, so each bonus is scaled by the spread of its child's results.
    best_slot, best_score = 0, -1e300
    urgency = exploration * np.sqrt(np.log(parent.visits + 1))
    for slot in range(SLOTS):
        if parent.child[slot] == 0:
            if slot_amount(state, slot) != CLOSED:
                return slot
            continue
        child = nodes[parent.child[slot]]
        if child.visits < _FIRST_VISITS:
            return slot
        mean = child.total / child.visits
        spread = np.sqrt(max(child.squares / child.visits - mean * mean, 0.0)) + 0.5 * state.pot
        score = mean + urgency * spread / np.sqrt(child.visits)
        if score > best_score:
            best_slot, best_score = slot, score
    return best_slot


@inlined
def _card_bucket(top: float, outs: float) -> int:
    if top > 0.25 and outs >= 8:
        return 5
    return (top > 0.03) + (top > 0.1) + (top > 0.25) + (top > 0.5)


@kernel
def _iterate(
    world: World,
    nodes: Record,
    size: int,
    exploration: float,
    iterations: int,
    scratch: Record,
    sample: Record,
    path: Ints,
    rng: RandomState,
) -> int:
    root, state = world.root[0], scratch[0]
    seat = root.actor
    for _ in range(iterations):
        draw_sample(world, sample, rng)
        scratch[0] = root
        depth, street = 0, root.street
        while not is_settled_for(state, seat) and depth + 1 < len(path):
            node = nodes[path[depth]]
            if state.street != street:
                street = state.street
                reveal(sample, state)
                slot = _card_bucket(sample.top[street, seat], sample.outs[street, seat])
            elif state.actor != seat:
                slot = act_by_policy(world, state, sample)
            elif depth == 0 or node.visits >= _EXPAND_AFTER:
                slot = _select(nodes, node, state, exploration)
                act(state, min(slot, RAISE), slot_amount(state, slot))
            else:
                break
            is_new = node.child[slot] == 0
            if is_new and size == len(nodes):
                break
            depth += 1
            if is_new:
                node.child[slot] = size
                size += 1
            path[depth] = node.child[slot]
            if is_new:
                break
        gain = play_out(world, state, sample)
        for step in range(depth + 1):
            node = nodes[path[step]]
            node.visits += 1
            node.total += gain
            node.squares += gain * gain
    return size
