"""A file in a folder, an archive or an upload, which is opened only when it is needed."""

import errno
import lzma
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from mining.readers import limits
from mining.readers.limits import Unreadable

Unit = tuple[str, bytes]

_ARCHIVES = {".zip", ".whl", ".tar", ".tgz", ".gz", ".bz2", ".xz"}
_CORPUS = re.compile(r"\.(?:jsonl|ndjson|json)(?:\.(?:gz|bz2|xz))?$", re.IGNORECASE)
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, OverflowError, NotImplementedError),
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class File:
    # With forward slashes on every system.
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    # A link that leads out of the folder: it may be a paper, but no paper may include it.
    is_outside: bool = False

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    def content(self) -> bytes:
        is_many = is_archive(self.name) or is_corpus(self.name)
        limits.check_size(self.size, limits.ARCHIVE_BYTES if is_many else limits.FILE_BYTES)
        with reporting_damage(), self.open() as stream:
            return stream.read()


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except (PermissionError, FileNotFoundError) as error:
        raise Unreadable(f"it cannot be opened ({error.strerror})") from error
    except _DAMAGE as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise  # A full disk is no fault of the file's.
        raise Unreadable(f"it is damaged or cut short ({error})") from error


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_corpus(name: str) -> bool:
    return bool(_CORPUS.search(name))


def is_archive(name: str) -> bool:
    return suffix_of(name) in _ARCHIVES


def printable(text: str) -> str:
    """A name or message that any database and terminal takes."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("\ufffd", text))
