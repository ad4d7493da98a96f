"""How a shape is written: the outer gaps, commas and capitals that most of its sentences have."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mining.patterns.matches import (
    FIRST,
    LAST,
    LEFT_DEPENDENT,
    LEFT_GAP,
    RIGHT_DEPENDENT,
    RIGHT_GAP,
    RUNS,
    SENTENCE,
    TOP,
    Matches,
)
from mining.patterns.shapes import HOLE
from mining.text.grammar import BREAK, COMMA, IS_FINITE, SENTENCE_START, SPACE, relations, tags
from mining.text.trees import Nodes
from phrasebook.wordings import GAP

Flags = NDArray[np.bool_]

_NEEDS_MORE = tags("CC IN MD PDT PRP$ TO WDT WP WP$ WRB")
_STANDS_ALONE = tags("JJ JJR VB VBG VBN")  # "based on …" needs no subject
_LEANS_ON_ITS_HEAD = relations("amod aux auxpass compound det nummod poss preconj predet quantmod")
# Writers often leave out the comma after an opening phrase; an editor would put it in.
_OPENS_A_CLAUSE = frozenset(["we", "it", "there", "then", "the", "this", "our"])
_NUMBERED = frozenset(
    ("appendix chapter eq. equation fig. figure figures section table tables").split()
)


class Edges(NamedTuple):
    """For each shape."""

    gap_before: Flags
    gap_after: Flags
    is_opener: Flags  # It opens a sentence, and a comma follows: "for instance, …".

    def of_shapes(self, is_chosen: Flags) -> "Edges":
        return Edges(*(flags[is_chosen] for flags in self))


def edges_written(texts: list[str]) -> Edges:
    return Edges(
        np.array([text.startswith(GAP) for text in texts], np.bool_),
        np.array([text.endswith(GAP) for text in texts], np.bool_),
        np.array([text.endswith(f", {GAP}") for text in texts], np.bool_),
    )


def usual_edges(matches: Matches) -> Edges:
    text, rows = matches.corpus.text, matches.rows
    first, last, top = rows[:, FIRST], rows[:, LAST], rows[:, TOP]
    after = text.before[last + 1]
    opens = text.before[first] >= BREAK
    openers = matches.share(opens & (after == COMMA) & (rows[:, RIGHT_GAP] < 0))
    is_opener = (openers >= 0.3 * matches.share(opens)) & (
        (openers >= 0.2) | ((openers >= 0.04) & (openers * matches.sentences >= 25))
    )
    connects = (text.before[first] != SPACE) & relations("advmod cc")[text.relation[top]]
    leans = (text.head[top] > last) & (_LEANS_ON_ITS_HEAD[text.relation[top]] | connects)
    goes_on = (rows[:, RIGHT_GAP] >= 0) | ((_NEEDS_MORE[text.tag[last]] | leans) & (after == SPACE))
    has_subject = (rows[:, LEFT_GAP] >= 0) & ~_STANDS_ALONE[text.tag[first]]
    gap_before = matches.share(has_subject | (IS_FINITE[text.tag[first]] & ~opens)) >= 0.5
    return Edges(gap_before & ~is_opener, is_opener | (matches.share(goes_on) >= 0.5), is_opener)


def fitting(matches: Matches, edges: Edges) -> Matches:
    """Leave out other uses of the same words, such as "as a result of" for "as a result, …"."""
    text, rows = matches.corpus.text, matches.rows
    before, after = text.before[rows[:, FIRST]], text.before[rows[:, LAST] + 1]
    stands_apart = (rows[:, LEFT_DEPENDENT] < 0) & (rows[:, RIGHT_DEPENDENT] < 0)
    stands_apart &= relations("advcl advmod prep")[text.relation[rows[:, TOP]]]
    opens = ((before != SPACE) & (after == COMMA)) | ((before >= BREAK) & stands_apart)
    return matches.where(
        (opens | ~edges.is_opener[matches.owner])
        & ((before != SENTENCE_START) | ~edges.gap_before[matches.owner])
        & ((after != SENTENCE_START) | ~edges.gap_after[matches.owner])
    )


def word_columns(matches: Matches) -> Iterator[tuple[int, Flags, Nodes]]:
    """For each column of the shapes: which rows have a word there, and at which node (else 0)."""
    shapes, everyone = matches.shapes, np.arange(len(matches.rows))
    run = np.cumsum(shapes == HOLE, axis=1)
    columns = np.arange(shapes.shape[1])
    offset = columns - np.maximum.accumulate(np.where(shapes == HOLE, columns + 1, 0), axis=1)
    for column in np.flatnonzero((shapes >= 0).any(axis=0)).tolist():
        has_word = (shapes[:, column] >= 0)[matches.owner]
        start = matches.rows[everyone, RUNS + 2 * run[:, column][matches.owner]]
        yield column, has_word, np.where(has_word, start + offset[:, column][matches.owner], 0)


def write(matches: Matches, edges: Edges) -> list[str]:
    matches = matches.sample(40)
    corpus, shapes = matches.corpus, matches.shapes
    before = corpus.text.before
    names = [*corpus.words, "", "", GAP]  # by a shape's numbers, the negative ones too
    written = [[names[word] for word in shape] for shape in shapes.tolist()]
    commas = np.zeros(shapes.shape)  # before each column
    for column, has_word, nodes in word_columns(matches):
        commas[:, column] = matches.share(has_word & (before[nodes] == COMMA))
        commas[:, column + 1] = matches.share(has_word & (before[nodes + 1] == COMMA))
        inside = has_word & (before[nodes] < BREAK)
        capitals = inside & corpus.is_capital[nodes]
        # A few capitals on a word that opens its sentences are only lost full stops.
        is_capital = matches.share(capitals) > np.maximum(0.6 * matches.share(inside), 0.3)
        rows = np.flatnonzero(capitals & is_capital[matches.owner])
        for row in rows[np.unique(matches.owner[rows], return_index=True)[1]].tolist():
            sentence, node = corpus.texts[matches.rows[row, SENTENCE]], nodes[row]
            written[matches.owner[row]][column] = sentence[corpus.start[node] : corpus.end[node]]
    flags = (each.tolist() for each in edges)
    return [_join(*each) for each in zip(written, commas, *flags, strict=True)]


def _join(
    words: list[str],
    commas: NDArray[np.float64],
    gap_before: bool,
    gap_after: bool,
    is_opener: bool,
) -> str:
    words = [word for word in words if word] + [GAP] * gap_after
    text = f"{GAP} " if gap_before else ""
    for at, word in enumerate(words):
        if at == len(words) - 1 and gap_after:
            text += ", " if is_opener else " "
        elif at:
            has_comma = commas[at] >= (0.25 if word in _OPENS_A_CLAUSE else 0.5)
            text += ", " if has_comma else "" if word in ("'s", "’s") else " "
        is_label = not at and word in _NUMBERED and words[1:2] == [GAP]
        text += word.capitalize() if is_label or word == "i" else word
    return text
