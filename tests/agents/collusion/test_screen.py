from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
import pytest

from agents.bots.catalogue import preset_bot
from agents.cards.deck import holding_of
from agents.collusion.batches import batch_of
from agents.collusion.contrasts import Choices, contrasts
from agents.collusion.evidence import Evidence, gather, joined
from agents.collusion.screen import screen
from agents.collusion.tables import Trail, collusion_tables, scores_of
from agents.collusion.values import blueprint_values
from agents.play.sitting import Entrant, play_hands
from agents.rules.games import GAMES
from agents.rules.hand import Player
from agents.rules.setup import Setup, Structure
from agents.solving.blueprint.library import finest_buckets, load_blueprint
from agents.solving.blueprint.situations import situation_of
from agents.solving.blueprint.textures import texture_of
from agents.solving.blueprint.translation import readings_of
from benchmarks.collusion.dumps import DUMPS, Dump
from tests.collusion import club_hands
from tests.hands import SHOWDOWN, phh, read_one


def gathered(hands, **options):
    return gather(hands, np.random.default_rng(0), **options)


def names(pair):
    return [player.name for player in pair.players]


def test_the_published_table_scores_as_published():
    table = np.array([[-3, 13, 2, -20], [8, -6, 2, -25], [-5, -7, -3, 45]])
    assert scores_of(table, 0, 1) == (12, 33, -5)


def test_an_action_is_its_players_and_the_rest_is_chances():
    before, after = np.array([[3.0, -3], [5, -5]]), np.array([[5.0, -5], [1, -1]])
    trail = Trail(np.array([[1.0, -1], [1, -1]]), np.array([0, 0]), np.array([1, 0]), before, after)
    tables = collusion_tables(trail, np.array([[10.0, -10], [4, -4]]))
    assert tables[:, 0].tolist() == [[-4, 2, 11], [0, 0, 3]]


@pytest.mark.parametrize(
    "setup",
    [
        Setup.standard([40, 900], 1, 2),
        Setup.standard([200] * 3, 1, 2, Structure.FIXED_LIMIT),
        Setup.standard([3, 50, 200, 200, 31, 700, 200, 200, 90], 1, 2, ante=1, straddle=4),
    ],
)
def test_a_row_adds_up_to_the_result_less_the_starting_value(setup):
    entrants = [Entrant(name, preset_bot(name)) for name in ("random", "always-call")]
    hands = [played.hand for played in play_hands(entrants, setup, 25, seed=1)]
    seats, rows = setup.seats, gathered(hands).hands
    results = np.array([hand.net for hand in hands]) / setup.big_blind
    tables = rows["table"][:, :seats, : seats + 1]
    assert tables.sum(axis=2) == pytest.approx(results - rows["starts"][:, :seats], abs=1e-3)
    assert tables[:, :, :seats].sum(axis=1) == pytest.approx(0, abs=1e-3)
    assert abs(tables[:, :, :seats]).max() > 1


def test_folding_aces_hands_over_the_pot_and_rake_is_nobodys_doing():
    hand = read_one(phh([200] * 3, "9c4d AhAc 7s2d", "p3 cbr 200, p1 f, p2 f"))
    unknown = replace(hand.setup, stacks=(None,) * 3)
    raked = replace(hand, winnings=(0, 0, hand.winnings[2] - 4), rake=4)
    plain, with_rake, guessed = gathered([hand, raked, replace(hand, setup=unknown)]).hands["table"]
    assert plain[2, 1] > 40 and plain[1, 1] < -40 and guessed[2, 1] > 40
    assert (plain[:, :3].sum(), plain.sum() - with_rake.sum()) == pytest.approx((0, 2), abs=1e-3)


def test_the_value_after_the_last_fold_is_each_seats_result():
    hand = read_one(phh([200, 90, 300], "9c4d AhAc 7s2d", "p3 cbr 6, p1 f, p2 f"))
    blueprint, rng = load_blueprint("nolimit6", "100"), np.random.default_rng(0)
    trail = blueprint_values(batch_of([hand]), blueprint, rng).trail
    assert trail.after[-1] == pytest.approx([-0.5, -1, 1.5])


@pytest.mark.parametrize("bet", [3, 5, 7, 9, 13])
def test_a_bet_off_the_menu_is_read_as_the_bot_most_likely_reads_it(bet):
    moves = f"p2 cbr 5, p1 cc, d db Kh7c2d, p1 cc, p2 cbr {bet}, p1 f"
    hand = read_one(phh([200] * 2, "8s7s AdJc", moves))
    *_, (view, _) = hand.decisions()
    blueprint = load_blueprint("nolimit2", "100")
    readings = readings_of(blueprint, view.betting, situation_of(view.betting))
    node = max(readings, key=readings.get)
    fold, call, *_ = blueprint.probabilities(
        node, finest_buckets(view.board), texture_of(view.board)
    )
    held = holding_of(view.hole)
    assert gathered([hand]).turns["advice"][-1, :2] == pytest.approx([fold[held], call[held]])


