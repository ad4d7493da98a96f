"""The word forms of some collections, with their lemmas and counts, held in memory."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from phrasebook.catalogue import Catalogue, Runs
from phrasebook.memory import kept_with_argument
from phrasebook.models import Word


class WordForm(NamedTuple):
    lemma: str
    tag: str  # Penn Treebank
    papers: int
    uses: int


@dataclass(eq=False)
class Vocabulary:
    """Hashable by identity, so that what is built from one can be cached with it."""

    words: dict[str, WordForm]  # by lower-case form

    def __contains__(self, word: str) -> bool:
        return word in self.words

    def lemma(self, word: str) -> str:
        return self.words[word].lemma if word in self.words else word

    def tag(self, word: str) -> str:
        return self.words[word].tag if word in self.words else ""

    def papers(self, word: str) -> int:
        return self.words[word].papers if word in self.words else 0

    def uses(self, word: str) -> int:
        return self.words[word].uses if word in self.words else 0

    def forms(self, word: str) -> list[str]:
        """The forms that share this word's lemma, itself included, the commonest first."""
        found = {word, *self._by_lemma.get(self.lemma(word), ()), *self._by_lemma.get(word, ())}
        return sorted(found, key=lambda form: (-self.uses(form), form))

    @cached_property
    def _by_lemma(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for text, form in self.words.items():
            found[form.lemma].append(text)
        return dict(found)


def vocabulary_of(catalogue: Catalogue) -> Vocabulary:
    """Curation changes no word, so one vocabulary serves every revision of the same runs."""
    return _load(catalogue.runs)


@kept_with_argument
def _load(runs: Runs) -> Vocabulary:
    words: dict[str, WordForm] = {}
    rows = Word.objects.filter(run__in=runs.ids).order_by("run")
    for text, lemma, tag, papers, uses in rows.values_list(
        "text", "lemma", "tag", "papers", "uses"
    ):
        if known := words.get(text):
            if known.uses >= uses:
                lemma, tag = known.lemma, known.tag
            papers, uses = papers + known.papers, uses + known.uses
        words[text] = WordForm(lemma, tag, papers, uses)
    return Vocabulary(words)
