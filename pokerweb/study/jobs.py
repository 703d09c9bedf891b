from dataclasses import asdict

from agents.cards.deck import parse_board
from agents.cards.ranges import parse_range
from agents.strength.equity import equity
from pokerweb.jobs.models import Job
from pokerweb.jobs.steps import Step, job_kind
from pokerweb.study.race import race_step


@job_kind("equity")
def equity_step(job: Job) -> Step:
    ranges = [parse_range(text) for _, text in job.arguments["ranges"]]
    return Step(1, asdict(equity(ranges, parse_board(job.arguments["board"]))))


job_kind("race")(race_step)
