from functools import reduce

import pytest

from agents.errors import RuleError
from agents.rules.betting import Betting, Pot, raise_to
from agents.rules.deal import secure_deck
from agents.rules.hand import Hand
from agents.rules.setup import Setup, Structure
from agents.rules.tournament import blinds_at
from tests.hands import SHOWDOWN, actions, phh, read_one


def after(played, stacks, **options):
    start = Betting.start(Setup.standard(stacks, 5, 10, **options))
    return reduce(Betting.after, actions(played), start)


@pytest.mark.parametrize(
    ("holes", "board", "net"),
    [
        ("As3d QhQc", "2h4c5sKd8h", (40, -40)),  # the wheel
        ("AsAd 3h2c", "7h8c9sTdJh", (0, 0)),  # the board plays
        ("Kc3s Kd4s", "As9s8sJs2h", (-40, 40)),  # a flush's fifth card
        ("QhKd QcAd", "Qs7h7c2d2s", (-40, 40)),  # the kicker beside two pair
    ],
)
def test_showdowns(holes, board, net):
    assert read_one(phh([40, 40], holes, f"p2 cbr 40, p1 cc, d db {board}")).net == net


def test_heads_up_the_button_is_first_before_the_flop_and_last_after_it():
    assert after("", [500, 500]).bets == [10, 5]
    assert [after(played, [500, 500]).actor for played in ("", "c", "c c")] == [1, 0, 0]


def test_a_straddler_acts_last_and_may_raise():
    assert after("", [500] * 4, straddle=20).actor == 3
    option = after("c c c", [500] * 4, straddle=20)
    assert (option.actor, option.legal.to_call, option.legal.max_raise) == (2, 0, 500)


def test_an_ante_is_no_part_of_a_bet():
    betting = after("", [500] * 3, ante=3)
    assert (betting.pot, betting.legal) == (24, (10, 20, 497))


def test_a_raise_is_at_least_the_last_one():
    with pytest.raises(RuleError, match="below the minimum of 70"):
        after("40 69", [500] * 3)


def test_a_short_all_in_reopens_the_betting_only_for_those_yet_to_act():
    assert after("40 55", [55, 500, 500]).legal == (45, 85, 500)
    with pytest.raises(RuleError, match="does not reopen"):
        after("40 55 c", [55, 500, 500]).after(raise_to(200))


def test_short_all_ins_that_add_up_to_a_raise_reopen_it():
    assert after("40 c 55 70", [55, 70, 500, 500]).legal == (30, 100, 500)


def test_limit_has_fixed_sizes_and_a_cap():
    limit = {"stacks": [500] * 2, "structure": Structure.FIXED_LIMIT}
    assert after("20 30 40", **limit).legal == (10, 0, 0)
    assert after("c c c c", **limit).legal == (0, 20, 20)


def test_side_pots_and_the_uncalled_part_of_a_bet():
    betting = after("900 c c c", [50, 120, 900, 300])
    assert betting.pots == [Pot(200, (0, 1, 2, 3)), Pot(210, (1, 2, 3)), Pot(360, (2, 3))]
    assert betting.stacks[2] == 600
    assert betting.winnings([9, 9, 1, 2]) == (100, 310, 0, 360)


def test_odd_chips_go_to_the_first_winner_left_of_the_button():
    assert after("c f c" + " c" * 6, [500] * 3).winnings([0, 7, 7]) == (0, 13, 12)


def test_the_last_raiser_on_the_river_shows_first():
    assert after("c c c" + " c" * 6 + " c 20 c c", [500] * 3).showdown_order == [1, 2, 0]


def test_blinds_always_rise():
    levels = [blinds_at(level, 5)[1] for level in range(30)]
    assert levels[:4] == [10, 14, 20, 30]
    assert levels == sorted(set(levels))


def test_live_decks_are_whole_and_differ():
    assert sorted(secure_deck()) == list(range(52))
    assert secure_deck() != secure_deck()


def test_a_seat_sees_only_its_own_and_shown_cards():
    assert [len(hole) for hole in read_one(SHOWDOWN).seen_by(0).holes] == [2, 2, 0]


def test_hand_format_1_still_opens():
    stored = {
        "format": 1,
        "setup": {"stacks": [100, None], "blinds": [2, 1], "min_bet": 2, "antes": [0, 0]},
        "players": [{"name": "a", "identity": "a"}, {"name": "b", "identity": "b"}],
        "holes": [[51, 50], []],
        "board": [],
        "actions": [[2, 6], [0, 0]],
        "winnings": [0, 4],
        "played_at": "2026-01-02T03:04:05Z",
    }
    hand = Hand.from_json(stored)
    assert hand.net == (-2, 2)
    assert Hand.from_json(hand.to_json()) == hand
