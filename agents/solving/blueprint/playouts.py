"""Playing a hand out by a blueprint, compiled, with the real table's stacks and stakes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from agents.cards.deck import HOLDING_COUNT, HOLDING_MASKS, Cards, mask_of
from agents.cards.evaluator import HOLDING_HIGH, HOLDING_LOW, fill_values, value_of_mask
from agents.cards.sampling import draw_cards, samplers
from agents.kernels import (
    Floats,
    Ints,
    RandomState,
    Record,
    inlined,
    kernel,
    popcount,
    random_bits,
    random_state,
    splitmix,
    subkernel,
)
from agents.rules.betting import Action, Betting
from agents.rules.engine import FLOP, NOBODY, PREFLOP, RIVER, act, contains
from agents.rules.pots import settle
from agents.search.world import draw_holdings
from agents.solving.blueprint.library import Trio, blueprint_for, finest_buckets
from agents.solving.blueprint.lines import LINE, NONE, Book, Scratch, book_of, open_line
from agents.solving.blueprint.lookup import Lookup, locate, points_of, shipped_lookup
from agents.solving.blueprint.situations import Situation, situation_of
from agents.solving.blueprint.translation import read_as, readings_of

_ROOM = 20_000  # lines, far more than one deal can open
DEAL = np.dtype(
    [
        ("seed", np.int64),
        ("ranked", np.int64),  # whether `every_value` is this river's
        *[(name, np.int64, RIVER + 1) for name in ("board", "row", "order")],
        *[(name, np.int64, 10) for name in ("holding", "value", "winnings")],
        ("bucket", np.int64, (RIVER + 1, 10)),
        ("every_value", np.int32, HOLDING_COUNT),
    ]
)


class Endings(NamedTuple):
    """By option and deal."""

    stacks: Ints  # then by seat, with what each collects
    collected: Ints  # by the seat that acts first
    pots: Ints  # 0 where no flop was dealt


class _Table(NamedTuple):
    root: Record  # an array of one betting state
    board: int
    samplers: Record
    buckets: Ints  # every holding's finest, on the root's street
    scripts: Floats
    to_the_end: bool


class Playouts:
    """Line 0 is the root, and every option is tried on the same deals."""

    def __init__(
        self, root: Betting, board: Cards, ranges: Floats, rng: np.random.Generator
    ) -> None:
        """`ranges` go by seat, and the actor's holds its one holding."""
        self._root, self._board, self._samplers = root, board, samplers(ranges)
        self._blueprint, self._random = blueprint_for(root, Trio()), random_state(rng)
        self._book, self._lines = book_of(self._blueprint), np.zeros(2 * _ROOM, LINE)
        self._scripts = [np.zeros(HOLDING_COUNT)]
        setup = root.setup
        self._scratch = Scratch(
            np.add(setup.blinds, setup.posts),
            max(*setup.blinds, setup.big_blind),
            np.empty(len(Situation._fields)),
            np.empty(len(self._book.candidates), np.float32),
            np.ones(1, np.int64),
        )

    def script(self, line: int, betting: Betting, policy: Mapping[Action, Floats]) -> range:
        """Have the actor play so there, by holding. It returns the lines that follow."""
        blueprint, first = self._blueprint, int(self._scratch.used[0])
        readings = readings_of(blueprint, betting, situation_of(betting))
        node = max(readings, key=readings.__getitem__)
        children = blueprint.tree.edges_of(node)["child"]
        for number, action in enumerate(policy, start=first):
            alike = read_as(blueprint, node, betting, action)
            guess = children[max(alike, key=alike.__getitem__)] if alike else NONE
            self._lines[number] = (*action, guess, NONE, 0, 0)
        for field, value in (
            ("script", len(self._scripts)),
            ("first", first),
            ("count", len(policy)),
        ):
            self._lines[field][line] = value
        self._scripts += [np.broadcast_to(row, HOLDING_COUNT) for row in policy.values()]
        self._scratch.used[0] += len(policy)
        return range(first, first + len(policy))

    def run(self, options: Sequence[int], deals: int, to_the_end: bool = False) -> Endings:
        """`options` are lines that follow the root. Unless `to_the_end`, play stops once the seat
        that acts first has folded.
        """
        root, shape, done = self._root, (len(options), deals), 0
        endings = Endings(np.zeros((*shape, root.setup.seats), "i8"), *np.zeros((2, *shape), "i8"))
        buckets = finest_buckets(self._board)[-1].astype(np.int64)
        scripts = np.array(self._scripts, np.float32)
        table = _Table(
            root.states, mask_of(self._board), self._samplers, buckets, scripts, to_the_end
        )
        while done < deals:
            if len(self._lines) - self._scratch.used[0] < _ROOM:
                self._lines = np.concatenate([self._lines, self._lines])
            known = (table, self._book, shipped_lookup(), self._lines, self._scratch)
            fresh = (root.states.copy(), np.zeros(1, DEAL), self._random)
            done = _run(*known, *fresh, np.array(options), done, endings)
        return endings


