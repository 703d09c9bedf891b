"""Ways to break a site. Each returns once the part that it killed is back."""

import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.error import HTTPError

import psutil
import psycopg
import redis

from benchmarks.hosted_site import HostedSite
from benchmarks.live_site import Player, Server, wait_for

_FULL_SECONDS = 8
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


def disk_fillings(site: Server, folder: Path) -> Kills:
    def fill() -> None:
        try:
            with suppress(OSError), (folder / "ballast").open("wb", buffering=0) as ballast:
                while True:
                    ballast.write(bytes(2**16))
            try:  # a database may have room left inside its files, which this uses up
                Player(site.url).upload(site.log.with_name("large.txt"))
            except HTTPError as refusal:
                print(f"An upload got {refusal.code}", file=sys.stderr)
            time.sleep(_FULL_SECONDS)
        finally:
            (folder / "ballast").unlink()

    site.log.with_name("large.txt").write_bytes(b"\n" * 50 * 2**20)
    return {"full disk": fill}


def _answers(ask: Callable[[], object]) -> bool:
    with suppress(psycopg.OperationalError, redis.ConnectionError):
        ask()
        return True
    return False
