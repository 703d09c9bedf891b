"""How planted partners depart from their honest play. Only here can a bot see another's cards."""

from agents.kernels import Record, inlined, popcount, subkernel
from agents.rules.engine import (
    CALL,
    FOLD,
    PREFLOP,
    RAISE,
    RIVER,
    contains,
    raise_limits,
    to_call,
)

PLANTS = ("honest", "soft play", "squeezing", "dumping by folds", "dumping all-in", "shared cards")
HONEST, SOFT_PLAY, SQUEEZING, FOLDED_DUMP, ALL_IN_DUMP, SHARED_CARDS = range(len(PLANTS))

ALL_IN = RAISE + 1


@subkernel
def crooked_move(
    plant: int,
    is_first: bool,
    state: Record,
    partner: int,
    top: float,
    partners_top: float,
    honest: int,
) -> int:
    """The first of a pair is the one that dumps. `partners_top` is for shared cards alone."""
    if not contains(state.live, partner):
        return honest
    is_alone = popcount(state.live) == 2
    faces_partner = state.aggressor == partner and state.raises > 0
    if plant == SOFT_PLAY:
        return CALL if honest == RAISE and (is_alone or faces_partner) else honest
    if plant == FOLDED_DUMP and is_alone and state.street != PREFLOP:
        if state.street == RIVER:
            return (FOLD if faces_partner else CALL) if is_first else RAISE
        return max(honest, CALL)
    if plant == ALL_IN_DUMP and is_alone and state.street > PREFLOP:
        if is_first:
            return ALL_IN if top > 0.6 and state.street == RIVER else honest
        return CALL if faces_partner and state.stack[partner] == 0 else honest
    if plant == SQUEEZING and not is_alone:
        return _squeezing(state, partner, top, honest)
    if plant == SHARED_CARDS and not is_alone:
        return _with_shared_cards(state, partner, top, partners_top, honest)
    return honest


@inlined
def _is_caught(state: Record, partner: int) -> bool:
    """Whether a third player has matched or made the bet."""
    for seat in range(state.seats):
        is_third = seat != state.actor and seat != partner and contains(state.live, seat)
        if is_third and state.bet[seat] == state.top_bet:
            return True
    return False


@inlined
def _squeezing(state: Record, partner: int, top: float, honest: int) -> int:
    """Raise a third player who is in with the partner, and then leave the pot to the raiser."""
    is_in = state.bet[partner] == state.top_bet and state.raises == 1
    if state.street == PREFLOP:
        if is_in and _is_caught(state, partner) and top < 0.6:
            return RAISE
    elif state.raises == 0 or is_in:
        return RAISE
    if state.aggressor == partner and state.raises > 1 and top > 0.03:
        return FOLD
    return honest


@inlined
def _with_shared_cards(
    state: Record, partner: int, top: float, partners_top: float, honest: int
) -> int:
    """The worse hand steps aside, unless the better one is so good that it wants a larger pot."""
    if top <= partners_top:
        return honest
    if partners_top < (0.03 if state.street == PREFLOP else 0.1):
        return RAISE if state.raises < 2 else CALL
    return FOLD if top > 0.03 else honest


@inlined
def wager(state: Record, move: int) -> int:
    least, most = raise_limits(state)
    usual = state.top_bet + int(0.75 * (state.pot + to_call(state)))
    return most if move == ALL_IN else min(max(usual, least), most)
