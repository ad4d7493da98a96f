"""A polite HTTP client: it paces its requests, backs off, and gives up on a dead service."""

import time
from email.utils import mktime_tz, parsedate_tz

import httpx

from mining.readers import limits
from phrasebook.errors import UserError

ATTEMPTS = 6
LONGEST_WAIT = 300
MOST_FAILURES_IN_A_ROW = 5

_WORTH_RETRYING = {408, 429, 500, 502, 503, 504}


class FetchError(Exception):
    """Why one address gave nothing."""


class Client:
    def __init__(self, service: str, interval: float) -> None:
        self.service = service
        self._interval = interval
        self._next_request = 0.0
        self._failures = 0
        self._http = httpx.Client(
            follow_redirects=True, timeout=60, headers={"User-Agent": "Phrasebook (corpus fetcher)"}
        )

    def close(self) -> None:
        self._http.close()

    def unavailable(self, cause: object) -> UserError:
        return UserError(
            f"Fetching from {self.service} stopped: {cause}. Check the connection and try again;"
            " the papers fetched so far are kept."
        )

    def get(self, url: str, query: dict[str, str] | None = None) -> bytes:
        """Raises `FetchError` if this address fails, and `UserError` if the service does."""
        for attempt in range(ATTEMPTS):
            time.sleep(max(0, self._next_request - time.monotonic()))
            self._next_request = time.monotonic() + self._interval
            wait = float(2**attempt)
            try:
                with self._http.stream("GET", url, params=query) as response:
                    cause = f"the server answered {response.status_code} {response.reason_phrase}"
                    if response.is_success:
                        content = _body(response)
                        self._failures = 0
                        return content
                    if response.status_code not in _WORTH_RETRYING:
                        raise FetchError(cause)
                    wait = max(wait, _retry_after(response))
            except httpx.RequestError as error:
                cause = f"the connection failed ({error or type(error).__name__})"
            if wait > LONGEST_WAIT:
                raise self.unavailable(f"it asks for a pause of {wait / 60:.0f} minutes")
            self._next_request = time.monotonic() + wait
        self._failures += 1
        if self._failures >= MOST_FAILURES_IN_A_ROW:
            raise self.unavailable(cause)
        raise FetchError(cause)


def _body(response: httpx.Response) -> bytes:
    content = bytearray()
    for block in response.iter_bytes():
        content += block
        if len(content) > limits.FILE_BYTES:
            raise FetchError(f"it is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB")
    return bytes(content)


def _retry_after(response: httpx.Response) -> float:
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    date = parsedate_tz(value)
    return mktime_tz(date) - time.time() if date else 0
