"""How planted partners depart from their honest play. Only here can a bot see another's cards."""

import numpy as np

from agents.kernels import Record, inlined, popcount, subkernel
from agents.rules.engine import CALL, FOLD, PREFLOP, RAISE, RIVER, contains, raise_limits, to_call

PLANTS = ("honest", "soft play", "squeezing", "dumping by folds", "dumping all-in", "shared cards")
HONEST, SOFT_PLAY, SQUEEZING, FOLDED_DUMP, ALL_IN_DUMP, SHARED_CARDS = range(len(PLANTS))

ALL_IN, AS_USUAL = RAISE + 1, -1
OUTSIDE, BESIDE, LEADING = range(3)  # a partner who is not in yet, is in, or made the last raise
# The street, raises, the partner's part, whether a third player is in, and each one's tier.
SPOTS = (RIVER + 1, 3, 3, 2, 5, 5)

_TIERS = np.array([0.04, 0.12, 0.3, 0.55])


@subkernel
def crooked_move(
    plant: int, is_first: bool, state: Record, partner: int, top: float, honest: int
) -> int:
    """For the plants that move chips within a pair. The first of the pair is the one that dumps."""
    is_alone = popcount(state.live) == 2
    faces_partner = state.aggressor == partner and state.raises > 0
    if plant == SOFT_PLAY:
        return CALL if honest == RAISE and (is_alone or faces_partner) else honest
    if plant == FOLDED_DUMP and is_alone and state.street != PREFLOP:
        if state.street == RIVER:
            return (FOLD if faces_partner else CALL) if is_first else RAISE
        return max(honest, CALL)
    if plant == ALL_IN_DUMP and is_alone and state.street == RIVER:
        if is_first:
            return ALL_IN if top > 0.6 else honest
        return CALL if faces_partner and state.stack[partner] == 0 else honest
    return honest


@subkernel
def spot_of(state: Record, partner: int, top: float, partners_top: float) -> int:
    """For the plants that work on a third player: a flat index into SPOTS."""
    part, is_caught = OUTSIDE, False
    if state.aggressor == partner:
        part = LEADING
    elif state.street != PREFLOP or contains(state.acted | state.limpers, partner):
        part = BESIDE
    for seat in range(state.seats):
        is_third = seat != state.actor and seat != partner and contains(state.live, seat)
        has_chosen = contains(state.acted, seat)
        is_caught |= is_third and has_chosen and state.bet[seat] == state.top_bet
    spot = ((state.street * 3 + min(state.raises, 2)) * 3 + part) * 2 + is_caught
    for each in (top, partners_top):
        spot *= len(_TIERS) + 1
        for tier in _TIERS:
            spot += each > tier
    return spot


@inlined
def wager(state: Record, move: int) -> int:
    least, most = raise_limits(state)
    usual = state.top_bet + int(0.75 * (state.pot + to_call(state)))
    return most if move == ALL_IN else min(max(usual, least), most)
