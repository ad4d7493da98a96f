"""Finds the papers that a reference manager holds in several forms. Each becomes one unit."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from mining.papers import Document, Skipped
from mining.readers import items
from mining.readers.bibtex import Entry, parse_entries, split_entries
from mining.readers.decoding import decode
from mining.readers.files import File, Unit, printable, suffix_of
from mining.readers.isolation import isolated
from mining.readers.limits import Unreadable
from mining.readers.metadata import letters_of

# From best to worst. A snapshot is often only the page that offers the PDF.
_FORMS = (".nxml", ".xml", ".pdf", ".docx", ".html", ".htm")
_SUPPLEMENT = re.compile(r"suppl?(?:ement|\b|_)|supporting|[\W_]si[\W_]|esm\b", re.IGNORECASE)
# Zotero names a file "Author - 2020 - Title", and cuts the title short.
_TITLE_LETTERS = 30
_ATTACHMENTS = """
    SELECT parentItemID, key || '/' || substr(path, 9)
    FROM itemAttachments JOIN items USING (itemID)
    WHERE path LIKE 'storage:%' AND parentItemID IS NOT NULL ORDER BY 1, 2"""
_FIELDS = """
    SELECT itemID, fieldName, value
    FROM itemData JOIN fields USING (fieldID) JOIN itemDataValues USING (valueID)"""
_CREATORS = """
    SELECT itemID, firstName, lastName FROM itemCreators JOIN creators USING (creatorID)
    ORDER BY orderIndex"""


@dataclass
class Record:
    document: Document
    key: str
    paths: list[str]
    # As the .bib has it.
    source: str = ""


def bibtex_records(content: bytes) -> list[Record]:
    records = []
    for chunk in split_entries(decode(content)):
        entry = next(iter(parse_entries(chunk)), Entry("", {}))
        # "Label:path:type;..." from Zotero, JabRef and Mendeley, or bare paths.
        links = re.sub(r"\\([_&%#:])|[{}]", lambda x: x[1] or "", entry.fields.get("file", ""))
        paths = re.split(r"[;:](?! )", re.sub(r"\\+", "/", links))
        records.append(Record(entry.document(), entry.key, paths, chunk))
    return records


def database_records(content: bytes) -> list[Record]:
    """From zotero.sqlite, which is opened as a copy in memory."""
    paths, authors = defaultdict(list), defaultdict(list)
    fields: dict[int, dict[str, str]] = defaultdict(dict)
    with closing(sqlite3.connect(":memory:")) as database:
        # These two bytes ask for a write-ahead log, which a copy in memory cannot have.
        database.deserialize(content[:18] + b"\x01\x01" + content[20:])
        for item, path in database.execute(_ATTACHMENTS):
            paths[item].append(path)
        for item, name, value in database.execute(_FIELDS):
            fields[item][name.lower().removesuffix("note")] = str(value)
        for item, given, family in database.execute(_CREATORS):
            authors[item].append(f"{family}, {given or ''}")
    entries = {
        item: Entry("", fields[item] | {"author": " and ".join(authors[item])}) for item in paths
    }
    return [Record(entry.document(), "", paths[item]) for item, entry in entries.items()]


def library_items(files: dict[str, File]) -> Iterator[Unit | Skipped]:
    """Takes the items' files, and the catalogues that list them, out of `files`."""
    shelf = _Shelf(files)
    catalogues = [x for x in files.values() if suffix_of(x.name) == ".bib"] if shelf else []
    catalogues += [x for x in files.values() if x.path.name == "zotero.sqlite"]
    for catalogue in catalogues:
        is_bibtex = suffix_of(catalogue.name) == ".bib"
        records: list[Record] = []
        with suppress(Unreadable):  # It stays among the files, and is reported when it is read.
            records = isolated(
                bibtex_records if is_bibtex else database_records, catalogue.content()
            )
        unattached = []
        for record in records:
            if forms := shelf.take(record):
                yield from _item(record.document, forms)
            else:
                unattached.append(record)
        if len(unattached) < len(records):
            del files[catalogue.name]
            if is_bibtex and unattached:
                yield catalogue.name, "".join(x.source for x in unattached).encode(errors="replace")
    for forms in shelf.take_namesakes():
        yield from _item(Document([]), forms)


def _item(record: Document, forms: list[File]) -> Iterator[Unit | Skipped]:
    def rank(file: File) -> tuple[bool, int]:
        is_supplement = _SUPPLEMENT.search(file.path.name) and not _SUPPLEMENT.search(record.title)
        return bool(is_supplement), _FORMS.index(suffix_of(file.name))

    contents = []
    for file in sorted(forms, key=rank):
        try:
            contents.append((file.name, file.content()))
        except Unreadable as error:
            yield Skipped(file.name, str(error))
    if contents:
        named = [(name.rpartition("/")[2], content) for name, content in contents]
        yield contents[0][0], items.pack(record, named)


class _Shelf:
    """The files that could be attachments, by each name that a record might know them by."""

    def __init__(self, files: dict[str, File]) -> None:
        self._files = files
        self._by_path = defaultdict(list)
        self._by_stem = defaultdict(list)
        self._by_title = defaultdict(list)
        for file in files.values():
            if suffix_of(file.name) in _FORMS:
                for tail in _tails(file.name):
                    self._by_path[tail].append(file)
                self._by_stem[file.path.stem.lower()].append(file)
                self._by_title[_title_key(file.path.stem.split(" - ", 2)[-1])].append(file)

    def __bool__(self) -> bool:
        return bool(self._by_stem)

    def take(self, record: Record) -> list[File]:
        found = []
        for path in record.paths:
            # An export may have been moved, or uploaded without its folders.
            matches = (self._by_path.get(tail, []) for tail in _tails(path))
            found += next((files for files in matches if len(files) == 1), [])
        if not found:
            title = _title_key(record.document.title)
            titled = self._by_title.get(title, []) if len(title) > 15 else []
            whole = letters_of(record.document.title)
            found = [
                x for x in titled if whole.startswith(letters_of(x.path.stem.split(" - ", 2)[-1]))
            ]
            found += self._by_stem.get(record.key.lower(), [])
        return self._remove(found)

    def take_namesakes(self) -> Iterator[list[File]]:
        """A PDF and a snapshot that Zotero named after the same authors, year and title."""
        for stem, files in self._by_stem.items():
            if len(files) > 1 and re.search(r" - \d{4} - ", stem) and (left := self._remove(files)):
                yield left

    def _remove(self, files: list[File]) -> list[File]:
        return [file for file in files if self._files.pop(file.name, None)]


def _tails(path: str) -> list[str]:
    parts = printable(path).lower().strip().split("/")
    return ["/".join(parts[-length:]) for length in (3, 2, 1) if length <= len(parts)]


def _title_key(title: str) -> str:
    return letters_of(title)[:_TITLE_LETTERS]
