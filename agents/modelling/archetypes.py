"""A simple opponent model: whichever of a few stock players best explains what one has done."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from agents.modelling.tracking import track
from agents.play.policy import SOUND, Profile
from agents.play.temperament import Temperament
from agents.rules.hand import Hand

_HEAD_START = 3.0  # in nats: a stranger is taken to be sound until there is evidence
_RETENTION = 0.98  # per hand, so that a change of gear is noticed in time


@cache
def archetypes(seats: int) -> dict[str, Profile]:
    return {
        "sound": SOUND,
        "rock": Temperament(0.75, 0.25, 0.1).profile(seats),
        "regular": Temperament(0.6, 0.6, 0.4).profile(seats),
        "station": Temperament(0.2, 0.2, 0.15).profile(seats),
        "maniac": Temperament(0.35, 0.9, 0.75).profile(seats),
        "caller": Profile(blind_call=0.995),
        "gambler": Profile(blind_call=0.5, blind_raise=0.495),
        "raiser": Profile(blind_raise=0.99),
    }


def profile_of(opponents: Mapping[str, Any], identity: str, seats: int) -> Profile:
    evidence = opponents.get(identity, {})
    best = max(
        archetypes(seats), key=lambda name: evidence.get(name, 0) + _HEAD_START * (name == "sound")
    )
    return archetypes(seats)[best]


def updated(opponents: Mapping[str, Any], hand: Hand, own_seat: int) -> dict[str, Any]:
    """Add one hand's evidence about everyone else at the table."""
    learned = dict(opponents)
    for seat, player in enumerate(hand.players):
        if seat != own_seat:
            before = opponents.get(player.identity, {})
            learned[player.identity] = {
                name: _RETENTION * before.get(name, 0)
                + track(
                    hand.betting, hand.board, hand.holes[own_seat], seat, profile
                ).log_likelihood
                for name, profile in archetypes(hand.setup.seats).items()
            }
    return learned
