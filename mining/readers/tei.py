"""TEI, as GROBID writes it."""

import re

from mining.papers import FORMULA, Document
from mining.readers.formulas import plain_formula
from mining.readers.markup import Element, Walker, text_of
from mining.readers.metadata import doi_link, licence_in, year_in
from mining.readers.outline import guess_level
from mining.readers.typography import DISPLAY, cited, raised, subscript

# Older versions leave a footnote's number in the text: "is known. 2 We then".
_NOTE_SIGN = re.compile(r"(?:(?<=[a-z]{4}\.)|(?<=\)\.)|(?<=\))) (\d{1,2})(?= [A-Z][a-z]| [,.]|$)")
_NOT_PROSE = {"figure", "table", "note", "listBibl", "fw", "del", "label", "code", "eg"}


class _TeiWalker(Walker):
    blocks = frozenset({"p", "div", "item"})

    def replacement(self, element: Element) -> str | None:
        match element.tag:
            case tag if tag in _NOT_PROSE:
                return ""
            case "head" if next(element.iterancestors("abstract"), None) is not None:
                return ""
            case "formula" if element.getparent().tag == "div":
                return DISPLAY
            case "formula":
                return plain_formula(text_of(element)) or FORMULA
            case "ref" if element.get("type") == "foot":
                return ""
            case "ref" if element.get("type") == "bibr":
                return cited(self.inline(element))
            case "hi" if "superscript" in element.get("rend", ""):
                return raised(self.inline(element))
            case "hi" if "subscript" in element.get("rend", ""):
                return subscript(self.inline(element))
            case "s" | "lb":
                return f"{self.inline(element)} "
        return None

    def heading_level(self, element: Element) -> int | None:
        if element.tag != "head":
            return None
        # GROBID does not nest its sections, so their numbers give the depth.
        level = guess_level(f"{element.get('n', '')} {text_of(element)}".strip())
        return max(level, sum(1 for _ in element.iterancestors("div")))


def read_tei(root: Element) -> Document:
    walker = _TeiWalker()
    for heading, path in [
        ("Abstract", "teiHeader/profileDesc/abstract"),
        ("", "text/body"),
        ("Acknowledgements", "text/back/div[@type='acknowledgement']"),
        ("Funding", "text/back/div[@type='funding']"),
        ("", "text/back/div[@type='annex']"),
    ]:
        for part in root.iterfind(path):
            walker.outline.heading(heading)
            walker.walk(part)
    document = Document(walker.outline.sections)
    notes = {note.get("n") for note in root.iterfind(".//note[@place='foot']")}
    for section in document.sections:
        section.paragraphs = [
            _NOTE_SIGN.sub(lambda sign: "" if sign[1] in notes else sign[0], text)
            for text in section.paragraphs
        ]
    if (header := root.find("teiHeader/fileDesc")) is not None:
        document.title = text_of(header.find("titleStmt/title"))
        document.authors = [
            " ".join(text_of(part) for part in name.iter("forename", "surname")) or text_of(name)
            for name in header.iterfind(".//author/persName")
        ]
        dates = (date.get("when") or text_of(date) for date in header.iter("date"))
        document.year = year_in(" ".join(dates))
        document.url = doi_link(text_of(header.find(".//idno[@type='DOI']")))
        terms = header.iterfind("publicationStmt/availability//*")
        document.licence = licence_in(" ".join(f"{x.get('target')} {text_of(x)}" for x in terms))
    return document
