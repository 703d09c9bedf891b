from dataclasses import replace

import pytest

from agents.cards.ranges import CLASS_SIZES
from agents.rules.betting import CALL, FOLD, raise_to
from agents.solving.preflop.line import has_solution
from agents.solving.preflop.notation import parse_line, table_of
from tests.agents.solving.preflop.test_solutions import advice, best, evs, going_on

TWO, SIX = (table_of([100] * seats, is_limit=True) for seats in (2, 6))


def test_heads_up_is_worth_about_what_the_published_solution_is():
    found = advice(TWO)
    assert has_solution(parse_line(TWO, ""))
    assert found.actions == [FOLD, raise_to(2000)]
    assert found.totals[1] > 0.8
    value = found.solution.evs.max(axis=0) @ CLASS_SIZES / 1326 - 0.5
    assert value == pytest.approx(0.088, abs=0.04), "a hundredth of a raised pot"


def test_later_seats_open_more_and_the_big_blind_defends_more_than_in_no_limit():
    widths = [going_on(SIX, "", seat) for seat in ("LJ", "HJ", "CO", "BTN", "SB")]
    assert widths == sorted(widths)
    assert going_on(SIX, "BTN raise 2", "BB") > going_on(table_of([100] * 6), "BTN raise 2", "BB")


def test_a_capped_pot_can_only_be_called_and_a_raiser_calls_one_more_bet():
    found = advice(SIX, "CO raise 2, BTN raise 3, SB raise 4", "CO")
    assert found.actions == [FOLD, CALL]
    assert going_on(SIX, "CO raise 2, BTN raise 3", "CO") > 0.99
    three_bet = advice(SIX, "CO raise 2", "BTN")
    folds = three_bet.solution.folds[three_bet.actions.index(raise_to(3000))]
    assert folds[4].max() == 0 < folds[1].mean()


def test_a_limp_on_the_button_is_priced_and_is_read_as_people_limp():
    assert evs(advice(TWO, played=CALL), "32o")[CALL] < 0
    assert advice(TWO, "BTN call").steps[0].is_unusual


def test_a_short_stack_raises_all_in_for_less_than_a_bet():
    found = advice(table_of([100, 100, 1.7], is_limit=True))
    assert best(found, "AA") == raise_to(1700)


def test_stacks_that_cannot_run_short_share_a_solution():
    uneven = table_of([14, 900, 33, 61, 25, 240], is_limit=True)
    assert advice(uneven, "", "BTN").solution is advice(SIX, "", "BTN").solution


def test_a_larger_big_bet_pays_aces_more_and_rake_tightens_the_defence():
    usual, larger = (evs(advice(replace(TWO, big_bet=bet)), "AA") for bet in (2000, 2500))
    assert larger[raise_to(2000)] > usual[raise_to(2000)]
    raked = going_on(SIX, "CO raise 2", "BB", rake_share=0.05, rake_cap=3000)
    assert raked < going_on(SIX, "CO raise 2", "BB")


def test_a_table_with_no_cap_still_has_a_small_tree():
    assert advice(replace(TWO, preflop_raises=255)).solution.nodes < 100
