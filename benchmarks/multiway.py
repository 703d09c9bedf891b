"""Multiway rivers against a brute-force judge, and what it costs to treat rivals as independent.

Run `python -m benchmarks.multiway [SPOT...]`. Figures are in percent of the pot.
"""

import sys
import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from agents.kernels import Floats
from agents.solving.multiway.plan import MultiwayPlan
from agents.solving.multiway.solver import MultiwaySolver
from agents.solving.multiway.spot import MultiwaySpot
from agents.solving.postflop.converge import converge
from agents.solving.postflop.solution import BaseSolution
from agents.solving.spots import load_kernels, solution_of, summarise
from agents.solving.street.solver import StreetSolver
from benchmarks.multiway_judge import Strategy, judge

_OPEN = "22+, A2s+, K6s+, Q8s+, J8s+, T8s+, 97s+, 87s-54s, A8o+, A5o, KTo+, QTo+, JTo"
_CALL = "JJ-22, AQs-A2s, K9s+, Q9s+, J9s+, T8s+, 98s-54s, AQo-AJo, KQo"
_DEFEND = (
    "99-22, ATs-A2s, KTs-K2s, QTs-Q5s, J7s+, T7s+, 96s+, 85s+, 75s+, 64s+, AJo-A7o, K9o+, Q9o+"
)
_TIGHT = "TT+, AQs+, KQs, QJs, A5s, AKo"
_ONE_SIZE = {"river": {"bet": [66], "raise": ["allin"]}}
_TWO_SIZES = {"river": {"bet": [40, 100], "raise": [60]}}


def _spot(board: str, ranges: list[str], stacks: list[int], sizes: Any, **more: Any) -> Any:
    return {"board": board, "ranges": ranges, "stacks": stacks, "pot": 100, "sizes": sizes, **more}


SPOTS = {
    "wide": _spot("Ks9h4h2c7d", [_DEFEND, _OPEN, _CALL], [200, 200, 200], _ONE_SIZE),
    "wide-uneven-raked": _spot(
        "QhJh5c5d8h",
        [_DEFEND, _OPEN, _CALL],
        [45, 320, 150],
        _ONE_SIZE,
        rake={"percent": 5, "cap": 12},
    ),
    "tight": _spot("Ks9h4h2c7d", [_TIGHT] * 3, [150, 400, 260], _TWO_SIZES),
    "overlapping": _spot(
        "Ad8c7c3s2h", ["AK, AQ, KK, KcQc", "AK, KK, QQ", "AA, AQ, KQs"], [300, 80, 180], _TWO_SIZES
    ),
    "four-narrow": _spot("Ks9h4h2c7d", ["QQ+, AKs, AQs, JTs"] * 4, [60, 200, 120, 200], _ONE_SIZE),
    "four-tight": _spot("Ks9h4h2c7d", [_TIGHT] * 4, [60, 200, 120, 200], _ONE_SIZE),
}


def strategy_of(solution: BaseSolution) -> Strategy:
    def chances(line: tuple[str, ...]) -> dict[str, Floats]:
        at = solution.follow(line)[-1]
        return dict(zip(at.node.labels, solution.strategy(at), strict=True))

    return chances


def _independent(solver: MultiwaySolver) -> tuple[Strategy, list[float]]:
    """As many iterations with independent rivals, which is how the review solves."""
    tree = solver.plan.tree
    rough = StreetSolver(solver.tree, tree.spot.cards, dict(enumerate(tree.spot.ranges)), None)
    rough.iterate(solver.iterations)
    found = rough.solution()

    def chances(line: tuple[str, ...]) -> dict[str, Floats]:
        node = tree.root
        for label in line:
            node = node.children[node.labels.index(label)]
        return dict(
            zip(node.labels, found.strategy(tree.first.nodes[node.place].line), strict=True)
        )

    return chances, [found.value(seat) for seat in tree.seats]


def _report(name: str, spot: Mapping[str, Any]) -> None:
    load_kernels(plan := MultiwayPlan(MultiwaySpot.model_validate(spot)))
    started, solver = time.process_time(), MultiwaySolver(plan)
    summary = summarise(solver, converge(solver))
    print(
        f"{name}: {np.count_nonzero(plan.ranges, axis=1)} holdings, {summary['decision_nodes']}"
        f" decisions, {summary['iterations']} iterations, {time.process_time() - started:.1f} s,"
        f" its own gain {summary['exploitability_pct']:.3f}"
    )
    methods = {plan.method.value: (strategy_of(solution_of(solver)), summary["evs"])}
    for method, (strategy, evs) in (methods | {"independent": _independent(solver)}).items():
        found, unit = judge(spot, strategy), 100 / spot["pot"]
        print(
            f"  {method:12} judged gain {unit * found.gains.max():.3f}, largest error of an EV"
            f" {unit * np.abs(found.evs - evs).max():.3f}, EVs add up to {unit * sum(evs):.2f}"
        )


if __name__ == "__main__":
    for each in sys.argv[1:] or SPOTS:
        _report(each, SPOTS[each])
