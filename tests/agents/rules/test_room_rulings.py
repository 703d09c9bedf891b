from dataclasses import replace

import pytest

from agents.rules.betting import CALL, FOLD, Betting, raise_to
from agents.rules.course import (
    ADDS,
    CALLS,
    CALLS_TO,
    CHECKS,
    FOLDS,
    OUT_OF_TURN,
    RAISES_TO,
    WRONG_CALL,
    WRONG_RAISE,
    MoveError,
    course_of,
    follow,
)
from agents.rules.engine import NOBODY
from agents.rules.setup import Setup, Structure
from tests.hands import actions

WORDINGS = {"f": FOLDS, "x": CHECKS, "c": CALLS, "C": CALLS_TO, "r": RAISES_TO, "a": ADDS}


def script(text):
    """For example "2r30 0f 1c20 / 1x": a seat, a wording and an amount, with streets parted."""
    return [
        number
        for street, moves in enumerate(text.split("/"))
        for move in moves.split()
        for number in (int(move[0]), street, WORDINGS[move[1]], int(move[2:] or 0))
    ]


def table(*stacks, **options):
    return Setup.standard(stacks or (500, 500, 500), 5, 10, **options)


def refusal(setup, text, tolerant):
    with pytest.raises(MoveError) as caught:
        follow(setup, script(text), tolerant)
    return caught.value.fault, caught.value.place


@pytest.mark.parametrize("text", ["2r30 0f 1r90 2c60", "2a30 0f 1a80 2C90"])
def test_amounts_are_what_is_added_or_what_it_comes_to(text):
    course = follow(table(), script(text), tolerant=False)
    assert course.actions == (raise_to(30), FOLD, raise_to(90), CALL)
    assert (course.pot, course.spent, course.street, course.actor) == (185, [5, 90, 90], 1, 1)


@pytest.mark.parametrize(
    ("setup", "text", "played", "fault"),
    [
        (table(), "0f 2r30 1f", "30 f f", (OUT_OF_TURN, 0)),
        (table(500, 500, 40), "2r40 0f 1c30 / 1x / 1x", "40 f c", (OUT_OF_TURN, 3)),
        (table(500, 500, 40), "2r40 0f 1r200", "40 f 200", (WRONG_RAISE, 2)),
        (table(500, 40, 500), "2r100 0f 1r40", "100 f c", (WRONG_RAISE, 2)),
        (table(15, 15, 500), "2r15 0f 1f", "15 f f", (WRONG_RAISE, 0)),
        (table(55, 500, 500), "2r40 0r55 1c45 2r200 1f", "40 55 c 200 f", (WRONG_RAISE, 3)),
        (table(500, 500, 35), "2r35 0r45 1f", "35 45 f", (WRONG_RAISE, 1)),
        (
            table(500, 500, structure=Structure.FIXED_LIMIT),
            "1r20 0r30 1r40 0r50 1f",
            "20 30 40 50 f",
            (WRONG_RAISE, 3),
        ),
    ],
    ids=[
        "a fold out of turn",
        "checks after an all-in",
        "a raise that nobody can answer",
        "a call worded as a raise",
        "a short raise that covers the rest",
        "a short all-in that reopens",
        "a short raise over an all-in",
        "no cap in limit",
    ],
)
def test_rooms_may_do_what_a_table_here_refuses(setup, text, played, fault):
    course = follow(setup, script(text), tolerant=True)
    assert (list(course.actions), course.actor) == (actions(played), NOBODY)
    assert refusal(setup, text, tolerant=False) == fault
    assert course_of(setup, course.actions).spent == course.spent
    assert Betting.replay(setup, course.actions).spent == course.spent


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("0c5", (OUT_OF_TURN, 0)),
        ("2f 2f", (OUT_OF_TURN, 1)),
        ("2c10 0c5 / 0x", (OUT_OF_TURN, 2)),
        ("2x", (WRONG_CALL, 0)),
        ("2r30 0c30", (WRONG_CALL, 1)),
        ("2r15", (WRONG_RAISE, 0)),
        ("2r501", (WRONG_RAISE, 0)),
        ("2r30 0r20", (WRONG_RAISE, 1)),
    ],
)
def test_no_room_may_do_these(text, fault):
    assert refusal(table(), text, tolerant=True) == fault


@pytest.mark.parametrize("call", ["2c10", "2c7"])
def test_a_short_big_blind_is_called_in_full_or_only_matched(call):
    setup = replace(table(500, 7, 500), nominal_blind=10)
    course = follow(setup, script(f"{call} 0f"), tolerant=True)
    assert (course.spent, course.pot, course.actor) == ([5, 7, 7], 19, NOBODY)


def test_the_check_of_a_blind_whom_nobody_can_answer_may_be_left_out():
    course = follow(table(500, 500, 8), script("2c8 0f"), tolerant=True)
    assert (course.actions, course.returned) == ((CALL, FOLD, CALL), [0, 2, 0])
