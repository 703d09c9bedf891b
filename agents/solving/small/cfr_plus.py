"""CFR+: regrets never fall below zero, and iteration t counts t times in the average.

Tammelin 2014, "Solving large imperfect information games using CFR+". Averaging has no delay.
"""

from agents.kernels import Floats, kernel
from agents.solving.small.regrets import RegretSolver, accumulate, refresh
from agents.solving.small.sequences import SequenceForm, own_slots


class CfrPlus(RegretSolver):
    title = "CFR+"

    def iterate(self, first: int, last: int) -> None:
        _iterate(self.form, self.memory, self.scratch, first, last)


@kernel
def _iterate(form: SequenceForm, memory: Floats, scratch: Floats, first: int, last: int) -> None:
    players, regrets = len(form.endings), memory[1]
    for player in range(players):
        refresh(form, player, memory, scratch)
    for iteration in range(first, last + 1):
        for player in range(players):
            accumulate(form, player, float(iteration), memory, scratch)
            start, stop = own_slots(form, player)
            for slot in range(start, stop):
                regrets[slot] = max(regrets[slot], 0.0)
            refresh(form, player, memory, scratch)
