"""The page as a whole: what the body text looks like, what runs along the edges, and columns."""

import re
import statistics
from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from mining.readers.outline import count_small_words, is_references
from mining.readers.pdf.lines import Line, Page

_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*\d{1,5}[-– ]*(?:(?:of|/) ?\d+)?", re.IGNORECASE)
_DIGITS = re.compile(r"[\d\s]+")
_EDGE_ROWS = 3


@dataclass
class Body:
    """The type of the running text."""

    size: float
    font: str
    width: float
    # From baseline to baseline, and a character's mean width, both in ems.
    leading: float
    pitch: float
    is_code: bool


def count_words(line: Line) -> int:
    return count_small_words(line.text)


def pitch_of(line: Line) -> float:
    return line.width / len(line.text) / line.size


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.045 * other


def body_of(pages: list[Page]) -> Body:
    lines = [line for page in pages for line in page.lines]
    ends = (at for at, line in enumerate(lines) if at > 50 and is_references(line.text))
    lines = lines[: next(ends, None)]
    prose = [line for line in lines if count_words(line) >= 4] or lines
    sizes = Counter(line.size for line in prose)
    # Methods and notes in small type can outnumber the main text, which is then the larger.
    size = max(size for size, count in sizes.items() if count >= 0.6 * max(sizes.values()))
    prose = [line for line in prose if same_size(line.size, size)]
    font = statistics.mode(line.font for line in prose)
    steps = [round(below.baseline - above.baseline) for above, below in pairwise(prose)]
    return Body(
        size=size,
        font=font,
        width=statistics.median(line.width for line in prose),
        leading=statistics.mode([step for step in steps if step > 0.8 * size] or [1.2 * size])
        / size,
        pitch=statistics.median(map(pitch_of, prose)),
        is_code=next(line for line in prose if line.font == font).is_code,
    )


def without_running_heads(pages: list[Page]) -> list[list[Line]]:
    """Drops page numbers, and the lines that recur at one height at the top or foot of pages."""
    recurring = defaultdict(list)
    dropped = set()
    for page in pages:
        rows = sorted({round(line.baseline) for line in page.lines})
        edges = {*rows[:_EDGE_ROWS], *rows[-_EDGE_ROWS:]}
        for line in page.lines:
            if (row := round(line.baseline)) in edges:
                recurring[_DIGITS.sub("", line.text)].append(line)
                if row in (rows[0], rows[-1]) and _PAGE_NUMBER.fullmatch(line.text):
                    dropped.add(id(line))
    least = 2 if len(pages) < 8 else 3
    for lines in recurring.values():
        height = statistics.median_low(line.baseline for line in lines)
        level = [line for line in lines if abs(line.baseline - height) < 3]
        if len({line.page for line in level}) >= least:
            dropped.update(map(id, level))
    return [[line for line in page.lines if id(line) not in dropped] for page in pages]


def in_reading_order(lines: list[Line], body: Body) -> list[Line]:
    """The order in which the file draws them, unless the geometry shows that to be wrong."""
    prose = [
        line for line in lines if same_size(line.size, body.size) and line.width > 0.7 * body.width
    ]
    if not any(_goes_back(line, following) for line, following in pairwise(prose)):
        return lines
    gutters = _gutters(prose)
    crossing = {
        id(line) for line in lines for x in gutters if line.left < x - 20 and line.right > x
    }
    # Text across the columns cuts the page into bands. A caption does not: columns flow past it.
    cuts = sorted(line.baseline for line in prose if id(line) in crossing)

    def place(line: Line) -> tuple[int, int, int, float]:
        band = bisect(cuts, line.baseline + 1)
        return band, bisect(gutters, line.left), round(line.baseline), line.left

    return sorted(lines, key=place)


def _goes_back(line: Line, following: Line) -> bool:
    if following.right < line.left:
        return following.baseline < line.baseline + 2 * line.size
    return following.left < line.right and following.baseline < line.baseline - line.size


def _gutters(prose: list[Line]) -> list[float]:
    """Where each column but the first begins."""
    gutters: list[float] = []
    for left, count in sorted(Counter(round(line.left) for line in prose).items()):
        beside = sum(max(gutters, default=-1e9) < line.left and line.right < left for line in prose)
        if count >= 2 and beside >= 2:
            gutters.append(left - 5)
    return gutters
