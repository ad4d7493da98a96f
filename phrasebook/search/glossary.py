"""Queries in Japanese, Chinese, Korean, Spanish and German, matched loosely to the glossary.

A text is a bag of features: characters and pairs of them, or stems and pairs of them. Particles and
endings are common, so they weigh little, and a query may add, drop or change them.
"""

import gzip
import math
import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from itertools import pairwise

import msgpack
import numpy as np
import Stemmer

from phrasebook.search.meanings import (
    LANGUAGES,
    Meaning,
    framing_words,
    function_meanings,
    glossary_meanings,
)

_STEMMERS = {"es": "spanish", "de": "german"}
_HIRAGANA, _HAN, _HANGUL = "ぁ-ゖ", "々㐀-鿿", "가-힣"
_ASIAN = f"{_HIRAGANA}ァ-ヺー{_HAN}{_HANGUL}"
ASIAN_RUN = re.compile(f"[{_ASIAN}]+")
_SPACE_IN_ASIAN = re.compile(rf"(?<=[{_ASIAN}])[\s\d,、]+(?=[{_ASIAN}])")
_IS_HAN, _IS_HIRAGANA = re.compile(f"[{_HAN}]").match, re.compile(f"[{_HIRAGANA}]").match
_LATIN_WORD = re.compile("[a-z]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_UMLAUT_SPELT_OUT = re.compile("(?<=[aou])e")
_FINAL_CONSONANTS = 28  # Hangul syllables are numbered with the final consonant changing fastest.
_STEM_LETTERS = {"es": 6, "de": 12}  # The Spanish stemmer misses endings that lost their accents.
_SHORTEST_COMPOUND_PART = 4

_MOST_MEANINGS = 5
_LEAST_SCORE = 0.07
_LEAST_SHARE_OF_BEST = 0.4
_FUNCTION_BONUS = 1.15  # In `explain the reason`, the function's name says more than the verb.
_UNKNOWN_RARITY = 2.0


def fold(text: str) -> str:
    """The same for any case, width and accents, and for traditional and simplified characters."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    composed = unicodedata.normalize("NFC", plain)
    return _UMLAUT_SPELT_OUT.sub("", composed).translate(_simplified())


class Glossary:
    def __init__(self) -> None:
        terms = [
            (meaning, fold(text), language)
            for meaning in (*function_meanings(), *glossary_meanings())
            for language in LANGUAGES
            for text in meaning.asked_as[language]
        ]
        self._meanings = [meaning for meaning, _, _ in terms]
        self._bonuses = np.array([_FUNCTION_BONUS if m.function else 1 for m in self._meanings])
        framing = [fold(text) for text in framing_words("elsewhere")]
        self._framing = re.compile(
            "|".join(rf"\b{text}\b" if text.isascii() else text for text in framing)
        )
        texts = [text for _, text, _ in terms]
        self._texts = set(texts)
        self._words = set(_LATIN_WORD.findall(" ".join(texts + framing)))
        bags = [_features(text, language) for _, text, language in terms]
        counts = Counter(feature for bag in bags for feature in bag)
        self._rarity = {feature: math.log(1 + 300 / count) for feature, count in counts.items()}
        holders = defaultdict(list)
        for number, bag in enumerate(bags):
            for feature in bag:
                holders[feature].append(number)
        self._holders = {feature: np.array(numbers) for feature, numbers in holders.items()}
        self._totals = np.array([sum(self._weighed(bag).values()) for bag in bags])

    def has_term(self, text: str) -> bool:
        return fold(text) in self._texts

    def has_word(self, word: str) -> bool:
        return fold(word) in self._words

    def has_stem(self, word: str) -> bool:
        """Whether it may be another form of a Spanish or German word, or a compound of some."""
        text = self._with_compounds_split(fold(word))
        return any(f in self._holders for name in _STEMMERS for f in _features(text, name))

    def meanings_of(self, query: str) -> dict[Meaning, float]:
        """What the query may mean, the likeliest first, with weights up to 1."""
        text = fold(query)
        if text not in self._texts:
            text = self._framing.sub(" ", text).strip() or text
        if ASIAN_RUN.search(text):
            scores = self._scores(_features(text, ""))
        else:
            text = self._with_compounds_split(text)
            scores = np.maximum(*(self._scores(_features(text, name)) for name in _STEMMERS))
        best = scores.max()
        found: dict[Meaning, float] = {}
        likely = np.flatnonzero(scores >= max(_LEAST_SCORE, best * _LEAST_SHARE_OF_BEST))
        for term in likely[np.argsort(-scores[likely], kind="stable")]:
            found.setdefault(self._meanings[term], float(scores[term] / best))
        return dict(list(found.items())[:_MOST_MEANINGS])

    def _scores(self, bag: dict[str, float]) -> np.ndarray:
        """High for a term that is wholly in the query, and the more so the more of it it covers."""
        weights = self._weighed(bag)
        shared = np.zeros(len(self._totals))
        for feature in weights.keys() & self._holders.keys():
            shared[self._holders[feature]] += weights[feature]
        held = np.flatnonzero(shared)
        of_term, of_query = shared[held] / self._totals[held], shared[held] / sum(weights.values())
        shared[held] = of_term**1.5 * of_query**0.8 * self._bonuses[held]
        return shared

    def _weighed(self, bag: dict[str, float]) -> dict[str, float]:
        return {f: weight * self._rarity.get(f, _UNKNOWN_RARITY) for f, weight in bag.items()}

    def _with_compounds_split(self, text: str) -> str:
        """`forschungsziele` is `forschung ziele`, as far as the glossary knows either part."""

        def split(found: re.Match[str]) -> str:
            word = found[0]
            if word in self._words:
                return word
            cuts = range(_SHORTEST_COMPOUND_PART, len(word) - _SHORTEST_COMPOUND_PART + 1)
            cut = next((at for at in cuts if word[at:] in self._words), None)
            return f"{word[:cut]} {word[cut:]}" if cut and len(word) > 9 else word

        return _LATIN_WORD.sub(split, text)


@cache
def glossary() -> Glossary:
    return Glossary()


def _features(text: str, language: str) -> dict[str, float]:
    if language in _STEMMERS:
        words = _LATIN_WORD.findall(text)
        stemmed = Stemmer.Stemmer(_STEMMERS[language], 0).stemWords(words)
        stems = [language + stem.removeprefix("ge")[: _STEM_LETTERS[language]] for stem in stemmed]
        return (
            {f"{language} {word}": 0.25 for word in words}
            | {f"{first} {second}": 0.3 for first, second in pairwise(stems)}
            | {stem: 1 if len(word) > 3 else 0.5 for word, stem in zip(words, stems, strict=True)}
        )
    features: dict[str, float] = {}
    for run in ASIAN_RUN.findall(_SPACE_IN_ASIAN.sub("", text)):
        features |= {each: 0.7 if _IS_HAN(each) else 0.2 for each in run}
        for first, second in pairwise(run):
            is_ending = _IS_HIRAGANA(first) or _IS_HIRAGANA(second)
            features[first + _open_syllable(second)] = 0.45 if is_ending else 1
    return features


def _open_syllable(character: str) -> str:
    """Korean endings attach as a final consonant: 하다, 한다 and 합니다 all begin with 하."""
    if not "가" <= character <= "힣":
        return character
    return chr(ord(character) - (ord(character) - ord("가")) % _FINAL_CONSONANTS)


@cache
def _simplified() -> dict[int, str]:
    # wordfreq's own module for this table imports a Chinese tokenizer that we do not need.
    packed = files("wordfreq").joinpath("data", "_chinese_mapping.msgpack.gz").read_bytes()
    return msgpack.unpackb(gzip.decompress(packed), strict_map_key=False) | {ord("著"): "着"}
