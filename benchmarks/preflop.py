"""The preflop solver against outside solvers, and its gap and speed.

Give the folder that holds `solver-preflop.json.xz` and the rooms' hands, and then
any parts to run alone. Nothing is fitted to any of them.
"""

import json
import lzma
import sys
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from agents.cards.ranges import CLASS_NAMES, CLASS_SIZES
from agents.histories.files import find_hands, local_sources
from agents.kernels import Floats
from agents.review.decisions import review_decision
from agents.review.grades import Grade, grade
from agents.review.terms import terms_of
from agents.rules.betting import CALL, FOLD, Action, Betting
from agents.rules.hand import Hand
from agents.rules.setup import Setup
from agents.rules.terms import Terms
from agents.solving.preflop.line import Conditions, advise, has_solution, read_line
from agents.solving.preflop.notation import chips, parse_line, table_of
from benchmarks.measuring import chosen
from benchmarks.push_fold_judge import best_response_gains

FOLDER, *PARTS = sys.argv[1:]
FINE = (Grade.BEST, Grade.GOOD)
# The antes come on top of their stacks.
TABLES = {
    "3way-20bb": (table_of([20 + 1 / 3] * 3, 1 / 3), Terms()),
    "3way-20bb-half-ante": (table_of([20 + 1 / 6] * 3, 1 / 6), Terms()),
    "8max-30bb-late": (table_of([30.125] * 8, 0.125), Terms()),
    "6max-100bb-late": (table_of([100] * 6), Terms(0.05, chips(0.6))),
}


class Outside(NamedTuple):
    """An outside solver's decision. Arrays go by its action and by class."""

    betting: Betting
    actions: list[Action]
    weights: Floats  # how often each class comes to it
    chances: Floats
    evs: Floats | None


def hands_in(path: str) -> Iterator[Hand]:
    found = find_hands(local_sources([f"{FOLDER}/{path}"]))
    return (hand for each in found if isinstance(hand := each.read(), Hand))


def by_class(spot: dict[str, dict[str, float]], names: list[str]) -> Floats:
    rows = [spot.get(hand, {}) for hand in CLASS_NAMES]
    return np.array([[row.get(name, 0) for row in rows] for name in names], float)


def outside_decisions(data: dict[str, Any], setup: Setup) -> Iterator[Outside]:
    def action_of(name: str, betting: Betting) -> Action:
        if name.startswith("raise"):
            return betting.raise_near(chips(float(name.split()[1])))
        return {"fold": FOLD, "call": CALL}.get(name) or betting.raise_near(10**9)

    found: dict[tuple[Action, ...], Outside] = {}
    for key, spot in data["frequency"].items():
        line, seat = (part.strip() for part in key.split(">"))
        betting = parse_line(setup, line, seat)
        held = np.array([data["reach"][key].get(name, 0) for name in CLASS_NAMES]) * CLASS_SIZES
        names = list(dict.fromkeys(name for row in spot.values() for name in row))
        evs = by_class(data["ev"][key], names) if key in data.get("ev", {}) else None
        actions = [action_of(name, betting) for name in names]
        if held.any():
            found[betting.actions] = Outside(betting, actions, held, by_class(spot, names), evs)
    for each in found.values():
        share = 1.0
        for before, action in each.betting.steps:
            if (earlier := found.get(before.actions)) and action in earlier.actions:
                taken = earlier.chances[earlier.actions.index(action)]
                share *= taken @ earlier.weights / earlier.weights.sum()
        yield each._replace(weights=share * each.weights / each.weights.sum())


