"""Each method's candidates: the shapes of its frequent patterns."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mining import entropy, freqt
from mining.corpus import FIRST_WORD, Corpus
from mining.grammar import BREAK
from mining.options import Options
from mining.shapes import FORM, FORM_SUPPORT, HOLE, Shapes, distinct_rows, read_back
from mining.trees import Nodes

# Words that make a frame although their head varies: not only, the more, if, we, whether.
FRAME_WORDS = (
    "also although and as because both but either enough even far for from how if in just less "
    "more most much neither no nor not on once only or rather same since so such than that then "
    "though to too we when whereas whether which while yet"
).split()
MOST_INNER_GAPS = 2


@dataclass
class Candidates:
    forms: Shapes  # as `read_back` gives them, the best supported first, each shape once
    patterns: int  # how many frequent patterns were found
    kept: int  # and how many of them passed the method's filter

    @property
    def shapes(self) -> Shapes:
        return self.forms[:, FORM:]


def support_for(corpus: Corpus, options: Options) -> int:
    """Grows with the corpus, so that the number of patterns stays about the same."""
    if options.min_support:
        return options.min_support
    if options.method == "best":
        return max(2, round((len(corpus.texts) / 14_000) ** 0.55))
    return max(3, round(len(corpus.texts) / 40_000))


def frame_words(corpus: Corpus) -> NDArray[np.bool_]:
    """Which nodes may hang off a variable head."""
    listed = np.zeros(len(corpus.words), np.bool_)
    listed[[corpus.numbers[word] for word in FRAME_WORDS if word in corpus.numbers]] = True
    return listed[corpus.text.word]


def _forest(corpus: Corpus, label: Nodes, slot_label: Nodes, group: Nodes) -> freqt.Forest:
    text = corpus.text
    side = (np.arange(len(label)) > text.head).astype(np.uint8)
    return freqt.Forest(
        label, slot_label, side, frame_words(corpus), text.head, text.first_child,
        text.next_sibling, group,
    )  # fmt: skip


def _mine(
    corpus: Corpus,
    forest: freqt.Forest,
    bounds: freqt.Bounds,
    passes: Callable[[freqt.Block], NDArray[np.bool_]],
    width: int,
    frames_only: bool = False,
) -> Candidates:
    def use(block: freqt.Block) -> tuple[Shapes, int, int]:
        chosen = passes(block)
        forms = read_back(corpus.text, block, chosen, forest.group, width, frames_only)
        if frames_only:
            is_frame = (forms == HOLE).sum(axis=1) <= MOST_INNER_GAPS
            forms = forms[is_frame & (forms[:, FORM_SUPPORT] >= bounds.min_support - 1)]
        return forms.copy(), len(chosen), int(chosen.sum())

    blocks = freqt.mine(forest, bounds, use)
    forms = np.concatenate([np.empty((0, FORM + width), np.int32), *(each[0] for each in blocks)])
    forms = forms[np.argsort(-forms[:, FORM_SUPPORT], kind="stable")]
    return Candidates(
        forms[distinct_rows(forms[:, FORM:])],
        sum(each[1] for each in blocks),
        sum(each[2] for each in blocks),
    )


def paper_candidates(corpus: Corpus, options: Options) -> Candidates:
    """Subtrees whose slots are leaves, through the entropy filter (Kuzuhara et al.)."""
    text = corpus.text
    slot_label = np.where(text.constituent, len(corpus.words) + text.constituent.astype(int), -1)
    forest = _forest(corpus, text.word, slot_label.astype(np.int32), text.sentence)
    bounds = freqt.Bounds(support_for(corpus, options), most_nodes=14, most_slots=4)

    def passes(block: freqt.Block) -> NDArray[np.bool_]:
        return entropy.is_whole(text, block, options.alpha, options.beta, entropy.new_tally(text))

    return _mine(corpus, forest, bounds, passes, width=28)


def frame_candidates(corpus: Corpus, options: Options, is_general: NDArray[np.bool_]) -> Candidates:
    """Subtrees of general words, whose slots have children, counted in papers.

    A slot without children would add nothing here: the gaps follow from where the words stand.
    """
    text = corpus.text
    label = np.where(is_general[text.word], text.word, np.int32(-1))
    any_head = np.full_like(label, len(corpus.words))
    bounds = freqt.Bounds(support_for(corpus, options), 12, 2, slots_are_leaves=False)

    def passes(block: freqt.Block) -> NDArray[np.bool_]:
        return block.patterns[:, freqt.SLOT_NODES] >> (block.patterns[:, freqt.SIZE] - 1) == 0

    forest = _forest(corpus, label, any_head, corpus.node_paper)
    return _mine(corpus, forest, bounds, passes, width=15, frames_only=True)


def ngram_candidates(corpus: Corpus, options: Options) -> Candidates:
    """Contiguous sequences: the subtrees of chains in which each word heads the next."""
    text = corpus.text
    nodes = np.arange(len(text.word), dtype=np.int32)
    none = np.full_like(nodes, -1)
    forest = _forest(corpus, np.where(text.word < FIRST_WORD, none, text.word), none, text.sentence)
    chains = forest._replace(
        side=np.zeros_like(forest.side),
        head=np.where(text.before[:-1] < BREAK, nodes - 1, none),
        first_child=np.where(text.before[1:] < BREAK, nodes + 1, none),
        next_sibling=none,
    )
    bounds = freqt.Bounds(support_for(corpus, options), most_nodes=10)
    return _mine(corpus, chains, bounds, lambda block: block.patterns[:, freqt.SIZE] > 1, width=11)
