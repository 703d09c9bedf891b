"""The trainers of the blueprints' files."""

import time
from dataclasses import astuple, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from agents.cards.deck import ONE_OF_EACH_CLASS
from agents.kernels import Floats
from agents.learning.store import Arrays, unpack
from agents.learning.training import TrainingRun
from agents.rules.betting import STREETS
from agents.rules.engine import FLOP, RIVER, TURN
from agents.solving.blueprint import library, mccfr
from agents.solving.blueprint.card_fitting import fit_preflop, fit_street
from agents.solving.blueprint.dealing import TrainingDealer
from agents.solving.blueprint.distilling import distil
from agents.solving.blueprint.first_round import FirstRound
from agents.solving.blueprint.holdem import Holdem, Starts, any_two_cards
from agents.solving.blueprint.library import card_buckets, finest_buckets
from agents.solving.blueprint.plans import EXPERTS_FOLLOW, FINEST, BlueprintPlan, plans_of
from agents.solving.blueprint.splitting import split
from agents.solving.blueprint.strategy import FORMAT_VERSION, Blueprint
from agents.solving.blueprint.traversal import Tables
from agents.solving.blueprint.warm_start import entries_of, sizes_of, warm_tables

_SAMPLED_BOARDS = {FLOP: 400, TURN: 600, RIVER: 1000}
_CHECKPOINT_SECONDS = 60
_MEASURING = 0.05  # the deals that measure a blueprint's values, beside those that train it
_MOST_MEASURING = 60  # batches
_LEAST_REACH = 0.01  # so that an expert is ready for any hand


class _Progress(NamedTuple):
    game: mccfr.Game  # with the textures that the tables tell apart
    tables: Tables
    batches: int
    seconds: float


def cards(run: TrainingRun) -> Arrays:
    found = fit_preflop(np.random.default_rng(run.seed))
    for street, boards in _SAMPLED_BOARDS.items():
        rng, sampled = np.random.default_rng([run.seed, street]), max(round(boards * run.effort), 9)
        fit = partial(fit_street, street, found["groups"], FINEST.counts[street], sampled, rng)
        found |= run.part(STREETS[street], partial(fit, run.threads))
        run.report(street / RIVER)
    return found | {"version": np.array(FORMAT_VERSION)}


def blueprints(game: str, run: TrainingRun) -> Arrays:
    """Train every blueprint of one game, carrying on from any run with less effort."""
    plans, checksum = plans_of(game), card_buckets().checksum
    found: dict[str, Arrays] = {}
    total = sum(plan.deals for plan in plans.values())

    def report(plan: BlueprintPlan, share: float) -> None:
        run.report((sum(plans[name].deals for name in found) + share * plan.deals) / total)

    for name, plan in plans.items():
        ranges = None
        if plan.opening:
            base = Blueprint.from_arrays(plans[EXPERTS_FOLLOW], found[EXPERTS_FOLLOW])
            ranges = _ranges_after(plan, base)
        found[name] = trained(plan, replace(run, report=partial(report, plan)), ranges)
    return {"version": np.array(FORMAT_VERSION), "cards": np.array(checksum)} | {
        f"{name}.{key}": array for name in found for key, array in found[name].items()
    }


limit2, limit3, limit6, nolimit2, nolimit6 = (
    partial(blueprints, game) for game in ("limit2", "limit3", "limit6", "nolimit2", "nolimit6")
)


@cache
def _dealer() -> TrainingDealer:
    return TrainingDealer(card_buckets())


def checkpoint_name(plan: BlueprintPlan) -> str:
    """Tables are of use only with the tree and the buckets that they were trained with."""
    shape = repr(astuple(replace(plan, deals=0, split=None))).encode()
    return f"{plan.name}-{crc32(shape, card_buckets().checksum):x}"


def trained(plan: BlueprintPlan, run: TrainingRun, ranges: Floats | None = None) -> Arrays:
    """Return a blueprint's arrays. `ranges` are an expert's, by seat and class."""
    batches = max(round(plan.deals * run.effort / mccfr.BATCH), 1)
    part = f"{checkpoint_name(plan)}-{batches}"
    return run.part(part, partial(_train, plan, run, batches, ranges))


