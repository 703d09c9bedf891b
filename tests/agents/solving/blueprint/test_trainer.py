"""The blueprints' trainer on Leduc, judged exactly by code that shares nothing with it."""

from dataclasses import replace

import numpy as np
import pytest

from agents.rules.betting import CALL, FOLD, Betting, Kind, raise_to
from agents.rules.engine import NOBODY
from agents.rules.setup import Setup
from agents.solving.blueprint import mccfr
from agents.solving.blueprint.dealing import HANDS
from agents.solving.blueprint.menu import Menu
from agents.solving.blueprint.splitting import split, spread_out
from agents.solving.blueprint.traversal import Deals
from agents.solving.blueprint.tree import build_tree
from agents.solving.blueprint.warm_start import sizes_of, warm_tables
from agents.solving.small.best_response import judge
from agents.solving.small.catalogue import load_tree


class LeducMenu(Menu):
    def actions(self, betting):
        raised = raise_to(betting.top_bet + (2, 4)[betting.street])
        return [FOLD] * bool(betting.legal.to_call) + [CALL] + [raised] * (betting.raises < 2)


def leduc(seats, sees_board=True):
    """The board's rank is its texture, and is also in the buckets of a game that `sees_board`."""
    ranks = seats + 1

    def deal(count, rng):
        decks = rng.permuted(np.tile(np.arange(2 * ranks) // 2, (count, 1)), axis=1)
        board, places = decks[:, :1], 1 + 2 * np.arange(seats)[:, None] + np.arange(HANDS) % 2
        held = decks[:, places.ravel()]
        later = sees_board * ranks * board + held
        buckets = np.ascontiguousarray(np.stack([held, held, later, later], axis=1), np.int32)
        textures = np.ascontiguousarray(board * [0, 1], np.int32)
        strengths = np.ascontiguousarray(held + 10 * (held == board), dtype=np.float32)
        weights, roots = np.ones_like(strengths), np.zeros(count, np.int64)
        return Deals(buckets, textures, strengths, weights, roots)

    root = Betting.start(Setup((100,) * seats, (), min_bet=2, antes=(1,) * seats))
    tree = build_tree(root, LeducMenu(((), ())))
    return mccfr.Game(tree, seats, [ranks] * 2 + [ranks ** (1 + sees_board)] * 2, deal)


def verdict(game, entries):
    small, slots = load_tree("leduc" if game.seats == 2 else "leduc3"), game.slots
    names, weights = "TJQK"[-game.seats - 1 :], []
    kinds = {"f": Kind.FOLD, "k": Kind.CALL, "c": Kind.CALL, "b": Kind.RAISE, "r": Kind.RAISE}
    for _, card, history, actions in small.infosets:
        node, bucket = 0, names.index(card)
        for letter in history.replace("/", ""):
            if letter in names:
                bucket += len(names) * names.index(letter)
            else:
                edges = game.tree.edges_of(node)
                node = edges["child"][edges["kind"] == kinds[letter]][0]
        weights += entries[slots[node] + bucket * len(actions) :][: len(actions)].tolist()
    return judge(small, small.normalised(np.array(weights)))


def trained(game, batches, threads=1):
    tables = mccfr.new_tables(game)
    list(mccfr.train(game, tables, mccfr.Schedule(batches), seed=1, threads=threads))
    return tables


def test_it_nears_leducs_equilibrium_at_the_rate_of_sampling():
    game = leduc(2)
    # Two threads race, and so do not repeat.
    assert verdict(game, trained(game, 150, threads=2).averages).exploitability < 0.15
    early = verdict(game, trained(game, 150).averages)
    late = verdict(game, trained(game, 600).averages)
    assert late.exploitability < 0.05 and early.exploitability < 0.15
    assert late.exploitability < 0.8 * early.exploitability
    # Sixteen times the deals should leave a quarter, give or take one seed's luck.
    assert late.exploitability < verdict(game, trained(game, 38).averages).exploitability / 3
    assert late.values[0] == pytest.approx(-0.0856, abs=0.004)


@pytest.mark.slow
def test_nobody_gains_a_tenth_of_an_ante_by_leaving_three_player_leduc_s_strategy():
    game = leduc(3)
    assert max(verdict(game, trained(game, 400).averages).gains) < 0.08


def test_a_warm_start_from_the_strategy_alone_keeps_what_was_learned_and_learns_on():
    game = leduc(2)
    early = trained(game, 150)
    actions = np.repeat(game.tree.nodes["actions"], game.widths)
    totals = np.add.reduceat(early.averages, np.cumsum(actions) - actions)
    shares = np.round(25 * early.averages / np.maximum(totals, 1e-30).repeat(actions)) / 25
    tables = warm_tables(game, shares, sizes_of(early, game.widths))
    list(mccfr.train(game, tables, mccfr.Schedule(200), seed=1, start=150))
    exploitable = verdict(game, tables.averages).exploitability
    assert exploitable < verdict(game, early.averages).exploitability
    assert exploitable < verdict(game, trained(game, 50).averages).exploitability / 2


def test_a_strategy_that_is_blind_to_the_board_learns_it_once_it_is_split_by_texture():
    blind = leduc(2, sees_board=False)
    plain = trained(blind, 100)
    game, tables = split(blind, plain, len(blind.tree.nodes))
    before = verdict(game, tables.averages).exploitability
    unsplit = verdict(game, spread_out(plain.averages, blind, game)).exploitability
    assert before == pytest.approx(unsplit) and before > 0.3
    list(mccfr.train(game, tables, mccfr.Schedule(400), seed=1, start=100))
    assert verdict(game, tables.averages).exploitability < 0.15


def test_only_so_many_nodes_are_split_and_none_before_the_board():
    blind = leduc(2, sees_board=False)
    game, _ = split(blind, trained(blind, 10), 4)
    assert game.tree.nodes["street"][game.widths > blind.widths].tolist() == [1] * 4
    assert (blind.with_widths(game.widths).widths == game.widths).all()
    assert (game.with_widths(blind.widths).widths == blind.widths).all()


def test_values_are_those_of_the_real_game_with_a_partner_s_share_added():
    game = leduc(3)
    strategy = np.random.default_rng(1).random(len(mccfr.new_tables(game).averages))
    first, second, third = verdict(game, strategy).values
    colluding = replace(game, partners=(2, NOBODY, 0), sympathy=0.9)
    chips = 3 * mccfr.self_play(colluding, strategy, 150, seed=1) - [1.9, 1, 1.9]
    expected = [first + 0.9 * third, second, third + 0.9 * first]
    assert (abs(chips.mean(axis=0) - expected) < 4 * chips.std(axis=0) / len(chips) ** 0.5).all()


def test_lines_that_share_nodes_lose_no_chips():
    game = leduc(3)
    root = Betting.start(Setup((100,) * 3, (), min_bet=2, antes=(1,) * 3))
    merged = replace(game, tree=build_tree(root, LeducMenu(((), ())), grain=2))
    assert len(merged.tree.nodes) < 0.7 * len(game.tree.nodes)
    pots = mccfr.self_play(merged, np.ones_like(mccfr.new_tables(merged).averages), 100, 1).sum(1)
    assert pots.mean() == pytest.approx(1, abs=4 * pots.std() / len(pots) ** 0.5)


def test_a_short_run_that_is_made_longer_ends_as_one_that_was_long_from_the_start():
    game = leduc(2)
    tables = trained(game, 4)
    list(mccfr.train(game, tables, mccfr.Schedule(8), seed=1, start=4))
    assert (tables.averages == trained(game, 8).averages).all()
