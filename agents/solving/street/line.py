"""Walking a hand from street to street: each action narrows a range, by the solve of its street.

A street is solved from its start, with the sizes that have been played so far. Where the solution
hardly ever takes an action, its range comes from the model of people, and the rest of the street
is solved afresh from there. A large overbet keeps the solution's range, however rare it is: the
model knows too few of them, and would have them called with any pair.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.special import softmax

from agents.cards.deck import CLASS_OF, HOLDING_COUNT, Cards, unblocked
from agents.kernels import Floats
from agents.modelling.situations import SIZE_EDGES
from agents.rules.betting import BOARD_SIZES, FOLD, Action, Betting
from agents.rules.engine import FLOP, NOBODY
from agents.rules.hand import forced_checks
from agents.rules.setup import Setup
from agents.rules.terms import Terms
from agents.solving.opponents import last_move_chances
from agents.solving.preflop.line import Conditions, read_line
from agents.solving.rounds import Line
from agents.solving.street.efforts import Effort, converged, solver_for
from agents.solving.street.menu import as_in_tree, usual_raises
from agents.solving.street.solution import StreetSolution
from agents.solving.street.tree import Shape

Ranges: TypeAlias = dict[int, Floats]  # by live seat, as an onlooker reads them. Each adds up to 1
Move: TypeAlias = tuple[Betting, Action]

# An action is out of the solution where it is rarer than both: a share of the range, and a share
# of how often people take it.
RARE, _RARE_BESIDE_PEOPLE = 0.03, 0.5
_TEMPERATURE = 0.03  # of a quantal response, in pots
_FLOOR = 1e-4
_LARGE_OVERBET = SIZE_EDGES[-1]  # pots: the model of people does not tell larger sizes apart
_SOFT_BESIDE_OVERBET = 0.25  # the softened range's weight, beside the solution's


class _Softening(NamedTuple):
    """How an action's range is widened before the next street takes it over.

    A solution is one of many that are nearly as good, and its ranges alone foretell real players'
    cards badly.
    """

    quantal: float  # the share that comes from a quantal response to the solution's EVs
    human: float  # how much of the model of people is added

    def applied(self, sound: Floats, evs: Floats, place: int, people: Floats) -> Floats:
        """`evs` are in pots, and the action is in their row `place`."""
        response = softmax(evs / _TEMPERATURE, axis=0)[place]
        return np.asarray(sound + self.quantal * (response - sound) + self.human * people)


_PREFLOP, _POSTFLOP = _Softening(0.5, 0.15), _Softening(0.6, 0.5)
_OWN = _Softening(0, 0.005)  # not nothing, as a bot may have fallen back on other play


class RangeEstimate(NamedTuple):
    ranges: Ranges
    unusual: tuple[Move, ...]  # that the solution hardly ever makes


@dataclass(frozen=True)
class StreetAdvice:
    """The solution behind a decision after the flop."""

    solution: StreetSolution
    line: Line  # from its root to the decision
    estimate: RangeEstimate  # at the decision
    carried: Ranges  # the same ranges, as the next street would take them over


class _Walk:
    """Everyone's range, along a line of one solution."""

    def __init__(
        self,
        ranges: Ranges,
        unusual: tuple[Move, ...],
        carried: Ranges | None = None,
        line: Line = (),
    ) -> None:
        self.ranges, self.carried = dict(ranges), dict(carried or ranges)
        self.unusual, self.line = unusual, line

    def take(self, move: Move, solution: StreetSolution, board: Cards) -> bool:
        """Narrow the mover's range, and return whether the solution still holds after the move."""
        line, seat, action = self.line, move[0].actor, as_in_tree(*move)
        self.line += (action,)
        if action == FOLD or action not in solution.actions(line):
            return action in solution.actions(line)
        place, human = solution.actions(line).index(action), _as_people_play(move, board)
        sound, evs, held = solution.strategy(line)[place], solution.evs(line), self.ranges[seat]
        often, theirs = float(held @ sound), float(held @ human)
        wanting = max(1 - often / min(RARE, _RARE_BESIDE_PEOPLE * theirs), 0)
        softening = _POSTFLOP._replace(human=max(wanting, _POSTFLOP.human))
        soft = softening.applied(sound, evs / solution.pot(line), place, human)
        self.unusual += (move,) * (wanting * theirs > often)
        if wanting and _is_large_overbet(move[0], action):
            wanting, soft = 0, sound + _SOFT_BESIDE_OVERBET * often / (held @ soft) * soft
        self.ranges[seat] = _narrowed(held, sound + wanting * human)
        self.carried[seat] = _narrowed(self.carried[seat], soft)
        return wanting == 0


def advise(
    betting: Betting,
    board: Cards,
    terms: Terms,
    effort: Effort,
    played: Action | None = None,
    reader: int | None = None,
) -> StreetAdvice:
    """Solve the actor's decision, with any size that they `played`. Stacks must be known.

    Earlier streets of a multiway pot are read by the actor's solves, or else by the `reader`'s.
    """
    seat = betting.actor if reader is None else reader
    return _advice(betting, board, terms, effort, played, seat)


