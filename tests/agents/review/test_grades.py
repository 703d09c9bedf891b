import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.review.grades import SELDOM, Option, best_of, grade, judge
from agents.review.scores import accuracy, split


def options(*rows, stderr=0.1):
    return [Option(str(n), ev, stderr, False, chance) for n, (ev, chance) in enumerate(rows)]


@pytest.mark.parametrize(
    ("loss", "error", "pot", "expected"),
    [
        (0, 0.1, 10, "best"),
        (0.09, 0, 1, "good"),
        (0.1, 0, 5, "inaccuracy"),
        (0.5, 0, 6, "mistake"),
        (0.5, 0, 7, "inaccuracy"),
        (2, 0, 10, "blunder"),
        (3, 0, 200, "good"),
        (0.25, 0.3, 10, "good"),
        (0.35, 0.3, 10, "inaccuracy"),
        (1, 9, 10, "mistake"),
        (5, 9, 10, "blunder"),
    ],
)
def test_grades(loss, error, pot, expected):
    assert grade(loss, error, pot) == expected


def test_being_part_of_the_mix_excuses_no_loss():
    _, call = both = options((0, 0.4), (-6.3, 0.6))
    assert judge(call, both, 20) == (6.3, "blunder", False)


def test_a_loss_within_the_error_is_too_close_to_call_and_still_counts():
    _, close, small = three = options((5, 1), (4.85, 0), (4.7, 0))
    assert judge(close, three, 5) == (0.15, "good", True)
    assert judge(small, three, 50) == (0.3, "good", False)


def test_a_play_that_sound_play_avoids_is_not_best_by_a_hair():
    fold, call = both = options((0, 0), (-0.02, 1))
    assert best_of(both, 10) == call
    assert judge(fold, both, 10) == (0, "good", True)
    assert judge(call, both, 10) == (0.02, "good", True)


@pytest.mark.parametrize("pot", [20, 200])
def test_a_clearly_higher_ev_is_best_whatever_the_chances(pot):
    _, call = both = options((0, 1), (1.6, 0))
    assert best_of(both, pot) == call and judge(call, both, pot).grade == "best"


@given(
    st.lists(st.tuples(st.integers(-300, 300), st.floats(0, 1)), min_size=2, max_size=5),
    st.floats(0, 2),
    st.floats(1, 100),
)
def test_the_advice_and_the_grades_agree(rows, stderr, pot):
    every = options(*((ev / 100, chance) for ev, chance in rows), stderr=stderr)
    best = best_of(every, pot)
    assert not grade(judge(best, every, pot).loss_bb, 0, pot).is_error
    assert judge(best, every, pot).loss_bb <= 2 * stderr
    for option in every:
        loss, given_grade, is_too_close = judge(option, every, pot)
        assert loss == pytest.approx(max(each.ev_bb for each in every) - option.ev_bb)
        assert given_grade == "good" or not is_too_close
        if grade(loss, 0, pot) in ("mistake", "blunder"):
            assert given_grade == grade(loss, 0, pot)
        if given_grade == "best":
            assert loss == 0 and (option.chance >= SELDOM or best.chance < SELDOM)


def test_every_loss_counts_towards_accuracy_and_luck():
    close = {"loss_bb": 0.5, "is_too_close": True, "pot_bb": 25}
    wrong = {"loss_bb": 2.0, "is_too_close": False, "pot_bb": 16}
    assert accuracy([]) is None
    points = 5 * np.exp(-5 / 50) + 4 * np.exp(-5 / 8)
    assert accuracy([close, wrong]) == pytest.approx(100 * points / 9)
    assert split(-5, [close, wrong]) == (-2.5, -2.5)


def test_a_review_by_an_earlier_method_keeps_its_scores():
    noise = {"loss_bb": 0.3, "within_noise": True, "pot_bb": 4}
    wrong = {"loss_bb": 2.0, "within_noise": False, "pot_bb": 16}
    assert accuracy([noise, wrong | {"is_mixed": True}]) == 100
    assert split(-5, [noise, wrong]) == (-3, -2)
