"""The embedded server's child process, so that a long job can neither slow play nor kill it."""

import logging
import multiprocessing
import queue
import threading

from django.db import close_old_connections

from pokerweb.jobs.steps import fail
from pokerweb.jobs.tasks import announce
from pokerweb.server.job_child import work


class JobProcess:
    """Runs job steps one at a time, and starts a new child if one dies."""

    def __init__(self) -> None:
        self._steps: queue.SimpleQueue[tuple[str, int]] = queue.SimpleQueue()
        self._start_child()
        threading.Thread(target=self._supervise, name="jobs", daemon=True).start()

    def submit(self, job_id: str, step: int) -> None:
        self._steps.put((job_id, step))

    def _start_child(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._child = context.Process(target=work, args=(theirs,), daemon=True)
        self._child.start()
        theirs.close()

    def _supervise(self) -> None:
        while True:
            job_id, step = self._steps.get()
            try:
                if self._run(job_id, step):
                    announce(job_id)
            except Exception:  # the job stays active, so its step is asked for again
                logging.getLogger(__name__).exception("Could not run job %s", job_id)
                close_old_connections()

    def _run(self, job_id: str, step: int) -> bool:
        if not self._child.is_alive():
            self._start_child()
        try:
            self._pipe.send((job_id, step))
            return bool(self._pipe.recv())
        except (EOFError, OSError):
            self._child.join()
            return fail(job_id, step, "its process stopped, perhaps for want of memory")
