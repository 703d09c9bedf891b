"""Pushing numbered snapshots to browsers, from any thread or worker."""

import asyncio
import json
import logging
from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from redis import RedisError

Message = dict[str, Any]
GONE: Message = {"type": "gone"}


class ThreadSafeChannelLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The in-memory layer's queues may be touched only from the server's own loop."""

    _loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    def send_from_thread(self, group: str, message: Message) -> None:
        if self._loop and not self._loop.is_closed():
            asyncio.run_coroutine_threadsafe(self.group_send(group, message), self._loop)


def push(group: str, snapshot: Message) -> None:
    """A snapshot stands on its own, so one that is lost is made good by the next."""
    layer, message = get_channel_layer(), {"type": "forward", "text": json.dumps(snapshot)}
    if isinstance(layer, ThreadSafeChannelLayer):
        layer.send_from_thread(group, message)
        return
    try:
        async_to_sync(layer.group_send)(group, message)
    except (RedisError, OSError) as error:
        logging.getLogger(__name__).error("Could not push to %s: %s", group, error)


class SnapshotConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Sends the current snapshot on connecting, and then each one pushed to its group."""

    group: str | None = None

    def find_group(self) -> str | None:
        """The group to follow, or None if this user may not."""
        raise NotImplementedError

    def snapshot(self) -> Message:
        raise NotImplementedError

    def answer(self, text: str) -> list[Message]:
        """Browsers send a heartbeat, whose answer makes up for any push that was lost."""
        return [self.snapshot()]

    async def connect(self) -> None:
        # A browser cannot tell a refusal from a network fault, so it is told before it is dropped.
        await self.accept()
        self.group = await database_sync_to_async(self._permitted_group)()
        if self.group:
            await self.channel_layer.group_add(self.group, self.channel_name)
        await self._reply(lambda: [self.snapshot()])

    async def disconnect(self, code: int) -> None:
        if self.group:
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self._reply(lambda: self.answer(text_data or ""))

    def _permitted_group(self) -> str | None:
        """The session is read afresh, as another tab may have signed out since connecting."""
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        self.scope["user"] = get_user(request)
        return self.find_group() if self.scope["user"].is_authenticated else None

    async def _reply(self, compose: Callable[[], list[Message]]) -> None:
        messages = await database_sync_to_async(
            lambda: compose() if self._permitted_group() else [GONE]
        )()
        for message in messages:
            await self.send(json.dumps(message))
        if GONE in messages:
            await self.close()

    async def forward(self, message: Message) -> None:
        await self.send(message["text"])
