"""How the player's whole range plays a decision, and the hands near theirs that play otherwise."""

import numpy as np

from agents.cards.deck import CLASS_OF, HOLDINGS, format_cards, unblocked
from agents.cards.ranges import CLASS_NAMES
from agents.kernels import Floats
from agents.review.question import Appraisal, Question
from agents.review.reasons.facts import Neighbour
from agents.review.reasons.hands import kinds_on
from agents.rules.betting import Kind
from agents.strength.features import features

_MOSTLY = 0.7
_PRESENT = 0.15  # of the likeliest holding's weight
# A distance is in steps of a rank.
_FARTHEST = 4
_OTHER_SUITS, _OTHER_SHAPE, _OTHER_KIND, _BY_STRENGTH = 0.9, 5.0, 1.0, 4.0


def strategy_grid(question: Question, appraisal: Appraisal) -> list[list[int]]:
    """Return 169 cells for each action. The likeliest cell's actions add up to about 100."""
    board, own = question.view.board, appraisal.reading.ranges[question.view.seat]
    possible = np.maximum(np.bincount(CLASS_OF, unblocked(board), 169), 1)
    cells = np.array([np.bincount(CLASS_OF, own * row, 169) for row in appraisal.chances])
    cells /= possible
    return list(np.rint(100 * cells / cells.sum(axis=0).max()).astype(int).tolist())


def neighbours(question: Question, appraisal: Appraisal) -> tuple[Neighbour, ...]:
    """Return the nearest hand for each kind of action that this holding does not mostly take."""
    board, holding, actions = question.view.board, question.holding, appraisal.actions
    own = appraisal.reading.ranges[question.view.seat]
    by_kind = np.equal.outer(list(Kind), [action.kind for action in actions]) @ appraisal.chances
    distances = np.where(own >= _PRESENT * own.max(), _distances(question), np.inf)
    distances[holding], kinds, found = np.inf, kinds_on(board), []
    for kind in Kind:
        # A holding that mixes is set beside other ranks, as its suits are not what decides.
        is_apart = (distances >= 1) | (by_kind[kind, holding] < 1 - _MOSTLY)
        away = np.where((by_kind[kind] >= _MOSTLY) & is_apart, distances, np.inf)
        near = int(np.lexsort((-own, away))[0])
        if by_kind[kind, holding] >= _MOSTLY or away[near] > _FARTHEST:
            continue
        alike = (CLASS_OF[near] == CLASS_OF) & unblocked(board)
        is_uniform = by_kind[kind, alike].min() > 0.5 and (kinds[alike] == kinds[near]).all()
        is_class = is_uniform and not alike[holding]
        cards = CLASS_NAMES[CLASS_OF[near]] if is_class else format_cards(HOLDINGS[near])
        verb = question.betting.verb(next(action for action in actions if action.kind == kind))
        other = str(kinds[near]) if board and kinds[near] != kinds[holding] else ""
        found.append(Neighbour(cards, other, verb))
    return tuple(found)


def _distances(question: Question) -> Floats:
    board, holding = question.view.board, question.holding
    ranks, suits = np.divmod(HOLDINGS, 4)
    is_pair, is_suited = ranks[:, 0] == ranks[:, 1], suits[:, 0] == suits[:, 1]
    steps = np.abs(ranks - ranks[holding]) @ (1.25, 1)  # the high card says more about a hand
    steps = np.where(is_pair & is_pair[holding], steps / 2, steps)
    steps += _OTHER_SHAPE * (is_pair != is_pair[holding])
    steps += _OTHER_SUITS * (is_suited != is_suited[holding])
    if not board:
        return steps
    top, kinds = features(board).top, kinds_on(board)
    steps += _BY_STRENGTH * np.abs(top - top[holding]) + _OTHER_KIND * (kinds != kinds[holding])
    return np.asarray(steps + 0.05 * (suits != suits[holding]).sum(axis=1))
