"""Dependency trees as flat arrays, reshaped so that a clause can be a slot."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mining.kernels import inner_kernel, kernel
from mining.text.grammar import (
    COMMA,
    IS_ADJECTIVE,
    IS_ADVERB,
    IS_COMPLEMENT,
    IS_NOUN,
    IS_SUBJECT,
    IS_VERB,
    RELATIONS,
    TAGS,
    Constituent,
    relations,
    tags,
)

Nodes = NDArray[np.int32]
Labels = NDArray[np.uint8]

_MARK, _AUX, _ADVMOD, _CC, _CONJ, _CLAUSE = map(
    RELATIONS.index, ["mark", "aux", "advmod", "cc", "conj", "clause"]
)
_ROOT = RELATIONS.index("ROOT")
_TO, _WRB = TAGS.index("TO"), TAGS.index("WRB")


@inner_kernel
def rehead(head: Nodes, relation: Labels, tag: Labels, sentence_start: Nodes) -> None:
    """Lift *that*, *why*, *if* and *to* above their clause, and *and* above its conjunct.

    Left below the verb, they would vanish with the clause when it becomes a slot. `head` (-1 at a
    root) and `relation` are changed in place.
    """
    for sentence in range(len(sentence_start) - 1):
        first, end = sentence_start[sentence], sentence_start[sentence + 1]
        for node in range(end - 1, first - 1, -1):
            above = head[node]
            if relation[node] == _CC and 0 <= above < node:
                for conjunct in range(node + 1, end):
                    if head[conjunct] == above and relation[conjunct] == _CONJ:
                        head[conjunct], relation[conjunct] = node, _CLAUSE
                        break
            is_marker = (
                relation[node] == _MARK
                or (relation[node] == _AUX and tag[node] == _TO)
                or (relation[node] == _ADVMOD and tag[node] == _WRB)
            )
            if not is_marker or above < node:
                continue
            if head[above] < 0 or not (IS_VERB[tag[above]] or tag[above] == _TO):
                continue
            head[node], relation[node] = head[above], relation[above]
            head[above], relation[above] = node, _CLAUSE
            for earlier in range(first, node):
                if head[earlier] == above:
                    head[earlier] = node


def mend_correlatives(
    head: Nodes, relation: Labels, openings: NDArray[np.intp], sentence: Nodes, before: Labels
) -> None:
    """Give `the more …, the more …` one shape, in place; the parser has none for it.

    `openings` are the nodes where "the" stands before a comparative. Each comparative comes to head
    its own "the" and its own clause, and the second heads the sentence.
    """
    for one, other in pairwise(openings.tolist()):
        if sentence[one] != sentence[other] or before[other] != COMMA or other < one + 3:
            continue
        start, end = np.searchsorted(sentence, [sentence[one], sentence[one] + 1])
        for first, last, above, label in (
            (start, one, other + 1, _ADVMOD),
            (one, one + 1, one + 1, _ADVMOD),
            (one + 1, one + 2, other + 1, _ADVMOD),
            (one + 2, other, one + 1, _CLAUSE),
            (other, other + 1, other + 1, _ADVMOD),
            (other + 1, other + 2, -1, _ROOT),
            (other + 2, end, other + 1, _CLAUSE),
        ):
            tops = first + np.flatnonzero((head[first:last] < first) | (head[first:last] >= last))
            head[tops], relation[tops] = above, label


@kernel
def extents(head: Nodes) -> tuple[Nodes, Nodes]:
    """The first and last node of each node's subtree."""
    first, last = np.arange(len(head), dtype=np.int32), np.arange(len(head), dtype=np.int32)
    for node in range(len(head)):
        above = head[node]
        while above >= 0:
            first[above], last[above] = min(first[above], node), max(last[above], node)
            above = head[above]
    return first, last


@kernel
def child_links(head: Nodes) -> tuple[Nodes, Nodes]:
    """Each node's first child and next sibling, or -1."""
    first_child, next_sibling = np.full_like(head, -1), np.full_like(head, -1)
    for node in range(len(head) - 1, -1, -1):
        if head[node] >= 0:
            next_sibling[node], first_child[head[node]] = first_child[head[node]], node
    return first_child, next_sibling


def constituents(head: Nodes, relation: Labels, tag: Labels) -> Labels:
    """The phrase or clause that each node heads."""

    def has_child(chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        found = np.zeros(len(head), np.bool_)
        found[head[chosen & (head >= 0)]] = True
        return found

    is_phrase = has_child(head >= 0) | IS_COMPLEMENT[relation]
    is_verb = IS_VERB[tag] & ~relations("aux auxpass amod")[relation]
    is_noun = IS_NOUN[tag] & ~relations("compound")[relation]
    is_marker = has_child(relation == _CLAUSE) & (relation != _CC)
    rules = {
        Constituent.SBAR: is_marker & (tag != _TO),
        Constituent.S: is_verb & has_child(IS_SUBJECT[relation]),
        Constituent.VP: is_verb | is_marker,
        Constituent.PP: tags("IN")[tag] & is_phrase,
        Constituent.ADJP: IS_ADJECTIVE[tag] & is_phrase,
        Constituent.ADVP: IS_ADVERB[tag] & is_phrase,
        Constituent.NP: is_noun | (IS_COMPLEMENT[relation] & ~tags("EX")[tag]),
    }
    return np.select(list(rules.values()), list(map(np.uint8, rules)), np.uint8(Constituent.NONE))
