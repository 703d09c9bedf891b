"""Everything about a hand that is fixed before the cards are dealt.

Seats count from the left of the button, so the button is last. Heads-up, seat 0 is the big blind.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from agents.errors import RuleError

MIN_SEATS, MAX_SEATS = 2, 10
MAX_CHIPS = 10**14


class Structure(StrEnum):
    NO_LIMIT = "nolimit"
    FIXED_LIMIT = "limit"


@dataclass(frozen=True)
class Setup:
    stacks: tuple[int | None, ...]  # None where a history does not say
    blinds: tuple[int, ...]  # straddles too; action starts to the left of the largest
    min_bet: int  # the small bet, in fixed-limit
    structure: Structure = Structure.NO_LIMIT
    big_bet: int = 0
    antes: tuple[int, ...] = ()  # dead blinds too
    posts: tuple[int, ...] = ()  # live blinds posted out of turn, which do not move the action
    trim_antes: bool = False  # a player short of the ante wins only as much from each other ante
    preflop_raises: int = 4  # the fixed-limit cap, not counting the blind

    def __post_init__(self) -> None:
        if not MIN_SEATS <= self.seats <= MAX_SEATS:
            raise RuleError(f"a hand has {MIN_SEATS} to {MAX_SEATS} players, not {self.seats}")
        for name in ("blinds", "antes", "posts"):
            amounts = getattr(self, name) or (0,) * self.seats
            object.__setattr__(self, name, amounts)
            if len(amounts) != self.seats:
                raise RuleError(f"there are {len(amounts)} {name} for {self.seats} players")
            if not 0 <= min(amounts) <= max(amounts) <= MAX_CHIPS:
                raise RuleError(f"{name} must be from 0 to {MAX_CHIPS:,} chips")
        if any(stack is not None and not 0 < stack <= MAX_CHIPS for stack in self.stacks):
            raise RuleError(f"every stack must be from 1 to {MAX_CHIPS:,} chips")
        bets = [self.min_bet, self.big_bet] if self.is_limit else [self.min_bet]
        if not 0 < min(bets) <= max(bets) <= MAX_CHIPS:
            raise RuleError(f"the minimum bet must be from 1 to {MAX_CHIPS:,} chips")

    @classmethod
    def standard(
        cls,
        stacks: Sequence[int],
        small_blind: int,
        big_blind: int,
        structure: Structure = Structure.NO_LIMIT,
        *,
        ante: int = 0,
        straddle: int = 0,
    ) -> "Setup":
        """Everyone pays any ante, a straddle is under the gun, and limit caps at four bets."""
        seats = len(stacks)
        forced = (big_blind, small_blind) if seats == 2 else (small_blind, big_blind, straddle)
        limit = structure is Structure.FIXED_LIMIT
        return cls(
            stacks=tuple(stacks),
            blinds=forced + (0,) * (seats - len(forced)),
            min_bet=big_blind,
            structure=structure,
            big_bet=2 * big_blind if limit else 0,
            antes=(ante,) * seats,
            trim_antes=True,
            preflop_raises=3 if limit else 4,
        )

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def is_limit(self) -> bool:
        return self.structure is Structure.FIXED_LIMIT

    @property
    def big_blind(self) -> int:
        return max(self.blinds[:2]) or self.min_bet

    def position(self, seat: int) -> str:
        if self.seats == 2:
            return ("BB", "BTN")[seat]
        if seat < 2:
            return ("SB", "BB")[seat]
        from_button = self.seats - 1 - seat
        if from_button < 4:
            return ("BTN", "CO", "HJ", "LJ")[from_button]
        return "UTG" if seat == 2 else f"UTG+{seat - 2}"
