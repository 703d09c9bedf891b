import threading
from collections import Counter
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from pokerweb.accounts.models import User
from pokerweb.jobs import turns
from pokerweb.jobs.models import Job
from pokerweb.jobs.steps import Step, job_kind, run_step
from pokerweb.jobs.tasks import start_job, take_turn
from pokerweb.jobs.turns import LEASE, charge, claim_next


@job_kind("endless")
def endless(job):
    if job.arguments.get("is_cut_off"):
        raise OperationalError("the connection is closed")
    return Step(0.5)


@pytest.fixture
def clock(monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return lambda seconds: now.append(now.pop() + timedelta(seconds=seconds))


def work(clock, turns, seconds_of):
    used = Counter()
    for _ in range(turns):
        turn = claim_next()
        run_step(turn.job_id, turn.number)
        clock(seconds := seconds_of[turn.owner_id])
        charge(turn.owner_id, seconds)
        used[turn.owner_id] += seconds
    return used


def test_owners_get_equal_time_however_many_jobs_they_have_and_however_long(owner, clock):
    other = User.objects.create_user("other")
    for user in [owner] * 20 + [other]:
        start_job(user, "endless")
    used = work(clock, 120, {owner.id: 1, other.id: 0.2})
    assert used[owner.id] == pytest.approx(used[other.id], abs=1.5)
    assert set(Job.objects.filter(owner=owner).values_list("step", flat=True)) <= {0, 1, 2}


def test_a_newcomer_goes_first_but_not_for_as_long_as_others_have_had(owner, clock):
    start_job(owner, "endless")
    charge(owner.id, 30)  # all that is remembered of any amount of steady use
    other = User.objects.create_user("other")
    start_job(other, "endless")
    seconds = {owner.id: 1, other.id: 1}
    assert work(clock, 5, seconds) == {other.id: 5}
    assert work(clock, 45, seconds)[owner.id] > 10


def test_a_database_that_is_away_delays_a_job_and_does_not_fail_it(owner, clock):
    start_job(owner, "endless", is_cut_off=True)
    with pytest.raises(OperationalError):
        take_turn()
    Job.objects.update(arguments={})
    assert claim_next() is None
    clock(LEASE.total_seconds())
    take_turn()
    assert Job.objects.values_list("state", "step", "starts").get() == ("active", 1, 0)


def test_a_slow_step_keeps_its_lease(transactional_db, owner, clock, monkeypatch):
    monkeypatch.setattr(turns, "_RENEWAL_SECONDS", 0.01)
    start_job(owner, "endless")
    with claim_next().held():
        clock(60)
        while Job.objects.get().lease < timezone.now():
            threading.Event().wait(0.01)
        assert claim_next() is None
