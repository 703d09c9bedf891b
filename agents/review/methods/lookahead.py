"""Valuing a heads-up no-limit decision by a solve of its street, which ends in value networks."""

from collections.abc import Mapping, Sequence

import numpy as np

from agents.bots.resolver import shipped_values
from agents.kernels import Floats
from agents.review.annotation import Method
from agents.review.question import (
    LIKE_SIZE,
    Appraisal,
    Question,
    Ranges,
    is_ordinary_all_in,
    with_own_holding,
)
from agents.review.ranges import Clue, read
from agents.review.spots import is_solvable
from agents.rules.betting import FOLD, Action, Betting
from agents.rules.engine import FLOP, RIVER, TURN
from agents.solving.blueprint.situations import effective_all_in
from agents.solving.resolving.groups import holdem_groups
from agents.solving.resolving.lookahead import Line, Lookahead, Menu, including
from agents.solving.resolving.network import check_down
from agents.solving.resolving.scripts import Model, script_of
from agents.solving.resolving.solver import TINY, Rival, Solver

_MENU = Menu(bets=(0.33, 0.8), river_bets=(0.35, 0.75, 1.5), raises=(0.7,))
_QUICK_ITERATIONS, _DEEP_ITERATIONS, _RESPONSE_ITERATIONS = 60, 300, 20
_TREMBLE = 0.01  # of the player's range tries every option, so that each meets a real answer
_ERRORS = {FLOP: 0.03, TURN: 0.03, RIVER: 0.005}  # in pots: see docs/figures.md


def can_solve(question: Question) -> bool:
    """Some rooms allow raises that the rules do not."""
    betting = question.betting
    steps = [step for step in betting.steps if step[0].street == betting.street]
    is_regular = all(before.allows(a) for before, a in [*steps, (betting, question.played)])
    return is_solvable(betting) and is_regular


def usual_actions(betting: Betting) -> list[Action]:
    actions = _MENU(betting)
    if not betting.legal.min_raise or is_ordinary_all_in(betting):
        return actions
    smaller = [action for action in actions if action.amount < effective_all_in(betting)]
    if smaller[-1].amount or betting.raises > 2:
        return smaller
    return [*smaller, betting.raise_by_pot(0.7)]


def with_solved_street(question: Question, clues: Sequence[Clue]) -> list[Clue]:
    """This street's actions, as a solve with their real sizes would take them."""
    betting, board = question.betting, question.view.board
    ours = [c for c in clues if c.before.street == betting.street and len(c.before.live_seats) == 2]
    if not ours:
        return list(clues)
    earlier, line = list(clues[: -len(ours)]), tuple(clue.action for clue in ours)
    played = {line[:place]: action for place, action in enumerate(line)}
    tree = Lookahead(ours[0].before, usual_actions, RIVER, played, question.terms.rake)
    solver = _solver(question, tree, read(earlier, betting.live_seats, board).ranges)
    solver.iterate(_iterations(question, tree))
    return earlier + [
        clue._replace(sound=_strategy(solver, line[:place])[clue.action])
        for place, clue in enumerate(ours)
    ]


def by_lookahead(question: Question, ranges: Ranges) -> Appraisal:
    betting = question.betting
    actions = including(betting, usual_actions(betting), question.played, LIKE_SIZE)
    tree = _tree(question, actions)
    own = Rival(tree.seats.index(betting.actor), None, _TREMBLE, None)
    solver = _solver(question, tree, with_own_holding(question, ranges), own)
    solver.iterate(_iterations(question, tree))
    return _appraisal(question, solver)


def lookahead_against_model(
    question: Question, ranges: Ranges, model: Model, actions: Sequence[Action]
) -> Appraisal:
    """The best response to the model on this street, with sound play after it."""
    tree, board, (rival,) = _tree(question, actions), question.view.board, question.rivals
    player = tree.seats.index(rival)
    script = script_of(model, tree, holdem_groups(board), board, player)
    alone = with_own_holding(question, ranges) | {rival: 0 * ranges[rival]}
    solver = _solver(question, tree, alone, Rival(player, None, 0.0, script))
    return _appraisal(question, solver.iterate(_RESPONSE_ITERATIONS))


def _tree(question: Question, actions: Sequence[Action]) -> Lookahead:
    def choices(betting: Betting) -> Sequence[Action]:
        return actions if betting is question.betting else usual_actions(betting)

    return Lookahead(question.betting, choices, RIVER, {}, question.terms.rake)


def _solver(
    question: Question, tree: Lookahead, ranges: Ranges, rival: Rival | None = None
) -> Solver:
    groups = holdem_groups(question.view.board)
    both = groups.gathered(np.array([ranges[seat] for seat in tree.seats]))[:, None]
    at_leaves = shipped_values().at_end.get(question.betting.street, check_down)
    return Solver(tree, groups, both + TINY * groups.sizes, at_leaves, rival)


def _iterations(question: Question, tree: Lookahead) -> int:
    usual = _DEEP_ITERATIONS if question.is_deep else _QUICK_ITERATIONS
    return usual * (1 if len(tree.stacks) else 2)


def _strategy(solver: Solver, line: Line) -> Mapping[Action, Floats]:
    tree = solver.tree
    reach = solver.reach(tree.players[tree.numbers[line]])[tree.children_of(line), 0] + TINY**3
    chances = (reach / reach.sum(axis=0))[:, solver.groups.of].astype(float)
    return dict(zip(tree.actions[line], chances, strict=True))


def _appraisal(question: Question, solver: Solver) -> Appraisal:
    betting, tree, (rival,) = question.betting, solver.tree, question.rivals
    actions, group = tree.actions[()], solver.groups.of[question.holding]
    values = solver.best_values(tree.seats.index(betting.actor))[tree.children_of(()), 0, group]
    share = _ERRORS[betting.street if len(tree.stacks) else RIVER]
    is_fold = np.array([action == FOLD for action in actions])
    # What the networks get wrong grows with the pot that they are asked about.
    pots = [
        question.pot + max(a.amount - betting.top_bet, 0) + betting.legal.to_call for a in actions
    ]
    return Appraisal(
        Method.LOOKAHEAD,
        f"{solver.iterations} iterations, with a network's values for later streets. ± is the usual"
        " error of that.",
        actions,
        np.where(is_fold, 0, values.astype(float) + betting.spent[betting.actor]),
        np.where(is_fold, 0, share * np.minimum(pots, 2 * question.pot)),
        np.array([row[question.holding] for row in _strategy(solver, ()).values()]),
        lambda action: {rival: _strategy(solver, (action,))[FOLD]},
    )
