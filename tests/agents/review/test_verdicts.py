from dataclasses import replace

import numpy as np
import pytest

from agents.bots.catalogue import preset_bot
from agents.cards.deck import format_cards
from agents.cards.ranges import parse_range
from agents.review.decisions import review_decision
from agents.review.grades import judge
from agents.review.hints import hint
from agents.review.opponents import as_it_plays
from agents.review.verdicts import verdict
from agents.rules.betting import CALL
from agents.rules.games import GAMES
from agents.rules.setup import Setup
from agents.rules.terms import Terms
from agents.strength.equity import equity
from tests.hands import actions, view

BOARD, CHECKED_TO = "Kh9h4c2dQs", "250 c c c c c c"


def river(hole, line=CHECKED_TO):
    return view(hole, line, BOARD, GAMES["nolimit2"])


def against(style, seen, played):
    opponents = dict.fromkeys(seen.betting.live_seats, as_it_plays(preset_bot(style)))
    found = review_decision(seen, *actions(played), opponents=opponents)
    evs = dict(zip((each.action for each in found.options), found.modelled.evs_bb, strict=True))
    gain = max(evs.values()) - evs[found.played]
    assert found.modelled.gain_bb == pytest.approx(gain)
    assert evs[found.modelled.best] == max(evs.values())
    assert not gain or f"{gain:.2f} bb more than" in found.modelled.explanation[0]
    return found.modelled


@pytest.mark.parametrize(
    ("played", "call", "expected"),
    [
        ("call", (2, 1), "Calling is best here."),
        ("call", (-6.3, 0.5), "Calling gives up 6.30 bb. The best play is folding."),
        ("fold", (1.6, 1), "Folding gives up 1.60 bb. The best play is calling."),
        ("call", (-0.15, 0), "Calling is fine: it gives up only 0.15 bb beside folding."),
        (
            "fold",
            (-0.02, 1),
            "Folding or calling is too close to call, and sound play prefers calling.",
        ),
        (
            "call",
            (-0.02, 1),
            "Calling is fine: it comes out 0.02 bb behind folding, which is too close to call."
            " Sound play does it 100% of the time with this hand.",
        ),
        (
            "fold",
            (0, 0.8),
            "Folding is as good as any play here,"
            " and sound play does it 20% of the time with this hand.",
        ),
    ],
)
def test_the_verdict_says_what_the_table_shows(played, call, expected):
    found, (ev, chance) = review_decision(view("AsAd", "f f f f 10000"), CALL), call
    options = (
        replace(found.option("fold"), chance=1 - chance),
        replace(found.option("call"), ev_bb=ev, stderr_bb=0.1, chance=chance),
    )
    found = replace(found, options=options, played=played, pot_bb=10)
    assert verdict(replace(found, **judge(found.option(played), options, 10)._asdict())) == expected


@pytest.mark.parametrize("line", [CHECKED_TO, "250 c c c c c 400", "250"])
def test_a_hint_is_the_best_play_of_its_own_review(line):
    for hole in ("6c3c", "9c8c", "KcTc", "JcTc", "Ad5d"):
        seen = river(hole, line)
        seen = replace(seen, board=seen.board[: seen.betting.board_size])
        action, found = hint(seen, Terms())
        assert found == review_decision(seen, action)
        assert found.played == found.best.action and not found.grade.is_error


def test_a_station_is_never_bluffed_and_is_bet_into_thinly():
    bluff = against("always-call", river("6c3c"), "400")
    assert (bluff.best, bluff.disagrees) == ("check", True)
    assert "folds too seldom (betting 4 bb wins at once 0% of the time" in bluff.explanation[0]
    assert against("always-call", river("9c8c"), "c").best.startswith("bet")


def test_a_call_is_compared_with_the_better_play_even_where_theory_agrees():
    modelled = against("tight-passive", river("6c3c", "250 c c c c c 400"), "c")
    assert (modelled.best, modelled.disagrees) == ("fold", True)
    assert modelled.explanation[0].endswith("bb more than calling.")


def test_a_bluff_catcher_folds_to_a_rock_and_calls_a_bluffer():
    assert against("tight-passive", river("9c8c", "250 c c c c c 400"), "c").best == "fold"
    seen = river("3c3d", "250 c 400 c 1000 c 2500")
    (folded,), (called,) = (against("probe", seen, each).explanation for each in "fc")
    assert folded.startswith("Theory prefers folding, but this player bets worse hands more often")
    assert called.endswith("so nothing makes more than calling.")


def test_a_bet_that_puts_the_others_all_in_is_called_all_in():
    seen = view("KcKd", CHECKED_TO, BOARD, Setup.standard([700, 700], 50, 100))
    covering = view("KcKd", CHECKED_TO, BOARD, Setup.standard([700, 9000], 50, 100))
    for each in (seen, covering):
        assert review_decision(each, CALL).explanation[0].endswith("going all-in.")


@pytest.mark.parametrize("hole", ["6c3c", "JcTc", "9c8c", "KcTc"])
def test_a_check_against_a_station_is_worth_the_value_bets_to_come(hole):
    seen = view(hole, "250 c c c c", BOARD[:8], GAMES["nolimit2"])
    ranges = [parse_range(format_cards(seen.hole)), parse_range("random")]
    rivers = set(range(52)) - {*seen.hole, *seen.board}
    shares = np.array([equity(ranges, (*seen.board, card)).equities[0] for card in rivers])
    checked, overbet = 5 * shares, 20 * shares - 7.5
    expected = np.maximum(checked, overbet).mean()
    assert against("always-call", seen, "c").evs_bb[0] == pytest.approx(expected, abs=0.25)


@pytest.mark.parametrize("line", ["f f f 250 f c c", "f f f 250 c c c c"], ids=["two", "three"])
def test_on_the_flop_a_station_is_bet_for_value_and_a_maniac_is_let_bluff(line):
    air, top_pair = (view(hole, line, "Kh9h2d") for hole in ("6c5c", "KcTc"))
    assert against("always-call", air, "c").best == "check"
    valued = against("always-call", top_pair, "c").evs_bb
    assert list(valued) == sorted(valued)
    assert against("always-raise", air, "c").best == "check"
    # A maniac puts every chip in, whether or not the flop is bet.
    found, betting = against("always-raise", top_pair, "c"), top_pair.betting
    all_in = found.equity * (betting.pot / 100 + 97.5 * len(betting.live_seats)) - 97.5
    assert found.evs_bb == pytest.approx([all_in] * len(found.evs_bb), rel=0.05)


def test_a_nit_who_bets_the_turn_is_not_paid_by_second_pair():
    seen = view("9c8c", "250 c c c 500", BOARD[:8], GAMES["nolimit2"])
    assert against("tight-passive", seen, "c").best == "fold"
    assert against("loose-aggressive", seen, "f").best != "fold"
