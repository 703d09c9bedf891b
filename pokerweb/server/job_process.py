"""The embedded server's child processes, so that a long job can neither slow play nor kill it."""

import logging
import multiprocessing
import threading
import time
from multiprocessing.process import BaseProcess

from django.db import close_old_connections

from pokerweb.jobs.tasks import carry_out
from pokerweb.jobs.turns import Turn, claim_next
from pokerweb.server.job_child import work

_IDLE_SECONDS = 60  # after which a child that plays parts is let go until it is needed


class JobProcess:
    """Takes turns one at a time in a child process, and starts a new child if one dies.

    Parts and steps have processes of their own, so that a review never waits behind a match.
    """

    def __init__(self, plays_parts: bool) -> None:
        self._plays_parts = plays_parts
        self._called = threading.Event()
        self._child: BaseProcess | None = None
        if not plays_parts:
            self._start_child()
        threading.Thread(target=self._supervise, name="jobs", daemon=True).start()

    def call(self) -> None:
        self._called.set()

    def _start_child(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._child = context.Process(target=work, args=(theirs, self._plays_parts), daemon=True)
        self._child.start()
        theirs.close()

    def _stop_child(self) -> None:
        if self._child:
            self._pipe.close()
            self._child.join()
            self._child = None

    def _supervise(self) -> None:
        worked = time.monotonic()
        while True:
            if self._called.wait(_IDLE_SECONDS / 4):
                self._called.clear()
                try:
                    while turn := claim_next(steps=not self._plays_parts, parts=self._plays_parts):
                        self._take(turn)
                        worked = time.monotonic()
                except Exception:  # the lease runs out, and the turn is taken again
                    logging.getLogger(__name__).exception("Could not run a job")
                    close_old_connections()
            if self._plays_parts and time.monotonic() - worked > _IDLE_SECONDS:
                self._stop_child()

    def _take(self, turn: Turn) -> None:
        try:
            carry_out(turn, self._ask)
        except (EOFError, OSError):
            self._stop_child()
            turn.release()

    def _ask(self, job_id: str, number: int) -> int | None:
        if not (self._child and self._child.is_alive()):
            self._start_child()
        self._pipe.send((job_id, number))
        return self._pipe.recv()
