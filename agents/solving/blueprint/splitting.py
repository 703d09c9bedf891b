"""Giving the decisions with most at stake a strategy for each texture, part of the way through.

Most decisions are met too seldom to learn so many, and all of them would be too large to ship.
"""

from dataclasses import replace

import numpy as np

from agents.kernels import Floats
from agents.rules.engine import PREFLOP
from agents.solving.blueprint.mccfr import Game
from agents.solving.blueprint.situations import Situation
from agents.solving.blueprint.textures import TEXTURES
from agents.solving.blueprint.traversal import Tables

# What a node keeps of its past. Its regrets steady the new strategies, but its old average would
# outweigh theirs for longer than the rest of the training.
_KEPT_REGRETS, _KEPT_AVERAGES = 0.25, 0.02


def split(game: Game, tables: Tables, nodes: int) -> tuple[Game, Tables]:
    """Each texture of so many `nodes` starts with the strategy that they have shared."""
    situations, is_later = game.tree.situations, game.tree.nodes["street"] != PREFLOP
    pots = np.exp(Situation(*situations.T.astype(float)).size)
    stakes = np.add.reduceat(tables.averages, tables.slots[:-1]) * pots * is_later
    is_split = np.isin(range(len(stakes)), np.argsort(-stakes)[:nodes]) & (stakes > 0)
    finer = replace(game, textures=np.where(is_split, TEXTURES, 1))

    def shared(entries: Floats, kept: float) -> Floats:
        scales = np.where(is_split, kept / TEXTURES, 1).astype(entries.dtype)
        return spread_out(entries * scales.repeat(np.diff(tables.slots)), game, finer)

    regrets = shared(tables.regrets, _KEPT_REGRETS)
    averages = shared(tables.averages, _KEPT_AVERAGES)
    weights = tables.weights * np.where(is_split, _KEPT_REGRETS, 1)
    return finer, Tables(finer.slots, regrets, averages, tables.visits, weights)


def spread_out(entries: Floats, game: Game, finer: Game) -> Floats:
    """Return them in the finer game's layout, alike for the textures that only it tells apart."""
    parts, copies = np.split(entries, game.slots[1:-1]), (finer.widths // game.widths).tolist()
    return np.concatenate([np.tile(part, each) for part, each in zip(parts, copies, strict=True)])
