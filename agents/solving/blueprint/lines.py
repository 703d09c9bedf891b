"""The lines that playouts take at a real table, each matched once to a blueprint's node.

This is `translation` as a kernel can afford it: one node for each line, and no mending of prices.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from agents.kernels import Floats, Ints, Record, float32, inlined
from agents.rules import engine
from agents.rules.engine import CALL, FOLD, RAISE
from agents.solving.blueprint.situations import (
    ALL_IN_STRETCH,
    COMMITTED,
    DEPTH_TOLERANCE,
    SCALES,
    TRIVIAL_PRICE,
    Situation,
    most_at_stake,
)
from agents.solving.blueprint.strategy import Blueprint

NONE = -1
LINE = np.dtype(
    [
        ("kind", np.int64),  # with the amount, the action that leads here
        ("amount", np.int64),
        ("node", np.int32),  # the blueprint's. Until the line is opened, only a guess
        ("first", np.int32),  # of the lines that follow
        ("count", np.int32),  # 0 until the line is opened
    ]
)

_TRAITS = len(Situation._fields)
_PRICE, _DEPTH, _RIVALS = map(Situation._fields.index, ("price", "depth", "rivals"))
_PRICE_TOLERANCE = 0.15


class Book(NamedTuple):
    """A blueprint with imperfect recall, as kernels read it."""

    nodes: Record
    edges: Record
    situations: Floats
    widths: Ints
    slots: Ints
    shares: Ints
    merged: Ints  # by whether the pot is multiway, street and finest bucket
    candidates: Ints  # the trained nodes
    points: Floats  # by trait and candidate
    spans: Ints  # of the candidates, by street and whether there is a bet to call


class Scratch(NamedTuple):
    forced: Ints  # by seat: blinds and posts
    situation: Floats
    distances: Floats
    used: Ints  # one number: how many lines there are


@lru_cache(maxsize=16)
def book_of(blueprint: Blueprint) -> Book:
    finest = max(table.shape[1] for table in blueprint.bucketings[0].maps)
    merged = np.zeros((2, engine.RIVER + 1, finest), np.int32)
    for rows, bucketing in zip(merged, blueprint.bucketings, strict=True):
        for row, (table,) in zip(rows, bucketing.maps, strict=True):
            row[: len(table)] = table
    keys = [(street, faces) for street in range(engine.RIVER + 1) for faces in (False, True)]
    nodes, points = zip(*(blueprint.candidates[key] for key in keys), strict=True)
    stops = np.cumsum([len(each) for each in nodes])
    return Book(
        blueprint.tree.nodes,
        blueprint.tree.edges,
        blueprint.tree.situations.astype(np.float32),
        blueprint.widths.astype(np.int64),
        blueprint.slots.astype(np.int64),
        blueprint.shares,
        merged,
        np.concatenate(nodes),
        np.concatenate(points, axis=1).astype(np.float32),
        np.column_stack([np.append(0, stops[:-1]), stops]).reshape(-1, 2, 2),
    )


@inlined
def branch(book: Book, lines: Record, number: int, state: Record, scratch: Scratch) -> None:
    """Add a line for each action of this one's node. `scratch` has its situation."""
    line, situation = lines[number], scratch.situation
    node = book.nodes[line.node]
    line.first, line.count = scratch.used[0], node.actions
    scratch.used[0] += node.actions
    least_price = TRIVIAL_PRICE / (3 if state.is_limit else 1)
    for index in range(node.actions):
        edge, child = book.edges[node.first_edge + index], lines[line.first + index]
        child.kind, child.amount = CALL, 0
        child.node, child.count = edge.child, 0
        if edge.kind == FOLD and situation[_PRICE] > least_price:
            child.kind = FOLD
        elif edge.kind == RAISE and engine.raise_ruling(state) == engine.MAY_RAISE:
            child.kind, child.amount = RAISE, _amount(state, edge)


@inlined
def fits(book: Book, node: int, street: int, real: Floats) -> bool:
    if node < 0 or book.widths[node] == 0 or book.nodes[node].street != street:
        return False
    trained = book.situations[node]
    return (
        (trained[_PRICE] > 0) == (real[_PRICE] > 0)
        and trained[_RIVALS] == real[_RIVALS]
        and abs(trained[_PRICE] - real[_PRICE]) < _PRICE_TOLERANCE
        and abs(trained[_DEPTH] - real[_DEPTH]) < DEPTH_TOLERANCE
    )


@inlined
def nearest(book: Book, street: int, situation: Floats, distances: Floats) -> int:
    span = book.spans[street, int(situation[_PRICE] > 0)]
    count = span[1] - span[0]
    for place in range(count):
        distances[place] = 0
    for trait in range(_TRAITS):
        own, points = float32(SCALES[trait] * situation[trait]), book.points[trait, span[0] :]
        for place in range(count):
            distances[place] += (points[place] - own) * (points[place] - own)
    best = 0
    for place in range(count):
        best = place if distances[place] < distances[best] else best
    return book.candidates[span[0] + best]


@inlined
def _amount(state: Record, edge: Record) -> int:
    least, most = engine.raise_limits(state)
    all_in, pot = most_at_stake(state), state.pot + engine.to_call(state)
    amount = int(state.top_bet + edge.size * pot + 0.5)
    is_near = edge.is_all_in and all_in - state.top_bet <= ALL_IN_STRETCH * edge.size * pot
    if is_near or max(amount, least) > COMMITTED * all_in:
        amount = all_in
    return min(max(amount, least), most)
