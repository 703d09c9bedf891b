"""Where a request comes from."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """Each proxy appends the address that it saw. The client wrote any before those."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    peer = request.META.get("REMOTE_ADDR", "")
    claimed = forwarded[-settings.PROXIES] if 0 < settings.PROXIES <= len(forwarded) else peer
    return _network(claimed.strip()) or _network(peer)


def _network(text: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        address = ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
