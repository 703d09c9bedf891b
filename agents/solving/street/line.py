"""Walking a hand from street to street: each action narrows a range, by the solve of its street.

A street is solved from its start, with the sizes that have been played so far. Where the solution
hardly ever takes an action, its range comes from the model of people, and the rest of the street
is solved afresh from there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from agents.cards.deck import CLASS_OF, HOLDING_COUNT, Cards, unblocked
from agents.kernels import Floats
from agents.modelling.tracking import Tracker
from agents.rules.betting import BOARD_SIZES, FOLD, Action, Betting
from agents.rules.engine import FLOP
from agents.rules.hand import forced_checks
from agents.rules.setup import Setup
from agents.rules.terms import Terms
from agents.solving.preflop.line import Conditions, read_line
from agents.solving.street.efforts import Effort, converged, solver_for
from agents.solving.street.menu import as_in_tree, usual_raises
from agents.solving.street.rounds import Line
from agents.solving.street.solution import StreetSolution
from agents.solving.street.tree import Shape

Ranges: TypeAlias = dict[int, Floats]  # by live seat, as an onlooker reads them. Each adds up to 1
Move: TypeAlias = tuple[Betting, Action]

# An action is out of the solution where it is rarer than both: a share of the range, and a share
# of how often people take it.
_RARE, _RARE_BESIDE_PEOPLE = 0.03, 0.5
# When a street is over, so much of each action's range comes from the model of people. One solution
# is only one of many that are as good, and the next card must not find its ranges full of holes.
_HUMAN_SHARE = 0.05
_FLOOR = 1e-4


class Reading(NamedTuple):
    ranges: Ranges
    unusual: tuple[Move, ...]  # whose ranges are mostly the model of people's


@dataclass(frozen=True)
class StreetAdvice:
    """The solution behind a decision after the flop."""

    solution: StreetSolution
    line: Line  # from its root to the decision
    reading: Reading  # at the decision
    carried: Ranges  # the same ranges, as the next street would take them over


def advise(
    betting: Betting, board: Cards, terms: Terms, effort: Effort, played: Action | None = None
) -> StreetAdvice:
    """For the player to act, with any size that they `played`. Every stack must be known."""
    moves = [move for move in betting.steps if move[0].street == betting.street]
    root = moves[0][0] if moves else betting
    ranges, unusual = reading_at_start(root, board, terms, effort)
    people = _People(betting, board)
    while True:
        kept = next((n for n, move in enumerate(moves) if _is_open_fold(move)), len(moves))
        last = (betting, played) if kept == len(moves) else (moves[kept][0], None)
        shape = _shape(root, moves[:kept], *last)
        solution = _solved(root.setup, root.actions, board, terms, effort, _packed(ranges), shape)
        ranges, carried, line = dict(ranges), dict(ranges), Line()
        for number, (before, action) in enumerate(moves):
            seat, is_afresh = before.actor, number == kept
            if action != FOLD:
                human = people.chances(before)
                sound = _chances(solution, line, as_in_tree(before, action))
                wanting = _wanting(ranges[seat], sound, human)
                is_afresh = wanting > 0
                if wanting * (ranges[seat] @ human) > ranges[seat] @ sound:
                    unusual += ((before, action),)
                ranges[seat] = _narrowed(ranges[seat], sound + wanting * human)
                carried[seat] = _narrowed(carried[seat], sound + max(wanting, _HUMAN_SHARE) * human)
            line += (as_in_tree(before, action),)
            if is_afresh:
                root, moves = before.step(action), moves[number + 1 :]
                ranges = {seat: carried[seat] for seat in root.live_seats}
                break
        else:
            live = betting.live_seats
            reading = Reading({seat: ranges[seat] for seat in live}, unusual)
            return StreetAdvice(solution, line, reading, {seat: carried[seat] for seat in live})


def reading_at_start(betting: Betting, board: Cards, terms: Terms, effort: Effort) -> Reading:
    """Return the ranges with which the street began."""
    earlier = tuple(action for before, action in betting.steps if before.street < betting.street)
    seen = board[: BOARD_SIZES[betting.street - 1]]
    ranges, unusual = _at_end(betting.setup, earlier, seen, terms, effort)
    possible = unblocked(board)
    return Reading({seat: _narrowed(held, possible) for seat, held in ranges.items()}, unusual)


@lru_cache(maxsize=128)
def _at_end(setup: Setup, actions: Line, board: Cards, terms: Terms, effort: Effort) -> Reading:
    after = Betting.replay(setup, actions)
    if after.street == FLOP:
        return _at_the_flop(after, terms)
    before, action = after.steps[-1]
    advice = advise(before, board, terms, effort, action)
    ranges, unusual, seat = dict(advice.carried), advice.reading.unusual, before.actor
    if action != FOLD:
        human = _People(after, board).chances(before)
        sound = _chances(advice.solution, advice.line, as_in_tree(before, action))
        wanting = _wanting(ranges[seat], sound, human)
        if wanting * (ranges[seat] @ human) > ranges[seat] @ sound:
            unusual += ((before, action),)
        ranges[seat] = _narrowed(ranges[seat], sound + max(wanting, _HUMAN_SHARE) * human)
    return _of_those_in(after, ranges, unusual)


def _at_the_flop(betting: Betting, terms: Terms) -> Reading:
    ranges = {seat: np.full(HOLDING_COUNT, 1 / HOLDING_COUNT) for seat in betting.live_seats}
    unusual: list[Move] = []
    if not forced_checks(betting):
        people, steps = _People(betting, ()), read_line(betting, Conditions(terms))
        for (before, action), step in zip(betting.steps, steps, strict=True):
            if before.actor in ranges:
                chances = step.chances[CLASS_OF] + _HUMAN_SHARE * people.chances(before)
                ranges[before.actor] = _narrowed(ranges[before.actor], chances)
                unusual += [(before, action)] * step.is_unusual
    return _of_those_in(betting, ranges, unusual)


def _of_those_in(betting: Betting, ranges: Ranges, unusual: Sequence[Move]) -> Reading:
    live = betting.live_seats
    moves = tuple(move for move in unusual if move[0].actor in live)
    return Reading({seat: ranges[seat] for seat in live}, moves)


class _People:
    """The model of people's chances for each move of a line."""

    def __init__(self, betting: Betting, board: Cards) -> None:
        self._betting, self._board, self._skipped = betting, board, forced_checks(betting)
        self._found: dict[int, Floats] = {}

    def chances(self, before: Betting) -> Floats:
        if (number := len(before.steps) - self._skipped) not in self._found:
            tracker = Tracker(self._betting, self._board)
            own = np.flatnonzero(tracker.rows["seat"] == before.actor).tolist()
            for row, moves in zip(own, tracker.chances_of_moves(before.actor), strict=True):
                self._found[row] = moves[tracker.rows["move"][row]] + _FLOOR
        return self._found[number]


