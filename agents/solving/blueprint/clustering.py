"""Weighted k-means, seeded as k-means++ (Arthur and Vassilvitskii 2007)."""

import numpy as np

from agents.kernels import Floats, Ints, kernel
from agents.solving.lanes import WIDTH, greater, load, spread, store, where_above

_ROUNDS = 30


def nearest(points: Floats, centres: Floats) -> Ints:
    columns = np.zeros((points.shape[1], len(points) + WIDTH), dtype=np.float32)
    columns[:, : len(points)] = points.T
    found, rows = np.empty(columns.shape[1], dtype=np.float32), centres.astype(np.float32, "C")
    _fill_nearest(columns, rows, (rows**2).sum(axis=1) / -2, found)
    return found[: len(points)].astype(np.int64)


@kernel
def _fill_nearest(columns: Floats, centres: Floats, offsets: Floats, found: Floats) -> None:
    for first in range(0, len(found) - WIDTH, WIDTH):
        closest, chosen = spread(-1e30), spread(0.0)
        for centre in range(len(centres)):
            closeness = spread(1.0 * offsets[centre])
            for axis in range(len(columns)):
                closeness += load(columns[axis], first) * spread(1.0 * centres[centre, axis])
            chosen = where_above(closeness, closest, spread(1.0 * centre), chosen)
            closest = greater(closeness, closest)
        store(found, first, chosen)


def k_means(points: Floats, weights: Floats, count: int, rng: np.random.Generator) -> Floats:
    """The centres, from the least sum of coordinates to the greatest. Each has a point."""
    chosen: list[int] = []
    distances = np.full(len(points), 1e9)
    while len(chosen) < count and distances @ weights > 0:
        chosen.append(rng.choice(len(points), p=distances * weights / (distances @ weights)))
        distances = np.minimum(distances, ((points - points[chosen[-1]]) ** 2).sum(axis=1))
    centres = points[chosen]
    for _ in range(_ROUNDS):
        labels = nearest(points, centres)
        sizes = np.bincount(labels, weights)
        sums = np.column_stack([np.bincount(labels, weights * column) for column in points.T])
        centres = (sums[sizes > 0] / sizes[sizes > 0, None]).astype(points.dtype)
    return centres[np.argsort(centres.sum(axis=1))]
