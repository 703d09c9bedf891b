"""What a change of strategy gains in one seat, from very many deals that are played at once.

A bot's play depends on the public state and its own cards alone. So deals that share a line and a
board share each answer of the bot, and are weighted by its chances instead of drawing an action.

Only lines with much at stake are always followed. Any other is scored as if everyone now checked
or folded, and is followed with a chance that its error is then divided by. So there is no bias.
"""

from collections.abc import Callable, Iterator, Sequence
from math import comb, prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from agents.arena.estimates import Estimate
from agents.cards.deck import (
    ALL_HOLDINGS,
    CARD_MASKS,
    HOLDING_COUNT,
    HOLDING_MASKS,
    HOLDING_OF,
    Cards,
    unblocked,
)
from agents.cards.evaluator import fill_values, halves, holding_values
from agents.kernels import Floats, Ints
from agents.play.bot import Memory, RangeBot
from agents.rules.betting import FOLD, Action, Betting
from agents.rules.engine import PREFLOP
from agents.rules.games import GAMES
from agents.rules.setup import Setup
from agents.rules.view import SeatView

TABLES = {
    "six": GAMES["nolimit6"],
    "nine": Setup.standard([2500] * 9, 50, 100, ante=12),
    "two": GAMES["nolimit2"],
}

Rows: TypeAlias = dict[Action, Floats]  # each action's chance, by holding
Change: TypeAlias = Callable[[SeatView, Rows], Rows]  # from the usual play to the hero's

_DEALS, _DEALS_A_FLOP = 100_000, 5_000  # in a round, and for each seat that sees a flop
_GRAIN = 0.2  # big blinds a hand: a line with so much at stake is always given its solve
_FINER = (10, 3, 5, 10)  # times less is enough where the solve is often made already, by street


class _Deals(NamedTuple):
    """The last axis goes by deal. Strategies are the usual one, and then each change of it."""

    holdings: Ints  # by seat
    values: Ints  # of each seat's hand at a showdown
    heroes: Ints
    weights: Floats  # by the hero's strategy

    def where(self, is_kept: Ints) -> "_Deals":
        kept = np.flatnonzero(is_kept)
        return _Deals._make(np.take(each, kept, axis=-1) for each in self)


class _Line(NamedTuple):
    betting: Betting
    board: Cards  # none, or all five
    ranges: Floats  # by strategy, seat and holding: the chance of having played so
    deals: _Deals
    boost: float = 1.0  # one over the chance that it was followed so far

    @property
    def chances(self) -> Floats:
        """Return roughly how often it comes with each seat as the hero, by strategy and seat."""
        masses, live = self.ranges.mean(axis=2), self.betting.live_seats
        others = np.where(np.eye(len(masses[0]), dtype=bool), 1, masses[0]).prod(axis=1)
        return np.asarray(masses * others * np.isin(range(len(others)), live) / len(others))

    def without_more_bets(self) -> Floats:
        """Return the hero's chips a hand by strategy, if every bet that stands is folded to."""
        betting, (_, values, heroes, weights) = self.betting, self.deals
        bets, wins = betting.bets, np.zeros(values.shape, bool)
        shown = [seat for seat in betting.live_seats if betting.is_over or bets[seat] == max(bets)]
        wins[shown] = values[shown] == values[shown].max(axis=0)
        shares = wins[heroes, np.arange(len(heroes))] / wins.sum(axis=0)
        won = shares * betting.pot - np.array(betting.spent)[heroes]
        return np.asarray(self.boost * (weights * won).sum(axis=1))


def rows_of(bot: RangeBot[Any], view: SeatView) -> Rows:
    return bot.decide_range(view, Memory(), ALL_HOLDINGS).merged()


def gains(
    usual: RangeBot[Any], changes: Sequence[Change], setup: Setup, rng: np.random.Generator
) -> Floats:
    """Return what each change gains in one round, in bb/100 and averaged over the seats."""
    if len(set(setup.stacks)) > 1:
        raise ValueError("stacks must be equal, as side pots are not kept")
    ranges = np.ones((1 + len(changes), setup.seats, HOLDING_COUNT), np.float32)
    start = _Line(Betting.start(setup), (), ranges, _dealt(len(ranges), setup.seats, rng))
    won = _Walk(usual, changes, rng).won(start)
    return np.asarray(100 * (won[1:] - won[0]) / setup.big_blind)


def estimates(
    usual: RangeBot[Any], changes: Sequence[Change], setup: Setup, rounds: int
) -> Iterator[tuple[int, list[Estimate]]]:
    """Yield the rounds so far and each change's gain, ten times in all."""
    found = []
    for done in range(1, rounds + 1):
        found.append(gains(usual, changes, setup, np.random.default_rng(done)))
        if done > 1 and done * 10 % rounds < 10:
            yield done, [Estimate.of(column) for column in np.transpose(found)]


