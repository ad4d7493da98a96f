"""The lines of text on each page, each with its place and type, from PDFium."""

import ctypes
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pypdfium2
from pypdfium2 import raw as pdfium

from mining.papers import FORMULA
from mining.readers.limits import Unreadable
from mining.readers.typography import raised, subscript

_BOLD = re.compile(r"bold|black|heavy|demi|-medi|cmbx|sfbx|[.-]b[di]?$|TB$", re.IGNORECASE)
_CODE = re.compile(r"courier|mono(?!type)|consol|menlo|(?:cm|sf|tx|ec)tt|nimbusmon", re.IGNORECASE)
_LARGE_OPERATORS = re.compile(r"cmex|mathextension|txex", re.IGNORECASE)
# PDFium gives a hyphen that ends a line as U+FFFE or U+0002, and no line break after it.
_ROW = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?|[\ufffe\x02]")
# Where TeX's fonts keep their ligatures. Old files give these codes in place of the letters.
_TEX_LIGATURES = dict(zip("\x0b\x0c\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬃﬄﬀﬁﬂﬃﬄ", strict=True))
_LIGATURE_CODE = re.compile(f"[{''.join(_TEX_LIGATURES)}](?=[a-z])|(?<=[a-z]{{2}})[\x0b\x1b]")
_UNKNOWN_GLYPH = re.compile("[\x00-\x08\x0b-\x1f\ue000-\uf8ff\ufffd]+")
_ACCENTS = dict(zip("¨´ˆ˜ˇ¸˘", "\u0308\u0301\u0302\u0303\u030c\u0327\u0306", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}]) ?([A-Za-zı])")
# What follows the raised number of an isotope.
_ELEMENT = re.compile(r"(?!(?:We|In|It|An?|As|To|Of|On|By|If)\b)[A-Z][a-z]?\b")
_LETTERS = re.compile(r"[^\W\d_]{2}")
# In ems: wider than any space between words.
_COLUMN_GAP = 1.4


