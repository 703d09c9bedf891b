"""The shipped blueprints: each one's game, tree, buckets and training."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from agents.rules.betting import CALL, FOLD, Action, Betting
from agents.rules.games import GAMES
from agents.rules.setup import Setup
from agents.solving.blueprint.bucketing import Buckets
from agents.solving.blueprint.menu import Menu, Sizes

FINEST = Buckets((169, 240, 200, 160))
_MULTIWAY, _FINE_MULTIWAY = Buckets((169, 32, 24, 20)), Buckets((169, 64, 48, 48))


class Split(NamedTuple):
    """After so many deals, so many nodes get a strategy for each texture of board."""

    deals: int
    nodes: int


@dataclass(frozen=True)
class BlueprintPlan:
    game: str  # blueprints of one game share a file
    name: str
    stack: int  # in big blinds
    menu: Menu
    buckets: Buckets
    deals: int
    grain: float = 0
    multiway: Buckets | None = None  # where more than two players are in after the flop
    opening: str = ""  # for an expert, the folds, calls and raises that come before its root
    split: Split | None = None

    @cached_property
    def setup(self) -> Setup:
        usual = GAMES[self.game]
        return replace(usual, stacks=(self.stack * usual.big_blind,) * usual.seats)

    @property
    def root(self) -> Betting:
        betting = Betting.start(self.setup)
        for letter in self.opening:
            action: Action = {"f": FOLD, "c": CALL}.get(letter) or betting.raise_near(0)
            betting = betting.after(action)
        return betting


_CAPPED = ((0.0,),) * 4
_LIMIT = Menu((_CAPPED,) * 4, _CAPPED)
_FULL_LIMIT = replace(_LIMIT, multiway=_CAPPED[:2])


def _no_limit(flop: Sizes, turn: Sizes, river: Sizes, multiway: Sizes = ()) -> Menu:
    return Menu(((), flop, turn, river), multiway, follows_network=True)


_DEEP_HEADS_UP = _no_limit(
    ((0.33, 1), (0.8,), (0.7,)), ((0.4, 1, 2), (0.8,), (0.7,)), ((0.35, 1, 2), (1,), (0.8,))
)
_SHORT_HEADS_UP = _no_limit(((0.33, 0.8), (0.6,)), ((0.4, 1), (0.6,)), ((0.4, 1), (0.8,)))
_SIX_HANDED = _no_limit(
    ((0.3, 0.8), (0.8,)), ((0.4, 1), (0.7,)), ((0.35, 0.8, 2), (0.9,)), ((0.45,), (0.8,))
)
_SHORT_SIX_HANDED = _no_limit(((0.3,), (0.6,)), ((0.5,),), ((0.6,),), ((0.35,),))


def _heads_up(
    stack: int, menu: Menu, buckets: Buckets, deals: int, split: Split | None = None
) -> BlueprintPlan:
    return BlueprintPlan("nolimit2", str(stack), stack, menu, buckets, deals, split=split)


def _full_table(
    stack: int, menu: Menu, two: Buckets, more: Buckets, deals: int, split: Split | None = None
) -> BlueprintPlan:
    return BlueprintPlan("nolimit6", str(stack), stack, menu, two, deals, 0.5, more, split=split)


_MEDIUM, _SMALL = Buckets((169, 120, 80, 60)), Buckets((169, 60, 40, 30))

EXPERT_OPENINGS = ("f", "rf", "cf", "rrf", "rcf", "crf")
EXPERTS_FOLLOW = "16-bucket"  # whose ranges they start from

PLANS = (
    BlueprintPlan("limit2", "main", 200, _LIMIT, FINEST, 5_000_000),
    BlueprintPlan("limit3", "2-bucket", 100, _LIMIT, Buckets((2,) * 4, True), 30_000, 0.15),
    BlueprintPlan("limit3", "16-bucket", 100, _LIMIT, Buckets((16,) * 4), 80_000, 0.15),
    BlueprintPlan("limit3", "main", 100, _LIMIT, _MEDIUM, 240_000, 0.15, _MULTIWAY),
    *(
        BlueprintPlan("limit3", f"after-{opening}", 100, _LIMIT, _MEDIUM, 25_000, opening=opening)
        for opening in EXPERT_OPENINGS
    ),
    BlueprintPlan("limit6", "main", 100, _FULL_LIMIT, _SMALL, 1_200_000, 0.3, _MULTIWAY),
    _heads_up(3, _SHORT_HEADS_UP, _SMALL, 1_800_000),
    _heads_up(7, _SHORT_HEADS_UP, _SMALL, 3_600_000),
    _heads_up(16, _SHORT_HEADS_UP, _SMALL, 10_000_000, Split(7_200_000, 400)),
    _heads_up(40, _SHORT_HEADS_UP, _MEDIUM, 20_000_000, Split(14_400_000, 600)),
    _heads_up(100, _DEEP_HEADS_UP, _MEDIUM, 17_000_000, Split(10_000_000, 800)),
    _heads_up(200, _DEEP_HEADS_UP, FINEST, 27_000_000, Split(15_000_000, 800)),
    _full_table(5, _SHORT_SIX_HANDED, _SMALL, _SMALL, 4_200_000),
    _full_table(12, _SHORT_SIX_HANDED, _SMALL, _SMALL, 24_000_000, Split(12_600_000, 1000)),
    _full_table(35, _SIX_HANDED, _MEDIUM, _FINE_MULTIWAY, 120_000_000, Split(66_000_000, 2500)),
    _full_table(100, _SIX_HANDED, _MEDIUM, _FINE_MULTIWAY, 320_000_000, Split(126_000_000, 3500)),
    _full_table(250, _SIX_HANDED, _SMALL, _SMALL, 151_000_000, Split(35_500_000, 3500)),
)


def plans_of(game: str) -> dict[str, BlueprintPlan]:
    return {plan.name: plan for plan in PLANS if plan.game == game}
