import numpy as np
import pytest

from agents.cards.deck import mask_of
from agents.rules.engine import FLOP, TURN
from agents.solving.blueprint.library import card_buckets
from agents.solving.blueprint.lookup import locate


@pytest.mark.parametrize("street", [FLOP, TURN])
def test_a_kernel_finds_a_board_where_python_does(street):
    rng, cards = np.random.default_rng(1), card_buckets()
    boards = np.array([mask_of(rng.permutation(52)[: street + 2].tolist()) for _ in range(300)])
    found = [locate(cards.boards(street), int(board)) for board in boards]
    assert np.array_equal(np.transpose(found), cards.locate(street, boards))
