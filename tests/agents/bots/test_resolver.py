"""`resolver` where it plays from the review's solvers."""

from dataclasses import replace

import numpy as np
import pytest

from agents.bots.catalogue import make_bot, preset_bot
from agents.cards.deck import ALL_HOLDINGS, CLASS_OF, holding_of, parse_cards
from agents.modelling.dossier import Dossier
from agents.modelling.situations import family_of
from agents.play.bot import Budget, Memory
from agents.play.sitting import Entrant, play_hands
from agents.rules.betting import CALL, FOLD, raise_to
from agents.rules.games import GAMES
from agents.rules.setup import Setup
from agents.rules.terms import Terms
from agents.solving.opponents import ModelledPlayer
from agents.solving.preflop import line
from agents.solving.resolving.continual import Resolver
from agents.solving.street.solution import StreetSolution
from tests.hands import view

THREE = Setup.standard([800] * 3, 50, 100)
UNLIMITED = Budget()


def decide(seen, name="resolver", budget=UNLIMITED):
    return preset_bot(name).decide(seen, Memory(), budget, np.random.default_rng(1))


def on_the_river(hole):
    return view(hole, "c " * 9 + "700 c", "QsJsTs2d7c", THREE)


@pytest.mark.parametrize("seats", [2, 3])
def test_before_the_flop_it_plays_as_the_review_advises(seats):
    seen = view("Kd9d", "200", setup=Setup.standard([3000] * seats, 50, 100, ante=10))
    advice = line.advise(seen.betting, line.Conditions())
    advised = advice.solution.chances[:, CLASS_OF[holding_of(seen.hole)]]
    played = decide(seen).probabilities
    assert [played.get(action, 0) for action in advice.actions] == pytest.approx(advised)


def test_in_a_multiway_pot_it_solves_and_reads_every_rival():
    nuts, nothing = decide(on_the_river("AsKs")), decide(on_the_river("4h3h"))
    assert (nuts.probabilities, nothing.probabilities) == ({CALL: 1}, {FOLD: 1})
    assert nuts.evs[CALL] == pytest.approx(300 + 2 * 700, rel=0.01)
    assert sorted(nuts.ranges) == [0, 1]


def test_at_a_table_for_two_an_admins_own_raises_are_played():
    seen, bot = (
        view("KdKc", setup=GAMES["nolimit2"]),
        make_bot("resolver", {"preflop_raises": "110"}),
    )
    assert raise_to(320) in bot.decide(seen, Memory(), UNLIMITED, np.random.default_rng(1)).evs


@pytest.mark.parametrize("payouts", [(), (65, 35)])
def test_at_a_table_for_two_it_calls_a_huge_shove_with_kings(payouts):
    seen = view("KdKc", "20000", setup=GAMES["nolimit2"])
    seen = replace(seen, terms=Terms(is_tournament=bool(payouts), payouts=payouts))
    assert decide(seen).probabilities == {CALL: 1}


def test_for_chips_it_does_not_fold_kings_to_a_huge_squeeze():
    seen = view("KdKc", "270 c f f f 20000 f f", setup=Setup.standard([20_000] * 10, 50, 100))
    assert decide(seen).probabilities == {CALL: 1}


def test_on_a_bubble_it_folds_what_it_calls_with_for_chips():
    seen = view("AdTc", "f f 4000", setup=Setup.standard([4000, 1200, 100, 1000], 50, 100))
    prizes = replace(seen, terms=Terms(is_tournament=True, payouts=(34, 33, 33)))
    assert decide(seen).probabilities == {CALL: 1}
    assert decide(prizes).probabilities == {FOLD: 1}


@pytest.mark.parametrize("spot", [("AhJh", "f 260"), ("AhJh", "c c c 120", "Kh7h2c")])
def test_with_no_time_it_plays_the_blueprint(spot):
    seen = view(*spot, setup=Setup.standard([4321] * 3, 50, 100))
    assert decide(seen, budget=Budget(seconds=0)) == decide(seen, "blueprint")


@pytest.mark.parametrize("spot", [("AhJh", "260"), ("AhJh", "260 810 1700 c", "Kh7h2c")])
def test_with_no_time_at_a_table_for_two_it_finishes_no_solve(spot, monkeypatch):
    monkeypatch.setattr(
        Resolver, "_iterations_for", lambda *_: pytest.fail("its ranges were solved")
    )
    seen = view(*spot, setup=Setup.standard([7654] * 2, 50, 100))
    assert decide(seen, budget=Budget(seconds=0)) == decide(seen, "blueprint")


def test_it_plays_the_blueprint_and_not_a_solve_that_has_not_converged(monkeypatch):
    monkeypatch.setattr(StreetSolution, "gap", lambda self, line=(): self.pot(line) / 2)
    assert decide(on_the_river("QhTh")) == decide(on_the_river("QhTh"), "blueprint")


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3, 6, 10])
def test_every_holding_has_a_legal_answer_at_an_odd_table(seats):
    stacks = np.random.default_rng(seats).integers(20, 3000, seats).tolist()
    setup = Setup.standard(stacks, 50, 100, ante=10, straddle=200 * (seats > 2))
    entrants = [Entrant(name, preset_bot(name)) for name in ("blueprint", "probe", "always-call")]
    for played in play_hands(entrants, setup, 2, seed=seats):
        for seen, _ in played.hand.decisions():
            answer = preset_bot("resolver").decide_range(seen, Memory(), ALL_HOLDINGS)
            assert all(seen.betting.allows(action) for action in answer.actions)
            assert np.allclose(answer.probabilities.sum(axis=0), 1)


@pytest.mark.parametrize(("line", "board"), [("", ""), ("250 c c", "5s7d8h")])
def test_its_model_of_a_player_pays_a_shove_of_many_pots_only_with_the_best_hands(line, board):
    seen = view("2c3d", line, board, GAMES["nolimit2"])
    shoved = seen.betting.after(seen.betting.raise_near(20_000))
    model = ModelledPlayer(Dossier(family_of(shoved.setup)))
    held = model.range_of(shoved, seen.board, shoved.actor)
    folds = model.policy(shoved, seen.board)[FOLD]
    assert held @ folds / held.sum() > 0.85
    assert folds[holding_of(parse_cards("9c6c" if board else "AcAd"))] < 0.5
