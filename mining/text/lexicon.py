"""What a corpus and general English say about each word."""

import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from wordfreq import get_frequency_dict

from mining.text.corpus import FIRST_WORD, Corpus
from mining.text.grammar import BREAK
from mining.text.trees import Nodes


@dataclass
class Lexicon:
    """A value for each word number."""

    uses: NDArray[np.int64]
    papers: NDArray[np.int64]
    lemma: Nodes  # its commonest
    tag: Nodes
    digest: NDArray[np.uint64]  # the same in every corpus
    general_frequency: NDArray[np.float64]  # Zipf scale: log10 of its uses in a billion words
    keyness: NDArray[np.float64]  # log10 of how much commoner it is here
    burstiness: NDArray[np.float64]  # residual IDF: high for the topics of a few papers
    capitals: NDArray[np.float64]  # the share of its uses inside a sentence

    @property
    def is_general(self) -> NDArray[np.bool_]:
        """Not a placeholder, a symbol's name or a term that only one field knows."""
        return (self.general_frequency >= 2) & (np.arange(len(self.uses)) >= FIRST_WORD)


def count_papers(keys: NDArray[np.integer], paper: Nodes) -> tuple[NDArray[np.int64], ...]:
    """The different keys, and in how many papers each occurs."""
    papers = int(paper.max(initial=0)) + 1
    pairs = np.sort(keys.astype(np.int64) * papers + paper)
    return np.unique(pairs[np.diff(pairs, prepend=-1) != 0] // papers, return_counts=True)


def _commonest(word: Nodes, value: NDArray[np.integer], size: int) -> Nodes:
    pairs, counts = np.unique(word.astype(np.int64) << 32 | value, return_counts=True)
    pairs = pairs[np.argsort(-counts, kind="stable")]
    words, first = np.unique(pairs >> 32, return_index=True)
    commonest = np.zeros(size, np.int32)
    commonest[words] = pairs[first] & 0xFFFFFFFF
    return commonest


def build_lexicon(corpus: Corpus) -> Lexicon:
    text, size, paper_count = corpus.text, len(corpus.words), len(corpus.paper_ids)
    uses, papers = np.bincount(text.word, minlength=size), np.zeros(size, np.int64)
    words, counts = count_papers(text.word, corpus.node_paper)
    papers[words] = counts
    english = get_frequency_dict("en")
    frequency = np.log10([1 + 1e9 * _frequency(word, english) for word in corpus.words])
    expected = paper_count * -np.expm1(-uses / paper_count)
    inside = text.before[:-1] < BREAK
    return Lexicon(
        uses=uses,
        papers=papers,
        lemma=_commonest(text.word, corpus.lemma, size),
        tag=_commonest(text.word, text.tag, size),
        digest=np.array([zlib.crc32(word.encode()) for word in corpus.words], np.uint64),
        general_frequency=frequency,
        keyness=np.log10(1 + 1e9 * uses / len(text.word)) - frequency,
        burstiness=np.log((expected + 1) / (papers + 1)),
        capitals=np.bincount(text.word[inside & corpus.is_capital], minlength=size)
        / (1 + np.bincount(text.word[inside], minlength=size)),
    )


def _frequency(word: str, english: dict[str, float]) -> float:
    if len(word) == 1 and word not in "ai":
        return 0.0
    if word == "'s":
        return english["its"]
    if word in english:
        return english[word]
    return min(english.get(part, 0.0) for part in word.rstrip(".").split("-")) / 30
