import json
from dataclasses import replace

import numpy as np
import pytest

from agents.bots.catalogue import make_bot, preset_bot
from agents.modelling.dossier import Dossier, after_hand, dossier_in, read_from
from agents.modelling.drift import MOST_HANDS
from agents.modelling.situations import family_of
from agents.play.bot import Budget, Memory
from agents.play.sitting import Entrant, play_hands
from agents.rules.betting import Kind
from agents.rules.games import GAMES
from tests.hands import view


def hands_of(style, count, game="nolimit2", seed=1):
    rivals = ("rule-based", "loose-aggressive", "loose-passive", "rule-based", "tight-aggressive")
    entrants = [Entrant(f"player {n}", preset_bot(each)) for n, each in enumerate((style, *rivals))]
    return [(p.hand, p.chairs.index(0)) for p in play_hands(entrants, GAMES[game], count, seed)]


def watched(hands, dossier=None):
    """The dossier after each hand."""
    found = [dossier or Dossier(family_of(hands[0][0].setup))]
    for hand, seat in hands:
        found.append(after_hand([found[-1]] * hand.setup.seats, hand, [seat])[seat])
    return found[1:]


@pytest.mark.parametrize("game", ["nolimit2", "nolimit6"])
def test_a_change_of_gear_is_noticed_and_the_old_style_is_recognised(game):
    tight = watched(hands_of("tight-passive", 250, game))
    loose = watched(hands_of("loose-aggressive", 150, game, seed=2), tight[-1])
    again = watched(hands_of("tight-passive", 150, game, seed=3), loose[-1])
    assert [each[-1].changes for each in (tight, loose, again)] == [0, 1, 2]
    assert tight[-1].window_hands == tight[-1].hands
    assert loose[-1].window_hands < 170
    assert [each[-1].recognised for each in (tight, loose, again)] == [None, None, 0]


@pytest.mark.slow
def test_a_steady_player_raises_no_alarm_and_the_dossier_stays_small():
    last = watched(hands_of("loose-passive", 2000))[-1]
    assert (last.changes, last.window_hands) == (0, pytest.approx(MOST_HANDS, abs=100))
    assert len(json.dumps(last.to_json())) < 12_000
    assert Dossier.from_json(json.loads(json.dumps(last.to_json()))) == last


def test_showdowns_tell_a_player_who_ignores_the_cards_from_one_who_does_not():
    blind, honest = (watched(hands_of(style, 150))[-1] for style in ("probe", "loose-passive"))
    assert read_from(blind).sharpness < 0.3
    assert read_from(honest).sharpness > 0.9


def test_the_model_comes_to_predict_the_player():
    assert watched(hands_of("always-call", 100))[-1].accuracy > 0.95


def test_cards_that_were_not_shown_teach_nothing():
    hands = hands_of("loose-aggressive", 60)
    public = [
        (replace(hand, holes=tuple(h * (s in hand.shown) for s, h in enumerate(hand.holes))), seat)
        for hand, seat in hands
    ]
    assert watched(hands) == watched(public)


@pytest.mark.parametrize("name", ["simulation", "mcts"])
def test_a_bot_exploits_what_it_learned_and_asking_changes_nothing(name):
    bot = preset_bot(name)
    air = view("4c3d", "300 c c c c c", "QsJs9h8d2c", GAMES["nolimit2"])
    air = replace(air, identities=("player 1", "player 0"))

    def decision(style, asked=bot):
        memory = Memory()
        for hand, seat in hands_of(style, 100):
            memory = bot.observe_result(hand.seen_by(1 - seat), 1 - seat, memory)
        stored = json.loads(json.dumps(memory.opponents))
        found = asked.decide(air, memory, Budget(), np.random.default_rng(1))
        assert memory.opponents == stored
        return found

    assert [each.kind for each in decision("always-call").probabilities] == [Kind.CALL]
    assert [each.kind for each in decision("always-fold").probabilities] == [Kind.RAISE]
    naive = make_bot(name, {"learning": False})
    assert decision("always-call", naive) == decision("always-fold", naive)


def test_a_memory_of_stock_players_from_an_older_table_is_set_aside():
    memory = Memory(opponents={"player 0": {"sound": -3.5, "rock": -1.25}})
    hand, seat = hands_of("probe", 1)[0]
    after = preset_bot("mcts").observe_result(hand, 1 - seat, memory).opponents
    assert list(after["player 0"]) == ["heads-up"]
    assert dossier_in(memory.opponents, "player 0", "heads-up") == Dossier("heads-up")
