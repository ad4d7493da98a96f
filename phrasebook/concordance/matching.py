"""Reads the index's candidates, to find the sentences that really hold a query."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from phrasebook.concordance import index
from phrasebook.concordance.query import Query, fold
from phrasebook.models import Paper

_Row = tuple[int, int, str]  # a sentence's id, its paper's id and its folded text
# One value in and one out: preparing and fetching thousands takes longer than finding them.
_TEXTS = {
    "sqlite": """SELECT json_group_object(id, text) FROM phrasebook_sentence
        WHERE id IN (SELECT value FROM json_each(%s))""",
    "postgresql": """SELECT json_object_agg(id, text)::text FROM phrasebook_sentence
        WHERE id = ANY(ARRAY(SELECT json_array_elements_text(%s::json)::bigint))""",
}


class Found(NamedTuple):
    sentence_id: int
    paper_id: int
    match: re.Match[str]


def published_papers(collection_ids: Sequence[int]) -> list[int]:
    papers = Paper.objects.filter(collection__in=collection_ids, is_published=True)
    return list(papers.values_list("pk", flat=True))


def find(
    query: Query, paper_ids: Sequence[int], most_read: int, enough: int | None = None
) -> tuple[list[Found], bool]:
    """The matching sentences, a paper at a time in turn, and whether some were left unread.

    Once more than `enough` papers match, their other sentences are passed over.
    """
    keys, is_all = index.candidates(query, paper_ids, most_read)
    rows: list[_Row] = []
    found: list[Found] = []
    if enough is not None:
        papers = keys >> index.PAPER_SHIFT
        firsts = np.flatnonzero(np.diff(papers, prepend=-1))[:most_read]
        rows = _read(keys[firsts])
        found = _matches(query, rows)
        is_open = ~np.isin(papers, [each.paper_id for each in found if len(found) > enough])
        is_open[firsts] = False
        keys, most_read = keys[is_open], most_read - len(firsts)
    later = _read(_in_turns(keys)[:most_read]) if len(keys) else []
    found += _matches(query, later)
    # `in contrast to` must not count "in contrast, to …", but nor should a comma that the reader
    # left out hide every sentence.
    found = found or _matches(query, rows + later, any_punctuation=True)
    return found, not is_all or len(keys) > most_read


def _matches(query: Query, rows: list[_Row], any_punctuation: bool = False) -> list[Found]:
    if not rows:  # Compiling the pattern is most of the work for a rare query.
        return []
    search = query.pattern(any_punctuation).search
    return [Found(pk, paper, match) for pk, paper, text in rows if (match := search(text))]


def _in_turns(keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each paper's first sentence, then each one's second: any start of this covers most papers."""
    papers = keys >> index.PAPER_SHIFT
    starts = np.flatnonzero(np.diff(papers, prepend=-1))
    turns = np.arange(len(keys)) - np.repeat(starts, np.diff(starts, append=len(keys)))
    return keys[np.argsort(turns.clip(max=0xFFFF).astype(np.uint16), kind="stable")]


def _read(keys: NDArray[np.int64]) -> list[_Row]:
    if not len(keys):
        return []
    ids, papers = (keys & index.SENTENCE_MASK).tolist(), (keys >> index.PAPER_SHIFT).tolist()
    with connection.cursor() as cursor:
        cursor.execute(_TEXTS[connection.vendor], [json.dumps(ids)])
        texts = json.loads(cursor.fetchone()[0] or "{}")
    return [
        (pk, paper, fold(text))
        for pk, paper in zip(ids, papers, strict=True)
        if (text := texts.get(str(pk)))
    ]
