"""One seat's pass over one deal: external-sampling MCCFR (Lanctot et al. 2009), on vectors.

Every seat holds a vector of hands. The seat that learns tries each of its actions. At a rival's
turn, actions that end the hand are all counted, and one of the others is drawn by the share of the
rival's range that takes it. A value is what the seat gains from a node on, in that node's pots.
"""

from typing import NamedTuple

import numpy as np

from agents.kernels import (
    Floats,
    Ints,
    RandomState,
    Record,
    inlined,
    int64,
    kernel,
    random_unit,
    uint64,
)
from agents.rules.engine import FOLD, NOBODY, RIVER, contains
from agents.solving.blueprint.dealing import HANDS
from agents.solving.blueprint.showdown import add_partners_share, fill_shares
from agents.solving.lanes import (
    WIDTH,
    added_up,
    gather,
    greater,
    load,
    spread,
    store,
    where_above,
)

MOST_ACTIONS = 8

PACE = np.dtype(
    [
        ("regret_weight", np.float64),
        ("average_weight", np.float64),
        ("breadth", np.float64),  # the chance that all of a rival's actions are followed
        ("tremble", np.float64),  # the chance that a rival slips into an action that is free
        ("pruning", np.float64),  # the chance that a hopeless action is skipped
    ]
)
FRAME = np.dtype(
    [
        ("node", np.int64),
        ("slot", np.int64),  # of its entries for this board
        ("action", np.int64),  # the next to follow
        ("range", np.int64),  # where the actor's was before this node
        ("weight", np.float64),  # the rivals' reach, over the chance that the pass came here
        ("shares", np.float64, MOST_ACTIONS),  # of the value; 0 for an action that is not followed
        ("weights", np.float64, MOST_ACTIONS),
    ]
)

# Each depth has rows in the work array: for each action a strategy, a range and a value.
_STRATEGY, _RANGE, _VALUE = (part * MOST_ACTIONS * HANDS for part in range(3))
_RESULT = 3 * MOST_ACTIONS * HANDS
DEPTH_FLOATS = _RESULT + 4 * HANDS

_HOPELESS = 0.1  # the pots that an action must lose, on average, to be pruned
_TINY = 1e-20


class Tables(NamedTuple):
    """A node's entries start at its slot, and go by texture, by bucket and then by action."""

    slots: Ints
    regrets: Floats
    averages: Floats
    visits: Ints  # by node
    weights: Floats  # of those visits


class Deals(NamedTuple):
    """Each row has every seat's hands, one seat after another."""

    buckets: Ints  # by deal and by level: twice the street, plus one where the pot is multiway
    textures: Ints  # by deal and street
    strengths: Floats
    weights: Floats  # how much each hand counts, and 0 for a seat that has folded
    roots: Ints  # the node at which each deal starts


class Scratch(NamedTuple):
    work: Floats
    frames: Record
    ranges: Ints  # each seat's place in `work`. The learner's is the weight of its updates
    random: RandomState


@inlined
def _match_regrets(
    regrets: Floats, slot: int, actions: int, buckets: Ints, floor: float, work: Floats, at: int
) -> None:
    """Fill in the strategy. The ranges' rows are left with 0 where an action is hopeless."""
    for action in range(actions):
        entries, row = regrets[slot + action :], at + HANDS * action
        for column in range(0, HANDS, WIDTH):
            store(work, row + column, gather(entries, buckets, column, actions))
    zero, one, tiny = spread(0.0), spread(1.0), spread(_TINY)
    for column in range(at, at + HANDS, WIDTH):
        total = zero
        for action in range(actions):
            total += greater(load(work, column + HANDS * action), tiny)
        unit = one / total
        for row in range(column, column + HANDS * actions, HANDS):
            regret = load(work, row)
            share = greater(regret, tiny) * unit
            share = where_above(share, spread(1e-7), share, zero)
            store(work, row, share)
            store(work, row + _RANGE, where_above(regret, spread(floor), one, share))


@inlined
def _add_rows(table: Floats, slot: int, actions: int, buckets: Ints, work: Floats, at: int) -> None:
    for action in range(actions):
        entry, row = slot + action, at + HANDS * action
        for hand in range(HANDS):
            table[uint64(entry + actions * buckets[hand])] += work[uint64(row + hand)]


