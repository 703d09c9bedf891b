"""Valuing a no-limit decision before the flop, by the preflop solver."""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np

from agents.cards.deck import CLASS_OF
from agents.cards.ranges import class_weights
from agents.review.annotation import Method
from agents.review.question import Appraisal, Question
from agents.rules.betting import FOLD, Action, Betting
from agents.solving.preflop.classes import CLASSES
from agents.solving.preflop.line import (
    Conditions,
    Step,
    advise,
    decision_at,
    ranges_of,
    read_line,
)
from agents.solving.preflop.network import shipped_weights
from agents.solving.preflop.solver import TARGET_GAP, Lock, Solution, Solver
from agents.solving.resolving.scripts import Model
from agents.solving.street.line import Ranges, Reading

_FLOOR = 1e-6  # so that a range is never blocked in full
_MODELLED = 40  # the commonest decisions after an option, which get the model's own answer


def preflop_reading(question: Question) -> Reading:
    return _reading(question.betting, read_line(question.betting, Conditions(question.terms)))


def by_preflop_solver(question: Question) -> Appraisal:
    advice = advise(question.betting, Conditions(question.terms), question.played)
    reading = _reading(question.betting, advice.steps)
    return _appraisal(question, advice.actions, advice.solution, reading)


def _reading(betting: Betting, steps: Sequence[Step]) -> Reading:
    held, live = (ranges_of(betting, steps) + _FLOOR)[:, CLASS_OF], betting.live_seats
    moves = zip(betting.steps, steps, strict=True)
    unusual = tuple(move for move, step in moves if step.is_unusual and move[0].actor in live)
    return Reading({seat: held[seat] / held[seat].sum() for seat in live}, unusual)


def preflop_against_models(
    question: Question, reading: Reading, models: Mapping[int, Model], actions: Sequence[Action]
) -> Appraisal:
    betting, held = question.betting, np.ones((question.betting.setup.seats, CLASSES))
    for seat, weights in reading.ranges.items():
        held[seat] = class_weights(weights)
    decision = decision_at(betting, Conditions(question.terms), held, actions)
    solver = Solver(decision, shipped_weights())
    theirs = (state for state in solver.tree.decisions(betting) if state.actor in models)
    solver.lock(_lock(state, models[state.actor]) for state in islice(theirs, _MODELLED))
    return _appraisal(question, actions, solver.run(TARGET_GAP), reading)


def _lock(betting: Betting, model: Model) -> Lock:
    policy = model.policy(betting, ()).items()
    return Lock(betting.actions, tuple((each, tuple(class_weights(row))) for each, row in policy))


def _appraisal(
    question: Question, actions: Sequence[Action], solution: Solution, reading: Reading
) -> Appraisal:
    big_blind = question.betting.setup.big_blind

    def folds_to(action: Action) -> Ranges:
        folds = solution.folds[actions.index(action)].astype(float)
        return {seat: folds[seat, CLASS_OF] for seat in question.rivals}

    return Appraisal(
        Method.PREFLOP,
        "± is the most that any seat can gain a hand, by its best response within the tree.",
        actions,
        big_blind * solution.evs[:, CLASS_OF],
        big_blind * solution.gap * np.array([action != FOLD for action in actions]),
        solution.chances[:, CLASS_OF],
        reading,
        folds_to,
    )
