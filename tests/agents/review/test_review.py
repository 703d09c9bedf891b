import random
from dataclasses import asdict, replace
from math import inf

import numpy as np
import pytest

from agents.bots.catalogue import preset_bot
from agents.cards.deck import CLASS_OF, HOLDINGS, holding_of, parse_cards
from agents.modelling.dossier import Dossier
from agents.modelling.situations import family_of
from agents.play.sitting import Entrant, play_hands
from agents.review.annotation import Error, Method
from agents.review.decisions import action_values, before_acting, review_decision, review_hand
from agents.review.opponents import as_it_plays, as_learned
from agents.review.redealing import dealt_again
from agents.review.scores import accuracy
from agents.rules.betting import CALL
from agents.rules.games import GAMES
from agents.rules.setup import Setup, Structure
from agents.rules.terms import Terms
from agents.solving.street.efforts import QUICK
from agents.solving.street.line import advise
from tests.hands import SHOWDOWN, actions, phh, read_one, view

RIVER_SHOVE = "250 f f f f c c c c c 9750"


def review(seen, played, **how):
    return review_decision(seen, *actions(played), **how)


def evs(found):
    return {option.action: option.ev_bb for option in found.options}


@pytest.mark.parametrize(
    ("spot", "played"),
    [
        (("AsAd",), "f"),
        (("7c2d",), "10000"),
        (("7c2d", "10000"), "c"),
        (("AsKs", RIVER_SHOVE, "QsJsTs2d7c"), "f"),
        (("4h3h", RIVER_SHOVE, "QsJsTs2d7c"), "c"),
    ],
)
def test_plain_errors_are_blunders(spot, played):
    assert review(view(*spot), played).grade == "blunder"


@pytest.mark.parametrize(
    ("spot", "played"),
    [
        (("7c2d",), "f"),
        (("AsAd",), "250"),
        (("7c2d", "f f f f"), "f"),
        (("7c2d", "f f f f c"), "c"),
        (("7c2d", "250 f f f f"), "f"),
        (("AsKd", "f f f"), "250"),
        (("AsAd", "10000"), "c"),
        (("4h3h", RIVER_SHOVE, "QsJsTs2d7c"), "f"),
    ],
)
def test_plain_good_play_is_not_criticised(spot, played):
    assert review(view(*spot), played).grade in ("best", "good")


def test_options_hold_the_size_played_and_a_fold_worth_nothing():
    found = review(view("AhJh", "250 f f f f c 300", "Kh7h2c"), "1234")
    assert found.played == "raise 12.34"
    assert found.loss_bb == pytest.approx(max(evs(found).values()) - evs(found)["raise 12.34"])
    assert evs(found)["fold"] == 0
    assert found.pot_odds == pytest.approx(300 / 1150)
    assert [(len(grid), max(grid)) for grid in found.ranges.values()] == [(169, 100)]


def test_limit_offers_one_size():
    found = review(view("AhJh", setup=GAMES["limit2"]), "c")
    assert [option.action for option in found.options] == ["fold", "call", "raise 2"]


LIMIT = Setup.standard([1000, 1000], 5, 10, Structure.FIXED_LIMIT)


@pytest.mark.parametrize("check", ["", "c"])
def test_a_limit_solve_stops_at_the_cap(check):
    def royal_flush(bets, played):
        return review(view("AsKs", f"c c c c c c {check} {bets}", "QsJsTs2d7c", LIMIT), played)

    capped = royal_flush("20 40 60 80", "c")
    assert evs(capped) == {"fold": 0, "call": pytest.approx(16)}
    assert capped.best.chance == pytest.approx(1, abs=0.005)  # but for trembles
    # The last raise wins one more bet from those who call it, and no more.
    capping = royal_flush("20 40 60", "80")
    called = 1 - capping.facts.wager.folds
    assert evs(capping)["raise 8"] == pytest.approx(12 + 2 * called, abs=0.02)


@pytest.mark.parametrize("big_bet", [10, 25])
def test_a_limit_game_whose_bet_does_not_double_is_graded(big_bet):
    seen = view("AsKs", f"c c c c c c {big_bet}", "QsJsTs2d7c", replace(LIMIT, big_bet=big_bet))
    found = review(seen, "f")
    assert (found.grade, found.best.action) == ("blunder", f"raise {big_bet / 5:g}")


