"""Counts of the runs of one to four tokens in a corpus, and the language model that they give.

A token is a 16-bit id, 0 for any that is too rare to have one, and a run is its ids in one integer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LONGEST = 4
ORDERS = range(1, LONGEST + 1)
MOST_TOKENS = 0xFFFF
_BITS = np.uint64(16)
_DISCOUNT = 0.8

Ids = NDArray[np.uint16]
Keys = NDArray[np.uint64]
Floats = NDArray[np.float32]


def keys_of(ids: Ids, order: int) -> Keys:
    """The key of each run of `order` ids along the last axis."""
    runs = max(0, ids.shape[-1] - order + 1)
    keys = ids[..., :runs].astype(np.uint64)
    for offset in range(1, order):
        keys <<= _BITS
        keys |= ids[..., offset : offset + runs]
    return keys


def ids_of(keys: Keys, order: int) -> Ids:
    return np.stack(
        [(keys >> _BITS * np.uint64(at)).astype(np.uint16) for at in range(order)][::-1], -1
    )


def rows_of(table: Keys, keys: Keys) -> NDArray[np.intp]:
    """Each key's row in a sorted table whose first key is 0, or else 0."""
    flat = keys.ravel()
    order = np.argsort(flat)  # the search is several times as fast in order
    rows = np.empty(len(flat), np.intp)
    rows[order] = np.searchsorted(table, flat[order], "right") - 1
    return np.where(table[rows] == flat, rows, 0).reshape(keys.shape)


class Table(NamedTuple):
    """The runs of one length, sorted. Row 0, with no uses, stands for every run not there."""

    keys: Keys
    uses: NDArray[np.uint32]
    papers: NDArray[np.uint32]


def _table(keys: Keys, uses: NDArray[np.integer], papers: NDArray[np.integer]) -> Table:
    return Table(
        np.insert(keys, 0, 0), *(np.insert(each.astype(np.uint32), 0, 0) for each in (uses, papers))
    )


@dataclass(eq=False)
class Ngrams:
    tokens: list[str]  # by id
    tables: list[Table]  # by length, less one

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.tokens)}

    def id(self, token: str) -> int:
        return self._ids.get(token, 0)

    def encode(self, tokens: Iterable[str]) -> Ids:
        return np.array([self._ids.get(token, 0) for token in tokens], np.uint16)

    def rows(self, ids: Ids, order: int) -> NDArray[np.intp]:
        return rows_of(self.tables[order - 1].keys, keys_of(ids, order))

    def papers(self, tokens: Sequence[str]) -> int:
        """How many papers have these one to four tokens. A run used just once may count none."""
        return int(
            self.tables[len(tokens) - 1].papers[self.rows(self.encode(tokens), len(tokens))[0]]
        )

    @cached_property
    def size(self) -> int:
        return int(self.tables[0].uses.sum())

    @cached_property
    def _model(self) -> list[tuple[Floats, Floats]]:
        """Absolute discounting: each run's share of its start's uses, and each start's rest."""
        model = []
        for shorter, table in zip(self.tables, self.tables[1:], strict=False):
            starts = rows_of(shorter.keys, table.keys >> _BITS)
            direct = (table.uses - _DISCOUNT).clip(0) / shorter.uses[starts].clip(1)
            left = 1 - np.bincount(starts, direct, len(shorter.keys))
            model.append((direct.astype(np.float32), left.clip(1e-4).astype(np.float32)))
        return model

    def log_probabilities(self, rows: list[NDArray[np.intp]]) -> Floats:
        """Of each token from the fourth on, given the three before it. `rows` has every order's."""
        uses = self.tables[0].uses[rows[0][..., LONGEST - 1 :]]
        probability = (uses + 1).astype(np.float32) / np.float32(self.size + 1)
        for order, (direct, left) in enumerate(self._model, 2):
            skipped = LONGEST - order
            probability *= left[rows[order - 2][..., skipped:-1]]
            probability += direct[rows[order - 1][..., skipped:]]
        return np.log(probability)


def count(tokens: list[str], papers: list[Ids], once_up_to: int) -> Ngrams:
    """A run longer than `once_up_to` is kept only if it is used twice: most are not."""
    tables = []
    for order in ORDERS:
        every, distinct = [np.empty(0, np.uint64)], [np.empty(0, np.uint64)]
        for ids in papers:
            is_whole = keys_of((ids == 0).astype(np.uint16), order) == 0
            every.append(np.sort(keys_of(ids, order)[is_whole]))
            distinct.append(every[-1][_is_first(every[-1])])
        keys, uses = _runs(every)
        kept = uses >= (1 if order <= once_up_to else 2)
        tables.append(_table(keys[kept], uses[kept], _runs(distinct)[1][kept]))
    return Ngrams(tokens, tables)


def _is_first(keys: Keys) -> NDArray[np.bool_]:
    is_first = np.ones(len(keys), np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    return is_first


def _runs(pieces: list[Keys]) -> tuple[Keys, NDArray[np.intp]]:
    keys = np.concatenate(pieces)
    keys.sort()
    starts = np.flatnonzero(_is_first(keys))
    return keys[starts], np.diff(starts, append=len(keys))


def merge(parts: list[Ngrams]) -> Ngrams:
    if len(parts) == 1:
        return parts[0]
    by_use = sorted(
        (-int(uses), part.tokens[key])
        for part in parts
        for key, uses in zip(part.tables[0].keys[1:], part.tables[0].uses[1:], strict=True)
    )
    merged = Ngrams(["", *dict.fromkeys(token for _, token in by_use)][: MOST_TOKENS + 1], [])
    new_ids = [merged.encode(part.tokens) for part in parts]
    for order in ORDERS:
        tables = [part.tables[order - 1] for part in parts]
        ids = np.concatenate(
            [new[ids_of(t.keys, order)] for new, t in zip(new_ids, tables, strict=True)]
        )
        kept = ids.all(axis=1)
        keys, rows = np.unique(keys_of(ids[kept], order)[:, 0], return_inverse=True)
        uses = np.bincount(rows, np.concatenate([table.uses for table in tables])[kept])
        papers = np.bincount(rows, np.concatenate([table.papers for table in tables])[kept])
        merged.tables.append(_table(keys, uses, papers))
    return merged