def judged(theirs: Outside, terms: Terms) -> Iterator[tuple[str, Floats, Floats]]:
    """Each figure's weights and values, by class. A fold that both agree on is left out."""
    betting, cells = theirs.betting, np.arange(len(CLASS_NAMES))
    pot, all_in = betting.pot / betting.setup.big_blind, betting.legal.max_raise
    priced = None if theirs.evs is None else theirs.evs.max(axis=0) - theirs.evs
    usual = advise(betting, Conditions(terms))
    by_kind = {
        (action.kind, action.amount == all_in): evs
        for action, evs in zip(usual.actions, usual.solution.evs, strict=True)
    }
    lacking = np.full(len(cells), -np.inf)
    ours = [by_kind.get((each.kind, each.amount == all_in), lacking) for each in theirs.actions]
    best, weights = np.argmax(ours, axis=0), theirs.weights
    if FOLD in theirs.actions:
        fold = theirs.actions.index(FOLD)
        weights = weights * ((theirs.chances[fold] < 0.99) | (best != fold))
    yield "Our best option is one that it plays", weights, theirs.chances[best, cells] > 0.02
    if priced is not None:
        yield "By its EVs, our best option loses (bb)", weights, priced[best, cells]
    for number, action in enumerate(theirs.actions):
        advice = advise(betting, Conditions(terms), action)
        evs, noise = advice.solution.evs, np.sqrt(2) * advice.solution.gap
        losses = evs.max(axis=0) - evs[advice.actions.index(action)]
        is_bad = np.array([grade(loss, noise, pot) not in FINE for loss in losses])
        yield "Its own move graded inaccuracy or worse", weights * theirs.chances[number], is_bad
        if priced is not None and not action.amount:
            is_error = (priced[number] >= 0.3) & (priced[number] <= 1.5)
            yield "Its errors of 0.3 to 1.5 bb caught", theirs.weights * is_error, is_bad


def outside() -> None:
    with lzma.open(f"{FOLDER}/solver-preflop.json.xz") as file:
        sets = json.load(file)
    for name, (setup, terms) in TABLES.items():
        sums: dict[str, Floats] = defaultdict(lambda: np.zeros(2))
        for theirs in outside_decisions(sets[name], setup):
            for figure, weights, values in judged(theirs, terms) if theirs.weights.any() else ():
                sums[figure] += (weights @ values, weights.sum())
        print(name)
        for figure, (part, whole) in sums.items():
            print(f"  {figure}: {part / whole:{'.4f' if 'bb)' in figure else '.1%'}}", flush=True)


def is_plainly_better(first: str, second: str) -> bool:
    """A higher pair, the same cards suited, or a kicker that is higher and no less connected."""
    high, low, other_high, other_low = map("23456789TJQKA".index, first[:2] + second[:2])
    if len(first) == 2 or len(second) == 2:
        return len(first) == len(second) and high > other_high
    if first[:2] == second[:2]:
        return first[2] == "s" and second[2] == "o"
    return first[2] == second[2] and high == other_high and low > other_low and low >= 8


def charts() -> None:
    order = ("LJ", "HJ", "CO", "BTN", "SB", "BB")
    is_better = np.array([[is_plainly_better(a, b) for b in CLASS_NAMES] for a in CLASS_NAMES])
    faults, gaps = [], []
    for stack in (35, 100, 250):
        waiting = [parse_line(table_of([stack] * 6), "", seat) for seat in order[:-1]]
        while waiting:
            betting = waiting.pop()
            advice = advise(betting, Conditions())
            going_on, is_held = 1 - advice.solution.chances[0], advice.reach > 0.2
            is_inverted = is_better & (going_on[:, None] + 0.4 <= going_on)
            faults.append(np.argwhere(is_inverted & is_held & is_held[:, None]).tolist())
            gaps.append(advice.solution.gap)
            if faults[-1]:
                pairs = [" < ".join(CLASS_NAMES[cell] for cell in pair) for pair in faults[-1]]
                print(f"  {stack} bb, {[each.amount for each in betting.actions]}: {pairs[:4]}")
            after = betting.after(next(each for each in advice.actions if each.amount))
            while betting.raises < 2 and not after.is_over:
                if not betting.raises or after.actor == after.state["first_raiser"]:
                    waiting.append(after)
                after = after.after(FOLD)
    print(f"{sum(map(bool, faults))} of {len(faults)} charts fold a plainly better hand more often")
    print(f"Their gaps: median {np.median(gaps):.4f} bb, most {max(gaps):.4f}")


