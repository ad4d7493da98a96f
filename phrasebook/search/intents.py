"""Which functions an English query names, and which finer intents it describes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from phrasebook.embeddings import Vectors, embed
from phrasebook.search.meanings import Meaning, framing_words, function_meanings, intent_meanings
from phrasebook.search.query import stems_of
from phrasebook.wordings import words_of

_SHORTEST_PREFIX = 4
_MOST_INTENTS = 4
# Similarities at which a description starts to count, and counts in full.
_UNRELATED, _SAME = 0.3, 0.65
_RUNNER_UP_FADE = 0.1  # An intent this far behind the best one counts 1/e as much.


def without_opening(words: Sequence[str]) -> list[str]:
    """`how do I say that it failed` is about `it failed`."""
    return _opening().sub("", " ".join(words)).split()


def functions_called(words: Sequence[str]) -> list[Meaning]:
    """Those with exactly this name."""
    return _names().get(" ".join(words), [])


def functions_meant(words: Sequence[str]) -> list[Meaning]:
    """Those so named in any inflection, with any framing words: `giving some examples`."""
    return _loose_names().get(_gist(words), [])


def functions_begun(words: Sequence[str]) -> list[Meaning]:
    """Those whose name is still being typed."""
    text = " ".join(words)
    if len(text) < _SHORTEST_PREFIX:
        return []
    found = (each for name, named in _names().items() if name.startswith(text) for each in named)
    return list(dict.fromkeys(found))[:2]


def intents_near(vector: Vectors) -> dict[Meaning, float]:
    """The intents whose descriptions are most like a query, with weights up to 1."""
    meanings, starts, vectors = descriptions()
    similarities = np.maximum.reduceat(vectors @ vector, starts)
    weights = np.clip((similarities - _UNRELATED) / (_SAME - _UNRELATED), 0, 1)
    weights *= np.exp((similarities - similarities.max()) / _RUNNER_UP_FADE)
    best = np.argsort(-weights)[:_MOST_INTENTS]
    return {meanings[at]: float(weights[at]) for at in best if weights[at] > 0.1}


@cache
def descriptions() -> tuple[list[Meaning], NDArray[np.intp], Vectors]:
    """The meanings, where each one's descriptions start, and the descriptions' vectors."""
    meanings = [*intent_meanings(), *function_meanings()]
    texts = [
        " ".join(without_opening(words_of(text)))
        for meaning in meanings
        for text in meaning.asked_as["en"]
    ]
    starts = np.cumsum([0, *(len(meaning.asked_as["en"]) for meaning in meanings[:-1])])
    return meanings, starts, embed(texts)


@cache
def _opening() -> re.Pattern[str]:
    openings = "|".join(" ".join(words_of(text)) for text in framing_words("opening"))
    return re.compile(f"^(?:(?:{openings}) )+")


@cache
def _names() -> dict[str, list[Meaning]]:
    found = defaultdict(list)
    for meaning in function_meanings():
        for name in {" ".join(words_of(n)) for n in (meaning.function, *meaning.asked_as["en"])}:
            found[name].append(meaning)
    return dict(sorted(found.items()))


@cache
def _loose_names() -> dict[frozenset[str], list[Meaning]]:
    found: dict[frozenset[str], dict[Meaning, None]] = defaultdict(dict)
    for name, meanings in _names().items():
        found[_gist(name.split())].update(dict.fromkeys(meanings))
    return {gist: list(meanings) for gist, meanings in found.items() if gist}


@cache
def _framing_stems() -> frozenset[str]:
    return frozenset(stems_of(framing_words("around_names")))


def _gist(words: Sequence[str]) -> frozenset[str]:
    return frozenset(stems_of(without_opening(words))) - _framing_stems()
