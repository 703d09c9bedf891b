"""The EVs that the blueprint's training found, for the common decisions before the flop.

They rest on far more deals than rollouts can afford, but hold only at a table like its own.
"""

from collections.abc import Sequence
from math import log

import numpy as np

from agents.kernels import Floats
from agents.review.question import LIKE_SIZE, Question
from agents.rules.betting import CALL, FOLD, Action, Betting
from agents.solving.blueprint.library import Trio, blueprint_for, finest_buckets
from agents.solving.blueprint.situations import Situation, effective_all_in, situation_of
from agents.solving.blueprint.translation import readings_of, real_actions

_LIKE_STACK, _LIKE_POT = 1.6, 1.25  # ratios
_ERROR_IN_POTS, _ERROR_IN_EVS = 0.06, 0.08  # see docs/figures.md


def charted_evs(question: Question, actions: Sequence[Action]) -> tuple[Floats, Floats] | None:
    """With their usual errors, in chips and before any rake. None where they do not apply."""
    betting, blueprint = question.betting, blueprint_for(question.betting, Trio())
    if question.uses_icm or not _is_common(betting, blueprint.plan.setup.seats):
        return None
    real = situation_of(betting)
    readings = readings_of(blueprint, betting, real)
    node = max(readings, key=readings.__getitem__)
    trained = Situation(*blueprint.tree.situations[node].tolist())
    depth = effective_all_in(betting) / betting.setup.big_blind / blueprint.plan.stack
    is_like_stack = betting.setup.is_limit or abs(log(depth)) < log(_LIKE_STACK)
    is_like_pot = abs(real.size - trained.size) < log(_LIKE_POT)
    if not (is_like_stack and is_like_pot and real[3:] == trained[3:]):
        return None
    in_pots = blueprint.preflop_evs(node, finest_buckets(())[0])[:, question.holding].astype(float)
    found = dict(zip(real_actions(blueprint, node, betting), in_pots * question.pot, strict=True))
    if CALL in found:  # a call keeps its share of the pot, and pays the real price
        share = (found[CALL] / question.pot + trained.price) / (1 + trained.price)
        found[CALL] = share * (question.pot + betting.legal.to_call) - betting.legal.to_call
    evs = np.array([0 if action == FOLD else _of_like(action, found) for action in actions])
    errors = np.hypot(_ERROR_IN_POTS * question.pot, _ERROR_IN_EVS * evs) * (evs != 0)
    return None if np.isnan(evs).any() else (evs, errors)


def _is_common(betting: Betting, most_seats: int) -> bool:
    """First in, or against one raise, with plain blinds."""
    setup, taken = betting.setup, [action for action in betting.actions if action != FOLD]
    blinds = sorted(filter(None, setup.blinds))
    is_plain = len(blinds) == 2 and 0.35 < blinds[0] / blinds[1] < 0.6
    is_plain = is_plain and not any((*setup.antes, *setup.posts, setup.drop))
    is_short = not taken or (len(taken) == 1 and (taken[0] != CALL or len(betting.live_seats) == 2))
    return not betting.street and is_plain and is_short and len(betting.live_seats) <= most_seats


def _of_like(action: Action, evs: dict[Action, float]) -> float:
    def ratio(other: Action) -> float:
        return abs(log(max(other.amount, 1) / max(action.amount, 1)))

    like = min((each for each in evs if each.kind == action.kind), key=ratio, default=None)
    return np.nan if like is None or ratio(like) > log(LIKE_SIZE) else evs[like]
