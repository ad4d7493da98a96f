"""The default method: mine frames, keep the good ones, and group them into families."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mining.book import families, rare
from mining.book.base_list import read_base_list
from mining.book.families import Family
from mining.book.fragments import without_fragments
from mining.book.signatures import Signer, Terms
from mining.kernels import in_blocks
from mining.options import Options
from mining.patterns.candidates import Candidates, frame_candidates, support_for
from mining.patterns.matching import pair_key
from mining.patterns.phrasing import edges_written
from mining.patterns.shapes import FORM_SUPPORT, HOLE, Shapes, shapes_of, terms_of
from mining.ranking.features import Measurer
from mining.ranking.judging import (
    Choice,
    function_weights,
    judge,
    screen,
    serve_one_function,
    sieve,
)
from mining.ranking.observing import observe
from mining.text.corpus import Text
from mining.text.grammar import COMMA, SENTENCE_START
from phrasebook.embeddings import embed

_WORTH_MATCHING = 0.04  # by the sieve's estimate
# How far below the bar a wording may be: by the screen's estimate, to be ranked at all; by the
# ranker's, to wait in the curator's queue.
_WORTH_RANKING, _NEARLY_GOOD = 0.35, 0.15
# Words with a gap between them must account for this share of their rarest word's uses. It keeps
# out chance meetings of common words, which are also the slowest to match.
_LEAST_ASSOCIATION = 0.008


def bar(papers: ArrayLike) -> NDArray[np.float64]:
    """The least usefulness to publish. A borderline wording is worth having if it is much used."""
    return np.interp(np.log(papers), np.log([3, 30]), [0.68, 0.6])


def best_families(
    measurer: Measurer, options: Options, on_stage: Callable[[str], None], weights: Path
) -> tuple[list[Family], Candidates]:
    corpus, lexicon = measurer.corpus, measurer.lexicon
    candidates = frame_candidates(corpus, options, lexicon.is_general)
    on_stage("Judging candidates")
    shapes = plausible_shapes(measurer, candidates)
    judged = promising(measurer, shapes, support_for(corpus, options), weights)
    known = _from_base_list(measurer) if options.base_list else []

    on_stage("Grouping families")
    signer = Signer(corpus, lexicon)
    margins = [(choice, choice.usefulness - bar(choice.papers)) for choice in judged]
    good = known + [choice for choice, margin in margins if margin >= 0]
    doubtful = [choice for choice, margin in margins if -_NEARLY_GOOD <= margin < 0]
    good = without_fragments(families.one_for_each_slug(good))
    seen = {choice.terms for choice in known + judged}
    good = families.one_for_each_slug(good + rare_wordings(measurer, signer, good, seen, weights))
    doubtful = families.one_for_each_slug(good + doubtful)[len(good) :]
    queued = [replace(each, is_published=False) for each in families.group(doubtful, signer)]
    return families.group(good, signer) + queued, candidates


def plausible_shapes(measurer: Measurer, candidates: Candidates) -> Shapes:
    shapes, support = candidates.shapes, candidates.forms[:, FORM_SUPPORT]
    is_associated = support >= _LEAST_ASSOCIATION * measurer.matcher.most_matches(shapes)
    return shapes[is_associated | (shapes != HOLE).all(axis=1)]


def promising(
    measurer: Measurer, shapes: Shapes, fewest_papers: int, weights: Path
) -> list[Choice]:
    openers = _two_word_openers(measurer.corpus.text)

    def judge_block(block: Shapes) -> list[Choice]:
        is_opener = np.isin(pair_key(block[:, 0], block[:, 1]), openers)
        is_opener &= (block >= 0).sum(axis=1) == 2
        block = block[is_opener | (sieve(measurer, block, weights) >= _WORTH_MATCHING)]
        observed = observe(measurer, block, fewest_papers)
        least = bar(observed.matches.papers) - _WORTH_RANKING
        return judge(observed.of_shapes(screen(observed, weights) >= least), weights)

    return in_blocks(judge_block, shapes, measurer.matcher.most_matches(shapes))


def _two_word_openers(text: Text) -> NDArray[np.int64]:
    """The sieve sees no commas, and by its words alone "that is, …" looks like any fragment."""
    starts = np.flatnonzero((text.before[:-2] == SENTENCE_START) & (text.before[2:] == COMMA))
    pairs, uses = np.unique(pair_key(text.word[starts], text.word[starts + 1]), return_counts=True)
    return pairs[uses >= 3]


def rare_wordings(
    measurer: Measurer, signer: Signer, good: list[Choice], seen: set[Terms], weights: Path
) -> list[Choice]:
    """Each becomes the kin of the wording that it varies, if it serves the same function."""
    varier = rare.Varier(measurer.corpus, measurer.lexicon, signer)
    parents: dict[Terms, Choice] = {}
    for choice in sorted(good, key=families.standing, reverse=True):
        for terms in varier.variations(choice.terms):
            if terms not in seen:
                parents.setdefault(terms, choice)
    shapes = shapes_of(measurer.corpus, list(parents))
    shapes = shapes[measurer.matcher.most_matches(shapes) >= rare.FEWEST_PAPERS]
    found = []
    for choice in promising(measurer, shapes, rare.FEWEST_PAPERS, weights):
        parent = parents[choice.terms]
        if choice.usefulness >= bar(choice.papers) and serve_one_function(
            choice.functions, parent.functions
        ):
            parent.kin = parent.kin or parent.text
            found.append(replace(choice, kin=parent.kin))
    return found


def _from_base_list(measurer: Measurer) -> list[Choice]:
    listed = read_base_list()
    terms = [terms_of(wording.text) for wording in listed]
    edges = edges_written([wording.text for wording in listed])
    observed = observe(measurer, shapes_of(measurer.corpus, terms), fewest_papers=1, edges=edges)
    found = [listed[number] for number in observed.numbers]
    vectors = in_blocks(embed, [wording.text for wording in found])
    matches = observed.matches
    return [
        Choice(
            terms[number],
            wording.text,
            int(matches.papers[at]),
            int(matches.sentences[at]),
            wording.usefulness,
            function_weights(wording.functions.split()),
            vectors[at],
            kin=wording.family,
            currency=wording.currency,
        )
        for at, (number, wording) in enumerate(zip(observed.numbers, found, strict=True))
    ]
