"""A no-limit decision as the review's solvers would play it, if they can settle it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from agents.cards.deck import CLASS_OF, Cards, unblocked
from agents.kernels import Floats
from agents.rules.betting import Action, Betting
from agents.rules.terms import Terms
from agents.rules.view import SeatView
from agents.solving.preflop import line as preflop
from agents.solving.street import line as street
from agents.solving.street.efforts import QUICK

_CONVERGED = 0.04  # the largest gap at the decision, in pots
_LARGEST_LOSS = 0.05  # in pots, beside the holding's best action


class Solved(NamedTuple):
    """Arrays go by action and holding."""

    actions: Sequence[Action]
    chances: Floats
    evs: Floats  # in chips
    ranges: Mapping[int, Floats]  # by seat, to any scale


@dataclass(frozen=True)
class SolvedRanges:
    """Each seat's range on the flop, where `player` has played as `solved` until then."""

    terms: Terms
    player: int

    def __call__(self, betting: Betting, board: Cards, seat: int) -> Floats:
        found = street.ranges_at_the_flop(betting, self.terms, self.player)
        return found.ranges[seat] * unblocked(board)


def solved(view: SeatView) -> Solved | None:
    """Return None where the solve did not converge."""
    found, gap = _after_the_flop(view) if view.betting.street else _before_the_flop(view)
    if not gap <= _CONVERGED * view.betting.pot:
        return None
    return found._replace(chances=_without_errors(found, view.betting.pot))


def _before_the_flop(view: SeatView) -> tuple[Solved, float]:
    advice = preflop.advise(view.betting, preflop.Conditions(view.terms))
    solution, blind = advice.solution, view.betting.setup.big_blind
    ranges = {seat: advice.ranges[seat, CLASS_OF] for seat in view.betting.live_seats}
    chances, evs = solution.chances[:, CLASS_OF], blind * solution.evs[:, CLASS_OF]
    return Solved(advice.actions, chances, evs, ranges), blind * solution.gap


def _after_the_flop(view: SeatView) -> tuple[Solved, float]:
    advice = street.advise(view.betting, view.board, view.terms, QUICK)
    solution, line = advice.solution, advice.line
    chances, evs = solution.strategy(line), solution.evs(line)
    return Solved(solution.actions(line), chances, evs, advice.estimate.ranges), solution.gap(line)


def _without_errors(found: Solved, pot: int) -> Floats:
    """A holding that the solve did not expect here has good EVs, but any strategy at all.

    The bot can hold one, as its earlier actions may have been another solve's or the blueprint's.
    """
    losses = found.evs.max(axis=0) - found.evs
    kept = found.chances * (losses <= _LARGEST_LOSS * pot)
    kept = np.where(kept.any(axis=0), kept, losses == 0)
    return np.asarray(kept / kept.sum(axis=0))
