"""A small neural network that says how likely an edit is to mend an error."""

from functools import cache
from pathlib import Path

import numpy as np

from phrasebook.drafts.evidence import CLASS_FEATURES, CLASSES
from phrasebook.drafts.ngrams import Floats

WEIGHTS = Path(__file__).with_name("judge.npz")  # written by `manage.py train_draft_check`

Weights = dict[str, Floats]


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def inputs(weights: Weights, features: Floats) -> Floats:
    """The quantities on one scale, then a column for each class in each place."""
    quantities = (features[:, :-CLASS_FEATURES] - weights["mean"]) / weights["scale"]
    classes = np.zeros((len(features), CLASS_FEATURES * len(CLASSES)), np.float32)
    columns = features[:, -CLASS_FEATURES:].astype(int) + np.arange(CLASS_FEATURES) * len(CLASSES)
    np.put_along_axis(classes, columns, 1, axis=1)
    return np.hstack([quantities, classes])


def log_odds(weights: Weights, features: Floats) -> Floats:
    """Above zero, the edit is worth showing."""
    layer = given = inputs(weights, features)
    for number in range(2):
        layer = np.maximum(layer @ weights[f"weights{number}"] + weights[f"bias{number}"], 0)
    return (layer @ weights["weights2"] + weights["bias2"])[:, 0] + given @ weights["direct"]
