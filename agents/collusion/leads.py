"""For every pair, the sign that it shows most, and the hands in which it shows."""

from typing import NamedTuple

import numpy as np

from agents.collusion.contrasts import Choices, contrasts
from agents.collusion.habits import usual_chances
from agents.collusion.signs import SIGNS, Meetings, Sign
from agents.kernels import Floats, Ints, Record
from agents.rules.setup import MAX_SEATS
from agents.solving.blueprint.situations import Situation

FIRST, SECOND, BOTH = range(3)  # who of a pair shows a sign
TESTS_A_PAIR = 3 * sum(1 + sign.either_way for sign in SIGNS)

_MOST_ROUNDS = 4


def pair_keys(first: Ints, second: Ints) -> Ints:
    return np.minimum(first, second).astype(np.int64) << 32 | np.maximum(first, second)


def _by_field(turns: Record) -> dict[str, Record]:
    fields = {name: turns[name] for name in turns.dtype.names if name != "situation"}
    fields |= dict(zip(Situation._fields, turns["situation"].T, strict=True))
    return {name: np.ascontiguousarray(column) for name, column in fields.items()}


class Lead(NamedTuple):
    strength: float  # in standard errors
    sign: Sign
    who: int
    direction: int


class Leads:
    """From turns that all have their cards, or that all lack them."""

    def __init__(self, turns: Record, players: Ints, pairs: Ints, is_tested: Ints) -> None:
        """`players` go by hand and seat, and `pairs` are the keys of all who met, in order."""
        others = turns["live"] & ~(1 << turns["seat"].astype(int))
        numbers, seats = np.nonzero(others[:, None] >> np.arange(MAX_SEATS) & 1)
        by_turn = players[turns["hand"], turns["seat"]].astype(np.int64)
        actors, rivals = by_turn[numbers], players[turns["hand"][numbers], seats].astype(np.int64)
        links = 2 * np.searchsorted(pairs, pair_keys(actors, rivals)) + (actors > rivals)
        met = Meetings(_by_field(turns), numbers, seats, rivals)
        chances = usual_chances(turns, by_turn).astype(np.float32)
        has_cards, tested = (turns["holding"] >= 0).any(), np.repeat(is_tested, 2)

        self._signs = [sign for sign in SIGNS if has_cards or not sign.needs_cards]
        self.strengths = np.zeros((len(pairs), len(self._signs), 3))  # and by who shows it
        self._surprises: dict[Sign, tuple[Ints, Ints, Floats]] = {}
        for place, sign in enumerate(self._signs):
            rows = np.flatnonzero(sign.applies(met))
            here = met.only(rows)
            weights = np.ascontiguousarray(sign.weights(here), np.float32)
            choices = Choices(chances.take(here.numbers, axis=0), weights, here.field("move"))
            found = contrasts(choices, actors[rows], links[rows], tested).reshape(-1, 2)
            self.strengths[:, place] = np.column_stack([found, found.sum(axis=1) / np.sqrt(2)])
            surprises = weights[np.arange(len(rows)), choices.moves]
            surprises -= np.einsum("ij,ij->i", weights, choices.chances)
            self._surprises[sign] = links[rows], here.field("hand"), surprises * here.field("size")

    def strongest(self) -> list[Lead]:
        either_way = np.array([sign.either_way for sign in self._signs])[:, None]
        counted = np.where(either_way, abs(self.strengths), self.strengths)
        counted = counted.reshape(len(counted), 3 * len(self._signs))
        best = counted.argmax(axis=1)
        signed = self.strengths.reshape(counted.shape)[np.arange(len(best)), best]
        return [
            Lead(strength, self._signs[place // 3], place % 3, 1 if value >= 0 else -1)
            for strength, place, value in zip(
                counted.max(axis=1).tolist(), best.tolist(), signed.tolist(), strict=True
            )
        ]

    def weightiest(self, pair: int, lead: Lead, count: int) -> list[int]:
        """The hands whose moves lean furthest towards a lead, with larger pots counting more."""
        links, hands, surprises = self._surprises[lead.sign]
        rows = links >> 1 == pair if lead.who == BOTH else links == 2 * pair + lead.who
        weights = np.bincount(hands[rows], lead.direction * surprises[rows])
        return [hand for hand in np.argsort(-weights)[:count].tolist() if weights[hand] > 0]


def find_leads(
    turns: Record, players: Ints, pairs: Ints, is_tested: Ints, threshold: float
) -> dict[int, tuple[Lead, Leads]]:
    """By the place of each pair that is tested.

    Play with a partner skews what is usual for a player, and so can cast suspicion on a third. A
    pair that shares a player with a stronger lead is tested again without that lead's turns.
    """
    found: dict[int, tuple[Lead, Leads]] = {}
    is_open = is_tested.copy()
    for _ in range(_MOST_ROUNDS * bool(is_open.any())):
        source = Leads(turns, players, pairs, is_open)
        strongest, places = source.strongest(), np.flatnonzero(is_open).tolist()
        found |= {place: (strongest[place], source) for place in places}
        flagged = [place for place in places if strongest[place].strength >= threshold]
        named: set[int] = set()
        for place in sorted(flagged, key=lambda each: -strongest[each].strength):
            pair = divmod(int(pairs[place]), 1 << 32)
            is_open[place] = not named.isdisjoint(pair)
            named.update(pair)
        if not is_open[flagged].any():
            break
        seated = players[turns["hand"]]
        actors = seated[np.arange(len(turns)), turns["seat"], None]
        is_settled = np.isin(pair_keys(actors, seated), pairs[is_tested & ~is_open])
        is_live = turns["live"][:, None] >> np.arange(MAX_SEATS) & 1 > 0
        turns = turns.compress(~(is_settled & is_live).any(axis=1))
    return found
