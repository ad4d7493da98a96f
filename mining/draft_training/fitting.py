"""Teaches the draft check's judge to tell planted errors from published prose."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mining.draft_training.planting import Planter
from phrasebook.drafts.edits import encode
from phrasebook.drafts.evidence import CLASS_FEATURES, weigh
from phrasebook.drafts.judge import Weights, inputs, log_odds
from phrasebook.drafts.near_misses import judged_edits, near_misses
from phrasebook.drafts.ngrams import Floats
from phrasebook.drafts.reference import Reference
from phrasebook.drafts.tokens import MARGIN, STOP, Draft, is_word, read_draft

SENTENCES_AT_ONCE = 1000
TRIES = 6  # to plant an error in each sentence
NEARBY = 4  # tokens kept on either side of an error
FALSE_ALARMS = 1.6 / 1000  # words
_HOPELESS = -5.0  # log odds
_EASY = -3.5  # log odds
_BATCH = 20_000


class Examples(NamedTuple):
    features: NDArray[np.float16]
    mends: NDArray[np.bool_]


def examples(reference: Reference, sentences: list[str], seed: int = 0) -> Iterator[Examples]:
    """No edit of the clean prose is right. Of the damaged, those are right that restore it."""
    planter = Planter(reference, seed)
    for first in range(0, len(sentences), SENTENCES_AT_ONCE):
        batch = sentences[first : first + SENTENCES_AT_ONCE]
        text = "\n\n".join(batch)
        for _, features in weigh(reference, encode(reference, read_draft(text, text))):
            yield Examples(features.astype(np.float16), np.zeros(len(features), np.bool_))
        damaged, originals = _damage(planter, [read_draft(each, each) for each in batch])
        names = reference.counts.words.tokens
        for edits, features in weigh(reference, encode(reference, damaged)):
            is_near, mends = np.zeros((2, len(features)), np.bool_)
            for row, at in enumerate(edits.positions.tolist()):
                if at in originals:
                    start, end, original = originals[at]
                    edited = damaged.tokens[start:at] + [names[n] for n in edits.inserted[row]]
                    mends[row] = edited + damaged.tokens[at + edits.removed : end] == original
                    # Wrong mendings teach which is the right one, but some of them are right too.
                    is_near[row] = mends[row] or row % 4 == 0
            yield Examples(features[is_near].astype(np.float16), mends[is_near])


def _damage(
    planter: Planter, sentences: list[Draft]
) -> tuple[Draft, dict[int, tuple[int, int, list[str]]]]:
    """Scraps with an error each, and by position near one, its scrap's bounds and true tokens."""
    written = [STOP] * MARGIN
    originals: dict[int, tuple[int, int, list[str]]] = {}
    planted = [(each, *error) for each in sentences for error in planter.errors(each.tokens, TRIES)]
    for sentence, at, (removed, inserted) in planted:
        start, end = max(0, at - NEARBY), min(at + removed + NEARBY, len(sentence.tokens))
        cased = [
            token.title()
            if sentence.written(n, n + 1) != token and sentence.tokens[n - 1] != STOP
            else token
            for n, token in enumerate(sentence.tokens[start:end], start)
        ]
        scrap = cased[: at - start] + inserted + cased[at + removed - start :]
        bounds = len(written), len(written) + len(scrap), sentence.tokens[start:end]
        error = len(written) + at - start
        originals |= dict.fromkeys(range(error - 1, error + len(inserted) + 1), bounds)
        written += scrap
    written += [STOP] * MARGIN
    ends = np.cumsum([len(token) for token in written]).tolist()
    tokens = [token.lower() for token in written]
    return Draft("".join(written), tokens, [0, *ends[:-1]], ends), originals


def fit(batches: list[Examples], epochs: int = 5, seed: int = 0) -> Weights:
    from sklearn.neural_network import MLPClassifier

    features = np.concatenate([batch.features for batch in batches])
    mends = np.concatenate([batch.mends for batch in batches])
    random = np.random.default_rng(seed)
    sample = features[random.choice(len(features), _BATCH), :-CLASS_FEATURES].astype(np.float32)
    weights: Weights = {"mean": sample.mean(axis=0), "scale": sample.std(axis=0).clip(0.3)}
    network = MLPClassifier((128, 32), alpha=0.02, learning_rate_init=0.002, random_state=seed)

    def learn(is_chosen: NDArray[np.bool_], batch_size: float) -> None:
        network.set_params(batch_size=int(batch_size))
        order = random.permutation(np.flatnonzero(is_chosen))
        for rows in np.array_split(order, len(order) // _BATCH + 1):
            network.partial_fit(_inputs(weights, features[rows]), mends[rows], classes=[0, 1])
        for number, matrix in enumerate(network.coefs_):
            weights.update(
                {f"weights{number}": matrix, f"bias{number}": network.intercepts_[number]}
            )
        weights["direct"] = np.zeros(len(weights["weights0"]), np.float32)

    # Most needless edits are plainly so, and a few of those teach as much as all of them.
    learn(mends | (random.random(len(mends)) < 0.2), 250)
    odds = np.concatenate([log_odds(weights, b.features.astype(np.float32)) for b in batches])
    # Ever larger batches settle the weights, as a falling learning rate would.
    for batch_size in np.geomspace(300, 4000, epochs):
        learn(mends | (odds > _EASY) | (random.random(len(mends)) < 0.05), batch_size)
    return weights


def _inputs(weights: Weights, features: NDArray[np.float16]) -> Floats:
    return inputs(weights, features.astype(np.float32))


def calibrate(weights: Weights, reference: Reference, sentences: list[str]) -> Weights:
    """Moves the judge's zero to where published prose gets `FALSE_ALARMS`."""
    text = "\n\n".join(sentences)
    draft = read_draft(text, text)
    judged = judged_edits(reference, draft, weights, _HOPELESS)
    best = {edit: odds for odds, edit in reversed(judged)}
    misses = near_misses(reference, draft, [edit for _, edit in judged])
    alarms = [best[miss.edit] for miss in misses]
    allowed = int(FALSE_ALARMS * sum(map(is_word, draft.tokens)))
    zero = alarms[allowed] if allowed < len(alarms) else _HOPELESS
    return weights | {"bias2": weights["bias2"] - np.float32(zero)}
