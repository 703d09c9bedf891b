"""A solve's job only watches it, from any worker, and starts it again if its worker has died."""

import time
from datetime import timedelta

from django.utils import timezone

from agents.errors import PokerError
from agents.solving.postflop.converge import Check, share_done
from pokerweb.jobs.models import Job
from pokerweb.jobs.steps import Step, job_kind
from pokerweb.solver.models import Solve
from pokerweb.solver.running import Attempt

_LOOK_SECONDS = 0.15
_DEAD_AFTER = timedelta(seconds=20)
_MOST_ATTEMPTS = 3
_SOLVING_SHARE = 0.9


@job_kind("solve")
def solve_step(job: Job) -> Step:
    row = Solve.objects.filter(id=job.arguments["solve"])
    solve = row.defer("spot").first()
    if solve is None or solve.is_solved:
        return Step(1)
    if solve.error:
        raise PokerError(solve.error)
    beating = Solve.objects.filter(
        owner=solve.owner_id,
        job__state=Job.State.ACTIVE,
        heartbeat__gte=timezone.now() - _DEAD_AFTER,
    )
    if not beating.exists():  # an owner's solves go one by one, so others' come between
        if solve.attempt == _MOST_ATTEMPTS:
            raise PokerError("its worker kept stopping, perhaps for want of memory")
        claim = {"attempt": solve.attempt + 1, "heartbeat": timezone.now(), "stage": "waiting"}
        if row.filter(attempt=solve.attempt).exclude(stage="solved").update(**claim):
            Attempt(row.get()).start()
    time.sleep(_LOOK_SECONDS)
    checks = [Check(**each) for each in solve.checks]
    by_time = checks[-1].seconds / solve.deadline_seconds if checks else 0
    done = max(share_done(checks, solve.target_pct), by_time) if checks else 0
    return Step(max(_SOLVING_SHARE * min(done, 1), job.progress))
