"""What the blueprints do at any table, and the ranges that follow from it."""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from agents.cards.deck import CLASS_OF, ONE_OF_EACH_CLASS, Cards, require_board
from agents.errors import PokerError, RuleError
from agents.kernels import Floats, Ints
from agents.play.bot import RangeDecision
from agents.rules.betting import BOARD_SIZES, CALL, FOLD, STREETS, Action, Betting
from agents.rules.engine import PREFLOP, RIVER, TURN
from agents.rules.setup import Setup
from agents.solving.blueprint import defence
from agents.solving.blueprint.calling_off import chances_of_going_on, faces_all_in
from agents.solving.blueprint.library import ThreePlayerOptions, blueprint_for, finest_buckets
from agents.solving.blueprint.mapping import is_trivial
from agents.solving.blueprint.preflop import preflop_chances
from agents.solving.blueprint.situations import Situation, situation_of
from agents.solving.blueprint.strategy import Blueprint
from agents.solving.blueprint.textures import texture_of
from agents.solving.blueprint.translation import range_after, readings_of, real_actions

_USUAL = ThreePlayerOptions()
_FLOOR = 0.001  # added to the chance of every action that was really taken
_OVERBET = 0.58  # the price of a bet of about 1.4 pots
_BLUFF_EQUITY = 0.1  # that a called all-in bluff has, for each card to come
_SAME_PRICE = 0.93  # the ratio within which a price needs no mending


@dataclass(frozen=True)
class _LineKey:
    """A key by which every hand that is bet alike shares the work."""

    setup: Setup
    actions: tuple[Action, ...]
    state: bytes
    options: ThreePlayerOptions
    betting: Betting = field(compare=False)


class _Translated(NamedTuple):
    blueprint: Blueprint
    readings: list[tuple[int, float, tuple[Action, ...]]]  # a node, its chance and its actions
    real: Situation
    trained: Situation


def blueprint_policy(
    betting: Betting, board: Cards, options: ThreePlayerOptions = _USUAL
) -> RangeDecision:
    """Return the actor's play with all 1,326 holdings. It is shared, and so is read-only."""
    if betting.is_over:
        raise RuleError("the betting is over")
    line = _LineKey(betting.setup, betting.actions, betting.states.tobytes(), options, betting)
    board = _dealt_by(betting, board)
    return _policy(line, board) if board or betting.setup.is_limit else _before_the_flop(line)


@lru_cache(maxsize=256)
def _before_the_flop(line: _LineKey) -> RangeDecision:
    betting = line.betting
    chances = preflop_chances(betting)
    if faces_all_in(betting):
        defence.go_on_with(chances, chances_of_going_on(betting, 1 - chances[FOLD], by_class))
    rows = {action: row[CLASS_OF] for action, row in chances.items()}
    if FOLD in rows and CALL in rows:
        _never_fold_absurdly(rows, betting, (), situation_of(betting))
    return _frozen(rows)


def by_class(betting: Betting) -> defence.Rows:
    """Return the actor's strategy before the flop for the 169 classes."""
    found = blueprint_policy(betting, ())
    return dict(zip(found.actions, found.probabilities[:, ONE_OF_EACH_CLASS], strict=True))


@lru_cache(maxsize=1024)
def _translated(line: _LineKey) -> _Translated:
    blueprint, real = blueprint_for(line.betting, line.options), situation_of(line.betting)
    readings, trained = [], np.zeros(len(real))
    for node, chance in readings_of(blueprint, line.betting, real).items():
        readings.append((node, chance, real_actions(blueprint, node, line.betting)))
        trained += chance * blueprint.tree.situations[node].astype(float)
    return _Translated(blueprint, readings, real, Situation(*trained.tolist()))


@lru_cache(maxsize=128)  # 45 kB each, and seldom asked for again after their hand
def _policy(line: _LineKey, board: Cards) -> RangeDecision:
    blueprint, readings, real, trained = _translated(line)
    rows: defence.Rows = {}
    texture = texture_of(board)
    for node, chance, offered in readings:
        probabilities = chance * blueprint.probabilities(node, finest_buckets(board), texture)
        for action, row in zip(offered, probabilities, strict=True):
            rows[action] = rows[action] + row if action in rows else row
    if FOLD in rows:
        _correct_for_pot_odds(rows, line, board, real, trained)
        if _needs_minimum_defence(line.betting, real):
            _defend_the_minimum(rows, line, board, real)
        _never_fold_absurdly(rows, line.betting, board, real)
    return _frozen(rows)


