"""Weighted k-means with a greedy start, for the small sets of points that each solve makes."""

import numpy as np

from agents.kernels import Floats, Ints, float32, kernel, subkernel

_ROUNDS = 5


def clusters(points: Floats, weights: Floats, count: int) -> Ints:
    """Return each point's cluster. There are fewer than `count` if fewer points differ."""
    labels, columns = np.zeros(len(points), np.int32), np.ascontiguousarray(points.T, np.float32)
    centres, scratch = np.empty((count, 1 + len(columns)), "f4"), np.empty((2, len(points)), "f4")
    _cluster(columns, weights.astype(np.float32), centres, scratch[0], scratch[1], labels)
    return labels


@subkernel
def _attract(
    columns: Floats, centre: Floats, label: int, nearest: Floats, distances: Floats, labels: Ints
) -> None:
    distances[:] = 0
    for axis in range(len(columns)):
        column, middle = columns[axis], centre[axis]
        for point in range(len(labels)):
            distances[point] += (column[point] - middle) * (column[point] - middle)
    for point in range(len(labels)):
        labels[point] = label if distances[point] < nearest[point] else labels[point]
        nearest[point] = min(distances[point], nearest[point])


@kernel
def _cluster(
    columns: Floats,
    weights: Floats,
    centres: Floats,
    nearest: Floats,
    distances: Floats,
    labels: Ints,
) -> None:
    """A centre's last entry is its weight."""
    axes, count = len(columns), 0
    nearest[:] = 1e9
    while count < len(centres):
        farthest, most = -1, float32(1e-12)
        for point in range(len(labels)):
            if weights[point] * nearest[point] > most:
                farthest, most = point, weights[point] * nearest[point]
        if farthest < 0:
            break
        for axis in range(axes):
            centres[count, axis] = columns[axis, farthest]
        _attract(columns, centres[count], count, nearest, distances, labels)
        count += 1
    for _ in range(_ROUNDS):
        centres[:] = 0
        for point in range(len(labels)):
            centre = centres[labels[point]]
            centre[axes] += weights[point]
            for axis in range(axes):
                centre[axis] += weights[point] * columns[axis, point]
        nearest[:] = 1e9
        for label in range(count):
            centre = centres[label]
            if centre[axes] > 0:
                for axis in range(axes):
                    centre[axis] /= centre[axes]
                _attract(columns, centre, label, nearest, distances, labels)
