"""A kind of person, on four sliders from 0 to 1, as a profile of the compiled policy."""

from typing import NamedTuple

from agents.play.policy import Profile

# The share of hands that the sound profile plays, by the number of seats.
_SOUND_VPIP = {2: 0.72, 3: 0.42, 4: 0.34, 5: 0.29, 6: 0.26, 7: 0.23, 8: 0.21, 9: 0.2, 10: 0.19}


class Temperament(NamedTuple):
    tightness: float
    aggression: float
    bluffing: float
    sizing: float = 0.5

    def profile(self, seats: int) -> Profile:
        # People carry their habits from table to table, so they adjust only a little to its size.
        share_played = 0.8 * 0.1**self.tightness * (6 / seats) ** 0.2
        return Profile(
            looseness=share_played / _SOUND_VPIP[seats],
            stickiness=0.68 + (1 - self.tightness) ** 2 * (1 + 6.5 * max(0.6 - self.aggression, 0)),
            aggression=0.1 + 1.5 * self.aggression,
            bluffing=2.5 * self.bluffing,
            sizing=4 ** (self.sizing - 0.5),
            minds_range=0,
        )
