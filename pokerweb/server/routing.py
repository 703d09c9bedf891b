"""ASGI routing, with the checks that must come before Django reads a request."""

from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import sync_to_async
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.urls import path, re_path, reverse

from pokerweb.jobs.consumers import JobConsumer
from pokerweb.server import background
from pokerweb.tables.consumers import TableConsumer

Scope = Any
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]


async def _refuse_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


_django = ASGIHandler()
_routes: list[Any] = [
    path("ws/tables/<uuid:table_id>/", TableConsumer.as_asgi()),
    path("ws/jobs/<uuid:job_id>/", JobConsumer.as_asgi()),
    re_path("", _refuse_socket),  # type: ignore[arg-type]
]
_sockets = CookieMiddleware(URLRouter(_routes))


async def _http(scope: Scope, receive: Receive, send: Send) -> None:
    # Django spools a whole body to disk before any of its own limits apply.
    headers = dict(scope["headers"])
    is_upload = scope["path"] == reverse("upload")
    limit = settings.MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if b"transfer-encoding" in headers:
        status, text = 411, "A request with a body must state its length."
    elif int(headers.get(b"content-length", 0)) > limit:
        status, text = 413, f"This request may be at most {limit >> 20:,} MB."
    else:
        await _django(scope, receive, send)
        return
    plain = [(b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": status, "headers": plain})
    await send({"type": "http.response.body", "body": text.encode()})


async def _websocket(scope: Scope, receive: Receive, send: Send) -> None:
    # Browsers send cookies with another site's sockets too, but always say which site it is.
    headers = dict(scope["headers"])
    origin = headers.get(b"origin")
    is_ours = origin is None or origin.partition(b"://")[2] == headers.get(b"host")
    await (_sockets if is_ours else _refuse_socket)(scope, receive, send)


async def _lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await sync_to_async(background.start)()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter({"http": _http, "websocket": _websocket, "lifespan": _lifespan})
