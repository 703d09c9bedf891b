"""Equity against OMPEval, the rules engine against OpenSpiel, and the speed of MCTS."""

import ctypes
import random
from functools import partial

import numba
import numpy as np
import pyspiel
from pokerfast import equity as ompeval

from agents.bots.mcts import MctsParameters
from agents.cards.deck import parse_cards
from agents.cards.evaluator import value_of_mask
from agents.cards.isomorphism import runouts
from agents.cards.ranges import CLASS_NAMES, class_weights, parse_range
from agents.cards.sampling import draw_cards
from agents.kernels import Ints, RandomState, Record, random_below, random_state
from agents.modelling.tracking import stranger
from agents.rules import engine
from agents.rules.betting import CALL, Betting, raise_to
from agents.rules.games import GAMES
from agents.rules.pots import settle
from agents.rules.view import SeatView
from agents.search.mcts import Search
from agents.search.world import build_world
from agents.strength.equity import equity
from benchmarks.measuring import median_seconds

THREE = ["QQ+,AK", "JJ-99,AQs,KQs", "88-66,T9s,98s,87s"]
OPENER, CALLER = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,ATo+,KJo+", "JJ-22,AQs-A2s,KTs+,QTs+,JTs-54s,AQo,KQo"
FLOP = "Jh7h2c"


def spelled_out(notation: str) -> str:
    """OMPEval does not read spans such as JJ-99."""
    cells = np.flatnonzero(class_weights(parse_range(notation)))
    return ",".join(CLASS_NAMES[cell] for cell in cells) if "-" in notation else notation


def ompeval_deals_per_second(ranges: list[str]) -> float:
    # The Python wrapper drops the number of deals, so this calls the library under it.
    count, deals = len(ranges), ctypes.c_uint64()
    texts = (ctypes.c_char_p * count)(*(spelled_out(text).encode() for text in ranges))
    arguments = (texts, count, b"", b"", 0, 0.0, 1, 1.0, (ctypes.c_double * count)())
    elapsed = median_seconds(lambda: ompeval._load().pf_equity(*arguments, ctypes.byref(deals)), 1)
    return deals.value / elapsed


def monte_carlo() -> None:
    samples = 64 << 20
    for ranges in (["AA", "random"], THREE):
        run = partial(equity, [parse_range(text) for text in ranges])
        run(samples=1)
        # The three take turns, so that a noisy neighbour slows them alike.
        rounds = [
            [samples / median_seconds(partial(run, samples=samples, threads=n), 1) for n in (1, 2)]
            + [ompeval_deals_per_second(ranges)]
            for _ in range(5)
        ]
        one, two, peer = np.median(rounds, axis=0)
        print(
            f"Monte Carlo, {len(ranges)} ranges: {one / 1e6:.0f} M deals/s, OMPEval "
            f"{peer / 1e6:.0f} M: {one / peer:.2f}×. Two threads against one: {two / one:.2f}×"
        )


def exact() -> None:
    def ours(ranges: list[str], board: str) -> float:
        runouts.cache_clear()
        weights = [parse_range(text) for text in ranges]
        return equity(weights, parse_cards(board), exact=True).equities[0]

    cases = [["AhKh", "QsQd"], ["AA", "random"], THREE[:2], [OPENER, CALLER], ["random", "random"]]
    for board in ("", FLOP):
        for ranges in cases if board else cases[:-1]:
            peer = partial(ompeval.equity, [spelled_out(text) for text in ranges], board)
            assert abs(ours(ranges, board) - peer()[0]) < 1e-9
            mine = median_seconds(partial(ours, ranges, board), 31)
            theirs = median_seconds(peer, 31 if median_seconds(peer, 1) < 0.05 else 1)
            names = " v ".join(text[:13] for text in ranges)
            print(
                f"Exact, {board or 'preflop'}, {names}: {1e3 * mine:.2f} ms, "
                f"OMPEval {1e3 * theirs:.2f} ms: {theirs / mine:.1f}×"
            )


@numba.njit(_nrt=False)  # type: ignore[untyped-decorator]
def _random_hands(
    start: Record, states: Record, hands: int, values: Ints, won: Ints, rng: RandomState
) -> int:
    """Uniform over fold, call, a pot-sized raise and all-in, as OpenSpiel's `fcpa` menu is."""
    state, actions = states[0], 0
    for _ in range(hands):
        states[0] = start[0]
        used = board = draw_cards(5, 0, rng)
        for seat in range(state.seats):
            hole = draw_cards(2, used, rng)
            used |= hole
            values[seat] = value_of_mask(hole | board)
        while state.actor != engine.NOBODY:
            owed, ruling, least, most = engine.choices(state)
            first = engine.FOLD if owed else engine.CALL
            choice = first + random_below(rng, (4 if ruling == engine.MAY_RAISE else 2) - first)
            pot_raise = min(max(state.top_bet + state.pot + owed, least), most)
            engine.act(state, min(choice, engine.RAISE), most if choice == 3 else pot_raise)
            actions += 1
        settle(state, values, won)
    return actions


def rules_engine() -> None:
    start, hands = Betting.start(GAMES["nolimit6"]).states, 1_000_000
    scratch = np.zeros(6, dtype=np.int64), np.zeros(6, dtype=np.int64)
    rng = random_state(np.random.default_rng(1))
    run = partial(_random_hands, start, start.copy(), hands, *scratch, rng)
    actions = run() / hands
    ours = hands / median_seconds(run)
    game = pyspiel.load_game(
        "universal_poker(betting=nolimit,numPlayers=6,numRounds=4,blind=50 100 0 0 0 0,"
        "firstPlayer=3 1 1 1,numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1,"
        "stack=10000 10000 10000 10000 10000 10000,bettingAbstraction=fcpa)"
    )

    def peer_hands() -> None:
        for _ in range(10_000):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))
            state.returns()

    peer = 10_000 / median_seconds(peer_hands)
    print(
        f"Random six-handed hands ({actions:.1f} actions each): {ours:,.0f} a second, "
        f"OpenSpiel from Python {peer:,.0f}: {ours / peer:.0f}×"
    )


def tree_search() -> None:
    betting = Betting.replay(GAMES["nolimit6"], [raise_to(250), *[CALL] * 5])
    view = SeatView(0, parse_cards("AsJd"), parse_cards(FLOP), betting, ())

    def search() -> None:
        world = build_world(view, [stranger("full")] * 6)
        Search(world, MctsParameters.model_validate({}).method(), np.random.default_rng(1)).run(
            200_000
        )

    search()
    rate = 200_000 / median_seconds(search)
    print(f"MCTS, six players on the flop: {rate:,.0f} iterations a second")


if __name__ == "__main__":
    for benchmark in (monte_carlo, exact, rules_engine, tree_search):
        benchmark()
