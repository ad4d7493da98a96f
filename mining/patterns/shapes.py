"""A shape is a wording's words and inner gaps as a row of numbers, padded on the right."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mining.kernels import inner_kernel, kernel
from mining.patterns.freqt import END, SIZE, SLOT_NODES, START, Block, nodes_of
from mining.text.corpus import FIRST_WORD, Corpus, Text
from mining.text.grammar import BREAK, IS_COMPLEMENT, RELATIONS, relations
from mining.text.tokens import NUMBER, PLACEHOLDERS, tokenize
from mining.text.trees import Nodes
from phrasebook.wordings import GAP

Shapes = NDArray[np.int32]
HOLE, PADDING = -1, -2  # an inner gap; no word
# `read_back` puts these columns before each shape.
FORM_SUPPORT, GAP_BEFORE, GAP_AFTER, FORM = range(4)
_NAMES_ITS_HEAD = relations("appos relcl")  # the term … refers to; the reason … is that
_ADJECTIVE = RELATIONS.index("amod")
_NUMBER = PLACEHOLDERS.index(NUMBER)


def terms_of(text: str) -> tuple[str, ...]:
    """A wording's words, as the corpus has them, and its inner gaps."""
    tokens = tokenize(text.strip(f"{GAP} ,"))
    return tuple(GAP if token.parsed_as == GAP else token.word for token in tokens if token.word)


def shapes_of(corpus: Corpus, wordings: Sequence[Sequence[str]]) -> Shapes:
    """A word that the corpus lacks gets a number that no node has."""
    shapes = np.full((len(wordings), 1 + max(map(len, wordings), default=1)), PADDING, np.int32)
    number, unknown = corpus.numbers.get, len(corpus.words)
    for shape, terms in zip(shapes, wordings, strict=True):
        shape[: len(terms)] = [HOLE if term == GAP else number(term, unknown) for term in terms]
    return shapes


def terms_in(corpus: Corpus, shapes: Shapes) -> list[tuple[str, ...]]:
    names = [*corpus.words, GAP]
    return [tuple(names[word] for word in row if word != PADDING) for row in shapes.tolist()]


def distinct_rows(shapes: Shapes) -> NDArray[np.intp]:
    """The first row of each different shape."""
    rows = np.ascontiguousarray(shapes).view(f"V{shapes.itemsize * shapes.shape[1]}")
    return np.sort(np.unique(rows, return_index=True)[1])


@inner_kernel
def is_needed(text: Text, node: int) -> bool:
    """Whether a dependent, left out of a wording, leaves a gap that a writer must fill."""
    return IS_COMPLEMENT[text.relation[node]] or text.word[node] == _NUMBER


@inner_kernel
def gap_head(text: Text, nodes: Nodes, words: int, size: int, first: int, end: int) -> int:
    """The node that makes `first` to `end` an inner gap and not a mere modifier, or -1.

    `nodes` holds the wording's `words` and then, up to `size`, the variable nodes that join them.
    """
    for at in range(size):
        if at < words:
            child = text.first_child[nodes[at]]
            while child >= 0:
                relation = text.relation[child]
                # Only in a long frame is a modifier worth a gap: "plays a … role in …".
                counts = _NAMES_ITS_HEAD[relation] or (relation == _ADJECTIVE and words >= 4)
                if first <= child < end and (counts or is_needed(text, child)):
                    return child
                child = text.next_sibling[child]
        elif first <= nodes[at] < end:
            return nodes[at]
    return -1


@kernel
def read_back(
    text: Text, block: Block, chosen: NDArray[np.bool_], group: Nodes, width: int, frames_only: bool
) -> Shapes:
    """The word order that most occurrences of each chosen pattern have, with its support.

    With `frames_only`, every order in which each inner gap is needed, as `take … into account`
    beside `take into account …`.
    """
    nodes, ordered = np.empty(64, np.int32), np.empty(64, np.int32)
    form = np.empty(FORM + 128, np.int32)
    most_forms = 6  # Rarer ones are parsing accidents.
    forms = np.empty((len(chosen) * (most_forms if frames_only else 1), FORM + width), np.int32)
    seen = np.empty((most_forms, FORM + width), np.int32)
    last_group = np.empty(most_forms, np.int32)
    count = 0
    for number in np.flatnonzero(chosen):
        size, slots = block.patterns[number, SIZE], block.patterns[number, SLOT_NODES]
        kinds = 0
        for row in range(block.patterns[number, START], block.patterns[number, END]):
            nodes_of(block.occurrences, row, size, nodes)
            words = _order(text, nodes, size, slots, ordered)
            if not words or not _write(text, ordered, words, size, frames_only, width, form):
                continue
            kind = 0
            while kind < kinds and not _same(seen[kind], form):
                kind += 1
            if kind == most_forms:
                continue
            if kind == kinds:
                for column in range(FORM + width):
                    seen[kind, column] = form[column]
                seen[kind, FORM_SUPPORT], last_group[kind] = 0, -1
                kinds += 1
            seen[kind, FORM_SUPPORT] += last_group[kind] != group[nodes[0]]
            last_group[kind] = group[nodes[0]]
        for kind in range(kinds):
            if frames_only or kind == np.argmax(seen[:kinds, FORM_SUPPORT]):
                for column in range(FORM + width):
                    forms[count, column] = seen[kind, column]
                count += 1
    return forms[:count]


@inner_kernel
def _order(text: Text, nodes: Nodes, size: int, slots: int, ordered: Nodes) -> int:
    """Put the words first, in reading order, then the slots and placeholders. Counts the words."""
    words, others = 0, size
    for at in range(size):
        node = nodes[at]
        if slots >> at & 1 or text.word[node] < FIRST_WORD:
            others -= 1
            ordered[others] = node
            continue
        place = words
        while place and ordered[place - 1] > node:
            ordered[place] = ordered[place - 1]
            place -= 1
        ordered[place] = node
        words += 1
    return words


@inner_kernel
def _write(
    text: Text, nodes: Nodes, words: int, size: int, frames_only: bool, width: int, form: Nodes
) -> bool:
    form[GAP_BEFORE] = form[GAP_AFTER] = 0
    for at in range(words, size):
        form[GAP_BEFORE] |= nodes[at] < nodes[0]
        form[GAP_AFTER] |= nodes[at] > nodes[words - 1]
    end = FORM
    for at in range(words):
        node = nodes[at]
        if at and node > nodes[at - 1] + 1:
            if frames_only and gap_head(text, nodes, words, size, nodes[at - 1] + 1, node) < 0:
                return False
            form[end] = HOLE
            end += 1
        elif at and text.before[node] >= BREAK:
            return False
        form[end] = text.word[node]
        end += 1
    for column in range(end, FORM + width):
        form[column] = PADDING
    return end < FORM + width


@inner_kernel
def _same(known: Nodes, form: Nodes) -> bool:
    column = FORM
    while known[column] == form[column] and known[column] != PADDING:
        column += 1
    return known[column] == form[column]