def _is_open_fold(move: Move) -> bool:
    return move[1] == FOLD and not move[0].legal.to_call


def _chances(solution: StreetSolution, line: Line, action: Action) -> Floats:
    return np.asarray(solution.strategy(line)[solution.actions(line).index(action)])


def _wanting(held: Floats, sound: Floats, human: Floats) -> float:
    """Return the share of the people who take an action that its range must take in."""
    enough = min(_RARE, _RARE_BESIDE_PEOPLE * float(held @ human))
    return max(enough - float(held @ sound), 0) / enough


def _narrowed(weights: Floats, chances: Floats) -> Floats:
    narrowed = weights * chances + 1e-12 * (chances > 0)
    return np.asarray(narrowed / narrowed.sum())


def _shape(root: Betting, moves: Sequence[Move], betting: Betting, played: Action | None) -> Shape:
    """Heads-up, only unusual sizes count, so that the decisions of a street share a solve."""
    line = tuple(as_in_tree(*move) for move in moves)
    is_heads_up, sizes = len(root.live_seats) == 2, []
    for number, (before, action) in enumerate([*moves, (betting, played or FOLD)]):
        action, is_known = as_in_tree(before, action), is_heads_up or before is betting
        if action.amount and not (is_known and action in usual_raises(before)):
            sizes.append((line[:number], action))
    return Shape(tuple(sizes), () if is_heads_up else line)


def _packed(ranges: Ranges) -> bytes:
    return np.array([ranges[seat] for seat in sorted(ranges)], float).tobytes()


@lru_cache(maxsize=8)
def _solved(
    setup: Setup,
    actions: Line,
    board: Cards,
    terms: Terms,
    effort: Effort,
    held: bytes,
    shape: Shape,
) -> StreetSolution:
    root = Betting.replay(setup, actions)
    ranges = dict(zip(root.live_seats, np.frombuffer(held).reshape(-1, HOLDING_COUNT), strict=True))
    return converged(solver_for(root, board, ranges, terms, shape, effort), shape, effort)
