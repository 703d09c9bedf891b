"""Discounted CFR: early regrets fade, and negative ones fade fastest.

Brown and Sandholm 2019, "Solving imperfect-information games via discounted regret minimization",
with the exponents that it recommends.
"""

from agents.kernels import Floats, kernel
from agents.solving.small.regrets import RegretSolver, accumulate, refresh
from agents.solving.small.sequences import SequenceForm, own_slots

_ALPHA, _BETA, _GAMMA = 1.5, 0.0, 2.0


class DiscountedCfr(RegretSolver):
    title = "Discounted CFR"

    def iterate(self, first: int, last: int) -> None:
        _iterate(self.form, self.memory, self.scratch, first, last)


@kernel
def _iterate(form: SequenceForm, memory: Floats, scratch: Floats, first: int, last: int) -> None:
    players, regrets = len(form.endings), memory[1]
    for player in range(players):
        refresh(form, player, memory, scratch)
    for iteration in range(first, last + 1):
        t = float(iteration)
        positive, negative = t**_ALPHA / (t**_ALPHA + 1), t**_BETA / (t**_BETA + 1)
        for player in range(players):
            accumulate(form, player, t**_GAMMA, memory, scratch)
            start, stop = own_slots(form, player)
            for slot in range(start, stop):
                regrets[slot] *= positive if regrets[slot] > 0 else negative
            refresh(form, player, memory, scratch)