def push_fold() -> None:
    for stacks, ante, payouts in (
        ((10, 10), 0, ()),
        ((20, 7), 0.125, ()),
        ((10, 10, 10), 0, (50, 30, 20)),
        ((15, 6, 25), 0.125, (50, 30, 20)),
        ((4, 18, 9), 0.2, (65, 35)),
    ):
        gain = best_response_gains(table_of(stacks, ante), payouts, 10_000_000).max()
        print(f"{stacks}, ante {ante}, prizes {payouts}: a best response gains {gain:.4f} bb")


def limit() -> None:
    two, six = (table_of([100] * seats, is_limit=True) for seats in (2, 6))
    dealer, blind = (advise(parse_line(two, line), Conditions()) for line in ("", "BTN raise 2"))
    value = np.average(dealer.solution.evs.max(axis=0), weights=CLASS_SIZES) - 0.5
    print(
        f"Heads-up is worth {1000 * value:.0f} mbb to the dealer, who raises"
        f" {dealer.totals[-1]:.0%}. The big blind folds {blind.totals[0]:.0%}"
    )
    limps = advise(parse_line(two, ""), Conditions(), CALL).totals[1]
    print(f"Where a limp is an option, the dealer limps {limps:.0%}")
    for seat in ("LJ", "HJ", "CO", "BTN", "SB"):
        opens = advise(parse_line(six, "", seat), Conditions()).totals[-1]
        print(f"Six-handed, the {seat} opens {opens:.0%}")


def library() -> None:
    """The hands of the review's quick pass, which share their solutions."""
    found = islice(find_hands(local_sources([f"{FOLDER}/ggpoker"])), 0, None, 11)
    hands = (hand for each in found if isinstance(hand := each.read(), Hand))
    seconds = []
    for hand in islice((each for each in hands if each.hero is not None), 1000):
        conditions, started = Conditions(terms_of(hand)), time.process_time()
        for view, action in hand.choices(hand.hero):
            if view.board:
                read_line(view.betting, conditions)
            else:
                advise(view.betting, conditions, action)
        seconds.append(time.process_time() - started)
    print(f"{len(seconds):,} hands take {sum(seconds):.0f} core-seconds before the flop")


def speed() -> None:
    advise(Betting.start(table_of([9] * 3)), Conditions())
    for seats in (6, 9):
        betting, seconds = Betting.start(table_of([120] * seats, 0.1)), []
        while not betting.is_over:
            started = time.process_time()
            advise(betting, Conditions())
            seconds.append(time.process_time() - started)
            betting = betting.after(FOLD)
        tracemalloc.start()
        advise(Betting.start(table_of([150] * seats, 0.1)), Conditions())
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(
            f"{seats} seats: {seconds[0]:.2f} s and {megabytes:.0f} MB under the gun, and"
            f" {sum(seconds):.2f} s for every seat that is first in"
        )
    for room in ("pokerstars", "ggpoker", "pluribus"):
        seconds = []
        for hand in islice(hands_in(room), 0, 150 * 23, 23):
            seat = hand.seat_of("Pluribus") if hand.hero is None else hand.hero
            for view, action in hand.choices(seat) if seat is not None else ():
                if not view.board and len(view.hole) == 2 and has_solution(view.betting):
                    started = time.process_time()
                    review_decision(view, action, terms_of(hand))
                    seconds.append(time.process_time() - started)
        median, slow = np.percentile(seconds, (50, 95))
        print(
            f"{room}, {len(seconds)} decisions: median {median:.3f} s, p95 {slow:.2f} s", flush=True
        )


if __name__ == "__main__":
    for part in chosen((outside, charts, push_fold, limit, library, speed), PARTS):
        part()
