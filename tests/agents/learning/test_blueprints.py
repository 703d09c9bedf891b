from dataclasses import replace

import numpy as np
import pytest

from agents.cards.deck import ONE_OF_EACH_CLASS
from agents.cards.ranges import class_weights, parse_range
from agents.errors import PokerError
from agents.learning import blueprints
from agents.learning.training import TrainingRun, write_whole
from agents.rules.betting import Kind
from agents.solving.blueprint import library
from agents.solving.blueprint.bucketing import Buckets
from agents.solving.blueprint.dealing import TrainingDealer
from agents.solving.blueprint.first_round import FirstRound
from agents.solving.blueprint.holdem import Holdem
from agents.solving.blueprint.menu import Menu
from agents.solving.blueprint.plans import BlueprintPlan, Split
from agents.solving.blueprint.situations import situation_of
from agents.solving.blueprint.strategy import Blueprint

# Ten big blinds, where the only raise is all-in and the hand is over before the flop.
SHOVING = BlueprintPlan("nolimit2", "10", 10, Menu(((),)), Buckets((169,)), 20_000)


class Stopped(Exception):
    pass


def assert_same(arrays, others):
    untimed = {"10.core_seconds": 0}
    np.testing.assert_equal(arrays | untimed, others | untimed)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(blueprints, "plans_of", lambda game: {"10": SHOVING})
    return TrainingRun(1, 1.0, 1, tmp_path / "checkpoints", lambda done: None)


def test_a_trained_blueprint_can_be_read_back_and_has_learned(run, tmp_path, monkeypatch):
    write_whole(tmp_path / "blueprint_tiny.npz", blueprints.blueprints("tiny", run))
    monkeypatch.setattr(library, "FOLDER", tmp_path)
    blueprint = Blueprint.from_arrays(SHOVING, library._read("tiny", "10."))
    shoved, buckets = blueprint.tree.edges_of(0)["child"][-1], library.finest_buckets(())[0]
    folds, calls = blueprint.probabilities(shoved, [buckets[ONE_OF_EACH_CLASS]], 0)
    assert (calls[0], folds[-2]) == (1, 1)  # aces, and three-two
    assert blueprint.values[0].sum() == pytest.approx(0, abs=blueprint.values[1].sum())


def test_an_expert_may_start_on_the_flop(run):
    one_bet = Menu((((0.0,),),) * 2)
    plan = BlueprintPlan("limit3", "after-rcf", 100, one_bet, Buckets((2, 2)), 500, opening="rcf")
    expert = Blueprint.from_arrays(plan, blueprints.trained(plan, run))
    assert expert.nearest(plan.root.street, situation_of(plan.root)) == 0


def test_a_greater_effort_carries_on_from_a_lesser_one(run):
    whole, reports = blueprints.blueprints("tiny", replace(run, effort=0.1)), []
    run.discard_checkpoints()
    blueprints.blueprints("tiny", replace(run, effort=0.05))
    longer = blueprints.blueprints("tiny", replace(run, effort=0.1, report=reports.append))
    assert reports == [0.75, 1]
    assert_same(longer, whole)


@pytest.mark.parametrize(
    ("stack", "effort", "first_batch"), [(10, 0.1, 3), (10, 0.05, 1), (11, 0.1, 1)]
)
def test_a_greater_effort_carries_on_from_a_shipped_file_with_the_same_tree(
    stack, effort, first_batch, run, tmp_path, monkeypatch
):
    shipped, reports = blueprints.blueprints("tiny", replace(run, effort=0.05)), []
    write_whole(tmp_path / "blueprint_nolimit2.npz", shipped)
    monkeypatch.setattr(library, "FOLDER", tmp_path)
    run.discard_checkpoints()
    run = replace(run, effort=effort, report=reports.append)
    batches = blueprints.trained(replace(SHOVING, stack=stack), run)["batches"]
    assert batches == 40 * effort
    assert reports[0] * batches == first_batch


@pytest.mark.parametrize("is_shipped", [False, True])
def test_a_run_is_split_by_texture_once_and_carries_on_so(is_shipped, run, tmp_path, monkeypatch):
    plan = replace(SHOVING, menu=Menu(((), ())), buckets=Buckets((169, 4)), split=Split(1500, 2))
    monkeypatch.setattr(blueprints, "plans_of", lambda game: {"10": plan})

    def strides(effort):
        arrays = blueprints.trained(plan, replace(run, effort=effort, report=reports.append))
        return Blueprint.from_arrays(plan, arrays).strides

    reports = []
    assert not strides(0.05).any()
    first = strides(0.1)
    assert first[first > 0].tolist() == [4, 4]
    if is_shipped:
        shipped = blueprints.blueprints("tiny", replace(run, effort=0.1))
        write_whole(tmp_path / "blueprint_nolimit2.npz", shipped)
        monkeypatch.setattr(library, "FOLDER", tmp_path)
        run.discard_checkpoints()
    reports.clear()
    assert (strides(0.125) == first).all()
    assert reports == [1]


def test_training_starts_on_the_network_s_flops_and_on_those_of_limpers():
    menu = Menu(((), ()), follows_network=True)
    plan = BlueprintPlan("nolimit4", "20", 20, menu, Buckets((169, 2)), 500, grain=0.5)
    holdem = Holdem(plan, TrainingDealer(library.card_buckets()), seed=1)
    starts = FirstRound(holdem).starts()

    def ranges_after(*kinds):
        node = 0
        for kind in kinds:
            edges = holdem.tree.edges_of(node)
            node = edges["child"][edges["kind"] == kind][0]
        return starts.ranges[np.argmax(starts.weights * (starts.nodes == node))]

    aces, rubbish = (class_weights(parse_range(hands)).argmax() for hands in ("AA", "72o"))
    small_blind, big_blind, opener, button = ranges_after(
        Kind.RAISE, Kind.FOLD, Kind.FOLD, Kind.CALL
    )
    assert not small_blind.any() and not button.any() and big_blind.all()
    assert opener[aces] > 100 * opener[rubbish]
    limper = ranges_after(Kind.CALL, Kind.FOLD, Kind.FOLD, Kind.CALL)[2]
    assert limper[aces] > 2 * limper[rubbish] > 0


def test_a_run_that_was_stopped_carries_on_to_the_same_file(run, monkeypatch):
    monkeypatch.setattr(blueprints, "_CHECKPOINT_SECONDS", 0)
    short, reports = replace(run, effort=0.1), []
    whole = blueprints.blueprints("tiny", short)
    short.discard_checkpoints()

    def stop(done):
        if done >= 0.5:
            raise Stopped

    with pytest.raises(Stopped):
        blueprints.blueprints("tiny", replace(short, report=stop))
    resumed = blueprints.blueprints("tiny", replace(short, report=reports.append))
    assert reports == [0.75, 1]
    assert_same(resumed, whole)


@pytest.mark.parametrize(
    ("stored", "cause"),
    [(None, "is missing"), ((0, 0), "is in another format"), ((1, 0), "was trained on other")],
)
def test_a_file_that_cannot_be_used_names_the_remedy(stored, cause, tmp_path, monkeypatch):
    library.card_buckets()
    monkeypatch.setattr(library, "FOLDER", tmp_path)
    if stored:
        np.savez(tmp_path / "blueprint_limit2.npz", version=stored[0], cards=stored[1])
    with pytest.raises(PokerError, match=f"{cause}.*pokerweb train blueprint-limit2"):
        library.load_blueprint.__wrapped__("limit2", "main")
