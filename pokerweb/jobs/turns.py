"""Whose work is done next: that of whoever has had least of the workers' time lately.

A worker holds a step or a part by a lease, which it renews. If it dies, another takes it over.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import inf, log
from typing import Any

import numpy as np
from django.db import IntegrityError, connection, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from pokerweb.jobs.models import Job, Part, Usage
from pokerweb.meters import JOB_SECONDS
from pokerweb.outages import DATABASE_FAULTS

LEASE = timedelta(seconds=6)
MOST_STARTS = 4
_RENEWAL_SECONDS = 2
_MOST_RENEWALS = 600  # after which it counts as hung
_FADING_SECONDS = 30  # in which past use fades to 1/e
_CANDIDATES = 8  # other workers may take the first few meanwhile


@dataclass(frozen=True)
class Turn:
    is_part: bool
    job_id: str
    number: int  # of the step or the part
    starts: int  # before this one
    owner_id: int
    kind: str

    def _row(self, starts: int) -> QuerySet[Any]:
        if self.is_part:
            return Part.objects.filter(job__id=self.job_id, number=self.number, starts=starts)
        return Job.objects.filter(id=self.job_id, step=self.number, starts=starts)

    def claim(self) -> bool:
        return bool(self._row(self.starts).update(starts=self.starts + 1, lease=_expiry()))

    def release(self) -> None:
        """For when its process is known to have died."""
        self._row(self.starts + 1).update(lease=None)

    @contextmanager
    def held(self) -> Iterator[None]:
        ended, started = threading.Event(), time.monotonic()
        threading.Thread(target=self._renew, args=[ended], name="lease", daemon=True).start()
        try:
            yield
        finally:
            ended.set()
            seconds = time.monotonic() - started
            JOB_SECONDS.labels(self.kind).inc(seconds)
            charge(self.owner_id, seconds)

    def _renew(self, ended: threading.Event) -> None:
        for _ in range(_MOST_RENEWALS):
            if ended.wait(_RENEWAL_SECONDS):
                return
            with suppress(*DATABASE_FAULTS):  # at worst the work is done twice, and counted once
                self._row(self.starts + 1).exclude(lease=None).update(lease=_expiry())
            connection.close()


def claim_next(steps: bool = True, parts: bool = True) -> Turn | None:
    while found := (_next_steps() if steps else []) + (_next_parts() if parts else []):
        for _, turn in sorted(found, key=lambda each: each[0]):
            if turn.claim():
                return turn
    return None


def waiting_turns() -> int:
    return _waiting_steps().count() + _waiting_parts().count()


def charge(owner_id: int, seconds: float) -> None:
    own = Usage.objects.filter(owner_id=owner_id)
    weight = log(seconds + 1e-3) + timezone.now().timestamp() / _FADING_SECONDS
    if (before := own.values_list("weight", flat=True).first()) is not None:
        own.update(weight=float(np.logaddexp(before, weight)))
        return
    with suppress(IntegrityError), transaction.atomic():  # the owner has left, or has a row by now
        Usage.objects.create(owner_id=owner_id, weight=weight)


def _expiry() -> datetime:
    return timezone.now() + LEASE


def _unheld() -> Q:
    return Q(lease=None) | Q(lease__lte=timezone.now())


def _waiting_steps() -> QuerySet[Job]:
    is_split = Exists(Part.objects.filter(job=OuterRef("id")))
    return Job.objects.filter(_unheld(), ~is_split, state=Job.State.ACTIVE)


def _waiting_parts() -> QuerySet[Part]:
    return Part.objects.filter(_unheld(), is_owed=True)


_Ranked = list[tuple[tuple[float, datetime], Turn]]


def _next_steps() -> _Ranked:
    return _ranked(_waiting_steps(), "", "step")


def _next_parts() -> _Ranked:
    return _ranked(_waiting_parts(), "job__", "number")


def _ranked(waiting: QuerySet[Any], job: str, number: str) -> _Ranked:
    """One owner's jobs take turns too."""
    weight, updated = f"{job}owner__usage__weight", f"{job}updated"
    rows = waiting.order_by(F(weight).asc(nulls_first=True), updated, number).values_list(
        weight, updated, f"{job}id", number, "starts", f"{job}owner", f"{job}kind"
    )
    return [
        ((-inf if used is None else used, since), Turn(bool(job), str(job_id), *rest))
        for used, since, job_id, *rest in rows[:_CANDIDATES]
    ]