@dataclass(slots=True)
class Run:
    """Neighbouring characters in one font and size."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str


@dataclass(slots=True)
class Line(Run):
    """`baseline` is measured down the page. `font` and `size` are those of most of the line."""

    page: int
    is_one_font: bool

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_bold(self) -> bool:
        return bool(_BOLD.search(self.font))

    @property
    def is_code(self) -> bool:
        return bool(_CODE.search(self.font))


@dataclass
class Page:
    lines: list[Line]
    # Everything on the page, rotated text too.
    text: str

    @property
    def is_picture(self) -> bool:
        return len(self.text) < 20


def read_pages(content: bytes, most_pages: int) -> tuple[list[Page], dict[str, str]]:
    """The pages, and the file's own properties."""
    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > most_pages:
                raise Unreadable(f"it has more than the limit of {most_pages:,} pages")
            pages = [_read_page(document, number) for number in range(len(document))]
            return pages, _properties(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise Unreadable("it is encrypted; save a copy without the password") from error
        raise Unreadable("the PDF is damaged or cut short; download it again") from error


def _properties(document: pypdfium2.PdfDocument) -> dict[str, str]:
    try:
        return document.get_metadata_dict()
    except UnicodeDecodeError:
        return {}


def _read_page(document: pypdfium2.PdfDocument, number: int) -> Page:
    with closing(document[number]) as page, closing(page.get_textpage()) as text_page:
        glyphs = _Glyphs(text_page.raw, page.get_rotation())
        runs = _with_accents_placed(glyphs.runs())
    groups = list(_group_lines(_without_line_numbers(runs)))
    notes = {
        mark.text.strip()
        for before, mark, text in zip(runs, runs[1:], runs[2:], strict=False)
        if len(mark.text) < 4 and mark.left < before.right - 1 and _opens_footnote(mark, text)
    }
    return Page([_line(group, number, notes) for group in groups], glyphs.text)


class _Glyphs:
    """Asks PDFium about as few characters as it can: the calls are most of the cost."""

    def __init__(self, handle: Any, rotation: int) -> None:
        self._handle = handle
        self._across = {0: 1, 90: -1j, 180: -1, 270: 1j}[rotation]
        self._fonts: dict[bytes, str] = {}
        self._matrix = pdfium.FS_MATRIX()
        self._box = pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        count = max(0, pdfium.FPDFText_CountChars(handle))
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        if pdfium.FPDFText_GetText(handle, 0, count, buffer) == count + 1:
            codes = buffer[:count]
        else:  # It left out characters that it cannot name, so positions would be off.
            codes = [pdfium.FPDFText_GetUnicode(handle, index) for index in range(count)]
        self.text = "".join(map(chr, codes))

    def runs(self) -> Iterator[Run]:
        for row in _ROW.finditer(self.text):
            start, end = row.start(), row.start() + len(row[0].rstrip(" "))
            starts = [
                start,
                *self._changes(start, end - 1, self._owner(start), self._owner(end - 1)),
            ]
            for first, stop in pairwise([*starts, end]):
                if run := self._run(first, stop):
                    run.text += " " if stop == end and run.text[-1] not in "\ufffe\x02" else ""
                    yield run

    def _owner(self, index: int) -> bytes:
        """The text object that drew a character. A space counts with what precedes it."""
        while self.text[index] == " ":
            index -= 1
        return bytes(pdfium.FPDFText_GetTextObject(self._handle, index))

    def _changes(self, first: int, last: int, opening: bytes, closing: bytes) -> list[int]:
        if opening == closing:
            return []
        if last - first == 1:
            return [last]
        middle = (first + last) // 2
        owner = self._owner(middle)
        return self._changes(first, middle, opening, owner) + self._changes(
            middle, last, owner, closing
        )

    def _run(self, first: int, stop: int) -> Run | None:
        handle, matrix, box = self._handle, self._matrix, self._box
        pdfium.FPDFText_GetMatrix(handle, first, matrix)
        direction = complex(matrix.a, matrix.b) * self._across
        if abs(direction.imag) >= 0.1 * direction.real:
            return None  # A watermark, a stamp in the margin or the label of an axis.
        text = self.text[first:stop]
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / direction.real
        size = round(abs(pdfium.FPDFText_GetFontSize(handle, first)) * scale, 1)
        pdfium.FPDFText_GetCharOrigin(handle, first, self._x, self._y)
        pdfium.FPDFText_GetLooseCharBox(handle, first + len(text.rstrip(" ")) - 1, box)
        origin = complex(self._x.value, self._y.value) * self._across
        right = max(
            (complex(box.right, box.top) * self._across).real,
            (complex(box.left, box.bottom) * self._across).real,
        )
        return Run(text, origin.real, right, -origin.imag, size or 1.0, self._font(first))

    def _font(self, index: int) -> str:
        font = pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(self._handle, index))
        if (key := bytes(font)) not in self._fonts:
            name = ctypes.create_string_buffer(256)
            pdfium.FPDFFont_GetBaseFontName(font, name, len(name))
            self._fonts[key] = re.sub(r"^[A-Z]{6}\+|\+\w\w$", "", name.value.decode("latin-1"))
        return self._fonts[key]


def _with_accents_placed(runs: Iterator[Run]) -> list[Run]:
    """TeX draws an accent apart from its letter, and PDFium then gives it some words too late."""
    placed: list[Run] = []
    for run in runs:
        if (accent := run.text.strip()) in _ACCENTS:
            under = (x for x in placed[-4:] if abs(x.left - run.left) < 0.4 * run.size)
            if base := next((x for x in under if abs(x.baseline - run.baseline) < run.size), None):
                base.text = accent + base.text
                continue
        placed.append(run)
    return placed