def test_the_value_function_can_be_replaced():
    def indifferent(*arguments):
        found = blueprint_values(*arguments)
        found.trail.before[:] = found.trail.after[:] = 0
        return found

    hand = read_one(SHOWDOWN)
    table = gathered([hand], value_function=indifferent).hands["table"][0, :3, :4]
    assert not table[:, :3].any() and (2 * table[:, 3]).tolist() == list(hand.net)


def test_a_few_large_lapses_count_only_if_one_rival_gets_them():
    rivals, weights = np.arange(2000) % 5, np.tile(np.float32([0, 3]), (2000, 1))
    chances = np.tile(np.float32([0.995, 0.005]), (2000, 1))

    def strongest(lapses):
        choices = Choices(chances, weights, np.isin(np.arange(2000), lapses).astype(np.int8))
        return contrasts(choices, 0 * rivals, rivals, np.ones(5, bool)).max()

    assert strongest([0]) < 2 and strongest(range(10)) < 1 and strongest(range(0, 50, 5)) > 4


def test_players_of_very_different_skill_are_not_flagged():
    report = screen(gathered(club_hands()))
    assert [pair.flagged for pair in report.pairs] == [False] * 6
    assert all(pair.is_judged and pair.transfer.ci95 > 0 for pair in report.pairs)


def test_a_dump_is_flagged_with_its_direction_and_its_hands():
    hands = club_hands("dumping")
    parts = [Evidence.from_bytes(gathered(part).to_bytes()) for part in (hands[:101], hands[101:])]
    first, second, *_ = screen(joined(parts)).pairs
    assert names(first) == ["Ann", "Bob"] and first.flagged and not second.flagged
    assert first.transfer.mean > first.transfer.ci95
    assert np.median([hands[n].net[hands[n].seat_of("Ann")] for n in first.weightiest]) < -1000


def test_soft_play_is_flagged_only_where_the_cards_are_known():
    hands = club_hands("soft play")
    known = screen(gathered(hands)).pairs[0]
    hidden = screen(gathered([hand.seen_by(0) for hand in hands]))
    assert set(names(known)) == set(names(hidden.pairs[0])) == {"Ann", "Bob"}
    assert known.flagged and not hidden.pairs[0].flagged and hidden.pairs[0].transfer is None
    assert "Hole cards are missing in 500 of 500" in hidden.limits[0]


@cache
def honest_evidence():
    return gathered(club_hands()[:300])


def dumped(dump, order=("Cy", "Bob", "Ann", "<b>Di</b>"), count=36):
    players = [Player(name, name) for name in order]
    return list(islice(dump.hands(GAMES["nolimit4"], players, np.random.default_rng(1)), count))


@pytest.mark.parametrize("dump", DUMPS, ids=str)
def test_a_habit_of_dumping_is_not_taken_for_usual_play(dump):
    first, second, *_ = screen(joined([honest_evidence(), gathered(dumped(dump))])).pairs
    assert names(first) == ["Cy", "Bob"] and first.flagged and not second.flagged
    assert first.sign.startswith("Cy") and np.median(first.weightiest) >= 300


def test_two_who_dump_to_one_partner_are_both_flagged():
    hands = dumped(Dump(1, True, "strong"))
    hands += dumped(Dump(2, True, "strong"), order=("<b>Di</b>", "Bob", "Ann", "Cy"))
    pairs = screen(joined([honest_evidence(), gathered(hands)])).pairs
    flagged = [names(pair) for pair in pairs if pair.flagged]
    assert sorted(flagged) == [["<b>Di</b>", "Bob"], ["Cy", "Bob"]]


def test_a_game_of_nothing_but_dumping_is_flagged():
    report = screen(gathered(dumped(Dump(3, True, "strong"), count=50)))
    assert [names(pair) for pair in report.pairs if pair.flagged] == [["Cy", "Bob"]]


def test_folding_the_best_hand_to_someone_who_bluffs_everyone_is_no_dump():
    styles = ("tight-passive", "always-raise", "tight-aggressive", "random")
    entrants = [Entrant(style, preset_bot(style)) for style in styles]
    hands = [played.hand for played in play_hands(entrants, GAMES["nolimit4"], 400, seed=1)]
    assert not any(pair.flagged for pair in screen(gathered(hands)).pairs)


def test_a_short_game_says_that_it_is_too_short():
    (limit,) = screen(gathered(club_hands()[:49])).limits
    assert "too short" in limit and "50 hands" in limit and "cards" not in limit
