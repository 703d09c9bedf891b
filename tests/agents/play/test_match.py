from collections import Counter

import numpy as np
import pytest

from agents.bots.catalogue import preset_bot
from agents.play.bot import Bot, Budget, Decision, Memory, Parameters
from agents.play.match import Entrant, Standings, play_match
from agents.rules.betting import CALL
from agents.rules.games import GAMES

RANDOM = Entrant("random", preset_bot("random"))


class Counting(Bot):
    """Calls, and notes what it was told."""

    def __init__(self):
        super().__init__(Parameters())
        self.results = []

    def decide(self, view, memory, budget, rng):
        assert memory.hand.get("actions", 0) == len(view.betting.steps)
        return Decision({CALL: 1})

    def observe_action(self, view, memory, action, *, is_fallback=False):
        return Memory({"actions": memory.hand.get("actions", 0) + 1}, memory.opponents)

    def observe_result(self, hand, seat, memory):
        self.results.append((hand, seat, memory.opponents.get("hands", 0)))
        return Memory(memory.hand, {"hands": len(self.results)})


def test_a_bot_is_told_every_action_and_no_hidden_card():
    bot = Counting()
    list(play_match([Entrant("counting", bot), *[RANDOM] * 5], GAMES["nolimit6"], 30, seed=1))
    assert [remembered for _, _, remembered in bot.results] == list(range(30))
    assert set(Counter(seat for _, seat, _ in bot.results).values()) == {5}
    for hand, seat, _ in bot.results:
        assert {owner for owner, hole in enumerate(hand.holes) if hole} == {seat, *hand.shown}


def test_a_seed_repeats_on_any_number_of_threads():
    def hands(seed, threads):
        return [p.hand for p in play_match([RANDOM] * 2, GAMES["limit2"], 700, seed, threads)]

    assert hands(1, 1) == hands(1, 3) != hands(2, 1)


def test_standings():
    standings, won = Standings(2), []
    for played in play_match([RANDOM] * 2, GAMES["nolimit2"], 200, seed=1):
        standings.add(played)
        won.append(played.hand.net[played.entrants.index(0)])
    assert standings.bb_per_100(0) == pytest.approx(np.mean(won)) == -standings.bb_per_100(1)
    assert standings.ci95(0) == pytest.approx(1.96 * np.std(won, ddof=1) / np.sqrt(200))


def test_a_budget_stops_at_its_iterations_or_its_deadline():
    assert list(Budget().batches(2500)) == [1000, 1000, 500]
    assert list(Budget(iterations=10).batches(2500)) == [10]
    assert list(Budget(seconds=0).batches(2500)) == [1000]
