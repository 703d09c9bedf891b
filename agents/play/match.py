"""Plain matches between bots: stacks are reset for each hand, and the button moves."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from agents.errors import PokerError
from agents.parallel import ordered_map
from agents.play.bot import Bot, Budget, Memory
from agents.play.observing import tell_action, tell_result
from agents.rules.deal import Deal, seeded_deck
from agents.rules.hand import Hand, Player
from agents.rules.setup import Setup

SITTING_HANDS = 300  # bots start each sitting with no memory, so sittings can run side by side


@dataclass(frozen=True)
class Entrant:
    name: str
    bot: Bot[Any]
    budget: Budget = Budget()  # noqa: RUF009


@dataclass(frozen=True)
class PlayedHand:
    hand: Hand
    entrants: tuple[int, ...]  # which entrant sat in each seat
    thinking_seconds: float


def play_match(
    entrants: Sequence[Entrant], setup: Setup, hands: int, seed: int | None = None, threads: int = 1
) -> Iterator[PlayedHand]:
    """With fewer entrants than seats, they repeat round the table."""
    if not 2 <= len(entrants) <= setup.seats:
        wanted = "2" if setup.seats == 2 else f"2 to {setup.seats}"
        raise PokerError(f"this game needs {wanted} styles, not {len(entrants)}")
    seeds = np.random.default_rng(seed)
    sittings = (
        _sitting(
            entrants, setup, range(start, min(start + SITTING_HANDS, hands)), seeds.spawn(1)[0]
        )
        for start in range(0, hands, SITTING_HANDS)
    )
    # One thread reports each hand as it ends; more report a sitting at a time.
    return chain.from_iterable(sittings if threads == 1 else ordered_map(list, sittings, threads))


def _sitting(
    entrants: Sequence[Entrant], setup: Setup, numbers: range, rng: np.random.Generator
) -> Iterator[PlayedHand]:
    chairs = [chair % len(entrants) for chair in range(setup.seats)]
    names = [entrants[index].name for index in chairs]
    if len(set(names)) < len(names):
        names = [f"{name} {chair + 1}" for chair, name in enumerate(names)]
    memories = [Memory()] * setup.seats
    cards, thought = rng.spawn(2)
    for number in numbers:
        order = [(seat + number) % setup.seats for seat in range(setup.seats)]
        seated = [(chair, entrants[chairs[chair]]) for chair in order]
        players = tuple(Player(names[chair], names[chair]) for chair in order)
        deal, seconds = Deal.start(setup, players, seeded_deck(cards)), 0.0
        while not deal.betting.is_over:
            chair, entrant = seated[deal.betting.actor]
            started = time.perf_counter()
            view = deal.view(deal.betting.actor)
            action = entrant.bot.decide(view, memories[chair], entrant.budget, thought).sample(
                thought
            )
            seconds += time.perf_counter() - started
            for seat, (chair, entrant) in enumerate(seated):
                memories[chair] = tell_action(entrant.bot, seat, memories[chair], deal, action)
            deal = deal.after(action)
        hand = replace(deal.finish(), number=str(number + 1))
        for seat, (chair, entrant) in enumerate(seated):
            memories[chair] = tell_result(entrant.bot, seat, memories[chair], hand)
        yield PlayedHand(hand, tuple(chairs[chair] for chair in order), seconds)


class Standings:
    """Each entrant's win rate per seat, from running sums."""

    def __init__(self, entrants: int) -> None:
        self.hands = 0
        self._sums, self._squares = np.zeros(entrants), np.zeros(entrants)
        self._seconds, self._decisions = 0.0, 0

    def add(self, played: PlayedHand) -> None:
        won = np.bincount(played.entrants, played.hand.net) / np.bincount(played.entrants)
        won /= played.hand.setup.big_blind
        self.hands += 1
        self._sums += won
        self._squares += won**2
        self._seconds += played.thinking_seconds
        self._decisions += len(played.hand.actions)

    def bb_per_100(self, entrant: int) -> float:
        return float(100 * self._sums[entrant] / self.hands)

    def ci95(self, entrant: int) -> float:
        """The half-width of the 95% interval, in bb/100. It needs two hands."""
        spread = self._squares[entrant] - self._sums[entrant] ** 2 / self.hands
        return float(196 * np.sqrt(max(spread, 0) / (self.hands - 1) / self.hands))

    @property
    def decision_seconds(self) -> float:
        return self._seconds / max(self._decisions, 1)
