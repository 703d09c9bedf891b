"""The ASGI application: pages, sockets, and the background work that a web process owns."""

from pokerweb.cli import setup_django

setup_django()

from pokerweb.server.routing import application  # noqa: E402

__all__ = ["application"]
