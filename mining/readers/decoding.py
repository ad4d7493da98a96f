"""Bytes as text."""

import logging

from mining.readers import limits

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(content: bytes, limit: int = limits.TEXT_BYTES) -> str:
    """The text of a file, with line feeds for line ends."""
    from bs4.dammit import UnicodeDammit

    limits.check_size(len(content), limit, "its text")
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
