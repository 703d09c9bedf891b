"""The experiment of Mazrooei, Archibald and Bowling (2013): 14 agents, in all 364 trios."""

import time
from collections import defaultdict
from itertools import combinations, permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.arena.estimates import Estimate
from agents.collusion.tables import collusion_tables, scores_of
from agents.rules.engine import NOBODY
from benchmarks.collusion.small_game import SEATS, Determinised, Strategy, play, trained
from benchmarks.experiments.plots import BLUE, GREY, RED, figure

KINDS = ("colluder A", "colluder B", "normal", "defensive", "paranoid", "left", "right")
HANDS = 24_000  # a table, shared among its six seatings
SCORES = ("Total Impact", "Marginal Impact")

# The buckets before and on the flop, and the batches of training.
_ABSTRACTIONS = {"strong": ((169, 40), 60), "weak": ((8, 8), 30), "coarse": ((24, 14), 40)}


class Agent(NamedTuple):
    skill: str
    kind: str

    def __str__(self) -> str:
        return f"{self.skill} {self.kind}"

    def colludes_with(self, other: "Agent") -> bool:
        return self.skill == other.skill and {self.kind, other.kind} == set(KINDS[:2])


AGENTS = [Agent(skill, kind) for skill in ("strong", "weak") for kind in KINDS]
Ranking = list[tuple[tuple[Agent, Agent], Estimate]]


def outsider_for(seated: tuple[Agent, ...], seat: int) -> int:
    """The seat that this one's strategy takes the other two to be colluding against."""
    agent, left, right = seated[seat], (seat + 1) % SEATS, (seat + 2) % SEATS
    if agent.kind == "left" or agent.colludes_with(seated[left]):
        return right
    if agent.kind == "right" or agent.colludes_with(seated[right]):
        return left
    is_warned = agent.kind == "defensive" and seated[left].colludes_with(seated[right])
    return seat if is_warned or agent.kind == "paranoid" else NOBODY


def _stored(skill: str, outsider: int, folder: Path) -> Strategy:
    path = folder / f"strategy-{skill}-{outsider}.npz"
    if not path.exists():
        np.savez(path, *trained(*_ABSTRACTIONS[skill], outsider, seed=outsider + 1))
    return Strategy(*np.load(path).values())


def experiment(folder: Path, seed: int) -> None:
    strategies = {
        (skill, outsider): _stored(skill, outsider, folder)
        for skill in ("strong", "weak")
        for outsider in (NOBODY, *range(SEATS))
    }
    functions = {
        "A": Determinised(strategies["strong", NOBODY]),
        "B": Determinised(_stored("coarse", NOBODY, folder)),
    }
    rng, seconds = np.random.default_rng(seed), []
    found: dict[str, dict[tuple[Agent, Agent], list[Estimate]]] = defaultdict(dict)
    for trio in combinations(AGENTS, SEATS):
        tables = defaultdict(list)
        for seated in permutations(trio):
            chosen = (
                strategies[each.skill, outsider_for(seated, n)] for n, each in enumerate(seated)
            )
            hands, seats = play(tuple(chosen), HANDS // 6, rng), [*map(seated.index, trio)]
            for version, function in functions.items():
                started = time.process_time()
                by_seat = collusion_tables(function(hands, rng), hands.results)
                for first, second in combinations(range(SEATS), 2):
                    scores = scores_of(by_seat, seats[first], seats[second])
                    tables[version, trio[first], trio[second]].append(scores[:2])
                seconds.append(time.process_time() - started)
        for (version, one, other), parts in tables.items():
            for name, values in zip(SCORES, np.hstack(parts), strict=True):
                by_pair = found[f"{name}, value function {version}"]
                by_pair.setdefault((one, other), []).append(Estimate.of(100 * values))

    rankings: dict[str, Ranking] = {}
    for title, by_pair in found.items():
        means = [(pair, Estimate.mean_of(each)) for pair, each in by_pair.items()]
        rankings[title] = sorted(means, key=lambda row: -row[1].mean)
        print(title)
        for rank, ((one, other), score) in enumerate(rankings[title], start=1):
            if rank <= 5 or one.colludes_with(other):
                print(f"  {rank}. {one} and {other}: {score.mean:.2f} ± {score.ci95:.2f} bb/100")
    print(f"{HANDS // 6 / np.mean(seconds[2:]):,.0f} hands screened a second")
    _plot(rankings)


def _plot(rankings: dict[str, Ranking]) -> None:
    with figure("collusion-ranks", 5.4) as drawn:
        for panel, (title, ranking) in zip(
            drawn.subplots(2, 2).flat, rankings.items(), strict=True
        ):
            groups = defaultdict(list)
            for rank, ((one, other), score) in enumerate(ranking, start=1):
                is_accident = {one.kind, other.kind} == {"left", "right"}
                group = 0 if one.colludes_with(other) else 1 if is_accident else 2
                groups[group].append((rank, *score))
            labels = ("colluders", "left and right helpers", "other pairs")
            for group, (label, colour) in enumerate(zip(labels, (RED, BLUE, GREY), strict=True)):
                ranks, means, widths = zip(*groups[group], strict=True)
                look = {"ms": 2.5 if colour == GREY else 4, "lw": 0.7, "color": colour}
                panel.errorbar(ranks, means, widths, fmt="o", label=label, **look)
            panel.set_title(title)
        drawn.axes[0].legend()
        drawn.supxlabel("rank among the 91 pairs", fontsize=9)
        drawn.supylabel("bb/100, with 95% intervals", fontsize=9)
