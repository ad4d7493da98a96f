"""A wording's evidence: its sentences with exact spans, what fills its gaps, and its sections."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mining.book.examples import best_first
from mining.book.gaps import Part, describe_gap
from mining.patterns.matches import FIRST, LAST, LEFT_GAP, RIGHT_GAP, RUNS, SENTENCE, TOP, Matches
from mining.patterns.phrasing import Edges
from mining.patterns.shapes import HOLE
from mining.text.lexicon import count_papers
from mining.text.trees import Nodes
from phrasebook.occurrences import OccurrenceTable
from phrasebook.sections import SECTIONS


@dataclass
class Evidence:
    papers: int
    sections: dict[str, int]
    gaps: list[dict[str, Any]]
    table: OccurrenceTable
    sentences: Nodes  # the table's, as numbered in the corpus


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
            described = describe_gap(matches, part, part.head)
            for shape in np.flatnonzero(part.is_in_shape).tolist():
                gaps[shape].append(described[shape])
    papers = np.zeros(len(gaps), np.int64)
    shapes, papers_of_shapes = count_papers(matches.owner, matches.paper)
    papers[shapes] = papers_of_shapes
    rows = map(slice, matches.bounds[:-1].tolist(), matches.bounds[1:].tolist())
    return [
        Evidence(int(papers[n]), sections[n], gaps[n], table[its][:, has_column[n]], sentences[its])
        for n, its in enumerate(rows)
    ]


def _parts(matches: Matches, edges: Edges) -> list[Part]:
    text, rows, shapes = matches.corpus.text, matches.rows, matches.shapes
    first, last, left = rows[:, FIRST], rows[:, LAST], rows[:, LEFT_GAP]
    left_end = np.where(left < 0, first - 1, np.minimum(text.last[left], first - 1))
    parts = [Part(edges.gap_before, np.where(left < 0, first, text.first[left]), left_end, left)]
    run_of_word = np.where(shapes >= 0, np.cumsum(shapes == HOLE, axis=1), -1)
    for run in range(int(run_of_word.max(initial=0)) + 1):
        length = (run_of_word == run).sum(axis=1)
        start = np.maximum(rows[:, RUNS + 2 * run], 0)
        if run:
            gap_start = np.minimum(parts[-1].last + 1, len(text.word) - 1)
            parts.append(Part(length > 0, gap_start, start - 1, rows[:, RUNS + 2 * run + 1]))
        parts.append(Part(length > 0, start, (start + length[matches.owner] - 1).astype(np.int32)))
    # What follows is the words' complement, else the phrase that they lean on, else the rest.
    right, above = rows[:, RIGHT_GAP], text.head[rows[:, TOP]]
    right = np.where((right < 0) & (above > last), above, right)
    end = np.where(right < 0, text.sentence_start[rows[:, SENTENCE] + 1] - 1, text.last[right])
    return [*parts, Part(edges.gap_after, np.minimum(last + 1, len(text.word) - 1), end, right)]
