"""What the embedded server's child process runs. It is imported before Django is set up."""

import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection

from pokerweb.cli import setup_django


def work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when the pipe closes
    if hasattr(os, "nice"):
        os.nice(5)
    setup_django()
    from pokerweb.jobs.steps import run_step
    from pokerweb.warmup import JOB_STEPS

    for warm_up in JOB_STEPS.values():
        warm_up()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(run_step(*pipe.recv()))