@inlined
def _plan_own_turn(
    node: Record, edges: Record, frame: Record, pace: Record, lot: float, work: Floats, at: int
) -> None:
    """An action that no hand has hope for is mostly pruned, and counts for more when it is not.

    Without that, a rival's answer to it would weigh most in just the spells when it is weak.
    """
    for action in range(node.actions):
        row, hopeful = at + _RANGE + HANDS * action, spread(0.0)
        for column in range(0, HANDS, WIDTH):
            hopeful += load(work, row + column)
        frame.shares[action], frame.weights[action] = 1.0, frame.weight
        goes_on = node.street != RIVER and edges[node.first_edge + action].child > 0
        if goes_on and added_up(hopeful) == 0:
            frame.shares[action] = lot >= pace.pruning
            frame.weights[action] /= 1 - pace.pruning
        for column in range(0, HANDS, WIDTH):
            weights = load(work, frame.range + column) * spread(frame.shares[action])
            store(work, row + column, weights)


@inlined
def _plan_rivals_turn(
    node: Record, edges: Record, frame: Record, pace: Record, lot: float, work: Floats, at: int
) -> None:
    """Split the range, and leave in the strategy's rows what the average gains."""
    slips = 0.0
    for action in range(node.actions):
        frame.weights[action] = pace.tremble / (1 + edges[node.first_edge + action].cost)
        slips += frame.weights[action]
    going_on = 0.0
    for action in range(node.actions):
        row, total = at + HANDS * action, spread(0.0)
        for column in range(0, HANDS, WIDTH):
            held = load(work, frame.range + column)
            meant = held * load(work, row + column)
            taken = meant * spread(1 - slips) + held * spread(frame.weights[action])
            store(work, row + column, meant * spread(frame.weight * pace.average_weight))
            store(work, row + _RANGE + column, taken)
            total += taken
        share = frame.shares[action] = added_up(total)
        for column in range(row + _RANGE, row + _RANGE + HANDS, WIDTH):
            taken = load(work, column) * spread(1 / max(share, _TINY))
            store(work, column, where_above(taken, spread(1e-12), taken, spread(0.0)))
        going_on += share * (edges[node.first_edge + action].child > 0)

    is_broad = lot < pace.breadth
    remaining = (lot - pace.breadth) / (1 - pace.breadth) * going_on
    for action in range(node.actions):
        share = frame.shares[action]
        if share > 0 and edges[node.first_edge + action].child > 0:
            chance = pace.breadth + (1 - pace.breadth) * share / going_on
            frame.weights[action] = frame.weight * share / chance
            if not is_broad:
                frame.shares[action] = going_on * (0 <= remaining < share)
                remaining -= share


@inlined
def _sum_up(node: Record, frame: Record, is_own: bool, work: Floats, at: int) -> None:
    for column in range(at, at + HANDS, WIDTH):
        value = spread(0.0)
        for action in range(node.actions):
            if frame.shares[action] > 0:
                row = column + HANDS * action
                share = load(work, row) if is_own else spread(frame.shares[action])
                value += share * load(work, row + _VALUE)
        store(work, column + _RESULT, value)


@inlined
def _fill_gains(actions: int, weight: float, work: Floats, at: int) -> None:
    """Put each action's value, less the node's, in the strategy's rows."""
    for column in range(at, at + HANDS, WIDTH):
        value = load(work, column + _RESULT)
        for row in range(column, column + HANDS * actions, HANDS):
            gain = (load(work, row + _VALUE) - value) * load(work, row + _RANGE)
            store(work, row, gain * spread(weight))


@inlined
def _learn(
    node: Record, frame: Record, tables: Tables, pace: Record, buckets: Ints, work: Floats, at: int
) -> None:
    slot, actions = frame.slot, node.actions
    weight = frame.weight * pace.regret_weight
    tables.visits[frame.node] += 1
    tables.weights[frame.node] += weight
    _fill_gains(actions, weight, work, at)
    _add_rows(tables.regrets, slot, actions, buckets, work, at)


