"""Limits on how often one client may do something. Each server process keeps its own counts."""

import ipaddress
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse

from phrasebook.refusals import refuse

View = Callable[..., HttpResponse]


def client_address(request: HttpRequest) -> str:
    """Who is asking. An IPv6 client is its /64 network, within which it can change address."""
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*request.META.get("HTTP_X_FORWARDED_FOR", "").split(","), peer]
    # Each of our proxies appends the address that it saw; what stands before those is hearsay.
    seen = hops[max(0, len(hops) - 1 - settings.PROXIES)].strip()
    try:
        address = ipaddress.ip_address(seen)
    except ValueError:
        return peer
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))


@dataclass(frozen=True)
class Rate:
    """At most `limit` times in the `seconds` that follow a client's first."""

    name: str
    limit: int
    seconds: int

    def allows(self, client: str) -> bool:
        """Count one more time, and say whether it is within the limit."""
        counts = caches["rates"]
        key = f"{self.name}:{sha256(client.encode(errors='replace')).hexdigest()}"
        try:
            return counts.add(key, 1, self.seconds) or counts.incr(key) <= self.limit
        except ValueError:  # The count expired between the two calls.
            return True

    def refuse(self, request: HttpRequest) -> HttpResponse:
        message = f"Too many requests from your address. Try again in {self.seconds} seconds."
        response = refuse(request, 429, message)
        response["Retry-After"] = str(self.seconds)
        return response


def throttled(name: str, limit: int, seconds: int) -> Callable[[View], View]:
    """Let one address call the view `limit` times in `seconds`, and answer 429 after that."""
    rate = Rate(name, limit, seconds)

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if not rate.allows(client_address(request)):
                return rate.refuse(request)
            return view(request, *args, **kwargs)

        return guarded

    return decorate
