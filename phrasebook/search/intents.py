"""Which functions an English query names, and which finer intents it describes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from phrasebook.embeddings import Vectors, embed
from phrasebook.search.meanings import Meaning, framing_words, function_meanings, intent_meanings
from phrasebook.search.query import stems_of
from phrasebook.wordings import words_of

_SHORTEST_PREFIX = 4
_MOST_INTENTS = 4
# Similarities at which an intent starts to count, and counts in full.
_UNRELATED, _SAME = 0.12, 0.42
_NEARLY_VERBATIM = 0.65  # Past this similarity, a single description adds to its intent's.
_SHRINKAGE, _PHRASES_SHARE = 2.0, 0.6
_RUNNER_UP_FADE = 0.12  # An intent this far behind the best one counts 1/e as much.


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


class Intents:
    """A nearest-centroid classifier, fitted to each intent's descriptions and phrases.

    The embeddings as they come are ruled by topic: any query with `paper` is near any description
    with `paper`. So the directions in which one intent's descriptions differ are shrunk first.
    """

    def __init__(self) -> None:
        self._meanings = [*intent_meanings(), *function_meanings()]
        asked = _embedded(
            [without_opening(words_of(text)) for text in each.asked_as["en"]]
            for each in self._meanings
        )
        answers = _embedded(each.phrases for each in self._meanings)
        deviations = np.concatenate([group - group.mean(axis=0) for group in asked])
        variances, directions = np.linalg.eigh(deviations.T @ deviations)
        self._whitening = directions / np.sqrt(variances + _SHRINKAGE * variances.mean())
        self._middle = np.concatenate(asked).mean(axis=0)
        self._descriptions = _unit((np.concatenate(asked) - self._middle) @ self._whitening)
        self._starts = np.cumsum([0, *map(len, asked[:-1])])
        self._centroids = _unit(self._centres(asked) + _PHRASES_SHARE * self._centres(answers))
        middle = np.concatenate(answers).mean(axis=0)
        self._answers = {
            meaning: _unit(group.mean(axis=0) - middle)
            for meaning, group in zip(self._meanings, answers, strict=True)
        }

    def near(self, vector: Vectors) -> dict[Meaning, float]:
        """The intents that a query is most like, with weights up to 1."""
        whitened = _unit((vector - self._middle) @ self._whitening)
        closest = np.maximum.reduceat(self._descriptions @ whitened, self._starts)
        similarities = self._centroids @ whitened + np.maximum(closest - _NEARLY_VERBATIM, 0)
        weights = np.clip((similarities - _UNRELATED) / (_SAME - _UNRELATED), 0, 1)
        weights *= np.exp((similarities - similarities.max()) / _RUNNER_UP_FADE)
        best = np.argsort(-weights)[:_MOST_INTENTS]
        return {self._meanings[at]: float(weights[at]) for at in best if weights[at] > 0.1}

    def towards_answers(self, vector: Vectors, meanings: dict[Meaning, float]) -> Vectors:
        """A question is not like its answer, so move it towards the phrases that answer it."""
        total = max(1.0, sum(meanings.values()))
        pulls = (weight / total * self._answers[each] for each, weight in meanings.items())
        return _unit(sum(pulls, vector))

    def _centres(self, groups: list[Vectors]) -> Vectors:
        middle = np.concatenate(groups).mean(axis=0)
        sums = [_unit((group - middle) @ self._whitening).sum(axis=0) for group in groups]
        return _unit(np.array(sums))


@cache
def known_intents() -> Intents:
    return Intents()


def _embedded(groups: Iterable[Sequence[Sequence[str]]]) -> list[Vectors]:
    texts = [[" ".join(words) for words in group] for group in groups]
    vectors = embed([text for group in texts for text in group])
    return np.split(vectors, np.cumsum([len(group) for group in texts[:-1]]))


def _unit(vectors: Vectors) -> Vectors:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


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