@inlined
def _carry_up(edge: Record, stake: float, work: Floats, below: int, row: int) -> None:
    """`stake` is how much the learner minds what the actor pays."""
    for column in range(0, HANDS, WIDTH):
        value = load(work, below + _RESULT + column) * spread(1.0 * edge.growth)
        store(work, row + column, value - spread(stake * edge.cost))


@kernel
def traverse(
    nodes: Record,
    edges: Record,
    strides: Ints,
    tables: Tables,
    deals: Deals,
    partners: Ints,
    sympathy: float,
    pace: Record,
    scratch: Scratch,
    values: Floats,
) -> None:
    """Make a pass for every seat over every deal, and put the root's values in `values`.

    `strides` are each node's entries for one texture, or 0 where all textures share theirs.
    """
    work, frames, ranges, random = scratch
    for deal in range(len(values)):
        strengths = deals.strengths[deal]
        for seat in range(len(ranges)):
            if deals.weights[deal, HANDS * seat] == 0:
                continue
            for place in range(HANDS * len(ranges)):
                work[place] = deals.weights[deal, place]
            frames[0].weight = 1.0
            for other in range(len(ranges)):
                ranges[other], total = HANDS * other, 0.0
                if other != seat and work[HANDS * other] > 0:
                    for place in range(HANDS * other, HANDS * (other + 1)):
                        total += work[place]
                    for place in range(HANDS * other, HANDS * (other + 1)):
                        work[place] /= total
                    frames[0].weight *= total / HANDS
            partner = partners[seat]
            frames[0].node, frames[0].action, depth = deals.roots[deal], -1, 0

            while depth >= 0:
                frame, at = frames[depth], DEPTH_FLOATS * (depth + 1)
                node, below = nodes[frame.node], at + DEPTH_FLOATS
                actor, level = node.actor, 2 * node.street + node.is_multiway
                buckets = deals.buckets[deal, level, HANDS * actor :]
                stake = 1.0 if actor == seat else sympathy * (actor == partner)
                if frame.action < 0:
                    slot, frame.range = tables.slots[frame.node], ranges[actor]
                    hands_a_bucket = HANDS * node.actions / (tables.slots[frame.node + 1] - slot)
                    floor = -_HOPELESS * tables.weights[frame.node] * hands_a_bucket
                    slot += strides[frame.node] * deals.textures[deal, node.street]
                    frame.slot = slot
                    _match_regrets(tables.regrets, slot, node.actions, buckets, floor, work, at)
                    if actor == seat:
                        _plan_own_turn(node, edges, frame, pace, random_unit(random), work, at)
                    else:
                        _plan_rivals_turn(node, edges, frame, pace, random_unit(random), work, at)
                        if pace.average_weight > 0:
                            _add_rows(tables.averages, slot, node.actions, buckets, work, at)
                else:
                    row = at + _VALUE + HANDS * frame.action
                    _carry_up(edges[node.first_edge + frame.action], stake, work, below, row)

                frame.action += 1
                while frame.action < node.actions and frame.shares[frame.action] == 0:
                    frame.action += 1
                if frame.action == node.actions:
                    _sum_up(node, frame, actor == seat, work, at)
                    if actor == seat and pace.regret_weight > 0:
                        _learn(node, frame, tables, pace, buckets, work, at)
                    ranges[actor] = frame.range
                    depth -= 1
                    continue

                edge, out = edges[node.first_edge + frame.action], below + _RESULT
                ranges[actor] = at + _RANGE + HANDS * frame.action
                if actor == seat and edge.kind == FOLD and partner == NOBODY:
                    fill_shares(seat, 0, strengths, work, ranges, out)
                elif edge.child < 0:
                    live = -int64(edge.child)
                    fill_shares(seat, live, strengths, work, ranges, out)
                    if partner != NOBODY and contains(live, partner):
                        add_partners_share(
                            seat, partner, sympathy, live, strengths, work, ranges, out
                        )
                else:
                    depth += 1
                    frames[depth].node, frames[depth].action = edge.child, -1
                    frames[depth].weight = frame.weights[frame.action]

            values[deal, seat] = 0
            for hand in range(HANDS):
                weight = frames[0].weight * work[HANDS * seat + hand] / HANDS
                values[deal, seat] += weight * work[DEPTH_FLOATS + _RESULT + hand]
