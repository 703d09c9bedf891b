"""The blueprint as a value function, and the interface for replacing it.

A seat's value is what it wins if the blueprint plays every seat from there, with the real hole
cards and stacks, and fresh cards to come. Every action is played out on the same deals, and a value
before an action is the mean of those after, so one that the blueprint always takes changes nothing.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from agents.cards.deck import HOLDING_MASKS
from agents.cards.evaluator import BLOCKED, fill_values, halves, value_of_mask
from agents.cards.sampling import draw_cards
from agents.collusion.batches import MOST_ACTIONS, MOVES, OVERBET, HandBatch, move_of
from agents.collusion.tables import Trail
from agents.kernels import (
    Floats,
    Ints,
    RandomState,
    Record,
    inlined,
    int64,
    kernel,
    popcount,
    random_bits,
    random_state,
    splitmix,
    subkernel,
)
from agents.rules.engine import (
    CALL,
    FOLD,
    NOBODY,
    PREFLOP,
    RAISE,
    RIVER,
    STATE,
    act,
    by_seat,
    start,
    to_call,
)
from agents.rules.pots import settle
from agents.solving.blueprint.library import card_buckets
from agents.solving.blueprint.lines import (
    CompiledBlueprint,
    LineTree,
    compiled_blueprint,
    entry_of,
    line_after,
    new_tree,
    open_if_new,
    replant,
)
from agents.solving.blueprint.lookup import Lookup, shipped_lookup
from agents.solving.blueprint.mapping import NONE
from agents.solving.blueprint.playouts import DEAL, drawn, finest_bucket
from agents.solving.blueprint.strategy import Blueprint
from agents.solving.blueprint.textures import texture_of_mask

_DEALS = 12  # that each action is played out on
_ROOM = 12 * MOST_ACTIONS  # the lines that are kept for the real actions
_GOLDEN = 0x9E3779  # of 2**24: its multiples spread a spot's lots evenly over the deals
_REAL, _TRIED, _BLANK = range(3)  # states
_LOW, _HIGH = halves(HOLDING_MASKS[np.arange(192) * 511 % len(HOLDING_MASKS)])


class Valuation(NamedTuple):
    """Values are in big blinds.

    `worth` and `advice` go by action and move, and must not depend on which move was made.
    """

    trail: Trail
    worth: Floats  # and then by seat
    advice: Floats  # the chance that sound play makes the move


# From hands that are face up, and the blueprint that suits their game and stacks.
ValueFunction = Callable[[HandBatch, Blueprint, np.random.Generator], Valuation]


class _Playout(NamedTuple):
    states: Record
    deals: Record  # the runouts of the street in play
    classes: Ints  # each holding's bucket before the flop
    stacks: Ints  # at the start of the hand
    value: Floats  # of the last playouts
    repeats: Floats  # by action: the blueprint's chance of taking just that one
    streets: Ints  # by action
    random: RandomState


def blueprint_values(batch: HandBatch, blueprint: Blueprint, rng: np.random.Generator) -> Valuation:
    (count, seats), actions = batch.holdings.shape, len(batch.actions)
    starts = blueprint.values[0] if blueprint.plan.setup.seats == seats else np.zeros(seats)
    trail = Trail(
        np.tile(starts, (count, 1)),
        np.repeat(np.arange(count), np.diff(batch.firsts)),
        np.zeros(actions, np.int64),
        *np.zeros((2, actions, seats)),
    )
    found = Valuation(trail, np.zeros((actions, MOVES, seats)), np.zeros((actions, MOVES)))
    work = _Playout(
        np.zeros(3, STATE),
        np.zeros(_DEALS, DEAL),
        card_buckets().table(PREFLOP)[0],
        np.zeros(seats, np.int64),
        np.zeros(seats),
        np.zeros(actions),
        np.zeros(actions, np.int64),
        random_state(rng),
    )
    compiled = compiled_blueprint(blueprint)
    _value_hands(batch, compiled, shipped_lookup(), new_tree(compiled), work, found)
    return found


@kernel
def _value_hands(
    batch: HandBatch,
    compiled: CompiledBlueprint,
    lookup: Lookup,
    tree: LineTree,
    work: _Playout,
    found: Valuation,
) -> None:
    state, trail = work.states[_REAL], found.trail
    for hand in range(len(batch.setups)):
        work.states[_REAL] = work.states[_BLANK]
        start(state, batch.setups[hand])
        replant(tree, batch.setups, hand)
        for seat in range(state.seats):
            work.stacks[seat] = by_seat(batch.setups[hand])[0][seat]
        first, stop, line = batch.firsts[hand], batch.firsts[hand + 1], int64(0)
        for at in range(first, stop):
            trail.actors[at], work.streets[at] = state.actor, state.street
            if at == first or state.street != work.streets[at - 1]:
                _deal(batch.holdings[hand], batch.boards[hand, state.street], work)
            kind, amount = batch.actions[at, 0], batch.actions[at, 1]
            line = _value_turn(compiled, lookup, tree, work, found, at, line, kind, amount)
            act(state, kind, amount)
        for at in range(stop - 1, first - 1, -1):
            is_followed = at + 1 < stop and work.streets[at + 1] == work.streets[at]
            for seat in range(state.seats):
                if is_followed:
                    trail.after[at, seat] = trail.before[at + 1, seat]
                trail.before[at, seat] += work.repeats[at] * trail.after[at, seat]


@inlined
def _deal(holdings: Ints, dealt: int, work: _Playout) -> None:
    state, held, seed = work.states[_REAL], 0, random_bits(work.random)
    for holding in holdings:
        held |= HOLDING_MASKS[holding]
    for deal in work.deals:
        board = dealt
        for street in range(state.street, RIVER + 1):
            if street > state.street:
                board |= draw_cards(street + 2 - popcount(board), held | board, work.random)
            deal.board[street], deal.row[street] = board, NONE
            for seat in range(state.seats):
                deal.bucket[street, seat] = NONE
        for seat in range(state.seats):
            deal.holding[seat] = holdings[seat]
            deal.bucket[PREFLOP, seat] = work.classes[holdings[seat]]
            deal.value[seat] = value_of_mask(HOLDING_MASKS[holdings[seat]] | board)
        deal.seed, deal.ranked = seed, False


@inlined
def _value_turn(
    compiled: CompiledBlueprint,
    lookup: Lookup,
    tree: LineTree,
    work: _Playout,
    found: Valuation,
    at: int,
    line: int,
    kind: int,
    amount: int,
) -> int:
    """Value each option of a turn, and return the real action's line.

    The real action's share of the value before is left out, as later turns know it better.
    """
    state, worth, lines = work.states[_REAL], found.worth[at], tree.lines
    open_if_new(compiled, tree, line, state)
    node, first, count = lines[line].node, lines[line].first, lines[line].count
    entry = _entry(compiled, lookup, work, node, state, work.deals[0])
    shares, total = compiled.shares[entry :: compiled.widths[node]], 0.0
    for index in range(count):
        total += shares[index]
    taken, valued = line_after(compiled, tree, line, state, kind, amount), 0
    for index in range(count + 3):
        # The menu, then a fold and a call if it lacks them, and then the real action.
        if index < count:
            child, chance = first + index, shares[index] / total
        elif index < count + 2:
            child, chance = NONE, 0.0
            plain = index - count
            if not valued >> plain & 1 and (plain == CALL or to_call(state) > 0):
                child = line_after(compiled, tree, line, state, plain, int64(0))
        else:
            child, chance = NONE if first <= taken < first + count else taken, 0.0
        if child == NONE:
            continue
        move = move_of(state, lines[child].kind, lines[child].amount)
        is_first = index < count + 2 and not valued >> move & 1
        if not (is_first or chance > 0 or child == taken):
            continue
        _play_out(compiled, lookup, tree, work, child)
        valued |= is_first << move
        found.advice[at, move] += chance
        work.repeats[at] += chance * (child == taken)
        for seat in range(state.seats):
            if is_first:
                worth[move, seat] = work.value[seat]
            if child == taken:
                found.trail.after[at, seat] = work.value[seat]
            else:
                found.trail.before[at, seat] += chance * work.value[seat]
    for move in (FOLD, RAISE, OVERBET):
        if not valued >> move & 1:
            alike = CALL if move == FOLD else OVERBET if valued >> OVERBET & 1 else move - 1
            for seat in range(state.seats):
                worth[move, seat] = worth[alike, seat]
    return taken


@inlined
def _entry(
    compiled: CompiledBlueprint,
    lookup: Lookup,
    work: _Playout,
    number: int,
    state: Record,
    deal: Record,
) -> int:
    """Return where the shares of a node's actions start, for the actor's cards."""
    node, seat = compiled.nodes[number], state.actor
    street = max(node.street, work.states[_REAL].street)
    if street == work.states[_REAL].street:
        deal = work.deals[0]  # as all have the same cards so far
    if deal.bucket[street, seat] == NONE:
        if street == RIVER and work.states[_REAL].street != RIVER:
            deal.bucket[street, seat] = _rough_river_bucket(lookup, deal, seat)
        else:
            deal.bucket[street, seat] = finest_bucket(lookup, deal, street, deal.holding[seat])
    texture = 0
    if compiled.strides[number]:
        texture = texture_of_mask(deal.board[street], deal.board[street - 1])
    return entry_of(compiled, number, street, deal.bucket[street, seat], texture)


@inlined
def _rough_river_bucket(lookup: Lookup, deal: Record, seat: int) -> int:
    """Bucket a hand against a sample, as ranking every holding would take most of a playout."""
    values, own, points, rivals = deal.every_value[: len(_LOW)], deal.value[seat], 0, 0
    if not deal.ranked:
        fill_values(deal.board[RIVER], _LOW, _HIGH, values)
        deal.ranked = True
    for value in values:
        points += (value < own) + (value <= own)
        rivals += value != BLOCKED
    return lookup.by_points[points * (len(lookup.by_points) - 1) // (2 * rivals)]


@subkernel
def _play_out(
    compiled: CompiledBlueprint, lookup: Lookup, tree: LineTree, work: _Playout, outset: int
) -> None:
    state, lines = work.states[_TRIED], tree.lines
    unit = 1 / (work.states[_REAL].big_blind * len(work.deals))
    for seat in range(len(work.value)):
        work.value[seat] = 0
    for place in range(len(work.deals)):
        work.states[_TRIED], number, deal = work.states[_REAL], outset, work.deals[place]
        act(state, lines[number].kind, lines[number].amount)
        while state.actor != NOBODY:
            if lines[number].count == 0 and len(lines) - tree.used[0] < _ROOM:
                act(state, int64(CALL), int64(0))  # a hand of absurd length has used up the lines
                continue
            open_if_new(compiled, tree, number, state)
            line, spot = lines[number], state.actor + 16 * state.street + 64 * state.raises
            luck = ((splitmix(deal.seed, spot) + _GOLDEN * place) & 0xFFFFFF) / 2**24
            entry = _entry(compiled, lookup, work, line.node, state, deal)
            shares = compiled.shares[entry :: compiled.widths[line.node]]
            number = line.first + drawn(shares, line.count, luck)
            act(state, lines[number].kind, lines[number].amount)
        settle(state, deal.value, deal.winnings)
        for seat in range(state.seats):
            work.value[seat] += unit * (state.stack[seat] + deal.winnings[seat] - work.stacks[seat])
