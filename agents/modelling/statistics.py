"""How loose and how aggressive a player is."""

from dataclasses import dataclass

from agents.rules.engine import PREFLOP
from agents.rules.hand import Hand

LOOSE_FROM = 0.28
AGGRESSIVE_ABOVE = 1.0


@dataclass
class Tally:
    hands: int = 0
    entered: int = 0
    raised_preflop: int = 0
    raises: int = 0  # bets too, on every street
    calls: int = 0

    def add(self, hand: Hand, seat: int) -> None:
        mine = [
            (at.street, at.verb(action)) for at, action in hand.betting.steps if at.actor == seat
        ]
        preflop = {verb for street, verb in mine if street == PREFLOP}
        self.hands += 1
        self.entered += bool(preflop & {"call", "bet", "raise"})
        self.raised_preflop += bool(preflop & {"bet", "raise"})
        self.raises += sum(verb in ("bet", "raise") for _, verb in mine)
        self.calls += sum(verb == "call" for _, verb in mine)

    @property
    def vpip(self) -> float:
        return self.entered / max(self.hands, 1)

    @property
    def pfr(self) -> float:
        return self.raised_preflop / max(self.hands, 1)

    @property
    def aggression(self) -> float:
        """Raises per call."""
        return self.raises / max(self.calls, 1)

    @property
    def player_class(self) -> str:
        width = "loose" if self.vpip >= LOOSE_FROM else "tight"
        return f"{width}-{'aggressive' if self.aggression > AGGRESSIVE_ABOVE else 'passive'}"
