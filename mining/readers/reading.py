"""Reads one unit: a paper, a corpus, or an archive of them."""

import io
import tempfile
from collections.abc import Iterator

from mining.papers import Document, Skipped
from mining.readers import archives, limits
from mining.readers.archives import Allowance
from mining.readers.files import File, is_corpus, printable
from mining.readers.formats import read_paper
from mining.readers.isolation import isolated
from mining.readers.jsonl import read_jsonl
from mining.readers.limits import Unreadable
from mining.readers.metadata import finished
from mining.readers.units import units


def read(name: str, content: bytes) -> Iterator[Document | Skipped]:
    """The papers in a file or archive. Bad input is reported, never raised."""
    return _read(printable(name), content, Allowance(len(content)), 0)


def _read(
    name: str, content: bytes, allowance: Allowance, depth: int
) -> Iterator[Document | Skipped]:
    try:
        stream = archives.decompressed(io.BytesIO(content))
        with archives.reporting_damage():
            head = stream.read(512)
            stream.seek(0)
        if is_corpus(name):
            with archives.reporting_damage():
                yield from read_jsonl(name, stream)
        elif archives.is_zip(head):
            yield from _members(name, archives.zip_members(stream, allowance), allowance, depth)
        elif archives.is_tar(head):
            with tempfile.TemporaryFile() as scratch:
                members = list(archives.tar_members(stream, scratch, allowance))
                yield from _members(name, members, allowance, depth)
        else:
            yield finished(isolated(read_paper, name, content), name)
    except Unreadable as error:
        yield Skipped(name, printable(str(error)))


def _members(
    name: str, members: list[File], allowance: Allowance, depth: int
) -> Iterator[Document | Skipped]:
    if depth >= limits.ARCHIVE_DEPTH:
        raise Unreadable(f"archives are nested more than {limits.ARCHIVE_DEPTH} deep")
    for unit in units(members):
        if isinstance(unit, Skipped):
            yield Skipped(f"{name}/{unit.name}", unit.reason)
        else:
            yield from _read(f"{name}/{unit[0]}", unit[1], allowance, depth + 1)
