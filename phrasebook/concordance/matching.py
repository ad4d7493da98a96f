"""Reads the index's candidates, to find the sentences that really hold a query."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.db import connection
from django.db.models.expressions import RawSQL
from numpy.typing import NDArray

from phrasebook.concordance import index
from phrasebook.concordance.query import Query, fold
from phrasebook.models import Paper, Sentence


class Found(NamedTuple):
    sentence_id: int
    paper_id: int
    match: re.Match[str]


def published_papers(collection_ids: Sequence[int]) -> list[int]:
    papers = Paper.objects.filter(collection__in=collection_ids, is_published=True)
    return list(papers.values_list("pk", flat=True))


def find(query: Query, paper_ids: Sequence[int], most_read: int) -> tuple[list[Found], bool]:
    """The matching sentences, a paper at a time in turn, and whether some were left unread."""
    keys, is_all = index.candidates(query, paper_ids, most_read)
    keys = _in_turns(keys)
    sentence_ids = (keys[:most_read] & index.SENTENCE_MASK).tolist()
    papers = (keys[:most_read] >> index.PAPER_SHIFT).tolist()
    texts = _texts(sentence_ids)
    rows = [
        (pk, paper, fold(texts[pk]))
        for pk, paper in zip(sentence_ids, papers, strict=True)
        if pk in texts
    ]
    # `in contrast to` must not count "in contrast, to …", but nor should a comma that the reader
    # left out hide every sentence.
    for any_punctuation in (False, True):
        search = query.pattern(any_punctuation).search
        found = [Found(pk, paper, match) for pk, paper, text in rows if (match := search(text))]
        if found:
            break
    return found, not is_all or len(keys) > most_read


def _in_turns(keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each paper's first sentence, then each one's second: any start of this covers most papers."""
    papers = keys >> index.PAPER_SHIFT
    starts = np.flatnonzero(np.diff(papers, prepend=-1))
    turns = np.arange(len(keys)) - np.repeat(starts, np.diff(starts, append=len(keys)))
    return keys[np.argsort(turns.clip(max=0xFFFF).astype(np.uint16), kind="stable")]


def _texts(sentence_ids: list[int]) -> dict[int, str]:
    # One parameter, since Django takes longer to prepare thousands than the database to answer.
    if connection.vendor == "sqlite":
        wanted = RawSQL("SELECT value FROM json_each(%s)", [json.dumps(sentence_ids)])
    else:
        wanted = RawSQL("SELECT unnest(%s::bigint[])", [sentence_ids])
    return dict(Sentence.objects.filter(pk__in=wanted).values_list("pk", "text"))
