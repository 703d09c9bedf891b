"""What one habit gains against a table of a bot: the bot plus the habit, less the plain bot."""

from argparse import ArgumentParser
from collections.abc import Callable

from agents.kernels import Floats
from agents.rules.betting import CALL, Action
from agents.rules.view import SeatView
from agents.strength.features import features
from benchmarks.advantage import range_bot
from benchmarks.many_deals import TABLES, Change, Rows, estimates
from benchmarks.measuring import win_rate

_OVERBET, _VALUE = 2, 0.1  # in pots, and the top share of all holdings


def _instead(
    habit: Action, rows: Rows, replaces: Callable[[Action], object], holdings: Floats | float = 1.0
) -> Rows:
    """Have those `holdings` take the habit's action in place of each that it `replaces`."""
    moved = {action: row * holdings for action, row in rows.items() if replaces(action)}
    found = {action: row - moved.get(action, 0.0) for action, row in rows.items()}
    for row in moved.values():
        found[habit] = found.get(habit, 0.0) + row
    return found


def _raise(action: Action) -> bool:
    return bool(action.amount)


def _anything(action: Action) -> bool:
    return True


def _may_open(view: SeatView) -> bool:
    return not view.board and not view.betting.raises


def _may_bet(view: SeatView) -> bool:
    return bool(view.board) and not view.betting.raises


def limp_everything(view: SeatView, rows: Rows) -> Rows:
    return _instead(CALL, rows, _raise) if _may_open(view) and view.betting.legal.to_call else rows


def open_shoves(view: SeatView, rows: Rows) -> Rows:
    all_in = view.betting.raise_near(view.betting.legal.max_raise)
    return _instead(all_in, rows, _raise) if _may_open(view) else rows


def min_three_bets(view: SeatView, rows: Rows) -> Rows:
    may_three_bet = not view.board and view.betting.raises == 1
    return _instead(view.betting.raise_near(0), rows, _raise) if may_three_bet else rows


def min_bets(view: SeatView, rows: Rows) -> Rows:
    return _instead(view.betting.raise_near(0), rows, _raise) if _may_bet(view) else rows


def tiny_donk_bets(view: SeatView, rows: Rows) -> Rows:
    """With any hand, into the last raiser."""
    raiser = int(view.betting.state["aggressor"])
    is_donk = _may_bet(view) and raiser > view.seat and raiser in view.betting.live_seats
    return _instead(view.betting.raise_near(0), rows, _anything) if is_donk else rows


def overbets_for_value(view: SeatView, rows: Rows) -> Rows:
    if not _may_bet(view):
        return rows
    is_value = 1.0 * (features(view.board).top <= _VALUE)
    return _instead(view.betting.raise_by_pot(_OVERBET), rows, _anything, is_value)


def overbets_with_any_two(view: SeatView, rows: Rows) -> Rows:
    overbet = view.betting.raise_by_pot(_OVERBET)
    return _instead(overbet, rows, _anything) if _may_bet(view) else rows


HABITS: dict[str, Change] = {
    habit.__name__: habit
    for habit in (
        limp_everything,
        open_shoves,
        min_three_bets,
        min_bets,
        tiny_donk_bets,
        overbets_for_value,
        overbets_with_any_two,
    )
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--style", default="blueprint")
    parser.add_argument("--table", choices=TABLES, default="six")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--habits", choices=HABITS, nargs="+", default=list(HABITS))
    options = parser.parse_args()
    bot, habits = range_bot(options.style), [HABITS[name] for name in options.habits]
    print("| rounds", *(name.replace("_", " ") for name in options.habits), sep=" | ", end=" |\n")
    for done, found in estimates(bot, habits, TABLES[options.table], options.rounds):
        rates = (win_rate(each.as_win_rate(), 1) for each in found)
        print(f"| {done}", *rates, sep=" | ", end=" |\n", flush=True)


if __name__ == "__main__":
    main()
