"""Where shapes stand in a corpus: word for word, and joined in the sentence's tree."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mining.kernels import inner_kernel, stable_order
from mining.patterns.candidates import frame_words
from mining.patterns.matches import (
    FIRST,
    LAST,
    LEFT_DEPENDENT,
    LEFT_GAP,
    LINKS,
    RIGHT_DEPENDENT,
    RIGHT_GAP,
    RUNS,
    SENTENCE,
    SHAPE,
    TOP,
    Matches,
)
from mining.patterns.shapes import HOLE, PADDING, Shapes, gap_head, is_needed
from mining.text.corpus import FIRST_WORD, Corpus, Text
from mining.text.grammar import BREAK
from mining.text.tokens import PLACEHOLDERS, SYMBOL
from mining.text.trees import Nodes

_SYMBOL = PLACEHOLDERS.index(SYMBOL)
_MOST_TRIES = 40  # for one anchor, since frequent words can be placed in very many ways


class _Postings(NamedTuple):
    """The nodes with the nth key are `nodes[bounds[n] : bounds[n + 1]]`, in reading order."""

    keys: NDArray[np.int64]  # sorted, and ending in one above all
    bounds: NDArray[np.int64]
    nodes: Nodes


class _Index(NamedTuple):
    words: _Postings
    pairs: _Postings  # a word and the next
    is_frame_word: NDArray[np.bool_]


class Matcher:
    def __init__(self, corpus: Corpus, method: str = "best") -> None:
        self.corpus = corpus
        # The paper's words join each other directly, and an n-gram's need not join at all.
        self._most_links = {"best": 2, "paper": 0, "ngram": 99}[method]
        self._frames_only = method == "best"  # Each inner gap must hold what the words need.
        words, following = corpus.text.word, np.roll(corpus.text.word, -1)
        by_following = stable_order(following)
        by_pair = by_following[stable_order(words[by_following])]
        self._index = _Index(
            _postings(words, stable_order(words)),
            _postings(pair_key(words, following), by_pair),
            frame_words(corpus),
        )

    def most_matches(self, shapes: Shapes) -> NDArray[np.int64]:
        """How often each shape's rarest word, or pair of words, occurs."""
        anchors = _anchors(self._index, shapes)
        return anchors[:, 3] - anchors[:, 2]

    def find(self, shapes: Shapes) -> Matches:
        shapes = np.ascontiguousarray(shapes)
        anchors = _anchors(self._index, shapes)
        runs = 1 + int((shapes == HOLE).sum(axis=1).max(initial=0))
        text, scratch = self.corpus.text, np.empty((4, 4 * shapes.shape[1] + 8), np.int32)
        blocks: list[Nodes] = []
        done = 0
        while not blocks or done < len(shapes):
            rows = np.empty((len(self.corpus.texts) + 50_000, RUNS + 2 * runs), np.int32)
            count, done = _find(
                text, self._index, shapes, anchors, done, self._most_links, self._frames_only,
                scratch, rows,
            )  # fmt: skip
            blocks.append(rows[:count])
        return Matches(self.corpus, shapes, np.concatenate(blocks))


def pair_key(first: NDArray[np.integer], second: NDArray[np.integer]) -> NDArray[np.int64]:
    return first.astype(np.int64) << 32 | second


def _postings(keys: NDArray[np.integer], nodes: NDArray[np.int64]) -> _Postings:
    keys = keys[nodes]
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    bounds = np.concatenate([starts, [len(keys), len(keys)]])
    return _Postings(
        np.append(keys[starts], np.iinfo(np.int64).max), bounds, nodes.astype(np.int32)
    )


def _anchors(index: _Index, shapes: Shapes) -> NDArray[np.int64]:
    """Each shape's rarest word or pair of words: its column, if it is a pair, and its range."""
    words = shapes.astype(np.int64)
    following = np.roll(words, -1, axis=1)
    is_pair = (words >= 0) & (following >= 0)
    low, high = np.zeros_like(words), np.full_like(words, np.iinfo(np.int32).max)
    for postings, keys, where in (
        (index.words, words, (words >= 0) & ~is_pair),
        (index.pairs, pair_key(words, following), is_pair),
    ):
        wanted, back = np.unique(keys[where], return_inverse=True)  # Sorted keys are found faster.
        at = np.searchsorted(postings.keys, wanted)
        low[where] = postings.bounds[at][back]
        high[where] = postings.bounds[at + (postings.keys[at] == wanted)][back]
    rarest = np.arange(len(shapes)), np.argmin(high - low, axis=1)
    return np.column_stack([rarest[1], is_pair[rarest], low[rarest], high[rarest]])


