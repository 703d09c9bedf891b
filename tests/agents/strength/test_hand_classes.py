import pytest

from agents.cards.deck import parse_cards
from agents.strength.hand_classes import draw_of, made_hand_of


@pytest.mark.parametrize(
    ("hole", "board", "made", "draw"),
    [
        ("9c9d", "Ks9h4h", "set", "no draw"),
        ("Kc2d", "KsKh4h", "trips", "no draw"),
        ("Kc4d", "Ks9h4h", "two pair", "no draw"),
        ("AcAd", "9s9h4h", "overpair", "no draw"),
        ("KhQh", "Ks9h4h", "top pair", "flush draw"),
        ("TcTd", "Ks9h4h", "middle pair", "no draw"),
        ("2c2d", "KsKh9h9c", "weak pair", "no draw"),
        ("QhJh", "Ks9h4h", "no pair", "combo draw"),
        ("Ac5d", "4s3h9h", "ace high", "gutshot"),
        ("8c7d", "Ks9h6h", "no pair", "open-ended"),
        ("8c7d", "Ks9h6h2c2d", "no pair", "no draw"),
        ("2c2d", "9c8d7h6s5c", "plays the board", "no draw"),
        ("9h9d", "9c8d7h6s5c", "plays the board", "no draw"),
        ("AcAd", "Kh9h7h4h2h", "plays the board", "no draw"),
        ("Tc2d", "9c8d7h6s5c", "straight", "no draw"),
        ("Ac2d", "9c9d9h9s5c", "ace high", "no draw"),
        ("Kc2d", "9c8d7h6s", "no pair", "no draw"),
    ],
)
def test_classes(hole, board, made, draw):
    cards = parse_cards(hole), parse_cards(board)
    assert (made_hand_of(*cards), draw_of(*cards)) == (made, draw)
