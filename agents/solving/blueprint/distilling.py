"""From a trainer's tables to a blueprint that is small enough to ship."""

from dataclasses import replace

import numpy as np

from agents.kernels import Floats, Ints
from agents.rules.engine import PREFLOP
from agents.solving.blueprint.holdem import Holdem
from agents.solving.blueprint.mccfr import self_play
from agents.solving.blueprint.strategy import Blueprint
from agents.solving.blueprint.traversal import Tables

_VISITS_A_BUCKET = 2  # a node with fewer is left out
_PREFLOP_STEPS, _POSTFLOP_STEPS = 100, 25  # to which probabilities are rounded
_NOISE = 0.04  # a probability below this is what is left of early or unlucky samples


def distil(holdem: Holdem, textures: Ints | int, tables: Tables, batches: int) -> Blueprint:
    """The values are measured over `batches` of fresh deals."""
    plan, game = holdem.plan, replace(holdem.game(), textures=textures)
    widths, shares = game.widths.copy(), []
    parts = np.broadcast_to(textures, len(widths))
    played = np.maximum(tables.regrets, 0)
    for node, street in enumerate(game.tree.nodes["street"].tolist()):
        span, width = slice(*tables.slots[node : node + 2]), widths[node]
        if node and tables.visits[node] < _VISITS_A_BUCKET * width / parts[node]:
            widths[node] = 0
            continue
        steps = _PREFLOP_STEPS if street == PREFLOP else _POSTFLOP_STEPS
        shape = parts[node], width // parts[node], -1
        average, current = (each[span].reshape(shape) for each in (tables.averages, played))
        rounded = _rounded(np.vstack(list(map(_filled, average, current))), steps)
        played[span] = rounded.ravel()
        shares.append(rounded.T.ravel())
    root = plan.root
    values = (
        self_play(game, played, batches, seed=0) * root.pot - root.spent
    ) / root.setup.big_blind
    spread = 1.96 * values.std(axis=0) / np.sqrt(len(values))
    measured = np.array([values.mean(axis=0), spread])
    return Blueprint(plan, game.tree, holdem.bucketings, widths, np.concatenate(shares), measured)


def _filled(average: Floats, current: Floats) -> Floats:
    """A bucket with no average takes its last strategy. One that has learned nothing, as its
    regrets show, plays as the nearest in strength that has.
    """
    learned = np.flatnonzero(current.any(axis=1))
    rows = np.where(average.any(axis=1, keepdims=True), average, current)
    if len(learned) == len(rows):
        return rows
    if not len(learned):
        return np.eye(rows.shape[1])[[0] * len(rows)]
    return rows[learned[np.abs(np.arange(len(rows))[:, None] - learned).argmin(axis=1)]]


def _rounded(weights: Floats, steps: int) -> Ints:
    kept = weights * (weights >= _NOISE * weights.sum(axis=1, keepdims=True))
    return np.rint(steps * kept / kept.sum(axis=1, keepdims=True)).astype(np.uint8)
