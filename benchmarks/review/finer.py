"""The quick pass beside the deep one, which has more buckets, more bets and more iterations.

Each walks the hand for itself, so errors in the ranges count too. Strong players make few errors,
so at each of Pluribus's tables' decisions, every option is tried with a sample of the range.
"""

from itertools import islice
from pathlib import Path

import numpy as np

from agents.cards.deck import HOLDING_COUNT
from agents.kernels import Floats
from agents.review.decisions import appraise
from agents.review.grades import THRESHOLDS, Grade
from agents.review.question import Question
from agents.rules.betting import FOLD, STREETS
from agents.rules.engine import FLOP, RIVER, TURN
from agents.rules.terms import Terms
from benchmarks.review.samples import Choice, choices_on, on_every_core, pluribus, share_of

_SPOTS, _HOLDINGS = 30, 30


def compared(choice: Choice) -> Floats:
    """Return rows of an EV's error, the deep and the quick loss, all in pots, and the pot in bb."""
    question = Question(*choice, Terms(), False, 0)
    quick, deep = appraise(question), appraise(Question(*choice, Terms(), True, 0))
    weights = deep.reading.ranges[question.view.seat]
    held = np.random.default_rng(1).choice(HOLDING_COUNT, _HOLDINGS, p=weights)
    ours, theirs = (each.evs[:, held] / question.pot for each in (quick, deep))
    errors = np.where([[action == FOLD] for action in quick.actions], np.nan, ours - theirs)
    pots = np.full(ours.shape, question.pot / question.betting.setup.big_blind)
    columns = (errors, theirs.max(axis=0) - theirs, ours.max(axis=0) - ours, pots)
    return np.column_stack([column.ravel() for column in columns])


def summary(rows: Floats) -> str:
    errors, true, found, pots = rows.T
    big_blinds, share = THRESHOLDS[Grade.MISTAKE]
    is_error = (true >= 0.1) & (true <= 0.2) & (true * pots >= big_blinds)
    is_caught = (found >= share) & (found * pots >= big_blinds)
    median, usual = np.nanpercentile(abs(errors), (50, 90))
    return (
        f"{share_of(is_caught[is_error])} errors are caught. EVs are off by a median {median:.2%}"
        f" of the pot, p90 {usual:.2%}, and losses under 5% by"
        f" {np.percentile(abs(found - true)[true < 0.05], 68):.2%} at p68"
    )


def finer_solves(folder: Path) -> None:
    for is_heads_up in (True, False):
        for street in (FLOP, TURN, RIVER):
            spots = choices_on((hand for hand, _ in pluribus(folder)), street, is_heads_up)
            choices = [each[n % len(each)] for n, each in enumerate(islice(spots, _SPOTS))]
            rows = np.concatenate(on_every_core(compared, choices))
            name = f"{'heads-up' if is_heads_up else 'multiway'} {STREETS[street]}s"
            print(f"{len(choices)} {name}: {summary(rows)}", flush=True)
