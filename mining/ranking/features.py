"""What the ranker and the function classifier know about a candidate.

Nothing here depends on the other candidates, so a labelled wording can be measured in any corpus.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mining.kernels import kernel
from mining.patterns import entropy
from mining.patterns.matches import (
    FIRST,
    LAST,
    LEFT_DEPENDENT,
    LEFT_GAP,
    LINKS,
    RIGHT_DEPENDENT,
    RIGHT_GAP,
    RUNS,
    SENTENCE,
    TOP,
    Matches,
)
from mining.patterns.matching import Matcher
from mining.patterns.phrasing import Edges, word_columns
from mining.patterns.shapes import HOLE, PADDING, Shapes
from mining.text.corpus import FIRST_WORD, Text
from mining.text.grammar import RELATIONS, SPACE, TAGS, Constituent, tags
from mining.text.lexicon import Lexicon
from mining.text.tokens import CITATION, NUMBER
from mining.text.trees import Nodes
from phrasebook.sections import SECTIONS

Table = NDArray[np.float32]
BUCKETS = 2**13  # for hashed words and word pairs
_SAMPLE = 40  # occurrences of a shape are enough for its shares
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Measurer:
    def __init__(self, matcher: Matcher, lexicon: Lexicon) -> None:
        self.matcher, self.lexicon, self.corpus = matcher, lexicon, matcher.corpus
        text, numbers = self.corpus.text, self.corpus.numbers
        signs = [text.word == numbers.get(word, -1) for word in (CITATION, NUMBER, "we", "our")]
        signs += [tags("VBD")[text.tag], tags("MD")[text.tag]]
        count = len(text.paper)
        self._sentence_signs = [np.bincount(text.sentence[s], minlength=count) > 0 for s in signs]
        first = np.searchsorted(text.paper, text.paper)
        self._place = (np.arange(count) - first) / np.bincount(text.paper)[text.paper]

    def statistics(self, matches: Matches, edges: Edges, all_uses: NDArray[np.intp]) -> Table:
        """`all_uses` also counts the sentences that do not fit the edges."""
        sample = matches.sample(_SAMPLE)
        columns = [
            *edges,
            *self._spread(matches, all_uses),
            *self._vocabulary(matches.shapes),
            *self._neighbours(sample),
            *self._grammar(sample),
            *self._setting(sample),
        ]
        return np.column_stack([np.asarray(column, np.float32) for column in columns])

    def glimpse(self, shapes: Shapes) -> tuple[Table, csr_array]:
        """What is known of a shape before it is matched: a table, and its hashed words."""
        share = np.log1p(self.matcher.most_matches(shapes)) - np.log(len(self.corpus.texts))
        table = np.column_stack([share, *self._vocabulary(shapes)]).astype(np.float32)
        return table, self.words(shapes, Edges(*np.zeros((3, len(shapes)), np.bool_)))

    def _spread(self, matches: Matches, all_uses: NDArray[np.intp]) -> list[NDArray[np.float64]]:
        shapes, uses = matches.shapes, self.lexicon.uses
        papers, sentences = np.log1p(matches.papers), np.log1p(matches.sentences)
        everyone, last = np.arange(len(shapes)), (shapes != PADDING).sum(axis=1) - 1
        ends = np.full((len(shapes), 3), PADDING, np.int32)
        counts = [all_uses, self.matcher.most_matches(shapes)]
        counts += [uses[shapes[:, 0]], uses[shapes[everyone, last]]]
        for column in (0 * last, np.maximum(last - 1, 0)):
            ends[:, 0], ends[:, 1] = shapes[everyone, column], shapes[everyone, column + 1]
            counts.append(self.matcher.most_matches(ends))
        return [
            papers,
            sentences - papers,
            sentences - np.log(len(self.corpus.texts)),
            *(sentences - np.log1p(count) for count in counts),
        ]

    def _vocabulary(self, shapes: Shapes) -> list[NDArray[np.float64]]:
        lexicon, is_word = self.lexicon, shapes >= 0
        length = is_word.sum(axis=1)
        last = shapes[np.arange(len(shapes)), (shapes != PADDING).sum(axis=1) - 1]
        columns = [np.log(length), length == 1, length == 2, (shapes == HOLE).sum(axis=1)]
        is_noun = tags("NN NNS NNP NNPS")[lexicon.tag]
        for values in (
            7.8 - lexicon.general_frequency,
            lexicon.keyness,
            lexicon.burstiness,
            lexicon.capitals,
            np.log((1 + lexicon.papers.max()) / (1 + lexicon.papers)),
            lexicon.keyness * is_noun,
            lexicon.burstiness * is_noun,
        ):
            of_words = np.where(is_word, values[shapes], 0)
            columns += [of_words.max(1), of_words.sum(1) / length, of_words[:, 0], values[last]]
        return columns

    def _neighbours(self, sample: Matches) -> list[NDArray[np.float64]]:
        """A cut-off wording has one usual neighbour; a whole one has punctuation, or many."""
        text, rows = self.corpus.text, sample.rows
        columns = []
        for boundary, step in ((rows[:, FIRST], -1), (rows[:, LAST] + 1, 0)):
            mark = text.before[boundary]
            neighbour = np.where(mark == SPACE, boundary + step, 0)
            columns.append(
                sample.shares(np.where(mark, mark, 4 + text.tag[neighbour]), 4 + len(TAGS))
            )
            columns += branching(sample, np.where(mark == SPACE, text.word[neighbour], -1))
        # A gap that nearly always holds the same word is no gap.
        gap_end = rows[:, RUNS + 2] - 1 if rows.shape[1] > RUNS + 2 else np.full(len(rows), -1)
        is_word = (gap_end >= 0) & (text.word[gap_end] >= FIRST_WORD)
        columns += branching(sample, np.where(is_word, text.word[gap_end], -1))
        return columns

    def _grammar(self, sample: Matches) -> list[NDArray[np.float64]]:
        text, rows = self.corpus.text, sample.rows
        columns = [sample.shares(text.tag[rows[:, at]], len(TAGS)) for at in (FIRST, LAST, TOP)]
        columns.append(sample.shares(text.relation[rows[:, TOP]], len(RELATIONS)))
        columns.append(sample.shares(np.minimum(rows[:, LINKS], 2), 3))
        for nodes in (rows[:, LEFT_DEPENDENT], rows[:, RIGHT_DEPENDENT]):
            kind = np.where(nodes < 0, len(RELATIONS), text.relation[nodes])
            columns.append(sample.shares(kind, len(RELATIONS) + 1))
        inner = rows[:, RUNS + 3] if rows.shape[1] > RUNS + 3 else np.full(len(rows), -1)
        for nodes in (rows[:, LEFT_GAP], rows[:, RIGHT_GAP], inner):
            kind = np.where(nodes < 0, len(Constituent), text.constituent[nodes])
            columns.append(sample.shares(kind, len(Constituent) + 1))
        columns.append(sample.share(np.log1p(rows[:, LAST] - rows[:, FIRST])))
        return columns

    def _setting(self, sample: Matches) -> list[NDArray[np.float64]]:
        sentence = sample.rows[:, SENTENCE]
        return [
            sample.shares(self.corpus.text.section[sentence], len(SECTIONS)),
            sample.share(self._place[sentence]),
            *(sample.share(sign[sentence]) for sign in self._sentence_signs),
        ]

    def words(self, shapes: Shapes, edges: Edges) -> csr_array:
        """Hashed words, lemmas and tags: alone, in pairs, and at the edges."""
        lexicon, is_term = self.lexicon, shapes != PADDING
        everyone, last = np.arange(len(shapes)), is_term.sum(axis=1) - 1
        owners, codes = [], []
        for kind, of_word in enumerate(
            [lexicon.digest, lexicon.digest[lexicon.lemma], lexicon.tag.astype(np.uint64) + 2]
        ):
            terms = np.append(of_word, [0, 1]).astype(np.uint64)[shapes] * _MIX + np.uint64(kind)
            pairs = terms * _MIX + np.roll(terms, -1, axis=1)
            pairs ^= pairs >> np.uint64(29)
            opening = edges.gap_before.astype(np.uint64) + 11
            closing = (edges.gap_after.astype(np.uint64) + edges.is_opener) + 21
            at_edges = [terms[:, 0] + opening, terms[everyone, last] + closing]
            if kind != 1:
                at_edges += [
                    pairs[:, 0] + opening,
                    pairs[everyone, np.maximum(last - 1, 0)] + closing,
                ]
            inside = [terms, pairs] if kind else [terms]
            owners += [everyone] * len(at_edges) + [np.nonzero(is_term)[0]] * len(inside)
            codes += at_edges + [each[is_term] for each in inside]
        buckets = (np.concatenate(codes) * _MIX >> np.uint64(40)).astype(np.int32) % BUCKETS
        ones = np.ones(len(buckets), np.float32)
        rows = np.concatenate(owners).astype(np.int32)
        return csr_array((ones, (rows, buckets)), shape=(len(shapes), BUCKETS))

    def entropies(self, matches: Matches) -> Table:
        """The paper's figures, P(null) and entropy, where a wording is most likely cut off."""
        sample, text = matches.sample(_SAMPLE), self.corpus.text
        nodes = np.full((len(sample.rows), matches.shapes.shape[1] + 3), -1, np.int32)
        nodes[:, :3] = sample.rows[:, [FIRST, LAST, TOP]]
        for column, has_word, words in word_columns(sample):
            nodes[has_word, 3 + column] = words[has_word]
        return _attachments(text, nodes, sample.bounds, entropy.new_tally(text))


def branching(matches: Matches, neighbour: Nodes) -> list[NDArray[np.float64]]:
    """The share of the commonest neighbouring word, and the neighbours' entropy.

    Each -1, for punctuation, counts as another neighbour.
    """
    keys, counts = np.unique((matches.owner << 32 | neighbour)[neighbour >= 0], return_counts=True)
    owner, total = keys >> 32, np.maximum(matches.sentences, 1)
    most = np.zeros(len(total), np.int64)
    np.maximum.at(most, owner, counts)
    sameness = np.bincount(owner, counts * np.log(counts), len(total)) / total
    return [most / total, np.log(total) - sameness, sameness / np.log1p(total)]


@kernel
def _attachments(text: Text, nodes: Nodes, bounds: NDArray[np.intp], tally: Nodes) -> Table:
    places = ((0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (2, 3))
    figures = np.zeros((len(bounds) - 1, 2 * len(places)), np.float32)
    for shape in range(len(figures)):
        for at, (column, direction) in enumerate(places):
            occurrences = nodes[bounds[shape] : bounds[shape + 1]]
            figures[shape, 2 * at], figures[shape, 2 * at + 1] = entropy.attachment(
                text, occurrences, column, direction, tally
            )
    return figures
