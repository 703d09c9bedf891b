import json

import pytest

from agents.histories.formats import read_history
from agents.histories.results import Failed, Skipped
from tests.agents.histories.samples import NETS, nets, ohh, only


def test_reads_a_hand():
    hand = only(ohh())
    assert (nets(hand), hand.hero, hand.currency, hand.shown) == (NETS, 1, "USD", [1, 2])


def test_many_hands_in_a_row_or_in_a_list():
    listed = json.dumps([json.loads(ohh())] * 2)
    assert list(read_history(ohh() * 2)) == list(read_history(listed)) == [only(ohh())] * 2


def test_a_raise_may_be_given_as_what_it_is_to():
    assert only(ohh().replace('"amount": 16', '"amount": 20')) == only(ohh())


def test_a_writers_own_actions_are_passed_over():
    rounds = json.loads(ohh())["ohh"]["rounds"]
    rounds[-1]["actions"] += [{"player_id": 1, "action": "Wins", "amount": 53}]
    assert only(ohh(rounds=rounds)) == only(ohh())


def test_rake_is_exact():
    wins = [{"player_id": 1, "win_amount": 52.7}]
    hand = only(ohh(pots=[{"amount": 53, "rake": 0.1, "jackpot": 0.2, "player_wins": wins}]))
    assert (hand.scale, hand.rake, hand.net) == (100, 30, (-100, 2670, -2600))


def test_a_tournament_is_played_for_chips():
    hand = only(ohh(tournament=True, tournament_info={"tournament_number": 7}))
    assert (hand.tournament, hand.currency) == ("7", "")


def test_omaha_is_named():
    assert only(ohh(game_type="OmahaHiLo")) == Skipped("41", "OmahaHiLo is not Texas hold'em")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Fold"', '"Fold."', "'Fold.' is not an Open Hand History action"),
        ('"player_id": 0', '"player_id": 9', "no player has the id 9"),
        ('"amount": 53', '"amount": 54', "the file's total pot is 54, but the play makes 53"),
        ('"rounds"', '"streets"', "not a valid Open Hand History: 'rounds': field required"),
    ],
)
def test_faults_are_named(old, new, cause):
    assert only(ohh().replace(old, new)) == Failed(1, cause)


def test_a_last_hand_cut_off():
    text = ohh() + ohh()[: ohh().index("Turn")]
    whole, cut = read_history(text)
    assert (nets(whole), cut) == (NETS, Failed(text.count("\n") + 1, "the hand is cut off"))
