"""The Celery app. Bots' turns go on the `live` queue and job steps on the `long` one."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery, Task
from celery.canvas import Signature
from celery.signals import celeryd_init
from kombu.exceptions import OperationalError
from redis import RedisError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")

app = Celery("pokerweb")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

LIVE_THREADS = 8
_REST_SECONDS = 0.5
_rests_until = 0.0


def send(task: "Task[Any, Any] | Signature[Any]", *arguments: Any, countdown: float = 0) -> None:
    """Queue a task. The database says what is owed, so a broker that is down loses nothing."""
    with _outage_noted():
        if not _broker_is_resting():
            task.apply_async(arguments, countdown=countdown, retry=False)


def queue_depth(name: str) -> int | None:
    """The messages that no worker has fetched. None if the broker is not answering."""
    with _outage_noted():
        if not _broker_is_resting():
            with app.producer_or_acquire() as producer:
                return int(producer.channel.queue_declare(name).message_count)
    return None


def _broker_is_resting() -> bool:
    return time.monotonic() < _rests_until


@contextmanager
def _outage_noted() -> Iterator[None]:
    """After a failure the broker is left alone a while, or every table would wait on it in turn."""
    global _rests_until
    try:
        yield
    except (OperationalError, RedisError) as error:
        _rests_until = time.monotonic() + _REST_SECONDS
        logging.getLogger(__name__).error("The broker is not answering: %s", error)


@celeryd_init.connect
def _prepare_worker_started_by_celery(**kwargs: Any) -> None:
    from pokerweb.warmup import JOB_STEPS, PLAY_STEPS

    for warm_up in (PLAY_STEPS | JOB_STEPS).values():
        warm_up()
