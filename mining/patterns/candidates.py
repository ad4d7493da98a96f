"""Each method's candidates: the shapes of its frequent patterns."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mining.options import Options
from mining.patterns import entropy, freqt
from mining.patterns.shapes import FORM, FORM_SUPPORT, HOLE, Shapes, distinct_rows, read_back
from mining.text.corpus import FIRST_WORD, Corpus
from mining.text.grammar import BREAK
from mining.text.trees import Nodes
from phrasebook.errors import UserError

# Words that make a frame although their head varies: not only, the more, if, we, whether.
FRAME_WORDS = (
    "also although and another as because both but can do does either enough even far first for "
    "former from how if in it just latter less main may more most much neither no nor not on once "
    "one only or other our rather same second since so still such than that then though to too we "
    "when whereas whether which while will yet"
).split()
MOST_INNER_GAPS = 2
_OPENING_WORDS = 7
_MOST_PATTERNS = 20_000_000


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
        return max(2, round((len(corpus.texts) / 28_000) ** 0.65))
    return max(3, round(len(corpus.texts) / 40_000))


def frame_words(corpus: Corpus) -> NDArray[np.bool_]:
    """Which nodes may hang off a variable head."""
    listed = np.zeros(len(corpus.words), np.bool_)
    listed[[corpus.numbers[word] for word in FRAME_WORDS if word in corpus.numbers]] = True
    is_listed = listed[corpus.text.word]
    is_article = corpus.text.word == corpus.numbers.get("the", -1)
    return is_listed | (is_article & np.roll(is_listed, -1))  # the same … as …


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
    def use(block: freqt.Block) -> Candidates:
        chosen = passes(block)
        forms = read_back(corpus.text, block, chosen, forest.group, width, frames_only)
        if frames_only:
            is_frame = (forms == HOLE).sum(axis=1) <= MOST_INNER_GAPS
            forms = forms[is_frame & (forms[:, FORM_SUPPORT] >= max(2, bounds.min_support - 1))]
        return Candidates(forms.copy(), len(chosen), int(chosen.sum()))

    nothing = Candidates(np.empty((0, FORM + width), np.int32), 0, 0)
    return _joined([nothing, *freqt.mine(forest, bounds, use)])


def _joined(parts: list[Candidates]) -> Candidates:
    forms = np.concatenate([part.forms for part in parts])
    forms = forms[np.argsort(-forms[:, FORM_SUPPORT], kind="stable")]
    return Candidates(
        forms[distinct_rows(forms[:, FORM:])],
        sum(part.patterns for part in parts),
        sum(part.kept for part in parts),
    )


def paper_candidates(corpus: Corpus, options: Options) -> Candidates:
    """Subtrees whose slots are leaves, through the entropy filter (Kuzuhara et al.)."""
    text = corpus.text
    slot_label = np.where(text.constituent, len(corpus.words) + text.constituent.astype(int), -1)
    forest = _forest(corpus, text.word, slot_label.astype(np.int32), text.sentence)
    bounds = freqt.Bounds(support_for(corpus, options), 14, 4, most_patterns=_MOST_PATTERNS)

    def passes(block: freqt.Block) -> NDArray[np.bool_]:
        return entropy.is_whole(text, block, options.alpha, options.beta, entropy.new_tally(text))

    try:
        return _mine(corpus, forest, bounds, passes, width=28)
    except freqt.TooManyPatterns:
        raise UserError(
            f"There are over {_MOST_PATTERNS:,} frequent patterns. "
            f"Raise --min-support above {bounds.min_support}."
        ) from None


def frame_candidates(corpus: Corpus, options: Options, is_general: NDArray[np.bool_]) -> Candidates:
    """Subtrees of general words, whose slots have children, counted in papers.

    A slot without children would add nothing here: the gaps follow from where the words stand.
    """
    text = corpus.text
    label = np.where(is_general[text.word], text.word, np.int32(-1))
    any_head = np.full_like(label, len(corpus.words))
    budget = min(_MOST_PATTERNS // 3, 300_000 + len(label))
    bounds = freqt.Bounds(support_for(corpus, options), 12, 2, False, budget)

    def passes(block: freqt.Block) -> NDArray[np.bool_]:
        return block.patterns[:, freqt.SLOT_NODES] >> (block.patterns[:, freqt.SIZE] - 1) == 0

    forest = _forest(corpus, label, any_head, corpus.node_paper)
    while True:
        try:
            frames = _mine(corpus, forest, bounds, passes, width=15, frames_only=True)
            break
        except freqt.TooManyPatterns:  # Near-copies of papers: settle for shorter frames.
            bounds = bounds._replace(most_nodes=bounds.most_nodes * 2 // 3 or 1)
    # A sentence's opening words are often a formula that is no subtree: "we propose a novel …".
    is_early = np.arange(len(label)) - text.sentence_start[text.sentence] < _OPENING_WORDS
    chains = _chains(corpus, np.where(is_early, label, np.int32(-1)), corpus.node_paper)
    openings = _mine(corpus, chains, freqt.Bounds(bounds.min_support), _is_a_phrase, width=15)
    return _joined([frames, openings])


def ngram_candidates(corpus: Corpus, options: Options) -> Candidates:
    word = corpus.text.word
    chains = _chains(corpus, np.where(word < FIRST_WORD, np.int32(-1), word), corpus.text.sentence)
    bounds = freqt.Bounds(support_for(corpus, options), most_nodes=10)
    return _mine(corpus, chains, bounds, _is_a_phrase, width=11)


def _chains(corpus: Corpus, label: Nodes, group: Nodes) -> freqt.Forest:
    """Trees in which each word heads the next, so that their subtrees are n-grams."""
    nodes, is_joined = np.arange(len(label), dtype=np.int32), corpus.text.before < BREAK
    none = np.full_like(nodes, -1)
    return _forest(corpus, label, none, group)._replace(
        side=np.zeros(len(label), np.uint8),
        head=np.where(is_joined[:-1], nodes - 1, none),
        first_child=np.where(is_joined[1:], nodes + 1, none),
        next_sibling=none,
    )


def _is_a_phrase(block: freqt.Block) -> NDArray[np.bool_]:
    return block.patterns[:, freqt.SIZE] > 1
