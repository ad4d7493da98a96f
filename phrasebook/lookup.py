"""A wording's evidence, found by full-text search instead of in the trees."""

import re

import numpy as np

from phrasebook.concordance.matching import find, published_papers
from phrasebook.concordance.query import STAR, parse_query
from phrasebook.errors import UserError
from phrasebook.models import Collection
from phrasebook.occurrences import SPANS, OccurrenceTable
from phrasebook.wordings import GAP, parts_of, words_of

MOST_READ = 20_000  # sentences
GOOD_LENGTH = range(10, 36)  # words, for an example

_CLAUSE_END = re.compile(r"[,;:](?:\s|$)|[.?!]\W*$|$")


def find_occurrences(collection: Collection, text: str) -> OccurrenceTable:
    """Where the wording stands in the collection's published papers, best example first."""
    parts = parts_of(text)
    try:
        query = parse_query(text.replace(STAR, " "))
    except UserError:
        return np.empty((0, SPANS + 2 * len(parts)), np.int32)
    found, _ = find(query, published_papers([collection.pk]), MOST_READ)
    found = [each for each in found if all(each.match.groups())]  # with every inner gap filled
    found.sort(key=lambda each: len(each.match.string.split()) not in GOOD_LENGTH)
    rows = [[pk, paper_id, *_spans(parts, match)] for pk, paper_id, match in found]
    return np.array(rows, np.int32).reshape(-1, SPANS + 2 * len(parts))


def _spans(parts: list[str], match: re.Match[str]) -> list[int]:
    """The start and end of each part. An outer gap reaches as far as its clause does."""
    sentence = match.string
    words = [match.span(group) for group in range(1, match.re.groups + 1)]
    spans: list[int] = []
    at = 0  # in `words`, which has the inner gaps too
    for number, part in enumerate(parts):
        position = spans[-1] if spans else match.start()
        count = len(words_of(part))
        if part != GAP and count:
            spans += words[at][0], words[at + count - 1][1]
            at += count
        elif part == GAP and number == 0:
            ends = [end.end() for end in _CLAUSE_END.finditer(sentence) if end.end() < position]
            spans += _trimmed(sentence, max(ends, default=0), position)
        elif part == GAP and number == len(parts) - 1:
            end = next(_CLAUSE_END.finditer(sentence, position + 1)).start()
            spans += _trimmed(sentence, position, end)
        elif part == GAP and 0 < at < len(words) and parts[number - 1] != GAP:
            spans += _trimmed(sentence, *words[at])
            at += 1
        else:
            spans += position, position
    return spans


def _trimmed(sentence: str, start: int, end: int) -> tuple[int, int]:
    kept = sentence[start:end].lstrip(" ,:.")
    start = end - len(kept)
    return start, start + len(kept.rstrip(" ,"))
