"""What the site needs to know of single words, since it cannot parse."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mining.text.corpus import FIRST_WORD, Corpus
from mining.text.grammar import IS_ADJECTIVE, IS_ADVERB, IS_VERB, TAGS, relations, tags
from mining.text.lexicon import Lexicon, count_papers

_MOST_PARTNERS = 12
_LONGEST_WORD = 100
_SAY_NOTHING = "also be do have here however more most not now only other so such then thus"

Partners = dict[str, list[tuple[str, int]]]


class WordRow(NamedTuple):
    text: str
    lemma: str
    tag: str
    papers: int
    uses: int


def word_rows(corpus: Corpus, lexicon: Lexicon) -> list[WordRow]:
    table = np.column_stack([lexicon.lemma, lexicon.tag, lexicon.papers, lexicon.uses]).tolist()
    return [
        WordRow(word, corpus.words[lemma], TAGS[tag], papers, uses)
        for word, (lemma, tag, papers, uses) in zip(corpus.words, table, strict=True)
        if uses and corpus.numbers[word] >= FIRST_WORD and len(word) <= _LONGEST_WORD
    ]


def collocations(corpus: Corpus) -> dict[str, Partners]:
    """For each lemma and relation, the partners that two or more papers give it."""
    text = corpus.text
    is_telling = np.arange(len(corpus.words)) >= FIRST_WORD
    is_telling[[corpus.numbers.get(word, 0) for word in _SAY_NOTHING.split()]] = False
    counts = is_telling[corpus.lemma]
    child = np.flatnonzero((text.head >= 0) & counts & counts[text.head])
    head = text.head[child]
    relation, tag, head_tag = text.relation[child], text.tag[child], text.tag[head]
    is_noun, is_preposition = tags("NN NNS"), tags("IN")
    is_object = relations("dobj nsubjpass")[relation] & is_noun[tag] & IS_VERB[head_tag]
    is_subject = relations("nsubj")[relation] & is_noun[tag] & IS_VERB[head_tag]
    describes = relations("amod")[relation] & IS_ADJECTIVE[tag] & is_noun[head_tag]
    modifies = (
        relations("advmod")[relation]
        & IS_ADVERB[tag]
        & (IS_VERB[head_tag] | IS_ADJECTIVE[head_tag])
    )
    is_governed = relations("pobj")[relation] & is_noun[tag] & is_preposition[head_tag]
    follows = relations("prep agent")[relation] & is_preposition[tag] & (child == head + 1)
    links: dict[str, tuple[NDArray[np.bool_], NDArray[np.integer], NDArray[np.integer]]] = {
        "verb-before": (is_object, child, head),
        "verb-after": (is_subject, child, head),
        "adjective": (describes, head, child),
        "adverb": (modifies, head, child),
        "object": (is_object, head, child),
        "noun": (describes, child, head),
        "preposition-before": (is_governed, child, head),
        "preposition-after": (follows, head, child),
    }
    found: dict[str, Partners] = defaultdict(dict)
    for name, (holds, word, partner) in links.items():
        word, partner, size = word[holds], partner[holds], len(corpus.words)
        keys = corpus.lemma[word].astype(np.int64) * size + corpus.lemma[partner]
        keys, papers = count_papers(keys, corpus.node_paper[word])
        rows = np.column_stack([*np.divmod(keys, size), papers])[papers > 1]
        for lemma, other, count in rows[np.argsort(-rows[:, 2], kind="stable")].tolist():
            partners = found[corpus.words[lemma]].setdefault(name, [])
            if len(partners) < _MOST_PARTNERS:
                partners.append((corpus.words[other], count))
    return found
