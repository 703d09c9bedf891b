"""Running one chosen step or part of a job, out of turn."""

from pokerweb.jobs.parts import run_part
from pokerweb.jobs.steps import run_step
from pokerweb.jobs.tasks import announce


def job_step(job_id, step):
    announce(job_id, run_step(job_id, step))


def job_part(job_id, number):
    announce(job_id, run_part(job_id, number))