class _Walk(NamedTuple):
    usual: RangeBot[Any]
    changes: Sequence[Change]
    rng: np.random.Generator

    def won(self, line: _Line) -> Floats:
        """Return the hero's chips a hand from this line, by strategy."""
        betting, guess = line.betting, line.without_more_bets
        if betting.is_over:
            return guess()
        stake = line.boost * line.chances.sum(axis=1).max() * betting.pot / betting.setup.big_blind
        chance = min(stake * (1 if _needs_solve(betting) else _FINER[betting.street]) / _GRAIN, 1)
        if self.rng.random() >= chance:
            return guess()
        if betting.street != PREFLOP and not line.board:
            line = _on_a_board(line, self.rng)
        elif chance == 1:
            return self._played(line)
        line = line._replace(boost=line.boost / chance)
        return guess() + self._played(line) - line.without_more_bets()

    def _played(self, line: _Line) -> Floats:
        betting, deals, seat = line.betting, line.deals, line.betting.actor
        view = SeatView.public(betting, line.board[: betting.board_size])
        usual, is_hero = rows_of(self.usual, view), deals.heroes == seat
        plays = [usual]
        for change, chance in zip(self.changes, line.chances[1:, seat], strict=True):
            plays.append(change(view, usual) if chance else usual)
        columns, total = deals.holdings[seat] + HOLDING_COUNT * is_hero, np.zeros(len(plays))
        for action in sorted(set().union(*plays)):
            table, ranges = np.zeros((len(plays), 2, HOLDING_COUNT), np.float32), line.ranges.copy()
            for rows, play in zip(table, plays, strict=True):
                rows[0], rows[1] = usual.get(action, 0.0), play.get(action, 0.0)
            ranges[:, seat] *= table[:, 1]
            weights = deals.weights * table.reshape(len(plays), -1).take(columns, axis=1)
            goes_on = weights.any(axis=0)
            if action == FOLD:
                folded = weights[:, is_hero].sum(axis=1, dtype=float)
                total -= line.boost * betting.spent[seat] * folded
                goes_on &= ~is_hero
            kept = deals._replace(weights=weights).where(goes_on)
            total += self.won(_Line(betting.step(action), line.board, ranges, kept, line.boost))
        return total


def _needs_solve(betting: Betting) -> bool:
    """Solves before the flop are kept, and one heads-up solve serves a whole street."""
    if betting.street == PREFLOP:
        return False
    return len(betting.live_seats) > 2 or betting.steps[-1][0].street < betting.street


def _dealt(strategies: int, seats: int, rng: np.random.Generator) -> _Deals:
    """Before the flop, each deal has a board of its own."""
    cards = rng.permuted(np.tile(np.arange(52, dtype=np.int8), (_DEALS, 1)), axis=1).T
    holdings = HOLDING_OF[cards[5::2][:seats], cards[6::2][:seats]]
    masks = HOLDING_MASKS[holdings] | CARD_MASKS[cards[:5]].sum(axis=0)
    values = np.empty(masks.size, np.int32)
    fill_values(0, *halves(masks.ravel()), values)
    weights = np.full((strategies, _DEALS), 1 / _DEALS, np.float32)
    return _Deals(holdings, values.reshape(masks.shape), np.arange(_DEALS) % seats, weights)


def _on_a_board(line: _Line, rng: np.random.Generator) -> _Line:
    """Draw a board, and fresh deals that fit it and the line, as few of the first ones would."""
    board, seats = tuple(rng.permutation(52)[:5].tolist()), line.betting.setup.seats
    ranges = (line.ranges * unblocked(board)).astype(float)
    choices = [comb(52 - len(board) - 2 * seat, 2) for seat in range(seats)]
    draws = round(_DEALS_A_FLOP * choices[0] ** seats / prod(choices))
    parts = [line.deals.where(np.zeros(0, bool))]
    for hero in line.betting.live_seats:
        odds = ranges[0].copy()
        odds[hero] = ranges[:, hero].max(axis=0)
        if odds.any(axis=1).all():
            holdings = _drawn(odds, draws, rng)
            scale = odds.sum(axis=1).prod() / (prod(choices) * draws * seats)
            weights = scale * ranges[:, hero, holdings[hero]] / odds[hero, holdings[hero]]
            values, heroes = holding_values(board)[holdings], np.full_like(holdings[0], hero)
            parts.append(_Deals(holdings, values, heroes, weights.astype(np.float32)))
    deals = _Deals(*(np.concatenate(each, axis=-1) for each in zip(*parts, strict=True)))
    return line._replace(board=board, deals=deals)


def _drawn(odds: Floats, draws: int, rng: np.random.Generator) -> Ints:
    """Return holdings by seat and deal, for those draws in which no two share a card."""
    holdings, taken = np.zeros((0, draws), int), np.zeros(draws, np.int64)
    for row in odds:
        drawn = rng.permutation(ALL_HOLDINGS.repeat(rng.multinomial(len(taken), row / row.sum())))
        is_free = HOLDING_MASKS[drawn] & taken == 0
        holdings = np.vstack([holdings, drawn])[:, is_free]
        taken = (taken | HOLDING_MASKS[drawn])[is_free]
    return holdings
