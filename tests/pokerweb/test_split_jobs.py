import random

import pytest
from django.utils import timezone

from agents.errors import PokerError
from pokerweb.jobs import tasks
from pokerweb.jobs.models import Job, Part
from pokerweb.jobs.parts import WINDOW, split_job_kind
from pokerweb.jobs.tasks import ask_again, cancel_job, start_split_job, take_turn
from pokerweb.jobs.turns import LEASE, MOST_STARTS, claim_next
from tests.jobs import job_part


@split_job_kind("chains")
class Chains:
    """Each part adds its number to the sum that it is handed by the part `gap` before it."""

    def __init__(self, job):
        self.parts, self.gap = job.arguments["parts"], job.arguments["gap"]
        self.trouble = job.arguments.get("trouble")

    def needs(self, number):
        return number - self.gap if number >= self.gap else None

    def play(self, number, carry):
        if number == 1 and self.trouble:
            raise {"dies": KeyboardInterrupt, "refuses": PokerError("no good")}[self.trouble]
        total = number + (carry or 0)
        return {"sum": total}, total

    def add(self, result, number, output):
        return {"sums": [*result.get("sums", []), output["sum"]]}


@pytest.fixture
def calls(monkeypatch):
    sent = []
    monkeypatch.setattr(tasks, "send", sent.append)
    monkeypatch.setattr(tasks, "queue_depth", lambda name: len(sent))
    return sent


@pytest.fixture
def start(owner, calls, django_capture_on_commit_callbacks):
    def start(**arguments):
        with django_capture_on_commit_callbacks(execute=True):
            return start_split_job(owner, "chains", **arguments)

    return start


def answer(calls):
    while calls:
        calls.pop()()


def let_pass(monkeypatch, time):
    later = timezone.now() + time
    monkeypatch.setattr(timezone, "now", lambda: later)


@pytest.mark.parametrize("gap", [3, WINDOW + 5])
def test_parts_add_up_in_order_however_they_arrive(start, calls, gap):
    job, lots = start(parts=80, gap=gap), random.Random(gap)
    while owed := sorted(job.parts.filter(is_owed=True).values_list("number", flat=True)):
        assert len(calls) == len(owed) <= WINDOW and Part.objects.count() <= WINDOW + gap
        calls.pop()
        job_part(str(job.id), number := lots.choice(owed))
        job_part(str(job.id), number)
    job = Job.objects.get(state="done", progress=1)
    assert job.result["sums"] == [sum(range(number, -1, -gap)) for number in range(80)]
    assert not Part.objects.exists()


def test_a_part_whose_worker_died_is_taken_over_when_its_lease_ends(start, calls, monkeypatch):
    start(parts=4, gap=4)
    assert claim_next().number == 0
    answer(calls)
    ask_again()
    assert calls == [] and Job.objects.get().step == 0
    let_pass(monkeypatch, LEASE)
    ask_again()
    ask_again()
    assert len(calls) == 1
    answer(calls)
    assert Job.objects.get(state="done").result == {"sums": [0, 1, 2, 3]}


def test_lost_messages_are_made_good_and_a_queue_that_nobody_reads_stays_short(start, calls):
    start(parts=9, gap=3)
    calls.clear()
    for _ in range(5):
        ask_again()
    assert len(calls) == 3
    answer(calls)
    assert Job.objects.get().state == "done"


def test_a_part_that_kills_every_worker_fails_the_job(start, monkeypatch):
    start(parts=2, gap=1, trouble="dies")
    take_turn()
    for _ in range(MOST_STARTS):
        with pytest.raises(KeyboardInterrupt):
            take_turn()
        let_pass(monkeypatch, LEASE)
    take_turn()
    assert "kept stopping" in Job.objects.get(state="failed").error


def test_a_failed_or_cancelled_job_keeps_its_result_and_leaves_no_parts(start, calls):
    failing, cancelled = start(parts=50, gap=5, trouble="refuses"), start(parts=50, gap=5)
    job_part(str(cancelled.id), 0)
    cancel_job(cancelled)
    answer(calls)
    for job, ending in ((failing, ("failed", "no good")), (cancelled, ("cancelled", ""))):
        job.refresh_from_db()
        assert (job.state, job.error, job.result) == (*ending, {"sums": [0]})
    assert not Part.objects.exists()
