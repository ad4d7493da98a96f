"""Chooses the reader for one paper's file."""

import re
from importlib import import_module
from pathlib import PurePosixPath

from mining.papers import Document
from mining.readers.files import suffix_of
from mining.readers.limits import Unreadable

# Named, not imported: a format's library loads only when a file needs it.
READERS = {
    **dict.fromkeys((".txt", ".text"), "plain.read_plain"),
    **dict.fromkeys((".xml", ".nxml", ".jats", ".tei"), "formats.read_xml"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html.read_html"),
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd"), "markdown.read_markdown"),
    **dict.fromkeys((".tex", ".ltx"), "latex.read_latex"),
    ".docx": "docx.read_docx",
    ".pdf": "pdf.read_pdf",
}
UNKNOWN_FORMAT = (
    "its format is not one of PDF, LaTeX, DOCX, Markdown, HTML, JATS, TEI, BibTeX, JSON Lines"
    " or plain text"
)

_WEB_PAGE = re.compile(rb"<!doctype html|<html|<head|<body", re.IGNORECASE)
_LATEX = re.compile(rb"^[ \t]*\\document(?:class|style)", re.MULTILINE)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_xml(content: bytes) -> Document:
    from mining.readers.jats import read_jats
    from mining.readers.markup import parse_xml
    from mining.readers.tei import read_tei

    root = parse_xml(content)
    if root.tag == "TEI":
        return read_tei(root)
    articles = [root] if root.tag == "article" else root.findall(".//article[front]")
    if len(articles) > 1:
        raise Unreadable(f"it holds {len(articles)} articles; save each as a file of its own")
    if not articles:
        raise Unreadable(f"its XML is neither JATS nor TEI: the root element is <{root.tag}>")
    return read_jats(articles[0])


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


def read_paper(name: str, content: bytes) -> Document:
    module, function = READERS[_format_of(name, content)].split(".")
    document = getattr(import_module(f"mining.readers.{module}"), function)(content)
    if not document.sections:
        raise Unreadable("it holds no prose")
    document.title = document.title.strip() or PurePosixPath(name).stem
    return document


def _format_of(name: str, content: bytes) -> str:
    suffix = suffix_of(name)
    if content.startswith(b"%PDF-") or (suffix == ".pdf" and is_pdf(content)):
        return ".pdf"
    if suffix in (".pdf", ".docx") and _WEB_PAGE.search(content[:2000]):
        raise Unreadable(
            f"it is a web page named {suffix}, probably an error page; download it again"
        )
    if suffix == ".pdf":
        raise Unreadable("it is not a PDF, despite its name")
    if content.startswith(_OLD_OFFICE):
        raise Unreadable("it is encrypted, or in Word's old format; save it as a plain .docx")
    if suffix in READERS:
        return suffix
    if _LATEX.search(content[:100_000]):  # arXiv's downloads have no extension.
        return ".tex"
    raise Unreadable(UNKNOWN_FORMAT)
