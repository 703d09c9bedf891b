from math import inf

import pytest

from agents.review.decisions import review_decision, review_hand
from agents.review.grades import grade
from agents.rules.games import GAMES
from tests.hands import SHOWDOWN, actions, phh, read_one, view

RIVER_SHOVE = "250 f f f f c c c c c 9750"


def review(seen, played):
    return review_decision(seen, *actions(played))


@pytest.mark.parametrize(
    ("loss", "stderr", "pot", "expected"),
    [
        (0, 0.1, 10, "best"),
        (0.09, 0, 1, "good"),
        (0.1, 0, 5, "inaccuracy"),
        (0.5, 0, 6, "mistake"),
        (0.5, 0, 7, "inaccuracy"),
        (2, 0, 10, "blunder"),
        (3, 0, 200, "good"),
        (5, 2.5, 10, "good"),
    ],
)
def test_grades(loss, stderr, pot, expected):
    assert grade(loss, stderr, pot) == expected


@pytest.mark.parametrize(
    ("spot", "played"),
    [
        (("AsAd",), "f"),
        (("7c2d",), "10000"),
        (("7c2d", "10000"), "c"),
        (("AsKs", RIVER_SHOVE, "QsJsTs2d7c"), "f"),
        (("4h3h", RIVER_SHOVE, "QsJsTs2d7c"), "c"),
    ],
)
def test_plain_errors_are_blunders(spot, played):
    assert review(view(*spot), played).grade == "blunder"


@pytest.mark.parametrize(
    ("spot", "played"),
    [
        (("7c2d",), "f"),
        (("AsAd",), "250"),
        (("7c2d", "f f f f"), "f"),
        (("7c2d", "f f f f c"), "c"),
        (("7c2d", "250 f f f f"), "f"),
        (("AsKd", "f f f"), "250"),
        (("AsAd", "10000"), "c"),
        (("4h3h", RIVER_SHOVE, "QsJsTs2d7c"), "f"),
    ],
)
def test_plain_good_play_is_not_criticised(spot, played):
    assert review(view(*spot), played).grade in ("best", "good")


def test_options_hold_the_size_played_and_a_fold_worth_nothing():
    found = review(view("AhJh", "250 f f f f c 300", "Kh7h2c"), "1234")
    evs = {option.action: option.ev_bb for option in found.options}
    assert found.played == "raise 12.34"
    assert found.loss_bb == pytest.approx(max(evs.values()) - evs["raise 12.34"])
    assert evs["fold"] == 0
    assert found.pot_odds == pytest.approx(300 / 1150)
    assert [(len(grid), max(grid)) for grid in found.ranges.values()] == [(169, 100)]


def test_limit_offers_one_size():
    found = review(view("AhJh", setup=GAMES["limit2"]), "c")
    assert [option.action for option in found.options] == ["fold", "call", "raise 2"]


def test_cards_that_the_seat_had_not_seen_change_nothing():
    original = list(review_hand(read_one(SHOWDOWN), 1))
    other_holes = SHOWDOWN.replace("9c4d", "AsAd").replace("QsQd", "????")
    assert list(review_hand(read_one(other_holes), 1)) == original
    other_river = list(review_hand(read_one(SHOWDOWN.replace("d db 3d", "d db Qc")), 1))
    assert other_river[:-1] == original[:-1]
    assert other_river[-1] != original[-1]


def test_unknown_stacks_get_sane_values():
    hand = read_one(phh([inf, inf], "AsAd ????", "p2 cbr 500, p1 cbr 5000, p2 f"))
    (found,) = review_hand(hand)
    assert found.played == "raise 2500"
    assert all(0 <= option.ev_bb < 3000 for option in found.options)


def test_a_bomb_pots_checks_tell_nothing_of_a_range():
    play = "p1 cc, p2 cc, d db Kd7s2c, p1 cbr 10, p2 f"
    (first,) = review_hand(read_one(phh([200] * 2, "AhKh ????", play, (0, 0), [5, 5], min_bet=2)))
    assert (first.street, set(first.ranges[1])) == ("flop", {100})
