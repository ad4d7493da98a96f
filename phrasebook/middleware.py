"""What guards every request: the content security policy and the limits on size and rate."""

import unicodedata
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from phrasebook.refusals import refuse
from phrasebook.throttle import Rate, client_address

Handler = Callable[[HttpRequest], HttpResponse]
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_MEGABYTE = 2**20


def content_security_policy(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def limit_rate(respond: Handler) -> Handler:
    rate = Rate("requests", settings.REQUESTS_PER_MINUTE, 60)

    def middleware(request: HttpRequest) -> HttpResponse:
        client = client_address(request)
        # The machine's own user can only slow themselves down. The second is ::1's network.
        if client in ("127.0.0.1", "::/64") or rate.allows(client):
            return respond(request)
        return rate.refuse(request)

    return middleware


def limit_size(respond: Handler) -> Handler:
    """Refuse a body by its declared length, before any of it is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            length = int(request.META.get("CONTENT_LENGTH") or 0)
        except ValueError:
            return refuse(request, 400, "The request's Content-Length is not a number.")
        if length > settings.LARGEST_BODY and length > (largest := _largest_body(request)):
            message = f"That is more than {largest // _MEGABYTE:,} MB. Send it in smaller parts."
            return refuse(request, 413, message)
        return respond(request)

    return middleware


def _largest_body(request: HttpRequest) -> int:
    if not (request.path.startswith("/admin/") and request.user.is_staff):
        return settings.LARGEST_BODY
    return settings.LARGEST_UPLOAD if request.user.is_superuser else settings.LARGEST_IMPORT


class ThrottleSignIn:
    """Slows the guessing of passwords, but lets nobody lock an account out from elsewhere."""

    per_account = Rate("sign-in", 10, 300)
    per_address = Rate("sign-ins", 100, 300)

    def __init__(self, respond: Handler) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.respond(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        match = request.resolver_match
        if request.method != "POST" or not match or match.view_name != "admin:login":
            return None
        address = client_address(request)
        # Spelt as the form will read it, so that another spelling buys no more guesses.
        name = unicodedata.normalize("NFKC", request.POST.get("username", "").strip()[:200])
        if not self.per_address.allows(address):
            return self.per_address.refuse(request)
        if not self.per_account.allows(f"{address} {name}"):
            return self.per_account.refuse(request)
        return None
