"""Between a real hand and a blueprint's tree.

A raise that the tree lacks is read as each of the two sizes around it, with the chances of the
pseudo-harmonic mapping (Ganzfried and Sandholm 2013). Both readings are kept, and not one drawn, so
that the answer depends on the public state alone.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from agents.rules.betting import CALL, Action, Betting, Kind
from agents.solving.blueprint.menu import size_of, sized
from agents.solving.blueprint.situations import (
    ALL_IN_STRETCH,
    DEPTH_TOLERANCE,
    Situation,
    effective_all_in,
)
from agents.solving.blueprint.strategy import Blueprint

Readings = dict[int, float]  # nodes, with their chances

_MOST_READINGS = 4
_FAR_FETCHED_ALL_IN = 1 / 3


def pseudo_harmonic(size: float, sizes: Sequence[float]) -> dict[int, float]:
    """The chance of reading a bet as each of `sizes`, which ascend. All are in pots."""
    above = sum(each < size for each in sizes)
    if above in (0, len(sizes)):
        return {min(above, len(sizes) - 1): 1.0}
    low, high = sizes[above - 1], sizes[above]
    as_low = (high - size) * (1 + low) / ((high - low) * (1 + size))
    return {above - 1: as_low, above: 1 - as_low}


@lru_cache(maxsize=256)
def real_actions(blueprint: Blueprint, node: int, betting: Betting) -> tuple[Action, ...]:
    """What each of a node's actions comes to at the real table."""
    found = []
    for _, _, _, size, kind, is_all_in in blueprint.tree.edges_of(node).tolist():
        if kind != Kind.RAISE:
            found.append(CALL if kind == Kind.CALL else betting.check_or_fold())
        elif betting.setup.is_limit:
            found.append(betting.raise_near(0))
        else:
            all_in = betting.raise_near(effective_all_in(betting))
            is_near = is_all_in and size_of(betting, all_in) <= ALL_IN_STRETCH * size
            found.append(all_in if is_near else sized(betting, size))
    return tuple(found)


def readings_of(blueprint: Blueprint, betting: Betting, situation: Situation) -> Readings:
    """Where the hand's line leads, if that is a trained node with a like stack, or else the node
    with the most alike public state.
    """
    found = {
        node: chance
        for node, chance in _followed(blueprint, betting).items()
        if blueprint.is_trained(node) and _fits(blueprint.tree.situations[node].tolist(), situation)
    }
    total = sum(found.values())
    if not total:
        return {blueprint.nearest(betting.street, situation): 1.0}
    return {node: chance / total for node, chance in found.items()}


def _fits(row: list[float], real: Situation) -> bool:
    node = Situation(*row)
    return (node.price > 0) == (real.price > 0) and abs(node.depth - real.depth) < DEPTH_TOLERANCE


@lru_cache(maxsize=256)  # by identity, so it serves only the hands that are under way
def _followed(blueprint: Blueprint, betting: Betting) -> Readings:
    """Empty once the line has left the tree.

    A smaller table is the tree's own with its first seats folded, and a larger one joins the tree
    if its extra seats fold.
    """
    extra = betting.setup.seats - blueprint.plan.setup.seats
    if len(betting.steps) <= max(extra, 0) + len(blueprint.plan.opening):
        if extra > 0 and len(betting.live_seats) != blueprint.plan.setup.seats:
            return {}
        node = 0
        for _ in range(-extra):
            node = int(blueprint.tree.edges_of(node)[0]["child"])
        found = {node: 1.0}
    else:
        found = _after(blueprint, *betting.steps[-1])
    seat = betting.actor - extra * (betting.actor > 1)
    nodes, turn = blueprint.tree.nodes, (seat, betting.street)
    likely = sorted(found, key=found.__getitem__, reverse=True)[:_MOST_READINGS]
    return {node: found[node] for node in likely if node >= 0 and nodes[node].item()[2:4] == turn}


def _after(blueprint: Blueprint, betting: Betting, action: Action) -> Readings:
    found: Readings = defaultdict(float)
    for node, chance in _followed(blueprint, betting).items():
        children = blueprint.tree.edges_of(node)["child"].tolist()
        for index, share in read_as(blueprint, node, betting, action).items():
            found[children[index]] += chance * share
    return found


def read_as(blueprint: Blueprint, node: int, betting: Betting, action: Action) -> dict[int, float]:
    edges = blueprint.tree.edges_of(node).tolist()
    alike = [index for index, edge in enumerate(edges) if edge[4] == action.kind]
    if len(alike) < 2:
        return dict.fromkeys(alike, 1.0)
    real = real_actions(blueprint, node, betting)
    if action in real:
        return {max(index for index in alike if real[index] == action): 1.0}
    chances = pseudo_harmonic(size_of(betting, action), [edges[index][3] for index in alike])
    found = {alike[place]: chance for place, chance in chances.items()}
    # Or a slightly large raise would now and then be met as if it were the whole stack.
    if edges[-1][5] and 0 < found.get(alike[-1], 0) < _FAR_FETCHED_ALL_IN:
        return {alike[-2]: 1.0}
    return found
