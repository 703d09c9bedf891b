"""Starting jobs and queueing their steps."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from agents.errors import PokerError
from pokerweb.accounts.models import User
from pokerweb.celery import app, send
from pokerweb.jobs.models import Job
from pokerweb.jobs.steps import run_step
from pokerweb.push import push

MAX_ACTIVE_JOBS = 30  # for one user
STALLED_AFTER = timedelta(seconds=60)
KEPT_FOR = timedelta(days=7)

# The embedded server sets this, to run steps in its child process.
hand_off: Callable[[str, int], None] | None = None


def start_job(owner: User, kind: str, **arguments: Any) -> Job:
    if Job.objects.filter(owner=owner, state=Job.State.ACTIVE).count() >= MAX_ACTIVE_JOBS:
        raise PokerError(f"you already have {MAX_ACTIVE_JOBS} jobs running: wait for one to finish")
    job = Job.objects.create(owner=owner, kind=kind, arguments=arguments)
    transaction.on_commit(lambda: send(job_step, str(job.id), job.step))
    return job


def cancel_job(job: Job) -> None:
    active = Job.objects.filter(id=job.id, state=Job.State.ACTIVE)
    if active.update(state=Job.State.CANCELLED, step=F("step") + 1):
        announce(str(job.id))


@app.task
def job_step(job_id: str, step: int) -> None:
    if hand_off:
        hand_off(job_id, step)
    elif run_step(job_id, step):
        announce(job_id)


def announce(job_id: str) -> None:
    """Tell the browser, and send the job to the back of the queue if it has more to do."""
    if job := Job.objects.filter(id=job_id).defer("arguments", "result").first():
        push(job.group, job.snapshot())
        if job.is_active:
            send(job_step, job_id, job.step)


def ask_again(stalled_after: timedelta = STALLED_AFTER) -> None:
    """Queue the steps that a restart or a dead worker may have lost."""
    stalled = Job.objects.filter(
        state=Job.State.ACTIVE, updated__lte=timezone.now() - stalled_after
    )
    for job_id, step in stalled.values_list("id", "step"):
        Job.objects.filter(id=job_id).update(updated=timezone.now())
        send(job_step, str(job_id), step)


def forget_old_jobs() -> None:
    old = Job.objects.filter(updated__lt=timezone.now() - KEPT_FOR)
    old.exclude(state=Job.State.ACTIVE).delete()
