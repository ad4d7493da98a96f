"""A paper's year, link, licence and authors, from the many ways that files write them."""

import re
import unicodedata
from dataclasses import replace

from mining.papers import Document
from mining.readers.typography import clean

_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)")
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)]")
_WEB_LINK = re.compile(r"https?://[^\s/?#<>\"\\][^\s<>\"]{0,1900}", re.IGNORECASE)
_CC_LINK = re.compile(r"creativecommons\.org/licenses/(by[a-z-]*)(?:/(\d\.\d))?", re.IGNORECASE)
_CC_CODE = re.compile(r"\bcc[ -](by(?:[ -](?:nc|nd|sa))*)\b(?:[ -](\d\.\d))?", re.IGNORECASE)
_CC_NAME = re.compile(
    r"creative commons attribution((?:[ -]*(?:non-? ?commercial|no ?deriv\w+|share ?alike))*)"
    r"(?: licen[cs]e)?(?: (\d\.\d))?",
    re.IGNORECASE,
)
_CC_ZERO = re.compile(r"\bcc0\b|creativecommons\.org/publicdomain/zero", re.IGNORECASE)
_CC_TERMS = {"commercial": "-NC", "deriv": "-ND", "alike": "-SA"}


def year_in(text: str) -> int | None:
    match = _YEAR.search(text)
    return int(match[0]) if match else None


def doi_link(text: str) -> str:
    match = _DOI.search(text)
    return f"https://doi.org/{match[0]}" if match else ""


def licence_in(text: str) -> str:
    """The short name of the Creative Commons licence that a text states."""
    name = _CC_NAME.search(text)
    if code := _CC_LINK.search(text) or (None if name else _CC_CODE.search(text)):
        return f"CC {code[1].upper().replace(' ', '-')} {code[2] or ''}".strip()
    if name:
        terms = "".join(short for word, short in _CC_TERMS.items() if word in name[1].lower())
        return f"CC BY{terms} {name[2] or ''}".strip()
    return "CC0" if _CC_ZERO.search(text) else ""


def given_name_first(name: str) -> str:
    family, *rest = (part.strip() for part in name.split(","))
    return " ".join([*rest[-1:], family, *rest[:-1]]).strip()


def split_authors(text: str) -> list[str]:
    """The names in "A. One, B. Two and C. Three"."""
    return [name.strip() for name in re.split(r"[,;&·\n]|\band\b", text) if name.strip()]


def finished(document: Document, source: str) -> Document:
    """With metadata that is safe to store and to show."""
    url = clean(document.url)
    return replace(
        document,
        title=clean(document.title)[:1000],
        authors=[name[:200] for name in map(clean, document.authors) if name],
        url=url if _WEB_LINK.fullmatch(url) else "",
        licence=clean(document.licence)[:500],
        source=source,
    )


def letters_of(text: str) -> str:
    """For comparing titles and names, whatever their case, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
