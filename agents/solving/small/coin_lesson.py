"""Why an equilibrium guarantees nothing with three players, shown on the coin game."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.solving.small.game import Infoset, expected_payoffs
from agents.solving.small.one_move import SIDES, coin_game

# Each player's chance of heads. In the last two, the first player keeps to an equilibrium.
PROFILES = {
    "Everyone shows heads": (1.0, 1.0, 1.0),
    "Everyone shows tails": (0.0, 0.0, 0.0),
    "Everyone tosses": (0.5, 0.5, 0.5),
    "You show heads, they show tails": (1.0, 0.0, 0.0),
    "You toss, they agree on heads": (0.5, 1.0, 1.0),
}


@dataclass(frozen=True)
class Outcome:
    values: tuple[float, ...]
    gains: tuple[float, ...]  # from deviating alone

    @property
    def is_equilibrium(self) -> bool:
        return max(self.gains) < 1e-12


def coin_outcome(heads: Sequence[float]) -> Outcome:
    values = _values(heads)
    gains = (
        max(_values([*heads[:player], side, *heads[player + 1 :]])[player] for side in (0, 1)) - won
        for player, won in enumerate(values)
    )
    return Outcome(values, tuple(gains))


def _values(heads: Sequence[float]) -> tuple[float, ...]:
    strategies = {Infoset(player, "", "", SIDES): (p, 1 - p) for player, p in enumerate(heads)}
    return expected_payoffs(coin_game(), strategies)
