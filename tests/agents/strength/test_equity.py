import numpy as np
import pytest
from pytest import approx

from agents.cards.deck import ALL_HOLDINGS, CLASS_OF, HOLDING_COUNT, holding_of, parse_cards
from agents.cards.ranges import CLASS_NAMES, parse_range
from agents.errors import PokerError
from agents.strength.enumeration import enumerate_deals
from agents.strength.equity import equity, possible_ranges
from agents.strength.potential import hand_strength, next_card_ehs
from agents.strength.preflop import matchup_totals


def of(ranges, board="", **options):
    return equity([parse_range(text) for text in ranges.split()], parse_cards(board), **options)


@pytest.mark.parametrize(
    ("ranges", "board", "expected"),
    [
        ("AA random", "", [0.852037, 0.147963]),
        ("QQ+,AK JJ-99,AQs,KQs 88-66,T9s,98s,87s", "", [0.517186, 0.279669, 0.203145]),
        ("AhKh QsQd", "Jh7h2c", [0.544444, 0.455556]),
        ("AhKh QsQd 9c8c", "Jh7c2c", [0.171650, 0.345515, 0.482835]),
    ],
)
def test_exact_values(ranges, board, expected):
    assert of(ranges, board, exact=True, threads=2).equities == approx(expected, abs=6e-7)


@pytest.mark.parametrize(
    ("ranges", "board"),
    [
        ("AhKh,7c7d:0.3 QsQd,Ah5s,T9s:0.6", ""),
        ("22+,AhKd:0.2 A2+,JJ:0.5", "Jh7h2c"),
        ("22+,A2s+:0.4 A2+", "JhJd2c"),
        ("random AK,55:0.1", "Jh7h2cAs"),
        ("Kx,55 Ax:0.7", "Jh7h2cAs3h"),
    ],
)
def test_the_heads_up_shortcuts_agree_with_plain_enumeration(ranges, board):
    cards = parse_cards(board)
    won = enumerate_deals(possible_ranges([parse_range(r) for r in ranges.split()], cards), cards)
    assert of(ranges, board).equities == approx(won / won.sum(), abs=1e-9)


def test_the_preflop_table_agrees_with_a_public_one(real_data):
    theirs = np.load(real_data / "preflop-equity-169x169.npy")
    names = (real_data / "preflop-equity-order.txt").read_text().replace(",", " ").split()
    ranges = [1.0 * (CLASS_NAMES.index(name) == CLASS_OF) for name in names[-169:]]
    ours = [[np.divide(*matchup_totals(a, b)) for b in ranges] for a in ranges]
    assert np.abs(np.array(ours) - theirs).max() < 1e-6


@pytest.mark.parametrize(
    ("ranges", "board"),
    [
        ("AA 22,QQ:0.01", ""),
        ("AK,QQ:0.3 AQ,KK JJ,AJs", "Jh7c2c"),
        ("AA,KK AA,KK,QQ KK,QQ,JJ QQ,JJ,AA AA,JJ,TT", "9h7c2c"),  # they nearly always clash
        ("AhKh QsQd 9c8c 7s7d 6h5h JdTd AcQc 4s4d 3h2h KsJs", ""),
    ],
)
def test_sampling_agrees_with_enumeration(ranges, board):
    exact, sampled = of(ranges, board, exact=True), of(ranges, board, samples=300_000, seed=1)
    assert not sampled.exact
    assert (
        np.abs(np.subtract(exact.equities, sampled.equities)) < 4 * np.array(sampled.stderr)
    ).all()


def test_the_standard_error_is_honest():
    runs = [of("AA random", samples=2000, seed=seed) for seed in range(300)]
    spread = np.std([run.equities[0] for run in runs])
    assert spread == approx(np.mean([run.stderr[0] for run in runs]), rel=0.12)


def test_ten_random_hands_share_evenly():
    assert of("random " * 10, samples=100_000, seed=1).equities == approx([0.1] * 10, abs=0.004)


def test_a_seed_repeats_on_any_number_of_threads():
    options = {"samples": 3_000_000, "seed": 7}
    assert of("AK 77", threads=1, **options) == of("AK 77", threads=3, **options)


@pytest.mark.parametrize(
    ("ranges", "board", "options", "cause"),
    [
        ("AA", "", {}, "from 2 to 10"),
        ("random " * 11, "", {}, "from 2 to 10"),
        ("AhKh AhQd", "", {}, "same cards"),
        ("AA AA AA", "", {"samples": 1000}, "same cards"),
        ("AhKh QQ", "Ah7c2d", {}, "range 1 is empty"),
        ("AA KK", "2c3d", {}, "3, 4 or 5"),
        ("random " * 4, "", {"exact": True}, "too wide"),
    ],
)
def test_impossible_questions(ranges, board, options, cause):
    with pytest.raises(PokerError, match=cause):
        of(ranges, board, **options)


def test_billings_example():
    hole, board = parse_cards("AdQc"), parse_cards("3h4cJh")
    found, next_card = hand_strength(hole, board), hand_strength(hole, board, one_card=True)
    assert (found.ahead, found.tied, found.behind) == (628, 9, 444)
    assert (found.hs, found.ppot, found.npot) == approx((0.58511, 0.20832, 0.27369), abs=6e-6)
    assert found.ehs == approx(0.5114, abs=1e-5)
    assert found.seven_card == approx(of("AdQc random", "3h4cJh").equities[0])
    assert (next_card.ppot, next_card.npot) == approx((0.10831, 0.14540), abs=6e-6)
    holding = holding_of(hole)
    assert next_card_ehs(board, np.array([holding]))[0] == approx(next_card.ehs)
    assert next_card_ehs(board, ALL_HOLDINGS)[holding] == approx(next_card.ehs)
    assert len(next_card_ehs(board, ALL_HOLDINGS)) == HOLDING_COUNT


def test_the_river_has_no_potential():
    found = hand_strength(parse_cards("AsKs"), parse_cards("QsJsTs2d2c"))
    assert (found.hs, found.ppot, found.npot, found.ehs) == (1, 0, 0, 1)
