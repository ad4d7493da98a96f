"""What a draft is checked against: the corpus's counts, arranged for proposing edits."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from phrasebook.catalogue import Catalogue, Runs
from phrasebook.drafts.counts import Counts, load_counts
from phrasebook.drafts.expressions import frame_of
from phrasebook.drafts.grammar import IS_CLOSED, class_of
from phrasebook.drafts.ngrams import LONGEST, ORDERS, Ids, Keys, ids_of, keys_of, rows_of
from phrasebook.drafts.patterns import Patterns
from phrasebook.drafts.tokens import is_word
from phrasebook.vocabulary import Vocabulary, vocabulary_of

FEWEST_PAPERS = 2  # for a word or a phrase to be proposed
MOST_RELATIVES = 6
_STEM = 5  # letters that `analyse` and `analysis` must share


@cache
def general_english() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en")


def is_rare(word: str) -> bool:
    """Rare enough in general English to be a misspelling."""
    return general_english().get(word, 0) < 3e-6


def _numbered(names: list[str]) -> Ids:
    """Equal names get one number, and the first gets 0."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.uint16)


@dataclass(eq=False)
class Reference:
    counts: Counts
    vocabulary: Vocabulary
    wordings: list[str]

    @cached_property
    def _formulas(self) -> dict[int, Keys]:
        """By length, the wordings' runs of fixed words. A long run is there in pieces."""
        found: dict[int, set[int]] = {order: {0} for order in ORDERS[1:]}
        for run in {tuple(run) for text in self.wordings for run in frame_of(text).runs}:
            ids, order = self.counts.words.encode(run), min(len(run), LONGEST)
            if order > 1 and ids.all():
                found[order].update(keys_of(ids, order).tolist())
        return {order: np.array(sorted(keys), np.uint64) for order, keys in found.items()}

    def is_formula(self, ids: Ids, order: int) -> NDArray[np.bool_]:
        """For each run of `order` ids along the last axis, whether the book has it."""
        return rows_of(self._formulas[order], keys_of(ids, order)) > 0

    @cached_property
    def word_papers(self) -> NDArray[np.uint32]:
        """By token id."""
        words = self.counts.words
        return words.tables[0].papers[words.rows(np.arange(len(words.tokens), dtype=np.uint16), 1)]

    @cached_property
    def most_papers(self) -> int:
        """Those that use the commonest word: all of them, near enough."""
        return int(self.word_papers.max())

    @cached_property
    def class_ids(self) -> Ids:
        tokens = self.counts.words.tokens
        classes = [class_of(token, self.vocabulary) for token in tokens[1:]]
        return self.counts.classes.encode(["", *classes])

    @cached_property
    def patterns(self) -> Patterns:
        lemmas = [self.vocabulary.lemma(token) for token in self.counts.words.tokens]
        return Patterns(self.counts, _numbered(lemmas), self.class_ids)

    @cached_property
    def initials(self) -> NDArray[np.intp]:
        return np.array([0, *(ord(token[0]) for token in self.counts.words.tokens[1:])])

    @cached_property
    def rhymes(self) -> Ids:
        """Equal for two long words that differ only in their first letter."""
        ends = [
            token[1:] if len(token) > _STEM else f" {token}" for token in self.counts.words.tokens
        ]
        return _numbered(ends)

    @cached_property
    def is_closed(self) -> NDArray[np.bool_]:
        tokens = self.counts.words.tokens
        return np.array([t in IS_CLOSED or self.vocabulary.tag(t) == "IN" for t in tokens])

    @cached_property
    def tags(self) -> NDArray[np.intp]:
        """Equal for two nouns, two verbs and so on."""
        tokens = self.counts.words.tokens
        return np.array([ord((self.vocabulary.tag(token) or "N")[0]) for token in tokens])

    @cached_property
    def in_english(self) -> NDArray[np.float64]:
        """Each token's share of general English."""
        english = general_english()
        return np.array([english.get(token, 0) for token in self.counts.words.tokens])

    @cached_property
    def is_proposable(self) -> NDArray[np.bool_]:
        tokens = self.counts.words.tokens
        is_a_word = [bool(t) and is_word(t) and (len(t) > 1 or t == "a") for t in tokens]
        return np.array(is_a_word) & (self.word_papers >= FEWEST_PAPERS)

    @cached_property
    def _fillers(self) -> list[tuple[Keys, Ids]]:
        """For each place in a trigram: the other two tokens, and the words there, best first."""
        table = self.counts.words.tables[2]
        kept = table.papers >= FEWEST_PAPERS
        trigrams, papers = ids_of(table.keys[kept], 3), table.papers[kept].astype(np.uint64)
        found = []
        for place in range(3):
            usable = self.is_proposable[trigrams[:, place]]
            contexts = keys_of(np.delete(trigrams[usable], place, axis=1), 2)[:, 0]
            order = np.argsort(contexts << 32 | (0xFFFFFFFF - papers[usable]), kind="stable")
            found.append((contexts[order], trigrams[usable, place][order]))
        return found

    def fillers(self, place: int, contexts: Ids, most: int) -> tuple[NDArray[np.intp], Ids]:
        """The commonest words that make a trigram with each pair, and the pairs' rows."""
        known, words = self._fillers[place]
        keys = keys_of(contexts, 2)[:, 0]
        first = np.searchsorted(known, keys)
        counts = np.searchsorted(known, keys, "right") - first
        rows, ranks = np.nonzero(np.arange(most) < counts[:, None])
        return rows, words[first[rows] + ranks]

    @cached_property
    def _by_start(self) -> dict[str, list[str]]:
        """The proposable words by their first letter and by their stem, the most used first."""
        found = defaultdict(list)
        for token, is_proposable in zip(self.counts.words.tokens, self.is_proposable, strict=True):
            if is_proposable and token.isalpha():
                for start in {token[0], token[:_STEM]}:
                    found[start].append(token)
        return dict(found)

    def relatives(self, word: str) -> list[int]:
        """The ids of the word's other inflections, then of the words with its stem."""
        forms = self.vocabulary.forms(word)
        if word not in IS_CLOSED:
            forms += [word.removesuffix(ending) for ending in ("s", "es", "ed", "d", "ly")]
            forms += [word + "s", word + "ly", word + "er", word[:-1] + "ier"]
            if len(word) >= _STEM:
                forms += self._by_start.get(word[:_STEM], [])[:MOST_RELATIVES]
        ids = dict.fromkeys(self.counts.words.id(form) for form in forms if form != word)
        return [each for each in ids if self.is_proposable[each]][:MOST_RELATIVES]

    def respellings(self, word: str) -> list[int]:
        near = extract(
            word,
            self._by_start.get(word[0], []),
            scorer=OSA.distance,
            score_cutoff=1 if len(word) < 6 else 2,
            limit=4,
        )
        return [self.counts.words.id(other) for other, _, _ in near if other != word]


_making = Lock()
_made: WeakKeyDictionary[Runs, Reference] = WeakKeyDictionary()


def reference_of(catalogue: Catalogue) -> Reference:
    """Curation changes no count, so one reference serves every revision of the same runs."""
    with _making:
        if catalogue.runs not in _made:
            wordings = [variant.text for each in catalogue.listings for variant in each.variants]
            counts = load_counts(catalogue.run_ids)
            _made[catalogue.runs] = Reference(counts, vocabulary_of(catalogue), wordings)
        return _made[catalogue.runs]
