"""A last step of policy improvement, so that a solution's frequencies agree with its EVs.

An average strategy lags behind its values, above all for holdings that are hardly in the range.
"""

import numpy as np

from agents.kernels import Floats
from agents.review.grades import THRESHOLDS, Grade

_SHOWN = 0.01  # EVs are shown to so many big blinds


def improved(chances: Floats, evs_bb: Floats, pot_bb: float) -> Floats:
    """Return the chances, by action and holding, with what is given to errors moved to the best.

    An action keeps its whole chance up to half of an inaccuracy's loss, and then less and less.
    """
    big_blinds, share = THRESHOLDS[Grade.INACCURACY]
    losses = (evs_bb.max(axis=0) - evs_bb) / (max(big_blinds, share * pot_bb) - _SHOWN)
    kept = chances * np.clip(2 - 2 * losses, 0, 1)
    kept[evs_bb.argmax(axis=0), np.arange(kept.shape[1])] += (chances - kept).sum(axis=0)
    return np.asarray(kept)
