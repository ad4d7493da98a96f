"""Which papers are copies of one another, and which sentences are repeats."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_LONG_TITLE = 25  # letters and digits; "Editorial" names many papers
_LONGEST_ABSTRACT = 25  # sentences
_MOSTLY = 0.6
_CANDIDATES = 5


def keys_of(sentence_keys: bytes) -> NDArray[np.int64]:
    return np.frombuffer(sentence_keys, "<i8")


@dataclass(eq=False)
class Copy:
    """One copy of a paper."""

    title: str
    fingerprint: str
    sentence_keys: bytes
    paper_id: int = 0

    def __post_init__(self) -> None:
        self.keys = keys_of(self.sentence_keys)
        self.size = len(set(self.keys.tolist()))
        letters = re.sub(r"[\W_]+", "", self.title.casefold())
        self.long_title = letters if len(letters) >= _LONG_TITLE else ""

    def is_fuller_than(self, other: "Copy") -> bool:
        return (self.size, self.fingerprint) > (other.size, other.fingerprint)


def is_same_paper(one: Copy, other: Copy) -> bool:
    short, full = sorted((one, other), key=lambda copy: copy.size)
    sentences = set(short.keys.tolist())
    shared = len(sentences.intersection(full.keys.tolist()))
    is_abstract = short.size <= _LONGEST_ABSTRACT and full.size >= 3 * short.size
    # A title alone proves little: readers may take a journal's name for one.
    if one.long_title and one.long_title == other.long_title:
        return is_abstract or shared >= 0.1 * short.size
    if is_abstract:
        opening = full.keys[: 2 * _LONGEST_ABSTRACT].tolist()
        return len(sentences.intersection(opening)) >= max(_MOSTLY * short.size, 3)
    if one.long_title and other.long_title and full.size <= _LONGEST_ABSTRACT:
        return shared == full.size  # Each year's report of a workshop has much the same abstract.
    # Most of the longer one too, or a thesis would swallow the papers that it reprints.
    return shared >= _MOSTLY * short.size and shared >= _MOSTLY**2 * full.size


class Shelf:
    """Different papers, indexed so that a copy of one is found without trying them all."""

    def __init__(self) -> None:
        self.copies: dict[str, Copy] = {}  # by fingerprint
        self._by_title: dict[str, Copy] = {}
        self._by_sentence: dict[int, Copy] = {}

    def add(self, copy: Copy) -> None:
        self.copies[copy.fingerprint] = copy
        if copy.long_title:
            self._by_title[copy.long_title] = copy
        self._by_sentence.update(dict.fromkeys(copy.keys.tolist(), copy))

    def remove(self, copy: Copy) -> None:
        del self.copies[copy.fingerprint]

    def find(self, copy: Copy) -> Copy | None:
        if copy.fingerprint in self.copies:
            return self.copies[copy.fingerprint]
        votes = Counter(filter(None, map(self._by_sentence.get, copy.keys.tolist())))
        candidates = [self._by_title.get(copy.long_title), *dict(votes.most_common(_CANDIDATES))]
        for other in filter(None, candidates):
            if other.fingerprint in self.copies and is_same_paper(copy, other):
                return self.copies[other.fingerprint]
        return None


def find_repeats(papers: Sequence[bytes]) -> list[NDArray[np.bool_]]:
    """For each paper's sentence keys, which sentences came before, in it or in an earlier paper."""
    keys = keys_of(b"".join(papers))
    is_repeat = np.ones(len(keys), np.bool_)
    is_repeat[np.unique(keys, return_index=True)[1]] = False
    return np.split(is_repeat, np.cumsum([len(paper) // 8 for paper in papers], dtype=int))[:-1]
