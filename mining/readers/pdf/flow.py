"""From lines in reading order to headings and paragraphs, past figures, tables and footnotes."""

import re
from collections.abc import Iterator

from mining.papers import Section
from mining.readers.hyphens import Hyphens
from mining.readers.outline import (
    Outline,
    ends_sentence,
    is_caption,
    is_references,
    is_usual_heading,
    numbered_level,
    unnumbered,
)
from mining.readers.pdf.layout import Body, count_words, pitch_of, same_size
from mining.readers.pdf.lines import Line
from mining.readers.typography import DISPLAY, clean, without_marks

Block = list[Line]

_BULLET = re.compile(r"[•◦▪■●‣∙·–\ufffc] +(?=\w)")
_MATHS = re.compile(r"[=≤≥≈∝∑∏∫∈→←⇒\ufffc]|^\(\d+[a-z]?\)$")
_REFERENCE = re.compile(
    r"(?:\[\d+\]|\(\d+\)|\d+\.) (?:[A-Z]\. ?[A-Z]|[A-Z][\w-]+,? [A-Z]{1,2}[.,])"
)
_OPENS_PART = re.compile(r"(?i:abstract|acknowledge?ments?)(?: ?[.:—–-]| [A-Z])")
_SMALL_PRINT = re.compile(
    r"©|\bcopyright\b|creative ?commons|all rights reserved|permission to make digital|\be-?mail\b"
    r"|\w@\w|correspond(?:ing author|ence)|\b(?:received|accepted):? (?:\d|\w+ \d)|\bdoi\b",
    re.IGNORECASE,
)
_SPACED_OUT = re.compile(r"(?:\w ){4,}\w")
_ABBREVIATIONS = ("et al.", "Fig.", "Eq.", "e.g.", "i.e.", "cf.", "vs.")
_LEAST_ABSTRACT_WORDS = 35