def test_cards_that_the_seat_had_not_seen_change_nothing():
    original = list(review_hand(read_one(SHOWDOWN), 1))
    other_holes = SHOWDOWN.replace("9c4d", "AsAd").replace("QsQd", "????")
    assert list(review_hand(read_one(other_holes), 1)) == original
    other_river = list(review_hand(read_one(SHOWDOWN.replace("d db 3d", "d db Qc")), 1))
    assert other_river[:-1] == original[:-1]
    assert other_river[-1] != original[-1]


def test_unknown_stacks_get_sane_values():
    hand = read_one(phh([inf, inf], "AsAd ????", "p2 cbr 500, p1 cbr 5000, p2 f"))
    (found,) = review_hand(hand)
    assert found.played == "raise 2500"
    assert all(0 <= option.ev_bb < 3000 for option in found.options)


def test_a_bomb_pots_checks_tell_nothing_of_a_range():
    play = "p1 cc, p2 cc, d db Kd7s2c, p1 cbr 10, p2 f"
    (first,) = review_hand(read_one(phh([200] * 2, "AhKh ????", play, (0, 0), [5, 5], min_bet=2)))
    assert (first.street, set(first.ranges[1])) == ("flop", {100})


@pytest.mark.parametrize(
    ("played", "board", "method"),
    [
        ("250 f f f f", "", Method.PREFLOP),
        ("250 800 f f", "", Method.PREFLOP),
        ("250 f f c f c", "Kh7h2c", Method.LOOKAHEAD),
        ("250 f f f f c", "Kh7h2c", Method.LOOKAHEAD),
        ("4000 f f f f c c c", "Kh7h2c9d", Method.LOOKAHEAD),
        ("250 f f f f c c c c c", "Kh7h2c9d3s", Method.SOLVE),
    ],
)
def test_each_decision_gets_its_method(played, board, method):
    found = review(view("AhJh", played, board), "c")
    assert found.method == method and found.uncertainty
    assert sum(option.chance for option in found.options) == pytest.approx(1, abs=0.01)


def test_a_deep_pass_refines_the_quick_one():
    seen = view("AhJh", "4000 f f f f c c c", "Kh7h2c9d")
    quick, deep = review(seen, "c"), review(seen, "c", deep=True)
    assert deep.method == quick.method
    assert deep.is_deep and deep.options[0].stderr_bb < quick.options[0].stderr_bb
    noise = 2.5 * np.hypot(deep.options[0].stderr_bb, quick.options[0].stderr_bb)
    assert evs(deep)["check"] == pytest.approx(evs(quick)["check"], abs=noise)


