import random

import numpy as np
import pytest
from pokerkit import StandardHighHand

from agents.cards.deck import CARD_MASKS, format_cards, parse_cards
from agents.cards.evaluator import CATEGORY_SHIFT, evaluate, fill_values, halves
from agents.cards.isomorphism import runouts
from agents.cards.labels import describe


def test_category_counts_over_all_seven_card_hands():
    # Every five-card set, joined with every pair of cards above its highest bit.
    fives = np.sort(runouts(())[0])
    low, high = halves(fives)
    bits, counts = np.sort(CARD_MASKS), np.zeros(9, dtype=np.int64)
    for place, sixth in enumerate(bits):
        values = np.empty(np.searchsorted(fives, sixth), dtype=np.int32)
        for seventh in bits[place + 1 :]:
            fill_values(sixth | seventh, low, high, values)
            counts += np.bincount(values >> CATEGORY_SHIFT, minlength=9)
    assert counts.tolist() == [
        23_294_460,
        58_627_800,
        31_433_400,
        6_461_620,
        6_180_020,
        4_047_644,
        3_473_184,
        224_848,
        41_584,
    ]


def test_five_cards_make_7462_different_hands():
    low, high = halves(runouts(())[0])
    values = np.empty_like(low)
    fill_values(0, low, high, values)
    assert len(np.unique(values)) == 7462


def test_orders_hands_as_pokerkit_does():
    rng = random.Random(1)
    decks = [range(52), range(32, 52), [card for card in range(52) if card % 4 < 2]]
    hands = [tuple(rng.sample(rng.choice(decks), rng.randint(5, 7))) for _ in range(2500)]
    ours = [evaluate(cards) for cards in hands]
    theirs = [StandardHighHand.from_game(format_cards(cards)).entry.index for cards in hands]
    assert (
        np.unique(ours, return_inverse=True)[1] == np.unique(theirs, return_inverse=True)[1]
    ).all()


@pytest.mark.parametrize(
    ("hole", "board", "label"),
    [
        ("6h6d", "", "Pocket sixes"),
        ("KsAs", "", "Ace-king suited"),
        ("Ah2c", "3d4s5h", "Straight to the five"),
        ("KhKd", "4s4c9h9d2c", "Two pair, kings and nines"),
        ("KhKd", "Ks4c4h4d", "Kings full of fours"),
        ("AsKs", "QsJsTs", "Royal flush"),
        ("Jd3c", "9s7h2c", "Jack high"),
    ],
)
def test_labels(hole, board, label):
    assert describe(parse_cards(hole), parse_cards(board)) == label
