import pytest

from agents.rules.betting import Betting
from agents.rules.setup import Setup
from agents.solving.clock import OutOfTimeError, time_limit
from agents.solving.preflop.line import Conditions, advise


def test_a_solve_that_is_cut_short_is_not_kept_and_a_finished_one_takes_no_time():
    betting = Betting.start(Setup.standard([731, 733], 50, 100))
    with time_limit(0), pytest.raises(OutOfTimeError):
        advise(betting, Conditions())
    solution = advise(betting, Conditions()).solution
    with time_limit(0):
        assert advise(betting, Conditions()).solution is solution
