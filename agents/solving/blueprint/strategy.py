"""A trained blueprint, and the arrays in which it is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from agents.kernels import Floats, Ints
from agents.solving.blueprint.bucketing import Bucketing
from agents.solving.blueprint.mapping import nearest
from agents.solving.blueprint.plans import BlueprintPlan
from agents.solving.blueprint.situations import SCALES, Situation
from agents.solving.blueprint.tree import Tree

FORMAT_VERSION = 1

_BUCKETINGS = ("usual", "multiway")


@dataclass(frozen=True, eq=False)
class Blueprint:
    """A node's entries go by action, by texture and then by bucket.

    Most nodes have one texture for all boards. One that training seldom met has no entries.
    """

    plan: BlueprintPlan
    tree: Tree
    bucketings: tuple[Bucketing, ...]  # for two players, and for more after the flop
    widths: Ints  # each node's buckets, over all of its textures
    shares: Ints  # in proportion to the probabilities
    values: Floats  # of self-play, in big blinds by seat: the mean, and its 95% half-width

    @classmethod
    def from_arrays(cls, plan: BlueprintPlan, arrays: Mapping[str, Any]) -> "Blueprint":
        streets = range(len(plan.menu.streets))
        bucketings = (
            Bucketing(tuple(arrays[f"{name}_{street}"] for street in streets))
            for name in _BUCKETINGS
        )
        tree = Tree(*(arrays[name] for name in Tree._fields))
        rest = (arrays[name] for name in ("widths", "shares", "values"))
        return cls(plan, tree, tuple(bucketings), *rest)

    def arrays(self) -> dict[str, Any]:
        maps = {
            f"{name}_{street}": table
            for name, bucketing in zip(_BUCKETINGS, self.bucketings, strict=True)
            for street, table in enumerate(bucketing.maps)
        }
        rest = {name: getattr(self, name) for name in ("widths", "shares", "values")}
        return self.tree._asdict() | maps | rest

    def is_trained(self, node: int) -> bool:
        return bool(self.widths[node])

    def probabilities(self, node: int, finest: Sequence[Ints], texture: int) -> Floats:
        """Return chances by action and holding, from the holdings' `finest` buckets by street."""
        _, _, _, street, is_multiway = self.tree.nodes[node].item()
        buckets = self.bucketings[is_multiway].buckets(finest[: street + 1])
        shares = self.shares[self.slots[node] : self.slots[node + 1]].reshape(-1, self.widths[node])
        if stride := self.strides[node]:
            shares = shares[:, texture * stride :][:, :stride]
        return (shares / shares.sum(axis=0)).take(buckets, axis=1)

    def nearest(self, street: int, situation: Situation) -> int:
        """Return the trained node that is most like a decision."""
        nodes, points = self.candidates[street, situation.price > 0]
        distances = np.empty(len(nodes), np.float32)
        return int(nodes[nearest(points, 0, len(nodes), np.array(situation), distances)])

    @cached_property
    def slots(self) -> Ints:
        return np.concatenate([[0], np.cumsum(self.widths * self.tree.nodes["actions"])])

    @cached_property
    def strides(self) -> Ints:
        """Return each node's buckets for one texture, or 0 where all textures share theirs."""
        nodes, streets = self.tree.nodes, range(len(self.plan.menu.streets))
        counts = np.array([[each.count(street) for street in streets] for each in self.bucketings])
        buckets = counts[nodes["is_multiway"], nodes["street"]]
        return np.asarray(buckets * (self.widths > buckets), np.int16)

    @cached_property
    def candidates(self) -> dict[tuple[int, bool], tuple[Ints, Floats]]:
        """Return the trained nodes by street and by whether there is a bet to call. The very
        shortest stacks may never reach a street, and then an earlier one stands in.
        """
        found: dict[tuple[int, bool], tuple[Ints, Floats]] = {}
        streets, prices = self.tree.nodes["street"], Situation(*self.tree.situations.T).price
        for street in range(streets[0], len(self.plan.menu.streets)):
            for faces_bet in (True, False):
                is_alike = (streets == street) & (np.greater(prices, 0) == faces_bet)
                nodes = np.flatnonzero(is_alike & (self.widths > 0))
                if len(nodes):
                    points = self.tree.situations[nodes] * SCALES
                    found[street, faces_bet] = nodes, np.ascontiguousarray(points.T)
                else:
                    stand_in = (street, True) if street == streets[0] else (street - 1, faces_bet)
                    found[street, faces_bet] = found[stand_in]
        return found
