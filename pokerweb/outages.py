"""Telling people that the disk is full or the database is away, in place of a bare error."""

import errno
import logging
import sqlite3
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html

DATABASE_FAULTS = (OperationalError, InterfaceError)
_POSTGRESQL_DISK_FULL = "53100"


class Outage(NamedTuple):
    status: int
    cause: str


DISK_FULL = Outage(507, "the server's disk is full, so that could not be saved")
DATABASE_AWAY = Outage(503, "the database is not answering, so try again in a moment")


def outage_of(error: BaseException) -> Outage | None:
    """None if it is some other fault."""
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, DATABASE_FAULTS):
        return None
    is_full = getattr(error.__cause__, "sqlstate", "") == _POSTGRESQL_DISK_FULL
    full_codes = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
    is_full |= getattr(error.__cause__, "sqlite_errorcode", 0) in full_codes
    return DISK_FULL if is_full else DATABASE_AWAY


def outage_response(outage: Outage) -> HttpResponse:
    """Not from the site's templates, whose header reads the session from the database."""
    page = format_html(
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Pokerweb</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<link rel="stylesheet" href="/static/site/site.css"><main><div class="panel empty">'
        '<h1>That did not go through</h1><p class="muted">{}. What was stored before is safe.</p>'
        '<a class="button primary" href="/">Go to the lobby</a></div></main></html>',
        outage.cause.capitalize(),
    )
    return HttpResponse(page, status=outage.status, headers={"Retry-After": "5"})


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if outage := outage_of(error):
            logging.getLogger(__name__).error("A page failed: %s", error)
        return outage_response(outage) if outage else None
