"""LaTeX: sources joined (`project`), macros expanded (`tokens`), then set as text (`setter`)."""

from mining.papers import FORMULA, Document
from mining.readers.decoding import decode
from mining.readers.latex.project import without_comments
from mining.readers.latex.setter import Setter
from mining.readers.limits import Unreadable
from mining.readers.typography import clean


def read_latex(content: bytes) -> Document:
    return Setter(without_comments(decode(content))).document()


def plain_text(source: str) -> str:
    """A fragment, such as a BibTeX field, in which a per cent sign starts no comment."""
    return clean(Setter(source).text())


def inline_maths(source: str) -> str:
    try:
        return Setter(f"${source}$").text() if source.strip() else ""
    except Unreadable:
        return FORMULA
