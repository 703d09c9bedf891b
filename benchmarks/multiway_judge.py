"""A brute-force judge of river strategies for three players or more.

It has a weight for every deal, and none for a deal with a card twice. It shares no code with the
solvers: it plays the spot's betting by its own rules, and so checks the tree too.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, inf
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from agents.cards.deck import HOLDINGS, parse_cards
from agents.cards.evaluator import evaluate
from agents.cards.ranges import parse_range
from agents.kernels import Floats

# From a line such as ("check", "bet 50") to each action's chances, by holding.
Strategy: TypeAlias = Callable[[tuple[str, ...]], Mapping[str, Floats]]


class Judgement(NamedTuple):
    """By player, in chips."""

    evs: Floats
    gains: Floats  # of a best response


@dataclass(frozen=True)
class _State:
    line: tuple[str, ...]
    bets: tuple[int, ...]
    live: frozenset[int]
    waiting: tuple[int, ...]  # to act, in order
    least_raise: int
    acted: frozenset[int] = frozenset()


def judge(spot: Mapping[str, Any], strategy: Strategy) -> Judgement:
    """The spot is a no-limit river, with its sizes as lists and nothing played yet."""
    river, players = _River(spot, strategy), range(len(spot["stacks"]))
    waiting = tuple(seat for seat in players if spot["stacks"][seat])
    root = _State((), (0,) * len(players), frozenset(players), waiting, spot.get("min_bet", 1))
    played, best = np.transpose(
        [river.values(root, river.weights, seat) @ river.weights[seat] for seat in players]
    )
    deals = river.summed(river.apart, river.weights, 0) @ river.weights[0]
    return Judgement(played / deals, (best - played) / deals)


class _River:
    """A table has an axis for each player, along the holdings of their range."""

    def __init__(self, spot: Mapping[str, Any], strategy: Strategy) -> None:
        self._spot, self._strategy, board = spot, strategy, parse_cards(spot["board"])
        ranges = [parse_range(t) * ~np.isin(HOLDINGS, board).any(axis=1) for t in spot["ranges"]]
        self._held = [np.flatnonzero(weights) for weights in ranges]
        self.weights = [weights[weights > 0] for weights in ranges]
        holes = [HOLDINGS[held].tolist() for held in self._held]
        masks = np.ix_(*([1 << high | 1 << low for high, low in own] for own in holes))
        self._strengths = np.ix_(*([evaluate((*hole, *board)) for hole in own] for own in holes))
        self.apart = np.ones([len(own) for own in holes], np.float32)
        for seat, mask in enumerate(masks):
            for other in masks[:seat]:
                self.apart *= mask & other == 0
        self._shares: dict[tuple[int, frozenset[int]], Floats] = {}

    def values(self, state: _State, reach: list[Floats], seat: int) -> Floats:
        """Return the seat's values as it plays and by its best response, for each holding."""
        if seat not in state.live or len(state.live) == 1 or not state.waiting:
            return np.tile(self._payoff(state, reach, seat), (2, 1))
        actor, after = state.waiting[0], self._actions(state)
        given = self._strategy(state.line)
        if list(given) != list(after):
            raise ValueError(f"after {state.line} the actions are {[*after]}, not {[*given]}")
        chances = np.array([given[label][self._held[actor]] for label in after])
        if actor == seat:
            each = np.array([self.values(following, reach, seat) for following in after.values()])
            return np.array([(chances * each[:, 0]).sum(axis=0), each[:, 1].max(axis=0)])
        reaches = ([*reach[:actor], reach[actor] * row, *reach[actor + 1 :]] for row in chances)
        branches = zip(after.values(), reaches, strict=True)
        return np.asarray(np.sum([self.values(*branch, seat) for branch in branches], axis=0))

    def summed(self, table: Floats, reach: list[Floats], seat: int) -> Floats:
        """Return the table's sum over the others' holdings, each weighted by its reach."""
        for other in range(len(reach) - 1, seat, -1):
            table = table.reshape(-1, len(reach[other])) @ reach[other].astype(np.float32)
        for other in range(seat):
            table = reach[other].astype(np.float32) @ table.reshape(len(reach[other]), -1)
        return table.astype(float)

    def _actions(self, state: _State) -> dict[str, _State]:
        (actor, *rest), stacks, top = state.waiting, self._spot["stacks"], max(state.bets)
        owed = min(top, stacks[actor]) - state.bets[actor]

        def after(label: str, total: int, **changes: Any) -> tuple[str, _State]:
            bets = (*state.bets[:actor], total, *state.bets[actor + 1 :])
            usual: dict[str, Any] = {"waiting": tuple(rest), "acted": state.acted | {actor}}
            return label, replace(state, line=(*state.line, label), bets=bets, **usual | changes)

        found = [after("fold", state.bets[actor], live=state.live - {actor})] if owed else []
        found.append(after("call" if owed else "check", state.bets[actor] + owed))
        round_the_table = [*range(actor + 1, len(stacks)), *range(actor)]
        others = [s for s in round_the_table if s in state.live and stacks[s] > state.bets[s]]
        is_open = actor not in state.acted or top - state.bets[actor] >= state.least_raise
        if is_open and stacks[actor] > top and any(stacks[seat] > top for seat in others):
            for total in self._raises(state, actor, owed):
                label = f"{'raise' if top else 'bet'} {total}"
                least = max(state.least_raise, total - top)
                found.append(after(label, total, waiting=tuple(others), least_raise=least))
        return dict(found)

    def _raises(self, state: _State, actor: int, owed: int) -> list[int]:
        top, stack, totals = max(state.bets), self._spot["stacks"][actor], set()
        pot = self._spot["pot"] + sum(state.bets) + owed
        for size in self._spot["sizes"]["river"].get("raise" if top else "bet", []):
            by = stack if size == "allin" else floor((Fraction(str(size)) * pot + 50) / 100)
            totals.add(min(top + max(by, state.least_raise), stack))
        return sorted(totals)

    def _payoff(self, state: _State, reach: list[Floats], seat: int) -> Floats:
        matched = sorted(state.bets)[-2]
        bets = [min(bet, matched) for bet in state.bets] if seat in state.live else state.bets
        value = -bets[seat] * self.summed(self.apart, reach, seat)
        if seat not in state.live:
            return value
        rake, whole, below = self._spot.get("rake", {}), self._spot["pot"] + sum(bets), 0
        kept = 1 - min(whole * rake.get("percent", 0) / 100, rake.get("cap", inf)) / whole
        for level in sorted({bets[each] for each in state.live if bets[each] <= bets[seat]}):
            so_far = self._spot["pot"] + sum(min(bet, level) for bet in bets)
            share = self._share(seat, frozenset(s for s in state.live if bets[s] >= level))
            value, below = value + kept * (so_far - below) * self.summed(share, reach, seat), so_far
        return value

    def _share(self, seat: int, claimants: frozenset[int]) -> Floats:
        if (seat, claimants) not in self._shares:
            own, share, winners = self._strengths[seat], self.apart.copy(), np.float32(0)
            for other in claimants:
                share *= own >= self._strengths[other]
                winners = winners + (own == self._strengths[other])
            self._shares[seat, claimants] = share / winners
        return self._shares[seat, claimants]