class Flow:
    def __init__(self, body: Body, hyphens: Hyphens) -> None:
        self._body = body
        self._hyphens = hyphens
        self._outline = Outline()
        self._texts: list[str] = []
        # The last line of prose, while its paragraph may still go on.
        self._last: Line | None = None
        # Abstracts, methods and thanks often have a size of their own.
        self._part_size: float | None = body.size
        self._top_styles: set[tuple[str, float, bool]] = set()
        self._has_heading = False
        self._has_roman_numbers = False

    def read(self, lines: list[Line]) -> list[Section]:
        blocks = list(self._blocks(lines))
        for at, block in enumerate(blocks):
            if is_caption(without_marks(block[0].text)) and not self._runs_into(block):
                continue
            if self._is_heading(block, blocks[at + 1 : at + 4]):
                self._add_heading(block)
            elif self._is_in_text_size(block):
                self._add_text(block)
        self._end_paragraph()
        return self._outline.sections

    def _blocks(self, lines: list[Line]) -> Iterator[Block]:
        block: Block = []
        for line in lines:
            if block and not self._is_next_line(block, line):
                yield block
                block = []
            block.append(line)
        if block:
            yield block

    def _is_next_line(self, block: Block, line: Line) -> bool:
        above = block[-1]
        step = (line.baseline - above.baseline) / line.size
        if line.page != above.page or not same_size(line.size, above.size):
            return False
        if abs(step) < 0.3:  # The rest of a line that was stretched to fill its column.
            return above.right < line.left and line.right - above.left < 1.05 * self._body.width
        if not 0 < step < max(1.25 * self._body.leading, 1.5):
            return False
        if line.left > above.right + line.size or line.right < min(above.left, block[0].left):
            return False
        if _OPENS_PART.match(line.text) or self._stands_alone(line) or self._stands_alone(above):
            return False
        if above.font == line.font or is_caption(without_marks(block[0].text)):
            return True
        is_run_in = above.width > 0.9 * self._body.width and not line.is_one_font
        opens_heading = self._is_marked(line) and line.is_bold and ends_sentence(above.text)
        closes_heading = len(block) < 4 and all(map(self._is_marked, block)) and not is_run_in
        return not (opens_heading or (closes_heading and not line.text[0].islower()))

    def _stands_alone(self, line: Line) -> bool:
        text = line.text
        return (
            len(text) < 40 and not text[0].islower() and text[-1] != "." and is_usual_heading(text)
        )

    def _is_marked(self, line: Line) -> bool:
        """Whether its type sets the line off from the running text."""
        body = self._body
        is_other_font = line.is_one_font and line.font != body.font and not line.is_code
        return line.size > 1.08 * body.size or is_other_font or line.text.isupper()

    def _is_prose(self, line: Line) -> bool:
        if line.is_code and not self._body.is_code and line.is_one_font:
            return False
        is_long = line.width > 0.75 * self._body.width * min(1, line.size / self._body.size)
        # The gaps between a table's cells spread its characters thin.
        spread = pitch_of(line) / self._body.pitch
        words = count_words(line)
        return (words >= 5 and spread < 1.3) or (is_long and words >= 2 and spread < 1.45)

    def _is_open(self) -> bool:
        if not self._texts:
            return False
        text = without_marks(self._texts[-1])
        return not ends_sentence(text) or text.endswith(_ABBREVIATIONS)

    def _runs_into(self, block: Block) -> bool:
        """Whether "Figure 2. The" at the top of a column only ends the sentence before it."""
        first = block[0]
        return (
            self._is_open()
            and bool(re.search(r"(?:\bin|\bsee|\()$", self._texts[-1]))
            and first.is_one_font
            and (first.font, first.size) == (self._body.font, self._body.size)
            and ":" not in first.text[:12]
        )

    def _heading_text(self, block: Block) -> str:
        text = clean(self._hyphens.join([line.text for line in block]))
        return text.replace(" ", "") if _SPACED_OUT.fullmatch(text) else text

    def _is_heading(self, block: Block, following: list[Block]) -> bool:
        first = block[0]
        if len(block) > 3 or len(first.text) > 120:
            return False
        text = self._heading_text(block)
        is_marked = all(map(self._is_marked, block))
        leads_to_prose = any(self._is_prose(after[0]) for after in following)
        if is_usual_heading(text) and (is_marked or not text[0].islower()):
            is_apart = not self._is_open() or first.size >= self._body.size or first.is_bold
            if is_references(text):
                return is_apart and (is_marked or first.size >= self._body.size)
            return is_apart and leads_to_prose
        name = unnumbered(text)
        if not (leads_to_prose and is_marked and re.match(r"[A-Z0-9].*[A-Za-z]{2}", name)):
            return False
        if first.size < 0.9 * min(self._body.size, self._part_size or self._body.size):
            return False
        is_numbered = numbered_level(text) is not None and first.is_bold
        return not (text[-1] in ".,;" or _MATHS.search(text)) and (
            is_numbered or not self._is_open()
        )

    def _add_heading(self, block: Block) -> None:
        self._end_paragraph()
        first, text = block[0], self._heading_text(block)
        style = (first.font, first.size, text.isupper())
        level = numbered_level(text)
        self._has_roman_numbers |= text.startswith("I. ") and not self._outline.sections[2:]
        if self._has_roman_numbers and level == 1 and text[0].isdigit():
            level = 3  # Under "II." and "B.".
        if is_usual_heading(text) and level in (None, 1):
            # "Methods" and "Results" inside a structured abstract are smaller than its heading.
            is_inner = self._outline.is_in_abstract and first.size < self._body.size
            level = 2 if is_inner else 1
            self._top_styles.add(style)
            self._part_size = None
            self._has_heading = True
        elif level is None and not self._has_heading and first.page == 0:
            return  # The title, or an author.
        elif level == 1 or self._outline.is_in_abstract:
            self._part_size = None
        self._outline.heading(text, level or (1 if style in self._top_styles else 2))

    def _is_in_text_size(self, block: Block) -> bool:
        first = block[0]
        is_prose = any(map(self._is_prose, block[:2]))
        if is_prose and _OPENS_PART.match(first.text):
            self._end_paragraph()
            self._part_size, self._has_heading = None, True
        if is_prose and self._part_size is None:
            self._part_size = first.size
        if first.page == 0 and self._is_small_print(block):
            return False
        if same_size(first.size, self._body.size) or same_size(first.size, self._part_size or 0):
            return True
        is_first = not (self._has_heading or self._texts or self._outline.sections)
        if is_first and first.page == 0 and sum(map(count_words, block)) >= _LEAST_ABSTRACT_WORDS:
            self._outline.abstract(self._hyphens.join([line.text for line in block]))
        return False

    def _is_small_print(self, block: Block) -> bool:
        if block[0].size > 0.97 * self._body.size and (self._has_heading or len(block) > 5):
            return False
        return any(_SMALL_PRINT.search(line.text) for line in block[: 2 if len(block) > 5 else 5])

    def _add_text(self, block: Block) -> None:
        right = max(line.right for line in block)
        above: Line | None = None
        # In a block of prose, a line of long names or wide spaces is prose too.
        is_solid = sum(map(self._is_prose, block)) >= max(3, 0.6 * len(block))
        for at, line in enumerate(block):
            is_full = is_solid and line.right > right - 1 and line.left < block[0].left + 1
            if not (is_full or self._belongs(line, above, block[at + 1 : at + 2])):
                if _MATHS.search(line.text) and self._is_open() and self._texts[-1] != DISPLAY:
                    self._texts.append(DISPLAY)
                above = None
                continue
            bullet = _BULLET.match(line.text)
            if self._opens_paragraph(line, above, right) or (bullet and not self._is_wrapped()):
                self._end_paragraph()
            self._texts.append(line.text[bullet.end() if bullet and not self._texts else 0 :])
            self._last = above = line

    def _is_wrapped(self) -> bool:
        """Whether the last line broke off only because it was full."""
        is_full = self._last is not None and self._last.width > 0.8 * self._body.width
        return is_full and self._is_open() and self._texts[-1][-1] not in ":;"

    def _belongs(self, line: Line, above: Line | None, below: Block) -> bool:
        if self._is_prose(line):
            return True
        is_end = ends_sentence(text := without_marks(line.text)) or text.endswith(":")
        if below and line.width > 0.9 * below[0].width and self._is_prose(below[0]):
            return True
        if self._is_wrapped() and line.width > 0.95 * self._body.width and count_words(line):
            return pitch_of(line) < 1.7 * self._body.pitch
        if above:
            is_flush = line.left < above.left + 2 * line.size or line.baseline < above.baseline + 1
            goes_on = bool(below) and below[0].text[0].islower()
            return is_flush and (is_end or goes_on or self._is_open())
        if _MATHS.search(text) and count_words(line) < 2:
            return False
        return is_end and (count_words(line) >= 2 or self._is_wrapped())

    def _opens_paragraph(self, line: Line, above: Line | None, right: float) -> bool:
        if not self._last or (line.text[0].islower() and self._is_open()):
            return False
        if above is None:
            if self._texts[-1] == DISPLAY:
                return False
            is_same_type = same_size(line.size, self._last.size)
            return not (is_same_type and self._is_wrapped())
        is_short = right - above.right > (len(line.text.partition(" ")[0]) + 4) * 0.6 * line.size
        if self._is_open():
            return (
                is_short and above.width < 0.6 * line.width and line.baseline > above.baseline + 1
            )
        return is_short or line.left > above.left + 0.6 * line.size

    def _end_paragraph(self) -> None:
        if self._texts and not _REFERENCE.match(self._texts[0]):
            self._outline.paragraph(self._hyphens.join(self._texts))
        self._texts, self._last = [], None
