"""Six-handed no-limit tables of our bots, honest or with a planted pair, in compiled code.

The formula bots play as they do anywhere. The blueprint plays as it does in playouts.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from agents.arena.estimates import Estimate
from agents.bots.catalogue import preset_bot
from agents.bots.formula import FormulaBot
from agents.kernels import Floats, Ints, Record, inlined, int64, kernel, popcount, splitmix
from agents.play.policy import SOUND, UNKNOWN_STANDING, chances, compile_profiles, plan_for
from agents.rules import engine
from agents.rules.betting import Action, Betting, Kind, pack
from agents.rules.engine import CALL, FOLD, NOBODY, PREFLOP, RAISE
from agents.rules.games import GAMES
from agents.rules.hand import Hand, Player
from agents.rules.pots import settle
from agents.solving.blueprint.library import load_blueprint
from agents.solving.blueprint.lines import (
    CompiledBlueprint,
    LineTree,
    compiled_blueprint,
    entry_of,
    line_after,
    new_tree,
    open_if_new,
    replant,
)
from agents.solving.blueprint.playouts import drawn
from benchmarks.collusion.deals import SEATS
from benchmarks.collusion.plants import (
    AS_USUAL,
    HONEST,
    SHARED_CARDS,
    SPOTS,
    SQUEEZING,
    crooked_move,
    spot_of,
    wager,
)

SETUP = GAMES["nolimit6"]
STYLES = ("blueprint", "tight-passive", "tight-aggressive", "loose-passive", "loose-aggressive")

_LONGEST = 100  # actions


@dataclass(frozen=True)
class Room:
    """The players keep their chairs, and the button moves."""

    styles: tuple[str, ...]
    seed: int
    plant: int = HONEST
    pair: tuple[int, int] = (0, 1)
    rates: tuple[float, float] = (0.0, 0.0)  # the share of hands in which each plays crooked
    scheme: Ints = field(default_factory=lambda: np.full(SPOTS, AS_USUAL))  # a move for each spot

    @staticmethod
    def drawn(rng: np.random.Generator, plant: int = HONEST) -> "Room":
        """Every style, and one of them twice."""
        styles = rng.permutation([*STYLES, rng.choice(STYLES)]).tolist()
        first, second = rng.permutation(SEATS)[:2].tolist()
        if plant in (SQUEEZING, SHARED_CARDS):  # tight partners share too few pots to gain much
            first, second = styles.index("loose-passive"), styles.index("loose-aggressive")
        return Room(tuple(styles), int(rng.integers(2**62)), plant, (first, second))

    @property
    def players(self) -> list[Player]:
        names = [f"{style} {chair + 1}" for chair, style in enumerate(self.styles)]
        return [Player(name, name) for name in names]

    def hands(self, deals: Record) -> Iterator[Hand]:
        log, players = self._play(deals, keeps_actions=True), self.players
        for number, deck in enumerate(deals["deck"].tolist()):
            chairs = [(seat + number) % SEATS for seat in range(SEATS)]
            places = [5 + 2 * ((chair + self.seed) % SEATS) for chair in chairs]
            taken = log.actions[number, : log.lengths[number]].tolist()
            yield Hand(
                SETUP,
                tuple(players[chair] for chair in chairs),
                tuple((deck[place], deck[place + 1]) for place in places),
                tuple(deck[: log.board_sizes[number]]),
                tuple(Action(Kind(kind), amount) for kind, amount in taken),
                tuple(log.winnings[number].tolist()),
                number=str(number + 1),
            )

    def gain(self, deals: Record, chairs: tuple[int, ...]) -> Estimate:
        """What some chairs win in bb/100, less what they win honestly with the same cards."""
        crooked, honest = (room._play(deals).won for room in (self, replace(self, plant=HONEST)))
        gains = 100 * (crooked - honest)[:, chairs].sum(axis=1) / SETUP.big_blind
        return Estimate(gains.mean(), 1.96 * gains.std() / np.sqrt(len(gains)))

    def experiments(self, deals: Record) -> tuple[Ints, Floats]:
        """Moves that the pair tried, one a hand, and the big blinds that each gained it."""
        curious, usual = self._play(deals, curiosity=0.35), self._play(deals)
        gains = (curious.won - usual.won)[:, self.pair].sum(axis=1) / SETUP.big_blind
        return curious.tried[curious.tried >= 0], gains[curious.tried >= 0]

    def _play(self, deals: Record, keeps_actions: bool = False, curiosity: float = 0.0) -> "_Log":
        bots = [preset_bot(style) for style in self.styles]
        profiles = [bot.profile(SEATS) if isinstance(bot, FormulaBot) else SOUND for bot in bots]
        start, count = Betting.start(SETUP).states, len(deals)
        table = _Table(
            np.concatenate([start, start]),
            np.array([pack(SETUP)] * 2),
            compile_profiles(profiles),
            np.array(self.styles) == "blueprint",
            np.zeros(SEATS, np.int64),
            *(self.seed, self.plant, self.pair, self.rates, self.scheme.ravel(), curiosity),
        )
        log = _Log(
            np.zeros((count * keeps_actions, _LONGEST, 2), np.int32),
            np.full(count, AS_USUAL),
            *np.zeros((2, count), np.int64),
            *np.zeros((2, count, SEATS), np.int64),
        )
        book = compiled_blueprint(load_blueprint("nolimit6", "100"))
        _play(table, deals, book, new_tree(book), log)
        return log


class _Table(NamedTuple):
    states: Record  # the one in play, and the start
    setups: Ints
    profiles: Record  # by chair
    is_blueprint: Ints
    values: Ints
    seed: int
    plant: int
    pair: tuple[int, int]
    rates: tuple[float, float]
    scheme: Ints
    curiosity: float


class _Log(NamedTuple):
    actions: Ints
    tried: Ints  # a spot and a move, as one number
    lengths: Ints
    board_sizes: Ints
    winnings: Ints  # by seat
    won: Ints  # net, by chair


@inlined
def _lot(seed: int, number: int, spot: int) -> float:
    return (splitmix(seed, 4096 * number + spot) & 0xFFFFFF) / 2**24


@inlined
def _planted(table: _Table, deal: Record, number: int, top: float, honest: int, log: _Log) -> int:
    state = table.states[0]
    chair = (state.actor + number) % SEATS
    side = int(chair == table.pair[1])
    other = table.pair[1 - side]
    partner, is_crooked = (other - number) % SEATS, _lot(table.seed, number, 0) < table.rates[side]
    if chair != table.pair[side] or not is_crooked or not engine.contains(state.live, partner):
        return honest
    if table.plant not in (SQUEEZING, SHARED_CARDS):
        return crooked_move(table.plant, side == 0, state, partner, top, honest)
    if popcount(state.live) == 2:
        return honest
    seen = deal.top[state.street, (other + table.seed) % SEATS] * (table.plant == SHARED_CARDS)
    spot = spot_of(state, partner, top, 1.0 * seen)
    move = honest if table.scheme[spot] == AS_USUAL else int64(table.scheme[spot])
    lot = _lot(table.seed, number, 2048 + state.actor + 8 * state.street + 32 * state.raises)
    if log.tried[number] == AS_USUAL and lot < table.curiosity * (1 + (state.street > PREFLOP)):
        move = (move + 1 + (int(1e6 * lot) & 1)) % 3
        log.tried[number] = 3 * spot + move
    return move


@kernel
def _play(table: _Table, deals: Record, book: CompiledBlueprint, tree: LineTree, log: _Log) -> None:
    state = table.states[0]
    for number in range(len(deals)):
        table.states[0], deal, line, turn = table.states[1], deals[number], int64(0), 0
        replant(tree, table.setups, min(number, 1))
        while state.actor != NOBODY:
            seat, street = state.actor, state.street
            chair = (seat + number) % SEATS
            place = (chair + table.seed) % SEATS
            top, outs = 1.0 * deal.top[street, place], 1.0 * deal.outs[street, place]
            lot = _lot(table.seed, number, 1 + seat + 8 * street + 32 * state.raises)
            open_if_new(book, tree, line, state)
            if table.is_blueprint[chair]:
                here = tree.lines[line]
                bucket, texture = deal.bucket[street, place], deal.texture[street]
                entry = entry_of(book, here.node, street, bucket, texture)
                shares = book.shares[entry :: book.widths[here.node]]
                child = tree.lines[here.first + drawn(shares, here.count, lot)]
                kind, amount = child.kind, child.amount
            else:
                profile = table.profiles[chair]
                plan = plan_for(state, profile, 0)
                folds, raises = chances(
                    plan, profile, street == PREFLOP, top, outs, UNKNOWN_STANDING
                )
                kind = FOLD if lot < folds else RAISE if lot >= 1 - raises else CALL
                amount = plan.raise_to
            move = _planted(table, deal, number, top, kind, log)
            if move != kind:
                kind, amount = min(move, RAISE), wager(state, move)
            if kind == RAISE and engine.raise_ruling(state) != engine.MAY_RAISE:
                kind = CALL
            if kind == FOLD and engine.to_call(state) == 0:
                kind = CALL
            amount *= kind == RAISE
            if len(log.actions):
                log.actions[number, turn, 0], log.actions[number, turn, 1] = kind, amount
            line, turn = line_after(book, tree, line, state, kind, amount), turn + 1
            engine.act(state, kind, amount)
        for seat in range(SEATS):
            table.values[seat] = deal.value[(seat + number + table.seed) % SEATS]
        settle(state, table.values, log.winnings[number])
        for seat in range(SEATS):
            log.won[number, (seat + number) % SEATS] = log.winnings[number, seat] - state.paid[seat]
        is_shown = state.live & (state.live - 1)
        log.lengths[number] = turn
        log.board_sizes[number] = 5 if is_shown else state.street + 2 * (state.street > PREFLOP)
