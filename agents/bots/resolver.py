"""Solves each decision as the review does, but a table for two's later streets as DeepStack."""

import re
from dataclasses import replace
from functools import cache, cached_property
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from agents.bots.amateur import handicapped
from agents.bots.solved import Solved, SolvedRanges, solved
from agents.bots.studying import StudyingBot
from agents.cards.deck import holding_of, unblocked
from agents.errors import quoted
from agents.kernels import Ints
from agents.learning.store import load
from agents.modelling.dossier import dossier_in
from agents.modelling.situations import family_of
from agents.play.bot import Budget, Decision, Memory, Parameters, RangeBot, RangeDecision
from agents.rules.engine import FLOP
from agents.rules.view import SeatView
from agents.search.deals import opponent_in
from agents.solving.blueprint.calling_off import faces_large_all_in
from agents.solving.blueprint.policy import blueprint_policy, implied_range
from agents.solving.clock import OutOfTimeError, time_limit
from agents.solving.opponents import ModelledPlayer
from agents.solving.resolving.continual import Resolver, Values
from agents.solving.resolving.games import HOLDEM
from agents.solving.resolving.lookahead import LookaheadMenu

_MOST_SIZES = 4
_PREFLOP_RAISES = "75 125 75"
_FULL_STRENGTH = 100  # iterations: the review's solvers need about so many to converge
_UNCONVERGED = 0.01  # an action rarer than this is a leftover of the first iterations
_SECONDS_AN_ITERATION = 0.0006


def _fractions(text: str) -> tuple[float, ...]:
    return tuple(float(word) / 100 for word in re.findall(r"[^\s,;%]+", text))


def _checked(text: str) -> str:
    words = re.findall(r"[^\s,;%]+", text)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4})?", word) or not 10 <= float(word) <= 1000:
            raise ValueError(f"{quoted(word)} is not a percentage of the pot from 10 to 1000")
    if len(words) > _MOST_SIZES:
        raise ValueError(f"give at most {_MOST_SIZES} sizes, not {len(words)}")
    return " ".join(words)


_Sizes = Annotated[str, AfterValidator(_checked)]


class ResolverParameters(Parameters):
    iterations: int = Field(
        _FULL_STRENGTH,
        ge=10,
        le=1000,
        description="Iterations of CFR for each heads-up solve. If its time is too short for them,"
        f" the blueprint decides. With fewer than {_FULL_STRENGTH}, it solves at a larger table"
        " only once two are left after the flop.",
    )
    preflop_raises: _Sizes = Field(
        _PREFLOP_RAISES,
        description="The first raise, the second and so on. Sizes are percentages of the pot, and"
        " all-in is always there too. They count only at a table for two. While these, the"
        " iterations and the exploitation are left as they are, the preflop solver chooses.",
    )
    bets: _Sizes = Field("40 100", description="The bets to choose from on the flop and turn.")
    river_bets: _Sizes = Field("35 75 150", description="The bets to choose from on the river.")
    raises: _Sizes = Field("80", description="The raises to choose from after the flop.")
    faith: float = Field(
        0.8,
        ge=0,
        le=0.99,
        description="How far it trusts that you have played well so far. At 0 it assumes nothing"
        " about your range, as the plain gadget does.",
    )
    exploitation: float = Field(
        0,
        ge=0,
        le=0.9,
        description="The chance that it gives to your playing as its model of you says. Higher wins"
        " more from habits, and is easier to beat.",
    )
    handicap: float = Field(
        0, ge=0, le=1, description="0 is full strength. 1 calls too much and hardly ever bluffs."
    )


