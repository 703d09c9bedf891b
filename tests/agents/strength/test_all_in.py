from itertools import combinations

import numpy as np
import pytest

from agents.cards.deck import parse_cards
from agents.cards.evaluator import evaluate
from agents.cards.ranges import parse_range
from agents.strength.all_in import all_in_adjusted
from agents.strength.equity import equity
from tests.hands import SHOWDOWN, phh, read_one

HOLES, RUNOUT = "9c9d AhKh QsJs", "d db Th7s2h, d db 5d, d db 3c"


@pytest.mark.parametrize(
    ("before", "after", "board"),
    [
        ("d db Th7s2h", "d db 5d, d db 3c", "Th7s2h"),
        ("d db Th7s2h, p1 cc, p2 cc, p3 cc, d db 5d", "d db 3c", "Th7s2h5d"),
    ],
)
def test_side_pots_are_shared_as_every_runout_would_share_them(before, after, board):
    play = f"p3 cc, p1 cc, p2 cc, {before}, p1 cbr 48, p2 cbr 118, p3 cc, {after}"
    hand, board = read_one(phh([50, 120, 200], HOLES, play)), parse_cards(board)
    deck = set(range(52)) - {*board, *sum(hand.holes, ())}
    won = [
        hand.betting.winnings([evaluate(hole + board + rest) for hole in hand.holes])
        for rest in combinations(deck, 5 - len(board))
    ]
    assert all_in_adjusted(hand) == pytest.approx(np.mean(won, axis=0) - [50, 120, 120])


def test_heads_up_before_the_flop_is_exact_and_pays_the_rake():
    play = f"p3 cbr 100, p1 f, p2 cc, {RUNOUT}"
    hand = read_one(phh([100] * 3, HOLES, play, winnings=[0, 191, 0]))
    shares = equity([parse_range("AhKh"), parse_range("QsJs")]).equities
    assert all_in_adjusted(hand) == pytest.approx([-1, *(191 * each - 100 for each in shares)])


def test_three_ways_before_the_flop_is_sampled_closely():
    hand = read_one(phh([100] * 3, HOLES, f"p3 cbr 100, p1 cc, p2 cc, {RUNOUT}"))
    shares = equity([parse_range(hole) for hole in HOLES.split()], exact=True).equities
    assert all_in_adjusted(hand) == pytest.approx([300 * each - 100 for each in shares], abs=4)
    assert sum(all_in_adjusted(hand)) == pytest.approx(0, abs=1e-9)


def test_nothing_is_adjusted_with_no_cards_to_come_or_a_hand_unknown():
    play = f"p3 cbr 100, p1 f, p2 cc, {RUNOUT}"
    unknown = phh([100] * 3, "9c9d AhKh ????", play, winnings=[0, 201, 0])
    assert all_in_adjusted(read_one(SHOWDOWN)) is None
    assert all_in_adjusted(read_one(unknown)) is None
