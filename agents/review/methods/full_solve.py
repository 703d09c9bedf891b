"""Valuing a heads-up turn or river by solving the rest of the hand, holding by holding."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from agents.cards.deck import format_cards
from agents.kernels import Floats
from agents.review.annotation import Method
from agents.review.question import Appraisal, Question, Ranges, is_ordinary_all_in, with_own_holding
from agents.rules.betting import CALL, FOLD, Action, Betting
from agents.rules.engine import RIVER
from agents.solving.blueprint.situations import effective_all_in
from agents.solving.postflop.converge import converge
from agents.solving.postflop.plan import Plan
from agents.solving.postflop.solver import Solver
from agents.solving.postflop.spot import ALL_IN, Spot
from agents.strength.showdown import weight_met

# By whether it is the river and whether the pass is deep: the target in per cent of the pot, and
# the most iterations.
_EFFORTS = {
    (True, False): (0.02, 3000),
    (True, True): (0.01, 6000),
    (False, False): (0.7, 80),
    (False, True): (0.3, 200),
}
_LEAST_WEIGHT = 0.003  # of the likeliest holding. The rest cost more time than they tell
_DEEPEST = 30  # pots behind. More would add nothing but ever longer lines of raises
_ERROR_TO_EXPLOITABILITY = 2
# In pots. Many answers to a bet that is not made are equally sound, and its EV differs among them.
_UNUSED_BET_ERROR, _UNUSED = 0.007, 0.01


class _WeighedSpot(Spot):
    """Its ranges are given as they are, and not as text."""

    weights: Any

    @cached_property
    def ranges(self) -> tuple[Floats, Floats]:
        return self.weights[0], self.weights[1]


def by_solving(
    question: Question, ranges: Ranges, effort: tuple[float, int] | None = None
) -> Appraisal:
    betting, (rival,) = question.betting, question.rivals
    target, iterations = effort or _EFFORTS[betting.street == RIVER, question.is_deep]
    spot = _spot(question, with_own_holding(question, ranges))
    solver = Solver(Plan(spot, target))
    reached = converge(solver, iterations=iterations)[-1].exploitability_pct
    root = solver.plan.tree.root
    theirs = spot.ranges[1 - root.player]
    evs = solver.action_values() / weight_met(theirs / theirs.sum()).clip(1e-12)
    places = _places(question, root.labels)
    rows, actions = list(places.values()), list(places)
    is_fold = np.array([action == FOLD for action in actions])
    chances = solver.strategy(root)[rows, question.holding]
    is_unused_bet = (chances < _UNUSED) & [action.amount > 0 for action in actions]
    error = _ERROR_TO_EXPLOITABILITY * max(reached, target) / 100
    errors = np.hypot(error, _UNUSED_BET_ERROR * is_unused_bet) * question.pot
    return Appraisal(
        Method.SOLVE,
        f"Solved to within {max(reached, 0.01):.2f}% of the pot. ± is the usual error of that.",
        actions,
        np.where(is_fold, 0, evs[rows, question.holding]),
        np.where(is_fold, 0, errors),
        chances * ~(is_fold & (not betting.legal.to_call)),
        lambda action: {rival: solver.strategy(root.children[places[action]])[0]},
    )


def _spot(question: Question, ranges: Ranges) -> Spot:
    """Its root is the decision."""
    betting, terms, played = question.betting, question.terms, question.played
    matched, line = _leading_up(betting)
    stack = effective_all_in(betting) - matched
    stack = min(stack, max(_DEEPEST * question.pot, 3 * played.amount))
    is_first = betting.actor == betting.live_seats[0]
    weights = [ranges[seat] for seat in betting.live_seats]
    all_in = [ALL_IN] * is_ordinary_all_in(betting)
    river = [35, 75, 150] if betting.street == RIVER else [60]
    sizes = {"turn": [33, 80], "river": river}
    wager = min(played.amount - matched, stack)
    menus = {name: {"bet": bets + all_in, "raise": [70, *all_in]} for name, bets in sizes.items()}
    if betting.street < RIVER:
        menus["river"] = {"bet": [*river, *all_in], "raise": [100]}
    min_bet = betting.setup.min_bet
    return _WeighedSpot.model_validate(
        {
            "board": format_cards(question.view.board),
            "oop_range": "",
            "ip_range": "",
            "weights": [each * (each >= _LEAST_WEIGHT * each.max()) for each in weights],
            "pot": question.pot - sum(line[-2:]),
            "effective_stack": stack,
            "structure": betting.setup.structure.value,
            "min_bet": min_bet if betting.setup.is_limit else min([min_bet, *line]),
            "sizes": menus,
            "rake": {"percent": 100 * terms.rake_share, "cap": terms.rake_cap},
            "played": ["check"] * (is_first == len(line) % 2) + [f"raise {to}" for to in line],
            "added": [f"raise {wager}"] * (wager > max(line, default=0)),
        }
    )


def _leading_up(betting: Betting) -> tuple[int, list[int]]:
    """How much of each player's bet counts as pot, and the bets on top that lead to the decision.

    What is owed counts as one bet. In limit the earlier ones stay too, as they count to the cap.
    """
    setup, own, owed = betting.setup, betting.bets[betting.actor], betting.legal.to_call
    if not owed:
        return own, []
    count = min(own // setup.big_bet, max(betting.raises - 1, 0)) if setup.is_limit else 0
    kept = count * setup.big_bet
    return own - kept, [*(setup.big_bet * (place + 1) for place in range(count)), kept + owed]


def _places(question: Question, labels: Sequence[str]) -> dict[Action, int]:
    """The root's actions as they would be at the table, each with its place among the labels."""
    betting, played = question.betting, question.played
    (matched, _), found = _leading_up(betting), dict[Action, int]()
    for place, label in enumerate(labels):
        verb, _, amount = label.partition(" ")
        action = FOLD if verb == "fold" else CALL
        if amount:
            action = betting.raise_near(matched + int(amount))
        found.setdefault(action, place)
    if played not in found:  # more than the other player has, or a fold where checking was free
        largest = max(found)
        found[played] = found.pop(largest) if played.amount and largest.amount else found[CALL]
    return dict(sorted(found.items()))
