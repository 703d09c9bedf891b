"""A blueprint's play before the flop, by cell of the 13×13 grid. Amounts are in big blinds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from agents.cards.deck import ONE_OF_EACH_CLASS
from agents.errors import PokerError, quoted
from agents.kernels import Floats, Ints
from agents.rules.betting import FOLD, Action, Betting, Kind
from agents.rules.engine import PREFLOP
from agents.solving.blueprint.holdem import open_limps
from agents.solving.blueprint.library import finest_buckets
from agents.solving.blueprint.strategy import Blueprint
from agents.solving.blueprint.translation import real_actions


class Option(NamedTuple):
    code: str  # in a line: f, c, or what a raise is to
    label: str
    is_all_in: bool
    has_chart: bool  # of the decision that follows


class Turn(NamedTuple):
    position: str
    options: list[Option]


class Chart(NamedTuple):
    turns: list[Turn]  # those of the line, and then this one
    waiting: list[str]  # the positions that folding round would come to
    pot: float
    to_call: float
    reach: Floats  # how often each hand has played the line so far
    frequencies: Floats  # by option
    evs: Floats  # by option, where folding is 0. NaN where training never tried it


def chart_of(blueprint: Blueprint, line: Sequence[str]) -> Chart:
    """For the player whose turn it is after `line`."""
    betting, node, turns = blueprint.plan.root, 0, []
    buckets = finest_buckets(())[0][ONE_OF_EACH_CLASS]
    reaches = np.ones((betting.setup.seats, len(buckets)))
    for code in line:
        turns.append(_turn(blueprint, node, betting))
        codes = [option.code if option.has_chart else None for option in turns[-1].options]
        if code not in codes:
            raise PokerError(f"there is no chart after {quoted(code)} by the {turns[-1].position}")
        reaches[betting.actor] *= blueprint.probabilities(node, [buckets])[codes.index(code)]
        node, betting = _next(blueprint, node, betting, codes.index(code))
    pot, to_call = np.divide([betting.pot, betting.legal.to_call], betting.setup.big_blind).tolist()
    return Chart(
        [*turns, _turn(blueprint, node, betting)],
        _waiting(blueprint, node, betting),
        pot,
        to_call,
        reaches[betting.actor],
        blueprint.probabilities(node, [buckets]),
        pot * _evs(blueprint, node, buckets),
    )


def _evs(blueprint: Blueprint, node: int, buckets: Ints) -> Floats:
    """Rivals take a barred limp for any two cards, which would flatter it with good ones."""
    evs = blueprint.preflop_evs(node, buckets).astype(float)
    for place, action in open_limps(blueprint.tree, blueprint.plan.setup.seats):
        if place == node:
            evs[action] = np.nan
    return evs


def _next(blueprint: Blueprint, node: int, betting: Betting, index: int) -> tuple[int, Betting]:
    action = real_actions(blueprint, node, betting)[index]
    return int(blueprint.tree.edges_of(node)["child"][index]), betting.after(action)


def _has_chart(blueprint: Blueprint, node: int, betting: Betting) -> bool:
    return (
        node > 0
        and not betting.is_over
        and betting.street == PREFLOP
        and blueprint.is_trained(node)
    )


def _turn(blueprint: Blueprint, node: int, betting: Betting) -> Turn:
    options = [
        _option(betting, action, _has_chart(blueprint, *_next(blueprint, node, betting, index)))
        for index, action in enumerate(real_actions(blueprint, node, betting))
    ]
    return Turn(betting.setup.position(betting.actor), options)


def _option(betting: Betting, action: Action, has_chart: bool) -> Option:
    if action.kind != Kind.RAISE:
        return Option("f" if action == FOLD else "c", betting.verb(action), False, has_chart)
    amount = f"{round(action.amount / betting.setup.big_blind, 2):g}"
    is_all_in = action.amount == betting.stacks[betting.actor] + betting.bets[betting.actor]
    return Option(amount, f"raise {amount}", is_all_in, has_chart)


def _waiting(blueprint: Blueprint, node: int, betting: Betting) -> list[str]:
    if not betting.legal.to_call:
        return []
    node, betting = _next(blueprint, node, betting, 0)
    if not _has_chart(blueprint, node, betting):
        return []
    return [betting.setup.position(betting.actor), *_waiting(blueprint, node, betting)]
