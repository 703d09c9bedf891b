"""One attempt at a solve, on a thread of the worker that took it up.

Its tables are too large to pass from step to step, so the thread reports through the database.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from agents.solving.postflop.converge import Check, converge, load_kernels, summarise
from agents.solving.postflop.plan import Plan
from agents.solving.postflop.saving import pieces
from agents.solving.postflop.solver import Solver
from agents.solving.postflop.spot import read_spot
from pokerweb.jobs.models import Job
from pokerweb.jobs.steps import cause_of
from pokerweb.outages import DATABASE_FAULTS
from pokerweb.solver.models import Piece, Solve

HEARTBEAT_SECONDS = 0.5
_PIECES_AT_ONCE = 40
_one_at_a_time = threading.Lock()  # or their memory would add up


class Attempt:
    def __init__(self, solve: Solve) -> None:
        self._solve = solve
        self._should_stop, self._ended = threading.Event(), threading.Event()

    def start(self) -> None:
        for work in (self._run, self._keep_watch):
            threading.Thread(target=work, name="solver", daemon=True).start()

    @property
    def _row(self) -> QuerySet[Solve]:
        """Empty once the solve is cancelled, removed or taken over."""
        own = Solve.objects.filter(id=self._solve.id, attempt=self._solve.attempt)
        return own.filter(job__state=Job.State.ACTIVE)

    def _keep_watch(self) -> None:
        while not self._ended.wait(HEARTBEAT_SECONDS):
            with suppress(*DATABASE_FAULTS):  # a missed beat or two do no harm
                self._report(heartbeat=timezone.now())
                if self._row.filter(is_stop_asked=True).exists():
                    self._should_stop.set()
            connection.close()

    def _report_check(self, so_far: Sequence[Check]) -> None:
        with suppress(*DATABASE_FAULTS):  # the next one says all that this did
            self._report(checks=list(map(asdict, so_far)))
        connection.close()

    def _report(self, **changes: Any) -> bool:
        is_current = bool(self._row.update(**changes))
        if not is_current:
            self._should_stop.set()
        return is_current

    def _run(self) -> None:
        try:
            with _one_at_a_time:
                self._report(stage="preparing")
                load_kernels()
                if self._report(stage="solving", checks=[]):
                    self._solve_and_save()
        except Exception as error:
            # If the database is away, the heartbeat stops, and the job makes another attempt.
            with suppress(*DATABASE_FAULTS):
                self._report(error=cause_of(error, f"solve {self._solve.id}"))
        finally:
            self._ended.set()
            connection.close()

    def _solve_and_save(self) -> None:
        solve = self._solve
        plan = Plan(read_spot(solve.spot), solve.target_pct, settings.SOLVER_THREADS, solve.bits)
        plan.require_room(settings.SOLVER_MEMORY_MB * 10**6)
        checks = converge(
            solver := Solver(plan),
            solve.deadline_seconds,
            on_check=self._report_check,
            should_stop=self._should_stop.is_set,
            seconds_between_checks=1,
        )
        found = {"checks": list(map(asdict, checks)), "summary": summarise(solver, checks)}
        if not self._report(stage="saving", **found):
            return
        Piece.objects.filter(solve=solve).delete()  # an earlier attempt's
        waiting = pieces(solver)
        while some := [
            Piece(solve=solve, dealt=k, data=v) for k, v in islice(waiting, _PIECES_AT_ONCE)
        ]:
            with transaction.atomic():
                if not self._report(heartbeat=timezone.now()):
                    return
                Piece.objects.bulk_create(some)
        self._report(stage="solved")
