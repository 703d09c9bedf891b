"""The Celery app. Bots' turns go on the `live` queue and job steps on the `long` one."""

import logging
import os
from typing import Any

from celery import Celery, Task
from celery.canvas import Signature
from celery.signals import worker_init
from django.conf import settings
from kombu.exceptions import OperationalError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")

app = Celery("pokerweb")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def send(task: "Task[Any, Any] | Signature[Any]", *arguments: Any, countdown: float = 0) -> None:
    """Queue a task. The database says what is owed, so a broker that is down loses nothing."""
    try:
        task.apply_async(arguments, countdown=countdown)
    except OperationalError as error:
        logging.getLogger(__name__).error("Could not queue %s: %s", task, error)


@worker_init.connect
def _prepare_separate_worker(**kwargs: Any) -> None:
    if settings.REDIS_URL:
        from pokerweb.warmup import JOB_STEPS, PLAY_STEPS

        for warm_up in (PLAY_STEPS | JOB_STEPS).values():
            warm_up()
