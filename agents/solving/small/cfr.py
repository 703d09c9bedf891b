"""Counterfactual regret minimisation.

Zinkevich, Johanson, Bowling and Piccione 2007, "Regret minimization in games with incomplete
information". Unlike in the paper, the players take turns to update.
"""

from agents.kernels import Floats, kernel
from agents.solving.small.regrets import RegretSolver, accumulate, refresh
from agents.solving.small.sequences import SequenceForm


class Cfr(RegretSolver):
    title = "Vanilla CFR"

    def iterate(self, first: int, last: int) -> None:
        _iterate(self.form, self.memory, self.scratch, first, last)


@kernel
def _iterate(form: SequenceForm, memory: Floats, scratch: Floats, first: int, last: int) -> None:
    players = len(form.endings)
    for player in range(players):
        refresh(form, player, memory, scratch)
    for _ in range(first, last + 1):
        for player in range(players):
            accumulate(form, player, 1.0, memory, scratch)
            refresh(form, player, memory, scratch)
