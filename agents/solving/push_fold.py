"""Heads-up push or fold: the small blind moves all in or folds, and the big blind calls or folds.

Suits are symmetric before the flop, so the 169 classes lose nothing, and the game is small enough
for one exact linear program. Every amount is in big blinds.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from agents.cards.deck import CLASS_OF, HOLDING_COUNT, HOLDING_MASKS, ONE_OF_EACH_CLASS
from agents.cards.ranges import CLASS_SIZES
from agents.errors import PokerError
from agents.kernels import Floats
from agents.strength.preflop import matchup_equity

MIN_STACK, MAX_STACK, MAX_ANTE = 1, 25, 0.5

_CLASSES = len(CLASS_SIZES)


@dataclass(frozen=True)
class Chart:
    """By cell of the 13×13 grid."""

    frequencies: Floats
    evs: Floats  # of going all in, where folding is 0

    @property
    def share(self) -> float:
        """Of all 1,326 holdings."""
        return float(self.frequencies @ CLASS_SIZES) / HOLDING_COUNT


@dataclass(frozen=True)
class PushFold:
    push: Chart
    call: Chart
    value: float  # a hand, to the small blind, counting the blind and the ante
    exploitability: float  # the mean of the two best responses' gains


@lru_cache(maxsize=256)
def solve_push_fold(stack: float, ante: float = 0.0) -> PushFold:
    """`stack` is the shorter one, before the blinds and the `ante` that each player posts."""
    if not MIN_STACK <= stack <= MAX_STACK:
        raise PokerError(f"the stack must be from {MIN_STACK} to {MAX_STACK} bb, not {stack:g}")
    if not 0 <= ante <= MAX_ANTE:
        raise PokerError(f"the ante must be from 0 to {MAX_ANTE} bb, not {ante:g}")
    small, big = min(0.5 + ante, stack), min(1 + ante, stack)
    meets, equity = _matchups()
    showdown = stack * (2 * equity - 1)  # to the small blind, by their class and then the rival's
    push, call = _equilibrium(small + big, meets * (showdown - big))

    push_evs = small + (meets * (big + call * (showdown - big))).sum(axis=1) / meets.sum(axis=1)
    pushed = push @ meets  # how often each of the big blind's classes faces a push
    call_evs = big - push @ (meets * showdown) / pushed
    push_gain = CLASS_SIZES @ (np.maximum(push_evs, 0) - push * push_evs)
    call_gain = pushed @ (np.maximum(call_evs, 0) - call * call_evs)
    return PushFold(
        Chart(push, push_evs),
        Chart(call, call_evs),
        value=float(CLASS_SIZES @ (push * push_evs)) / HOLDING_COUNT - small,
        exploitability=float(push_gain + call_gain) / (2 * HOLDING_COUNT),
    )


def _equilibrium(steal: float, called: Floats) -> tuple[Floats, Floats]:
    """A push gains `steal` over folding, and `called` more if the rival's class calls it.

    Beside the pushes there is a variable for what each of the big blind's classes takes back: the
    worse, for the small blind, of nothing and a call. The calls are its constraint's dual values.
    """
    from scipy.optimize import linprog  # slow to import, and the web process seldom needs it

    found = linprog(
        -np.append(steal * CLASS_SIZES, np.ones(_CLASSES)),
        A_ub=np.hstack([-called.T, np.eye(_CLASSES)]),
        b_ub=np.zeros(_CLASSES),
        bounds=[(0, 1)] * _CLASSES + [(None, 0)] * _CLASSES,
        method="highs-ds",
        options={"presolve": False},
    )
    if not found.success:
        raise ArithmeticError(found.message)
    push, call = np.clip([found.x[:_CLASSES], -found.ineqlin.marginals], 0, 1).round(12) + 0.0
    return push, call


@cache
def _matchups() -> tuple[Floats, Floats]:
    """How often two classes meet, with each row adding up to its combinations, and the equity."""
    meets, won = np.empty((2, _CLASSES, _CLASSES))
    for cell, holding in enumerate(ONE_OF_EACH_CLASS.tolist()):
        rivals = np.flatnonzero(HOLDING_MASKS & HOLDING_MASKS[holding] == 0)
        equities = [matchup_equity(holding, rival) for rival in rivals.tolist()]
        meets[cell] = np.bincount(CLASS_OF[rivals], minlength=_CLASSES)
        won[cell] = np.bincount(CLASS_OF[rivals], equities, minlength=_CLASSES)
    return meets * (CLASS_SIZES / meets.sum(axis=1))[:, None], won / meets
