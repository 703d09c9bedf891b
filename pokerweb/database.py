"""Brings the database up to date, so that no command needs a set-up step first."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal
from filelock import FileLock

# For upgrades that need today's code, which a migration cannot call. Sent on every start.
schema_is_current = Signal()


def ensure_database() -> None:
    with FileLock(settings.DATA_DIR / "setup.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        schema_is_current.send(None)
