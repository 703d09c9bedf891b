"""How a loss of EV becomes a grade."""

from enum import StrEnum

NOISE_STDERRS = 2.5  # a little over two, because the best of several options is picked first


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# A loss must reach both: so many big blinds, and such a share of the pot.
THRESHOLDS = {Grade.BLUNDER: (2, 0.2), Grade.MISTAKE: (0.5, 0.08), Grade.INACCURACY: (0.1, 0.02)}


def is_noise(loss_bb: float, stderr_bb: float) -> bool:
    return loss_bb <= NOISE_STDERRS * stderr_bb


def grade(loss_bb: float, stderr_bb: float, pot_bb: float) -> Grade:
    if loss_bb <= 0:
        return Grade.BEST
    if not is_noise(loss_bb, stderr_bb):
        for name, (big_blinds, share) in THRESHOLDS.items():
            if loss_bb >= big_blinds and loss_bb >= share * pot_bb:
                return name
    return Grade.GOOD
