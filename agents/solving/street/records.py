"""How the kernels see a tree."""

import numpy as np

from agents.rules.setup import MAX_SEATS

# Numbers of nodes count from the first of their round.
NODE = np.dtype(
    [
        *[(name, "i4") for name in ("actor", "mover", "actions", "children", "live")],
        ("leaf", "i4"),  # its place among its round's leaves, or -1
        ("rows", "i4", MAX_SEATS),
        ("constants", "f4", MAX_SEATS),
        ("stakes", "i4", MAX_SEATS + 1),  # a seat's run from its own entry to the next
    ]
)
STAKE = np.dtype([("rivals", "i4"), ("amount", "f4")])
# A later street after one line of betting. Subgames that start alike share their nodes.
SUBGAME = np.dtype([(name, "i8") for name in ("first", "nodes", "children", "table")])

# Ties are broken by lot, which is worth as much as a split pot. A hand then beats all its rivals
# with the integral over its lot of their product, which Gauss and Legendre's points give exactly.
LOTS, LOT_WEIGHTS = np.zeros((2, MAX_SEATS // 2 + 1, MAX_SEATS // 2))
for _count in range(1, len(LOTS)):
    _points, _weights = np.polynomial.legendre.leggauss(_count)
    LOTS[_count, :_count], LOT_WEIGHTS[_count, :_count] = (_points + 1) / 2, _weights / 2
