"""The figures behind an explanation: equity, what calls and folds, blockers and range advantage."""

from collections import Counter
from functools import cached_property

import numpy as np

from agents.cards.deck import ALL_HOLDINGS, HOLDINGS, unblocked
from agents.cards.labels import describe
from agents.kernels import Floats
from agents.review.annotation import Facts, Wager, action_label
from agents.review.question import Appraisal, Question
from agents.rules.betting import FOLD, Action
from agents.solving.blueprint.situations import effective_all_in
from agents.solving.resolving.groups import holdem_groups
from agents.solving.street.line import Ranges
from agents.strength.equity import equity
from agents.strength.features import features
from agents.strength.hand_classes import draw_of, made_hand_of
from agents.strength.shares import equities_of

_SAMPLES = 10_000
_STRONG = 0.05  # the top share of all holdings on a board
_BEST_OF_A_RANGE = 0.2
_EXAMPLES, _KINDS, _LEAST_KIND = 40, 2, 0.15


class Figures:
    """For one holding against the other players' ranges."""

    def __init__(self, question: Question, ranges: Ranges) -> None:
        self._question, self._view, self._ranges = question, question.view, ranges
        held = {seat: ranges[seat] * unblocked(question.view.hole) for seat in question.rivals}
        self.held = {seat: weights / weights.sum() for seat, weights in held.items()}

    @cached_property
    def rivals(self) -> list[int]:
        """Before the flop, those who have chosen to play, or else whoever acts last."""
        betting, seats = self._question.betting, self._question.rivals
        acted = {before.actor for before, _ in betting.steps}
        entered = [seat for seat in seats if betting.street or seat in acted]
        return entered or [max(seats, key=lambda seat: betting.bets[seat])]

    @cached_property
    def equity(self) -> float:
        if len(self.rivals) == 1:
            return float(self.held[self.rivals[0]] @ self._by_holding)
        own = np.equal(ALL_HOLDINGS, self._question.holding).astype(float)
        ranges = [own, *(self.held[seat] for seat in self.rivals)]
        return equity(ranges, self._view.board, samples=_SAMPLES, seed=0).equities[0]

    def facts(self, appraisal: Appraisal, wager: Action | None) -> Facts:
        hole, board = self._view.hole, self._view.board
        is_heads_up = bool(board) and len(self.rivals) == 1
        draw = draw_of(hole, board) if board else "no draw"
        return Facts(
            hand=describe(hole, board),
            draw="" if draw == "no draw" else draw,
            rivals=len(self.rivals),
            wager=self._wager(wager, appraisal.folds_to(wager)) if wager else None,
            position=self._question.betting.setup.position(self._view.seat),
            is_unopened=not board and set(self._view.betting.actions) <= {FOLD},
            going_on=None
            if board or appraisal.actions[0] != FOLD
            else round(1 - float(appraisal.chances[0] @ self._ranges[self._view.seat]), 4),
            range_equity=self._range_equity() if is_heads_up else None,
            strong_shares=self._strong_shares() if is_heads_up else None,
            blocked=self._blocked() if is_heads_up else None,
        )

    def everyone_folds(self, folds: Ranges) -> float:
        return round(float(np.prod([self.held[seat] @ folds[seat] for seat in self.held])), 4)

    @cached_property
    def _by_holding(self) -> Floats:
        possible = unblocked(self._view.hole + self._view.board)
        return np.where(possible, equities_of(self._view.hole, self._view.board), 0)

    def _wager(self, action: Action, folds: Ranges) -> Wager:
        """With several opponents, the caller is any one of them."""
        betting, is_better = self._question.betting, self._by_holding < 0.5
        folding = np.sum([self.held[seat] * folds[seat] for seat in self.held], axis=0)
        whole = np.sum(list(self.held.values()), axis=0)
        going_on = np.maximum(whole - folding, 0)
        risked = min(action.amount, effective_all_in(betting)) - betting.bets[betting.actor]
        return Wager(
            action=action_label(betting, action),
            folds=self.everyone_folds(folds),
            break_even=round(risked / (risked + self._question.pot), 4),
            equity_if_called=_share(going_on @ self._by_holding, going_on.sum()),
            better_folding=_share(folding @ is_better, whole @ is_better),
            worse_going_on=_share(
                going_on @ (self._by_holding > 0.5), whole @ (self._by_holding > 0.5)
            ),
            folders=self._kinds(folding),
            callers=self._kinds(going_on),
        )

    def _kinds(self, weights: Floats) -> tuple[str, ...]:
        """From holdings that are evenly spread through the range by strength."""
        board = self._view.board
        if not board or weights.sum() < 0.02:
            return ()
        order = np.argsort(features(board).top, kind="stable")
        lots = (np.arange(_EXAMPLES) + 0.5) / _EXAMPLES * weights.sum()
        kinds = Counter[str]()
        for hole in map(
            tuple, HOLDINGS[order[weights[order].cumsum().searchsorted(lots)]].tolist()
        ):
            made = made_hand_of(hole, board)
            is_draw = made in ("ace high", "no pair") and draw_of(hole, board) != "no draw"
            kinds["draws" if is_draw else made] += 1
        common = kinds.most_common(_KINDS)
        return tuple(kind for kind, count in common if count >= _LEAST_KIND * _EXAMPLES)

    def _both(self) -> Floats:
        both = np.array([self._ranges[seat] for seat in (self._view.seat, *self.rivals)])
        return np.asarray(both / both.sum(axis=1, keepdims=True))

    def _range_equity(self) -> float:
        groups = holdem_groups(self._view.board)
        own, theirs = groups.gathered(self._both())
        return _share(theirs @ (groups.meets + groups.edge) @ own, 2 * theirs @ groups.meets @ own)

    def _strong_shares(self) -> tuple[float, float]:
        own, theirs = (self._both() @ (features(self._view.board).top <= _STRONG)).round(4).tolist()
        return own, theirs

    def _blocked(self) -> tuple[float, float]:
        theirs, tiers = self._both()[1], features(self._view.board).tier
        by_tier = np.bincount(tiers, theirs)
        is_best = (by_tier.cumsum() - by_tier < _BEST_OF_A_RANGE)[tiers]
        taken = theirs * ~unblocked(self._view.hole)
        return _share(taken @ is_best, theirs @ is_best), _share(
            taken @ ~is_best, theirs @ ~is_best
        )


def _share(part: Floats | float, whole: Floats | float) -> float:
    return round(float(part) / max(float(whole), 1e-12), 4)
