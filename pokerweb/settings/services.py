"""The database, the queues, the workers and the log."""

import os
from typing import Any

from pokerweb.settings.environment import DATA_DIR, env

DATABASES: dict[str, Any] = {
    "default": env.db("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "pokerweb.sqlite3"}
}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",  # or a read that turns into a write fails as locked
        "timeout": 20,
        # An import changes the same index pages again and again: hold 32 MB of them before writing.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
        "PRAGMA cache_size=-32000; PRAGMA wal_autocheckpoint=8000;",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SOLVER_MEMORY_MB = env.int("POKERWEB_SOLVER_MB", 4_000)
SOLVER_THREADS = env.int("POKERWEB_SOLVER_THREADS", os.cpu_count() or 1)
PART_PROCESSES = max(env.int("POKERWEB_ARENA_PROCESSES", min(os.cpu_count() or 1, 2)), 1)

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_ACCEPT_CONTENT = ["json"]
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "live"
CELERY_TASK_QUEUES: dict[str, Any] = {
    name: {"exchange": name, "routing_key": name} for name in ("live", "long")
}
CELERY_TASK_ROUTES = {
    # Redis's lowest priority, so that no step waits behind a whole window of parts.
    "pokerweb.jobs.tasks.job_part": {"queue": "long", "priority": 9},
    "pokerweb.jobs.*": {"queue": "long"},
}
CELERY_WORKER_TIMER_PRECISION = 0.02  # or a bot's short pause lasts up to a second
CELERY_WORKER_ENABLE_REMOTE_CONTROL = bool(REDIS_URL)
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0
CELERY_BROKER_TRANSPORT_OPTIONS = {} if REDIS_URL else {"polling_interval": 0.01}

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "pokerweb.push.ThreadSafeChannelLayer"}}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.core.RedisChannelLayer",
        "CONFIG": {
            # redis-py's 5 s timeout would collide with the layer's 5 s blocking pop.
            "hosts": [{"address": REDIS_URL, "socket_timeout": 15, "max_connections": 1000}],
            "capacity": 2000,  # shared by a whole web process, which drops messages past it
        },
    }

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
