"""From a shipped blueprint back to a trainer's tables, which are too large to ship.

The strategy gives a node's regrets and averages their shape. Their size is shipped with it, and
decides how fast more training can move them.
"""

import numpy as np

from agents.kernels import Floats, Ints
from agents.solving.blueprint.mccfr import Game, new_tables
from agents.solving.blueprint.strategy import Blueprint
from agents.solving.blueprint.traversal import Tables

_STEPS = 4  # to each doubling of a size: coarse, so that sizes compress
# The average strategy is far sounder than the last one, which noise keeps moving, so it is held
# more firmly than the regrets held that. Chosen on Leduc, where exploitability is exact.
_FIRMNESS = 10
_NOTHING = 2.0**-100


def sizes_of(tables: Tables, widths: Ints) -> Ints:
    """Return the logarithms of each node's visits and their weight, and of a mean bucket's
    positive regret and average. A node with no width has none of them.
    """
    entries = np.maximum(tables.regrets, 0), tables.averages
    means = (np.add.reduceat(each, tables.slots[:-1]) / np.maximum(widths, 1) for each in entries)
    sizes = np.array([tables.visits, tables.weights, *means]) * (widths > 0)
    return np.rint(_STEPS * np.log2(np.maximum(sizes, _NOTHING))).astype(np.int16)


def entries_of(blueprint: Blueprint, game: Game) -> Floats:
    """Return its strategy in the layout of the trainer's tables, with zeros where it has none.

    The game must tell apart the same textures.
    """
    slots, found = game.slots, np.zeros(game.slots[-1], np.float32)
    for node in np.flatnonzero(blueprint.widths):
        shares = blueprint.shares[blueprint.slots[node] : blueprint.slots[node + 1]]
        shares = shares.reshape(-1, blueprint.widths[node])
        found[slots[node] : slots[node + 1]] = (shares / shares.sum(axis=0)).T.ravel()
    return found


def warm_tables(game: Game, strategy: Floats, sizes: Ints) -> Tables:
    fresh = new_tables(game)
    visits, weights, regret, average = np.exp2(sizes / _STEPS)
    regret, average = (np.repeat(each, np.diff(fresh.slots)) for each in (regret, average))
    regrets = fresh.regrets + (_FIRMNESS * regret * strategy).astype(np.float32)
    return Tables(fresh.slots, regrets, average * strategy, visits.astype(np.int64), weights)
