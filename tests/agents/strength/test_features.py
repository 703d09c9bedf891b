import pytest

from agents.cards.deck import holding_of, parse_cards
from agents.strength.features import features
from agents.strength.made_hands import Made, made_hand


@pytest.mark.parametrize(
    ("hole", "board", "outs"),
    [
        ("Qh4h", "Kh9h2c", 9),
        ("AcQd", "9h6s2c", 3),
        ("9c8d", "7h6sKc", 8),
        ("9c8d", "6h5sKc", 4),
        ("2c2d", "9h8s7c6d", 0),  # the board's draw is everyone's
        ("Ah4h", "Kh9h2c3d8s", 0),
    ],
)
def test_outs(hole, board, outs):
    assert features(parse_cards(board)).outs[holding_of(parse_cards(hole))] == outs


def test_a_board_that_nothing_beats_is_the_nuts_for_everyone():
    assert features(parse_cards("AsKsQsJsTs")).top[holding_of(parse_cards("2c3d"))] == 0


@pytest.mark.parametrize(
    ("hole", "board", "made"),
    [
        ("7c7d", "Kh7s2c", Made.MONSTER),
        ("AcKd", "Kh7s2c", Made.STRONG_PAIR),
        ("Kc4d", "Kh7s2c", Made.TOP_PAIR),
        ("9c9d", "Kh7s2c", Made.SECOND_PAIR),
        ("AcQd", "Kh7s7c", Made.NOTHING),
        ("AcKd", "Kh7h2h9h", Made.SECOND_PAIR),
    ],
)
def test_made_hands(hole, board, made):
    assert made_hand(parse_cards(hole), parse_cards(board)) == made
