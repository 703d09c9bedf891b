"""The whole ASGI application, called without a server."""

import json

from asgiref.testing import ApplicationCommunicator

from pokerweb.server.routing import application


def scope_for(client, kind, path, **headers):
    cookies = "; ".join(f"{name}={each.coded_value}" for name, each in client.cookies.items())
    headers = {"host": "testserver", "cookie": cookies} | headers
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"type": kind, "path": path, "headers": pairs, "query_string": b"", "method": "POST"}


class Socket:
    """With a test client's cookies. `first` is its first message, or None if it was refused."""

    def __init__(self, client, path, **headers):
        scope = scope_for(client, "websocket", path, **headers)
        self._end = ApplicationCommunicator(application, scope)

    async def __aenter__(self):
        await self._end.send_input({"type": "websocket.connect"})
        is_accepted = (await self._end.receive_output(30))["type"] == "websocket.accept"
        self.first = await self.receive() if is_accepted else None
        return self

    async def __aexit__(self, *error):
        await self._end.send_input({"type": "websocket.disconnect", "code": 1000})
        await self.ended()

    async def ended(self):
        await self._end.wait(30)

    async def receive(self):
        """A message, or the frame that closes the socket."""
        frame = await self._end.receive_output(30)
        return json.loads(frame["text"]) if "text" in frame else frame

    async def ask(self, text='{"type": "sync"}'):
        await self._end.send_input({"type": "websocket.receive", "text": text})
        return await self.receive()


async def first_message(client, path, **headers):
    """Its type, or "refused"."""
    async with Socket(client, path, **headers) as socket:
        return socket.first["type"] if socket.first else "refused"
