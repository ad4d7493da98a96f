"""The book, a function or a list as a file. Each format is written a piece at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from phrasebook.exports.formats import as_csv, as_jsonl, as_markdown, as_printable
from phrasebook.exports.selection import Selection

__all__ = ["FORMATS", "Selection"]


@dataclass(frozen=True)
class Format:
    write: Callable[[Selection], Iterator[str]]
    content_type: str
    extension: str  # none for a page that opens in the browser


FORMATS = {
    "jsonl": Format(as_jsonl, "application/jsonl; charset=utf-8", "jsonl"),
    "csv": Format(as_csv, "text/csv; charset=utf-8", "csv"),
    "markdown": Format(as_markdown, "text/markdown; charset=utf-8", "md"),
    "print": Format(as_printable, "text/html; charset=utf-8", ""),
}
