"""Narrowing a player's range by Bayes' rule, with the compiled policy as the likelihood."""

from typing import NamedTuple

import numpy as np

from agents.cards.deck import HOLDING_COUNT, Cards, unblocked
from agents.kernels import Floats
from agents.play.policy import Profile, compile_profiles, fill_chances
from agents.rules.betting import Betting
from agents.rules.hand import forced_checks
from agents.strength.features import Features, features

# People play hands that no model would, so this share of every action tells us nothing.
SURPRISE = 0.04


class Tracked(NamedTuple):
    weights: Floats  # sums to 1
    log_likelihood: float  # of the player's actions under the profile


def standings(weights: Floats, known: Features) -> Floats:
    """For each holding, the share of the range that is better, with ties counting half."""
    by_tier = np.bincount(known.tier, weights) / weights.sum()
    return np.asarray((by_tier.cumsum() - by_tier / 2)[known.tier])


def track(betting: Betting, board: Cards, own_hole: Cards, seat: int, profile: Profile) -> Tracked:
    """The range of `seat`, as seen by someone who holds `own_hole`."""
    possible = unblocked(own_hole + board)
    weights, log_likelihood = possible / np.count_nonzero(possible), 0.0
    compiled, triples = compile_profiles([profile])[0], np.empty((3, HOLDING_COUNT))
    for before, action in betting.steps[forced_checks(betting) :]:
        if before.actor == seat:
            known = features(board[: before.board_size])
            fill_chances(
                before.state,
                compiled,
                action.amount,
                known.top,
                known.outs,
                standings(weights, known),
                triples,
            )
            joint = weights * (triples[action.kind] + 1e-6)
            chance = joint.sum()
            weights = (1 - SURPRISE) * joint / chance + SURPRISE * weights
            log_likelihood += np.log((1 - SURPRISE) * chance + SURPRISE / 3)
    return Tracked(weights, float(log_likelihood))
