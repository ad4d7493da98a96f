"""Proposes the small edits that would bring a draft nearer to what the corpus says."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, fields
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phrasebook.drafts.grammar import ARTICLES, BE, IS_CLOSED, PREPOSITIONS, class_of
from phrasebook.drafts.ngrams import LONGEST, Ids, keys_of
from phrasebook.drafts.reference import Reference, is_rare
from phrasebook.drafts.tokens import MARGIN, STOP, Draft, is_word

CONTEXT = LONGEST - 1
MOST_FILLERS = 8
MOST_RESPELT = 2000  # different words in one draft
_OFTEN_MISSING = (*ARTICLES, *PREPOSITIONS[:10], *BE[:3], "that", "it")
_BEFORE_A_VERB = ("to", "of", "in", "for", "from")

Positions = NDArray[np.intp]


@dataclass(frozen=True, slots=True, repr=False)
class Text:
    """A draft's tokens as the reference numbers them."""

    tokens: list[str]
    words: Ids
    classes: Ids
    is_editable: NDArray[np.bool_]  # a word, but not a name or an abbreviation
    is_name: NDArray[np.bool_]
    initials: NDArray[np.intp]

    def pieces(self, length: int) -> Iterator[tuple[int, "Text"]]:
        """Whole sentences, about `length` tokens at a time, each piece with its position."""
        start = 0
        while start < len(self.tokens) - MARGIN:
            end = self.tokens.index(STOP, min(start + length, len(self.tokens) - MARGIN))
            while self.tokens[end : end + MARGIN] != [STOP] * MARGIN:
                end -= 1
            yield start, Text(*(getattr(self, f.name)[start : end + MARGIN] for f in fields(self)))
            start = end


def encode(reference: Reference, draft: Draft) -> Text:
    tokens = draft.tokens
    classes = {token: class_of(token, reference.vocabulary) for token in set(tokens)}
    is_name = np.zeros(len(tokens), np.bool_)
    for at, token in enumerate(tokens):
        if is_word(token):
            rest = draft.text[draft.starts[at] + (tokens[at - 1] == STOP) : draft.ends[at]]
            is_name[at] = rest != rest.lower() or (len(token) == 1 and token != "a")
            is_name[at] |= not token.isascii() or draft.text.startswith("://", draft.ends[at])
    return Text(
        tokens,
        reference.counts.words.encode(tokens),
        reference.counts.classes.encode(classes[token] for token in tokens),
        np.array([token.replace("-", "").replace("'", "").isalpha() for token in tokens])
        & ~is_name,
        is_name,
        np.array([ord(token[0]) for token in tokens]),
    )


class Edits(NamedTuple):
    """Edits of one shape: at each position, `removed` tokens give way to a row of `inserted`."""

    positions: Positions
    removed: int
    inserted: Ids

    def only(self, kept: NDArray[np.bool_] | Positions) -> "Edits":
        return Edits(self.positions[kept], self.removed, self.inserted[kept])

    def before(self, ids: Ids) -> Ids:
        """What each edit removes, in its context."""
        return ids[self.positions[:, None] + np.arange(-CONTEXT, self.removed + CONTEXT)]

    def after(self, ids: Ids, inserted: Ids) -> Ids:
        window = self.before(ids)
        return np.hstack([window[:, :CONTEXT], inserted, window[:, -CONTEXT:]])


