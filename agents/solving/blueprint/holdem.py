"""A plan as a game for the trainer."""

from typing import NamedTuple

import numpy as np

from agents.cards.ranges import CLASS_SIZES
from agents.kernels import Floats, Ints
from agents.rules.engine import CALL, FOLD
from agents.rules.setup import Setup
from agents.solving.blueprint.bucketing import fit_bucketing
from agents.solving.blueprint.dealing import TrainingDealer
from agents.solving.blueprint.mccfr import Game
from agents.solving.blueprint.plans import BlueprintPlan
from agents.solving.blueprint.traversal import Deals
from agents.solving.blueprint.tree import Tree, build_tree

_SAMPLE = 2000  # deals, from which buckets are merged


class Starts(NamedTuple):
    """The nodes at which deals begin."""

    nodes: Ints
    weights: Floats  # in proportion to how often each is drawn
    ranges: Floats  # by start, seat and class: all zeros for a seat that has folded, or else none

    @classmethod
    def at_the_root(cls, ranges: Floats) -> "Starts":
        return cls(np.zeros(1, np.int64), np.ones(1), ranges[None])


def any_two_cards(*shape: int) -> Floats:
    return np.ones((*shape, len(CLASS_SIZES)), np.float32)


class Holdem:
    def __init__(self, plan: BlueprintPlan, dealer: TrainingDealer, seed: int) -> None:
        self.plan, self._dealer, rng = plan, dealer, np.random.default_rng(seed)
        self.tree = build_tree(plan.root, plan.menu, plan.grain)
        hands = dealer.deal(any_two_cards(_SAMPLE, 2), len(plan.menu.streets), rng)
        sample = [buckets.ravel() for buckets in hands.finest]
        usual = multiway = fit_bucketing(plan.buckets, dealer.cards, sample, rng)
        if plan.multiway:
            multiway = fit_bucketing(plan.multiway, dealer.cards, sample, rng)
        self.bucketings = usual, multiway

    def game(self, starts: Starts | None = None) -> Game:
        """Without `starts`, every deal is a whole hand."""
        seats, streets = self.plan.setup.seats, len(self.plan.menu.streets)
        nodes, often, ranges = starts or Starts.at_the_root(any_two_cards(seats))
        means = ranges @ CLASS_SIZES / CLASS_SIZES.sum()
        ranges = (ranges / np.where(means, means, 1)[..., None]).astype(np.float32)
        levels = [(street, each) for street in range(streets) for each in self.bucketings]

        def deal(count: int, rng: np.random.Generator) -> Deals:
            # In order, so that one start's tables stay in the processor's cache.
            drawn = np.sort(rng.choice(len(nodes), count, p=often / often.sum()))
            hands = self._dealer.deal(ranges[drawn], streets, rng)
            buckets = np.empty((count, len(levels), *hands.holdings.shape[1:]), dtype=np.int32)
            for level, (street, bucketing) in enumerate(levels):
                buckets[:, level] = bucketing.buckets(hands.finest[: street + 1])
            rows = hands.strengths.reshape(count, -1), hands.weights.reshape(count, -1)
            return Deals(
                buckets.reshape(count, len(levels), -1), hands.textures, *rows, nodes[drawn]
            )

        counts = [bucketing.count(street) for street, bucketing in levels]
        return Game(self.tree, seats, counts, deal, barred=_open_limps(self.tree, self.plan.setup))


def _open_limps(tree: Tree, setup: Setup) -> list[tuple[int, int]]:
    """Return those that sound play lacks, and that self-play is slow to unlearn.

    At a full table only the small blind limps first in, as with Pluribus. In heads-up limit nobody
    does (Bowling et al. 2015).
    """
    found, node = [(0, CALL)] if setup.is_limit and setup.seats == 2 else [], 0
    while setup.seats > 3 and tree.nodes["actor"][node] != 0:
        found.append((node, CALL))
        node = int(tree.edges_of(node)["child"][FOLD])
    return found