class ResolverBot(StudyingBot[ResolverParameters], RangeBot[ResolverParameters]):
    kind = "resolver"
    summary = "Solves each decision as it comes, at any no-limit table."
    parameters_type = ResolverParameters

    @property
    def learns(self) -> bool:
        return self.parameters.exploitation > 0

    @property
    def usual_seconds(self) -> float:
        return 0.005 + _SECONDS_AN_ITERATION * self.parameters.iterations

    def decide_range(self, view: SeatView, memory: Memory, holdings: Ints) -> RangeDecision:
        policy = self._policy(view, self._answer(view, memory, Budget()))
        return RangeDecision(policy.actions, policy.probabilities[:, holdings])

    def decide(
        self, view: SeatView, memory: Memory, budget: Budget, rng: np.random.Generator
    ) -> Decision:
        answer, holding = self._answer(view, memory, budget), holding_of(view.hole)
        rows = self._policy(view, answer).merged()
        chances = {action: float(row[holding]) for action, row in rows.items() if row[holding]}
        if answer is None:
            return Decision(chances)
        evs = dict(zip(answer.actions, answer.evs[:, holding].tolist(), strict=True))
        possible = unblocked(view.hole + view.board)
        held = {seat: (row + 1e-30) * possible for seat, row in answer.ranges.items()}
        ranges = {seat: row / row.sum() for seat, row in held.items() if seat != view.seat}
        return Decision(chances, evs, ranges)

    def _policy(self, view: SeatView, answer: Solved | None) -> RangeDecision:
        if answer is None:
            sound = blueprint_policy(view.betting, view.board)
        else:
            chances = np.where(answer.chances < _UNCONVERGED, 0.0, answer.chances)
            sound = RangeDecision(tuple(answer.actions), chances / chances.sum(axis=0))
        return handicapped(sound, view.betting, view.board, self.parameters.handicap)

    def _answer(self, view: SeatView, memory: Memory, budget: Budget) -> Solved | None:
        """None leaves the decision to the blueprint."""
        try:
            with time_limit(budget.seconds):
                return self._solved(view, memory, budget.iterations)
        except OutOfTimeError:
            return None

    def _solved(self, view: SeatView, memory: Memory, most_iterations: int | None) -> Solved | None:
        betting, own = view.betting, self.parameters
        if betting.setup.is_limit:
            return None
        iterations = min(own.iterations, most_iterations or own.iterations)
        resolver = replace(self._resolver, iterations=iterations)
        is_for_two, is_hurried = betting.setup.seats == 2, iterations < _FULL_STRENGTH
        # The review's solvers are slower, exploit nobody and have their own sizes.
        must_resolve = is_hurried or self.learns
        if is_for_two and (must_resolve or own.preflop_raises != _PREFLOP_RAISES):
            return self._resolved(resolver, view, memory)
        if betting.street >= FLOP and len(betting.live_seats) == 2 and (is_for_two or must_resolve):
            resolver = replace(resolver, game=replace(resolver.game, first_street=FLOP))
            if is_for_two:
                resolver = replace(resolver, first_range=SolvedRanges(view.terms, view.seat))
            return self._resolved(resolver, view, memory)
        # The solver takes a rare shove at its word, and would fold kings to it.
        is_for_chips = is_for_two or not view.terms.payouts
        if is_hurried or (is_for_chips and not betting.street and faces_large_all_in(betting)):
            return None
        return solved(view)

    def _resolved(self, resolver: Resolver, view: SeatView, memory: Memory) -> Solved:
        betting, rival = view.betting, opponent_in(view)
        if self.learns:
            dossier = dossier_in(memory.opponents, view.identities[rival], family_of(betting.setup))
            resolver = replace(resolver, model=ModelledPlayer(dossier))
        answer = resolver.answer(betting, view.board)
        by_group = (answer.chances, answer.evs, answer.rivals_range / answer.groups.sizes)
        chances, evs, held = (each[..., answer.groups.of].astype(float) for each in by_group)
        return Solved(answer.actions, chances, evs, {rival: held})

    @cached_property
    def _resolver(self) -> Resolver:
        own = self.parameters
        sizes = (own.preflop_raises, own.bets, own.river_bets, own.raises)
        game = replace(HOLDEM, choices=LookaheadMenu(*map(_fractions, sizes)))
        return Resolver(
            game, shipped_values(), own.iterations, implied_range, own.faith, own.exploitation
        )


@cache
def shipped_values() -> Values:
    return Values.from_arrays(load("holdem_values"), HOLDEM)
