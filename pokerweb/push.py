"""Pushing numbered snapshots to browsers, from any thread or worker."""

import asyncio
import json
import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import InMemoryChannelLayer, get_channel_layer
from redis import RedisError

Message = dict[str, Any]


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
        if self.scope["user"].is_authenticated:
            self.group = await database_sync_to_async(self.find_group)()
        if self.group is None:
            await self.close()
            return
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.send(json.dumps(await database_sync_to_async(self.snapshot)()))

    async def disconnect(self, code: int) -> None:
        if self.group:
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        for message in await database_sync_to_async(self.answer)(text_data or ""):
            await self.send(json.dumps(message))

    async def forward(self, message: Message) -> None:
        await self.send(message["text"])
