"""Sorts files into units that can be read apart from one another, on any machine."""

import io
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from mining.papers import Skipped
from mining.readers import limits
from mining.readers.archives import reporting_damage
from mining.readers.files import File, is_archive, is_corpus, printable
from mining.readers.limits import Unreadable

Unit = tuple[str, bytes]


def gather(path: Path | str) -> Iterator[Unit | Skipped]:
    """The units in a file or a folder."""
    path = Path(path)
    paths = [Path(top, name) for top, _, names in os.walk(path) for name in names] or [path]
    yield from units(
        [
            File(printable(p.as_posix()), p.stat().st_size, partial(p.open, "rb"))
            for p in paths
            if p.is_file()
        ]
    )


def bundle(files: list[Unit]) -> Iterator[Unit | Skipped]:
    """The units among files that were uploaded together."""
    return units([File(name, len(data), partial(io.BytesIO, data)) for name, data in files])


def units(files: list[File]) -> Iterator[Unit | Skipped]:
    for file in sorted(files, key=lambda file: file.name):
        try:
            large = is_archive(file.name) or is_corpus(file.name)
            limits.check_size(file.size, limits.ARCHIVE_BYTES if large else limits.FILE_BYTES)
            with reporting_damage(), file.open() as stream:
                content = stream.read()
            yield file.name, content
        except Unreadable as error:
            yield Skipped(file.name, str(error))
