"""The tables that the lobby leads with."""

from collections.abc import Mapping
from typing import NamedTuple

from pokerweb.styles.models import Style
from pokerweb.tables.state import Rules


class Pick(NamedTuple):
    title: str
    line: str
    rules: Rules
    names: tuple[str, ...]  # of the styles, clockwise from the player's left

    def opponents(self, offered: Mapping[str, Style]) -> list[Style]:
        """Those that are enabled share the seats. It is empty if none of them is."""
        own = [offered[name] for name in self.names if name in offered and offered[name].built_in]
        return (own * len(self.names))[: len(self.names)]


PICKS = {
    "home-game": Pick(
        "A soft home game",
        "Limpers, callers and a maniac. Find each one’s leak, and bet your good hands.",
        Rules(),
        ("human-nit", "human-tourist", "human-station", "human-gambler", "human-maniac"),
    ),
    "regulars": Pick(
        "Online regulars",
        "Small-stakes grinders who raise or fold, 3-bet and c-bet.",
        Rules(),
        ("human-regular", "human-student", "human-nit", "human-regular", "human-lag"),
    ),
    "toughest": Pick(
        "The toughest table",
        "Five copies of the bot that solves each decision, and no soft seat.",
        Rules(),
        ("resolver",) * 5,
    ),
    "sit-and-go": Pick(
        "A sit-and-go",
        "The blinds rise and two are paid. The coach counts the prizes, not just the chips.",
        Rules(big_blinds=50, freezeout=True, hands_per_level=6, ante=True, prizes=(65, 35)),
        ("human-regular", "human-gambler", "resolver", "human-tourist", "human-lag"),
    ),
}
