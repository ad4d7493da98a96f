"""Plain text, with a paragraph to a line or wrapped at any width."""

import re
import statistics

from mining.papers import Document
from mining.readers.decoding import decode
from mining.readers.hyphens import Hyphens
from mining.readers.limits import Unreadable
from mining.readers.outline import (
    Outline,
    ends_sentence,
    guess_level,
    is_caption,
    is_usual_heading,
    numbered_level,
    unnumbered,
)

_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_RULE = re.compile(r"[-=_*~]{3,}")
_WIDEST_WRAP = 130


def read_plain(content: bytes) -> Document:
    text = decode(content)
    if len(_CONTROL.findall(text[:10_000])) > 5 + len(text[:10_000]) // 20:
        raise Unreadable("it holds binary data, not text")
    outline = Outline()
    paragraphs = split_paragraphs(text)
    has_title = len(paragraphs) > 1 and _is_title(paragraphs[0])
    add_paragraphs(outline, paragraphs[has_title:])
    return Document(outline.sections, title=paragraphs[0] if has_title else "")


def add_paragraphs(outline: Outline, paragraphs: list[str]) -> None:
    for text in paragraphs:
        if is_heading(text):
            outline.heading(text, guess_level(text))
        elif not is_caption(text):
            outline.paragraph(text)


def is_heading(line: str) -> bool:
    if len(line) > 80:
        return False
    if is_usual_heading(line):
        return True
    is_marked = numbered_level(line) is not None or (line.isupper() and len(line) > 5)
    return is_marked and unnumbered(line)[:1].isupper() and line[-1] not in ".,;:-"


def split_paragraphs(text: str) -> list[str]:
    lines = [line.strip() for line in text.split("\n")]
    lines = ["" if _RULE.fullmatch(line) else line for line in lines]
    width = statistics.median_high([len(line) for line in lines if line] or [0])
    groups: list[list[str]] = []
    has_gap = False
    for line in lines:
        if not line:
            has_gap = True
            continue
        if groups and _continues(groups[-1], line, width, has_gap):
            groups[-1].append(line)
        else:
            groups.append([line])
        has_gap = False
    hyphens = Hyphens(text)
    return [hyphens.join(group) for group in groups]


def _continues(paragraph: list[str], line: str, width: int, has_gap: bool) -> bool:
    last = paragraph[-1]
    if len(paragraph) == 1 and (is_usual_heading(last) or (is_heading(last) and line[0].isupper())):
        return False
    is_full = 0.7 * width <= len(last) <= _WIDEST_WRAP
    if ends_sentence(last):
        return line[0].islower() or (is_full and not (has_gap or is_heading(line)))
    if line[0].islower() and not (has_gap and is_usual_heading(line)):
        return True
    return is_full and not has_gap and not is_usual_heading(line)


def _is_title(text: str) -> bool:
    return len(text) < 250 and not text.endswith(".") and not is_usual_heading(text)
