"""A collection's parsed sentences, joined into flat arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mining.text import parsing, trees
from mining.text.grammar import SENTENCE_START, SPACE, tags
from mining.text.tokens import PLACEHOLDERS
from mining.text.trees import Labels, Nodes
from phrasebook.sections import SECTIONS

FIRST_WORD = len(PLACEHOLDERS)  # Lower word numbers are placeholders.


@dataclass
class ParsedPaper:
    id: int
    sentence_ids: list[int]
    texts: list[str]
    sections: list[str]
    is_repeat: list[bool]
    parse: bytes


class Text(NamedTuple):
    """What the kernels read: a value for each node (a word), in reading order."""

    word: Nodes
    tag: Labels
    relation: Labels
    constituent: Labels
    before: Labels  # `grammar.SPACE`, `COMMA`...; one longer, as if another sentence followed
    head: Nodes  # -1 at a root
    first_child: Nodes
    next_sibling: Nodes
    first: Nodes  # of the node's subtree
    last: Nodes
    sentence: Nodes
    # A value for each sentence:
    sentence_start: Nodes  # one longer
    paper: Nodes
    section: Labels


@dataclass(eq=False)
class Corpus:
    text: Text
    lemma: Nodes  # for each node
    is_capital: NDArray[np.bool_]
    start: NDArray[np.uint16]  # in the sentence's characters
    end: NDArray[np.uint16]
    words: list[str]  # Words and lemmas, by number.
    texts: list[str]
    sentence_ids: Nodes
    paper_ids: Nodes

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def node_paper(self) -> Nodes:
        return self.text.paper[self.text.sentence]


def build_corpus(papers: Iterable[ParsedPaper]) -> Corpus:
    """Repeated sentences are left out."""
    numbers = {word: number for number, word in enumerate(PLACEHOLDERS)}
    section_numbers = {name: number for number, name in enumerate(SECTIONS)}
    blocks, forms = [np.empty(0, parsing.NODE)], [np.empty((0, 2), np.int32)]
    texts: list[str] = []
    rows, paper_ids = [], []
    for number, paper in enumerate(papers):
        parse = parsing.unpack(paper.parse)
        counts = ~np.array(paper.is_repeat, np.bool_)
        blocks.append(parse.nodes[np.repeat(counts, parse.lengths)])
        known = [numbers.setdefault(word, len(numbers)) for form in parse.forms for word in form]
        forms.append(np.array(known, np.int32).reshape(-1, 2)[blocks[-1]["form"]])
        paper_ids.append(paper.id)
        lengths = parse.lengths.tolist()
        for at in np.flatnonzero(counts).tolist():
            section = section_numbers[paper.sections[at]]
            rows.append((paper.sentence_ids[at], number, section, lengths[at]))
            texts.append(paper.texts[at])

    nodes = np.concatenate(blocks)
    word, lemma = np.concatenate(forms).T.copy()
    sentence_ids, paper_numbers, sections, sizes = np.array(rows, np.int32).reshape(-1, 4).T.copy()
    return Corpus(
        text=_text(
            nodes, word, numbers.get("the", -1), sizes, paper_numbers, sections.astype(np.uint8)
        ),
        lemma=lemma,
        is_capital=nodes["is_capital"].copy(),
        start=nodes["start"].copy(),
        end=nodes["end"].copy(),
        words=list(numbers),
        texts=texts,
        sentence_ids=sentence_ids,
        paper_ids=np.array(paper_ids, np.int32),
    )


def _text(
    nodes: NDArray[np.void], word: Nodes, the: int, sizes: Nodes, paper: Nodes, section: Labels
) -> Text:
    sentence_start = np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
    head = np.arange(len(nodes), dtype=np.int32) + nodes["head"]
    head[nodes["head"] == 0] = -1
    tag, relation = nodes["tag"].copy(), nodes["relation"].copy()
    trees.rehead(head, relation, tag, sentence_start)
    sentence = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    is_comparative = tags("JJR RBR")[tag] & (nodes["before"] == SPACE)
    openings = np.flatnonzero((word[:-1] == the) & is_comparative[1:])
    trees.mend_correlatives(head, relation, openings, sentence, nodes["before"])
    return Text(
        word,
        tag,
        relation,
        trees.constituents(head, relation, tag),
        np.append(nodes["before"], np.uint8(SENTENCE_START)),
        head,
        *trees.child_links(head),
        *trees.extents(head),
        sentence,
        sentence_start,
        paper,
        section,
    )