@kernel
def _run(
    table: _Table,
    book: Book,
    lookup: Lookup,
    lines: Record,
    scratch: Scratch,
    states: Record,
    deals: Record,
    rng: RandomState,
    options: Ints,
    done: int,
    endings: Endings,
) -> int:
    """It stops early if the lines need more room."""
    root, deal, state = table.root[0], deals[0], states[0]
    while done < endings.pots.shape[1] and len(lines) - scratch.used[0] >= _ROOM:
        _draw(table, deal, rng)
        for option in range(len(options)):
            states[0], number = root, options[option]
            while True:
                act(state, lines[number].kind, lines[number].amount)
                is_wanted = table.to_the_end or contains(state.live, root.actor)
                if state.actor == NOBODY or not is_wanted:
                    break
                if lines[number].count == 0:
                    open_line(book, lines, number, state, scratch)
                line = lines[number]
                number = line.first + _choice(table, book, lookup, line, state, deal)
            settle(state, deal.value, deal.winnings)
            for seat in range(root.seats):
                endings.stacks[option, done, seat] = state.stack[seat] + deal.winnings[seat]
            endings.collected[option, done] = deal.winnings[root.actor]
            saw_flop = state.street > PREFLOP or popcount(state.live) > 1
            endings.pots[option, done] = state.pot * saw_flop
        done += 1
    return done


@inlined
def _draw(table: _Table, deal: Record, rng: RandomState) -> None:
    root = table.root[0]
    used, board = draw_holdings(root, table.samplers, deal.holding, rng), table.board
    for street in range(root.street + 1, RIVER + 1):
        board |= draw_cards(street + 2 - popcount(board), used | board, rng)
        deal.board[street], deal.row[street] = board, NONE
        for seat in range(root.seats):
            deal.bucket[street, seat] = NONE
    for seat in range(root.seats):
        if contains(root.live, seat):
            deal.value[seat] = value_of_mask(HOLDING_MASKS[deal.holding[seat]] | board)
            deal.bucket[root.street, seat] = table.buckets[deal.holding[seat]]
    deal.seed, deal.ranked = random_bits(rng), False


@inlined
def _choice(
    table: _Table, book: Book, lookup: Lookup, line: Record, state: Record, deal: Record
) -> int:
    seat = state.actor
    # The same spot in one deal gets the same luck, whichever option is being tried.
    luck = (splitmix(deal.seed, seat + 16 * state.street + 64 * state.raises) & 0xFFFFFF) / 2**24
    if line.script != NONE:
        return drawn(table.scripts[line.script :, deal.holding[seat]], line.count, luck)
    node = book.nodes[line.node]
    street = max(node.street, table.root[0].street)
    if deal.bucket[street, seat] == NONE:
        deal.bucket[street, seat] = finest_bucket(lookup, deal, street, deal.holding[seat])
    width = book.widths[line.node]
    bucket = min(book.merged[node.is_multiway, street, deal.bucket[street, seat]], width - 1)
    return drawn(book.shares[book.slots[line.node] + bucket :: width], line.count, luck)


@inlined
def drawn(weights: Floats | Ints, count: int, luck: float) -> int:
    left = 0.0
    for index in range(count):
        left += luck * weights[index]
    for index in range(count):
        left -= weights[index]
        if left < 0:
            return index
    return 0


@subkernel
def finest_bucket(lookup: Lookup, deal: Record, street: int, holding: int) -> int:
    board = deal.board[street]
    if street == RIVER:
        if not deal.ranked:
            fill_values(board, HOLDING_LOW, HOLDING_HIGH, deal.every_value)
            deal.ranked = True
        return lookup.by_points[points_of(holding, board, deal.every_value)]
    if deal.row[street] == NONE:
        kinds = lookup.flops if street == FLOP else lookup.turns
        deal.row[street], deal.order[street] = locate(kinds, board)
    found = lookup.flop_table if street == FLOP else lookup.turn_table
    return found[deal.row[street], lookup.images[deal.order[street], holding]]
