"""The review's grades beside other people's answers. Nothing is fitted to them."""

import csv
import lzma
import tomllib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from agents.cards.deck import parse_cards
from agents.review.annotation import Annotation
from agents.review.decisions import review_decision
from agents.review.terms import read_payouts, terms_of
from agents.rules.betting import CALL, FOLD, STREETS, Action, Betting
from agents.rules.games import GAMES
from agents.rules.view import SeatView
from benchmarks.review.samples import Choice, hands_in, on_every_core, share_of

_POSITIONS = ("SB", "BB", "UTG", "HJ", "CO", "BTN")


def verdicts(folder: Path) -> None:
    path, wrong = folder / "verdicts.phhs", 0
    cases = tomllib.loads(path.read_text()).values()
    for case, hand in zip(cases, hands_in(path, 1), strict=True):
        view, action = hand.choices(case["_hero"] - 1)[case["_decision"]]
        terms = terms_of(hand, read_payouts(case.get("_payouts", "")))
        found = review_decision(view, action, terms)
        if found.grade.is_error == (case["_expected"] == "ok"):
            wrong += 1
            evs = {option.action: option.ev_bb for option in found.options}
            print(f"  {case['hand']}: {found.played} is {found.grade}. {case['_why']} {evs}")
    print(f"{wrong} of {len(cases)} verdicts are graded wrong", flush=True)


def solver_moves(folder: Path, every: int = 1) -> None:
    """Rows that share a flop and a line before it go to one process, which can share solves."""
    batches = [list(rows) for _, rows in groupby(pokerbench(folder)[::every], _start)]
    found = [each for batch in on_every_core(_reviewed, batches) for each in batch]
    for street in STREETS[1:]:
        grades = [each.grade for each in found if each.street == street]
        print(f"A solver's move on the {street}: {share_of(g.is_error for g in grades)} faulted")


def pokerbench(folder: Path) -> list[dict[str, str]]:
    with lzma.open(folder / "solver-postflop.csv.xz", "rt") as file:
        return sorted(csv.DictReader(file), key=lambda row: (_start(row), row["postflop_action"]))


def _start(row: dict[str, str]) -> tuple[str, str]:
    return row["preflop_action"], row["board_flop"]


def _reviewed(rows: list[dict[str, str]]) -> list[Annotation]:
    return [review_decision(*choice_of(row)) for row in rows]


def choice_of(row: dict[str, str]) -> Choice:
    betting, words = Betting.start(GAMES["nolimit6"]), row["preflop_action"].split("/")
    for position, word in zip(words[::2], words[1::2], strict=True):
        while betting.actor != _POSITIONS.index(position):
            betting = betting.after(FOLD)
        betting = betting.after(_action(betting, word.removesuffix("bb")))
    while not betting.street:
        betting = betting.after(FOLD)
    for word in _moves(row["postflop_action"]):
        betting = betting.after(_action(betting, word))
    board = parse_cards(row["board_flop"] + row["board_turn"] + row["board_river"])
    hole, nobody = parse_cards(row["holding"]), ("",) * len(_POSITIONS)
    view = SeatView(betting.actor, hole, board[: betting.board_size], betting, nobody)
    return view, _action(betting, row["correct_decision"].split()[-1])


def _moves(line: str) -> Iterator[str]:
    return (word.split("_")[-1] for word in line.split("/") if "_" in word)


def _action(betting: Betting, word: str) -> Action:
    if word[0].isdigit():
        return betting.raise_near(float(word) * betting.setup.big_blind)
    return FOLD if word.lower() == "fold" else CALL
