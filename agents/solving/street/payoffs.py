"""What the end of a line pays each seat, after side pots, rake, prizes and bounties.

A seat gets a constant, and a stake for each pot that it wins by beating a set of rivals. Amounts
are in chips. Prizes count at the rate of all the chips to all the prize money at stake.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from agents.kernels import Floats
from agents.rules.betting import Betting
from agents.rules.icm import chips_per_prize, prize_equities
from agents.rules.terms import Terms


class Payoff(NamedTuple):
    constant: float
    stakes: list[tuple[int, float]]  # the rivals to beat, as a bit mask, and what that wins


class _Pot(NamedTuple):
    chips: float
    seats: list[int]
    mask: int  # of those seats


def payoffs_of(ends: Sequence[tuple[Betting, int]], terms: Terms) -> list[Payoff]:
    """Return what each seat has if the hand is checked down from its state."""
    starting = np.array(ends[0][0].setup.stacks, float)
    rate = chips_per_prize(starting, terms.payouts, terms.field)
    heads = [(rate or 1) * bounty for bounty in terms.bounties]
    pots, found = dict[Betting, list[_Pot]](), []
    outcomes: list[list[Floats]] = []
    for betting, seat in ends:
        if betting not in pots:
            pots[betting] = _pots(betting, terms)
        found.append(_in_chips(betting, pots[betting], seat, heads))
        if rate:
            outcomes.append(_outcomes(betting, pots[betting], seat))
    if not rate:
        return found
    stacks = np.concatenate([each for own in outcomes for each in own])
    rows, places = np.unique(stacks, axis=0, return_inverse=True)
    prizes = rate * prize_equities(rows, terms.payouts, terms.field, starting)[places]
    first = 0
    for number, ((betting, seat), own) in enumerate(zip(ends, outcomes, strict=True)):
        bounds = np.cumsum([first, *map(len, own)]).tolist()
        values, first = [prizes[a:b, seat].mean() for a, b in pairwise(bounds)], bounds[-1]
        # What a pot is worth in prizes takes the place of its chips. Its bounties stay.
        stakes = [
            (rivals, stake - chips + more - less)
            for (rivals, stake), chips, (more, less) in zip(
                found[number].stakes,
                _contested(pots[betting], seat),
                pairwise(values),
                strict=True,
            )
        ]
        found[number] = Payoff(values[-1], stakes)
    return found


def _pots(betting: Betting, terms: Terms) -> list[_Pot]:
    """Return the main pot and side pots, with this street's bets and less the rake."""
    paid, live = betting.state["paid"].tolist(), betting.live_seats
    levels, pots, above = sorted({paid[seat] for seat in live}), [], betting.pot
    kept = 1 - terms.rake(above) / max(above, 1)  # a walk with no small blind has no pot
    for level in levels:
        left = sum(max(chips - level, 0) for chips in paid) if level < levels[-1] else 0
        seats = [seat for seat in live if paid[seat] >= level]
        pots.append(_Pot(kept * (above - left), seats, sum(1 << seat for seat in seats)))
        above = left
    return pots


def _contested(pots: list[_Pot], seat: int) -> list[float]:
    return [chips for chips, seats, _ in pots if seat in seats and len(seats) > 1]


def _in_chips(betting: Betting, pots: list[_Pot], seat: int, heads: Sequence[float]) -> Payoff:
    stacks, own, stakes = betting.state["stack"], 1 << seat, []
    constant = float(stacks[seat])
    for number, (chips, seats, mask) in enumerate(pots):
        if mask == own:
            constant += chips
        elif mask & own:
            if heads:
                later = pots[number + 1].seats if number + 1 < len(pots) else []
                chips += sum(
                    heads[s] for s in seats if s != seat and not stacks[s] and s not in later
                )
            stakes.append((mask ^ own, chips))
    return Payoff(constant, stakes)


def _outcomes(betting: Betting, pots: list[_Pot], seat: int) -> list[Floats]:
    """Return everyone's stacks where the seat wins each pot and those after it, and then none.

    Each outcome has a row for every rival who may hold the best hand of the rest.
    """
    rivals, outcomes = [each for each in betting.live_seats if each != seat] or [seat], []
    for first in range(len(_contested(pots, seat)) + 1):
        stacks = np.tile(np.array(betting.stacks, float), (len(rivals), 1))
        for row, best in zip(stacks, rivals, strict=True):
            for number, (chips, seats, _) in enumerate(pots):
                is_won = seats == [seat] or (seat in seats and number >= first)
                others = [seat] if is_won else [each for each in seats if each != seat]
                row[best if best in others else others[0]] += chips
        outcomes.append(stacks)
    return outcomes
