"""The table that is solved in place of a real one, so that tables alike share a solution.

Only stacks change, and only those that are deep beside the betting so far. With prizes or
bounties, who covers whom matters, so nothing changes.
"""

from dataclasses import replace
from math import log

from agents.rules.betting import FOLD, Action, Betting
from agents.rules.setup import Setup
from agents.rules.terms import Terms
from agents.solving.preflop.menu import USUAL_CAP
from agents.solving.preflop.payoffs import usual_betting

_USUAL, _SHORT, _MIDDLING = 100, 20, 40  # big blinds
_DEEP_BESIDE_BETS = 6
_FINE, _COARSE = 1.15, 1.6  # ratios between stacks: of those in the pot, and of the others


def rounded_table(betting: Betting, terms: Terms, played: Action | None) -> Betting:
    if terms.payouts or terms.bounties:
        return betting
    setup = betting.setup
    top_bet = max(betting.top_bet, played.amount if played else 0) + max(setup.antes)
    stacks = _limit_stacks(setup, top_bet) if setup.is_limit else _no_limit_stacks(betting, top_bet)
    return Betting.replay(replace(setup, stacks=tuple(stacks)), betting.actions)


def _limit_stacks(setup: Setup, top_bet: int) -> list[int]:
    """All that cannot run short play alike."""
    enough = top_bet + USUAL_CAP * setup.min_bet + round(usual_betting(setup))
    deep = max(_USUAL * setup.big_blind, enough)
    return [stack if stack and stack < enough else deep for stack in setup.stacks]


def _no_limit_stacks(betting: Betting, top_bet: int) -> list[int]:
    setup, big_blind = betting.setup, betting.setup.big_blind
    stacks, live = [stack or 0 for stack in setup.stacks], betting.live_seats
    least = max(_SHORT * big_blind, _DEEP_BESIDE_BETS * top_bet)
    in_pot = {betting.actor, *(before.actor for before, action in betting.steps if action != FOLD)}
    deepest_met = sorted(stacks[seat] for seat in live)[-2]
    for seat in in_pot:
        if stacks[seat] > least:
            stacks[seat] = _on_grid(min(stacks[seat], max(deepest_met, least)), big_blind, _FINE)
    # More than anyone in the pot has can only be played for among the others.
    most = max(_MIDDLING * big_blind, least, *(stacks[seat] for seat in in_pot))
    ratio = _FINE if len(live) == 2 else _COARSE
    for seat in set(range(setup.seats)) - in_pot:
        if stacks[seat] > least and (seat not in live or stacks[seat] * ratio**0.5 > most):
            stacks[seat] = most
        elif stacks[seat] > least:
            stacks[seat] = min(_on_grid(stacks[seat], big_blind, ratio), most)
    return stacks


def _on_grid(stack: int, big_blind: int, ratio: float) -> int:
    depth = stack / big_blind
    if depth > _MIDDLING:
        depth = _USUAL * ratio ** round(log(depth / _USUAL, ratio))
    return round(depth) * big_blind
