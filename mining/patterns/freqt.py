"""FREQT: every frequent induced ordered subtree, found by rightmost expansion (Asai et al. 2002).

Each node may join a pattern under its own label or, as a slot, under its slot label.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mining.kernels import inner_kernel, kernel, on_all_cores, stable_order
from mining.text.trees import Labels, Nodes

Result = TypeVar("Result")
MOST_NODES = 62  # A pattern's slots are the bits of one integer.
_ROOTS_IN_A_BLOCK = 60_000
_SEEN_SIZE = 4096  # A power of two above any tree's size.

# The columns of `Block.patterns`. Nodes are numbered in the order in which they were added.
SUPPORT, SIZE, SLOT_NODES, START, END, _DEPTH, _SLOT_DEPTHS, _SLOTS = range(8)


class Forest(NamedTuple):
    """A value for each node. A tree's nodes are consecutive, and so are a group's."""

    label: Nodes  # -1 keeps the node out of patterns
    slot_label: Nodes  # -1 where it cannot be a slot; never equal to a label
    side: Labels  # of its head, 0 or 1; part of every label but a pattern's root's
    hangs_off_slots: NDArray[np.bool_]
    head: Nodes
    first_child: Nodes
    next_sibling: Nodes
    group: Nodes  # Support is counted in groups: trees, or papers.


class Bounds(NamedTuple):
    min_support: int
    most_nodes: int = MOST_NODES
    most_slots: int = 0
    slots_are_leaves: bool = True  # Otherwise each slot has a child.
    most_patterns: int = 2**62


class TooManyPatterns(Exception):
    """Sentences that are nearly the same share a number of subtrees exponential in their length."""


class Block(NamedTuple):
    """The patterns that grow from some root labels."""

    patterns: NDArray[np.int64]
    # Rows START to END are a pattern's, in the forest's order: its last node, and the row of the
    # occurrence that this one extends (-1 for a root). One row is kept for each last node.
    occurrences: Nodes


def mine(forest: Forest, bounds: Bounds, use: Callable[[Block], Result]) -> list[Result]:
    """Hand each block to `use`, and drop it: all occurrences together would not fit in memory."""
    labels = forest.label
    if bounds.most_slots and not bounds.slots_are_leaves:
        can_open = np.zeros(len(labels), np.bool_)
        can_open[forest.head[forest.hangs_off_slots & (forest.head >= 0)]] = True
        forest = forest._replace(slot_label=np.where(can_open, forest.slot_label, np.int32(-1)))
        labels = np.concatenate([labels, forest.slot_label])
    roots = np.flatnonzero(labels >= 0)
    if not len(roots):
        return []
    roots = roots[stable_order(labels[roots])]
    new_labels = np.flatnonzero(np.diff(labels[roots], prepend=-1))
    _, cuts = np.unique(new_labels // _ROOTS_IN_A_BLOCK, return_index=True)
    key_count = 2 * (int(max(forest.label.max(), forest.slot_label.max())) + 1)
    sizes: list[int] = []

    def mine_block(block_roots: NDArray[np.int64]) -> Result:
        is_slot, nodes = np.divmod(block_roots, len(forest.label))
        seeds = np.column_stack([nodes, np.full_like(nodes, -1), 2 * labels[block_roots], is_slot])
        if sum(sizes) <= bounds.most_patterns:
            block = Block(*_grow(forest, bounds, seeds.astype(np.int32), key_count))
            sizes.append(len(block.patterns))
        if sum(sizes) > bounds.most_patterns:
            raise TooManyPatterns
        return use(block)

    return on_all_cores(mine_block, sorted(np.split(roots, new_labels[cuts[1:]]), key=len)[::-1])


@inner_kernel
def nodes_of(occurrences: Nodes, row: int, size: int, nodes: Nodes) -> None:
    """Write an occurrence's nodes into `nodes`, in the pattern's order."""
    for at in range(size - 1, -1, -1):
        nodes[at], row = occurrences[row, 0], occurrences[row, 1]


@kernel
def _grow(
    forest: Forest, bounds: Bounds, seeds: Nodes, key_count: int
) -> tuple[NDArray[np.int64], Nodes]:
    """Breadth first. A row of `seeds` or `found` is (node, extended row, key, is a slot)."""
    patterns, occurrences = np.zeros((1024, 8), np.int64), np.empty((1024, 2), np.int32)
    tally = np.zeros((key_count, 4), np.int32)
    seen = np.zeros(_SEEN_SIZE, np.int64)
    found, count = seeds, len(seeds)
    pattern_count = row_count = 0
    parent, depth = -1, 0  # The seeds extend the empty pattern.
    pattern = np.zeros(8, np.int64)
    while True:
        if count >= bounds.min_support:
            if pattern_count + count > len(patterns):
                patterns = _enlarged(patterns, pattern_count + count)
            if row_count + count > len(occurrences):
                occurrences = _enlarged(occurrences, row_count + count)
            pattern_count, row_count = _keep_frequent(
                forest.group, bounds.min_support, pattern, depth, found[:count], tally,
                patterns, pattern_count, occurrences, row_count,
            )  # fmt: skip
        # A new node is a child of the last node, or a sibling of it or of one of its ancestors.
        depth -= 1
        ends_in_slot = pattern[_SLOT_DEPTHS] >> pattern[_DEPTH] & 1
        if depth < 1 or (ends_in_slot and not bounds.slots_are_leaves):
            parent += 1
            while parent < pattern_count and patterns[parent, SIZE] >= bounds.most_nodes:
                parent += 1
            if parent == pattern_count or pattern_count > bounds.most_patterns:
                return patterns[:pattern_count], occurrences[:row_count]
            pattern = patterns[parent]
            depth = pattern[_DEPTH] + 1
        count = _extensions(forest, bounds, pattern, parent, depth, occurrences, seen, found)
        while count < 0:
            found, seen[:] = np.empty((2 * len(found) + 1024, 4), np.int32), 0
            count = _extensions(forest, bounds, pattern, parent, depth, occurrences, seen, found)


@kernel
def _enlarged(table: NDArray[Any], rows: int) -> NDArray[Any]:
    larger = np.empty((max(rows, 2 * len(table)), table.shape[1]), table.dtype)
    old, new = table.ravel(), larger.ravel()
    for at in range(len(old)):
        new[at] = old[at]
    return larger


@inner_kernel
def _extensions(
    forest: Forest,
    bounds: Bounds,
    pattern: NDArray[np.int64],
    number: int,
    depth: int,
    occurrences: Nodes,
    seen: NDArray[np.int64],
    found: Nodes,
) -> int:
    """Fill `found` with the nodes that can be added at `depth`. Returns -1 if it is too small."""
    below_slot = pattern[_SLOT_DEPTHS] >> (depth - 1) & 1
    if below_slot and bounds.slots_are_leaves:
        return 0
    may_add_slot = not below_slot and pattern[_SLOTS] < bounds.most_slots
    stamp = (number * 64 + depth) << 32
    count = 0
    for row in range(pattern[START], pattern[END]):
        node = occurrences[row, 0]
        if depth > pattern[_DEPTH]:
            node = forest.first_child[node]
        else:
            for _ in range(pattern[_DEPTH] - depth):
                node = forest.head[node]
            node = forest.next_sibling[node]
        while node >= 0 and seen[node & (_SEEN_SIZE - 1)] != stamp | node:
            seen[node & (_SEEN_SIZE - 1)] = stamp | node
            if count + 2 > len(found):
                return -1
            for is_slot in range(1 + may_add_slot):
                label = forest.slot_label[node] if is_slot else forest.label[node]
                if label >= 0 and (not below_slot or forest.hangs_off_slots[node]):
                    found[count, 0], found[count, 1] = node, row
                    found[count, 2], found[count, 3] = 2 * label + forest.side[node], is_slot
                    count += 1
            node = forest.next_sibling[node]
    return count


@inner_kernel
def _keep_frequent(
    group: Nodes,
    min_support: int,
    parent: NDArray[np.int64],
    depth: int,
    found: Nodes,
    tally: Nodes,
    patterns: NDArray[np.int64],
    pattern_count: int,
    occurrences: Nodes,
    row_count: int,
) -> tuple[int, int]:
    """Append a pattern for each frequent key in `found`, and return the two new lengths.

    `tally` holds each key's rows, groups, last group and pattern, and is left all zero.
    """
    for at in range(len(found)):
        key, its_group = found[at, 2], group[found[at, 0]] + 1
        tally[key, 0] += 1
        tally[key, 1] += tally[key, 2] != its_group
        tally[key, 2] = its_group
    for at in range(len(found)):
        key, is_slot = found[at, 2], np.int64(found[at, 3])
        if tally[key, 1] < min_support:
            continue
        if not tally[key, 3]:
            new = pattern_count
            patterns[new, SUPPORT], patterns[new, SIZE] = tally[key, 1], parent[SIZE] + 1
            patterns[new, SLOT_NODES] = parent[SLOT_NODES] | is_slot << parent[SIZE]
            patterns[new, START] = patterns[new, END] = row_count
            patterns[new, _DEPTH], patterns[new, _SLOTS] = depth, parent[_SLOTS] + is_slot
            above = parent[_SLOT_DEPTHS] & ((1 << depth) - 1)
            patterns[new, _SLOT_DEPTHS] = above | is_slot << depth
            pattern_count += 1
            row_count += tally[key, 0]
            tally[key, 3] = pattern_count
        row = patterns[tally[key, 3] - 1, END]
        occurrences[row, 0], occurrences[row, 1] = found[at, 0], found[at, 1]
        patterns[tally[key, 3] - 1, END] += 1
    for at in range(len(found)):
        for column in range(4):
            tally[found[at, 2], column] = 0
    return pattern_count, row_count