@pytest.mark.slow
def test_every_decision_at_odd_tables_is_graded():
    rng, methods = random.Random(1), set()
    entrants = [Entrant(name, preset_bot(name)) for name in ("loose-passive", "random", "probe")]
    for seats in (2, 3, 4, 7, 10):
        stacks = [rng.randint(1, rng.choice([60, 200, 900])) for _ in range(seats)]
        forced = {"ante": rng.choice([0, 2]), "straddle": rng.choice([0, 20])}
        structure = Structure.FIXED_LIMIT if seats in (3, 7) else Structure.NO_LIMIT
        setup = Setup.standard(stacks, 5, 10, structure, **forced)
        for played in play_hands(entrants[:seats], setup, 1 + 3 // seats, seed=rng.randrange(99)):
            for found in review_hand(played.hand):
                assert all(
                    np.isfinite([each.ev_bb, each.stderr_bb]).all() for each in found.options
                )
                assert len(evs(found)) == len(found.options) and evs(found).get("fold", 0) == 0
                assert found.loss_bb == pytest.approx(
                    max(evs(found).values()) - evs(found)[found.played]
                )
                methods.add(found.method)
    assert methods == set(Method)


def test_a_limp_keeps_a_range_and_is_labelled():
    found = review(view("KhQh", "c f f f f c", "Kd7s2c"), "c")
    (grid,) = found.ranges.values()
    small_pair, trash = (grid[CLASS_OF[holding_of(parse_cards(each))]] for each in ("5h5d", "8h3d"))
    assert small_pair > 2 * trash > 0
    assert found.unusual == ("the LJ's limp preflop",)
    assert not review(view("KhQh", "225 f f f f c", "Kd7s2c"), "c").unusual


@pytest.mark.parametrize(
    ("hole", "line", "board"),
    [
        ("5c5d", "c c c c 9750", "Kh9h4c2d7s"),
        ("Ad4d", "c c c c 9750", "Kh9h4c2d7s"),
        ("QcQd", "9750", "Kh9h4c"),
        ("5c5d", "c 9750", "Kh9h4c"),
        ("QcQd", "c 180 c 9570", "Kh9h4c2d"),
    ],
)
def test_a_shove_of_many_pots_is_not_called_with_less_than_top_pair(hole, line, board):
    seen = view(hole, f"f f f 250 f c {line}", board)
    stranger = as_learned(Dossier(family_of(seen.betting.setup), hands=12))
    found = review(seen, "f", opponents=dict.fromkeys({1, 5} - {seen.seat}, stranger))
    assert found.loss_bb == 0 and found.unusual
    assert found.modelled.evs_bb[1] < 0


@pytest.mark.parametrize("bet", [1100, 2000, 9750])
def test_a_large_overbet_is_called_about_as_often_as_keeps_a_bluff_from_winning(bet):
    seen = view("", f"f f f 250 f c c c c c {bet}", "Kh9h4c2d7s")
    advice = advise(seen.betting, seen.board, Terms(), QUICK)
    folds = advice.estimate.ranges[seen.seat] @ advice.solution.strategy(advice.line)[0]
    assert 1 - folds == pytest.approx(550 / (550 + bet), rel=0.3)


def test_a_limp_is_valued_where_it_is_played():
    raised, limped = (review(view("AsKd"), played) for played in ("225", "c"))
    assert raised.grade == "best" != limped.grade
    assert limped.best.action.startswith("raise") and limped.best.chance > 0.5


def test_a_holding_outside_the_range_is_still_valued():
    found = review(view("7c2d", "225 f f f f c c c c c 400", "7h7d2cKs9s"), "f")
    assert (found.grade, found.error) == ("blunder", Error.OVERFOLD)
    assert 7 < evs(found)["call"] <= found.pot_bb


def test_what_sound_play_mixes_in_is_good():
    seen = view("", "f f f 225 f")
    sound = action_values(before_acting(seen, Terms()))
    calls = sound.chances[sound.actions.index(CALL)]
    mixed = np.flatnonzero((calls > 0.2) & (calls < 0.8))
    assert len(mixed)
    for hole in HOLDINGS[mixed[::10]].tolist():
        found = review(replace(seen, hole=tuple(hole)), "c")
        assert found.grade in ("best", "good")


def test_a_bluff_is_priced_against_the_bot_that_really_sits_there():
    seen = view("6c3c", "250 c c c c c c", "Kh9h4c2dQs", GAMES["nolimit2"])
    found = review(seen, "400", opponents={0: as_it_plays(preset_bot("always-call"))})
    against_it = dict(zip(evs(found), found.modelled.evs_bb, strict=True))
    assert against_it["bet 4"] == pytest.approx(-4, abs=0.25)
    assert (found.modelled.best, found.modelled.hands) == ("check", None)
    assert replace(found, modelled=None) == review(seen, "400")


def test_a_multiway_pot_has_both_evs_and_the_sample():
    seen = view("AhJh", "250 f f c f c", "Kh7h2c")
    known = as_learned(Dossier(family_of(seen.betting.setup), hands=12))
    found = review(seen, "c", opponents={2: known, 5: as_it_plays(preset_bot("rule-based"))})
    assert len(found.modelled.evs_bb) == len(found.options) and found.modelled.hands == 12
    assert as_it_plays(preset_bot("mcts")) is None


def test_folding_aces_ruins_the_accuracy():
    assert accuracy([asdict(review(view("AsAd"), "f"))]) < 5


def test_cards_are_dealt_again_from_the_ranges():
    seen, rng = view("7c2d", "225 800 f f f"), np.random.default_rng(1)
    high_cards = []
    for _ in range(40):
        holes, board = dealt_again(seen, Terms(), rng)
        assert holes[seen.seat] == seen.hole and len({*board, *sum(holes, ())}) == 17
        high_cards.append(max(holes[3]) // 4)
    assert np.mean(high_cards) > 9.5
