"""Misspellings that need no context: one slip away from a word that many papers use."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import OSA

from phrasebook.drafts.edits import Text, doubtful_words
from phrasebook.drafts.grammar import are_spelling_variants
from phrasebook.drafts.reference import Reference, general_english

SHORTEST = 6  # letters; shorter words are too often a field's own
TIMES_COMMONER = 100  # in general English
PAPERS_SHARE = 0.03
A_TERM = 3  # uses in one draft


def misspellings(reference: Reference, text: Text) -> Iterator[tuple[int, str]]:
    """Each one's position, and the word that was meant."""
    times = Counter(text.tokens)
    meant = {word: _meant(reference, word) for word in doubtful_words(text) if times[word] < A_TERM}
    for at in np.flatnonzero(text.is_editable).tolist():
        if word := meant.get(text.tokens[at]):
            yield at, word


def _meant(reference: Reference, word: str) -> str:
    if len(word) < SHORTEST or not word.isascii() or not word.isalpha():
        return ""
    english, words = general_english(), reference.counts.words
    fewest = max(10 * words.papers([word]), PAPERS_SHARE * reference.most_papers)
    for number in reference.respellings(word):
        other = words.tokens[number]
        if (
            OSA.distance(word, other) == 1
            and reference.word_papers[number] > fewest
            and english.get(other, 0) > TIMES_COMMONER * english.get(word, 1e-8)
            # Another ending makes another word: `abundances`, `synapse`.
            and word[-1] == other[-1]
            and (word not in english or _is_usual_slip(word, other))
            and not are_spelling_variants(word, other)
        ):
            return other
    return ""


def _is_usual_slip(wrong: str, right: str) -> bool:
    """As in `recieve`, `seperate`, `ocurred` or `enviroment`, but not `vesicle` or `phages`."""

    def consonants(word: str) -> str:
        return re.sub(r"(.)\1", r"\1", re.sub("[aeiou]", "", word))

    is_long_and_short_of_one = 9 <= len(wrong) < len(right)
    return (
        sorted(wrong) == sorted(right)
        or consonants(wrong) == consonants(right)
        or is_long_and_short_of_one
    )
