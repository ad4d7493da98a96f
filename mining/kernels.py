"""How the hot loops are compiled and run."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numba import njit
from numpy.typing import NDArray

Item = TypeVar("Item")
Result = TypeVar("Result")
_MOST_THREADS = 8  # Each holds a block of occurrences.
_BLOCK_WEIGHT, _LIGHTEST = 1_000_000, 200

kernel = njit(cache=True, nogil=True)
# For a kernel that allocates nothing. Otherwise numba counts references, atomically, to every array
# in a tuple at every call, which costs several times the work itself.
inner_kernel = njit(cache=True, nogil=True, _nrt=False)  # type: ignore[call-overload]


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Kernels release the GIL, so threads are enough."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return list(pool.map(work, items))


def in_blocks(
    work: Callable[[Any], Iterable[Result]], items: Any, weights: NDArray[np.int64] | None = None
) -> list[Result]:
    """Join the results of `work` on slices of `items`, each bounded in length and in weight."""
    load = np.cumsum(np.full(len(items), _LIGHTEST) + (0 if weights is None else weights))
    starts = np.flatnonzero(np.diff(load // _BLOCK_WEIGHT, prepend=-1)).tolist()
    blocks = [items[start:end] for start, end in pairwise([*starts, len(items)])]
    return [result for results in on_all_cores(work, blocks) for result in results]


def stable_order(keys: NDArray[np.int32]) -> NDArray[np.int64]:
    """As a stable `argsort`, but several times as fast: plain sorts use vector instructions."""
    return np.sort(keys.astype(np.int64) << 32 | np.arange(len(keys))) & 0xFFFFFFFF