def _without_line_numbers(runs: list[Run]) -> list[Run]:
    """Drops any column of numbers that counts up beside the text."""
    numbers = [run for run in runs if len(run.text) < 7 and run.text.strip().isdecimal()]
    columns = defaultdict(list)
    for run in numbers:
        columns["left", round(run.left / 3)].append(run)
        columns["right", round(run.right / 3)].append(run)
    dropped: set[int] = set()
    for column in columns.values():
        column.sort(key=lambda run: run.baseline)
        steps = [int(below.text) - int(above.text) for above, below in pairwise(column)]
        if len(steps) >= 2 and max(steps.count(1), steps.count(5)) >= 0.7 * len(steps):
            dropped.update(map(id, column))
    return [run for run in runs if id(run) not in dropped]


def _group_lines(runs: list[Run]) -> Iterator[list[Run]]:
    group: list[Run] = []
    largest = None
    for run in runs:
        if largest:
            em = max(largest.size, run.size)
            gap = (run.left - group[-1].right) / em
            is_label = len(group) == 1 and len(group[0].text) < 8
            is_level = abs(run.baseline - largest.baseline) < 0.6 * em or _is_operator(run)
            if not (is_level and -2 < gap < (3 if is_label else _COLUMN_GAP)):
                yield group
                group, largest = [], None
        group.append(run)
        if not largest or (run.size > largest.size and not _is_operator(run)):
            largest = run
    if group:
        yield group


def _is_operator(run: Run) -> bool:
    return len(run.text) < 5 and bool(_LARGE_OPERATORS.search(run.font))


def _opens_footnote(mark: Run, text: Run) -> bool:
    is_raised = mark.size < 0.9 * text.size and mark.baseline < text.baseline - 1
    return is_raised and mark.left < text.left and not _ELEMENT.match(text.text)


def _line(group: list[Run], page: int, notes: set[str]) -> Line:
    main, text, is_one_font = group[0], group[0].text, True
    if len(group) > 1:
        weights: Counter[tuple[float, str]] = Counter()
        for run in group:
            weights[run.size, run.font] += len(run.text)
        size, font = weights.most_common(1)[0][0]
        main = next(run for run in group if run.size == size and run.font == font)
        is_one_font = all(run.font == font or not _LETTERS.search(run.text) for run in group)
        text = _set_on_line(group, main, notes)
    text = _spell(text).strip() or FORMULA
    return Line(
        text, group[0].left, group[-1].right, main.baseline, main.size, main.font, page, is_one_font
    )


def _set_on_line(group: list[Run], main: Run, notes: set[str]) -> str:
    """The line's text, with what is raised or lowered marked as such."""
    pieces: list[tuple[int, str]] = []
    for run, following in zip(group, [*group[1:], None], strict=True):
        rise = (main.baseline - run.baseline) / main.size if run.size < 0.9 * main.size else 0
        level = 1 if rise > 0.15 else -1 if rise < -0.05 else 0
        text = FORMULA if _is_operator(run) else run.text
        if following:
            # PDFium breaks the row at superscripts and accents, where the page shows no space.
            gap = (following.left - run.right) / main.size
            if -0.5 < gap < 0.1:
                text = text.rstrip(" ")
        if pieces and pieces[-1][0] == level:
            text = pieces.pop()[1] + text
        pieces.append((level, text))
    line = ""
    for level, text in pieces:
        if level == 1 and text.strip() in notes and not line[-1:].isdigit():
            line += " " * text.endswith(" ")
        else:
            line += raised(text) if level == 1 else subscript(text) if level else text
    return line


def _spell(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = text.replace("\ufffe", "-").replace("\x02", "-")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURE_CODE.sub(lambda match: _TEX_LIGATURES[match[0]], text)
    return _LOOSE_ACCENT.sub(_accented, _UNKNOWN_GLYPH.sub(FORMULA, text))


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[2].replace("ı", "i") + _ACCENTS[match[1]])