def _advice(
    betting: Betting, board: Cards, terms: Terms, effort: Effort, played: Action | None, seat: int
) -> StreetAdvice:
    moves = [move for move in betting.steps if move[0].street == betting.street]
    root = moves[0][0] if moves else betting
    walk = _Walk(*ranges_at_start(root, board, terms, effort, seat))
    while True:
        kept = next((n for n, move in enumerate(moves) if _is_open_fold(move)), len(moves))
        last = (betting, played) if kept == len(moves) else (moves[kept][0], None)
        shape, held = _shape(root, moves[:kept], *last), _packed(walk.ranges, root)
        solution = _solved(root.setup, root.actions, board, terms, effort, held, shape)
        walk.line = ()
        stop = next((n for n, m in enumerate(moves) if not walk.take(m, solution, board)), None)
        if stop is None:
            estimate = _of_those_in(betting, walk.ranges, walk.unusual)
            return StreetAdvice(solution, walk.line, estimate, walk.carried)
        root, moves = moves[stop][0].step(moves[stop][1]), moves[stop + 1 :]


def ranges_at_start(
    betting: Betting, board: Cards, terms: Terms, effort: Effort, seat: int
) -> RangeEstimate:
    """Return the ranges with which the street began, by the solves of that seat's decisions."""
    earlier = [move for move in betting.steps if move[0].street < betting.street]
    is_multiway = any(len(before.live_seats) > 2 for before, _ in earlier if before.street)
    actions, seen = tuple(a for _, a in earlier), board[: BOARD_SIZES[betting.street - 1]]
    reader = seat if is_multiway else NOBODY
    ranges, unusual = _at_end(betting.setup, actions, seen, terms, effort, reader)
    possible = unblocked(board).astype(float)
    return RangeEstimate(
        {each: _narrowed(held, possible) for each, held in ranges.items()}, unusual
    )


@lru_cache(maxsize=128)
def _at_end(
    setup: Setup, actions: Line, board: Cards, terms: Terms, effort: Effort, seat: int
) -> RangeEstimate:
    """Nobody raised after the seat's last decision, so its solve mostly holds the rest too."""
    after = Betting.replay(setup, actions)
    if after.street == FLOP:
        return ranges_at_the_flop(after, terms)
    moves = [move for move in after.steps if move[0].street == after.street - 1]
    last = len(moves) - 1
    own = max((n for n, (before, _) in enumerate(moves) if before.actor == seat), default=last)
    for first in (own, last):
        advice = _advice(moves[first][0], board, terms, effort, moves[first][1], seat)
        walk, solution = _Walk(*advice.estimate, advice.carried, advice.line), advice.solution
        holds = all(walk.take(move, solution, board) for move in moves[first:last])
        if first == last or (holds and as_in_tree(*moves[last]) in solution.actions(walk.line)):
            break
    walk.take(moves[last], solution, board)
    return _of_those_in(after, walk.carried, walk.unusual)


def ranges_at_the_flop(betting: Betting, terms: Terms, player: int = NOBODY) -> RangeEstimate:
    """A `player` is known to play the preflop solver's solutions, so their range stays sharp."""
    ranges = {seat: np.full(HOLDING_COUNT, 1 / HOLDING_COUNT) for seat in betting.live_seats}
    unusual: list[Move] = []
    if not forced_checks(betting):
        steps = read_line(betting, Conditions(terms))
        for (before, action), step in zip(betting.steps, steps, strict=True):
            if before.actor in ranges:
                chances = step.chances[CLASS_OF]
                if step.evs is not None:
                    evs = step.evs[:, CLASS_OF] * before.setup.big_blind / before.pot
                    human = _as_people_play((before, action), ())
                    softening = _OWN if before.actor == player else _PREFLOP
                    chances = softening.applied(chances, evs, 0, human)
                ranges[before.actor] = _narrowed(ranges[before.actor], chances)
                unusual += [(before, action)] * step.is_unusual
    return _of_those_in(betting, ranges, unusual)


def _of_those_in(betting: Betting, ranges: Ranges, unusual: Sequence[Move]) -> RangeEstimate:
    live = betting.live_seats
    moves = tuple(move for move in unusual if move[0].actor in live)
    return RangeEstimate({seat: ranges[seat] for seat in live}, moves)


def _as_people_play(move: Move, board: Cards) -> Floats:
    return last_move_chances(move[0].step(move[1]), board) + _FLOOR


def _is_large_overbet(before: Betting, action: Action) -> bool:
    pots = (action.amount - before.top_bet) / (before.pot + before.legal.to_call)
    return bool(pots > _LARGE_OVERBET)


def _is_open_fold(move: Move) -> bool:
    return move[1] == FOLD and not move[0].legal.to_call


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


def _packed(ranges: Ranges, root: Betting) -> bytes:
    return np.array([ranges[seat] for seat in root.live_seats], float).tobytes()


@lru_cache(maxsize=12)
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
    rows: Floats = np.frombuffer(held).reshape(-1, HOLDING_COUNT)
    ranges = dict(zip(root.live_seats, rows, strict=True))
    return converged(solver_for(root, board, ranges, terms, shape, effort), shape, effort)
