"""A time limit on every solve that some work leads to, however deep in it they lie.

A solve that is cut short raises, so caches keep only those that were finished.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

_deadline = ContextVar("deadline", default=inf)


class OutOfTimeError(Exception):
    pass


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    token = _deadline.set(inf if seconds is None else time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def check_time() -> None:
    if time.monotonic() >= _deadline.get():
        raise OutOfTimeError
