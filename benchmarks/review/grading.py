"""How the review grades strong players, loose ones and plain blunders."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from agents.cards.deck import HOLDINGS, unblocked
from agents.cards.evaluator import holding_values
from agents.review.annotation import Annotation
from agents.review.decisions import review_decision, review_hand
from agents.review.grades import SELDOM, grade, highest
from agents.rules.betting import CALL, FOLD, Action, Betting, raise_to
from agents.rules.engine import RIVER
from agents.rules.games import GAMES
from agents.rules.hand import Hand
from agents.rules.setup import MAX_SEATS, MIN_SEATS, Setup, Structure
from agents.rules.view import SeatView
from agents.strength.preflop import percentiles
from benchmarks.review.samples import (
    BAD,
    heroes,
    mean_of,
    on_every_core,
    pluribus,
    reviewed,
    self_play,
    share_of,
)

_LOOSE = ("loose-passive", "loose-aggressive", "loose-passive", "tight-aggressive", "random")
_PAYOUTS = (50.0, 30.0, 20.0)


def players(folder: Path) -> None:
    for name, seated in (
        ("Pluribus", pluribus(folder)[:1000]),
        ("PokerStars heroes", heroes(folder / "pokerstars", 750)),
    ):
        print(
            f"{name}, {len(seated):,} hands: {summary(on_every_core(reviewed, seated))}", flush=True
        )


def loose_bots(folder: Path) -> None:
    print(f"Loose bots at odd tables: {summary(on_every_core(_every_seat, odd_tables(75)))}")


def summary(hands: list[list[Annotation]]) -> str:
    found = [each for hand in hands for each in hand]
    faults = Counter(fault for each in found for fault in faults_of(each))
    return (
        f"{share_of(each.grade in BAD for each in found)} are mistakes or blunders, and after the"
        f" flop {share_of(each.grade in BAD for each in found if each.street != 'preflop')}."
        f" Mean loss {mean_of(each.loss_bb for each in found)} bb."
        f" Contradictions: {dict(faults) or 'none'}"
    )


def odd_tables(count: int) -> Iterator[tuple[Hand, tuple[float, ...]]]:
    """Yield a hand of loose bots at each table, with its prizes if it has any."""
    rng = np.random.default_rng(1)
    for number in range(count):
        seats, depth = rng.integers(MIN_SEATS, MAX_SEATS + 1), rng.choice([12, 30, 100, 250])
        stacks = (100 * depth * rng.uniform(0.4, 1.6, seats)).astype(int).tolist()
        structure = Structure.FIXED_LIMIT if number % 7 == 6 else Structure.NO_LIMIT
        setup = Setup.standard(stacks, 50, 100, structure, ante=10 * (number % 3 == 0))
        ((hand, _),) = self_play(rng.choice(_LOOSE, seats).tolist(), 1, setup, seed=number)
        yield hand, _PAYOUTS[: seats - 1] if number % 4 == 0 else ()


def faults_of(found: Annotation) -> Iterator[str]:
    """Yield the ways in which an annotation contradicts itself."""
    price = found.pot_bb * found.pot_odds / (1 - found.pot_odds)
    for option in found.options:
        loss = highest(found.options).ev_bb - option.ev_bb
        would_be = grade(round(loss, 2), 0, found.pot_bb)
        if option.action == "check" and option.ev_bb < 0:
            yield "a free check below zero"
        if option.action.startswith("call") and option.ev_bb < -price - 0.005:
            yield "a call that loses more than its price"
        if option.chance >= SELDOM and would_be.is_error:
            yield "an error that is played often"
        if option.action == found.played and would_be in BAD and found.grade not in BAD:
            yield "a mistake called fine"


def _every_seat(played: tuple[Hand, tuple[float, ...]]) -> list[Annotation]:
    return list(review_hand(played[0], payouts=played[1]))


def planted(folder: Path) -> None:
    rng, spots = np.random.default_rng(1), list[tuple[str, SeatView, Action]]()
    views = (view for hand, _ in pluribus(folder) for view, _ in hand.choices())
    rivers = [v for v in views if v.betting.street == RIVER and not v.betting.legal.to_call]
    for view in rivers[:60]:
        possible = np.flatnonzero(unblocked(view.board))
        ranked = HOLDINGS[possible[np.argsort(holding_values(view.board)[possible])]].tolist()
        for name, bet, hole, answer in (
            ("Folding the nuts", view.betting.raise_by_pot(rng.uniform(0.3, 2)), ranked[-1], FOLD),
            ("Calling a shove with nothing", view.betting.raise_near(10**9), ranked[0], CALL),
        ):
            after = view.betting.after(bet)
            seen = replace(view, seat=after.actor, hole=tuple(hole), betting=after)
            spots.append((name, seen, answer))
    start = Betting.start(GAMES["nolimit6"])
    for holding in rng.choice(np.flatnonzero(percentiles() < 0.4), 100, replace=False):
        seen = SeatView(start.actor, tuple(HOLDINGS[holding].tolist()), (), start, ("",) * 6)
        spots.append(("Shoving trash", seen, raise_to(10_000)))
    grades = defaultdict[str, list[bool]](list)
    for (name, *_), is_caught in zip(spots, on_every_core(_is_caught, spots), strict=True):
        grades[name].append(is_caught)
    for name, hits in grades.items():
        print(f"{name}: {share_of(hits)}", flush=True)


def _is_caught(spot: tuple[str, SeatView, Action]) -> bool:
    return review_decision(*spot[1:]).grade in BAD
