"""Hands of a four-handed club game, in which Ann and Bob may be partners."""

from dataclasses import replace
from functools import cache

import numpy as np

from agents.bots.catalogue import preset_bot
from agents.play.bot import Budget, Memory
from agents.rules.betting import CALL, FOLD, Kind
from agents.rules.deal import Deal, seeded_deck
from agents.rules.games import GAMES
from agents.rules.hand import Player

STYLES = {
    "Ann": "loose-aggressive",
    "Bob": "loose-aggressive",
    "Cy": "tight-passive",
    "<b>Di</b>": "loose-passive",
}


def crooked(plant, name, betting, honest):
    if plant == "soft play":
        return CALL if honest.kind == Kind.RAISE else honest
    if betting.street < 3:
        return CALL if name == "Ann" else betting.raise_by_pot(0.5) if not betting.raises else CALL
    if name == "Bob":
        return betting.raise_by_pot(0.5)
    return FOLD if betting.legal.to_call else CALL


@cache
def club_hands(plant=None, count=500):
    rng, hands = np.random.default_rng(1), []
    bots = {name: preset_bot(style) for name, style in STYLES.items()}
    for number in range(count):
        players = tuple(Player(name, name) for name in rng.permutation(list(STYLES)).tolist())
        deal = Deal.start(GAMES["nolimit4"], players, seeded_deck(rng))
        while not (betting := deal.betting).is_over:
            name = players[betting.actor].name
            action = (
                bots[name].decide(deal.view(betting.actor), Memory(), Budget(), rng).sample(rng)
            )
            if plant and {players[seat].name for seat in betting.live_seats} == {"Ann", "Bob"}:
                action = crooked(plant, name, betting, action)
            deal = deal.after(action)
        hands.append(replace(deal.finish(), number=str(number + 1)))
    return hands
