import numpy as np
import pytest

from agents.learning.preflop_policy.examples import examples
from agents.solving.blueprint.preflop import SLOTS


@pytest.fixture(scope="module")
def fresh():
    """From tables that the shipped network did not learn from."""
    return examples(4, np.random.default_rng(2))


def test_an_example_is_a_strategy_over_its_menu(fresh):
    on_the_menu = fresh["amounts"] >= 0
    assert fresh["chances"].sum(axis=1) == pytest.approx(1, abs=0.001 * SLOTS)
    assert not fresh["chances"][~on_the_menu].any()
    assert 4 <= fresh["is_first"].sum() < len(fresh)


@pytest.mark.slow
def test_fitting_learns_the_examples(fresh):
    pytest.importorskip("jax")
    from agents.learning.preflop_policy.fitting import fitted, given_up

    rough, fine = (fitted(fresh, steps, np.random.default_rng(1)) for steps in (20, 300))
    assert given_up(fine, fresh).mean() < given_up(rough, fresh).mean() / 2
