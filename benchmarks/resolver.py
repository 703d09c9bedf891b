"""How well the re-solver plays, and how fast. Name parts to run only those."""

import os
import sys
import time
from typing import Any

import numpy as np
import psutil

from agents.arena.match import Match
from agents.arena.trial import Contender
from agents.bots.catalogue import preset_bot
from agents.bots.resolver import ResolverParameters
from agents.learning.store import load
from agents.play.bot import Budget, Memory
from agents.play.sitting import Entrant, play_hands
from agents.rules.games import GAMES
from agents.solving.resolving.continual import Values
from agents.solving.resolving.games import LEDUC
from benchmarks.measuring import chosen, win_rate
from benchmarks.resolver_judge import exact_values, verdict_on
from benchmarks.trials import result_of
from pokerweb.cli import setup_django

CORES = os.cpu_count() or 1


def leduc() -> None:
    learned = Values.from_arrays(load("leduc_values"), LEDUC)
    for name, values in (("exact leaf values", exact_values(300)), ("its networks", learned)):
        found = verdict_on(values, 1000, ResolverParameters.model_validate({}).faith).exploitability
        print(f"With {name}: {found:.4f} chips", flush=True)


def duel(first: Contender, second: Contender, hands: int) -> str:
    match = Match(contenders=[first, second], seed=1, game="nolimit2", hands=hands, known=[0, 1])
    player = result_of(match, CORES)["players"][0]
    assert not player["faults"], player["fault"]
    return f"{win_rate(player['aivat'])} over {hands:,} hands"


def resolver(**parameters: Any) -> Contender:
    return Contender(name="resolver", kind="resolver", parameters=parameters)


def rule_based() -> None:
    found = duel(resolver(iterations=40), Contender.preset("rule-based"), 4000)
    print(f"At 40 iterations, against rule-based: {found}", flush=True)


def exploitation() -> None:
    station, sound = Contender.preset("loose-passive"), Contender.preset("blueprint")
    for dial in (0, 0.9):
        style = resolver(iterations=20, exploitation=dial)
        print(f"At {dial}, against loose-passive: {duel(style, station, 600)}", flush=True)
        print(f"  against blueprint: {duel(style, sound, 600)}", flush=True)


def _time_decisions(game: str, hands: int) -> None:
    """Each decision is asked for as it would be at a table, in a process that saw the last."""
    bot, rng, seconds = preset_bot("resolver"), np.random.default_rng(1), []
    for played in play_hands(_rivals(), GAMES[game], hands, seed=1):
        for view, _ in played.hand.choices(played.chairs.index(0)):
            started = time.perf_counter()
            bot.decide(view, Memory(), Budget(), rng)
            seconds.append((time.perf_counter() - started, view.betting.street))
    for name, first in ((game, 0), ("  after the flop", 1)):
        own = [taken for taken, street in seconds if street >= first]
        median, slow, most = np.percentile(own, (50, 95, 100))
        print(f"{name}, {len(own)} decisions: {median:.3f} s, p95 {slow:.3f} s, most {most:.3f} s")


def _rivals() -> list[Entrant]:
    return [Entrant(name, preset_bot(name)) for name in ("blueprint", "loose-aggressive")]


def speed() -> None:
    setup_django()
    from pokerweb.core.warmup import warm_up

    warm_up()
    for game in ("limit2", "limit3", "nolimit6"):
        list(play_hands(_rivals(), GAMES[game], 30, seed=1))
    for game in ("nolimit2", "nolimit6", "nolimit9"):
        _time_decisions(game, 80)
    print(f"Memory with everything loaded: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


PARTS = (leduc, speed, rule_based, exploitation)

if __name__ == "__main__":
    for part in chosen(PARTS, sys.argv[1:]):
        part()
