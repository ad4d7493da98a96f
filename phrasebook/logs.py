"""Log lines that hold nothing a visitor typed and no link that grants access."""

import logging
import traceback

from django.http import HttpRequest


class DiscreetFormatter(logging.Formatter):
    """Of a failed request, shows the route and the traceback, but no path and no error's text.

    A path may hold a sign-in or sharing token, and an exception's message may quote a draft.
    """

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        if not isinstance(request, HttpRequest):
            return super().format(record)
        route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
        status = getattr(record, "status_code", "")
        head = f"{self.formatTime(record)} {record.levelname} {record.name}:"
        line = f"{head} {status} for {request.method} {route}"
        if record.name == "django.security.DisallowedHost":
            return f"{line}: not a name of this site. Set PHRASEBOOK_URL to its public address."
        error = record.exc_info[1] if record.exc_info else None
        return line + (_frames(error) if error else "")


def _frames(error: BaseException) -> str:
    cause = _frames(error.__cause__) if error.__cause__ else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    kind = type(error)
    return f"{cause}\nTraceback:\n{frames}{kind.__module__}.{kind.__qualname__}"
