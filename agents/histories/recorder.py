"""Turns the events that a history lists into a Hand, checking each against the rules engine."""

from collections.abc import Sequence
from decimal import Decimal

from agents.cards.deck import Cards, format_cards, require_distinct
from agents.cards.evaluator import evaluate
from agents.errors import RuleError
from agents.rules.betting import BOARD_SIZES, CALL, STREETS, Action, Betting
from agents.rules.hand import Hand, Player
from agents.rules.setup import Setup

_UNKNOWN_VALUE = 20  # beats any mucked hand and loses to any shown one


class Recorder:
    def __init__(self, setup: Setup, players: tuple[Player, ...]) -> None:
        self.betting = Betting.start(setup)
        self._players = players
        self._holes: list[Cards] = [()] * setup.seats
        self._board: Cards = ()
        self._showdown: dict[int, bool] = {}
        self._mucked: list[int] = []

    def deal_hole(self, seat: int, cards: Cards) -> None:
        known = tuple(dict.fromkeys(self._holes[seat] + cards))
        if len(known) > 2:
            name = self._players[seat].name
            raise RuleError(f"{name} cannot hold {format_cards(known)}: a hand has two cards")
        self._holes[seat] = known
        self._check_cards()

    def deal_board(self, cards: Cards) -> None:
        self._make_idle_check()
        self._board += cards
        if len(self._board) > self.betting.board_size:
            raise RuleError(
                f"the board cannot have {len(self._board)} cards: {self._waiting_for()}"
            )
        self._check_cards()

    def act(self, seat: int, action: Action) -> None:
        if seat != self.betting.actor or len(self._board) < self.betting.board_size:
            raise RuleError(f"{self._players[seat].name} acts out of turn: {self._waiting_for()}")
        self.betting = self.betting.after(action)

    def show(self, seat: int, cards: Cards | None) -> None:
        """Show what is known of a hand; `None` shows the cards that were dealt."""
        self._require_showdown()
        self.deal_hole(seat, cards or ())
        self._showdown[seat] = cards is None or len(cards) == 2 or self._showdown.get(seat, False)

    def muck(self, seat: int) -> None:
        self._require_showdown()
        self._showdown.setdefault(seat, False)
        self._mucked.append(seat)

    def stacks_behind(self) -> list[int]:
        """The stacks before the pot is paid out, once every event is in."""
        self._make_idle_check()
        return self.betting.stacks

    def _contenders_are_known(self) -> bool:
        """Whether the cards alone settle who wins."""
        contenders = [seat for seat in self.betting.live_seats if seat not in self._mucked]
        return len(contenders) < 2 or all(len(self._holes[seat]) == 2 for seat in contenders)

    def finish(self, recorded_winnings: Sequence[Decimal] | None = None) -> Hand:
        """The hand, paid out by the engine or as recorded where that fits, less any rake."""
        self._make_idle_check()
        betting = self.betting
        if not betting.is_over or len(self._board) < betting.board_size:
            raise RuleError(f"the hand is cut off: {self._waiting_for()}")
        values = [self._value(seat) for seat in range(betting.setup.seats)]
        winnings = betting.winnings(values)
        if recorded_winnings is not None:
            self._check_result(winnings, recorded_winnings)
            # A file may split an odd chip in halves, where the engine pays it out whole.
            if not self._contenders_are_known() or not any(
                chips % 1 for chips in recorded_winnings
            ):
                winnings = tuple(int(chips) for chips in recorded_winnings)
        elif not self._contenders_are_known() and max(values) == _UNKNOWN_VALUE:
            raise RuleError("the winner is unknown: no hand is shown and no result is recorded")
        return Hand(
            betting.setup,
            self._players,
            tuple(self._holes),
            self._board,
            betting.actions,
            winnings,
            tuple(self._showdown.items()),
            rake=betting.pot - sum(winnings),
        )

    def _check_result(self, computed: Sequence[int], recorded: Sequence[Decimal]) -> None:
        live, pot = self.betting.live_seats, self.betting.pot
        odd_chips = len(live) - 1
        for seat, chips in enumerate(recorded):
            most = computed[seat] + odd_chips * bool(computed[seat])
            if seat in live and not self._contenders_are_known():
                most = pot
            if not 0 <= chips <= most:
                name = self._players[seat].name
                raise RuleError(f"the result recorded for {name} does not follow from the play")
        if not pot / 2 <= round(sum(recorded)) <= pot:
            raise RuleError("the recorded result does not add up to the pot")

    def _value(self, seat: int) -> int:
        if seat not in self.betting.live_seats:
            return 0
        if seat in self._mucked:
            return 1 + self._mucked.index(seat)  # the last to give up a pot is left holding it
        if len(self._holes[seat]) < 2 or len(self._board) < 5:
            return _UNKNOWN_VALUE
        return evaluate(self._holes[seat] + self._board)

    def _make_idle_check(self) -> None:
        """Histories often leave out the check of a big blind whom nobody can answer."""
        betting = self.betting
        if not betting.is_over and betting.legal == (0, 0, 0):
            self.betting = betting.after(CALL)

    def _require_showdown(self) -> None:
        self._make_idle_check()
        if not self.betting.is_over:
            raise RuleError(f"it is too early for a showdown: {self._waiting_for()}")

    def _check_cards(self) -> None:
        require_distinct(sum(self._holes, self._board))

    def _waiting_for(self) -> str:
        if len(self._board) < self.betting.board_size:
            due = next(street for street, size in enumerate(BOARD_SIZES) if size > len(self._board))
            return f"the {STREETS[due]} is still to be dealt"
        if self.betting.is_over:
            return "the betting is over"
        return f"{self._players[self.betting.actor].name} is to act"
