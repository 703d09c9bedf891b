"""The whole rule by which a decision is graded, and by which the best play is named."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_error(self) -> bool:
        return self in THRESHOLDS


# A loss must reach both: so many big blinds, and such a share of the pot.
THRESHOLDS = {Grade.BLUNDER: (2, 0.2), Grade.MISTAKE: (0.5, 0.08), Grade.INACCURACY: (0.1, 0.02)}
SELDOM = 0.1  # a smaller chance may be all that is left of a solve's early guesses


@dataclass(frozen=True)
class Option:
    action: str
    ev_bb: float  # in hundredths, as it is shown, so that the figures on a page add up
    stderr_bb: float  # the method's measured error
    all_in: bool  # a raise of the whole stack, or of all that anyone can match
    chance: float  # that sound play takes it with this holding


class Judgement(NamedTuple):
    loss_bb: float  # beside the highest EV. It counts in full, whatever the grade
    grade: Grade
    is_too_close: bool  # the solve cannot tell this option from the one with the highest EV


def grade(loss_bb: float, error_bb: float, pot_bb: float) -> Grade:
    """Return a loss's grade. A loss within the error is no inaccuracy, but may still be worse."""
    for name, (big_blinds, share) in THRESHOLDS.items():
        if loss_bb >= big_blinds and loss_bb >= share * pot_bb:
            return Grade.GOOD if name == Grade.INACCURACY and loss_bb <= error_bb else name
    return Grade.GOOD if loss_bb > 0 else Grade.BEST


def judge(option: Option, options: Sequence[Option], pot_bb: float) -> Judgement:
    loss, error = _shortfall(option, options)
    given = grade(loss, error, pot_bb)
    if given == Grade.BEST and option.chance < SELDOM <= best_of(options, pot_bb).chance:
        # An exact solution would take the action if it were really ahead.
        return Judgement(loss, Grade.GOOD, True)
    return Judgement(loss, given, given == Grade.GOOD and loss <= error)


def best_of(options: Sequence[Option], pot_bb: float) -> Option:
    """Return the play to advise: what sound play does most, of those level with the highest EV."""

    def rank(option: Option) -> tuple[float, float]:
        loss, error = _shortfall(option, options)
        is_level = loss <= error and not grade(loss, 0, pot_bb).is_error
        return option.chance if is_level and option.chance >= SELDOM else 0, option.ev_bb

    return max(options, key=rank)


def highest(options: Sequence[Option]) -> Option:
    return max(options, key=lambda option: (option.ev_bb, option.chance))


def _shortfall(option: Option, options: Sequence[Option]) -> tuple[float, float]:
    """Return the option's loss, and the largest loss at which the two ± would overlap."""
    top = highest(options)
    return round(top.ev_bb - option.ev_bb, 2), top.stderr_bb + option.stderr_bb
