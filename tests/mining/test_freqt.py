from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mining.patterns import freqt
from mining.text.trees import child_links

SLOT_LABELS = 10


@st.composite
def forests(draw):
    rows = []
    for tree in range(draw(st.integers(1, 5))):
        root = len(rows)
        for node in range(draw(st.integers(1, 7))):
            label, side = draw(st.integers(-1, 2)), draw(st.integers(0, 1))
            slot = draw(st.sampled_from([-1, SLOT_LABELS, SLOT_LABELS + 1]))
            head = root + draw(st.integers(0, node - 1)) if node else -1
            rows.append((label, slot, side, draw(st.booleans()), head, tree // 2))
    label, slot, side, hangs, head, group = np.array(rows, np.int32).T.copy()
    return freqt.Forest(
        label, slot, side.astype(np.uint8), hangs > 0, head, *child_links(head), group
    )


def pattern_of(forest, nodes, slots):
    def written(node):
        label = (forest.slot_label if node in slots else forest.label)[node]
        children = [child for child in sorted(nodes) if forest.head[child] == node]
        return (int(label), *((int(forest.side[child]), written(child)) for child in children))

    return written(min(nodes))


def subsets(items):
    return (chosen for size in range(len(items) + 1) for chosen in combinations(items, size))


def is_allowed(forest, bounds, nodes, slots):
    heads = {forest.head[node] for node in nodes[1:]}
    below_slots = [node for node in nodes[1:] if forest.head[node] in slots]
    if bounds.slots_are_leaves:
        slots_fit = not below_slots and nodes[0] not in slots
    else:
        hang = all(forest.hangs_off_slots[node] and node not in slots for node in below_slots)
        slots_fit = hang and heads >= set(slots)
    labels = [(forest.slot_label if node in slots else forest.label)[node] for node in nodes]
    return slots_fit and min(labels) >= 0 and len(slots) <= bounds.most_slots


def enumerated(forest, bounds):
    """Try every set of a tree's nodes, and every choice of slots among them."""
    found = set()
    for tree in np.split(np.arange(len(forest.head)), np.flatnonzero(forest.head < 0)[1:]):
        for nodes in subsets(tree.tolist()):
            if 0 < len(nodes) <= bounds.most_nodes and set(forest.head[list(nodes[1:])]) <= set(
                nodes
            ):
                for slots in subsets(nodes):
                    if is_allowed(forest, bounds, nodes, slots):
                        found.add((pattern_of(forest, nodes, slots), forest.group[nodes[0]]))
    supports = Counter(pattern for pattern, _ in found)
    return sorted(each for each in supports.items() if each[1] >= bounds.min_support)


def mined(forest, bounds):
    def read(block):
        for pattern in block.patterns:
            nodes = np.empty(pattern[freqt.SIZE], np.int32)
            freqt.nodes_of(block.occurrences, pattern[freqt.START], len(nodes), nodes)
            slots = [node for at, node in enumerate(nodes) if pattern[freqt.SLOT_NODES] >> at & 1]
            if bounds.slots_are_leaves or nodes[-1] not in slots:  # else still growing
                yield pattern_of(forest, nodes.tolist(), slots), pattern[freqt.SUPPORT]

    return sorted(each for block in freqt.mine(forest, bounds, read) for each in block)


@given(forests(), st.integers(1, 3), st.integers(1, 7), st.integers(0, 3), st.booleans())
def test_patterns_and_supports_equal_those_of_exhaustive_search(
    forest, support, size, slots, leaves
):
    bounds = freqt.Bounds(support, size, slots, leaves)
    assert mined(forest, bounds) == enumerated(forest, bounds)


def test_a_tree_may_have_thousands_of_subtrees_but_no_more_than_the_budget():
    head = np.array([-1] + [0] * 12, np.int32)
    none, zeros = np.full_like(head, -1), np.zeros(len(head), np.uint8)
    labels = np.arange(len(head), dtype=np.int32)
    forest = freqt.Forest(labels, none, zeros, zeros > 0, head, *child_links(head), 0 * head)
    counts = freqt.mine(forest, freqt.Bounds(1), lambda block: len(block.patterns))
    assert sum(counts) == 2**12 + 12
    with pytest.raises(freqt.TooManyPatterns):
        freqt.mine(forest, freqt.Bounds(1, most_patterns=2**12), len)
