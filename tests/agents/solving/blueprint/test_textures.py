import numpy as np
import pytest

from agents.cards.deck import mask_of, parse_cards
from agents.rules.betting import BOARD_SIZES
from agents.solving.blueprint.textures import TEXTURES, texture_of, textures_of

# Each line has boards of one texture, and no two lines share theirs.
FLOPS = (
    "KcKdTh AcAd2h Ac5d5h QcQdQh",
    "7c7d2h Kc4d4h 9c9d9h",
    "Ah8h3h 7h6h5h",
    "9c8d6h 5c4d2h Tc8c6h",
    "KcQdTh Jc9d8h Ac4d2h",
    "Ac9d4h AcKc7h",
    "Kc8d3h QcJc4h",
    "Jc6d2h 9c4c2h",
)
LATER = (
    "Ah8h3hJh Ah8h3hJh3c",
    "9c8d6h5s AcKd4h3s2s",
    "Kh8h3cJh Kh8h3c3dJh",
    "Kh8h3hJc Kh8h3cJh2d",
    "Kc8d3h8s AcAd7h2s9c",
    "Qc8d3h8s 7c7d2h2s9c",
    "Ac8d3h7s Qc8d3hJs2c",
    "Kc8d3h7s Tc8d3h2s7c",
)


@pytest.mark.parametrize("kinds", [FLOPS, LATER])
def test_boards_that_play_alike_share_a_texture(kinds):
    found = [{texture_of(parse_cards(board)) for board in line.split()} for line in kinds]
    assert sorted(map(sorted, found)) == [[texture] for texture in range(TEXTURES)]


def test_training_and_play_agree_whatever_the_suits_are_called():
    rng = np.random.default_rng(1)
    rivers = np.array([rng.permutation(52)[:5] for _ in range(200)])
    masks = [[mask_of(river[:size]) for river in rivers.tolist()] for size in BOARD_SIZES]
    renamed = (rivers // 4 * 4 + rng.permutation(4)[rivers % 4]).tolist()
    played = [[texture_of(tuple(river[:size])) for size in BOARD_SIZES] for river in renamed]
    assert textures_of(np.array(masks)).tolist() == played
