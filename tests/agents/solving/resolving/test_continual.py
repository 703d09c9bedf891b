from dataclasses import replace

import numpy as np
import pytest

from agents.bots.amateur import handicapped
from agents.bots.catalogue import make_bot, preset_bot
from agents.bots.resolver import shipped_values
from agents.cards.deck import ALL_HOLDINGS, HOLDING_COUNT, holding_of, parse_cards, unblocked
from agents.errors import PokerError
from agents.learning.store import load
from agents.play.bot import Budget, Memory
from agents.rules.betting import CALL, FOLD
from agents.rules.games import GAMES
from agents.solving.resolving import continual
from agents.solving.resolving.continual import Resolver, Values
from agents.solving.resolving.games import HOLDEM, LEDUC
from agents.solving.resolving.groups import holdem_groups
from benchmarks.resolver_judge import exact_values, verdict_on
from tests.hands import view

HEADS_UP = GAMES["nolimit2"]
TO_THE_RIVER = "250 c c c c c"
QUICK = Budget(iterations=30)
FROM_EITHER_STREET = pytest.mark.parametrize("budget", [QUICK, Budget()], ids=["preflop", "flop"])


def decide(seen, name="resolver", budget=QUICK):
    return preset_bot(name).decide(seen, Memory(), budget, np.random.default_rng(1))


@pytest.mark.slow
def test_leduc_with_its_networks_is_hardly_exploitable():
    values = Values.from_arrays(load("leduc_values"), LEDUC)
    assert verdict_on(values, 200, prior_weight=0.8).exploitability < 0.06


def test_leduc_with_exact_leaves_improves_with_iterations():
    rough, finer = (verdict_on(exact_values(60), n, 0.8).exploitability for n in (10, 40))
    assert finer < min(rough / 2, 0.1)


@pytest.mark.parametrize("name", ["river", "turn-end", "turn", "flop-end", "flop", "preflop-end"])
def test_a_networks_values_are_zero_sum(name):
    street, values = (
        ("preflop", "flop", "turn", "river").index(name.split("-")[0]),
        shipped_values(),
    )
    network = (values.at_end if name.endswith("end") else values.at_start)[street]
    groups = holdem_groups(parse_cards("Kh9h4c2d7s")[: HOLDEM.board_sizes[street]])
    ranges = np.random.default_rng(1).random((2, 1, len(groups.sizes)), np.float32) ** 4
    found = network(groups, ranges, np.float32([100]), np.float32([700]))
    weights = ranges * (ranges[::-1] @ groups.meets)
    assert abs(found).max() > 0.3
    assert (weights * found).sum() / weights[0].sum() == pytest.approx(0, abs=1e-4)


@FROM_EITHER_STREET
def test_it_calls_a_shove_with_the_nuts_and_folds_nothing(budget):
    line, board = f"{TO_THE_RIVER} 19750", "QsJsTs2d7c"
    assert decide(view("AsKs", line, board, HEADS_UP), budget=budget).probabilities == {CALL: 1}
    assert decide(view("4h3h", line, board, HEADS_UP), budget=budget).probabilities == {FOLD: 1}


def test_a_real_bet_is_answered_at_its_own_price():
    def folds(bet):
        seen = view("", f"{TO_THE_RIVER} {bet}", "Kh9h4c2d7s", HEADS_UP)
        rows = (
            make_bot("resolver", {"iterations": 50})
            .decide_range(seen, Memory(), ALL_HOLDINGS)
            .merged()
        )
        return rows[FOLD][unblocked(seen.board)].mean()

    assert folds(101) < folds(333) < folds(1777)


@FROM_EITHER_STREET
def test_a_process_that_has_not_seen_the_hand_decides_the_same(budget):
    earlier = view("9c8c", "250 c c", "Kh9h4c", HEADS_UP)
    later = view("9c8c", "250 c c 177 c c", "Kh9h4c2d", HEADS_UP)
    decide(earlier, budget=budget)
    in_order = decide(later, budget=budget)
    continual._slot.cache_clear()
    assert decide(later, budget=budget) == in_order


@FROM_EITHER_STREET
def test_a_solve_that_the_clock_cut_short_is_neither_played_nor_kept(budget):
    seen = view("9c8c", "300 c", "Kh9h4c", HEADS_UP)
    unhurried = decide(seen, budget=budget)
    continual._slot.cache_clear()
    assert decide(seen, budget=replace(budget, seconds=0)) == decide(seen, "blueprint")
    assert decide(seen, budget=budget) == unhurried


def test_with_few_iterations_it_follows_the_blueprint_until_two_are_left():
    three, two = (view("AhJh", f"250 f f {word} f c", "Kh7h2c") for word in "cf")
    assert decide(three).probabilities == pytest.approx(decide(three, "blueprint").probabilities)
    assert decide(two).evs and not decide(three).evs


def test_the_handicap_calls_more_and_raises_less():
    seen = view("", f"{TO_THE_RIVER} 300", "Kh9h4c2d7s", HEADS_UP)
    sound = preset_bot("blueprint").decide_range(seen, Memory(), ALL_HOLDINGS)
    bent = [handicapped(sound, seen.betting, seen.board, h).merged() for h in (0, 0.5, 1)]
    calls = [rows[CALL].mean() for rows in bent]
    raises = [1 - rows[CALL].mean() - rows[FOLD].mean() for rows in bent]
    assert calls == sorted(calls) and raises == sorted(raises, reverse=True)
    assert sum(bent[2].values()) == pytest.approx(1)
    assert bent[2][FOLD][holding_of(parse_cards("KsKd"))] == 0


class Station:
    def range_of(self, betting, board, seat):
        return 1.0 * unblocked(board)

    def policy(self, betting, board):
        return {CALL: np.ones(HOLDING_COUNT)}


def test_the_exploitation_dial_stops_bluffing_a_caller():
    seen = view("6c3c", f"{TO_THE_RIVER} c", "Kh9h4c2dQs", HEADS_UP)
    plain = Resolver(HOLDEM, shipped_values(), 30, lambda *_: np.ones(HOLDING_COUNT), 0.8)

    def bluffs(resolver):
        answer = resolver.answer(seen.betting, seen.board)
        beats = answer.groups.sizes @ answer.groups.edge / answer.groups.sizes.sum()
        return (1 - answer.chances[0])[beats < -0.6].mean()

    assert bluffs(replace(plain, exploitation=0.9, model=Station())) < 0.02 < bluffs(plain)


@pytest.mark.parametrize("sizes", ["5", "half", "30 40 50 60 70"])
def test_a_bad_menu_names_its_cause(sizes):
    with pytest.raises(PokerError, match=r"bets: .*(percentage|at most)"):
        make_bot("resolver", {"bets": sizes})
