"""A small neural classifier over statistics and hashed words, stored as plain arrays."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from mining.ranking.features import Table

_BATCH, _RATE, _DECAY = 128, 0.003, 0.05


@dataclass
class Network:
    """One hidden layer."""

    mean: Table
    scale: Table
    from_table: Table
    from_words: Table
    bias: Table
    to_classes: Table
    class_bias: Table

    def predict(self, table: Table, words: csr_array) -> Table:
        """Each class's probability."""
        hidden = self.inputs(table) @ self.from_table + words @ self.from_words + self.bias
        return softmax(np.maximum(hidden, 0) @ self.to_classes + self.class_bias, axis=1)

    def inputs(self, table: Table) -> Table:
        return np.clip((table - self.mean) * self.scale, -4, 4)

    def save(self, path: Path) -> None:
        arrays = {each.name: getattr(self, each.name).astype("<f2") for each in fields(self)}
        np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def load(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as arrays:
        return Network(**{name: array.astype(np.float32) for name, array in arrays.items()})


def train(
    table: Table, words: csr_array, targets: Table, members: int, width: int, epochs: int
) -> Network:
    """Several networks from different seeds, side by side, so that their accidents average out."""
    trained = [_train_one(table, words, targets, width, epochs, seed) for seed in range(members)]
    return Network(
        trained[0].mean,
        trained[0].scale,
        np.hstack([each.from_table for each in trained]),
        np.hstack([each.from_words for each in trained]),
        np.hstack([each.bias for each in trained]),
        np.vstack([each.to_classes / members for each in trained], dtype=np.float32),
        np.mean([each.class_bias for each in trained], axis=0),
    )


def _train_one(
    table: Table, words: csr_array, targets: Table, width: int, epochs: int, seed: int
) -> Network:
    """AdamW with dropout, which matters here: without it the hashed words are learnt by heart."""
    random = np.random.default_rng(seed)

    def start(*shape: int, spread: float = 0.0) -> Table:
        return random.standard_normal(shape, np.float32) * spread

    def dropout(shape: tuple[int, ...], share: float) -> Table:
        return np.divide(random.random(shape, np.float32) >= share, 1 - share, dtype=np.float32)

    classes = targets.shape[1]
    weights = [
        start(table.shape[1], width, spread=0.02),
        start(words.shape[1], width),
        start(width),
        start(width, classes, spread=0.1),
        start(classes),
    ]
    network = Network(table.mean(axis=0), 0.5 / (table.std(axis=0) + 0.02), *weights)
    inputs = network.inputs(table)
    momenta, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    steps = epochs * (len(table) // _BATCH + 1)
    batches = random.permuted(np.tile(np.arange(len(table)), (epochs, 1)), axis=1).ravel()
    for step, batch in enumerate(np.array_split(batches, steps), 1):
        dense, sparse = inputs[batch] * dropout((len(batch), table.shape[1]), 0.25), words[batch]
        sparse.data *= dropout(sparse.data.shape, 0.25)
        hidden = dense @ network.from_table + sparse @ network.from_words + network.bias
        gate = (hidden > 0) * dropout(hidden.shape, 0.3)
        hidden *= gate
        error = softmax(hidden @ network.to_classes + network.class_bias, axis=1) - targets[batch]
        back = error @ network.to_classes.T * gate
        slopes = [dense.T @ back, sparse.T @ back, back.sum(0), hidden.T @ error, error.sum(0)]
        rate = _RATE * (1 - step / (steps + 1))
        for weight, slope, momentum, square in zip(weights, slopes, momenta, squares, strict=True):
            momentum += 0.1 * (slope - momentum)
            square += 0.01 * (slope * slope - square)
            weight -= rate * (
                momentum / (np.sqrt(square / (1 - 0.99**step)) + 1e-3) + _DECAY * weight
            )
    return network
