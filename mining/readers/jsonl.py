"""JSON Lines: a corpus with one paper to a line, read as a stream."""

import io
import json
from collections.abc import Iterator
from typing import Any

from mining.papers import Document, Skipped
from mining.readers import limits
from mining.readers.decoding import decode
from mining.readers.limits import Unreadable
from mining.readers.metadata import doi_link, finished, split_authors, year_in
from mining.readers.outline import Outline, guess_level
from mining.readers.plain import add_paragraphs, split_paragraphs

# Opens each part of a corpus that was cut up, so that its lines keep their numbers.
PART_MARK = b"#phrasebook corpus part, from line "
_PART_BYTES = 32 * limits.MEGABYTE


def read_jsonl(name: str, stream: io.BufferedReader) -> Iterator[Document | Skipped]:
    for number, line in _lines(stream):
        if number == 1 and (line.strip() == b"{" or line.startswith(b"[")):
            raise Unreadable("it is one JSON document; JSON Lines has a whole paper on each line")
        source = f"{name}, line {number}"
        try:
            yield finished(_document(json.loads(decode(line))), source)
        except Unreadable as error:
            yield Skipped(source, str(error))
        except (ValueError, RecursionError):
            yield Skipped(source, "it is not valid JSON; each line must hold one whole paper")


def cut_corpus(name: str, stream: io.BufferedReader) -> Iterator[tuple[str, bytes]]:
    """A corpus of any size as parts that fit in memory."""
    part = bytearray()
    expected = 0
    for number, line in _lines(stream):
        if not part:
            part += b"%s%d\n" % (PART_MARK, number)
            expected = number
        part += b"\n" * (number - expected) + line + b"\n"
        expected = number + 1
        if len(part) > _PART_BYTES:
            yield name, bytes(part)
            part.clear()
    if part:
        yield name, bytes(part)


def _lines(stream: io.BufferedReader) -> Iterator[tuple[int, bytes]]:
    encoding = json.detect_encoding(stream.peek(4)[:4])
    text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    number = 0
    while line := text.readline(limits.TEXT_BYTES + 1):
        number += 1
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(limits.MEGABYTE)
        if line.isspace():
            continue
        content = line.rstrip("\n").encode(errors="surrogateescape")
        first = content.removeprefix(PART_MARK)
        if number == 1 and first != content and first.isdigit() and len(first) < 20:
            number = int(first) - 1
        else:
            yield number, content


def _fields(record: object) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise Unreadable('a paper and each of its "sections" must be a JSON object')
    return {key.strip().lower(): value for key, value in record.items() if value is not None}


def _string(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key, "")
    if isinstance(value, list | dict):
        raise Unreadable(f'its "{key}" must be a string')
    return str(value)


def _document(record: object) -> Document:
    paper = _fields(record)
    sections = paper.get("sections", [])
    if not isinstance(sections, list):
        raise Unreadable('its "sections" must be a list of {"heading", "text"}')
    outline = Outline()
    outline.abstract(_string(paper, "abstract"))
    for section in map(_fields, sections):
        heading = _string(section, "heading").strip()
        outline.heading(heading, guess_level(heading) if heading[:1].isdigit() else 1)
        for paragraph in split_paragraphs(_string(section, "text")):
            outline.paragraph(paragraph)
    if not sections:
        add_paragraphs(outline, split_paragraphs(_string(paper, "text")))
    if not outline.sections:
        raise Unreadable('it has no text under "sections"')
    return Document(
        outline.sections,
        title=_string(paper, "title") or _string(paper, "id"),
        authors=_authors(paper.get("authors")),
        year=year_in(_string(paper, "year")),
        url=_string(paper, "url") or doi_link(_string(paper, "doi")),
        licence=_string(paper, "license") or _string(paper, "licence"),
    )


def _authors(value: object) -> list[str]:
    if not isinstance(value, list):
        return split_authors(value) if isinstance(value, str) else []
    names = [item.get("name") if isinstance(item, dict) else item for item in value]
    return [name for name in names if isinstance(name, str)]
