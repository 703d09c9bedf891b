import numpy as np
import pytest

from agents.cards.deck import HOLDING_OF, holding_of, parse_cards
from agents.cards.evaluator import evaluate
from agents.cards.ranges import CLASS_NAMES, CLASS_SIZES, class_weights, parse_range
from agents.learning.flops.deals import deal_hands, even_boards
from agents.learning.flops.showdowns import showdown_shares
from agents.learning.flops.solving import solve_flops
from agents.solving.preflop.network import (
    flop_surplus,
    meeting,
    seen,
    shipped_weights,
    showdown_correction,
)
from agents.strength.equity import equity
from agents.strength.preflop import matchup_equity, percentiles

RAISER = "22+, A2s+, K5s+, Q8s+, J8s+, T8s+, 97s+, 86s+, 76s, 65s, A7o+, K9o+, QTo+, JTo"
CALLER = (
    "99-22, ATs-A2s, KTs-K2s, Q4s+, J6s+, T6s+, 96s+, 85s+, 74s+, 64s+, 54s, AJo-A5o, K9o+, Q9o+"
)
SHOVERS = ["22+, A2s+, A8o+, KTs+, KQo", "66+, ATs+, AJo+, KQs", "99+, AQs+, AKo"]


def ranges_of(texts):
    ranges = np.array([class_weights(parse_range(text)) for text in texts], np.float32) + 1e-5
    return ranges / (ranges @ CLASS_SIZES)[:, None].astype(np.float32)


def met_by(ranges):
    return meeting(seen(ranges, shipped_weights()), np.arange(len(ranges))[None])


def test_even_boards_have_each_card_once_in_each_place():
    boards = even_boards(1, np.random.default_rng(1))
    assert (np.sort(boards, axis=0) == np.arange(52)[:, None]).all()
    assert all(len(set(board)) == 5 for board in boards.tolist())


def test_sampled_and_shipped_multiway_shares_are_close_to_true_equity():
    ranges, met = ranges_of(SHOVERS), met_by(ranges_of(SHOVERS))
    sampled = showdown_shares(ranges, 20_000, np.random.default_rng(1))[0]
    shipped = (met.shares + showdown_correction(shipped_weights(), met, np.zeros(1)))[0, 0]
    for name in ("AA", "TT", "44", "AKo", "A5s", "KQs", "76s"):
        held = [parse_range(text) for text in (name, *SHOVERS[1:])]
        true = equity(held, samples=200_000, seed=1).equities[0]
        assert sampled[CLASS_NAMES.index(name)] == pytest.approx(true, abs=0.015)
        assert shipped[CLASS_NAMES.index(name)] == pytest.approx(true, abs=0.02)


def test_the_flop_network_agrees_with_a_fresh_solve_of_ranges_that_it_never_saw():
    ranges, rng = ranges_of([CALLER, RAISER]), np.random.default_rng(5)
    solved = solve_flops(np.array([ranges] * 16), 2, deal_hands(even_boards(30, rng), rng)).surplus[
        0
    ]
    met = met_by(ranges)
    shipped = flop_surplus(shipped_weights(), "flop", met, np.full((1, 2), 2.0), np.zeros(1))[0]
    means = (met.chances[0] * solved).sum(axis=1)
    assert means[1] > 0.01, "position is worth something"
    assert means.sum() == pytest.approx(0, abs=0.01)
    error, without = ((met.chances[0] * abs(each)).sum() for each in (shipped - solved, solved))
    assert error < without / 3


def test_in_limit_its_own_network_is_nearer_a_fresh_solve_than_the_no_limit_one():
    ranges, rng = ranges_of([CALLER, RAISER]), np.random.default_rng(5)
    deals, met = deal_hands(even_boards(10, rng), rng), met_by(ranges)
    solved = solve_flops(np.array([ranges] * 16), 1.1, deals, is_limit=True).surplus[0]
    limit, no_limit = (
        flop_surplus(shipped_weights(), network, met, np.full((1, 2), 1.1), np.zeros(1))[0]
        for network in ("limit", "flop")
    )
    errors = [(met.chances[0] * abs(each - solved)).sum() for each in (limit, no_limit, 0)]
    assert errors == sorted(errors)


def test_after_many_folds_the_board_favours_high_cards():
    met = met_by(ranges_of([CALLER, RAISER]))
    added = dict(
        zip(CLASS_NAMES, showdown_correction(shipped_weights(), met, np.ones(1))[0, 0], strict=True)
    )
    assert added["AKo"] > 0 > max(added["33"], added["65s"])


def test_the_effect_of_five_folds_on_an_all_in_is_that_of_real_deals():
    high, low, rng = parse_cards("AhKd"), parse_cards("6s5s"), np.random.default_rng(1)
    deck = np.array([card for card in range(52) if card not in high + low])
    deals = deck[rng.random((200_000, len(deck))).argsort(axis=1)[:, :15]]
    all_fold = (percentiles()[HOLDING_OF[deals[:, 5::2], deals[:, 6::2]]] < 0.75).all(axis=1)
    boards = map(tuple, deals[all_fold, :5].tolist())
    dealt = np.mean([np.sign(evaluate(high + each) - evaluate(low + each)) for each in boards])
    gain = (1 + dealt) / 2 - matchup_equity(holding_of(high), holding_of(low))
    added = showdown_correction(shipped_weights(), met_by(ranges_of(["AKo", "65s"])), np.full(1, 5))
    assert added[0, 0, CLASS_NAMES.index("AKo")] == pytest.approx(gain, abs=0.008)
    assert gain > 0.01


def test_the_shipped_chances_of_a_split_are_right():
    ties, cell = shipped_weights()["ties"], CLASS_NAMES.index("AA")
    assert ties[cell, cell] * 6 == pytest.approx(0.9565, abs=1e-4)
