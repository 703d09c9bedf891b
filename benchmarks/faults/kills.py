"""Ways to break a site. Each returns once the part that it killed is back."""

import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import psutil
import psycopg
import redis

from benchmarks.hosted_site import HostedSite
from benchmarks.live_site import Server, wait_for

Kills = dict[str, Callable[[], None]]


def hosted_kills(site: HostedSite, lots: random.Random) -> Kills:
    def process(role: str) -> None:
        ready = site.ready()
        victim = lots.choice([each for each, its in ready.items() if its == role])
        victim.kill()
        wait_for(lambda: len(site.ready().keys() - {victim}) == len(ready))

    def server(name: str, ask: Callable[[], object]) -> None:
        children = psutil.Process(site.process.pid).children
        (victim,) = (each for each in children() if each.name() == name)
        victim.kill()
        wait_for(lambda: victim not in children() and _answers(ask))

    def connections() -> None:
        others = "pg_stat_activity where datname = 'postgres' and pid <> pg_backend_pid()"
        site.query(f"select pg_terminate_backend(pid) from {others}")

    def ping() -> None:
        with redis.Redis.from_url(site.addresses["REDIS_URL"], retry=None) as client:
            client.ping()

    return {
        "live worker": partial(process, "live"),
        "long worker": partial(process, "long"),
        "web process": partial(process, "web"),
        "Redis": partial(server, "redis-server", ping),
        "PostgreSQL's connections": connections,
        "PostgreSQL": partial(server, "postgres", partial(site.query, "select 1")),
    }


def embedded_kills(site: Server, lots: random.Random) -> Kills:
    def restart() -> None:
        site.kill()
        site.start()

    return {"embedded server": restart}


def _answers(ask: Callable[[], object]) -> bool:
    with suppress(psycopg.OperationalError, redis.ConnectionError):
        ask()
        return True
    return False
