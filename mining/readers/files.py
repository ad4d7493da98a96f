"""A file in a folder, an archive or an upload, which is opened only when it is needed."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

_ARCHIVES = {".zip", ".whl", ".tar", ".tgz", ".gz", ".bz2", ".xz"}
_CORPUS = re.compile(r"\.(?:jsonl|ndjson|json)(?:\.(?:gz|bz2|xz))?$", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class File:
    # With forward slashes on every system.
    name: str
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_corpus(name: str) -> bool:
    return bool(_CORPUS.search(name))


def is_archive(name: str) -> bool:
    return suffix_of(name) in _ARCHIVES


def printable(text: str) -> str:
    """A name or message that any database and terminal takes."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("\ufffd", text))
