import numpy as np
from pytest import approx

from agents.cards.deck import unblocked
from agents.cards.ranges import parse_range
from agents.play.policy import SOUND, Profile
from agents.rules.betting import CALL, FOLD, raise_to
from agents.rules.setup import Setup
from agents.search.mcts import Search
from agents.search.rollouts import Rollouts
from agents.search.world import build_world, tracked_ranges
from agents.strength.equity import equity
from tests.hands import view

RNG = np.random.default_rng


def test_calling_an_all_in_is_worth_its_exact_equity():
    seen = view("AhJh", "250 f f f f c 9750", "Kh7h2c")
    ranges = tracked_ranges(seen)
    share = equity([ranges[seen.seat], ranges[1]], seen.board).equities[0]
    rollouts = Rollouts(build_world(seen, ranges), [FOLD, CALL], RNG(1))
    rollouts.run(40_000)
    assert rollouts.evs[0] == 0
    assert rollouts.evs[1] == approx(share * 20_050 - 9750, abs=3.5 * rollouts.stderrs[1])
    assert rollouts.equity == approx(share, abs=0.01)


def test_rollouts_bet_on_later_streets():
    seen = view("AsKs", "250 f f f f c c", "QsJsTs")
    rollouts = Rollouts(build_world(seen, tracked_ranges(seen)), [CALL], RNG(1))
    rollouts.run(2000)
    assert rollouts.evs[0] > 1.3 * seen.betting.pot


def test_mcts_plans_bets_that_one_step_of_rollouts_cannot():
    # Against a player who calls everything, the nuts should get the whole stack in.
    seen = view("AsKs", "c c", "QsJsTs", Setup.standard([1400, 1400], 50, 100))
    profiles = [SOUND, Profile(blind_call=1)]
    world = build_world(seen, tracked_ranges(seen, profiles), profiles)
    search, rollouts = Search(world, 0.8, RNG(1)), Rollouts(world, [raise_to(200)], RNG(1))
    search.run(60_000)
    rollouts.run(2000)
    estimates = search.estimates()
    assert sum(estimate.visits for estimate in estimates.values()) == 60_000
    assert max(estimate.ev for estimate in estimates.values()) == approx(1500, rel=0.03)
    assert rollouts.evs[0] < 1300


def test_raises_narrow_a_range_but_nothing_empties_it():
    seen = view("2c2d", "250 f f f f 900 2200 5000 c 1000 2000 3000", "Kh7s3d")
    tracked = tracked_ranges(seen)[1]
    assert (tracked[unblocked(seen.hole + seen.board)] > 0).all()
    assert tracked @ parse_range("KK+,AK") > 0.5
