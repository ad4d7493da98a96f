"""A paper's prose, sentence by sentence."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from mining.papers import Document
from mining.text.headings import sections_of

FEWEST_WORDS, MOST_WORDS, MOST_CHARACTERS = 3, 120, 1200

_ABBREVIATIONS = (
    "al approx ca cf ch chap co corp def dept dr e.g ed eds eg eq eqn eqns eqs ex fig figs i.e "
    "ie inc ltd mr mrs ms nos p ph.d pp prof ref refs resp sec sect secs sp spp st suppl tab "
    "thm u.k u.s viz vol vs w.r.t"
).split()
_ABBREVIATED = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, _ABBREVIATIONS))})$", re.I)
# "J. Smith" and "by J. R. Smith", but not "vitamin D. The".
_INITIAL = re.compile(r"(?<![^\s(.-])[A-Z]$")
_SENTENCE_OPENER = re.compile(
    r"(?:The|This|That|These|Those|There|Then|Thus|Therefore|However|We|Our|It|Its|In|For|If|As"
    r"|An?|To|When|While|Since|Each|All|Note|Here|But|They|On|By|At|Given|Let|Figure|Table)\b(?!\.)"
)
_END = re.compile(r"[.?!]+[\"”’')\]]*(?: ?\[[\d,–\- ]+\])? (?=[\"“‘(\[]?\w)")
_WELL_BEGUN = re.compile(r"[\"“‘(\[]?(?:[^\Wa-z_]|[a-z]{1,4}[-\dA-Z])")
_WELL_ENDED = re.compile(r"[.?!:][\"”’')\]]*(?: ?\[[\d,–\- ]+\])?$")
_DEBRIS = re.compile(r"[\ufffc\ufffd\x00-\x08]|(?: \S){7} |[a-z]{30}|\.{5}|(?:\. ){4}")
_CAPTION_OR_REFERENCE = re.compile(
    r"(?:Figure|Fig\.|Table) ?\d+ ?[:.] |In Proc(?:eedings|\.)"
    r"|.*, (?:pages|pp\.) \d+ ?[-–]+ ?\d+\.$"
)
_PLAIN_WORD = re.compile(r"(?<!\S)[(\"“]?[A-Za-z][a-z'’-]+\b")
_ESCAPED = re.compile("&(?:quot|apos|amp|lt|gt);")  # left in the text by OCR programs
_LETTERS = re.compile(r"[^\W\d_]+")
_COMMON_ENGLISH = frozenset(
    ("the of and to is are was were that for with this we by be from which it on as").split()
)


@dataclass(frozen=True)
class SourceSentence:
    text: str
    section: str


def split_document(document: Document) -> list[SourceSentence]:
    return [
        SourceSentence(sentence, name)
        for section, name in zip(document.sections, sections_of(document.sections), strict=True)
        if name
        for paragraph in section.paragraphs
        for sentence in split_paragraph(paragraph)
        if is_prose(sentence)
    ]


def split_paragraph(paragraph: str) -> Iterator[str]:
    text = " ".join(_ESCAPED.sub(lambda match: html.unescape(match[0]), paragraph).split())
    start = 0
    for end in _END.finditer(text):
        if _ends_sentence(text, start, end):
            yield text[start : end.end() - 1]
            start = end.end()
    if start < len(text):
        yield text[start:]


def _ends_sentence(text: str, start: int, end: re.Match[str]) -> bool:
    stop, after = end.span()
    if not _WELL_BEGUN.match(text, after):
        return False
    if _SENTENCE_OPENER.match(text, after):
        return not text.endswith(("e.g", "i.e", "cf"), start, stop)
    near = max(start, stop - 8)
    if _ABBREVIATED.search(text, near, stop) or _INITIAL.search(text, near, stop):
        return False
    if text[after].isdigit() and text[near:stop].lower().endswith("no"):
        return False
    inside = text[max(start, stop - 60) : after]
    return inside.rfind("(") <= inside.rfind(")")


def is_prose(sentence: str) -> bool:
    """Whether this is a whole sentence, and not a heading, table row, formula or OCR debris."""
    words = sentence.count(" ") + 1
    if not FEWEST_WORDS <= words <= MOST_WORDS or len(sentence) > MOST_CHARACTERS:
        return False
    if not _WELL_BEGUN.match(sentence) or not _WELL_ENDED.search(sentence, len(sentence) - 30):
        return False
    if _DEBRIS.search(sentence) or _CAPTION_OR_REFERENCE.match(sentence):
        return False
    if words < 8 and sentence.istitle():
        return False
    return len(_PLAIN_WORD.findall(sentence)) >= max(2, 0.45 * words)


def is_english(document: Document) -> bool:
    """English prose is about a quarter function words; other languages share few of them."""
    text = " ".join(
        paragraph[:2000] for section in document.sections for paragraph in section.paragraphs[:20]
    )
    words = _LETTERS.findall(text.lower())
    return sum(word in _COMMON_ENGLISH for word in words) >= 0.09 * len(words)


def repeat_key(text: str) -> str:
    """Equal for sentences that differ only in case, numbers and punctuation."""
    return "".join(_LETTERS.findall(text.lower()))
