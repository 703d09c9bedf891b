"""Running one step of a job. Each app registers its kinds in its own `jobs.py`."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from agents.errors import PokerError
from pokerweb.jobs.models import Job, Part
from pokerweb.outages import DATABASE_AWAY, outage_of


@dataclass(frozen=True)
class Step:
    """A step takes about a second at most, so that jobs take turns. It may be run twice."""

    progress: float  # the job is done at 1
    result: dict[str, Any] = field(default_factory=dict)
    save: Callable[[], object] = lambda: None  # runs once, in the transaction that counts the step


_Handler = Callable[[Job], Step]
_handlers: dict[str, _Handler] = {}


def job_kind(name: str) -> Callable[[_Handler], _Handler]:
    return lambda handler: _handlers.setdefault(name, handler)


def run_step(job_id: str, step: int) -> int | None:
    """1 if the job has another step, and 0 if not. None if this one was late or repeated."""
    autodiscover_modules("jobs")
    job = Job.objects.filter(id=job_id, step=step, state=Job.State.ACTIVE).first()
    if job is None:
        return None
    try:
        done = _handlers[job.kind](job)
        state = Job.State.DONE if done.progress >= 1 else Job.State.ACTIVE
        with transaction.atomic():
            if not _advance(job, state=state, progress=done.progress, result=done.result):
                return None
            done.save()
        return int(state == Job.State.ACTIVE)
    except Exception as error:
        cause = cause_of(error, f"{job} {job_id}")
        return 0 if _advance(job, state=Job.State.FAILED, error=cause) else None


def cause_of(error: Exception, work: str) -> str:
    """What its owner is told. A database that is busy or away is no reason to fail a job."""
    if (outage := outage_of(error)) == DATABASE_AWAY:
        raise error
    if outage:
        return outage.cause
    if isinstance(error, PokerError):
        return str(error)
    logging.getLogger(__name__).error("The %s failed", work, exc_info=error)
    return "something went wrong, and the server's log has the details"


@transaction.atomic
def end(job_id: str, state: Job.State, cause: str = "") -> bool:
    """Stop a job wherever it has got to. False if it had already ended."""
    active = Job.objects.filter(id=job_id, state=Job.State.ACTIVE)
    ended = active.update(state=state, error=cause, step=F("step") + 1, updated=timezone.now())
    Part.objects.filter(job__id=job_id).delete()
    return bool(ended)


def _advance(job: Job, **changes: Any) -> bool:
    current = Job.objects.filter(id=job.id, step=job.step, state=Job.State.ACTIVE)
    next_step = {"step": job.step + 1, "lease": None, "starts": 0, "updated": timezone.now()}
    return bool(current.update(**next_step, **changes))
