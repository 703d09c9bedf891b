"""The lines that playouts take at a real table, each matched once to a blueprint's node.

They follow the rules in `mapping`, as the bot does. But where the bot keeps every reading of a line
and corrects for the price, a playout keeps the likeliest.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from agents.kernels import Floats, Ints, Record, inlined, splitmix, subkernel
from agents.rules import engine
from agents.rules.engine import CALL, FOLD
from agents.rules.setup import MAX_SEATS
from agents.solving.blueprint.mapping import (
    NONE,
    PRICE,
    fits,
    is_trivial,
    nearest,
    read_as,
    real_action,
)
from agents.solving.blueprint.situations import Situation, fill_situation
from agents.solving.blueprint.strategy import Blueprint

LINE = np.dtype(
    [
        ("kind", np.int64),  # with the amount, the action that leads here
        ("amount", np.int64),
        ("node", np.int32),  # the blueprint's. Until the line is opened, only a guess
        ("first", np.int32),  # of the lines that follow
        ("count", np.int32),  # 0 until the line is opened
        ("stray", np.int32),  # the first line that follows by an action off the menu
        ("sibling", np.int32),  # of such a line, the next
    ]
)

_PRICE_TOLERANCE = 0.15  # beyond which a price would need correcting
_LINES = 120_000
_NODE_BITS = 22
# A situation is rounded to so many steps a unit, and then has at most so many bits.
_STEPS = np.array(Situation(30, 5, 2, 1, 1, 1, 1, 1, 1, 1, 1))
_BITS = np.array(Situation(5, 4, 5, 3, 4, 4, 1, 1, 1, 1, 4))


class CompiledBlueprint(NamedTuple):
    """A blueprint with imperfect recall, as kernels read it."""

    nodes: Record
    edges: Record
    situations: Floats
    widths: Ints
    strides: Ints
    slots: Ints
    shares: Ints
    merged: Ints  # by whether the pot is multiway, street and finest bucket
    candidates: Ints  # the trained nodes
    points: Floats  # by trait and candidate
    spans: Ints  # of the candidates, by street and whether there is a bet to call
    memo: Ints  # rounded situations, each with its nearest node


class LineTree(NamedTuple):
    """The lines that hands with one setup have taken, and room for more."""

    lines: Record
    used: Ints  # one number: how many lines there are
    unit: Ints  # one number: the largest blind
    forced: Ints  # by seat: blinds and posts
    situation: Floats  # these two are scratch
    distances: Floats


@lru_cache(maxsize=16)
def compiled_blueprint(blueprint: Blueprint) -> CompiledBlueprint:
    finest = max(table.shape[1] for table in blueprint.bucketings[0].maps)
    merged = np.zeros((2, engine.RIVER + 1, finest), np.int32)
    for rows, bucketing in zip(merged, blueprint.bucketings, strict=True):
        for row, (table,) in zip(rows, bucketing.maps, strict=True):
            row[: len(table)] = table
    keys = [(street, faces) for street in range(engine.RIVER + 1) for faces in (False, True)]
    nodes, points = zip(*(blueprint.candidates[key] for key in keys), strict=True)
    stops = np.cumsum([len(each) for each in nodes])
    return CompiledBlueprint(
        blueprint.tree.nodes,
        blueprint.tree.edges,
        blueprint.tree.situations.astype(np.float32),
        blueprint.widths.astype(np.int64),
        blueprint.strides,
        blueprint.slots.astype(np.int64),
        blueprint.shares,
        merged,
        np.concatenate(nodes),
        np.concatenate(points, axis=1).astype(np.float32),
        np.column_stack([np.append(0, stops[:-1]), stops]).reshape(-1, 2, 2),
        np.zeros(1 << 18, np.int64),
    )


def new_tree(book: CompiledBlueprint) -> LineTree:
    return LineTree(
        np.empty(_LINES, LINE),
        np.ones(1, np.int64),
        np.zeros(1, np.int64),
        np.zeros(MAX_SEATS, np.int64),
        np.empty(len(_STEPS)),
        np.empty(len(book.candidates), np.float32),
    )


@inlined
def replant(tree: LineTree, setups: Ints, hand: int) -> None:
    """Start afresh, unless the last hand's lines hold for this one and leave it room."""
    is_kept = hand > 0 and 3 * tree.used[0] < 2 * len(tree.lines)
    for place in range(setups.shape[1]):
        is_kept = is_kept and setups[hand, place] == setups[hand - 1, place]
    if not is_kept:
        tree.lines[0].node, tree.lines[0].count, tree.used[0] = 0, 0, 1
        _, _, blinds, posts = engine.by_seat(setups[hand])
        tree.unit[0] = setups[hand, 4]
        for seat in range(len(blinds)):
            tree.forced[seat] = blinds[seat] + posts[seat]
            tree.unit[0] = max(tree.unit[0], blinds[seat])