def _frozen(rows: defence.Rows) -> RangeDecision:
    actions = tuple(sorted(rows))
    table = np.array([rows[action] for action in actions])
    table.flags.writeable = False
    return RangeDecision(actions, table)


def _dealt_by(betting: Betting, board: Cards) -> Cards:
    require_board(board)
    if len(board) < BOARD_SIZES[betting.street]:
        raise PokerError(f"the {STREETS[betting.street]} needs {BOARD_SIZES[betting.street]} cards")
    return board[: BOARD_SIZES[betting.street]]


def _correct_for_pot_odds(
    rows: defence.Rows, line: _LineKey, board: Cards, real: Situation, trained: Situation
) -> None:
    """Fold as often as the pseudo-harmonic mapping would, but by strength and not at random."""
    folding, going_on = real.price / trained.price, (1 - real.price) / max(1 - trained.price, 1e-3)
    can_raise = real.depth or line.betting.setup.is_limit
    if line.betting.street == PREFLOP and not real.raises and can_raise:
        # Antes are no reason to limp, but more players behind are a reason to fold.
        folding, going_on = 1.0, (trained.waiting + 1e-9) / (real.waiting + 1e-9)
    if min(folding, going_on) < _SAME_PRICE:
        held, buckets = _actors_range(line, board)
        if folding < going_on:
            defence.fold_less(rows, 1 - folding, held, buckets)
        else:
            defence.fold_more(rows, 1 - going_on, held, buckets)


def _needs_minimum_defence(betting: Betting, real: Situation) -> bool:
    """Sound play folds more than that to an ordinary bet where a bluff has much equity."""
    if betting.setup.is_limit or real.rivals > 1:
        return False
    is_deep_turn = betting.street == TURN and real.depth > 0
    return betting.street == RIVER or is_deep_turn or real.price > _OVERBET


def _defend_the_minimum(rows: defence.Rows, line: _LineKey, board: Cards, real: Situation) -> None:
    """Go on with enough of the range, on this very board, that a bluff makes no profit at once.

    A bucket plays alike on many boards, so on some the range would fold far more than on average.
    An all-in overbet is called with no more than that, as only the top of the range is good there.
    """
    betting = line.betting
    before = next(before for before, action in reversed(betting.steps) if action.amount)
    risked: float = min(betting.top_bet, betting.effective_stack) - before.bets[before.actor]
    if not real.depth:
        equity = _BLUFF_EQUITY * (RIVER - betting.street)
        risked = max(risked - equity * (before.pot + risked + betting.legal.to_call), 0)
    wanted = risked / (risked + before.pot)
    held, buckets = _actors_range(line, board)
    folded = held @ rows[FOLD] / held.sum()
    if folded > wanted:
        defence.fold_less(rows, 1 - wanted / folded, held, buckets)
    elif real.price > _OVERBET and not real.depth:
        defence.fold_more(rows, 1 - (1 - wanted) / (1 - folded), held, buckets)


def _actors_range(line: _LineKey, board: Cards) -> tuple[Floats, Ints]:
    """Return each holding's weight and its finest bucket."""
    held = implied_range(line.betting, board, line.betting.actor, line.options)
    return held, finest_buckets(board)[-1]


def _never_fold_absurdly(
    rows: defence.Rows, betting: Betting, board: Cards, real: Situation
) -> None:
    is_cheap = is_trivial(betting.state, np.array(real))
    defence.never_fold(rows, 1.0 if is_cheap else defence.nuts(board))


def implied_range(
    betting: Betting, board: Cards, seat: int, options: ThreePlayerOptions = _USUAL
) -> Floats:
    """Return, for each holding, the chance that the blueprint would have played the seat so."""
    if not 0 <= seat < betting.setup.seats:
        raise PokerError(f"there is no seat {seat} at a table of {betting.setup.seats}")
    require_board(board)
    strategy = partial(blueprint_policy, options=options)
    return range_after(strategy, betting.steps, board, seat, _FLOOR)