def _train(plan: BlueprintPlan, run: TrainingRun, batches: int, ranges: Floats | None) -> Arrays:
    holdem = Holdem(plan, _dealer(), run.seed)
    first_round = FirstRound(holdem) if plan.menu.follows_network else None
    at_the_root = None if ranges is None else Starts.at_the_root(ranges)
    game = holdem.game(first_round.starts() if first_round else at_the_root)
    path = run.checkpoints / f"{checkpoint_name(plan)}-tables.npz"
    game, tables, done, earlier = (
        _restored(path, game) if path.exists() else _shipped(holdem, game, batches)
    )
    saved_at, began = time.monotonic(), time.process_time() - earlier
    plain = min(plan.split.deals // mccfr.BATCH, batches) if plan.split else batches
    for stop in (plain, batches):
        if plan.split and plain <= done < stop and not game.strides.any():
            game, tables = split(game, tables, plan.split.nodes)
        finished = mccfr.train(game, tables, mccfr.Schedule(stop), run.seed, run.threads, done)
        for done in finished:
            if done == batches or time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
                _save(path, tables, done, time.process_time() - began)
                saved_at = time.monotonic()
            run.report(done / batches)
    seconds = np.array(time.process_time() - began)
    if first_round:
        first_round.fill_in(tables)
    measuring = min(1 + int(_MEASURING * batches), _MOST_MEASURING)
    blueprint = distil(holdem, game.textures, tables, measuring)
    progress = {"batches": np.array(done), "core_seconds": seconds}
    return blueprint.arrays() | progress | {"sizes": sizes_of(tables, blueprint.widths)}


def _save(path: Path, tables: Tables, done: int, seconds: float) -> None:
    """Not compressed, which would take longer than the training between two checkpoints."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft, arrays = path.with_name(f"draft-{path.name}"), dict[str, Any](tables._asdict())
    np.savez(draft, done=done, seconds=seconds, **arrays)
    draft.replace(path)


def _restored(path: Path, game: mccfr.Game) -> _Progress:
    with np.load(path) as stored:
        tables = Tables(*(stored[name] for name in Tables._fields))
        game = game.with_widths(np.diff(tables.slots) // game.tree.nodes["actions"])
        return _Progress(game, tables, int(stored["done"]), float(stored["seconds"]))


def _shipped(holdem: Holdem, game: mccfr.Game, batches: int) -> _Progress:
    """Carry on from the shipped file, if it had less training with the same tree and buckets."""
    path, prefix = library.FOLDER / f"blueprint_{holdem.plan.game}.npz", f"{holdem.plan.name}."
    whole = unpack(path.read_bytes()) if path.exists() else {}
    stored = {key.removeprefix(prefix): whole[key] for key in whole if key.startswith(prefix)}
    if stored.get("batches", batches) < batches and whole["cards"] == card_buckets().checksum:
        shipped = Blueprint.from_arrays(holdem.plan, stored)
        alike = replace(shipped, tree=holdem.tree, bucketings=holdem.bucketings).arrays()
        if all(np.array_equal(array, stored[key]) for key, array in alike.items()):
            game = game.with_widths(shipped.widths)
            tables = warm_tables(game, entries_of(shipped, game), stored["sizes"])
            return _Progress(game, tables, int(stored["batches"]), float(stored["core_seconds"]))
    return _Progress(game, mccfr.new_tables(game), 0, 0.0)


def _ranges_after(expert: BlueprintPlan, base: Blueprint) -> Floats:
    """Return each seat's range, once `base` has played the expert's opening."""
    ranges, node = any_two_cards(expert.setup.seats), 0
    for betting, action in expert.root.steps:
        edges = base.tree.edges_of(node)
        taken = edges["kind"].tolist().index(action.kind)
        if base.is_trained(node):
            chances = base.probabilities(node, finest_buckets(()), 0)[taken, ONE_OF_EACH_CLASS]
            ranges[betting.actor] *= np.maximum(chances, _LEAST_REACH)
        node = edges[taken]["child"]
    return ranges
