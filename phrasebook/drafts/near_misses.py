"""Finds the phrases that are one small edit away from what many papers write."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from phrasebook.drafts import judge
from phrasebook.drafts.edits import encode
from phrasebook.drafts.evidence import weigh
from phrasebook.drafts.grammar import IS_CLOSED
from phrasebook.drafts.ngrams import LONGEST, Ngrams
from phrasebook.drafts.reference import FEWEST_PAPERS, Reference, is_rare
from phrasebook.drafts.spelling import misspellings
from phrasebook.drafts.tokens import STOP, Draft

_BREAKS = (STOP, ",")
_AT_ONCE = 8000  # tokens, which bounds the memory that a draft takes
_SURE = 3.0  # log odds
_SMALL_BOOK = 2_000_000  # tokens; fewer lack more of what is good English
_CAUTION = 0.35  # log odds, with a small book
_APART = 2  # tokens between two edits; nearer ones are rival cures for one error


class Edit(NamedTuple):
    start: int
    end: int
    inserted: tuple[str, ...]


class NearMiss(NamedTuple):
    """An edit, and the tokens around it that make the phrase whose counts are shown."""

    edit: Edit
    start: int
    end: int
    papers: int
    written_papers: int


def judged_edits(
    reference: Reference, draft: Draft, weights: judge.Weights, above: float = 0
) -> list[tuple[float, Edit]]:
    """With their log odds, the likeliest first."""
    names, text = reference.counts.words.tokens, encode(reference, draft)
    slips = misspellings(reference, text)
    found = [(_SURE, Edit(at, at + 1, (word,))) for at, word in slips]
    caution = _CAUTION if reference.counts.words.size < _SMALL_BOOK else 0
    for offset, piece in text.pieces(_AT_ONCE):
        for edits, features in weigh(reference, piece):
            odds = judge.log_odds(weights, features) - caution
            for row in np.flatnonzero(odds > above):
                at = offset + int(edits.positions[row])
                edit = Edit(at, at + edits.removed, tuple(names[n] for n in edits.inserted[row]))
                found.append((float(odds[row]), edit))
    return sorted(found, reverse=True)


def near_misses(reference: Reference, draft: Draft, edits: list[Edit]) -> Iterator[NearMiss]:
    """Those of the edits, taken in order, that counts bear out and that leave each other room."""
    taken: set[int] = set()
    for edit in edits:
        has_room = taken.isdisjoint(range(edit.start - _APART, edit.end + _APART))
        if has_room and (phrases := list(_phrases(reference.counts.words, draft, edit))):
            taken.update(range(edit.start, max(edit.end, edit.start + 1)))
            yield max(phrases)[1]


def _phrases(words: Ngrams, draft: Draft, edit: Edit) -> Iterator[tuple[float, NearMiss]]:
    """The best phrase to show is long, much commoner than what was written, and says something."""
    tokens = draft.tokens
    room = LONGEST - max(edit.end - edit.start, len(edit.inserted))
    for before, after in product(range(room + 1), repeat=2):
        start, end = edit.start - before, edit.end + after
        written, mended = tokens[start:end], corrected(draft, edit, start, end)
        if before + after > room or not written or not mended:
            continue
        # `a lot` can be no commoner than `lot`, so what stands in the article's place counts too.
        if edit.start == edit.end and not (before and after):
            written = tokens[start - (not before) : end + (not after)]
        # A phrase may be wrong only beside a stop or a comma, which is then counted but not shown.
        start += before > 0 and tokens[start] in _BREAKS
        end -= after > 0 and tokens[end - 1] in _BREAKS
        shown = corrected(draft, edit, start, end)
        if start == end or not _can_show(draft, start, end, shown):
            continue
        papers, written_papers = words.papers(mended), words.papers(written)
        if papers >= FEWEST_PAPERS and papers > 2 * written_papers:
            score = math.log((papers + 1) / (written_papers + 1))
            score += 1.2 * min(len(shown), end - start) + 2.5 * (not IS_CLOSED.issuperset(shown))
            score -= 2 * (len(shown) < len(mended))
            yield score, NearMiss(edit, start, end, papers, written_papers)


def _can_show(draft: Draft, start: int, end: int, mended: list[str]) -> bool:
    written = draft.tokens[start:end]
    if not draft.is_plain(start, end) or not all(
        draft.written(at, at + 1)[:1].isalnum() for at in range(start, end)
    ):
        return False
    # One word alone proves nothing, unless what was written is no word at all.
    is_misspelt = len(written) == 1 and len(written[0]) > 3 and is_rare(written[0])
    return len(mended) > 1 or (bool(mended) and is_misspelt) or mended == ["".join(written)]


def corrected(draft: Draft, edit: Edit, start: int, end: int) -> list[str]:
    return [*draft.tokens[start : edit.start], *edit.inserted, *draft.tokens[edit.end : end]]


def suggestion(draft: Draft, edit: Edit, start: int, end: int) -> str:
    """The tokens as they were typed, with the edit made."""
    before = draft.written(start, edit.start) if start < edit.start else ""
    after = draft.written(edit.end, end) if edit.end < end else ""
    middle = " ".join(edit.inserted)
    if (
        edit.start == start
        and draft.tokens[start - 1] == STOP
        and draft.written(start, end)[0].isupper()
    ):
        if edit.start == edit.end:
            after = after[0].lower() + after[1:]
        mended = f"{middle} {after}".strip()
        return mended[0].upper() + mended[1:]
    return " ".join(filter(None, (before, middle, after)))
