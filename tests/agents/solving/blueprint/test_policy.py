"""The shipped blueprints' answers, through the functions that other bots build on."""

import numpy as np
import pytest

from agents.cards.deck import parse_cards, unblocked
from agents.cards.ranges import parse_range
from agents.errors import PokerError
from agents.rules.betting import CALL, FOLD, Betting, Kind
from agents.rules.games import GAMES
from agents.rules.setup import Setup
from agents.solving.blueprint.library import (
    ThreePlayerOptions,
    blueprint_for,
    finest_buckets,
    load_blueprint,
)
from agents.solving.blueprint.policy import blueprint_policy, implied_range
from agents.solving.blueprint.situations import situation_of
from agents.solving.blueprint.translation import readings_of, real_actions
from tests.hands import actions

PLURIBUS_FIRST_IN = [0.19, 0.24, 0.31, 0.42]


def after(played, setup="nolimit2"):
    return Betting.replay(GAMES.get(setup, setup), actions(played))


def table(*big_blinds, **forced):
    return Setup.standard([100 * each for each in big_blinds], 50, 100, **forced)


def share(kind, betting, board="", hands=None):
    """Of `hands`, or else of the actor's range."""
    cards = parse_cards(board)
    held = parse_range(hands) if hands else implied_range(betting, cards, betting.actor)
    rows = blueprint_policy(betting, cards).merged()
    taken = sum((row for action, row in rows.items() if action.kind == kind), np.zeros(1326))
    return np.average(taken, weights=held * unblocked(cards))


def test_six_handed_it_opens_about_as_often_as_pluribus():
    entered = [1 - share(Kind.FOLD, after("f " * folds, "nolimit6")) for folds in range(4)]
    assert entered == pytest.approx(PLURIBUS_FIRST_IN, abs=0.06)


@pytest.mark.parametrize("game", ["nolimit10", "limit10"])
def test_more_players_behind_make_it_tighter(game):
    folded = [share(Kind.FOLD, after("f " * folds, game)) for folds in range(8)]
    assert (np.diff(folded) < 0).all()
    assert 0.8 < folded[0] < 0.93


def test_heads_up_limit_is_near_the_solved_game():
    value, spread = load_blueprint("limit2", "main").values[:, -1]
    assert value == pytest.approx(0.0887, abs=0.005 + spread)
    assert share(Kind.CALL, after("", "limit2")) < 0.02
    assert share(Kind.RAISE, after("", "limit2")) == pytest.approx(0.825, abs=0.05)


def test_a_short_stack_calls_a_shove_widely():
    assert share(Kind.CALL, after("300", table(3, 3))) > 0.85
    assert share(Kind.CALL, after("700", table(7, 7))) == pytest.approx(0.49, abs=0.07)


@pytest.mark.parametrize(
    ("setup", "played", "name"),
    [
        (table(200, 200), "", "200"),
        (table(1000, 1000), "", "200"),
        (table(300, 8), "", "7"),
        (table(100, 100, 100, 100, 100, 10), "", "100"),
        (table(100, 10, 100, 100, 100, 100), "f f f f", "12"),
        (table(*[70] * 6, straddle=200), "", "35"),
    ],
)
def test_the_stack_at_stake_picks_the_blueprint(setup, played, name):
    assert blueprint_for(after(played, setup), ThreePlayerOptions()).plan.name == name


@pytest.mark.parametrize(
    ("played", "name"),
    [("", "2-bucket"), ("f", "after-f"), ("200 300 f", "after-rrf"), ("200 c c", "2-bucket")],
)
def test_an_expert_takes_over_after_a_fold(played, name):
    betting = after(played, "limit3")
    assert blueprint_for(betting, ThreePlayerOptions("2-bucket", experts=True)).plan.name == name
    assert (
        blueprint_for(betting, ThreePlayerOptions("2-bucket", experts=False)).plan.name
        == "2-bucket"
    )


def test_it_folds_more_to_larger_bets_and_nothing_to_a_tiny_one():
    bets = (100, 300, 1000, 4000, 19_000)
    folded = [share(Kind.FOLD, after(f"1000 c {bet}"), "Kh7h2c") for bet in bets]
    assert folded == sorted(folded)
    assert folded[0] == 0
    assert folded[-1] > 0.6


@pytest.mark.parametrize("board", ["Kh7h2c9s3d", "9h8h7h6c6d", "AsAd2c2h7d", "QsJsTs4s3d"])
@pytest.mark.parametrize("played", ["250 c c c c c 19750", "250 c c 165 c c c 19585"])
def test_a_river_shove_with_any_two_cards_makes_no_profit(played, board):
    betting = after(played)
    risked, pot = betting.top_bet, betting.pot - betting.top_bet
    folded = share(Kind.FOLD, betting, board)
    assert folded * pot - (1 - folded) * risked < 0.01 * pot


@pytest.mark.parametrize("played", ["", "f f 250", "250 f f 780 f f"])
def test_the_tree_s_first_round_is_the_one_that_the_bot_plays(played):
    """The collusion screen's playouts read the tree."""
    betting, blueprint = after(played, "nolimit6"), load_blueprint("nolimit6", "100")
    (node,) = readings_of(blueprint, betting, situation_of(betting))
    stored = blueprint.probabilities(node, finest_buckets(()), 0)
    rows = blueprint_policy(betting, ()).merged()
    for action, row in zip(real_actions(blueprint, node, betting), stored, strict=True):
        assert row == pytest.approx(rows.get(action, 0 * row), abs=0.02)


def test_a_bet_smaller_than_any_in_the_tree_is_called_by_more_of_the_best_hands():
    tree_s, smaller = (after(f"400 c c c c c {bet}") for bet in (320, 100))
    board = "Kh7h2c9s3d"
    assert share(Kind.FOLD, smaller, board) < 0.6 * share(Kind.FOLD, tree_s, board)
    assert share(Kind.FOLD, smaller, board, "AQo") <= share(Kind.FOLD, smaller, board, "64o")


def test_cards_still_to_come_make_no_difference():
    betting, boards = after("250 c 300"), ("Kh7h2c", "Kh7h2cAsAd", "Kh7h2c3h4h")
    first, *others = (blueprint_policy(betting, parse_cards(board)) for board in boards)
    for other in others:
        assert other.actions == first.actions
        assert (other.probabilities == first.probabilities).all()


def test_a_range_is_the_product_of_the_seat_s_own_choices():
    board, betting = parse_cards("Kh7h2c"), after("250 c c 165")
    expected = 1.0 * unblocked(board)
    for before, action in betting.steps[::3]:
        expected *= blueprint_policy(before, board).merged()[action]
    found = implied_range(betting, board, 1)
    assert found == pytest.approx(expected, abs=0.003)
    assert ((found > 0) == unblocked(board)).all()


def test_a_raise_of_a_strange_size_still_implies_strength():
    held = implied_range(after("237 1111", "nolimit6"), (), 3)
    assert held[parse_range("KK") > 0].mean() > 100 * held[parse_range("72o") > 0].mean()


def test_shared_answers_cannot_be_changed():
    answer = blueprint_policy(after("250"), ())
    assert answer.actions[:2] == (FOLD, CALL)
    with pytest.raises(ValueError, match="read-only"):
        answer.probabilities[0] = 0


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: blueprint_policy(after("f"), ()), "betting is over"),
        (lambda: blueprint_policy(after("c c"), ()), "flop needs 3 cards"),
        (lambda: implied_range(after("c"), (), 2), "no seat 2"),
    ],
)
def test_a_question_with_no_answer_is_refused(ask, cause):
    with pytest.raises(PokerError, match=cause):
        ask()
