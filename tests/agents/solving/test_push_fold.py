import math

import numpy as np
import pytest

from agents.cards.deck import CLASS_OF, HOLDING_COUNT
from agents.cards.ranges import CLASS_NAMES
from agents.errors import PokerError
from agents.solving.push_fold import solve_push_fold
from agents.strength.preflop import matchup_totals


def played(chart):
    return dict(zip(CLASS_NAMES, chart.frequencies, strict=True))


def against(weights):
    """For each of the 1,326 holdings, the weight that it beats and the weight that it can meet."""
    return np.array([matchup_totals(one, weights) for one in np.eye(HOLDING_COUNT)]).T


@pytest.mark.parametrize(("stack", "ante"), [(1.2, 0.25), (3, 0), (10, 0.125), (25, 0.5)])
def test_no_holding_gains_by_leaving_the_chart(stack, ante):
    found = solve_push_fold(stack, ante)
    push, call = found.push.frequencies[CLASS_OF], found.call.frequencies[CLASS_OF]
    small, big = min(0.5 + ante, stack), min(1 + ante, stack)

    won, called = against(call)
    pushing = (2 * stack * won - stack * called + big * (1225 - called)) / 1225
    won, pushed = against(push)
    calling = 2 * stack * won / pushed - stack

    assert found.push.evs[CLASS_OF] == pytest.approx(pushing + small, abs=1e-9)
    assert found.call.evs[CLASS_OF] == pytest.approx(calling + big, abs=1e-9)
    for share, all_in, fold in ((push, pushing, -small), (call, calling, -big)):
        assert share * all_in + (1 - share) * fold == pytest.approx(
            np.maximum(all_in, fold), abs=1e-7
        )
    assert found.value == pytest.approx(np.maximum(pushing, -small).mean())
    assert 0 <= found.exploitability < 1e-9


@pytest.mark.parametrize(("stack", "push", "call"), [(10, 0.583, 0.374), (20, 0.402, 0.217)])
def test_the_ranges_have_their_well_known_sizes(stack, push, call):
    found = solve_push_fold(stack)
    assert (found.push.share, found.call.share) == pytest.approx((push, call), abs=0.002)


def test_well_known_hands():
    ten, twenty = solve_push_fold(10), solve_push_fold(20)
    assert [played(twenty.push)[name] for name in ("22", "A2o", "76s", "K2o")] == [1, 1, 1, 0]
    assert [played(ten.call)[name] for name in ("22", "A2o", "76s", "K2o")] == [1, 1, 0, 0]


def test_the_small_blind_is_ahead_until_nearly_eight_blinds():
    assert solve_push_fold(7.5).value > 0 > solve_push_fold(8).value


@pytest.mark.parametrize("ante", [0, 0.5])
def test_with_one_blind_everything_goes_in(ante):
    found = solve_push_fold(1, ante)
    assert (found.push.share, found.call.share, found.value) == pytest.approx((1, 1, 0))


def test_antes_widen_both_ranges():
    plain, with_ante = solve_push_fold(12), solve_push_fold(12, 0.125)
    assert with_ante.push.share > plain.push.share + 0.03
    assert with_ante.call.share > plain.call.share + 0.03


@pytest.mark.parametrize(
    ("stack", "ante", "cause"),
    [(0.9, 0, "stack"), (26, 0, "stack"), (math.nan, 0, "stack"), (9, -1, "ante"), (9, 1, "ante")],
)
def test_a_spot_off_the_charts_is_refused(stack, ante, cause):
    with pytest.raises(PokerError, match=cause):
        solve_push_fold(stack, ante)
