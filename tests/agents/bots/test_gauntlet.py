import numpy as np

from agents.bots.catalogue import preset_bot
from agents.rules.games import GAMES
from benchmarks.gauntlet import HABITS, gains


def mean_gains(habits, deals):
    rng, bot = np.random.default_rng(1), preset_bot("blueprint")
    return np.mean([gains(bot, GAMES["nolimit6"], habits, rng) for _ in range(deals)], axis=0)


def test_a_habit_that_changes_nothing_gains_nothing_and_always_folding_loses():
    plain, folding = mean_gains(
        [lambda _, own: own, lambda seen, _: seen.betting.check_or_fold()], 150
    )
    assert plain == 0 > folding


def test_every_habit_is_legal_and_changes_some_hand():
    assert mean_gains(list(HABITS.values()), 30).all()
