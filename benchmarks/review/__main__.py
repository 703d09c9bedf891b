"""How far the review can be trusted, and how fast it is.

Give the folder that holds `pluribus`, `pokerstars` and `ggpoker`, and then any parts to run alone.
"""

import os
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import islice
from math import sqrt

import numpy as np

from agents.bots.catalogue import preset_bot
from agents.cards.deck import HOLDINGS, unblocked
from agents.cards.evaluator import holding_values
from agents.histories.files import find_hands, local_sources
from agents.play.sitting import Entrant, play_hands
from agents.review.annotation import Annotation
from agents.review.decisions import reading_of, review_decision, review_hand
from agents.review.grades import Grade
from agents.review.methods.full_solve import by_solving
from agents.review.methods.lookahead import by_lookahead
from agents.review.question import Appraisal, Question
from agents.review.scores import counted_loss
from agents.rules.betting import CALL, FOLD, STREETS, Action, Betting, raise_to
from agents.rules.engine import RIVER, TURN
from agents.rules.games import GAMES
from agents.rules.hand import Hand
from agents.rules.terms import Terms
from agents.rules.view import SeatView
from agents.strength.preflop import percentiles
from benchmarks.measuring import chosen, median_seconds, timed

BAD = (Grade.MISTAKE, Grade.BLUNDER)
FOLDER, *PARTS = sys.argv[1:]


def hands_in(name: str, every: int) -> Iterator[Hand]:
    found = islice(find_hands(local_sources([f"{FOLDER}/{name}"])), 0, None, every)
    return (hand for each in found if isinstance(hand := each.read(), Hand))


def self_play(names: list[str], hands: int, game: str = "nolimit6") -> list[tuple[Hand, int]]:
    """Each with the seat of the first."""
    entrants = [Entrant(name, preset_bot(name)) for name in names]
    return [
        (each.hand, each.chairs.index(0)) for each in play_hands(entrants, GAMES[game], hands, 1)
    ]


@cache
def pluribus() -> list[tuple[Hand, int]]:
    seated = ((hand, hand.seat_of("Pluribus")) for hand in hands_in("pluribus", 6))
    return [(hand, seat) for hand, seat in seated if seat is not None][:1000]


def heroes(name: str, count: int) -> list[tuple[Hand, int]]:
    return list(islice(((h, h.hero) for h in hands_in(name, 11) if h.hero is not None), count))


def mean_of(values: Iterable[float]) -> str:
    listed = list(values)
    return f"{np.mean(listed):.3f} ± {1.96 * np.std(listed) / sqrt(len(listed)):.3f}"


def share_of(hits: Iterable[bool]) -> str:
    listed = list(hits)
    return f"{np.mean(listed):.1%} of {len(listed):,}"


def players() -> None:
    for name, seated in (
        ("Pluribus", pluribus()[:600]),
        ("PokerStars heroes", heroes("pokerstars", 300)),
        ("GGPoker heroes", heroes("ggpoker", 300)),
        ("loose-passive", self_play(["loose-passive", *["blueprint"] * 5], 70)),
    ):
        found, seconds = list[Annotation](), time.process_time()
        for hand, seat in seated:
            found += review_hand(hand, seat)
        due = sum(len(hand.choices(seat)) for hand, seat in seated if len(hand.holes[seat]) == 2)
        print(
            f"{name}: {len(found):,} of {due:,} decisions in {len(seated):,} hands graded, in"
            f" {time.process_time() - seconds:.0f} core-seconds. Mistakes or blunders:"
            f" {share_of(each.grade in BAD for each in found)}, and after the flop"
            f" {share_of(each.grade in BAD for each in found if each.street != 'preflop')}."
            f" Mean loss {mean_of(each.loss_bb for each in found)} bb, and beyond the noise"
            f" {mean_of(counted_loss(vars(each)) for each in found)}",
            flush=True,
        )
        print("  ", dict(Counter((e.street, e.method) for e in found if e.grade in BAD)))


def heads_up(street: int) -> Iterator[tuple[SeatView, Action]]:
    for hand, _ in pluribus():
        for view, action in hand.choices():
            if view.betting.street == street and len(view.betting.live_seats) == 2:
                yield view, action


