"""What local best response (fcpa 3-4) wins from a style heads-up, with all its holdings at once."""

from argparse import ArgumentParser
from functools import lru_cache
from typing import Any

import numpy as np

from agents.cards.deck import HOLDING_COUNT, Cards, unblocked
from agents.cards.isomorphism import runouts
from agents.kernels import Floats
from agents.play.bot import RangeBot
from agents.rules.betting import CALL, FOLD, Betting
from agents.rules.engine import TURN
from agents.rules.view import SeatView
from agents.strength.showdown import showdown_totals, weight_met
from benchmarks.advantage import range_bot
from benchmarks.many_deals import TABLES, Change, Rows, estimates, rows_of
from benchmarks.measuring import win_rate


def responding_to(bot: RangeBot[Any]) -> Change:
    @lru_cache(maxsize=4096)
    def answer(betting: Betting, board: Cards) -> Rows:
        return rows_of(bot, SeatView.public(betting, board[: betting.board_size]))

    def respond(view: SeatView, _: Rows) -> Rows:
        betting, board, asked = view.betting, view.board, view.betting.legal.to_call
        if betting.street < TURN:
            return {CALL: np.ones(HOLDING_COUNT)}
        held = unblocked(board).astype(float)
        for before, action in betting.steps:
            if before.actor != view.seat:
                held = held * answer(before, board[: before.board_size]).get(action, 0.0)

        def called(weights: Floats, raised: int) -> Floats:
            wins = _wins(weights, board)
            return wins * (betting.pot + raised) - (weight_met(weights) - wins) * (asked + raised)

        evs = {CALL: called(held, 0)} | ({FOLD: np.zeros(HOLDING_COUNT)} if asked else {})
        for action in dict.fromkeys(betting.raise_by_pot(pots) for pots in (1, 1e9)):
            if action != CALL:
                folds = held * answer(betting.after(action), board).get(FOLD, 0.0)
                raised = action.amount - betting.top_bet
                evs[action] = weight_met(folds) * betting.pot + called(held - folds, raised)
        best = np.argmax(list(evs.values()), axis=0)
        return {action: 1.0 * (best == place) for place, action in enumerate(evs)}

    return respond


def _wins(weights: Floats, board: Cards) -> Floats:
    """Return the weight that each holding beats, on average over the cards to come."""
    won, met = showdown_totals(np.flatnonzero(unblocked(board)), weights, *runouts(board))
    return np.asarray(weight_met(weights) * np.divide(won, met, out=0 * won, where=met > 0))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--style", default="resolver")
    parser.add_argument("--rounds", type=int, default=10)
    options = parser.parse_args()
    bot = range_bot(options.style)
    for done, (won,) in estimates(bot, [responding_to(bot)], TABLES["two"], options.rounds):
        print(f"{done:,} rounds: {win_rate(won.as_win_rate(), 1)}", flush=True)


if __name__ == "__main__":
    main()
