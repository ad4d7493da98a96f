"""Services that papers can be fetched from. Nothing here knows of Django."""

from typing import NamedTuple


class Fetched(NamedTuple):
    """A file that `mining.readers.read` reads with its metadata and licence."""

    name: str
    content: bytes