@inner_kernel
def _find(
    text: Text,
    index: _Index,
    shapes: Shapes,
    anchors: NDArray[np.int64],
    done: int,
    most_links: int,
    frames_only: bool,
    scratch: Nodes,
    rows: Nodes,
) -> tuple[int, int]:
    """Match shapes from `done` on while `rows` is sure to have room. Returns both new counts."""
    width = shapes.shape[1]
    run_column, run_length, starts, nodes = scratch[0], scratch[1], scratch[2], scratch[3]
    count = 0
    while done < len(shapes) and count + len(text.paper) < len(rows):
        shape, anchor = shapes[done], anchors[done, 0]
        runs = anchored_run = 0
        for column in range(width):
            if shape[column] == PADDING:
                break
            if column == 0 or shape[column - 1] == HOLE:
                run_column[runs], run_length[runs] = column, 0
                runs += 1
            run_length[runs - 1] += shape[column] != HOLE
            if column == anchor:
                anchored_run = runs - 1
        places = index.pairs.nodes if anchors[done, 1] else index.words.nodes
        matched = -1
        for place in places[anchors[done, 2] : anchors[done, 3]]:
            fixed, sentence = place - anchor + run_column[anchored_run], text.sentence[place]
            first, end = text.sentence_start[sentence], text.sentence_start[sentence + 1]
            if sentence == matched or not first <= fixed <= end - run_length[anchored_run]:
                continue
            if not _stands(text, shape, run_column[anchored_run], fixed):
                continue
            # Place the other runs from left to right, going back when one finds no place.
            run, tries, fewest_links = 0, 0, most_links + 1
            starts[0] = first - 1
            while run >= 0 and tries < _MOST_TRIES and fewest_links:
                start = starts[run] + 1
                latest = (fixed - 1 if run < anchored_run else end) - run_length[run]
                if run == anchored_run:
                    start, latest = max(start, fixed), fixed
                while start <= latest and not _stands(text, shape, run_column[run], start):
                    start += 1
                starts[run] = start
                if start > latest:
                    run -= 1
                elif run + 1 < runs:
                    starts[run + 1] = start + run_length[run]
                    run += 1
                else:
                    tries += 1
                    links = _try(
                        text, index.is_frame_word, starts, run_length, runs, fewest_links - 1,
                        frames_only, nodes, rows[count],
                    )  # fmt: skip
                    if links >= 0:
                        fewest_links = links
            if fewest_links <= most_links:
                rows[count, SHAPE], rows[count, SENTENCE] = done, sentence
                matched = sentence
                count += 1
        done += 1
    return count, done


@inner_kernel
def _stands(text: Text, shape: Nodes, column: int, node: int) -> bool:
    """Whether the run of words that starts at `column` stands at `node`."""
    if text.word[node] != shape[column]:
        return False
    while shape[column + 1] >= 0:
        column, node = column + 1, node + 1
        if text.before[node] >= BREAK or text.word[node] != shape[column]:
            return False
    return True


@inner_kernel
def _holds(nodes: Nodes, size: int, node: int) -> bool:
    found = False
    for at in range(size):
        found |= nodes[at] == node
    return found


@inner_kernel
def _try(
    text: Text,
    is_frame_word: NDArray[np.bool_],
    starts: Nodes,
    run_length: Nodes,
    runs: int,
    most_links: int,
    frames_only: bool,
    nodes: Nodes,
    row: Nodes,
) -> int:
    """Describe one placing of the runs in `row` and return its links, or -1 if it is no match."""
    words = 0
    for run in range(runs):
        for node in range(starts[run], starts[run] + run_length[run]):
            nodes[words] = node
            words += 1
    size, links = words, 0
    while True:  # Add the head of the smallest loose piece, until there is one piece.
        pieces, top, smallest = 0, -1, len(text.word)
        for at in range(size):
            node = nodes[at]
            if not _holds(nodes, size, text.head[node]):
                pieces += 1
                if text.head[node] >= 0 or top < 0:
                    extent = text.last[node] - text.first[node]
                    if extent < smallest or text.head[top] < 0:
                        top, smallest = node, extent
        if pieces == 1:
            break
        link = text.head[top]
        if link < 0 or size == len(nodes):
            return -1
        if text.word[link] >= FIRST_WORD:
            links += 1
            if links > most_links or (runs > 1 and not is_frame_word[top]):
                return -1
        nodes[size] = link
        size += 1
    for run in range(1, runs):
        node = starts[run - 1] + run_length[run - 1]
        gap = gap_head(text, nodes, words, size, node, starts[run])
        while text.word[node] == _SYMBOL:
            node += 1
        if (gap < 0 and frames_only) or node == starts[run]:  # Signs alone fill no gap.
            return -1
        nodes[len(nodes) - run] = gap
    for column in range(LEFT_GAP, len(row)):
        row[column] = -1
    for run in range(runs):
        row[RUNS + 2 * run] = starts[run]
        if run:
            row[RUNS + 2 * run + 1] = nodes[len(nodes) - run]
    row[FIRST], row[LAST], row[TOP], row[LINKS] = nodes[0], nodes[words - 1], top, links
    _describe_edges(text, nodes, words, size, row)
    return links


@inner_kernel
def _describe_edges(text: Text, nodes: Nodes, words: int, size: int, row: Nodes) -> None:
    first, last = row[FIRST], row[LAST]
    for at in range(size):
        node = text.first_child[nodes[at]] if at < words else nodes[at]
        while node >= 0:
            fills_gap = at >= words or is_needed(text, node)
            if node < first:
                row[LEFT_DEPENDENT] = max(row[LEFT_DEPENDENT], node)
                if fills_gap:
                    row[LEFT_GAP] = max(row[LEFT_GAP], node)
            elif node > last:
                if not 0 <= row[RIGHT_DEPENDENT] < node:
                    row[RIGHT_DEPENDENT] = node
                if fills_gap and not 0 <= row[RIGHT_GAP] < node:
                    row[RIGHT_GAP] = node
            node = text.next_sibling[node] if at < words else -1
