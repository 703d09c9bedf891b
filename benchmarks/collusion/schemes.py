"""Squeezing and shared cards by rote lose money, so the pairs learn where they pay."""

from dataclasses import replace

import numpy as np

from agents.kernels import Ints, Record
from agents.rules.engine import CALL, FOLD
from benchmarks.collusion.plants import AS_USUAL, LEADING, OUTSIDE, SPOTS, SQUEEZING
from benchmarks.collusion.room import Room

_ROUNDS, _ROOMS = 2, 40
_SURE = 1.2  # standard errors


def learned_scheme(plant: int, deals: Record, rng: np.random.Generator) -> Ints:
    """By trying other moves at many tables, and keeping those that gain the pair something."""
    scheme, shape = np.full(SPOTS, AS_USUAL), (*SPOTS, 3)
    for _ in range(_ROUNDS):
        rooms = (Room.drawn(rng, plant) for _ in range(_ROOMS))
        found = [
            replace(room, rates=(1.0, 1.0), scheme=scheme).experiments(deals) for room in rooms
        ]
        tried, gains = map(np.concatenate, zip(*found, strict=True))
        counts, totals, squares = (
            np.bincount(tried, gains**power, np.prod(shape)).reshape(shape) for power in range(3)
        )
        promise = totals / np.sqrt(squares + 1e-9) * (counts >= 30)
        if plant == SQUEEZING:
            # With the partner in, it raises, or leaves the pot to the partner's raise.
            promise[:, :, OUTSIDE] = promise[..., CALL] = promise[:, :, :LEADING, ..., FOLD] = 0
            promise[:, 0, ..., FOLD] = 0
        else:
            # A move must owe most of its gain to the partner's cards, or it is just better poker.
            blind = totals.sum(axis=-2, keepdims=True) / (counts.sum(axis=-2, keepdims=True) + 1)
            promise *= totals > 2 * counts * blind
        scheme = np.where(promise.max(axis=-1) > _SURE, promise.argmax(axis=-1), scheme)
    return scheme
