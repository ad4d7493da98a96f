"""The paper's filter: a pattern is a fragment if much the same thing usually attaches to it."""

import numpy as np
from numpy.typing import NDArray

from mining.kernels import inner_kernel, kernel
from mining.patterns.freqt import END, SIZE, SLOT_NODES, START, Block, nodes_of
from mining.text.corpus import Text
from mining.text.grammar import Constituent
from mining.text.trees import Nodes

LEFT_DEPENDENT, RIGHT_DEPENDENT, LEFT_HEAD, RIGHT_HEAD = range(4)
_CONSTITUENTS = len(Constituent)


def new_tally(text: Text) -> Nodes:
    """Scratch space for `attachment`: a count for each label, and a list of the labels seen."""
    return np.zeros((2, _CONSTITUENTS + int(text.word.max()) + 1), np.int32)


@inner_kernel
def attachment(
    text: Text, occurrences: Nodes, column: int, direction: int, tally: Nodes
) -> tuple[float, float]:
    """P(null) and the entropy, in nats, of what attaches to one node of a pattern.

    `occurrences` has a row of nodes for each occurrence. What attaches is known by its constituent
    label, or else its word.
    """
    nulls = total = kinds = 0
    for row in range(len(occurrences)):
        node = occurrences[row, column]
        wants_head = direction >= LEFT_HEAD
        other = text.head[node] if wants_head else text.first_child[node]
        total_before = total
        while other >= 0:
            attaches = (other < node) == (direction % 2 == 0)
            for member in range(occurrences.shape[1]):
                attaches &= occurrences[row, member] != other
            if attaches:
                label = text.constituent[other] or _CONSTITUENTS + text.word[other]
                if not tally[0, label]:
                    tally[1, kinds] = label
                    kinds += 1
                tally[0, label] += 1
                total += 1
            other = -1 if wants_head else text.next_sibling[other]
        nulls += total == total_before
    total += nulls
    entropy = -nulls / total * np.log(nulls / total) if nulls else 0.0
    for kind in range(kinds):
        share = tally[0, tally[1, kind]] / total
        entropy -= share * np.log(share)
        tally[0, tally[1, kind]] = 0
    return nulls / total, entropy


@kernel
def is_whole(
    text: Text, block: Block, alpha: float, beta: float, tally: Nodes
) -> NDArray[np.bool_]:
    """Which of the block's patterns pass the filter."""
    passes = np.ones(len(block.patterns), np.bool_)
    for number, pattern in enumerate(block.patterns):
        size = pattern[SIZE]
        occurrences = np.empty((pattern[END] - pattern[START], size), np.int32)
        for row in range(len(occurrences)):
            nodes_of(block.occurrences, pattern[START] + row, size, occurrences[row])
        for column in range(size):
            if pattern[SLOT_NODES] >> column & 1:
                continue  # A slot already covers its dependents.
            for direction in range(2 if column else 4):
                if passes[number]:
                    null, entropy = attachment(text, occurrences, column, direction, tally)
                    passes[number] = null >= alpha or entropy >= beta
    return passes
