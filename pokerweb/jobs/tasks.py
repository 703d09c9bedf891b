"""Starting jobs, and calling workers to them. A message names no job: `turns` chooses that."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from agents.errors import PokerError
from pokerweb.accounts.models import User
from pokerweb.celery import app, queue_depth, send
from pokerweb.jobs.models import Job
from pokerweb.jobs.parts import WINDOW, open_parts, run_part
from pokerweb.jobs.steps import end, run_step
from pokerweb.jobs.turns import MOST_STARTS, Turn, claim_next, waiting_turns
from pokerweb.memory import return_memory
from pokerweb.push import push

MAX_ACTIVE_JOBS = 30  # for one user
KEPT_FOR = timedelta(days=7)
_FORGOTTEN_AT_ONCE = 500

# The embedded server sets this, to have its child processes take the turns.
hand_off: Callable[[], None] | None = None


def start_job(owner: User, kind: str, **arguments: Any) -> Job:
    job = _create(owner, kind, arguments)
    transaction.on_commit(lambda: _call_workers(1))
    return job


@transaction.atomic
def start_split_job(owner: User, kind: str, **arguments: Any) -> Job:
    job = _create(owner, kind, arguments)
    opened = open_parts(job)
    transaction.on_commit(lambda: _call_workers(opened))
    return job


def _create(owner: User, kind: str, arguments: dict[str, Any]) -> Job:
    if Job.objects.filter(owner=owner, state=Job.State.ACTIVE).count() >= MAX_ACTIVE_JOBS:
        raise PokerError(f"you already have {MAX_ACTIVE_JOBS} jobs running: wait for one to finish")
    return Job.objects.create(owner=owner, kind=kind, arguments=arguments)


def cancel_job(job: Job) -> None:
    if end(str(job.id), Job.State.CANCELLED):
        announce(str(job.id), 0)


@app.task
def take_turn() -> None:
    if hand_off:
        hand_off()
    elif turn := claim_next():
        carry_out(turn, run_part if turn.is_part else run_step)
        return_memory()


def carry_out(turn: Turn, run: Callable[[str, int], int | None]) -> None:
    """`run` says how many more turns it has made ready, or None if it changed nothing."""
    if turn.starts >= MOST_STARTS:
        end(
            turn.job_id,
            Job.State.FAILED,
            "its worker kept stopping, for want of memory or of the database",
        )
        announce(turn.job_id, 0)
        return
    with turn.held():
        ready = run(turn.job_id, turn.number)
    announce(turn.job_id, ready)


def announce(job_id: str, ready: int | None) -> None:
    """Call workers to the turns that are ready, and tell the pages that follow the job."""
    if ready is not None:
        _call_workers(ready)
        if job := Job.objects.filter(id=job_id).defer("arguments", "result").first():
            push(job.group, job.snapshot())


def _call_workers(turns: int) -> None:
    for _ in range(min(turns, 1 if hand_off else WINDOW)):
        send(take_turn)


def ask_again() -> None:
    """Make up for messages that were lost, and for leases that have run out."""
    if queue_depth("long") == 0:
        _call_workers(waiting_turns())


def forget_old_jobs() -> None:
    old = Job.objects.filter(updated__lt=timezone.now() - KEPT_FOR).exclude(state=Job.State.ACTIVE)
    while ids := list(old.values_list("id", flat=True)[:_FORGOTTEN_AT_ONCE]):
        Job.objects.filter(id__in=ids).only("id").delete()
