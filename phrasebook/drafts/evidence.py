"""The evidence for and against each proposed edit, as the numbers that the judge weighs."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Prefix

from phrasebook.drafts.edits import CONTEXT, Edits, Text, propose
from phrasebook.drafts.grammar import CLOSED, NEGATIONS, OPEN_CLASSES, are_spelling_variants
from phrasebook.drafts.ngrams import ORDERS, Floats, Ids, Ngrams
from phrasebook.drafts.reference import Reference, general_english
from phrasebook.drafts.tokens import NUMBER, OPAQUE, STOP

LEAST_GAIN = 0.5  # in log probability
_PLAIN = 3e-5  # a share of general English, which some 3,000 words reach
_VOWELS = list(b"aeiou")
SHAPES = [(1, 1), (0, 1), (1, 0), (2, 1), (2, 2), (3, 3), (1, 2)]  # tokens removed and inserted
CLASSES = ("", STOP, ",", "(", ")", NUMBER, OPAQUE, *OPEN_CLASSES, *CLOSED)
CLASS_FEATURES = 6  # the last columns are numbers in CLASSES, and not quantities


def weigh(reference: Reference, text: Text) -> Iterator[tuple[Edits, Floats]]:
    """The edits that make the draft likelier, with a row of features for each."""
    words = reference.counts.words
    so_far = np.concatenate([np.zeros(CONTEXT + 1), _log_probabilities(words, text.words).cumsum()])
    for edits in propose(reference, text):
        edits = edits.only(_is_plausible(reference, edits, text))
        edits = edits.only(_keeps_the_meaning(reference, edits, text))
        edits = edits.only(_joins_up(words, edits, text))
        after = _log_probabilities(words, edits.after(text.words, edits.inserted)).sum(axis=1)
        before = so_far[edits.positions + edits.removed + CONTEXT] - so_far[edits.positions]
        edits = edits.only(after - before > _least_gain(reference, edits, text))
        if len(edits.positions):
            features, is_error = _features(reference, edits, text)
            yield edits.only(is_error), features[is_error]


def _log_probabilities(ngrams: Ngrams, ids: Ids) -> Floats:
    return ngrams.log_probabilities([ngrams.rows(ids, order) for order in ORDERS])


def _is_plausible(reference: Reference, edits: Edits, text: Text) -> NDArray[np.bool_]:
    """Learners confuse small words, plain words and words that look alike, but not topics."""
    if edits.removed + edits.inserted.shape[1] > 2:
        return np.ones(len(edits.positions), np.bool_)
    old = text.words[edits.positions]
    if not edits.inserted.size:
        return reference.is_closed[old]
    new = edits.inserted[:, 0]
    if not edits.removed:
        return reference.is_closed[new]
    is_plain = (reference.in_english[old] > _PLAIN) & (reference.tags[old] == reference.tags[new])
    return (
        is_plain
        | reference.is_closed[old] & reference.is_closed[new]
        | _is_alike(reference, edits, text)
    )


def _keeps_the_meaning(reference: Reference, edits: Edits, text: Text) -> NDArray[np.bool_]:
    """Counts cannot tell whether a writer meant `not`, or meant the past."""
    words, classes = reference.counts

    def among(ids: Ids, ngrams: Ngrams, *tokens: str) -> NDArray[np.bool_]:
        return np.isin(ids, ngrams.encode(tokens)) & (ids > 0)

    old, new = edits.before(text.words)[:, CONTEXT:-CONTEXT], edits.inserted
    keeps = among(old, words, *NEGATIONS).any(axis=1) == among(new, words, *NEGATIONS).any(axis=1)
    if edits.removed == new.shape[1] == 1:
        was, becomes = text.classes[edits.positions], reference.class_ids[new[:, 0]]
        follows = text.classes[edits.positions - 1]
        has_subject = among(follows, classes, "NN", "NNS", "we", "it", "this", "they", "there")
        to_present = among(becomes, classes, "VB", "VBZ", "is", "are", "has", "have")
        keeps &= ~(has_subject & to_present & among(was, classes, "VBN", "was", "were", "had"))
    elif not edits.removed:  # `as described [3]` needs no `in`
        keeps &= ~among(text.words[edits.positions], words, "(", OPAQUE)
    return keeps


def _is_alike(reference: Reference, edits: Edits, text: Text) -> NDArray[np.bool_]:
    """They start alike, or differ in nothing else: `affect` and `effect`."""
    old, new = text.words[edits.positions], edits.inserted[:, 0]
    rhymes = reference.rhymes[old] == reference.rhymes[new]
    return rhymes | (text.initials[edits.positions] == reference.initials[new])


def _joins_up(words: Ngrams, edits: Edits, text: Text) -> NDArray[np.bool_]:
    """A quick test that spares most of the work: the edit makes some pair or triple commoner."""
    before, after = edits.before(text.words), edits.after(text.words, edits.inserted)
    bigrams = words.tables[1].uses
    old, new = (bigrams[words.rows(each[:, 2:-2], 2)] for each in (before, after))
    is_better = new.min(axis=1) > old.min(axis=1)
    trigrams = words.tables[2].uses
    old, new = (trigrams[words.rows(each[:, 1:-1], 3)] for each in (before, after))
    is_better |= (new > 0).sum(axis=1) - new.shape[1] > (old > 0).sum(axis=1) - old.shape[1]
    is_better |= new.max(axis=1) > 2 * old.max(axis=1)
    is_better |= (new[:, [0, -1]] > 3 * old[:, [0, -1]] + 2).any(axis=1)
    return is_better | (before[:, CONTEXT : CONTEXT + edits.removed] == 0).any(axis=1)


def _least_gain(reference: Reference, edits: Edits, text: Text) -> np.ndarray:
    """Dropping a rare word for a common one always gains, so only what the context adds counts."""
    words = reference.counts.words
    rarity = np.log((words.size + 1) / (words.tables[0].uses + 1.0), dtype=np.float32)
    removed = edits.before(text.words)[:, CONTEXT:-CONTEXT]
    free = rarity[words.rows(removed, 1)].sum(1) - rarity[words.rows(edits.inserted, 1)].sum(1)
    is_alike = _is_alike(reference, edits, text) if edits.inserted.size and edits.removed else False
    is_other_word = (
        edits.removed == edits.inserted.shape[1] == 1 and ~reference.is_closed[removed[:, 0]]
    )
    return LEAST_GAIN + np.where(is_alike, 0, 0.5 * free.clip(0) + 2 * is_other_word)


def _features(reference: Reference, edits: Edits, text: Text) -> tuple[Floats, NDArray[np.bool_]]:
    words, classes = reference.counts
    width = edits.inserted.shape[1]
    old_words, new_words = edits.before(text.words), edits.after(text.words, edits.inserted)
    old_classes = edits.before(text.classes)
    new_classes = edits.after(text.classes, reference.class_ids[edits.inserted])
    columns: list[np.ndarray] = []
    for ngrams, windows in ((words, (old_words, new_words)), (classes, (old_classes, new_classes))):
        old, new = (_attestation(ngrams, window) for window in windows)
        columns += [*old, *new, new[0] - old[0]]
    columns += reference.patterns.surprises(old_words, old_classes, CONTEXT)
    columns += reference.patterns.surprises(new_words, new_classes, CONTEXT)

    around = edits.positions[:, None] + np.array([-2, -1, edits.removed, edits.removed + 1])
    columns += [*(np.log1p(reference.word_papers[text.words[around]]).T), *text.is_name[around].T]
    columns += [*np.log(reference.in_english[text.words[around]] + 1e-8).T]
    for window, order in product((old_words, new_words), ORDERS[1:]):
        touching = window[:, CONTEXT - order + 1 : window.shape[1] - CONTEXT + order - 1]
        columns.append(reference.is_formula(touching, order).sum(axis=1))
    columns.append(np.isin(text.initials[edits.positions + edits.removed], _VOWELS))  # a or an
    pairs = [
        (" ".join(text.tokens[at : at + edits.removed]), " ".join([words.tokens[n] for n in new]))
        for at, new in zip(edits.positions.tolist(), edits.inserted.tolist(), strict=True)
    ]
    likeness = {pair: _likeness(reference, *pair) for pair in set(pairs)}
    *alike, is_variant = np.array([likeness[pair] for pair in pairs], np.float32).T
    columns += alike
    constants = [np.log(words.size + 1), *((edits.removed, width) == shape for shape in SHAPES)]
    columns += [np.full(len(pairs), constant) for constant in constants]

    numbers = np.array([CLASSES.index(name) if name in CLASSES else 0 for name in classes.tokens])
    nothing = np.zeros(len(pairs))
    columns += [*numbers[text.classes[around]].T]
    columns.append(numbers[old_classes[:, CONTEXT]] if edits.removed else nothing)
    columns.append(numbers[new_classes[:, CONTEXT]] if width else nothing)
    return np.array(columns, np.float32).T, is_variant == 0


def _attestation(ngrams: Ngrams, windows: Ids) -> list[np.ndarray]:
    """How well the corpus knows the middle of each window, first of all as a log probability."""
    rows = [ngrams.rows(windows, order) for order in ORDERS]
    each = ngrams.log_probabilities(rows)
    uses = np.log1p(ngrams.tables[0].uses[rows[0]], dtype=np.float32)
    alone = uses[:, CONTEXT:] - np.log(ngrams.size + 1)
    columns = [each.sum(1), (each - alone).sum(1), each[:, 0], each[:, -CONTEXT], each.min(1)]
    columns += [each.max(1), uses[:, CONTEXT:-CONTEXT].sum(1)]
    for order in ORDERS[1:]:
        table = ngrams.tables[order - 1]
        # The runs that touch the middle, and for the outermost two, their part outside it.
        touching = rows[order - 1][:, CONTEXT - order + 1 : windows.shape[1] - CONTEXT]
        papers = np.log1p(table.papers[touching], dtype=np.float32)
        columns += [papers[:, 0], papers[:, -1], papers.max(1), papers.min(1), papers.mean(1)]
        # A topic's terms come many times in a paper, and stock phrases once or twice.
        columns.append((np.log1p(table.uses[touching]) - papers).max(1))
        shorter = ngrams.tables[order - 2].uses
        for run, outside in ((0, CONTEXT - order + 1), (-1, windows.shape[1] - CONTEXT)):
            context = shorter[rows[order - 2][:, outside]]
            columns.append(np.log((table.uses[touching[:, run]] + 0.3) / (context + 1.0)))
    return columns


def _likeness(reference: Reference, old: str, new: str) -> tuple[float, ...]:
    english, vocabulary = general_english(), reference.vocabulary
    distance = OSA.distance(old, new, score_cutoff=4)
    last_old, last_new = old.rpartition(" ")[2], new.rpartition(" ")[2]
    return (
        english.get(last_old, 0) == 0,
        math.log(english.get(last_old, 0) + 1e-9),
        math.log(english.get(last_new, 0) + 1e-9),
        distance,
        distance == 1,
        min(len(old), 12),
        min(Prefix.similarity(last_old, last_new), 8),
        vocabulary.lemma(last_old) == vocabulary.lemma(last_new),
        distance < 3 and english.get(old, 0) < english.get(new, 0) / 30,
        old.replace(" ", "") == new.replace(" ", ""),
        sorted(old) == sorted(new),
        "-" in old,
        distance < 3 and are_spelling_variants(old, new),
    )
