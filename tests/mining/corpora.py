"""Small corpora for the mining stages, parsed by the real model."""

from itertools import count

from mining.text.corpus import ParsedPaper, build_corpus
from mining.text.parsing import parse


def corpus_of(*papers):
    """Each paper is a sentence or a list of them."""
    ids = count(1)
    papers = [[paper] if isinstance(paper, str) else paper for paper in papers]
    return build_corpus(
        ParsedPaper(
            number,
            [next(ids) for _ in texts],
            texts,
            ["discussion"] * len(texts),
            [False] * len(texts),
            parse(texts),
        )
        for number, texts in enumerate(papers, 1)
    )


def nodes_of(corpus, word):
    return (corpus.text.word == corpus.numbers[word]).nonzero()[0].astype("int32")
