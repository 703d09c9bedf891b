from datetime import UTC, datetime

import pytest

from agents.histories.formats import read_history
from agents.histories.results import Failed, Skipped
from tests.agents.histories.samples import ACPC, nets, only

HEADING = "# name/game/hands/seed final /games/{}.game 1000 0\n#--t_hand 600000\n"


def test_a_raise_counts_all_that_was_put_in_since_the_deal():
    hand = only(ACPC)
    assert nets(hand) == {"Ann": -50, "Bob": 1350, "Cat": -1300}
    assert [action.amount for action in hand.actions if action.amount] == [300, 200, 500, 1000]
    assert (hand.setup.stacks, hand.setup.blinds) == ((20_000,) * 3, (50, 100, 0))


def test_a_heading_a_time_and_a_score():
    text = HEADING.format("holdem.nolimit.3p") + ACPC.replace("\n", " # 1709325000.25\n")
    hand = only(text + "SCORE:-50|1350|-1300:Ann|Bob|Cat\n")
    assert (hand.table, hand.played_at) == ("final", datetime(2024, 3, 1, 20, 30, tzinfo=UTC))
    assert nets(hand) == nets(ACPC)


@pytest.mark.parametrize(
    ("state", "is_limit", "net"),
    [
        ("rc/crc/rf:AhKh|QsQd/Kd7s2c/5h:30|-30", True, (30, -30)),
        ("f:AhKh|QsQd:5|-5", True, (5, -5)),
        ("f:AhKh|QsQd:50|-50", False, (50, -50)),
        ("r20000c///:AhKh|QsQd/Kd7s2c/5h/3d:20000|-20000", False, (20_000, -20_000)),
    ],
)
def test_heads_up_limit_and_no_limit(state, is_limit, net):
    hand = only(f"STATE:0:{state}:Ann|Bob")
    assert (hand.setup.is_limit, hand.net) == (is_limit, net)


def test_half_chips_are_kept():
    text = "STATE:0:cfc/cc/cc/cc:9c4d|AhKh|AsKs/Kd7s2c/5h/3d:-5|2.5|2.5:Ann|Bob|Cat"
    assert nets(text) == {"Ann": -5, "Bob": 2.5, "Cat": 2.5}


def test_toy_games_are_named():
    text = HEADING.format("leduc") + "STATE:0:rf:As|Ks:1|-1:Ann|Bob"
    assert only(text) == Skipped("0", "Leduc poker is not Texas hold'em")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1350|-1300", "-1300|1350", "the result recorded for Cat does not follow from the play"),
        ("1350", "1351", "the results '-50|1351|-1300' do not follow from ACPC blinds and stacks"),
        ("r300", "r150", "action 1: a bet or raise to 150 is below the minimum of 200"),
        ("r300", "x", "'xfc/r500r800r1300c/cc/cc' is not ACPC betting"),
        ("|Cat", "", "the hand is cut off or damaged: it has 2 names, 3 hands and 3 results"),
    ],
)
def test_faults_are_named(old, new, cause):
    assert list(read_history(ACPC + ACPC.replace(old, new))) == [only(ACPC), Failed(2, cause)]