@inlined
def open_if_new(book: CompiledBlueprint, tree: LineTree, number: int, state: Record) -> None:
    if tree.lines[number].count == 0:
        _open(book, tree, number, state)


@subkernel
def _open(book: CompiledBlueprint, tree: LineTree, number: int, state: Record) -> None:
    """Settle the line's node, and add a line for each of that node's actions."""
    line, situation, forced = tree.lines[number], tree.situation, tree.forced[state.actor]
    fill_situation(state, forced, tree.unit[0], situation)
    is_cheap = is_trivial(state, situation)
    if not _node_fits(book, line.node, state.street, situation):
        line.node = _nearest_node(book, state.street, situation, tree.distances)
    node = book.nodes[line.node]
    line.first, line.count, line.stray = tree.used[0], node.actions, NONE
    tree.used[0] += node.actions
    for index in range(node.actions):
        edge, child = book.edges[node.first_edge + index], tree.lines[line.first + index]
        child.kind, child.amount = real_action(state, edge)
        child.node, child.count = edge.child, 0
        if child.kind == FOLD and is_cheap:
            child.kind = CALL


@inlined
def _node_fits(book: CompiledBlueprint, node: int, street: int, real: Floats) -> bool:
    if node < 0 or book.widths[node] == 0 or book.nodes[node].street != street:
        return False
    trained = book.situations[node]
    return fits(trained, real) and abs(trained[PRICE] - real[PRICE]) < _PRICE_TOLERANCE


@inlined
def _nearest_node(
    book: CompiledBlueprint, street: int, situation: Floats, distances: Floats
) -> int:
    """Searching would be most of a playout's work, so it rounds `situation`, and remembers."""
    key = 4 + street
    for trait in range(len(situation)):
        steps = int(situation[trait] * _STEPS[trait] + 0.5)
        steps = min(max(steps, int(situation[trait] > 0)), (1 << _BITS[trait]) - 1)
        key, situation[trait] = key << _BITS[trait] | steps, steps / _STEPS[trait]
    slot = splitmix(key, 0) & (len(book.memo) - 1)
    entry = book.memo[slot]
    if entry >> _NODE_BITS != key:
        span = book.spans[street, int(situation[PRICE] > 0)]
        node = book.candidates[nearest(book.points, span[0], span[1], situation, distances)]
        entry = book.memo[slot] = key << _NODE_BITS | node
    return entry & ((1 << _NODE_BITS) - 1)


@subkernel
def line_after(
    book: CompiledBlueprint, tree: LineTree, number: int, state: Record, kind: int, amount: int
) -> int:
    """Return the line that an action leads to. One off the menu takes its likelier reading."""
    lines, line = tree.lines, tree.lines[number]
    for own in range(line.first, line.first + line.count):
        if lines[own].kind == kind and lines[own].amount == amount:
            return own
    stray = line.stray
    while stray != NONE and (lines[stray].kind != kind or lines[stray].amount != amount):
        stray = lines[stray].sibling
    if stray == NONE:
        first = book.nodes[line.node].first_edge
        low, high, as_low = read_as(state, book.edges[first : first + line.count], kind, amount)
        guess = NONE if low == NONE else book.edges[first + (low if as_low >= 0.5 else high)].child
        stray, child = tree.used[0], lines[tree.used[0]]
        child.kind, child.amount, child.node, child.count = kind, amount, guess, 0
        child.sibling, line.stray = line.stray, stray
        tree.used[0] += 1
    return stray


@inlined
def entry_of(
    book: CompiledBlueprint, node: int, street: int, finest_bucket: int, texture: int
) -> int:
    """Return where a hand's shares of the node's actions start. They lie a node's width apart."""
    bucket = book.merged[book.nodes[node].is_multiway, street, finest_bucket]
    return book.slots[node] + texture * book.strides[node] + min(bucket, book.widths[node] - 1)
