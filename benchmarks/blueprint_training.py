"""A no-limit blueprint's strength against the core-hours that it has had.

It reads the checkpoints that `train` has left at each effort. Each takes one seat among five of the
last, on the flops that the first round leads to, with the same deals.
"""

from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from agents.arena.estimates import Estimate
from agents.learning.blueprints import checkpoint_name
from agents.learning.store import unpack
from agents.solving.blueprint import mccfr
from agents.solving.blueprint.dealing import TrainingDealer
from agents.solving.blueprint.first_round import FirstRound
from agents.solving.blueprint.holdem import Holdem
from agents.solving.blueprint.library import card_buckets
from agents.solving.blueprint.plans import BlueprintPlan, plans_of
from agents.solving.blueprint.splitting import spread_out
from agents.solving.blueprint.strategy import Blueprint
from agents.solving.blueprint.warm_start import entries_of
from benchmarks.experiments.plots import figure
from benchmarks.measuring import win_rate

_BATCHES = 60


def snapshots(plan: BlueprintPlan, folder: Path) -> dict[float, Blueprint]:
    """Return them by core-hours, the fewest first."""
    paths = folder.glob(f"{checkpoint_name(plan)}-[0-9]*.npz")
    stored = [unpack(path.read_bytes()) for path in paths]
    if len(stored) < 2:
        raise SystemExit(f"{folder} needs the checkpoints of two efforts or more")
    by_hours = {float(each["core_seconds"]) / 3600: each for each in stored}
    return {hours: Blueprint.from_arrays(plan, by_hours[hours]) for hours in sorted(by_hours)}


def strengths(plan: BlueprintPlan, folder: Path) -> dict[float, Estimate]:
    *earlier, (last_hours, last) = snapshots(plan, folder).items()
    holdem = Holdem(plan, TrainingDealer(card_buckets()), seed=1)
    starts = FirstRound(holdem).starts(flattening=1)
    game, nodes = holdem.game(starts).with_widths(last.widths), holdem.tree.nodes
    spans, best = np.diff(game.slots), entries_of(last, game)
    actors = np.repeat(nodes["actor"], spans)
    usual = mccfr.self_play(game, best, _BATCHES, seed=0)
    in_bb_per_100, found = 100 * starts.weights.sum() / plan.setup.big_blind, {}
    for hours, blueprint in earlier:
        coarser = game.with_widths(blueprint.widths)
        own = spread_out(entries_of(blueprint, coarser), coarser, game)
        own = np.where(np.repeat(blueprint.widths, spans), own, best)
        gains = np.zeros_like(usual)
        for seat in range(game.seats):
            values = mccfr.self_play(game, np.where(actors == seat, own, best), _BATCHES, seed=0)
            gains[:, seat] = (values - usual)[:, seat]
        found[hours] = Estimate.of(in_bb_per_100 * gains.mean(axis=1))
        print(f"| {hours:.2f} | {win_rate(found[hours].as_win_rate(), 1)} |", flush=True)
    print(f"| {last_hours:.2f} | 0 |")
    return found | {last_hours: Estimate(0, 0)}


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the one that `train blueprint-nolimit6` names")
    results = strengths(plans_of("nolimit6")["100"], parser.parse_args().folder)
    with figure("blueprint-training", 3) as drawn:
        panel, (means, widths) = drawn.subplots(), zip(*results.values(), strict=True)
        panel.errorbar(list(results), means, widths, marker="o")
        panel.set(xscale="log", xlabel="core-hours", ylabel="bb/100 among five of the last")
        panel.set_title("The six-handed blueprint at 100 big blinds, with 95% intervals")
