"""Reads one unit: a paper, a corpus, a bibliography, or an archive of them."""

import io
import re
from collections.abc import Iterator
from typing import IO

from mining.papers import Document, Skipped
from mining.readers import archives, items, limits
from mining.readers.archives import Allowance
from mining.readers.bibtex import read_entries, split_entries
from mining.readers.decoding import decode
from mining.readers.files import File, is_corpus, printable, reporting_damage, suffix_of
from mining.readers.formats import read_paper
from mining.readers.isolation import isolated
from mining.readers.jsonl import PART_MARK, read_jsonl
from mining.readers.limits import Unreadable
from mining.readers.metadata import finished
from mining.readers.units import member_units

Results = Iterator[Document | Skipped]

_COMPRESSION = re.compile(r"\.(?:gz|bz2|xz)$", re.IGNORECASE)
_ENTRIES_AT_ONCE = 500


def read(name: str, content: bytes) -> Results:
    """The papers in a file or archive. Bad input is reported, never raised."""
    for result in _read(printable(name), content, Allowance(len(content)), 0):
        if isinstance(result, Skipped):
            yield Skipped(printable(result.name), printable(result.reason))
        else:
            yield result


def _read(name: str, content: bytes, allowance: Allowance, depth: int) -> Results:
    try:
        is_empty = True
        for result in _read_stream(name, io.BytesIO(content), allowance, depth):
            is_empty = False
            yield result
        if is_empty:
            raise Unreadable("it is empty")
    except Unreadable as error:
        if allowance.is_spent and depth:
            raise  # The outermost archive is refused, once.
        yield Skipped(name, str(error))


def _read_stream(name: str, packed: IO[bytes], allowance: Allowance, depth: int) -> Results:
    stream = archives.decompressed(packed)
    head = archives.head_of(stream)
    if items.is_item(head):
        yield from _read_item(name, archives.zip_members(stream, allowance))
    elif (archives.is_zip(head) and suffix_of(name) != ".docx") or archives.is_tar(head):
        for unit in member_units(name, stream, allowance, depth):
            if isinstance(unit, Skipped):
                yield unit
            else:
                yield from _read(*unit, allowance, depth + 1)
    elif is_corpus(name) or head.startswith(PART_MARK):
        with reporting_damage():
            yield from read_jsonl(name, archives.metered(stream, allowance))
    elif head:
        with reporting_damage():
            content = stream.read(limits.FILE_BYTES + 1)
        limits.check_size(len(content), limits.FILE_BYTES)
        allowance.spend(0 if stream is packed else len(content))
        yield from _read_file(name, content, was_compressed=stream is not packed)


def _read_file(name: str, content: bytes, was_compressed: bool) -> Results:
    inner = _COMPRESSION.sub("", name)
    if suffix_of(inner) in (".bib", ".bibtex"):
        yield from _read_bibliography(name, content)
    elif suffix_of(name) in (".zip", ".tar", ".tgz") and not was_compressed:
        raise Unreadable("it is not an archive, despite its name, or it is damaged")
    else:
        yield finished(isolated(read_paper, inner, content), name)


def _read_bibliography(name: str, content: bytes) -> Results:
    chunks = split_entries(decode(content, limits.FILE_BYTES))
    without_abstract = len(chunks)
    for start in range(0, len(chunks), _ENTRIES_AT_ONCE):
        results = isolated(read_entries, name, chunks[start : start + _ENTRIES_AT_ONCE])
        without_abstract -= len(results)
        yield from results
    if without_abstract > 0:
        yield Skipped(name, f"no abstract in {without_abstract:,} of its entries")
    elif not chunks:
        raise Unreadable("it holds no BibTeX entries")


def _read_item(name: str, members: list[File]) -> Results:
    """The best form that can be read. The record's abstract is the last resort."""
    if not members:
        return
    record = isolated(items.read_record, members[0].content())
    folder = name[: name.rfind("/") + 1]
    for form in members[1:]:
        source = name if form is members[1] else folder + form.path.name
        try:
            document = isolated(read_paper, form.name, form.content())
        except Unreadable as error:
            yield Skipped(source, str(error))
        else:
            yield finished(items.described(document, record), source)
            return
    if record.sections:
        yield finished(record, f"{name}, abstract" if members[1:] else name)
