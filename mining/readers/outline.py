"""Builds a paper's sections from its headings and paragraphs, met in reading order."""

import re

from mining.papers import FORMULA, Section
from mining.readers.typography import clean

_NUMBERING = re.compile(r"(?:(\d{1,2}(?:\.\d{1,2})*)\.?|[IVX]{1,4}\.|[A-Z](?:\.\d+)*\.)[ |]+")
_REFERENCES = re.compile(
    r"(?:references?|bibliography)(?: cited| list| and notes)?|(?:literature|works) cited"
    r"|(?:foot|end)notes|notes and references",
    re.IGNORECASE,
)
# Prose may follow one of these lists with no heading between, so only the list is dropped.
_LISTS = re.compile(
    r"(?:table of )?contents|authors?(?: details| information)?|affiliations?|abbreviations"
    r"|key ?words|ccs concepts|acm reference format",
    re.IGNORECASE,
)
_SMALL_WORD = re.compile(r"(?<![^ (])[a-z]{2,}")
_USUAL_HEADING = re.compile(
    r"abstract|summary|introduction|background|(?:related|previous|prior) works?"
    r"|(?:materials? (?:and|&) )?methods?|methodology|experiment(?:s|al(?: section| procedures)?)"
    r"|results?(?: and discussions?)?|discussions?|conclusions?(?: and future work)?"
    r"|concluding remarks|acknowledge?ments?|funding|appendix(?: [A-Z])?|appendices"
    r"|support(?:ing) information|supplementary (?:materials?|information)",
    re.IGNORECASE,
)
_RUN_IN_HEADING = re.compile(
    r"((?i:abstract|acknowledge?ments?))(?: ?[.:—–-]+ ?| (?=[A-Z][a-z]* [a-z]))(?=\S)"
)
_CAPTION = re.compile(
    r"(?:(?:Supplementary|Extended Data) )?(?:Fig(?:ure)?|FIG(?:URE)?|Table|TABLE|Scheme|Algorithm"
    r"|Listing|Box|Chart)\.? ?(?:[A-Z]?\d+(?:\.\d+)?|[IVX]+)(?: ?[:|—–]|\.(?!\d)|$| (?=[A-Z(]))"
)
_KEYWORDS = re.compile(r"(?:key ?words?|index terms)\b ?(?:[:.—–-]|(?-i:[A-Z]))", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.?!][\"'”’)\]]*$")
_LONGEST_TITLE_PAGE = 5000


def unnumbered(heading: str) -> str:
    numbering = _NUMBERING.match(heading)
    return heading[numbering.end() if numbering else 0 :].strip(" .:■")


def is_usual_heading(text: str) -> bool:
    name = unnumbered(text)
    return bool(_USUAL_HEADING.fullmatch(name) or _REFERENCES.fullmatch(name))


def is_references(heading: str) -> bool:
    return bool(_REFERENCES.fullmatch(unnumbered(heading)))


def count_small_words(text: str) -> int:
    """Prose is mostly these, unlike names, numbers and formulas."""
    return len(_SMALL_WORD.findall(text))


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def numbered_level(heading: str) -> int | None:
    """The depth that a heading's number shows: 2 for "3.1 Data"."""
    numbering = _NUMBERING.match(heading)
    if not numbering:
        return None
    if numbering[1]:
        return numbering[1].count(".") + 1
    return 1 if heading[0] in "IVX" else 2


def guess_level(heading: str) -> int:
    """For formats that do not nest their sections."""
    return numbered_level(heading) or (1 if is_usual_heading(heading) else 2)


class Outline:
    def __init__(self) -> None:
        self.sections: list[Section] = []
        self._open: list[tuple[int, str]] = []
        self._is_new_section = True
        self._has_abstract = False

    @property
    def is_in_abstract(self) -> bool:
        return any(name == "Abstract" for _, name in self._open)

    def heading(self, text: str, level: int = 1) -> None:
        text = clean(text)
        self._open = [(depth, name) for depth, name in self._open if depth < level]
        if unnumbered(text).lower() == "abstract":
            text = "Abstract"
            self._open = []
            if not self._has_abstract:
                self._drop_title_page()
            self._has_abstract = True
        elif self.is_in_abstract and numbered_level(text):
            self._open = []
        if text:
            self._open.append((level, text))
        self._is_new_section = True

    def _drop_title_page(self) -> None:
        """What precedes the abstract is names, addresses and notices."""
        headings = (name for section in self.sections for name in section.headings)
        length = sum(len(text) for section in self.sections for text in section.paragraphs)
        if length < _LONGEST_TITLE_PAGE and not any(map(is_usual_heading, headings)):
            self.sections.clear()

    def abstract(self, *paragraphs: str) -> None:
        self.heading("Abstract")
        for text in paragraphs:
            self.paragraph(text)
        self.heading("")

    def paragraph(self, text: str) -> None:
        text = clean(text)
        if run_in := _RUN_IN_HEADING.match(text):
            self.heading(run_in[1])
            text = text[run_in.end() :]
        if not text or self._is_left_out(text):
            return
        if self._is_new_section:
            self.sections.append(Section([name for _, name in self._open], []))
            self._is_new_section = False
        paragraphs = self.sections[-1].paragraphs
        if paragraphs and _runs_through_formula(paragraphs[-1], text):
            paragraphs[-1] += f" {text}"
        elif text.strip(f"{FORMULA} ."):
            paragraphs.append(text)

    def _is_left_out(self, text: str) -> bool:
        if _KEYWORDS.match(text) or any(is_references(name) for _, name in self._open):
            return True
        if self._open and _LISTS.fullmatch(unnumbered(self._open[-1][1])):
            return not ends_sentence(text) or count_small_words(text) < 0.6 * text.count(" ")
        return self._is_new_section and not text.strip(f"{FORMULA} .")


def _runs_through_formula(before: str, after: str) -> bool:
    if after.startswith(FORMULA):
        return not ends_sentence(before)
    return FORMULA in before[-2:] and not after[0].isupper()
