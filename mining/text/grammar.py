"""The labels on a tree's nodes, as small numbers."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

# Penn Treebank tags and spaCy's English relations. Any other label reads as the first.
TAGS = (
    "XX CC CD DT EX FW IN JJ JJR JJS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP TO VB "
    "VBD VBG VBN VBP VBZ WDT WP WP$ WRB"
).split()
# "clause" is ours: it joins a clause to the marker that `trees` lifts above it.
RELATIONS = (
    "dep ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound "
    "conj csubj csubjpass dative det dobj expl mark neg nmod npadvmod nsubj nsubjpass nummod "
    "oprd parataxis pcomp pobj poss preconj predet prep prt quantmod relcl xcomp clause"
).split()


class Constituent(IntEnum):
    NONE = 0
    NP = 1
    VP = 2
    S = 3
    SBAR = 4
    PP = 5
    ADJP = 6
    ADVP = 7


# What stands before a word.
SPACE, COMMA, BREAK, SENTENCE_START = range(4)


def _among(labels: Sequence[str], chosen: str) -> NDArray[np.bool_]:
    table = np.zeros(len(labels), np.bool_)
    table[[labels.index(label) for label in chosen.split()]] = True
    return table


def tags(chosen: str) -> NDArray[np.bool_]:
    """A table that says, for a tag's number, whether it is one of those chosen."""
    return _among(TAGS, chosen)


def relations(chosen: str) -> NDArray[np.bool_]:
    return _among(RELATIONS, chosen)


IS_NOUN = tags("NN NNS NNP NNPS")
IS_VERB = tags("VB VBD VBG VBN VBP VBZ")
IS_FINITE = tags("MD VBD VBP VBZ")
IS_ADJECTIVE = tags("JJ JJR JJS")
IS_ADVERB = tags("RB RBR RBS")
IS_SUBJECT = relations("nsubj nsubjpass csubj csubjpass expl")
# Dependents that their head cannot do without, unlike modifiers.
IS_COMPLEMENT = IS_SUBJECT | relations("acomp attr ccomp clause dative dobj oprd pcomp pobj xcomp")
