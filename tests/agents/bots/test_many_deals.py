"""The benchmarks' estimate of what a change of strategy gains, where the answer is known."""

from dataclasses import replace

import numpy as np
import pytest

from agents.arena.estimates import Estimate
from agents.arena.local_best_response import LocalBestResponse
from agents.bots.catalogue import preset_bot
from agents.cards.deck import CLASS_OF, HOLDINGS, unblocked
from agents.play.bot import Budget, Memory
from agents.rules.betting import CALL
from agents.rules.engine import RIVER
from agents.rules.games import GAMES
from agents.rules.setup import Setup
from benchmarks.advantage import playing_as
from benchmarks.local_best_response import responding_to
from benchmarks.many_deals import gains
from tests.hands import view

_ACES_EQUITY = 0.852  # against any two cards


def among_callers(change, setup, rounds):
    caller, rng = preset_bot("always-call"), np.random.default_rng(1)
    return Estimate.of([gains(caller, [change], setup, rng)[0] for _ in range(rounds)])


def test_a_style_gains_nothing_on_itself():
    bot, rng = preset_bot("blueprint"), np.random.default_rng(1)
    assert gains(bot, [playing_as("blueprint")], GAMES["nolimit2"], rng) == 0


def test_folding_among_callers_costs_the_small_blind_once_a_round():
    mean, ci95 = among_callers(playing_as("always-fold"), GAMES["nolimit3"], 10)
    assert abs(mean + 50 / 3) < 1.5 * ci95 < 3


def test_shoving_aces_into_a_caller_on_the_river_wins_their_equity():
    def shove_aces(view, rows):
        if view.betting.street != RIVER or view.betting.raises:
            return rows
        all_in = view.betting.raise_near(view.betting.legal.max_raise)
        return {CALL: 1.0 * (CLASS_OF != 0), all_in: 1.0 * (CLASS_OF == 0)}

    mean, ci95 = among_callers(shove_aces, Setup.standard([1100] * 2, 50, 100), 40)
    expected = 100 * 6 / 1326 * 10 * (2 * _ACES_EQUITY - 1)
    assert abs(mean - expected) < 1.5 * ci95 < expected / 2


@pytest.mark.parametrize(
    ("line", "board"),
    [
        ("250 c c c", "Kh9h4c2d"),
        ("250 c c 165 c c c c", "Kh9h4c2d7s"),
        ("250 c c c 200", "8s7s5d2c"),
    ],
)
def test_local_best_response_for_a_range_chooses_as_the_arenas_does(line, board):
    bot, rng = preset_bot("blueprint"), np.random.default_rng(1)
    seen, arenas = view("", line, board, GAMES["nolimit2"]), LocalBestResponse(bot, "fcpa", (2, 3))
    rows, memory = responding_to(bot)(seen, {}), Memory()
    for before, action in seen.betting.steps:
        earlier = replace(seen, betting=before, board=seen.board[: before.board_size])
        memory = arenas.observe_action(earlier, memory, action)
    for holding in rng.choice(np.flatnonzero(unblocked(seen.board)), 40):
        dealt = replace(seen, hole=tuple(HOLDINGS[holding].tolist()))
        evs = arenas.decide(dealt, memory, Budget(), rng).evs
        (chosen,) = (action for action, row in rows.items() if row[holding])
        assert evs[chosen] == pytest.approx(max(evs.values()), abs=0.5)


def test_unequal_stacks_are_refused():
    with pytest.raises(ValueError, match="side pots"):
        among_callers(playing_as("always-fold"), Setup.standard([500, 900], 50, 100), 1)
