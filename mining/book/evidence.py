"""A wording's evidence: its sentences with exact spans, what fills its gaps, and its sections."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mining.book.examples import best_first
from mining.patterns.matches import FIRST, LAST, LEFT_GAP, RIGHT_GAP, RUNS, SENTENCE, TOP, Matches
from mining.patterns.phrasing import Edges
from mining.patterns.shapes import HOLE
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
from phrasebook.occurrences import OccurrenceTable
from phrasebook.sections import SECTIONS

_LONGEST_FILLER, _MOST_FILLERS = 5, 8


@dataclass
class Evidence:
    papers: int
    sections: dict[str, int]
    gaps: list[dict[str, Any]]
    table: OccurrenceTable
    sentences: Nodes  # the table's, as numbered in the corpus


class _Part(NamedTuple):
    """A run of words or a gap. It covers nodes `first` to `last`; `last` is less if it is empty."""

    is_in_shape: NDArray[np.bool_]
    first: Nodes  # for each row
    last: Nodes
    head: Nodes | None = None  # of a gap


def gather(matches: Matches, edges: Edges, flaws: NDArray[np.float32]) -> list[Evidence]:
    matches = Matches(
        matches.corpus, matches.shapes, matches.rows[best_first(matches, edges, flaws)]
    )
    corpus, sentences = matches.corpus, matches.rows[:, SENTENCE].copy()
    parts = _parts(matches, edges)
    columns = [corpus.sentence_ids[sentences], corpus.paper_ids[matches.paper]]
    for part in parts:
        start = corpus.start[part.first]
        columns += [start, np.where(part.last < part.first, start, corpus.end[part.last])]
    table = np.column_stack(columns).astype(np.int32)
    has_part = np.column_stack([part.is_in_shape for part in parts])
    has_column = np.column_stack(
        [np.ones((len(has_part), 2), bool), np.repeat(has_part, 2, axis=1)]
    )

    sections: list[dict[str, int]] = [{} for _ in matches.shapes]
    names = list(SECTIONS)
    keys = matches.owner * len(names) + corpus.text.section[sentences]
    for key, papers in np.column_stack(count_papers(keys, matches.paper)).tolist():
        sections[key // len(names)][names[key % len(names)]] = papers
    gaps: list[list[dict[str, Any]]] = [[] for _ in matches.shapes]
    for part in parts:
        if part.head is not None:
            kinds, fillers = _kinds(matches, part, part.head), _fillers(matches, part)
            for shape in np.flatnonzero(part.is_in_shape).tolist():
                gaps[shape].append({"kind": kinds[shape], "fillers": fillers[shape]})
    papers = np.zeros(len(gaps), np.int64)
    shapes, papers_of_shapes = count_papers(matches.owner, matches.paper)
    papers[shapes] = papers_of_shapes
    rows = map(slice, matches.bounds[:-1].tolist(), matches.bounds[1:].tolist())
    return [
        Evidence(int(papers[n]), sections[n], gaps[n], table[its][:, has_column[n]], sentences[its])
        for n, its in enumerate(rows)
    ]


def _parts(matches: Matches, edges: Edges) -> list[_Part]:
    text, rows, shapes = matches.corpus.text, matches.rows, matches.shapes
    first, last, left = rows[:, FIRST], rows[:, LAST], rows[:, LEFT_GAP]
    left_end = np.where(left < 0, first - 1, np.minimum(text.last[left], first - 1))
    parts = [_Part(edges.gap_before, np.where(left < 0, first, text.first[left]), left_end, left)]
    run_of_word = np.where(shapes >= 0, np.cumsum(shapes == HOLE, axis=1), -1)
    for run in range(int(run_of_word.max(initial=0)) + 1):
        length = (run_of_word == run).sum(axis=1)
        start = np.maximum(rows[:, RUNS + 2 * run], 0)
        if run:
            gap_start = np.minimum(parts[-1].last + 1, len(text.word) - 1)
            parts.append(_Part(length > 0, gap_start, start - 1, rows[:, RUNS + 2 * run + 1]))
        parts.append(_Part(length > 0, start, (start + length[matches.owner] - 1).astype(np.int32)))
    # What follows is the words' complement, else the phrase that they lean on, else the rest.
    right, above = rows[:, RIGHT_GAP], text.head[rows[:, TOP]]
    right = np.where((right < 0) & (above > last), above, right)
    end = np.where(right < 0, text.sentence_start[rows[:, SENTENCE] + 1] - 1, text.last[right])
    return [*parts, _Part(edges.gap_after, np.minimum(last + 1, len(text.word) - 1), end, right)]


def _kinds(matches: Matches, gap: _Part, head: Nodes) -> list[str]:
    """Each shape's commonest kind of filler."""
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
        "adjective": (IS_ADJECTIVE | IS_ADVERB)[text.tag[head]],
        "noun-phrase": phrase == Constituent.NP,
    }
    names = list(GAP_KINDS)
    kinds = np.select(list(rules.values()), list(map(names.index, rules)), names.index("other"))
    shares = matches.shares(kinds, len(names))
    shares[:, names.index("other")] /= 4  # mostly the parser's mistakes
    return [names[kind] for kind in shares.argmax(axis=1).tolist()]


def _fillers(matches: Matches, gap: _Part) -> list[list[list[Any]]]:
    """Each shape's commonest short fillers, with their papers."""
    corpus: Corpus = matches.corpus
    text, length = corpus.text, gap.last - gap.first + 1
    rows = np.flatnonzero(
        gap.is_in_shape[matches.owner] & (length > 0) & (length <= _LONGEST_FILLER)
    )
    keys, is_plain = matches.owner[rows].astype(np.uint64), np.ones(len(rows), bool)
    is_plain &= ~tags("WDT WP")[text.tag[gap.first[rows]]]  # "which" stands for something else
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
        fillers[shape].append([written, count])
    return fillers
