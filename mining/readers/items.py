"""One paper in several forms, such as a PDF, a snapshot and an abstract, packed as one unit."""

import io
import json
import zipfile

from mining.papers import Document
from mining.readers.metadata import finished, year_in
from mining.readers.outline import Outline

_RECORD = "phrasebook-item.json"


def pack(record: Document, forms: list[tuple[str, bytes]]) -> bytes:
    """`record` has the catalogue's metadata and abstract; `forms` go from best to worst."""
    packed = io.BytesIO()
    fields = {
        name: getattr(record, name) for name in ("title", "authors", "year", "url", "licence")
    }
    fields["abstract"] = [text for section in record.sections for text in section.paragraphs]
    members = [(_RECORD, json.dumps(fields).encode())]
    members += [(f"{rank}/{name}", content) for rank, (name, content) in enumerate(forms)]
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members:
            # A bare ZipInfo has a fixed date, so the same paper always packs to the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def is_item(head: bytes) -> bool:
    return head[30:].startswith(_RECORD.encode())


def read_record(content: bytes) -> Document:
    fields = json.loads(content)
    outline = Outline()
    outline.abstract(*fields.pop("abstract"))
    fields["year"] = year_in(str(fields["year"]))
    return finished(Document(outline.sections, **fields), "")


def described(document: Document, record: Document) -> Document:
    """The document with the record's metadata, wherever the record has any."""
    return Document(
        document.sections,
        title=record.title or document.title,
        authors=record.authors or document.authors,
        year=record.year or document.year,
        url=record.url or document.url,
        licence=record.licence or document.licence,
    )
