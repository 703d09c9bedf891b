"""The examples that the leaf networks learn from, sixteen situations to a chunk."""

from collections.abc import Callable

import numpy as np

from agents.cards.ranges import CLASS_SIZES, class_weights
from agents.kernels import Floats
from agents.learning.flops.deals import deal_hands, even_boards
from agents.learning.flops.showdowns import showdown_shares
from agents.learning.flops.solving import solve_flops
from agents.learning.store import Arrays
from agents.solving.lanes import WIDTH
from agents.strength.preflop import percentiles

# Given the players, the ratio of stack to pot and a generator: ranges by player and class.
RangeSource = Callable[[int, float, np.random.Generator], Floats]

POT_QUANTILES = 8
_SHOWDOWN_BOARDS = 3000
_ROWS, _COLUMNS = np.divmod(np.arange(169), 13)


def invented_ranges(players: int, stack_to_pot: float, rng: np.random.Generator) -> Floats:
    """Return bands of the hand ranking, of roughly one width, with a taste for pairs or suits."""
    usual_width = np.exp(rng.uniform(np.log(0.03 + 0.005 * min(stack_to_pot, 20)), np.log(0.8)))
    kinds = np.array([_ROWS == _COLUMNS, _ROWS < _COLUMNS, np.minimum(_ROWS, _COLUMNS) == 0])
    ranks, ranges = np.log(1 - class_weights(percentiles())), []
    for _ in range(players):
        width = usual_width * np.exp(rng.normal(0, 0.5))
        tilted = ranks + rng.normal(0, 0.3, len(kinds)) @ kinds + rng.normal(0, 0.15, len(ranks))
        weights = 1 / (1 + np.exp(8 * (tilted - np.log(width))))
        if rng.random() < 0.5:  # a caller, who would have raised with the best
            top = np.log(min(width, 1) * rng.uniform(0.1, 0.35))
            weights *= 1 - rng.uniform(0.7, 1) / (1 + np.exp(6 * (tilted - top)))
        ranges.append(weights + 1e-5)
    return np.array(ranges)


def flop_chunk(
    source: RangeSource,
    players: int,
    stack_to_pot: float,
    is_limit: bool,
    decks: int,
    rng: np.random.Generator,
) -> Arrays:
    ranges = np.array([source(players, stack_to_pot, rng) for _ in range(WIDTH)])
    ranges /= (ranges @ CLASS_SIZES)[..., None]
    found = solve_flops(ranges, stack_to_pot, deal_hands(even_boards(decks, rng), rng), is_limit)
    order = np.argsort(found.pot_sizes)
    # The mean called pot within each of several equally likely bands.
    chances = np.append(0, found.pot_chances.mean(axis=0)[order])
    sums = (chances * np.append(0, found.pot_sizes[order])).cumsum()
    cuts = np.interp(np.linspace(0, 1, POT_QUANTILES + 1), chances.cumsum(), sums)
    return {
        "ranges": ranges.astype(np.float32),
        "stack_to_pot": np.array(stack_to_pot),
        "surplus": found.surplus,
        "drift": found.drift,
        "final_pots": POT_QUANTILES * np.diff(cuts),
    }


def showdown_chunk(
    source: RangeSource, players: int, situations: int, rng: np.random.Generator
) -> Arrays:
    ranges = np.array([source(players, 0, rng) for _ in range(situations)])
    ranges /= (ranges @ CLASS_SIZES)[..., None]
    shares = [showdown_shares(each, _SHOWDOWN_BOARDS, rng) for each in ranges]
    return {"ranges": ranges.astype(np.float32), "shares": np.array(shares, np.float32)}
