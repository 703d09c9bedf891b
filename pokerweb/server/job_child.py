"""What the embedded server's child processes run. It is imported before Django is set up."""

import logging
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection

from django.db import close_old_connections

from pokerweb.cli import setup_django
from pokerweb.memory import return_memory
from pokerweb.outages import DATABASE_FAULTS


def work(pipe: Connection, plays_parts: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when the pipe closes
    if hasattr(os, "nice"):
        os.nice(15 if plays_parts else 10)
    setup_django()
    from pokerweb.jobs.parts import run_part
    from pokerweb.jobs.steps import run_step
    from pokerweb.warmup import JOB_STEPS, run_steps

    run = run_part if plays_parts else run_step
    run_steps({} if plays_parts else JOB_STEPS)
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                pipe.send(run(*pipe.recv()))
            except DATABASE_FAULTS as error:  # the turn is taken again when its lease runs out
                logging.getLogger(__name__).error("A job could not use the database: %s", error)
                close_old_connections()
                pipe.send(None)
            return_memory()
