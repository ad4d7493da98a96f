"""Choose examples as a dictionary editor would."""

import re

import numpy as np
from numpy.typing import NDArray

from mining.patterns.matches import (
    FIRST,
    LAST,
    LEFT_DEPENDENT,
    LEFT_GAP,
    LINKS,
    RIGHT_DEPENDENT,
    RIGHT_GAP,
    SENTENCE,
    Matches,
)
from mining.patterns.phrasing import Edges
from mining.text.corpus import FIRST_WORD, Corpus
from mining.text.grammar import BREAK, COMMA, SENTENCE_START, Constituent
from mining.text.lexicon import Lexicon
from mining.text.tokens import CITATION, NUMBER, PLACEHOLDERS, SYMBOL

FEWEST_WORDS, MOST_WORDS = 10, 35
# A sentence that opens with one of these leans on the one before it.
_POINTS_BACK = (
    "also and but he hence here however it its she so such that their then these they this those "
    "thus"
).split()
# Footnote marks, lost spaces, broken hyphens, question marks for lost signs, spaces before marks.
_DAMAGE = re.compile(
    r"[-.,;:?()]"  # Looking back from a mark is several times as fast as trying every letter.
    r"(?:(?<=[.,?])\d* ?[,.?]|(?<=[a-z][.,?])[\dA-Z]|(?<=[a-z]-) [a-z]|(?<= [,.;:?)])|(?<=\() )"
)


def sentence_flaws(corpus: Corpus, lexicon: Lexicon) -> NDArray[np.float32]:
    """How far each sentence is from being whole, clean, short and readable alone."""
    text, count = corpus.text, len(corpus.texts)
    is_unknown = (lexicon.general_frequency < 1) & (np.arange(len(corpus.words)) >= FIRST_WORD)
    of_word = np.where(is_unknown, np.where(lexicon.papers < 3, 3.0, 1.0), 0.0)
    of_word += 0.15 * (lexicon.general_frequency < 3)
    for placeholder, flaw in {NUMBER: 0.4, CITATION: 0.6, SYMBOL: 3}.items():
        of_word[PLACEHOLDERS.index(placeholder)] = flaw
    of_node = of_word[text.word] + 0.6 * (text.before[:-1] == BREAK)
    of_node += 0.15 * (corpus.is_capital & (text.before[:-1] < BREAK))
    of_node += 3 * ((text.head < 0) & (text.constituent != Constituent.S))
    words = np.array([sentence.count(" ") + 1 for sentence in corpus.texts])
    is_damaged = [
        not sentence.endswith(".") or not sentence[0].isalpha() or bool(_DAMAGE.search(sentence))
        for sentence in corpus.texts
    ]
    flaws = np.bincount(text.sentence, of_node, count) + 4 * np.array(is_damaged)
    flaws += 6 * ((words < FEWEST_WORDS) | (words > MOST_WORDS)) + 0.05 * np.abs(words - 18)
    return flaws.astype(np.float32)


def best_first(matches: Matches, edges: Edges, flaws: NDArray[np.float32]) -> NDArray[np.intp]:
    """The order of the rows: by shape, then each paper's best before any paper's second best."""
    corpus, rows, owner = matches.corpus, matches.rows, matches.owner
    text, first, last = corpus.text, rows[:, FIRST], rows[:, LAST]
    opening = text.word[text.sentence_start[rows[:, SENTENCE]]]
    opens = text.before[first] == SENTENCE_START
    points_back = np.isin(opening, [corpus.numbers.get(word, -1) for word in _POINTS_BACK])
    is_opener, gap_after = edges.is_opener[owner], edges.gap_after[owner]
    flaw = flaws[rows[:, SENTENCE]] + 1.5 * (points_back & ~opens) + 0.5 * rows[:, LINKS]
    flaw += 0.05 * (last - first) + 2 * (is_opener & ~(opens & (text.before[last + 1] == COMMA)))
    # The sentence should use the wording just as it is shown.
    flaw += 1.5 * (~is_opener & (gap_after != (rows[:, RIGHT_GAP] >= 0)))
    flaw += 1.5 * (edges.gap_before[owner] != (rows[:, LEFT_GAP] >= 0))
    flaw += 0.7 * (rows[:, LEFT_DEPENDENT] != rows[:, LEFT_GAP])
    flaw += 1.5 * (~gap_after & (rows[:, RIGHT_DEPENDENT] == last + 1))

    points = np.minimum(flaw * 100, 2**14 - 1).astype(np.int64)
    is_new = (np.diff(matches.paper, prepend=-1) != 0) | (np.diff(owner, prepend=-1) != 0)
    of_paper = np.cumsum(is_new) - 1
    by_paper = np.argsort(of_paper << 14 | points, kind="stable")
    points[by_paper] += 600 * np.minimum(np.arange(len(rows)) - np.flatnonzero(is_new)[of_paper], 9)
    return np.argsort(owner << 16 | points, kind="stable")
