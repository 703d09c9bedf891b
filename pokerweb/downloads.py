"""Answers that a browser saves as a file."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse

_PIECES_AT_ONCE = 20


def attachment(name: str, content_type: str = "text/plain") -> dict[str, str]:
    return {
        "Content-Type": f"{content_type}; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{name}"',
    }


def streamed(pieces: Iterator[str], name: str, content_type: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(_off_the_loop(pieces), headers=attachment(name, content_type))


async def _off_the_loop(pieces: Iterator[str]) -> AsyncIterator[str]:
    take = sync_to_async(lambda: list(islice(pieces, _PIECES_AT_ONCE)))
    while some := await take():
        yield "".join(some)
