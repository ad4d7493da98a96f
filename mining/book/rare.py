"""Wordings too rare to be mined, looked for because they differ by one word from a good one."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from mining.book.signatures import Signer, Terms, synonym_sets
from mining.text.corpus import Corpus
from mining.text.lexicon import Lexicon
from phrasebook.wordings import GAP

FEWEST_PAPERS = 2
# The word that leads into a frame's inner gap varies: the reason for, behind, why … is that …
_LINKS = ("behind", "for", "of", "that", "to", "why", "with")


class Varier:
    def __init__(self, corpus: Corpus, lexicon: Lexicon, signer: Signer) -> None:
        self._signer = signer
        self._forms = defaultdict(list)
        for number in np.flatnonzero(lexicon.is_general & (lexicon.papers >= FEWEST_PAPERS)):
            self._forms[corpus.words[lexicon.lemma[number]]].append(corpus.words[number])

    def variations(self, terms: Terms) -> Iterator[Terms]:
        if len(terms) < 3:
            return
        signer = self._signer
        for at, word in enumerate(terms):
            lemma = signer.lemma(word)
            others = list(self._forms.get(lemma, []))
            for synonym in synonym_sets().get(lemma, []):
                forms = self._forms.get(synonym, [])
                others += [form for form in forms if signer.tag(form) == signer.tag(word)]
            if word in _LINKS and terms[at + 1 : at + 2] == (GAP,) and at >= 2 and len(terms) > 5:
                others += _LINKS
            for other in others:
                if other != word:
                    yield (*terms[:at], other, *terms[at + 1 :])
