"""Bots that weigh EHS, pot odds, position and stack by a formula with four sliders."""

from functools import lru_cache

import numpy as np
from pydantic import Field

from agents.kernels import Ints, Record
from agents.play.bot import Memory, Parameters, RangeBot, RangeDecision
from agents.play.policy import UNKNOWN_STANDING, compile_profiles, fill_chances
from agents.play.temperament import Temperament
from agents.rules.betting import CALL
from agents.rules.view import SeatView
from agents.strength.features import features
from agents.strength.potential import next_card_ehs


class FormulaParameters(Parameters):
    tightness: float = Field(
        0.65, ge=0, le=1, description="0 plays most hands and pays off; 1 waits for the very best."
    )
    aggression: float = Field(
        0.6, ge=0, le=1, description="0 checks and calls its good hands; 1 raises thinly for value."
    )
    bluffing: float = Field(
        0.4, ge=0, le=1, description="0 never bluffs, 0.4 is about balanced and 1 is relentless."
    )
    sizing: float = Field(
        0.5, ge=0, le=1, description="0 bets half the usual size and 1 bets twice the usual size."
    )


@lru_cache(maxsize=256)
def _profile(sliders: FormulaParameters, seats: int) -> Record:
    temperament = Temperament(**sliders.model_dump())
    return compile_profiles([temperament.profile(seats)])[0]


class FormulaBot(RangeBot[FormulaParameters]):
    kind = "formula"
    summary = "Weighs hand strength, pot odds, position and stack, with a human temperament."
    parameters_type = FormulaParameters

    def decide_range(self, view: SeatView, memory: Memory, holdings: Ints) -> RangeDecision:
        betting, known = view.betting, features(view.board)
        top = known.top[holdings]
        if view.board:
            # EHS alone would rate an unbeatable hand that everyone shares as only a half.
            top = np.sqrt(top * np.maximum(1 - next_card_ehs(view.board, holdings), 0))
        triples = np.empty((3, len(holdings)))
        profile = _profile(self.parameters, betting.setup.seats)
        standing = np.full(len(holdings), UNKNOWN_STANDING)
        size = fill_chances(betting.state, profile, 0, top, known.outs[holdings], standing, triples)
        return RangeDecision((betting.check_or_fold(), CALL, betting.raise_near(size)), triples)
