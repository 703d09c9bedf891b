"""The embedded server's child process, so that a long job can neither slow play nor kill it."""

import logging
import multiprocessing
import os
import queue
import signal
import threading
from multiprocessing.connection import Connection

from django.db import close_old_connections

from pokerweb.cli import setup_django


class JobProcess:
    """Runs job steps one at a time, and starts a new child if one dies."""

    def __init__(self) -> None:
        self._steps: queue.SimpleQueue[tuple[str, int]] = queue.SimpleQueue()
        self._start_child()

    def serve(self) -> None:
        """Wait until the child is ready, then pass it steps from another thread."""
        self._pipe.recv()
        threading.Thread(target=self._supervise, name="jobs", daemon=True).start()

    def submit(self, job_id: str, step: int) -> None:
        self._steps.put((job_id, step))

    def _start_child(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._child = context.Process(target=_work, args=(theirs,), daemon=True)
        self._child.start()
        theirs.close()

    def _supervise(self) -> None:
        from pokerweb.jobs.tasks import announce

        while True:
            job_id, step = self._steps.get()
            try:
                if self._run(job_id, step):
                    announce(job_id)
            except Exception:  # the job stays active, so its step is asked for again
                logging.getLogger(__name__).exception("Could not run job %s", job_id)
                close_old_connections()

    def _run(self, job_id: str, step: int) -> bool:
        from pokerweb.jobs.steps import fail

        if not self._child.is_alive():
            self._start_child()
            self._pipe.recv()
        try:
            self._pipe.send((job_id, step))
            return bool(self._pipe.recv())
        except (EOFError, OSError):
            self._child.join()
            return fail(job_id, step, "its process stopped, perhaps for want of memory")


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when the pipe closes
    setup_django()
    from pokerweb.jobs.steps import run_step
    from pokerweb.warmup import JOB_STEPS

    for warm_up in JOB_STEPS.values():
        warm_up()
    if hasattr(os, "nice"):
        os.nice(5)
    try:
        pipe.send("ready")
        while True:
            pipe.send(run_step(*pipe.recv()))
    except (EOFError, ConnectionError):
        return
