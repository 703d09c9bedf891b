from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.cards.deck import parse_cards, unblocked
from agents.cards.ranges import parse_range
from agents.errors import PokerError


@pytest.mark.parametrize(
    ("text", "combinations"),
    [
        ("AJo+", 36),
        ("T9s+", 4),
        ("QQ+,AK", 34),
        ("JJ-99", 18),
        ("A5s-A2s", 16),
        ("T9s-65s", 20),
        ("AhKh", 1),
        ("random", 1326),
        ("Axs", 48),
        ("22,QQ:0.5", 9),
        ("QQ+,KK:0", 12),
        ("AA:25%", 1.5),
    ],
)
def test_sizes(text, combinations):
    assert parse_range(text).sum() == combinations


@pytest.mark.parametrize(
    "text",
    [
        "qq+,ats+,99-77,ahkd:.5",
        " QQ + ; ATS +\n77 - 99, Kd Ah : 0.5 ,",
        "QQ+ A10s+ 99–77 A♥K♦:50%",
        "q q+\tt a s+,,99-77,AHKD:0.50",
    ],
)
def test_case_and_spacing_do_not_matter(text):
    assert (parse_range(text) == parse_range("QQ+,ATs+,99-77,AhKd:0.5")).all()


def test_the_board_removes_holdings():
    assert (parse_range("AA") * unblocked(parse_cards("As7d2c"))).sum() == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("AA:0", "empty"),
        ("AKQ", "'akq'"),
        ("AAs", "pair"),
        ("AhAh", "twice"),
        ("AA:2", "0 to 1"),
        ("AA:-1", "not range"),
        ("AKs-QQ", "alike"),
        ("QQ:0,25", "ambiguous"),
        ("AA," * 20_000, "at most"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_ranges_name_the_cause(text, cause):
    with pytest.raises(PokerError, match=cause):
        parse_range(text)


@given(st.text("AKT92 soxhd+-:,.05%", max_size=12))
def test_any_text_is_a_range_or_a_clear_error(text):
    with suppress(PokerError):
        weights = parse_range(text)
        assert 0 <= weights.min() <= weights.max() <= 1
