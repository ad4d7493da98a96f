"""Chooses the reader for one paper's file."""

from pathlib import PurePosixPath

from mining.papers import Document
from mining.readers.limits import Unreadable
from mining.readers.plain import read_plain


def read_xml(content: bytes) -> Document:
    from mining.readers.jats import read_jats
    from mining.readers.markup import parse_xml

    root = parse_xml(content)
    if root.tag == "article":
        return read_jats(root)
    raise Unreadable(f"its XML is neither JATS nor TEI: the root element is <{root.tag}>")


READERS = {".txt": read_plain, ".xml": read_xml, ".nxml": read_xml}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def read_paper(name: str, content: bytes) -> Document:
    if suffix_of(name) not in READERS:
        raise Unreadable("its format is not one that can be read")
    document = READERS[suffix_of(name)](content)
    if not document.sections:
        raise Unreadable("it holds no prose")
    document.title = document.title.strip() or PurePosixPath(name).stem
    return document