def gaps_between(first: Appraisal, second: Appraisal, pot: int) -> list[float]:
    evs = dict(zip(first.actions, first.evs, strict=True))
    both = zip(second.actions, second.evs, strict=True)
    return [abs(evs[action] - ev) / pot for action, ev in both if action in evs and action != FOLD]


def exact_solves() -> None:
    """An error is any option that the exact solve prices at 10 to 20% of the pot below the best.

    Strong players make few, so in every other spot a large raise is tried too.
    """
    for street, spots, target in ((TURN, 60, 0.2), (RIVER, 150, 0.002)):
        caught, gaps = [], defaultdict[str, list[float]](list)
        for number, (view, action) in enumerate(islice(heads_up(street), 0, 2 * spots, 2)):
            action = view.betting.raise_by_pot(1.5) if number % 2 else action
            question = Question(view, action, Terms(), False, 0)
            ranges, pot = reading_of(question).ranges, question.pot
            exact = by_solving(question, ranges, (target, 20_000 if street == RIVER else 400))
            gaps["The quick pass"] += gaps_between(exact, by_solving(question, ranges), pot)
            if street == TURN:
                gaps["A lookahead"] += gaps_between(exact, by_lookahead(question, ranges), pot)
            for option, loss in zip(exact.actions, exact.evs.max() - exact.evs, strict=True):
                if max(0.1 * pot, view.betting.setup.big_blind / 2) <= loss <= 0.2 * pot:
                    caught.append(review_decision(view, option).grade in BAD)
        print(f"{STREETS[street]}: {share_of(caught)} errors graded a mistake or worse")
        for name, found in gaps.items():
            median, usual, most = np.percentile(found, (50, 90, 100))
            print(
                f"  {name}, {len(found)} options, off a solve to {target}% by {np.mean(found):.2%}"
                f" of the pot: median {median:.2%}, p90 {usual:.2%}, most {most:.2%}",
                flush=True,
            )


def planted() -> None:
    rng, grades = np.random.default_rng(1), defaultdict(list)
    rivers = [v for hand, _ in pluribus() for v, _ in hand.choices() if v.betting.street == RIVER]
    for view in [each for each in rivers if not each.betting.legal.to_call][:60]:
        possible = np.flatnonzero(unblocked(view.board))
        ranked = HOLDINGS[possible[np.argsort(holding_values(view.board)[possible])]].tolist()
        for name, bet, hole, answer in (
            ("Folding the nuts", view.betting.raise_by_pot(rng.uniform(0.3, 2)), ranked[-1], FOLD),
            ("Calling a shove with nothing", view.betting.raise_near(10**9), ranked[0], CALL),
        ):
            after = view.betting.after(bet)
            seen = SeatView(after.actor, tuple(hole), view.board, after, view.identities)
            grades[name].append(review_decision(seen, answer).grade in BAD)
    start = Betting.start(GAMES["nolimit6"])
    for holding in rng.choice(np.flatnonzero(percentiles() < 0.4), 100, replace=False):
        seen = SeatView(start.actor, tuple(HOLDINGS[holding].tolist()), (), start, ("",) * 6)
        grades["Shoving trash"].append(review_decision(seen, raise_to(10_000)).grade in BAD)
    for name, hits in grades.items():
        print(f"{name}: {share_of(hits)}", flush=True)


def quick_pass(seated: tuple[Hand, int]) -> list[Annotation]:
    return list(review_hand(*seated))


def speed() -> None:
    long_hands = [(h, s) for h, s in pluribus() if len(h.choices(s)) >= 4][:6]
    list(review_hand(*long_hands[-1]))
    for name, count, deep in (("First note", 1, False), ("Quick", 99, False), ("Deep", 99, True)):
        passes = (islice(review_hand(*seated, deep=deep), count) for seated in long_hands)
        times = [median_seconds(partial(list, each), 1) for each in passes]
        print(f"{name}, on a long hand: median {np.median(times):.2f} s, most {max(times):.2f} s")
    seated, cores = heroes("ggpoker", 1000), os.cpu_count() or 1
    with ProcessPoolExecutor(cores) as pool:  # as the site does
        seconds, _ = timed(lambda: list(pool.map(quick_pass, seated, chunksize=8)))
    print(f"Quick pass over {len(seated):,} hands in {cores} processes: {seconds:.0f} s")


if __name__ == "__main__":
    for part in chosen((players, exact_solves, planted, speed), PARTS):
        part()
