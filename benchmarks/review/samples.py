"""The hands and decisions that the review is measured on."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import islice
from math import sqrt
from pathlib import Path
from typing import TypeAlias, TypeVar

import numpy as np

from agents.bots.catalogue import preset_bot
from agents.histories.files import find_hands, local_sources
from agents.play.sitting import Entrant, play_hands
from agents.review.annotation import Annotation
from agents.review.decisions import review_hand
from agents.review.grades import Grade
from agents.rules.betting import Action
from agents.rules.hand import Hand
from agents.rules.setup import Setup
from agents.rules.view import SeatView

Seated: TypeAlias = tuple[Hand, int]
Choice: TypeAlias = tuple[SeatView, Action]
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

BAD = (Grade.MISTAKE, Grade.BLUNDER)


def hands_in(folder: Path, every: int) -> Iterator[Hand]:
    found = islice(find_hands(local_sources([str(folder)])), 0, None, every)
    return (hand for each in found if isinstance(hand := each.read(), Hand))


@cache
def pluribus(folder: Path) -> list[Seated]:
    seated = ((hand, hand.seat_of("Pluribus")) for hand in hands_in(folder / "pluribus", 6))
    return [(hand, seat) for hand, seat in seated if seat is not None]


def heroes(folder: Path, count: int) -> list[Seated]:
    seated = ((hand, hand.hero) for hand in hands_in(folder, 10) if hand.hero is not None)
    return list(islice(seated, count))


def self_play(names: list[str], hands: int, setup: Setup, seed: int = 1) -> list[Seated]:
    """Each hand comes with the seat of the first."""
    entrants = [Entrant(name, preset_bot(name)) for name in names]
    played = play_hands(entrants, setup, hands, seed)
    return [(each.hand, each.chairs.index(0)) for each in played]


def reviewed(seated: Seated) -> list[Annotation]:
    return list(review_hand(*seated))


def choices_on(hands: Iterable[Hand], street: int, is_heads_up: bool) -> Iterator[list[Choice]]:
    """Yield each hand's decisions on a street, if it began with two players, or else with more."""
    for hand in hands:
        found = [each for each in hand.choices() if each[0].betting.street == street]
        if found and (len(found[0][0].betting.live_seats) == 2) == is_heads_up:
            yield found


def on_every_core(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, items))


def mean_of(values: Iterable[float]) -> str:
    listed = list(values)
    return f"{np.mean(listed):.3f} ± {1.96 * np.std(listed) / sqrt(len(listed)):.3f}"


def share_of(hits: Iterable[bool]) -> str:
    listed = list(hits)
    return f"{np.mean(listed or [False]):.1%} of {len(listed):,}"
