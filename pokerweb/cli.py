"""The entry point of both `manage.py` and the installed `pokerweb` command."""

import os
import sys

import django
from django.core.management import execute_from_command_line

# Django's own commands that need the tables to exist.
_NEED_DATABASE = {"createsuperuser", "changepassword"}


def setup_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")
    django.setup()


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerweb.settings")
    if _NEED_DATABASE & set(sys.argv[1:2]):
        from pokerweb.database import ensure_database

        setup_django()
        ensure_database()
    try:
        execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
