"""What goes in a gap: its kind, and its commonest fillers."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mining.patterns.matches import SENTENCE, Matches
from mining.text.corpus import FIRST_WORD, Corpus, Text
from mining.text.grammar import (
    BREAK,
    IS_ADJECTIVE,
    IS_ADVERB,
    IS_FINITE,
    IS_VERB,
    Constituent,
    tags,
)
from mining.text.lexicon import count_papers
from mining.text.tokens import CITATION, NUMBER, PLACEHOLDERS
from mining.text.trees import Nodes
from phrasebook.gaps import GAP_KINDS

_LONGEST_FILLER, _MOST_FILLERS = 5, 8
_PLAIN_WORDS = re.compile(r"[a-z]+(?: [a-z]{2,}){0,2}")
_KINDS = list(GAP_KINDS)
_OTHER = _KINDS.index("other")


class Part(NamedTuple):
    """A run of words or a gap. It covers nodes `first` to `last`; `last` is less if it is empty."""

    is_in_shape: NDArray[np.bool_]
    first: Nodes  # for each row
    last: Nodes
    head: Nodes | None = None  # of a gap


def describe_gap(matches: Matches, gap: Part, head: Nodes) -> list[dict[str, Any]]:
    """For each shape, an item of `Wording.gaps`. A kind is named only if most sentences have it."""
    kinds = _kinds(matches, gap, head)
    shares = matches.shares(kinds, len(_KINDS))
    shares[:, _OTHER] /= 4  # mostly the parser's mistakes
    usual = np.where(shares.max(axis=1) > 0.55 * shares.sum(axis=1), shares.argmax(axis=1), _OTHER)
    is_typical = (kinds == usual[matches.owner]) | (usual == _OTHER)[matches.owner]
    fillers = _fillers(matches, gap, is_typical & gap.is_in_shape[matches.owner])
    return [
        {"kind": _KINDS[kind], "fillers": its} for kind, its in zip(usual, fillers, strict=True)
    ]


def _kinds(matches: Matches, gap: Part, head: Nodes) -> NDArray[np.int64]:
    text: Text = matches.corpus.text
    phrase, opening = text.constituent[head], text.tag[gap.first]
    opening = np.where(IS_ADVERB[opening], text.tag[np.minimum(gap.first + 1, gap.last)], opening)
    is_verbal = IS_VERB[text.tag[head]] | (phrase == Constituent.SBAR)
    rules = {
        "other": (head < 0) | (gap.last < gap.first),
        "number": text.word[head] == PLACEHOLDERS.index(NUMBER),
        "citation": text.word[head] == PLACEHOLDERS.index(CITATION),
        "verb": is_verbal & tags("VB")[opening],
        "ing-form": is_verbal & tags("VBG")[opening] & (phrase != Constituent.S),
        "participle": is_verbal & tags("VBN")[opening] & (head <= gap.first + 1),
        "verb-phrase": is_verbal & IS_FINITE[opening],
        "clause": is_verbal,
        "prepositional-phrase": phrase == Constituent.PP,
        "adjective": IS_ADJECTIVE[text.tag[head]],
        "adverb": IS_ADVERB[text.tag[head]],
        "noun-phrase": phrase == Constituent.NP,
    }
    return np.select(list(rules.values()), list(map(_KINDS.index, rules)), _OTHER)


def _fillers(matches: Matches, gap: Part, is_typical: NDArray[np.bool_]) -> list[list[list[Any]]]:
    """Each shape's commonest short fillers, with their papers."""
    corpus: Corpus = matches.corpus
    text, length = corpus.text, gap.last - gap.first + 1
    rows = np.flatnonzero(is_typical & (length > 0) & (length <= _LONGEST_FILLER))
    keys, is_plain = matches.owner[rows].astype(np.uint64), np.ones(len(rows), bool)
    # A pronoun shows nothing, and an ending such as "and" or "of" is the parser's mistake.
    is_plain &= ~tags("CC DT IN PRP TO WDT WP")[text.tag[gap.last[rows]]]
    for place in range(_LONGEST_FILLER):
        nodes, inside = np.minimum(gap.first[rows] + place, gap.last[rows]), place < length[rows]
        is_plain &= text.word[nodes] >= FIRST_WORD
        is_plain &= (nodes == gap.first[rows]) | (text.before[nodes] < BREAK)
        keys = keys * np.uint64(0x100000001B3) + (text.word[nodes] * inside).astype(np.uint64)
    rows = rows[is_plain]
    _, example, filler = np.unique(keys[is_plain], return_index=True, return_inverse=True)
    papers, rows = count_papers(filler, matches.paper[rows])[1], rows[example]
    order = np.lexsort([rows, -papers, matches.owner[rows]])
    rows, papers = rows[order], papers[order]
    owner = matches.owner[rows]
    rank = np.arange(len(rows)) - np.searchsorted(owner, owner)
    shown = (rank < 3) | ((rank < _MOST_FILLERS) & (papers > 1))
    fillers: list[list[list[Any]]] = [[] for _ in matches.shapes]
    first, last = gap.first[rows], gap.last[rows]
    is_lowered = (text.before[first] >= BREAK) & ~tags("NNP NNPS")[text.tag[first]]
    columns = [owner, matches.rows[rows, SENTENCE], corpus.start[first], corpus.end[last], papers]
    for shape, sentence, start, end, count, lower in np.column_stack([*columns, is_lowered])[
        shown
    ].tolist():
        written = corpus.texts[sentence][start:end]
        if lower and not written[1:2].isupper():
            written = written[0].lower() + written[1:]
        # One paper's own terms help nobody, and nor does a variable's name.
        if len(written) > 2 and (count > 1 or _PLAIN_WORDS.fullmatch(written)):
            fillers[shape].append([written, count])
    return fillers
