"""Bytes as text."""

from mining.readers import limits


def decode(content: bytes) -> str:
    """The text of a file, with line feeds for line ends."""
    from bs4.dammit import UnicodeDammit

    limits.check_size(len(content), limits.TEXT_BYTES, "its text")
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