def propose(reference: Reference, text: Text) -> Iterator[Edits]:
    words, ids = reference.counts.words, text.words
    everywhere = np.arange(LONGEST, len(ids) - LONGEST + 1)

    def editable(length: int) -> Positions:
        return everywhere[text.is_editable[everywhere[:, None] + np.arange(length)].all(axis=1)]

    def among(positions: Positions, tokens: Container[str]) -> Positions:
        return positions[np.array([text.tokens[at] in tokens for at in positions], np.bool_)]

    def each_with(positions: Positions, tokens: tuple[str, ...]) -> tuple[Positions, Ids]:
        return positions.repeat(len(tokens)), np.tile(words.encode(tokens), len(positions))

    def looked_up(positions: Positions, find: Callable[[int], list[int]]) -> tuple[Positions, Ids]:
        found = [find(at) for at in positions.tolist()]
        flat = np.array([each for row in found for each in row], np.uint16)
        return positions.repeat([len(row) for row in found] or 0), flat

    def from_context(positions: Positions, removed: int) -> Iterator[tuple[Positions, Ids]]:
        for place, offsets in enumerate([(removed, removed + 1), (-1, removed), (-2, -1)]):
            rows, found = reference.fillers(place, ids[positions[:, None] + offsets], MOST_FILLERS)
            yield positions[rows], found

    def edits(removed: int, *found: tuple[Positions, Ids]) -> Edits:
        """Each different proposal once, if it changes something."""
        at = np.concatenate([positions for positions, _ in found])
        new = np.concatenate([each[:, None] if each.ndim == 1 else each for _, each in found])
        _, numbers = np.unique(keys_of(new, new.shape[1])[:, 0], return_inverse=True)
        _, kept = np.unique(at * len(new) + numbers, return_index=True)
        proposed = Edits(at[kept], removed, new[kept])
        is_new = np.asarray(reference.is_proposable[proposed.inserted].all(axis=1))
        if removed:
            is_new &= proposed.inserted[:, 0] != ids[proposed.positions]
            is_new &= proposed.inserted[:, -1] != ids[proposed.positions + removed - 1]
        return proposed.only(is_new)

    relatives = cache(reference.relatives)
    singles, pairs, triples = editable(1), editable(2), editable(3)
    respellings = {word: reference.respellings(word) for word in doubtful_words(text)}
    yield edits(
        1,
        *from_context(singles, 1),
        each_with(among(singles, PREPOSITIONS), PREPOSITIONS[:14]),
        each_with(among(singles, ARTICLES), ARTICLES),
        looked_up(singles, lambda at: relatives(text.tokens[at])),
        looked_up(singles, lambda at: respellings.get(text.tokens[at], [])),
    )

    between = everywhere[text.is_editable[everywhere] | text.is_editable[everywhere - 1]]
    yield edits(0, *from_context(between, 0), each_with(between, _OFTEN_MISSING))
    yield Edits(singles, 1, np.empty((len(singles), 0), np.uint16))

    # A small word and the form after it are often wrong together: `worth to note`, `able of doing`.
    governed, forms = looked_up(among(pairs, IS_CLOSED), lambda at: relatives(text.tokens[at + 1]))
    rows, governors = reference.fillers(1, np.column_stack([ids[governed - 1], forms]), 2)
    is_verb = np.isin(reference.class_ids[forms], reference.counts.classes.encode(("VB", "VBG")))
    is_verb &= np.isin(ids[governed], words.encode(PREPOSITIONS))
    verbs, links = each_with(np.flatnonzero(is_verb), _BEFORE_A_VERB)
    rows, governors = np.concatenate([rows, verbs]), np.concatenate([governors, links])
    joined = words.encode(text.tokens[at] + text.tokens[at + 1] for at in pairs)
    yield edits(2, (governed, forms), (pairs, joined))
    yield edits(
        2,
        (governed[rows], np.column_stack([governors, forms[rows]])),
        (pairs, ids[np.column_stack([pairs + 1, pairs])]),
    )
    yield edits(3, *((triples, ids[triples[:, None] + order]) for order in ([1, 2, 0], [2, 0, 1])))

    unknown = among(singles, respellings)
    split, cuts = looked_up(unknown, lambda at: list(range(1, len(text.tokens[at]))))
    halves = [
        (text.tokens[at][:cut], text.tokens[at][cut:]) for at, cut in zip(split, cuts, strict=True)
    ]
    yield edits(1, (split, words.encode(half for both in halves for half in both).reshape(-1, 2)))


def doubtful_words(text: Text) -> list[str]:
    """The words that may be misspelt."""
    tokens = dict.fromkeys(text.tokens[at] for at in np.flatnonzero(text.is_editable).tolist())
    doubtful = [t for t in tokens if 3 < len(t) < 30 and is_rare(t)]
    return doubtful[:MOST_RESPELT]
