import numpy as np
import pytest

from agents.bots.catalogue import preset_bot
from agents.cards.deck import parse_cards
from agents.rules.betting import CALL, FOLD, Betting, raise_to
from agents.rules.games import GAMES
from agents.rules.view import SeatView
from benchmarks.gauntlet import HABITS
from benchmarks.many_deals import rows_of


def decisions():
    betting = Betting.start(GAMES["nolimit6"])
    for action in (FOLD, FOLD, FOLD, raise_to(5 * betting.setup.big_blind // 2), FOLD, CALL, CALL):
        yield SeatView.public(betting, parse_cards("Kd8s3c")[: betting.board_size])
        betting = betting.after(action)


@pytest.mark.parametrize("name", HABITS)
def test_a_habit_is_a_legal_strategy_that_changes_some_decision(name):
    moved = 0
    for view in decisions():
        usual = rows_of(preset_bot("blueprint"), view)
        rows = HABITS[name](view, usual)
        assert all(map(view.betting.allows, rows))
        assert np.allclose(sum(rows.values()), 1)
        moved += sum(abs(row - usual.get(action, 0)).sum() for action, row in rows.items())
    assert moved > 1
