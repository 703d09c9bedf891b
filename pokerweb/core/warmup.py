"""Small pieces of real work that compile each kernel, or load it, before a page needs it."""

import gc
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from agents.bots.catalogue import preset_bot
from agents.bots.solved import solved
from agents.cards.deck import parse_cards
from agents.cards.ranges import parse_range
from agents.modelling.hud import hud_records
from agents.modelling.statistics import Tally
from agents.modelling.tracking import stranger
from agents.play.bot import Budget, Memory
from agents.play.sitting import Entrant, play_hands
from agents.review.decisions import review_decision
from agents.rules.betting import CALL, Betting
from agents.rules.engine import FLOP, PREFLOP, RIVER, TURN
from agents.rules.games import GAMES
from agents.rules.hand import Hand
from agents.rules.setup import Setup
from agents.rules.view import SeatView
from agents.search.world import build_world
from agents.solving.blueprint.library import finest_buckets
from agents.solving.blueprint.policy import blueprint_policy
from agents.solving.preflop.tree import only_action
from agents.strength.equity import equity
from agents.strength.features import features
from agents.strength.potential import hand_strength
from pokerweb.core.compiling import finish_compiling, start_compilers, wait_until_compiled
from pokerweb.core.starting import Stage

_SHORT_STACKS = Setup.standard([2] * 3, 1, 2)


def _play(style: str, hands: int = 1) -> Hand:
    entrants = [Entrant(name, preset_bot(name), Budget(iterations=50)) for name in (style, "probe")]
    return [played.hand for played in play_hands(entrants, GAMES["limit2"], hands, seed=1)][-1]


def _miximax() -> None:
    _play("miximax", hands=4)  # enough for one of them to reach the turn


def _blueprint() -> None:
    finest_buckets(parse_cards("2c3d4h9sKc"))
    blueprint_policy(Betting.start(_SHORT_STACKS), ())


def _checked_to(street: int) -> SeatView:
    """Heads-up, with stacks so short that there is next to nothing to solve."""
    betting = Betting.start(Setup.standard([7] * 2, 1, 2, ante=1))
    while betting.street < street:
        betting = betting.after(CALL)
    board = parse_cards("2c3d4h9sKc")[: betting.board_size]
    return SeatView(betting.actor, parse_cards("AhKh"), board, betting, ("", ""))


def _decide(style: str, street: int) -> None:
    budget, rng = Budget(iterations=2), np.random.default_rng(1)
    preset_bot(style).decide(_checked_to(street), Memory(), budget, rng)


def _hand_strength() -> None:
    features(parse_cards("2c3d4h"))
    _play("loose-passive", hands=8)


def _range_tracking() -> None:
    build_world(_checked_to(RIVER), [stranger("heads-up")] * 2)
    preset_bot("simulation").observe_result(_play("always-call"), 0, Memory())


def _solve(*streets: int) -> None:
    for street in streets:
        solved(_checked_to(street))


def _review() -> None:
    for street in (PREFLOP, FLOP, TURN, RIVER):
        review_decision(_checked_to(street), CALL)
    only_action(_checked_to(PREFLOP).betting)  # which the second EV needs at fuller tables


def _statistics() -> None:
    for played in play_hands([Entrant("", preset_bot("always-call"))] * 3, _SHORT_STACKS, 1, 1):
        Tally().add(hud_records(played.hand)[0])


def _equity() -> None:
    ranges, flop = [parse_range(text) for text in ("AA", "KK", "QQ")], parse_cards("2c3d4h")
    equity(ranges, flop)
    equity(ranges[:2])
    equity(ranges[:2], flop)
    equity([parse_range("random")] * 2, flop)
    equity(ranges, samples=1)
    hand_strength(parse_cards("AhKh"), flop)


class WarmUpStep(NamedTuple):
    stage: Stage  # the first that needs it
    name: str  # as pages show it, after "Compiling"
    run: Callable[[], object]


# They are begun in this order. Within a stage the longest come first, so that all end together.
STEPS = (
    WarmUpStep(Stage.QUICK_PLAY, "rollouts", partial(_decide, "simulation", PREFLOP)),
    WarmUpStep(Stage.QUICK_PLAY, "the rules", partial(_play, "always-call")),
    WarmUpStep(Stage.QUICK_PLAY, "hand strength", _hand_strength),
    WarmUpStep(Stage.QUICK_PLAY, "range tracking", _range_tracking),
    WarmUpStep(Stage.QUICK_PLAY, "statistics", _statistics),
    WarmUpStep(Stage.REVIEWS, "the street solver", partial(_solve, FLOP, TURN, RIVER)),
    WarmUpStep(Stage.REVIEWS, "the preflop solver", partial(_solve, PREFLOP)),
    WarmUpStep(Stage.REVIEWS, "the blueprints", _blueprint),
    WarmUpStep(Stage.REVIEWS, "equity", _equity),
    WarmUpStep(Stage.REVIEWS, "reviews", _review),
    WarmUpStep(Stage.EVERYTHING, "tree search", partial(_play, "mcts")),
    WarmUpStep(Stage.EVERYTHING, "miximax", _miximax),
    WarmUpStep(Stage.EVERYTHING, "the model of people", partial(_play, "human-regular")),
    WarmUpStep(Stage.EVERYTHING, "the learners", partial(_play, "general-bot")),
    WarmUpStep(Stage.EVERYTHING, "the resolver", partial(_decide, "resolver", RIVER)),
    WarmUpStep(Stage.EVERYTHING, "the case base", partial(_play, "case-based")),
)


def warm_up(on_step: Callable[[WarmUpStep, int], None] = lambda step, done: None) -> None:
    """Compile what the cache lacks on every core, and load each step here as it comes."""
    start_compilers()
    for done, step in enumerate(STEPS):
        on_step(step, done)
        wait_until_compiled(step.name)
        step.run()
    finish_compiling()
    _freeze_heap()


def load_kernels(*stages: Stage) -> None:
    """Run the steps of some stages, or of all, with no help from other processes."""
    for step in STEPS:
        if step.stage in (stages or Stage):
            step.run()
    _freeze_heap()


def _freeze_heap() -> None:
    gc.collect()
    gc.freeze()  # numba's types are most of the heap, and a collection among them stalls a table
