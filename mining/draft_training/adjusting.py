"""Adjusts the judge to errors as learners make them, which planted ones only resemble.

The written errors move a few weights over counts and word classes. None is ever looked up.
"""

import re
from pathlib import Path
from random import Random

import numpy as np
from rapidfuzz.distance import Postfix, Prefix
from scipy.optimize import minimize
from scipy.special import expit

from phrasebook.drafts.edits import encode
from phrasebook.drafts.evidence import weigh
from phrasebook.drafts.grammar import class_of
from phrasebook.drafts.judge import Weights, inputs, log_odds
from phrasebook.drafts.ngrams import Floats
from phrasebook.drafts.reference import Reference
from phrasebook.drafts.tokens import MARGIN, read_draft, tokenise

WRITTEN_ERRORS = Path(__file__).with_name("errors.txt")
CLEAN_FOR_EACH_ERROR = 25  # the weight of the clean prose's doubtful edits, all told
STIFFNESS = 12.0
DOUBTFUL = -4.0  # log odds
TOPICS = 3  # for each written error
STOCK = 10  # papers

_ERROR = re.compile(r"\[(.*?)\|(.*?)\]")


def read_errors(path: Path = WRITTEN_ERRORS) -> list[tuple[str, str]]:
    """Each sentence, wrong and right."""

    def side(line: str, group: int) -> str:
        sentence = " ".join(_ERROR.sub(lambda match: match[group], line).split())
        return sentence[0].upper() + sentence[1:]

    lines = path.read_text(encoding="utf-8").splitlines()
    return [
        (side(line, 1), side(line, 2)) for line in lines if _ERROR.search(line) and line[0] != "#"
    ]


def on_other_topics(
    reference: Reference, errors: list[tuple[str, str]], prose: list[str]
) -> list[tuple[str, str]]:
    """Each error several times, with the prose's nouns and adjectives outside its phrase.

    The written errors have plain words around them, and a draft has those of its own field.
    """
    random, words = Random(0), reference.counts.words
    terms: dict[str, list[str]] = {"NN": [], "NNS": [], "JJ": []}
    for word in sorted(set(tokenise(" ".join(prose)))):
        if word.isalpha() and len(word) > 3:
            terms.get(class_of(word, reference.vocabulary), []).append(word)
    varied = []
    for pair in errors * TOPICS:
        wrong, right = map(tokenise, pair)
        start = int(Prefix.similarity(wrong, right))
        after = int(Postfix.similarity(wrong[start:], right[start:]))
        end = len(right) - after
        phrase = set(range(start - 1, end))
        for at in range(max(0, start - 2), min(max(end, start + 1), len(right) - 2)):
            if words.papers(right[at : at + 3]) >= STOCK:
                phrase.update(range(at, at + 3))
        for at, word in enumerate(right):
            others = terms.get(class_of(word, reference.vocabulary))
            if others and at not in phrase and random.random() < 0.7:
                right[at] = random.choice(others)
        wrong = right[:start] + wrong[start : len(wrong) - after] + right[end:]
        varied.append((" ".join(wrong), " ".join(right)))
    return varied


def mendings(reference: Reference, errors: list[tuple[str, str]]) -> Floats:
    """The features of the proposed edits that put the errors right."""
    text = "\n\n".join(wrong for wrong, _ in errors)
    draft, names = read_draft(text, text), reference.counts.words.tokens
    ends = np.cumsum([len(wrong) + 2 for wrong, _ in errors])
    owners = np.searchsorted(ends, draft.starts, "right")
    firsts = {owners[at]: at for at in reversed(range(MARGIN, len(owners)))}
    tokens = [(tokenise(wrong), tokenise(right)) for wrong, right in errors]
    found = []
    for edits, features in weigh(reference, encode(reference, draft)):
        for position, inserted, row in zip(edits.positions, edits.inserted, features, strict=True):
            wrong, right = tokens[owners[position]]
            at = position - firsts[owners[position]]
            if [*wrong[:at], *(names[n] for n in inserted), *wrong[at + edits.removed :]] == right:
                found.append(row)
    return np.array(found)


def adjust(weights: Weights, right: Floats, needless: Floats) -> Weights:
    """A logistic regression on the judge's verdict and its inputs, held close to that verdict."""
    features = np.vstack([right, needless])
    verdicts = log_odds(weights, features)
    columns = np.column_stack([inputs(weights, features), verdicts, np.full(len(verdicts), 10)])
    is_right = np.arange(len(features)) < len(right)
    shares = np.where(is_right, 1, CLEAN_FOR_EACH_ERROR * len(right) / len(needless))

    def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
        odds = verdicts + columns @ change
        cost = shares @ (np.logaddexp(0, odds) - is_right * odds) + STIFFNESS * change @ change / 2
        return cost, (shares * (expit(odds) - is_right)) @ columns + STIFFNESS * change

    start = np.zeros(columns.shape[1])
    change = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
    direct, scale, shift = change[:-2].astype(np.float32), 1 + change[-2].item(), change[-1].item()
    return weights | {
        "direct": direct,
        "weights2": weights["weights2"] * scale,
        "bias2": weights["bias2"] * scale + 10 * shift,
    }
