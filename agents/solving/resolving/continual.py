"""Continual re-solving (Moravčík et al. 2017): each decision is solved from what the last left.

That is the player's own range, and the opponent's counterfactual values. When the player acts, the
range is updated by Bayes' rule and the values become those computed for that action. When a card is
dealt, the values become those computed for that card. The opponent's action changes neither: it
goes into the next tree, at its real size.

All of it follows from the public history, so nothing is stored. Solves are cached, and a process
that has not seen the hand goes through them again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from agents.cards.deck import Cards
from agents.kernels import Floats
from agents.rules.betting import STREETS, Action, Betting
from agents.solving.clock import check_time
from agents.solving.opponents import Model, onto
from agents.solving.resolving.gadget import Gadget
from agents.solving.resolving.games import ResolvingGame
from agents.solving.resolving.groups import Groups
from agents.solving.resolving.lookahead import Lookahead
from agents.solving.resolving.network import ValueNetwork, check_down
from agents.solving.resolving.solver import TINY, LookaheadSolver, Rival, Valuer
from agents.solving.rounds import Line

_ITERATIONS_AT_ONCE = 10  # between looks at the clock
_TREMBLES = 0.5  # over the iterations: the share of the opponent's range that acts at random
_UNLIKELY = 0.3  # a line that even its likeliest holding takes less often is trusted less
_TRACE = 1e-6  # of every holding stays in the player's own range, so that each has a strategy


@dataclass(frozen=True, eq=False)
class Values:
    """The value networks, by the street that each is for."""

    at_start: Mapping[int, Valuer]
    at_end: Mapping[int, Valuer]  # before the next card

    @staticmethod
    def from_arrays(arrays: Mapping[str, Any], game: ResolvingGame) -> "Values":
        """Networks are named for their street, as in `turn` and `turn-end`."""
        earlier = range(game.first_street, game.last_street)
        return Values(
            {each + 1: ValueNetwork.from_arrays(arrays, STREETS[each + 1]) for each in earlier},
            {each: ValueNetwork.from_arrays(arrays, f"{STREETS[each]}-end") for each in earlier},
        )


class Belief(NamedTuple):
    """What the last solve leaves for the next. Arrays go by group."""

    own: Floats
    expected: Floats  # the opponent's range, had they played as the last solve did
    cfvs: Floats | None  # the opponent's counterfactual values, in chips


class ResolvedPlay(NamedTuple):
    groups: Groups
    actions: Sequence[Action]
    chances: Floats  # by action and group
    evs: Floats  # likewise, in chips from here on
    rivals_range: Floats


@dataclass(frozen=True)
class _Solve:
    solver: LookaheadSolver
    step: int  # how many actions came before its root


@dataclass(frozen=True)
class Resolver:
    game: ResolvingGame
    values: Values
    iterations: int
    # A seat's weights by holding, where re-solving begins. All holdings, if nobody has acted.
    first_range: Callable[[Betting, Cards, int], Floats]
    prior_weight: float = 0.0
    exploitation: float = 0.0  # the share of opponents who are taken to follow the model
    model: Model | None = None

    def answer(self, betting: Betting, board: Cards) -> ResolvedPlay:
        """Solve the actor's decision. Only one opponent may be left."""
        solve = self._solve(betting, board)
        solver, line = solve.solver, betting.actions[solve.step :]
        tree = solver.tree
        player, children = tree.seats.index(betting.actor), tree.children_of(line)
        reach = solver.reach(player)[children, 0] + TINY**2
        return ResolvedPlay(
            solver.groups,
            tree.actions[line],
            reach / reach.sum(axis=0),
            solver.best_values(player)[children, 0] + betting.spent[betting.actor],
            solver.reach(1 - player)[tree.numbers[line], 0],
        )

    def _solve(self, betting: Betting, board: Cards, taken: Action | None = None) -> _Solve:
        """Return the solve that holds this decision, and `taken` if the player then did that."""
        seat, board = betting.actor, board[: self.game.board_sizes[betting.street]]
        states = [*(before for before, _ in betting.steps), betting]
        ours = [
            step
            for step, state in enumerate(states[:-1])
            if len(state.live_seats) == 2 and state.street >= self.game.first_street
        ]
        last = max((step for step in ours if states[step].actor == seat), default=None)
        step = len(betting.steps)
        if step - 1 in ours and states[-2].street == betting.street:
            step -= 1  # the opponent's action is part of the tree
        line, played = betting.actions[step:], dict[Line, Action]()
        for place, action in enumerate((*line, *([] if taken is None else [taken]))):
            if action not in self.game.choices(states[step + place]):
                played[line[:place]] = action

        place_key = (betting.setup, betting.actions[:step], board, seat, tuple(played.items()))
        kept = _slot(self, place_key)
        if kept:
            return kept[0]
        earlier = None
        if last is not None:
            earlier = self._solve(states[last], board, betting.actions[last])
        solver = self._set_up(states[step], board, seat, played, earlier)
        wanted = self._iterations_for(solver.tree)
        while solver.iterations < wanted:
            check_time()
            solver.iterate(min(_ITERATIONS_AT_ONCE, wanted - solver.iterations))
        kept.append(_Solve(solver, step))
        return kept[0]

    def _iterations_for(self, tree: Lookahead) -> int:
        """Return more where there is no network to ask, as iterations are then far cheaper."""
        return self.iterations * (1 if len(tree.stacks) else 3)

    def _set_up(
        self,
        root: Betting,
        board: Cards,
        seat: int,
        played: Mapping[Line, Action],
        earlier: _Solve | None,
    ) -> LookaheadSolver:
        game, groups = self.game, self.game.groups(board)
        tree = Lookahead(root, game.choices, game.last_street, played)
        rival = 1 - tree.seats.index(seat)
        if earlier:
            own, expected, cfvs = self._belief(earlier, root, groups, rival)
        else:
            first = [groups.gathered(self.first_range(root, board, each)) for each in tree.seats]
            first = [weights / weights.sum() for weights in first]
            own, expected, cfvs = first[1 - rival], first[rival], None
        whole = groups.sizes / groups.sizes.sum()
        own = own / max(own.sum(), TINY**2) + np.float32(_TRACE) * whole
        expected = (expected + TINY**2) / max((expected / whole).max(), _UNLIKELY)
        script = None
        if self.model:  # a restricted Nash response (Johanson, Zinkevich and Bowling 2007)
            script = _script_of(self.model, tree, groups, board, rival)
            script *= self.exploitation / (1 - self.exploitation) * expected.sum()
        gadget = None
        if cfvs is not None:
            gadget = Gadget((cfvs * (own @ groups.meets))[None], whole, expected, self.prior_weight)
        ranges = np.stack([expected, own] if rival == 0 else [own, expected])[:, None]
        treatment = Rival(rival, gadget, _TREMBLES / self._iterations_for(tree), script)
        at_leaves = self.values.at_end.get(root.street, check_down)
        return LookaheadSolver(tree, groups, ranges, at_leaves, treatment)

    def _belief(self, earlier: _Solve, root: Betting, groups: Groups, rival: int) -> Belief:
        solver, tree = earlier.solver, earlier.solver.tree
        node = tree.numbers[root.actions[earlier.step :]]
        own, expected = (solver.reach(player)[node, 0] for player in (1 - rival, rival))
        if node < tree.leaves.start:
            return Belief(own, expected, solver.best_values(rival)[node, 0])

        # An equilibrium's ranges sit where the values bend, so the values are averaged instead.
        leaf, dealt = node - tree.leaves.start, solver.groups.shared_with(groups)
        dealt /= solver.groups.sizes[:, None]
        weights = np.array([weight for weight, _ in solver.leaf_history], np.float32)
        ranges = np.stack([both[:, leaf, 0] for _, both in solver.leaf_history], axis=1) @ dealt
        pots, stacks = (np.full(len(weights), x) for x in (tree.pots[node], tree.stacks[leaf]))
        found = self.values.at_start[root.street](groups, ranges, pots, stacks)[rival]
        met = weights[:, None] * (ranges[1 - rival] @ groups.meets) + TINY**3
        beyond_half = (met * found).sum(axis=0) / met.sum(axis=0)
        cfvs = tree.certain[rival, node] + tree.pots[node] * beyond_half
        return Belief(own @ dealt, expected @ dealt, cfvs)


def _script_of(model: Model, tree: Lookahead, groups: Groups, board: Cards, player: int) -> Floats:
    """Return where the model takes the player's range, by node. It adds up to 1 at the root."""
    reach = np.empty((len(tree.states), 1, len(groups.sizes)), np.float32)
    weights = {0: model.range_of(tree.states[0], board, tree.seats[player]) + 1e-12}
    for node, (line, actions) in enumerate(tree.actions.items()):
        rows: Floats = np.ones((len(actions), 1))
        if tree.players[node] == player:
            rows = onto(actions, model.policy(tree.states[node], board), tree.states[node])
        weights |= dict(zip(tree.children_of(line), weights[node] * rows, strict=True))
    reach[list(weights), 0] = groups.gathered(np.array(list(weights.values())))
    return reach / reach[0].sum()


@lru_cache(maxsize=48)
def _slot(resolver: Resolver, place: object) -> list[_Solve]:
    """Return a list that holds a solve once it is finished, and never one that was cut short."""
    return []
