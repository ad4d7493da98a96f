"""BibTeX: each entry with an abstract is a paper, and any entry can describe its attachments."""

import html
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass

from mining.papers import Document, Skipped
from mining.readers.limits import Unreadable
from mining.readers.metadata import doi_link, finished, given_name_first, licence_in, year_in
from mining.readers.outline import Outline

_ENTRY_START = re.compile(r"^[ \t]*(?=@[a-zA-Z]+[ \t]*[{(])", re.MULTILINE)
_NOT_AN_ENTRY = ("@string", "@comment", "@preamble")
_AND = re.compile(r"\sand\s(?![^{}]{0,200}\})", re.IGNORECASE)
_TAG = re.compile(r"</?(?:jats:\w+|p|i|b|em|sub|sup|br|strong)\b[^<>]*>")
_PUBLISHER_NOTE = re.compile(r"(?:©|\([Cc]\) \d{4}|Copyright (?:©|\d{4})).{0,200}$")

# It logs each damaged entry, which the report names anyway.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)


@dataclass
class Entry:
    key: str
    # Raw values, by lower-case name.
    fields: dict[str, str]

    def text(self, name: str) -> str:
        from mining.readers.latex import plain_text

        value = html.unescape(_TAG.sub("", self.fields.get(name, "")))
        # Reference managers write prices and "_" without escaping them.
        return plain_text(re.sub(r"(?<!\\)\$", r"\\$", value) if value.count("$") % 2 else value)

    def document(self) -> Document:
        fields = self.fields
        outline = Outline()
        outline.abstract(_PUBLISHER_NOTE.sub("", self.text("abstract")))
        people = (Entry("", {"name": name}) for name in _AND.split(fields.get("author", "")))
        rights = self.text("license") or self.text("copyright") or self.text("rights")
        return Document(
            outline.sections,
            title=self.text("title") or self.key,
            authors=[
                given_name_first(x.text("name")) for x in people if x.fields["name"] != "others"
            ],
            year=year_in(fields.get("year") or fields.get("date", "")),
            url=doi_link(fields.get("doi", "").replace("\\", ""))
            or fields.get("url", "").replace("\\", ""),
            licence=licence_in(rights) or rights,
        )


def split_entries(source: str) -> list[str]:
    """The source of each entry. Parsed one by one, a damaged entry cannot spoil the next."""
    chunks = _ENTRY_START.split(source.replace("\x00", ""))[1:]
    return [chunk for chunk in chunks if not chunk[:10].lower().startswith(_NOT_AN_ENTRY)]


def parse_entries(source: str) -> list[Entry]:
    import bibtexparser

    library = bibtexparser.parse_string(source, parse_stack=[])
    # An entry that gives a field twice is set aside, but whole.
    repeats = [getattr(block, "ignore_error_block", None) for block in library.failed_blocks]
    return [
        Entry(block.key, {field.key.lower(): _unwrapped(field.value) for field in block.fields})
        for block in [*library.entries, *repeats]
        if isinstance(block, bibtexparser.model.Entry)
    ]


def _unwrapped(value: str) -> str:
    value = value.strip()
    return value[1:-1].strip() if value[:1] + value[-1:] in ("{}", '""') else value


def read_entries(name: str, chunks: list[str]) -> list[Document | Skipped]:
    """Entries without an abstract give nothing."""
    return [result for chunk in chunks for result in _read_chunk(name, chunk)]


def _read_chunk(name: str, chunk: str) -> Iterator[Document | Skipped]:
    entries = parse_entries(chunk)
    if not entries:
        key = re.split("[{(,\n]", chunk[:200])[1].strip()
        yield Skipped(f"{name}, entry {key}", "the entry is damaged; check its braces and quotes")
    for entry in entries:
        source = f"{name}, entry {entry.key}"
        try:
            if (document := entry.document()).sections:
                yield finished(document, source)
        except (Unreadable, RecursionError):
            yield Skipped(source, "the LaTeX in the entry cannot be read")
