"""The paper's experiment: which of a set of labelled sequences does each method accept?"""

import random
from dataclasses import dataclass
from pathlib import Path

from mining.book.compiling import choose
from mining.options import Options
from mining.patterns.shapes import terms_of
from mining.ranking.labels import GOOD, Label
from mining.text.corpus import Corpus

METHODS = ("ngram", "paper", "best")


@dataclass(frozen=True)
class Score:
    """In per cent."""

    precision: float
    recall: float

    @property
    def f_measure(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def accepted_by(corpus: Corpus, method: str, weights: Path) -> list[str]:
    families, _, _ = choose(corpus, Options(method, base_list=False), lambda _: None, weights)
    return [choice.text for family in families if family.is_published for choice in family.members]


def score(accepted: list[str], labels: list[Label]) -> Score:
    """A method accepts a sequence if it gives the same words and inner gaps."""
    known = set(map(terms_of, accepted))
    chosen = [label for label in labels if terms_of(label.text) in known]
    right = sum(label.grade == GOOD for label in chosen)
    good = sum(label.grade == GOOD for label in labels)
    return Score(100 * right / (len(chosen) or 1), 100 * right / (good or 1))


def draw(accepted: dict[str, list[str]], size: int) -> list[tuple[str, str]]:
    """Sequences to label, with their methods: as many from each, and none twice."""
    used = set()
    shuffle = random.Random(0).sample
    drawn: list[tuple[str, str]] = []
    for done, (method, texts) in enumerate(accepted.items(), 1):
        for text in shuffle(texts, len(texts)):
            if len(drawn) < size * done // len(accepted) and terms_of(text) not in used:
                used.add(terms_of(text))
                drawn.append((text, method))
    return shuffle(drawn, len(drawn))
