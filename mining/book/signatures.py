"""What is left of a wording when tense, number and optional words are set aside."""

from collections.abc import Iterator
from functools import cache

from mining.data import DATA
from mining.ranking.judging import Choice
from mining.text.corpus import Corpus
from mining.text.grammar import IS_ADJECTIVE, IS_ADVERB, IS_NOUN, IS_VERB, TAGS, tags
from mining.text.lexicon import Lexicon
from phrasebook.wordings import GAP

Terms = tuple[str, ...]

ARTICLES = frozenset(["a", "an", "the"])
_AUXILIARIES = frozenset(["be", "have", "do", "can", "will", "would", "shall"])
# These change the meaning, or make the frame; other adverbs only colour it.
_TELLING_ADVERBS = frozenset(
    "above apart as aside back barely below better best down earlier elsewhere enough even "
    "far hardly however inversely later least less little longer more most much negatively "
    "never no not off only out poorly positively rarely rather scarcely seldom so together "
    "too up well worse yet".split()
)
# "a few" is not "few", nor "a number of" "the number of".
_CHANGED_BY_ARTICLE = frozenset(("case few little number result way time end whole fact").split())
_IS_PARTICIPLE = tags("VBN VBD")
_IS_CONTENT = IS_NOUN | IS_VERB | IS_ADJECTIVE


@cache
def synonym_sets() -> dict[str, list[str]]:
    lines = (DATA / "synonyms.txt").read_text(encoding="utf-8").splitlines()
    return {word: line.split() for line in lines if line[:1] != "#" for word in line.split()}


class Signer:
    def __init__(self, corpus: Corpus, lexicon: Lexicon) -> None:
        self._numbers, self._words = corpus.numbers, corpus.words
        self._lemmas, self._tags = lexicon.lemma.tolist(), lexicon.tag.tolist()

    def lemma(self, word: str) -> str:
        return word if word == GAP else self._words[self._lemmas[self._numbers[word]]]

    def tag(self, word: str) -> int:
        return TAGS.index("XX") if word == GAP else self._tags[self._numbers[word]]

    def signature(self, choice: Choice) -> Terms:
        """Equal for wordings that differ in tense, number, an article or an optional word."""
        terms = choice.terms
        if terms[:3] == ("in", "order", "to") and terms[3:4] not in ((), (GAP,)):
            terms = terms[2:]
        if terms[-1] == "we" and ", we" in choice.text:  # to this end, we …
            terms = terms[: -2 if terms[-2] == GAP else -1]
        has_content = any(
            _IS_CONTENT[self.tag(word)] and self.lemma(word) not in _AUXILIARIES for word in terms
        )
        if len(terms) == 1 or not has_content:
            return tuple(map(self.lemma, terms))
        return tuple(self._essentials(terms, choice.text.startswith(GAP)))

    def _essentials(self, terms: Terms, has_subject: bool) -> Iterator[str]:
        words = [w for w in terms if not IS_ADVERB[self.tag(w)] or w in _TELLING_ADVERBS]
        for at, word in enumerate(words):
            lemma, tag, later = self.lemma(word), self.tag(word), words[at + 1 :]
            if word in ARTICLES:
                if later and later[0] in _CHANGED_BY_ARTICLE:
                    yield word
            elif lemma in _AUXILIARIES:
                helps = any(IS_VERB[self.tag(w)] for w in later[:3] if w != "to")
                if not helps and (at or lemma != "be"):
                    yield lemma
            elif word == "cannot":
                yield "not"
            else:
                earlier = {self.lemma(w) for w in words[max(0, at - 3) : at]}
                is_active = bool(earlier & {"we", "have"}) or has_subject or at > 0
                if _IS_PARTICIPLE[tag] and ("be" in earlier or not is_active):
                    yield "PASSIVE"
                yield lemma


def with_synonyms(signature: Terms) -> Terms:
    """Equal also for wordings that differ in synonyms."""
    sets = synonym_sets()
    return tuple(sets[word][0] if word in sets else word for word in signature)
