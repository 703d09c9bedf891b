"""Drawing holdings from ranges, and cards from what is left of the deck."""

import numpy as np

from agents.cards.deck import DECK_MASK, HOLDING_COUNT, HOLDING_MASKS
from agents.kernels import (
    Floats,
    Ints,
    RandomState,
    Record,
    inlined,
    kernel,
    random_bits,
    random_unit,
    subkernel,
)

# Walker's alias method, in Vose's construction: one uniform slot and one comparison a draw.
SAMPLER = np.dtype(
    [
        ("count", np.int64),
        ("even", np.int64),  # all holdings weigh the same, so no slot needs its alias
        ("threshold", np.int64, HOLDING_COUNT),
        ("choice", np.int64, 2 * HOLDING_COUNT),
        ("choice_mask", np.int64, 2 * HOLDING_COUNT),
        ("weight", np.float64, HOLDING_COUNT),
    ]
)


def samplers(ranges: Floats) -> Record:
    """A sampler for each row of weights. No row may be empty."""
    built = np.zeros(len(ranges), dtype=SAMPLER)
    built["weight"] = ranges / ranges.sum(axis=1, keepdims=True)
    for sampler in built:
        holdings = np.flatnonzero(sampler["weight"])
        share = sampler["weight"][holdings] * len(holdings)
        sampler["even"] = share.min() == share.max()
        _build(sampler, holdings, share, np.empty_like(holdings))
    built["choice_mask"] = HOLDING_MASKS[built["choice"]]
    return built


@kernel
def _build(sampler: Record, holdings: Ints, share: Floats, pending: Ints) -> None:
    count = sampler.count = len(holdings)
    # `pending` holds two stacks: light slots grow from the front and heavy ones from the back.
    light, heavy = 0, count
    for slot in range(count):
        sampler.threshold[slot] = 1 << 28
        sampler.choice[2 * slot] = sampler.choice[2 * slot + 1] = holdings[slot]
        if share[slot] < 1:
            pending[light] = slot
            light += 1
        else:
            heavy -= 1
            pending[heavy] = slot
    while light > 0 and heavy < count:
        small, large = pending[light - 1], pending[heavy]
        sampler.threshold[small] = int(share[small] * (1 << 28))
        sampler.choice[2 * small + 1] = holdings[large]
        share[large] -= 1 - share[small]
        if share[large] < 1:
            heavy += 1
            pending[light - 1] = large
        else:
            light -= 1


@inlined
def slot_at(sampler: Record, bits: int) -> int:
    return ((bits & 0xFFFFFFFFF) * sampler.count) >> 36


@inlined
def choice_at(sampler: Record, bits: int) -> int:
    """Turn 64 random bits into an index of `choice` and `choice_mask`."""
    slot = slot_at(sampler, bits)
    return 2 * slot + (((bits >> 36) & 0xFFFFFFF) >= sampler.threshold[slot])


@subkernel
def free_weight(sampler: Record, used: int) -> float:
    total = 0.0
    for holding in range(HOLDING_COUNT):
        total += sampler.weight[holding] if HOLDING_MASKS[holding] & used == 0 else 0.0
    return total


@subkernel
def draw_holding(sampler: Record, used: int, rng: RandomState) -> int:
    """A holding that avoids the `used` cards, or -1 if the range has none."""
    for _ in range(24):
        choice = choice_at(sampler, random_bits(rng))
        if sampler.choice_mask[choice] & used == 0:
            return sampler.choice[choice]
    remaining, last = random_unit(rng) * free_weight(sampler, used), -1
    for holding in range(HOLDING_COUNT):
        if HOLDING_MASKS[holding] & used == 0 and sampler.weight[holding] > 0:
            remaining, last = remaining - sampler.weight[holding], holding
            if remaining <= 0:
                break
    return last


@subkernel
def draw_cards(count: int, used: int, rng: RandomState) -> int:
    """The mask of `count` cards that are not in `used`."""
    free, drawn = DECK_MASK & ~used, 0
    while count > 0:
        card = free & (1 << (random_bits(rng) & 63))
        drawn, free, count = drawn | card, free ^ card, count - (card != 0)
    return drawn
