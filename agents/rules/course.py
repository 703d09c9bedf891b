"""A whole hand's betting, stepped through the engine in one compiled call."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from agents.errors import RuleError
from agents.kernels import Ints, Record, inlined, kernel, popcount, subkernel
from agents.rules import engine
from agents.rules.betting import BOARD_SIZES, Action, Betting, Kind, pack
from agents.rules.engine import NOBODY, contains
from agents.rules.setup import Setup

# A script is a flat list with four numbers for each move: seat, street, wording and amount.
FOLDS, MATCHES, RAISES_TO, CHECKS, CALLS, CALLS_TO, ADDS = range(7)
WHOEVER = -2  # in place of a seat or a street that a history does not name

FOLD, CHECK, CALL, BET, RAISE = range(5)
# Seat, street, verb, what a call adds or a raise is to, what a raise is by, and whether all-in.
Move: TypeAlias = tuple[int, int, int, int, int, int]

OUT_OF_TURN, WRONG_CALL, WRONG_RAISE = range(1, 4)
_FAULT, _PLACE, _MOVES, _POT, _LIVE, _STREET, _ACTOR, _FORFEITS, _SPENT = range(9)
_RETURNED = _SPENT + 10
_FIRST_MOVE = _RETURNED + 10
_PLAIN_ACTIONS = (Action(Kind.FOLD), Action(Kind.CALL), Action(Kind.CALL))


@dataclass(slots=True)
class Course:
    setup: Setup
    states: Record  # an array that holds the last state
    moves: list[Move]
    pot: int
    live_seats: list[int]
    street: int
    actor: int
    spent: list[int]
    returned: list[int]  # by seat: what nobody called
    forfeits: int  # a mask of the seats that folded when they had no need to act

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(
            [
                _PLAIN_ACTIONS[move[2]] if move[2] < BET else Action(Kind.RAISE, move[3])
                for move in self.moves
            ]
        )

    @property
    def board_size(self) -> int:
        return 5 if self.actor == NOBODY and len(self.live_seats) > 1 else BOARD_SIZES[self.street]

    @property
    def betting(self) -> Betting:
        """The last state, without the steps that led to it."""
        return Betting(self.setup, self.states)


class MoveError(RuleError):
    """A move that the rules refuse. `course` is the hand up to it."""

    def __init__(self, fault: int, place: int, course: Course) -> None:
        super().__init__(f"action {place + 1} is against the rules")
        self.fault, self.place, self.course = fault, place, course


def script_of(actions: Iterable[Action]) -> list[int]:
    return [number for action in actions for number in (WHOEVER, WHOEVER, *action)]


def course_of(setup: Setup, actions: Iterable[Action]) -> Course:
    return follow(setup, script_of(actions), tolerant=True)


def follow(setup: Setup, script: list[int], tolerant: bool) -> Course:
    """`tolerant` accepts what card rooms differ on, as listed in docs/formats.md."""
    states = np.zeros(1, dtype=engine.STATE)
    log = np.zeros(_FIRST_MOVE + 6 * (len(script) // 4 + 2), dtype=np.int64)
    _follow(states, pack(setup), np.array(script, dtype=np.int64), tolerant, log)
    numbers: list[int] = log.tolist()
    fault, place, count, pot, live, street, actor, forfeits = numbers[:_SPENT]
    column, seats = iter(numbers[_FIRST_MOVE : _FIRST_MOVE + 6 * count]), len(setup.stacks)
    course = Course(
        setup,
        states,
        list(zip(column, column, column, column, column, column, strict=True)),
        pot,
        [seat for seat in range(seats) if live >> seat & 1],
        street,
        actor,
        numbers[_SPENT : _SPENT + seats],
        numbers[_RETURNED : _RETURNED + seats],
        forfeits,
    )
    if fault:
        raise MoveError(fault, place, course)
    return course


@subkernel
def _play(state: Record, kind: int, amount: int, log: Ints) -> None:
    seat, at = state.actor, _FIRST_MOVE + 6 * log[_MOVES]
    verb, added = FOLD, 0
    if kind == engine.RAISE:
        verb, added = RAISE if state.top_bet else BET, amount - state.bet[seat]
        log[at + 3], log[at + 4] = amount, amount - state.top_bet
    elif kind == engine.CALL:
        added = log[at + 3] = engine.to_call(state)
        verb = CALL if added else CHECK
    log[at], log[at + 1], log[at + 2] = seat, state.street, verb
    log[at + 5] = added == state.stack[seat]
    log[_MOVES] += 1
    log[_RETURNED + seat] += added
    engine.act(state, kind, amount)


@subkernel
def _play_unlisted(state: Record, seat: int, street: int, log: Ints) -> None:
    """The folds that were made early, and the check of a blind whom nobody can answer."""
    while state.actor != NOBODY and not (state.actor == seat and state.street == street):
        if contains(log[_FORFEITS], state.actor):
            _play(state, engine.FOLD, 0, log)
        elif engine.to_call(state) == 0 and popcount(state.live & state.has_chips) == 1:
            _play(state, engine.CALL, 0, log)
        else:
            return


@subkernel
def _may_raise_to(state: Record, amount: int, tolerant: bool) -> bool:
    least, most = engine.raise_limits(state)
    if not tolerant:
        return engine.raise_ruling(state) == engine.MAY_RAISE and least <= amount <= most
    others_reach, after_an_all_in = 0, False
    for other in range(state.seats):
        if other != state.actor and contains(state.live, other):
            others_reach = max(others_reach, state.stack[other] + state.bet[other])
            after_an_all_in |= state.stack[other] == 0 and state.bet[other] > 0
    least = 0 if after_an_all_in else min(least, others_reach)
    return amount > state.top_bet and least <= amount <= most


@inlined
def _may_call(state: Record, chips: int) -> bool:
    """Against a short big blind, some rooms list the whole call and others only what is matched."""
    return chips == engine.to_call(state) or (
        state.aggressor == NOBODY
        and 0 <= chips < engine.to_call(state)
        and chips + state.bet[state.actor] >= engine.largest_bet(state)
    )


@subkernel
def _take(state: Record, wording: int, amount: int, tolerant: bool, log: Ints) -> int:
    """Returns the fault, if there is one."""
    bet = state.bet[state.actor]
    if wording == FOLDS:
        _play(state, engine.FOLD, 0, log)
        return 0
    if wording in (RAISES_TO, ADDS):
        amount += bet * (wording == ADDS)
        # Some rooms word a call as a raise, where it is all that one of the two can put in.
        if not tolerant or amount != bet + engine.to_call(state) or amount == bet:
            if not _may_raise_to(state, amount, tolerant):
                return WRONG_RAISE
            _play(state, engine.RAISE, amount, log)
            return 0
    elif wording != MATCHES and not _may_call(state, amount - bet * (wording == CALLS_TO)):
        return WRONG_CALL
    _play(state, engine.CALL, 0, log)
    return 0


@kernel
def _follow(states: Record, packed: Ints, script: Ints, tolerant: bool, log: Ints) -> None:
    state = states[0]
    engine.start(state, packed)
    stacks, antes, blinds, posts = engine.by_seat(packed)
    for seat in range(state.seats):
        log[_RETURNED + seat] = min(stacks[seat], antes[seat] + blinds[seat] + posts[seat])

    for at in range(0, len(script), 4):
        seat, street, wording = script[at], script[at + 1], script[at + 2]
        seat = max(state.actor, 0) if seat == WHOEVER else seat
        street = state.street if street == WHOEVER else street
        _play_unlisted(state, seat, street, log)
        is_still_in = tolerant and contains(state.live & ~log[_FORFEITS], seat)
        if state.actor == seat and state.street == street:
            log[_FAULT] = _take(state, wording, script[at + 3], tolerant, log)
        elif is_still_in and wording == FOLDS:
            log[_FORFEITS] |= 1 << seat
        elif not (is_still_in and wording == CHECKS and state.actor == NOBODY):
            log[_FAULT] = OUT_OF_TURN
        if log[_FAULT]:
            log[_PLACE] = at // 4
            break
    if not log[_FAULT]:
        _play_unlisted(state, NOBODY, 0, log)

    log[_POT], log[_LIVE], log[_STREET] = state.pot, state.live, state.street
    log[_ACTOR] = state.actor
    for seat in range(state.seats):
        log[_SPENT + seat] = stacks[seat] - state.stack[seat]
        log[_RETURNED + seat] -= log[_SPENT + seat]
